// The chosen cell: its settings, its figures and how its games ended.

function showCell(run, row) {
  const games = run.games(row);
  const group = run.groupOf(row);
  put(byId("cell-title"), group ? [group.name, " ", html("small", {}, `cell ${run.cell(row)}`)] : `Cell ${run.cell(row)}`,
    run.judged && [" ", html("span", { class: "verdict" }, run.verdict(row))]);
  put(byId("group"), group?.remark && html("p", {}, group.remark), group?.cells.length > 1 && cellsOfGroup(run, group, row));
  const setting = (kind) => ([name, value]) => html("li", { class: kind }, `${name} `, html("b", {}, value));
  put(byId("settings"), run.dimensions.map((d) => [d.name, d.labels[d.levels[row]]]).map(setting("swept")), run.fixed.map(setting("fixed")));

  put(byId("headline"), run.headline.map((measure) => {
    const figure = measure.of(row);
    if (!figure) return null;
    const { value, bounds } = formatInterval(figure, measure.isRate);
    return html("p", {}, html("b", {}, value), " ", html("span", {}, measure.label, " ", html("small", {}, `${bounds && `${bounds}, `}in ${plural(figure.games, "game")}`)));
  }), run.stale.includes(row) && html("p", { class: "warning" }, "Code that has since changed played some of these games."));

  const winners = [...new Map(run.teams.map((name, side) => [name, run.wins[side].of(row)]).filter(([, figure]) => figure))];
  const unwon = run.unwon.of(row);
  if (unwon?.hits > 0) winners.push([winners.length > 1 ? "drawn" : "nobody", unwon]);
  put(byId("winners"), winners.map(shareLine));
  byId("winners-title").hidden = winners.length === 0;
  const ends = run.game.ends.map((name, end) => [name, run.ends[end].of(row)]);
  put(byId("ends"), ends.filter(([, figure], end) => figure && (end < run.ownEnds || figure.hits > 0)).map(shareLine));
  put(byId("cell-note"), `${run.guarantee()} Counts are out of ${plural(games, "game")}.`,
    run.crashes(row) > 0 && ` ${count(run.crashes(row))} crashed. That share is of all games, and every other is of those that finished.`,
    run.judged?.remarks[row] && ` ${run.judged.remarks[row]}`);
  const held = run.samplesOf(row).length;
  put(byId("to-games"), held > 0 ? `Watch ${plural(held, "game")} ↓` : "How to replay its games ↓");
}

// cellsOfGroup has a link to each, under the settings in which they differ.
function cellsOfGroup(run, group, chosen) {
  const rows = group.cells.map(run.rowOf).filter((row) => row >= 0);
  const differing = run.dimensions.filter((d) => rows.some((row) => d.levels[row] !== d.levels[chosen]));
  return html("p", { class: "games" }, html("span", { class: "note" }, "What follows is of one cell:"), rows.map((row) =>
    html("a", { class: "button", href: `#cell-${run.cell(row)}`, "aria-current": row === chosen && "true" }, run.label(row, differing))));
}

function shareLine([name, figure]) {
  const { value, brackets } = formatInterval(figure, true);
  return html("tr", {},
    html("th", { scope: "row" }, name),
    html("td", { class: "bar" }, html("div", {}, painted(html("div"), { width: `${100 * figure.value}%` }))),
    html("td", {}, html("b", {}, value), html("span", { class: "bounds" }, brackets)),
    html("td", { class: "bounds" }, count(figure.hits)));
}
