// The page of a run: it joins the parts, which all show one chosen cell.

start(async () => {
  const run = await Run.load();
  document.body.classList.add("unpacked");

  // An address that ends in #cell-17 opens on that cell.
  const linked = () => run.numbers("cell").indexOf(Number(location.hash.match(/^#cell-(\d+)$/)?.[1]));
  const first = linked() >= 0 ? linked() : run.first;

  const show = (row) => {
    showCell(run, row);
    return Promise.all([explorer, table, watch, metrics].map((part) => part.show(row)));
  };
  const choose = (row) => {
    history.replaceState(null, "", `#cell-${run.cell(row)}`);
    show(row);
  };
  const reveal = () => {
    byId("cell").focus({ preventScroll: true });
    byId("cell").scrollIntoView();
  };
  const goTo = (row) => {
    choose(row);
    reveal();
  };
  const explorer = new Explorer(run, first, { choose, measure: (measure) => table.setMeasure(measure) });
  const table = new CellTable(run, explorer.measure, goTo);
  const watch = new Watch(run, goTo);
  const metrics = new Metrics(run);
  addEventListener("hashchange", () => linked() >= 0 && goTo(linked()));
  // A link to the cell that is chosen already changes no address.
  byId("findings")?.addEventListener("click", ({ target }) => target.hash && target.hash === location.hash && goTo(linked()));
  await show(first);
  if (linked() >= 0) reveal();
});
