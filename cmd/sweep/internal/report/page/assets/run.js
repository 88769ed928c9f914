// The run's results: what run.go describes, with the figures of summary.csv.
// A row is a line of that file, counted from 0.

class Run {
  #someLackGames;

  static async load() {
    const [description, summary] = await Promise.all([unpackJSON("run"), unpackBytes("summary")]);
    return new Run(description, new Sheet(summary));
  }

  constructor(description, sheet) {
    Object.assign(this, description);
    this.sheet = sheet;
    this.rows = Array.from({ length: sheet.length }, (_, row) => row);
    this.#someLackGames = Object.keys(this.samples).length < sheet.length;
    this.metrics = this.game.metrics ?? [];
    this.positions = new Map(this.columns.map((name, i) => [name, i]));
    for (const d of this.dimensions) {
      // ranks orders the levels along an axis.
      const order = d.labels.map((_, level) => level);
      if (d.numbers) order.sort((a, b) => d.numbers[a] - d.numbers[b]);
      d.ranks = new Int32Array(order.length);
      order.forEach((level, rank) => (d.ranks[level] = rank));
    }

    this.wins = this.game.sides.map(({ name }, side) => this.#share(`wins_${name}`, `${name} win rate`, (row) => (this.vacant[row] >> side) & 1));
    this.ends = this.game.ends.map((name) => this.#share(`end_${name}`, `share of games that end by ${name}`));
    this.means = this.metrics.map((metric) => this.#mean(metric.name));
    this.winRate = this.#rate("win_rate", "win rate");
    this.score = this.#rate("score", "score", this.judged);
    this.measures = [this.winRate, this.score, ...this.wins.filter((_, side) => side !== this.side), ...this.ends, ...this.means];
    // headline has the measures that every table shows.
    this.headline = [...this.means.filter((_, i) => this.metrics[i].lead), ...(this.judged ? [] : [this.winRate])];
    if (this.draws || this.judged) this.headline.push(this.score);
  }

  number(row, name) {
    return this.sheet.number(row, this.positions.get(name));
  }

  numbers(name) {
    return this.sheet.numbers(this.positions.get(name));
  }

  cell = (row) => this.numbers("cell")[row];
  games = (row) => this.numbers("games")[row];
  samplesOf = (row) => this.samples[this.cell(row)] ?? [];
  // flagged says whether to point out a row's games: only where some rows have none.
  flagged = (row) => this.#someLackGames && this.samplesOf(row).length > 0;
  verdict = (row) => this.judged?.verdicts[row].replace("_", " ");
  label = (row) => this.dimensions.map((d) => `${d.name}=${d.labels[d.levels[row]]}`).join(", ");

  get intervals() {
    return `${percent(this.confidence)} intervals`;
  }

  // A measure has a name, a label, values() for all rows, and of(row), which gives
  // {value, low, high, games}, or null if no game had it.

  #rate(name, words, bounds) {
    return {
      name,
      label: `${this.game.sides[this.side].name} ${words}`,
      isRate: true,
      fair: this.target > 0 && this.target < 1 ? this.target : null,
      values: () => this.numbers(name),
      of: (row) => ({
        value: this.number(row, name),
        low: bounds ? bounds.lows[row] : this.number(row, `${name}_low`),
        high: bounds ? bounds.highs[row] : this.number(row, `${name}_high`),
        games: this.games(row),
      }),
    };
  }

  // #share makes a measure of a column that counts games.
  #share(name, label, lacks = () => false) {
    return {
      name,
      label,
      isRate: true,
      values: () => this.numbers(name).map((n, row) => (lacks(row) ? NaN : n / this.games(row))),
      of: (row) => (lacks(row) ? null : this.wilson(this.number(row, name), this.games(row))),
    };
  }

  wilson(hits, games) {
    const value = hits / games;
    const k = (this.z * this.z) / games;
    const middle = (value + k / 2) / (1 + k);
    const radius = Math.sqrt(k * value * (1 - value) + (k * k) / 4) / (1 + k);
    return { value, low: Math.max(0, middle - radius), high: Math.min(1, middle + radius), games, hits };
  }

  #mean(name) {
    const forfeits = this.game.ends.slice(this.ownEnds);
    return {
      name,
      label: `mean ${name}`,
      isRate: false,
      values: () => this.numbers(`${name}_mean`),
      of: (row) => {
        const games = forfeits.reduce((left, end) => left - this.number(row, `end_${end}`), this.games(row));
        const value = this.number(row, `${name}_mean`);
        const radius = this.radii[games] * this.number(row, `${name}_sd`);
        return Number.isNaN(value) ? null : { value, low: value - radius, high: value + radius, games };
      },
    };
  }

  // sentence gives a figure with all that must go with it.
  sentence(measure, row) {
    const figure = measure.of(row);
    if (!figure) return `${measure.label}: none`;
    const { value, bounds } = spell(figure, measure.isRate);
    return `${measure.label} ${value} (${bounds}) in ${plural(figure.games, "game")}`;
  }
}
