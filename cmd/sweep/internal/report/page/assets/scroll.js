// Tables that are larger than their boxes. Their headings and first column stay in
// sight, so the style sheet needs to know how much room those take, and what is hidden.

function watchScrolling(box) {
  const table = box.querySelector("table");
  const update = () => {
    const hidden = box.scrollWidth - box.clientWidth;
    box.classList.toggle("wide", hidden > 1);
    box.classList.toggle("scrolled", box.scrollLeft > 1);
    box.classList.toggle("more", hidden - box.scrollLeft > 1);
    box.classList.toggle("below", box.scrollHeight - box.clientHeight - box.scrollTop > 1);
  };
  const sizes = new ResizeObserver(() => requestAnimationFrame(() => {
    box.style.scrollPaddingTop = `${table.tHead.offsetHeight + 4}px`;
    box.style.scrollPaddingLeft = `${(table.rows[0]?.cells[0].offsetWidth ?? 0) + 4}px`;
    update();
  }));
  sizes.observe(box);
  sizes.observe(table);
  box.addEventListener("scroll", update);
  // A browser leaves what gets the focus where it is, if any part of it shows.
  table.addEventListener("focusin", ({ target }) => {
    if (target.matches(":focus-visible")) target.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  return box;
}

// showWithin scrolls a box, and not the page, to centre an element that its edges or the
// table's headings hide. The element may be null.
function showWithin(box, element) {
  if (!element) return;
  const [outer, inner] = [box, element].map((e) => e.getBoundingClientRect());
  const corner = box.querySelector("thead tr:last-child > :first-child").getBoundingClientRect();
  const shift = (from, to, start, end) => (from < start || to > end ? (from + to - start - end) / 2 : 0);
  box.scrollBy(shift(inner.left, inner.right, corner.right, outer.right), shift(inner.top, inner.bottom, corner.bottom, outer.bottom));
}
