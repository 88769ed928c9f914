// The explorer's heat map: a table, so that every square has its figure in print.

// Both ramps suit colour-blind eyes, and are pale enough throughout for dark text.
const DIVERGING = [[226, 130, 58], [250, 205, 160], [247, 247, 245], [178, 212, 232], [84, 152, 204]];
const SEQUENTIAL = [[247, 250, 244], [186, 226, 196], [112, 194, 184], [74, 156, 196]];

function rampColour(ramp, share) {
  const at = clamp(share, 0, 1) * (ramp.length - 1);
  const i = Math.min(Math.floor(at), ramp.length - 2);
  return `rgb(${ramp[i].map((channel, c) => Math.round(channel + (ramp[i + 1][c] - channel) * (at - i)))})`;
}

// colourScale spans all cells, so that a colour keeps its meaning as the view changes.
function colourScale({ measure, values }) {
  const { fair, isRate } = measure;
  if (fair) {
    const share = (x) => (x < fair ? x / fair / 2 : 0.5 + (x - fair) / (1 - fair) / 2);
    return { ramp: DIVERGING, share, ticks: ["0%", `${percent(fair)}, fair`, "100%"] };
  }
  let [low, high] = [Infinity, -Infinity];
  for (const x of values) {
    if (x < low) low = x;
    if (x > high) high = x;
  }
  if (isRate) [low, high] = [0, 1];
  const ticks = [low, high].map((x) => (isRate ? percent(x) : plain(Number(x.toPrecision(4)))));
  return { ramp: SEQUENTIAL, share: (x) => (x - low) / (high - low || 1), ticks };
}

function drawHeatmap(view, width) {
  const { run, measure, values, x, y } = view;
  const [xs, ys] = [axisLevels(view, x, 40), axisLevels(view, y, 40)];
  if (y?.numbers) ys.reverse(); // numbers rise upwards, as in the charts
  const places = arrange(view, xs, ys);
  const scale = colourScale(view);
  if (places.flat().some((rows) => rows.length > 1)) view.notes.push("Where several cells fall on a square, it shows the one with the middle value.");
  if (view.rows.some((row) => run.verdict(row) === "balanced")) view.notes.push("✓ marks a balanced cell.");
  if (view.rows.some(run.flagged)) view.notes.push("▸ marks games to watch.");

  const square = (rows) => {
    if (rows.length === 0) return null;
    const row = rows.sort((a, b) => values[a] - values[b])[(rows.length - 1) >> 1];
    const { value, radius } = spell(measure.of(row), measure.isRate);
    const button = html("button", { type: "button", class: run.flagged(row) && "watchable", ...markOf(view, row) },
      html("b", {}, run.verdict(row) === "balanced" && "✓ ", value), html("small", {}, radius));
    return painted(button, { background: rampColour(scale.ramp, scale.share(values[row])) });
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
  const bar = painted(html("div"), { background: `linear-gradient(to right, ${scale.ramp.map((colour) => `rgb(${colour})`)})` });
  return [html("div", { class: "scroll" }, table), html("div", { class: "ramp", "aria-hidden": "true" }, bar, scale.ticks.map((tick) => html("span", {}, tick)))];
}
