// The explorer's controls, and the slice of cells that they select. It never
// pools cells, since they share their deals: every mark is one cell.

const ANY = -1; // a dimension that is held at no level

class Explorer {
  #run;
  #actions;
  #chosen;
  #x;
  #y; // undefined for none
  #held = new Map(); // a level or ANY, for every dimension

  // The actions are choose(row) and changed().
  constructor(run, actions) {
    [this.#run, this.#actions] = [run, actions];
    byId("explorer").hidden = run.dimensions.length === 0;
    if (byId("explorer").hidden) return;

    const options = (names) => names.map((name, i) => html("option", { value: i }, name));
    const names = run.dimensions.map((d) => d.name);
    put(byId("measure"), options(run.measures.map((m) => m.label)));
    put(byId("x"), options(names));
    put(byId("y"), names.length > 1 && options(names), html("option", { value: ANY }, "nothing"));
    byId("y").parentElement.hidden = names.length < 2;

    const on = (id, change) => byId(id).addEventListener("change", ({ target }) => {
      change(Number(target.value));
      this.#drawControls();
      this.#drawPlot();
      actions.changed();
    });
    on("kind", () => {});
    on("measure", (i) => (this.measure = run.measures[i]));
    on("x", (i) => this.#setAxes(run.dimensions[i], run.dimensions[i] === this.#y ? this.#x : this.#y));
    on("y", (i) => {
      const y = run.dimensions[i];
      this.#setAxes(y === this.#x ? this.#y ?? run.dimensions.find((d) => d !== y) : this.#x, y);
    });
    byId("explorer").addEventListener("toggle", () => this.#x && this.#drawPlot());
    let width = innerWidth;
    addEventListener("resize", () => {
      if (width !== innerWidth) this.#drawPlot();
      width = innerWidth;
    });
  }

  restore(view, row) {
    const run = this.#run;
    const named = (items, name) => items.find((item) => item.name === name);
    this.#chosen = row;
    this.measure = named(run.measures, view.get("value")) ?? named(run.measures, run.measure);
    if (byId("explorer").hidden) return;
    const [x, y] = [named(run.dimensions, view.get("x")), named(run.dimensions, view.get("y"))];
    if (x) {
      this.#setAxes(x, y === x ? undefined : y);
      byId("kind").value = view.get("as") === "lines" ? "lines" : "heatmap";
      for (const d of run.dimensions) this.#held.set(d, d.labels.indexOf(view.get(`hold.${d.name}`))); // ANY if it is absent
      for (const d of [x, y].filter(Boolean)) this.#held.set(d, d.levels[row]);
    } else {
      this.#chooseView();
    }
    this.#drawControls();
    this.#drawPlot();
  }

  describe(view) {
    if (byId("explorer").hidden) return;
    view.set("value", this.measure.name);
    view.set("x", this.#x.name);
    if (this.#y) view.set("y", this.#y.name);
    view.set("as", byId("kind").value);
    for (const d of this.#fixed) view.set(`hold.${d.name}`, d.labels[this.#held.get(d)]);
  }

  // #chooseView opens on the dimensions that matter most, through the chosen cell.
  #chooseView() {
    const { dimensions, telling, sampled, rows, palette } = this.#run;
    const [first, second] = telling.map((i) => dimensions[i]);
    // The first goes down the side if it is too long to go across, or holds names.
    // Where both hold names the earlier goes down, as in a cross table.
    const named = !first.numbers && (second?.numbers || telling[0] < telling[1]);
    const down = second && (first.labels.length > Math.max(10, second.labels.length) || named);
    this.#setAxes(...(down ? [second, first] : [first, second]));
    for (const d of dimensions) this.#held.set(d, d.levels[this.#chosen]);
    byId("kind").value = second ? "heatmap" : "lines";
    // In a sparse grid few cells lie on any one slice, so show them all.
    const squares = first.labels.length * (second?.labels.length ?? 1);
    if (this.#slice().length < Math.min(rows.length, sampled ? squares / 2 : 2) || (sampled && rows.length < squares / 4)) {
      for (const d of dimensions) this.#held.set(d, ANY);
      this.#setAxes(first, second?.labels.length <= palette.named.length ? second : undefined);
      byId("kind").value = "lines";
    }
  }

  #setAxes(x, y) {
    [this.#x, this.#y] = [x, y];
  }

  get #others() {
    return this.#run.dimensions.filter((d) => d !== this.#x && d !== this.#y);
  }

  get #fixed() {
    return this.#others.filter((d) => this.#held.get(d) !== ANY);
  }

  #slice() {
    return this.#fixed.reduce((rows, d) => {
      const level = this.#held.get(d);
      return rows.filter((row) => d.levels[row] === level);
    }, this.#run.rows);
  }

  // show moves the slice to a row.
  show(row) {
    if (byId("explorer").hidden) return;
    this.#chosen = row;
    for (const [d, level] of this.#held) if (level !== ANY) this.#held.set(d, d.levels[row]);
    const focused = byId("plot").contains(document.activeElement);
    this.#drawControls();
    this.#drawPlot();
    if (focused) byId("plot").querySelector('[tabindex="0"]')?.focus({ preventScroll: true });
  }

  #drawControls() {
    const { dimensions, measures } = this.#run;
    byId("measure").value = measures.indexOf(this.measure);
    byId("x").value = dimensions.indexOf(this.#x);
    byId("y").value = dimensions.indexOf(this.#y);
    byId("y-name").textContent = byId("kind").value === "lines" ? "A line for each" : "Down";
    put(byId("held"), this.#others.map((d) => {
      const levels = thin(d.order, 500, this.#held.get(d));
      const change = ({ target }) => {
        this.#held.set(d, Number(target.value));
        this.#drawPlot();
        this.#actions.changed();
      };
      const select = html("select", { name: d.name, change },
        html("option", { value: ANY }, "any"), levels.map((level) => html("option", { value: level }, d.labels[level])));
      select.value = this.#held.get(d);
      return html("label", {}, `Hold ${d.name} at`, select);
    }));
  }

  #drawPlot() {
    const [run, measure] = [this.#run, this.measure];
    const values = measure.values();
    const rows = this.#slice().filter((row) => !Number.isNaN(values[row]));
    const held = this.#fixed.map((d) => `${d.name}=${d.labels[this.#held.get(d)]}`).join(", ");
    const axes = [this.#x, this.#y].filter(Boolean).map((d) => d.name).join(" and ");
    hideTip();
    byId("plot-title").textContent = `${measure.label} by ${axes}${held && `, at ${held}`}`;
    if (rows.length === 0) {
      put(byId("plot"), html("p", { class: "empty" }, "No cell has a figure here. Hold the other keys at different values, or at “any”."));
      put(byId("plot-note"));
      return;
    }
    const view = { run, measure, values, rows, x: this.#x, y: this.#y, chosen: this.#chosen, choose: this.#actions.choose, notes: [] };
    const heat = byId("kind").value === "heatmap";
    const { scrollLeft = 0, scrollTop = 0 } = byId("plot").querySelector(".scroll") ?? {};
    put(byId("plot"), (heat ? drawHeatmap : drawLines)(view, Math.max(byId("plot").clientWidth, 280)));
    const box = byId("plot").querySelector(".scroll");
    box?.scrollTo(scrollLeft, scrollTop);
    if (box) showWithin(box, box.querySelector("[aria-current]"));

    const games = [Math.min, Math.max].map((pick) => count(rows.map(run.games).reduce((a, b) => pick(a, b))));
    put(byId("plot-note"),
      `${[...new Set(games)].join(" to ")} games a cell. ${run.guarantee([view.measure])} ${view.notes.join(" ")} `,
      html("span", { class: "screen-only" }, "Choose a cell to look into it."));
  }
}
