// What any answer's page does, with or without cells.

// unfold opens what hides the element with an id, and returns that element, or null.
function unfold(id) {
  const element = byId(id);
  const details = id === "explore" ? byId("explorer") : element?.closest("details");
  if (details) details.open = true;
  return element;
}

document.addEventListener("click", ({ target }) => unfold(target.closest('a[href^="#"]')?.getAttribute("href").slice(1)));

// download gives a file as it is if exact is set. Otherwise it is a table, and starts with a
// byte-order mark, without which Excel reads it in the local code page.
function download(name, content, exact) {
  const blob = exact ? new Blob([content], { type: "application/octet-stream" }) : new Blob(["\uFEFF", content], { type: "text/csv" });
  html("a", { href: URL.createObjectURL(blob), download: name }).click();
}

for (const button of document.querySelectorAll("[data-block]")) {
  button.addEventListener("click", async () => download(button.value, await unpackBytes(button.dataset.block), "exact" in button.dataset));
}

document.querySelectorAll(".scroll").forEach(watchScrolling);

addEventListener("beforeprint", () => document.querySelectorAll("#findings details").forEach((details) => (details.open = true)));
