// The explorer's heat map: a table, so that every square has its figure in print.

// shadeOf returns the colour of a value, and that of the ink on it.
function shadeOf(run, { gradient, from, to, goal }, value) {
  if (goal) value -= clamp(value, ...goal);
  const shades = run.palette.gradients[gradient];
  return shades[Math.round(clamp((value - from) / (to - from), 0, 1) * (shades.length - 1))];
}

function drawColourBar(run, ramp) {
  const { low, high, ticks } = ramp;
  const stops = Array.from({ length: 13 }, (_, i) => shadeOf(run, ramp, low + (i / 12) * (high - low))[0]);
  const tick = ({ at, label }) => painted(html("span", {}, label), { left: `${(100 * (at - low)) / (high - low)}%` });
  return html("div", { class: "ramp", "aria-hidden": "true" },
    painted(html("div"), { background: `linear-gradient(to right, ${stops})` }),
    html("div", { class: "ticks" }, ticks.map(tick)));
}

function drawHeatmap(view, width) {
  const { run, measure, values, x, y } = view;
  const [xs, ys] = [axisLevels(view, x, 40), axisLevels(view, y, 40)];
  if (y?.numbers) ys.reverse(); // numbers rise upwards, as in the charts
  const places = arrange(view, xs, ys);
  const { ramp } = measure;
  if (ramp.relative) view.notes.push("The colour shows how many points a cell is from its own fair score.");
  else if (ramp.goal) view.notes.push("The palest colour is within the goal.");
  else if (measure.fair) view.notes.push(`The palest colour is fair: ${percent(measure.fair)}.`);
  if (places.flat().some((rows) => rows.length > 1)) view.notes.push("Where several cells fall on a square, it shows the one with the middle value.");
  if (view.rows.some((row) => run.verdict(row) === "balanced")) view.notes.push("✓ marks a balanced cell.");
  if (view.rows.some(run.flagged)) view.notes.push("▸ marks games to watch.");

  const square = (rows) => {
    if (rows.length === 0) return null;
    const row = rows.sort((a, b) => values[a] - values[b])[(rows.length - 1) >> 1];
    const { value, spread } = formatInterval(measure.of(row), measure.isRate);
    const button = html("button", { type: "button", class: run.flagged(row) && "watchable", ...markOf(view, row) },
      html("b", {}, run.verdict(row) === "balanced" && "✓ ", value), html("small", {}, spread));
    const [background, color] = shadeOf(run, ramp, values[row] - (ramp.relative ? run.targets[row] : 0));
    return painted(button, { background, color });
  };
  const marks = places.map((line) => line.map(square));
  steer(marks);

  const longest = LETTER_WIDTH * Math.max(...xs.map((level) => x.labels[level].length));
  const crowded = longest > Math.max(50, (0.8 * width) / xs.length);
  const heading = (level) =>
    painted(html("th", { scope: "col" }, html("span", { class: crowded && "upright" }, x.labels[level])), { width: `${99 / xs.length}%` });
  const table = html("table", { class: "heatmap" },
    html("thead", {},
      html("tr", {}, html("td"), html("th", { colspan: xs.length, class: "axis" }, x.name)),
      html("tr", {}, html("th", { class: "axis" }, html("span", {}, y?.name)), xs.map(heading))),
    html("tbody", {}, marks.map((line, i) =>
      html("tr", {}, html("th", { scope: "row" }, html("span", {}, y?.labels[ys[i]])), line.map((mark) => html("td", { class: !mark && "hole" }, mark ?? "–"))))));
  return [watchScrolling(html("div", { class: "scroll tall" }, table)), drawColourBar(run, ramp)];
}
