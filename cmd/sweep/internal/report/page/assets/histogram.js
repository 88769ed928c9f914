// Draws what histogram.go describes. The least and the most are those of the metric.

function drawHistogram({ second, width, step, games }, name, least, most) {
  const last = games.length - 1;
  const start = (i) => (i === 0 ? least : second + (i - 1) * width);
  const end = (i) => (i === last ? most : start(i + 1) - step);
  const span = (i) => {
    const [from, to] = step ? [plain(start(i)), plain(end(i))] : [rough(start(i), width), rough(end(i), width)];
    if (from === to) return from;
    return step || i === last ? `${from} to ${to}` : `${from} to under ${to}`;
  };
  const words = games.map((n, i) => `${span(i)}: ${plural(n, "game")}`);

  // A value stands in the middle of its step, and a bar is as wide as its values.
  const across = (value) => `${(100 * (value - least + step / 2)) / (most - least + step)}%`;
  const tallest = Math.max(...games);
  const up = (n) => `${(100 * n) / tallest}%`;
  const bars = games.map((n, i) => painted(
    html("div", { title: words[i] }, n > 0 && painted(html("div"), { height: up(n) })),
    { flexGrow: (end(i) - start(i) + step) / width },
  ));
  const ticks = ticksWithin(least, most, step).map((tick) => painted(html("span", {}, plain(tick)), { left: across(tick) }));
  const scale = ticksWithin(0, tallest, 1).filter((n) => n > 0).at(-1);
  const rule = painted(html("span", { class: "scale" }, html("span", {}, count(scale))), { bottom: up(scale) });

  const reading = html("output");
  let at = -1;
  const read = (i) => {
    bars[at]?.classList.remove("read");
    at = clamp(i, 0, last);
    bars[at].classList.add("read");
    reading.textContent = words[at];
  };
  const point = ({ clientX }) => read(bars.findLastIndex((bar) => bar.getBoundingClientRect().left <= clientX));
  const keydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    read(at + by);
    event.preventDefault();
  };
  const attributes = { class: "bars", tabindex: 0, role: "img", "aria-label": `${name}. ${words.join("; ")}` };
  return html("div", { class: "histogram" },
    html("div", { ...attributes, pointerdown: point, pointermove: point, keydown }, bars, rule),
    html("div", { class: "ticks", "aria-hidden": "true" }, ticks),
    reading);
}

// ticksWithin returns a few round numbers from low to high, at least a step apart.
function ticksWithin(low, high, step) {
  if (low === high) return [low];
  const apart = Math.max(step, roundStep((high - low) / 5));
  const first = Math.ceil(low / apart - 1e-9);
  return Array.from({ length: Math.floor(high / apart + 1e-9) - first + 1 }, (_, i) => (first + i) * apart);
}
