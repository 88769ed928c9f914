// The distributions of the chosen cell's metrics.

const FIRST_METRICS = 8; // shown until the reader asks for all

class Metrics {
  #run;
  #row;
  #all = false;
  #block = { number: -1 };

  constructor(run) {
    this.#run = run;
    byId("metrics").hidden = run.metrics.length === 0;
    byId("more-metrics").hidden = run.metrics.length <= FIRST_METRICS;
    byId("more-metrics").addEventListener("click", () => {
      this.#all = !this.#all;
      this.show(this.#row);
    });
  }

  async show(row) {
    const run = this.#run;
    const number = Math.floor(row / run.blockRows);
    this.#row = row;
    if (this.#block.number !== number) this.#block = { number, rows: unpackJSON(`histograms-${number}`) };
    const histograms = (await this.#block.rows)[row % run.blockRows];
    if (this.#row !== row) return;

    const order = [...new Set([...run.drawn, ...run.metrics.keys()])];
    byId("metrics-title").textContent = `Metrics of ${run.nameOf(row)}`;
    byId("more-metrics").textContent = this.#all ? "Show fewer" : `Show all ${order.length} metrics`;
    put(byId("histograms"), order.slice(0, this.#all ? Infinity : FIRST_METRICS).map((metric, i) => this.#figure(metric, histograms[i])));
  }

  #figure(metric, histogram) {
    const [run, row] = [this.#run, this.#row];
    const { name, help } = run.metrics[metric];
    const mean = run.means[metric].of(row);
    const heading = html("figcaption", {}, html("b", {}, name), " ", html("small", {}, help));
    if (!mean) return html("figure", {}, heading, html("p", { class: "note" }, "No game has a value for it."));
    const { value, brackets } = formatInterval(mean, false);
    const [least, median, most] = ["min", "median", "max"].map((stat) => run.number(row, `${name}_${stat}`));
    const written = (x) => (Number.isInteger(x) ? plain(x) : rough(x, most - least));
    const games = plural(mean.games, "game");
    const words = least === most
      ? ["always ", html("b", {}, plain(least)), `, in ${games}`]
      : ["mean ", html("b", {}, value), `${brackets} in ${games}`, html("br"), `median ${written(median)}, from ${written(least)} to ${written(most)}`];
    return html("figure", { "data-metric": name }, heading, histogram ? drawHistogram(histogram, name, least, most) : html("div"), html("p", { class: "note" }, words));
  }
}
