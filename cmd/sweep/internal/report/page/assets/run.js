// The run's results: what run.go describes, with the figures of summary.csv and
// the intervals of bounds.go. A row is a line of that file, counted from 0.

// estimatesOf takes the bounds off a measure's figures. Their radius still says how to round.
const estimatesOf = (of) => (row) => {
  const figure = of(row);
  return figure && { ...figure, low: figure.value, high: figure.value, radius: radiusOf(figure), estimate: true };
};

const namesOf = (dimension) => JSON.stringify(dimension.labels.toSorted());

class Run {
  #someLackGames;
  #bounds;
  #shares;
  #groups; // by cell

  static async load() {
    const [description, summary, bounds, shares] = await Promise.all([
      unpackJSON("run"), unpackBytes("summary"), unpackBytes("bounds"), unpackJSON("shares"),
    ]);
    return new Run(description, new CSVFile(summary), new CSVFile(bounds), shares);
  }

  constructor(description, summary, bounds, shares) {
    Object.assign(this, description);
    this.summary = summary;
    this.#bounds = bounds;
    this.#shares = shares.map(([hits, games, low, high]) => ({ value: hits / games, low, high, games, hits }));
    this.rows = Array.from({ length: summary.length }, (_, row) => row);
    this.#someLackGames = Object.keys(this.samples).length < summary.length;
    this.metrics = this.game.metrics ?? [];
    this.#groups = new Map(this.groups?.flatMap((group) => group.cells.map((cell) => [cell, group])));
    this.positions = new Map(this.columns.map((name, i) => [name, i]));
    for (const d of this.dimensions) {
      // order has the levels as they lie along an axis, and ranks the place of each.
      d.order = d.labels.map((_, level) => level);
      if (d.numbers) d.order.sort((a, b) => d.numbers[a] - d.numbers[b]);
      // Keys with the same names, such as the seats of a roster, list them alike.
      const twin = this.dimensions.find((other) => namesOf(other) === namesOf(d));
      if (!d.numbers && twin !== d) d.order = twin.order.map((level) => d.labels.indexOf(twin.labels[level]));
      d.ranks = new Int32Array(d.order.length);
      d.order.forEach((level, rank) => (d.ranks[level] = rank));
    }

    for (const m of [...this.wins, this.unwon, ...this.ends]) Object.assign(m, this.#share(m));
    for (const m of this.means) Object.assign(m, this.#mean(m));
    Object.assign(this.winRate, this.#rate(this.winRate));
    Object.assign(this.score, this.#rate(this.score, this.judged));
    for (const m of [this.winRate, this.score, ...this.wins, this.unwon, ...this.ends, ...this.means]) {
      m.bounded = !(this.sequential || this.from) || (m === this.score && Boolean(this.judged));
      if (!m.bounded) m.of = estimatesOf(m.of);
    }
    this.measures = [this.winRate, this.score, ...this.wins, ...this.ends, ...this.means].filter((m) => m.offered);
    // headline has the measures that every table shows.
    this.headline = this.leads.map((metric) => this.means[metric]);
    if (this.game.no_winners) return;
    if (!this.judged) this.headline.push(this.winRate);
    if (this.draws || this.judged) this.headline.push(this.score);
  }

  number(row, name) {
    return this.summary.number(row, this.positions.get(name));
  }

  numbers(name) {
    return this.summary.numbers(this.positions.get(name));
  }

  cell = (row) => this.numbers("cell")[row];
  rowOf = (cell) => this.numbers("cell").indexOf(Number(cell));
  groupOf = (row) => this.#groups.get(this.cell(row));
  nameOf = (row) => (this.groupOf(row) ? `${this.groupOf(row).name}, cell ${this.cell(row)}` : `cell ${this.cell(row)}`);
  games = (row) => this.numbers("games")[row];
  crashes = (row) => (this.countsCrashes ? this.ends.at(-1).of(row).hits : 0);
  samplesOf = (row) => this.samples[this.cell(row)] ?? [];
  // flagged says whether to point out a row's games: only where some rows have none.
  flagged = (row) => this.#someLackGames && this.samplesOf(row).length > 0;
  verdict = (row) => this.judged?.verdicts[row].replace("_", " ");
  label = (row, dimensions = this.dimensions) => dimensions.map((d) => `${d.name}=${d.labels[d.levels[row]]}`).join(", ");

  // guarantee says how far the figures of some measures can be trusted.
  guarantee(measures = this.measures) {
    const level = percent(this.confidence);
    if (this.from) return `These are estimates, from ${this.from}.`;
    if (!this.sequential) return `With ${level} intervals.`;
    if (!measures.some((m) => m.bounded)) return "These are estimates, since results decided when each cell stopped.";
    return `The score's bounds hold for all cells at once, with ${level} confidence.${measures.length > 1 ? " Other figures are estimates." : ""}`;
  }

  // A measure has what measures.go gives it, and from these: isRate, values() for all
  // rows, and of(row), which gives {value, low, high, games}, or null if no game had it.

  #rate({ name }, bounds) {
    return {
      isRate: true,
      values: () => this.numbers(name),
      of: (row) => {
        const wins = this.wins[this.side].of(row);
        if (!wins) return null;
        return {
          value: this.number(row, name),
          low: bounds ? bounds.lows[row] : this.number(row, `${name}_low`),
          high: bounds ? bounds.highs[row] : this.number(row, `${name}_high`),
          games: wins.games,
        };
      },
    };
  }

  // The figures of a share also have hits.
  #share({ column }) {
    return {
      isRate: true,
      values: () => this.#bounds.numbers(column).map((position) => this.#shares[position]?.value ?? NaN),
      of: (row) => this.#shares[this.#bounds.number(row, column)] ?? null,
    };
  }

  #mean({ name, column }) {
    return {
      isRate: false,
      values: () => this.numbers(`${name}_mean`),
      of: (row) => {
        const value = this.number(row, `${name}_mean`);
        if (Number.isNaN(value)) return null;
        const [games, below, above] = [0, 1, 2].map((i) => this.#bounds.text(row, column + i));
        return { value, low: value - Number(below), high: value + Number(above || below), games: Number(games || this.games(row)) };
      },
    };
  }

  // sentence gives a figure with all that must go with it.
  sentence(measure, row) {
    const figure = measure.of(row);
    if (!figure) return `${measure.label}: none`;
    const { value, brackets } = formatInterval(figure, measure.isRate);
    return `${measure.label} ${value}${brackets} in ${plural(figure.games, "game")}`;
  }
}
