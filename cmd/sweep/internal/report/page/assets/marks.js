// What the explorer's plots share: marks that stand for cells, and answer to the
// pointer and the keyboard.

const LETTER_WIDTH = 6.8; // pixels, roughly, in an axis's label

// thin returns at most n of the items, evenly spaced, with keep among them if it is an item.
function thin(items, n, keep) {
  if (items.length <= n) return items;
  const spacing = (items.length - 1) / (n - 1);
  const kept = Array.from({ length: n }, (_, i) => items[Math.round(i * spacing)]);
  if (items.includes(keep)) kept[Math.round(items.indexOf(keep) / spacing)] = keep;
  return kept;
}

// axisLevels returns the levels of a dimension that the view's rows have, in order.
// With no dimension there is one level, 0.
function axisLevels(view, dimension, most) {
  if (!dimension) return [0];
  const all = [...new Set(view.rows.map((row) => dimension.levels[row]))].sort((a, b) => dimension.ranks[a] - dimension.ranks[b]);
  if (all.length > most) view.notes.push(`Only ${most} of the ${count(all.length)} values of ${dimension.name} are shown.`);
  return thin(all, most, dimension.levels[view.chosen]);
}

// arrange returns the view's rows by level of y, and then of x.
function arrange(view, xs, ys) {
  const [across, down] = [xs, ys].map((levels) => new Map(levels.map((level, i) => [level, i])));
  const places = ys.map(() => xs.map(() => []));
  for (const row of view.rows) places[down.get(view.y?.levels[row] ?? 0)]?.[across.get(view.x.levels[row])]?.push(row);
  return places;
}

function showTip(mark, lines) {
  const tip = byId("tip");
  put(tip, html("strong", {}, lines[0]), lines.slice(1).map((line) => html("div", {}, line)));
  tip.hidden = false;
  painted(tip, { left: 0, top: 0 });
  const box = mark.getBoundingClientRect();
  const gap = 8;
  const left = clamp(box.left + box.width / 2 - tip.offsetWidth / 2, gap, document.documentElement.clientWidth - tip.offsetWidth - gap);
  const top = box.top > tip.offsetHeight + gap ? box.top - tip.offsetHeight - gap : box.bottom + gap;
  painted(tip, { left: `${left + scrollX}px`, top: `${top + scrollY}px` });
}

function hideTip() {
  byId("tip").hidden = true;
}

// markOf returns the attributes that make an element stand for a row.
function markOf(view, row) {
  const { run, measure } = view;
  const lines = [`Cell ${run.cell(row)}: ${run.label(row)}`, run.sentence(measure, row)];
  if (run.judged) lines.push(`Verdict: ${run.verdict(row)}`);
  if (run.samplesOf(row).length > 0) lines.push(`${plural(run.samplesOf(row).length, "game")} to watch`);
  const show = (event) => showTip(event.currentTarget, lines);
  return {
    "data-cell": run.cell(row),
    "aria-label": lines.join(". "),
    "aria-current": row === view.chosen && "true",
    tabindex: -1,
    click: () => view.choose(row),
    pointerenter: show,
    focus: show,
    pointerleave: hideTip,
    blur: hideTip,
  };
}

// steer makes lines of marks, in which null is a hole, one stop for the Tab key.
// The arrow keys move among them.
function steer(lines) {
  const marks = lines.flat().filter(Boolean);
  (marks.find((mark) => mark.hasAttribute("aria-current")) ?? marks[0])?.setAttribute("tabindex", 0);
  const arrows = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
  const next = (i, j, [down, across]) => {
    if (across) return across > 0 ? lines[i].slice(j + 1).find(Boolean) : lines[i].slice(0, j).findLast(Boolean);
    // The nearest mark of the next line that has any, so that holes cut none off.
    const line = (down > 0 ? lines.slice(i + 1) : lines.slice(0, i).reverse()).find((l) => l.some(Boolean));
    return line && (line.slice(j).find(Boolean) ?? line.findLast(Boolean));
  };
  lines.forEach((line, i) => line.forEach((mark, j) => mark?.addEventListener("keydown", (event) => {
    if (event.key in arrows) next(i, j, arrows[event.key])?.focus();
    else if (event.key === "Enter" || event.key === " ") mark.dispatchEvent(new Event("click"));
    else if (event.key === "Escape") hideTip();
    else return;
    event.preventDefault();
  })));
}
