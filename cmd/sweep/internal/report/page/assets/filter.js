// The table's filter. It has terms such as "ammo >= 3", "win_rate < 60%" and
// "hunter", all of which must hold.

const COMPARISONS = {
  "=": (a, b) => a === b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

// parseFilter returns a test for each term, or throws an Error that says what to type.
function parseFilter(run, typed) {
  const terms = typed.toLowerCase()
    .replace(/(?<=\d),(?=\d{3}\b)/g, "") // 10,000
    .replace(/\s*([<>=]|!=)\s*/g, "$1")
    .match(/(?:"[^"]*"|\([^)]*\)|[^\s,])+/g) ?? [];
  return terms.filter((term) => term !== "and" && term !== "&&").map((term) => {
    const [, name, operator, value] = term.match(/^([^<>=!("]+)([<>=]=?|!=)(.*)$/) ?? [];
    return name ? comparison(run, name, operator, value.replaceAll('"', "")) : mention(run, term.replaceAll('"', ""));
  });
}

// mention finds a word among a row's values: a number exactly, and text anywhere.
function mention(run, word) {
  const matches = (label) => (Number.isNaN(Number(word)) ? label.toLowerCase().includes(word) : label === word);
  const found = run.dimensions.map((d) => d.labels.map(matches));
  return (row) => run.dimensions.some((d, i) => found[i][d.levels[row]]) || (run.balance !== null && matches(run.balance.verdicts[row]));
}

function comparison(run, name, operator, value) {
  const holds = COMPARISONS[operator];
  const find = (wanted) => run.columns.findIndex((column) => column.toLowerCase() === wanted);
  const column = [name, `${name}_mean`, `end_${name}`].map(find).find((i) => i >= 0);
  const isVerdict = name === "verdict" && run.balance;
  if (column === undefined && !isVerdict) {
    const examples = [...run.columns.slice(0, run.columns.indexOf("side")), "games", "win_rate", "score"];
    throw new Error(`There is no column called ${name}. Use ${examples.join(", ")} or another column of summary.csv.`);
  }
  if (value === "") return () => true; // still being typed
  const number = value.endsWith("%") ? Number(`${value.slice(0, -1)}e-2`) : Number(value);
  if (!isVerdict && !Number.isNaN(number)) {
    if (/^(win_rate|score)(_low|_high)?$/.test(name) && number > 1) throw new Error(`${name} runs from 0 to 1. For a percentage, write ${number}%.`);
    const numbers = run.sheet.numbers(column);
    return (row) => holds(numbers[row], number);
  }
  if (/[<>]/.test(operator)) throw new Error(`${operator} needs a number after it, not ${value}.`);
  // summary.csv puts an apostrophe before text that looks like a formula.
  const text = (row) => (isVerdict ? run.balance.verdicts[row] : run.sheet.text(row, column).replace(/^'(?=[=+@-])/, ""));
  return (row) => holds(text(row).toLowerCase(), value);
}
