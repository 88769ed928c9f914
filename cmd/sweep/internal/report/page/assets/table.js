// The table of cells. It draws one page at a time, however many cells there are.

const PAGE_ROWS = 20;
const PRINTED_ROWS = 200;

class CellTable {
  #run;
  #choose;
  #columns; // each has a name, a heading, entry(row), and keys() to sort by
  #sort = { name: "cell", sign: 1 };
  #rows; // those that pass the filter, in order
  #page = 0;
  #chosen = -1;

  constructor(run, measure, choose) {
    [this.#run, this.#choose] = [run, choose];
    const [d] = run.dimensions;
    const example = run.game.no_winners ? `${run.headline[0].name} > 0` : "win_rate > 40%";
    byId("filter").placeholder = `such as: ${d && !d.name.includes(" ") ? `${d.name}=${d.labels.at(-1)}  ` : ""}${example}`;
    byId("filter").addEventListener("input", () => this.#select());
    byId("watchable").parentElement.hidden = !run.rows.some(run.flagged);
    byId("watchable").addEventListener("change", () => this.#select());
    byId("previous").addEventListener("click", () => this.#turn(-1));
    byId("next").addEventListener("click", () => this.#turn(1));
    addEventListener("beforeprint", () => this.#draw(0, PRINTED_ROWS));
    addEventListener("afterprint", () => this.#draw());
    byId("download").href = URL.createObjectURL(new Blob([run.sheet.bytes], { type: "text/csv" }));
    this.setMeasure(measure);
  }

  // setMeasure gives the explorer's value a column, beside those that are always there.
  setMeasure(measure) {
    const run = this.#run;
    const counted = (name, heading) => ({ name, heading, keys: () => run.numbers(name), entry: (row) => count(run.number(row, name)) });
    const measured = (m) => ({
      name: m.label,
      heading: m.label,
      keys: m.values,
      entry: (row) => {
        const spelled = m.of(row) && spell(m.of(row), m.isRate);
        return spelled ? [html("b", {}, spelled.value), html("span", { class: "bounds" }, ` (${spelled.bounds})`)] : "none";
      },
    });
    const opener = (row) => html("button", {
      type: "button",
      class: run.flagged(row) ? "link watchable" : "link",
      "aria-label": `Show cell ${run.cell(row)}`,
    }, String(run.cell(row)));
    this.#columns = [
      { ...counted("cell", "cell"), entry: opener, left: true },
      ...run.dimensions.map((d) => ({
        name: d.name, heading: d.name, left: true, keys: () => d.levels.map((level) => d.ranks[level]), entry: (row) => d.labels[d.levels[row]],
      })),
      ...[...new Set([...run.headline, measure])].map(measured),
      counted("games", "games"),
      run.judged && { name: "verdict", heading: "verdict", left: true, keys: () => run.judged.verdicts.map((v) => VERDICTS.indexOf(v)), entry: run.verdict },
      ...run.game.ends.map((end) => counted(`end_${end}`, end)),
    ].filter(Boolean);
    if (!this.#columns.some((c) => c.name === this.#sort.name)) this.#sort = { name: "cell", sign: 1 };

    const heading = (c) => html("th", { scope: "col", class: c.left && "left" },
      html("button", { type: "button", name: c.name, click: () => this.#sortBy(c.name) }, c.heading));
    put(byId("table").tHead, html("tr", {}, this.#columns.map(heading)));
    this.#select();
  }

  show(row) {
    this.#chosen = row;
    this.#draw();
  }

  #sortBy(name) {
    this.#sort = { name, sign: name === this.#sort.name ? -this.#sort.sign : 1 };
    this.#select();
  }

  #select() {
    const run = this.#run;
    let tests = [];
    put(byId("filter-error"));
    try {
      tests = [parseFilter(run, byId("filter").value)];
    } catch (error) {
      put(byId("filter-error"), error.message);
    }
    byId("filter-error").hidden = !byId("filter-error").hasChildNodes();
    if (byId("watchable").checked) tests.push((row) => run.samplesOf(row).length > 0);

    const { name, sign } = this.#sort;
    const keys = this.#columns.find((c) => c.name === name).keys();
    const blank = (row) => Number.isNaN(keys[row]);
    this.#rows = run.rows.filter((row) => tests.every((test) => test(row))).sort((a, b) => blank(a) - blank(b) || sign * (keys[a] - keys[b]) || 0);
    this.#columns.forEach((c, i) => (byId("table").tHead.rows[0].cells[i].ariaSort = c.name !== name ? null : sign > 0 ? "ascending" : "descending"));
    this.#page = 0;
    this.#draw();
  }

  #turn(by) {
    this.#page = clamp(this.#page + by, 0, Math.max(0, Math.ceil(this.#rows.length / PAGE_ROWS) - 1));
    this.#draw();
  }

  #draw(first = this.#page * PAGE_ROWS, length = PAGE_ROWS) {
    const [run, rows] = [this.#run, this.#rows];
    const shown = rows.slice(first, first + length);
    put(byId("table").tBodies[0], shown.map((row) =>
      html("tr", { "aria-current": row === this.#chosen && "true", click: () => this.#choose(row) },
        this.#columns.map((c) => html("td", { class: c.left && "left" }, c.entry(row))))));
    const total = rows.length < run.rows.length ? `${count(rows.length)} that match, of ${plural(run.rows.length, "cell")}` : plural(rows.length, "cell");
    byId("range").textContent = rows.length === 0
      ? "No cell matches the filter."
      : `${count(first + 1)} to ${count(first + shown.length)} of ${total}. Brackets give ${run.intervals}; the last columns count the games with each ending.`;
    if (shown.some(run.flagged)) byId("range").append(" ▸ marks games to watch.");
    // These stay focusable at either end, so that the keyboard does not lose its place.
    byId("previous").ariaDisabled = first === 0;
    byId("next").ariaDisabled = first + PAGE_ROWS >= rows.length;
    byId("previous").hidden = byId("next").hidden = rows.length <= PAGE_ROWS;
  }
}
