// The table of cells. It draws one page at a time, however many cells there are.

const PAGE_ROWS = 20;
const PRINTED_ROWS = 200;

// tableColumns returns the columns, with one for each of the measures. A column has a
// name, entry(row) to show, keys() to sort by, and fields(row) to download under its headings.
function tableColumns(run, measures) {
  const counted = (column, name) => ({
    name, keys: () => run.numbers(column), entry: (row) => count(run.number(row, column)), fields: (row) => [run.number(row, column)],
  });
  const worded = (name, keys, entry) => ({ name, left: true, keys, entry, fields: (row) => [entry(row)] });
  const keyed = (d) => worded(d.name, () => d.levels.map((level) => d.ranks[level]), (row) => d.labels[d.levels[row]]);
  const measured = (m) => ({
    name: m.label,
    headings: [m.label, `${m.label}, low`, `${m.label}, high`],
    keys: m.values,
    entry(row) {
      const figure = m.of(row) && formatInterval(m.of(row), m.isRate);
      return figure ? [html("b", {}, figure.value), html("span", { class: "bounds" }, figure.brackets)] : "none";
    },
    fields(row) {
      const figure = m.of(row);
      if (!figure) return ["", "", ""];
      return m.bounded ? [figure.value, figure.low, figure.high] : [figure.value, "", ""];
    },
  });
  const opener = (row) => html("button", {
    type: "button",
    class: run.flagged(row) ? "link watchable" : "link",
    "aria-label": `Show cell ${run.cell(row)}`,
  }, String(run.cell(row)));
  return [
    { ...counted("cell", "cell"), entry: opener, left: true },
    run.groups && worded("part of", () => run.rows.map((row) => run.groups.indexOf(run.groupOf(row))), (row) => run.groupOf(row)?.name ?? ""),
    ...run.dimensions.map(keyed),
    ...[...new Set(measures)].map(measured),
    counted("games", "games"),
    run.judged && worded("verdict", () => run.rows.map((row) => VERDICTS.indexOf(run.verdict(row))), run.verdict),
    ...run.game.ends.map((end) => counted(`end_${end}`, end)),
  ].filter(Boolean);
}

class CellTable {
  #run;
  #actions;
  #filter;
  #measure; // the explorer's
  #columns;
  #sort; // a column's name, and a sign that is -1 for the greatest first
  #rows; // those that pass the filter, in order
  #page;
  #chosen;

  // The actions are choose(row), changed(), and typed() for each key that is pressed.
  constructor(run, actions) {
    [this.#run, this.#actions] = [run, actions];
    const selectAnd = (action) => () => {
      this.#select();
      action();
    };
    this.#filter = new Filter(run, { changed: selectAnd(actions.changed), typed: selectAnd(actions.typed) });
    byId("previous").addEventListener("click", () => this.#turn(-1));
    byId("next").addEventListener("click", () => this.#turn(1));
    byId("download").addEventListener("click", () => this.#download());
    addEventListener("beforeprint", () => this.#draw(0, PRINTED_ROWS));
    addEventListener("afterprint", () => this.#draw());
  }

  restore(view, row, measure) {
    [this.#chosen, this.#measure] = [row, measure];
    this.#sort = { name: view.get("sort"), sign: view.get("order") === "descending" ? -1 : 1 };
    this.#filter.restore(view);
    this.#select(wholeNumber(view.get("page")) - 1);
  }

  describe(view) {
    this.#filter.describe(view);
    if (this.#sort.name !== "cell") view.set("sort", this.#sort.name);
    if (this.#sort.sign < 0) view.set("order", "descending");
    if (this.#page > 0) view.set("page", this.#page + 1);
  }

  // setMeasure gives the explorer's value a column, beside those that are always there.
  setMeasure(measure) {
    if (measure === this.#measure) return;
    this.#measure = measure;
    this.#select();
  }

  show(row) {
    this.#chosen = row;
    this.#draw();
  }

  #sortBy(name) {
    this.#sort = { name, sign: name === this.#sort.name ? -this.#sort.sign : 1 };
    this.#select();
    byId("table").querySelector("[aria-sort] button").focus(); // the one that was pressed has been replaced
    this.#actions.changed();
  }

  #select(page = 0) {
    const run = this.#run;
    this.#columns = tableColumns(run, [...run.headline, this.#measure, ...this.#filter.measures]);
    if (!this.#columns.some((c) => c.name === this.#sort.name)) this.#sort = { name: "cell", sign: 1 };
    const { name, sign } = this.#sort;
    const sorted = this.#columns.find((c) => c.name === name);
    const keys = sorted.keys();
    const blank = (row) => Number.isNaN(keys[row]);
    this.#rows = this.#filter.select().sort((a, b) => blank(a) - blank(b) || sign * (keys[a] - keys[b]) || 0);
    this.#page = Math.min(page, this.#lastPage);

    const heading = (c) => html("th", { scope: "col", class: c.left && "left", "aria-sort": c === sorted && (sign > 0 ? "ascending" : "descending") },
      html("button", { type: "button", name: c.name, click: () => this.#sortBy(c.name) }, c.name));
    put(byId("table").tHead, html("tr", {}, this.#columns.map(heading)));
    this.#draw();
  }

  get #lastPage() {
    return Math.max(0, Math.ceil(this.#rows.length / PAGE_ROWS) - 1);
  }

  #turn(by) {
    this.#page = clamp(this.#page + by, 0, this.#lastPage);
    this.#draw();
    this.#actions.changed();
  }

  #download() {
    const header = this.#columns.flatMap((c) => c.headings ?? c.name);
    download("cells.csv", writeCSV([header, ...this.#rows.map((row) => this.#columns.flatMap((c) => c.fields(row)))]));
  }

  #draw(first = this.#page * PAGE_ROWS, length = PAGE_ROWS) {
    const [run, rows] = [this.#run, this.#rows];
    const shown = rows.slice(first, first + length);
    put(byId("table").tBodies[0], shown.map((row) =>
      html("tr", { "aria-current": row === this.#chosen && "true", click: () => this.#actions.choose(row) },
        this.#columns.map((c, i) => html("td", { class: c.left && "left", "data-keys": i === 0 && run.label(row) }, c.entry(row))))));
    const total = rows.length < run.rows.length ? `${count(rows.length)} that match, of ${plural(run.rows.length, "cell")}` : plural(rows.length, "cell");
    byId("range").textContent = rows.length === 0
      ? "No cell passes all of the filters."
      : `${count(first + 1)} to ${count(first + shown.length)} of ${total}. ${run.guarantee()} The last columns count the games with each ending.`;
    if (shown.some(run.flagged)) byId("range").append(" ▸ marks games to watch.");
    byId("download").textContent = `Download ${rows.length === 1 ? "this row" : `these ${count(rows.length)} rows`}`;
    // These stay focusable at either end, so that the keyboard does not lose its place.
    byId("previous").ariaDisabled = first === 0;
    byId("next").ariaDisabled = first + PAGE_ROWS >= rows.length;
    byId("previous").hidden = byId("next").hidden = rows.length <= PAGE_ROWS;
  }
}
