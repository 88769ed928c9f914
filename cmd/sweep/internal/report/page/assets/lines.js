// The explorer's lines: a point with a whisker for each cell.

// A series differs from the others in shape as well as in colour.
const SHAPES = ["M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0", "M-4-4h8v8h-8z", "M0-5.5 5.2 4h-10.4z", "M0-5.5 5.5 0 0 5.5-5.5 0z"];

const MOST_POINTS = 1200;

// roundTicks returns about five round numbers that cover low to high.
function roundTicks(low, high) {
  const step = roundStep((high - low || Math.abs(high) || 1) / 5);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.max(2, Math.ceil(high / step) - first + 1) }, (_, i) => (first + i) * step);
}

// valueAxis draws the grid, and returns where a value lies.
function valueAxis(measure, figures, frame) {
  const bounds = [...figures.flatMap((f) => [f.low, f.high]), ...(measure.fair ? [measure.fair] : [])];
  const ticks = roundTicks(Math.min(...bounds), Math.max(...bounds));
  const labels = ticks.map(measure.isRate ? percent : plain);
  frame.left = 12 + LETTER_WIDTH * Math.max(...labels.map((label) => label.length));
  const at = (value) => frame.bottom - ((value - ticks[0]) / (ticks.at(-1) - ticks[0])) * (frame.bottom - frame.top);
  const rule = (value, kind) => svg("line", { class: kind, x1: frame.left, x2: frame.right, y1: at(value), y2: at(value) });
  const drawn = ticks.map((tick, i) => [rule(tick, "grid"), svg("text", { x: frame.left - 6, y: at(tick), dy: "0.35em", "text-anchor": "end" }, labels[i])]);
  return { at, drawn: [drawn, measure.fair && rule(measure.fair, "fair")] };
}

// levelAxis labels the levels that have room, and returns where each lies.
function levelAxis(dimension, levels, frame) {
  const spots = levels.map((level, i) => dimension.numbers?.[level] ?? i);
  const slot = (frame.right - frame.left) / levels.length;
  const inset = dimension.numbers ? 16 : slot / 2;
  const span = spots.at(-1) - spots[0];
  const at = spots.map((spot) => frame.left + inset + (span ? (spot - spots[0]) / span : 0.5) * (frame.right - frame.left - 2 * inset));
  const labels = levels.map((level) => dimension.labels[level]).map((label) => (label.length > 22 ? `${label.slice(0, 21)}…` : label));
  const widest = LETTER_WIDTH * Math.max(...labels.map((label) => label.length));
  const slanted = !dimension.numbers && widest > slot - 6;
  let taken = -Infinity;
  const drawn = labels.map((label, i) => {
    if (at[i] - taken < (slanted ? 18 : widest + 10)) return null;
    taken = at[i];
    const place = `translate(${at[i]} ${frame.bottom + 17})${slanted ? " rotate(-45)" : ""}`;
    return svg("text", { transform: place, "text-anchor": slanted ? "end" : "middle" }, label);
  });
  const height = frame.bottom + 44 + (slanted ? 0.7 * widest : 0);
  drawn.push(svg("text", { class: "axis", x: (frame.left + frame.right) / 2, y: height - 6, "text-anchor": "middle" }, dimension.name));
  return { at, drawn, height, slot };
}

function drawLines(view, width) {
  const { measure, x, y, run: { palette } } = view;
  const [xs, ys] = [axisLevels(view, x, 150), axisLevels(view, y, palette.named.length)];
  const colours = y?.numbers ? palette.ordered[ys.length] : palette.named;
  const look = (series) => [colours[series], SHAPES[series % SHAPES.length]];
  const places = arrange(view, xs, ys);
  const all = places.flat(2);
  const figures = new Map(thin(all, MOST_POINTS, view.chosen).map((row) => [row, measure.of(row)]));
  if (all.length > figures.size) view.notes.push(`Only ${count(figures.size)} of the ${count(all.length)} cells here are shown.`);
  if (measure.fair) view.notes.push("The dashed line is fair.");
  const scattered = places.flat().some((rows) => rows.length > 1);

  const frame = { top: 10, bottom: 300, right: width - 8 };
  const up = valueAxis(measure, [...figures.values()], frame);
  const across = levelAxis(x, xs, frame);
  const joined = x.numbers && !scattered;
  // Points that no line joins stand side by side, so that none hides another.
  const nudge = (series) => (joined ? 0 : (series - (ys.length - 1) / 2) * Math.min(14, (0.6 * across.slot) / ys.length, x.numbers ? 4 : 14));

  const marks = [];
  const drawn = places.map((line, series) => {
    const [colour, shape] = look(series);
    const points = line.flatMap((rows, i) => rows.filter((row) => figures.has(row)).map((row) => ({ row, left: across.at[i] + nudge(series), ...figures.get(row) })));
    const size = figures.size > 200 ? 0.6 : 1;
    marks.push(points.map((p) => svg("g", { class: "point", role: "button", transform: `translate(${p.left} ${up.at(p.value)})`, ...markOf(view, p.row) },
      svg("circle", { r: 10 * size }), svg("path", { d: shape, fill: colour, transform: `scale(${size})` }))));
    return svg("g", { stroke: colour, fill: "none" },
      joined && svg("polyline", { points: points.map((p) => `${p.left},${up.at(p.value)}`).join(" "), "stroke-width": 2 }),
      svg("path", { d: points.map((p) => `M${p.left} ${up.at(p.low)}V${up.at(p.high)}`).join(""), "stroke-width": 1.5, opacity: 0.6 }));
  });
  steer(marks);

  const key = (level, series) => html("li", {},
    svg("svg", { viewBox: "-7 -7 14 14", "aria-hidden": "true" }, svg("path", { d: look(series)[1], fill: colours[series] })), y.labels[level]);
  return html("div", { class: "paper" },
    y && html("ul", { class: "key" }, html("li", { class: "axis" }, y.name), ys.map(key)),
    svg("svg", { class: "lines", viewBox: `0 0 ${width} ${across.height}`, role: "group", "aria-labelledby": "plot-title" }, up.drawn, across.drawn, drawn, marks));
}
