// The page of a run. It joins the parts, which all show one chosen cell, and keeps the
// address in step with them.

class Report {
  #run;
  #row;
  #explorer;
  #table;
  #watch;
  #metrics;

  constructor(run) {
    this.#run = run;
    this.#explorer = new Explorer(run, {
      choose: (row) => this.#choose(row, "explore"),
      changed: () => {
        this.#table.setMeasure(this.#explorer.measure);
        this.#push("explore");
      },
    });
    this.#table = new CellTable(run, {
      choose: (row) => this.#goTo(row, "cell"),
      changed: () => this.#push("cells"),
      typed: () => this.#amend("cells"),
    });
    this.#watch = new Watch(run, {
      choose: (row) => this.#goTo(row, "watch"),
      changed: () => this.#push("watch"),
      stepped: () => this.#amend("watch"),
    });
    this.#metrics = new Metrics(run);
    // After Back or Forward, the browser itself scrolls to where the reader was.
    addEventListener("hashchange", () => this.restore(history.state === null));
    document.addEventListener("click", (event) => this.#follow(event));
  }

  // restore shows what the address says.
  async restore(scroll) {
    const { section, view } = readAddress();
    const linked = this.#run.rowOf(view.get("cell"));
    const row = (this.#row = linked >= 0 ? linked : this.#run.first);
    showCell(this.#run, row);
    this.#explorer.restore(view, row);
    this.#table.restore(view, row, this.#explorer.measure);
    await Promise.all([this.#watch.restore(view, row), this.#metrics.show(row)]);
    this.#updateLinks();
    if (scroll) reveal(section);
  }

  #address(section) {
    const view = new URLSearchParams({ cell: this.#run.cell(this.#row) });
    for (const part of [this.#explorer, this.#table, this.#watch]) part.describe(view);
    return addressOf(section, view);
  }

  #push(section) {
    pushAddress(this.#address(section));
    this.#updateLinks();
  }

  #amend(section) {
    amendAddress(this.#address(section));
    this.#updateLinks();
  }

  // #updateLinks lets a link to a section open the same view in another tab.
  #updateLinks() {
    for (const link of document.querySelectorAll("a[data-section]")) link.href = this.#address(link.dataset.section);
  }

  // #follow goes where a link within the page leads, and leaves the rest of the view as it is.
  #follow(event) {
    const link = event.target.closest('a[href^="#"]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const { section, view } = readAddress(link.getAttribute("href"));
    const row = this.#run.rowOf(view.get("cell"));
    if (link.dataset.section || !view.has("cell")) {
      this.#push(section);
      reveal(section);
    } else if (row >= 0) {
      this.#goTo(row, section, Number(view.get("game")));
    }
  }

  #choose(row, section, game) {
    this.#row = row;
    showCell(this.#run, row);
    for (const part of [this.#explorer, this.#table, this.#metrics]) part.show(row);
    this.#watch.show(row, game);
    this.#push(section);
  }

  #goTo(row, section, game) {
    this.#choose(row, section, game);
    reveal(section);
  }
}

// reveal scrolls to a section, and takes the keyboard there too.
function reveal(id) {
  const section = id && unfold(id);
  if (!section) return;
  section.focus({ preventScroll: true });
  section.scrollIntoView();
}

start(async () => {
  const run = await Run.load();
  document.body.classList.add("unpacked");
  await new Report(run).restore(true);
});
