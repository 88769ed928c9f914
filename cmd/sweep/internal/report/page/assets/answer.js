// What any answer's page does, with or without cells.

for (const chart of document.querySelectorAll(".charts button")) {
  chart.addEventListener("click", () => {
    chart.ariaPressed = chart.ariaPressed !== "true";
    chart.scrollIntoView({ block: "nearest" });
  });
}

// download starts a CSV file with a byte-order mark, without which Excel reads it in the local code page.
function download(name, content) {
  const href = URL.createObjectURL(new Blob(["\uFEFF", content], { type: "text/csv" }));
  html("a", { href, download: name }).click();
}

for (const button of document.querySelectorAll("[data-block]")) {
  button.addEventListener("click", async () => download(button.value, await unpackBytes(button.dataset.block)));
}

document.querySelectorAll(".scroll").forEach(watchScrolling);

addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((details) => (details.open = true)));
