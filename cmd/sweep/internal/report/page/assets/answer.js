// What any answer's page does, with or without cells.

for (const chart of document.querySelectorAll(".charts button")) {
  chart.addEventListener("click", () => {
    chart.ariaPressed = chart.ariaPressed !== "true";
    chart.scrollIntoView({ block: "nearest" });
  });
}

addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((details) => (details.open = true)));
