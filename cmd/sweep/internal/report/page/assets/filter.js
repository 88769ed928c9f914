// The table's filter. It has terms such as "ammo >= 3", "win_rate < 60%" and
// "hunter", all of which must hold, and alternatives between "or".

const VERDICTS = ["balanced", "undecided", "too_low", "too_high", "rejected"];

const COMPARISONS = {
  "=": (a, b) => a === b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

// parseFilter returns a test of rows, or throws an Error that says what to type.
function parseFilter(run, typed) {
  const words = joinHeadings(run, typed.toLowerCase())
    .replace(/(?<=\d),(?=\d{3}\b)/g, "") // 10,000
    .replace(/\s*([<>=]|!=)\s*/g, "$1")
    .match(/(?:"[^"]*"|\([^)]*\)|[^\s,])+|,/g) ?? [];
  const alternatives = [[]];
  words.forEach((word, i) => {
    const terms = alternatives.at(-1);
    const [, name, operator, rest] = word.match(/^([^<>=!("]+)([<>=]=?|!=)(.*)$/) ?? [];
    const value = (rest ?? word).replaceAll('"', "");
    if (word === "or" || word === "||") alternatives.push([]);
    else if (!name && words[i - 1] === "," && extendsList(run, terms.at(-1), value)) terms.at(-1).values.push(value);
    else if (![",", "and", "&&"].includes(word)) terms.push({ name, operator, values: [value] });
  });
  const tests = alternatives.filter((terms) => terms.length > 0).map((terms) => terms.map((term) => testOf(run, term)));
  return (row) => tests.length === 0 || tests.some((all) => all.every((test) => test(row)));
}

// joinHeadings turns the page's own phrases into the names that summary.csv has.
function joinHeadings(run, typed) {
  const names = run.measures.map((m) => [m.label, run.means.includes(m) ? `${m.name}_mean` : m.name]);
  if (run.judged) names.push(["too high", "too_high"], ["too low", "too_low"]);
  return [...names, ["win rate", "win_rate"]].reduce((text, [phrase, name]) => text.replaceAll(phrase.toLowerCase(), () => name.toLowerCase()), typed);
}

// extendsList reports whether a value after a comma belongs to the term before it, as in "ammo=1,2".
function extendsList(run, term, value) {
  if (!term?.name || /[<>]/.test(term.operator)) return false;
  const labels = term.name === "verdict" ? VERDICTS : run.dimensions.find((d) => d.name.toLowerCase() === term.name)?.labels;
  return [value, term.values[0]].every((v) => !Number.isNaN(Number(v))) || labels?.some((label) => label.toLowerCase() === value);
}

function testOf(run, { name, operator, values }) {
  if (!name) return mention(run, values[0]);
  const tests = values.map((value) => comparison(run, name, operator, value));
  return (row) => tests[operator === "!=" ? "every" : "some"]((test) => test(row));
}

// mention finds a word among a row's values: a number exactly, and text anywhere.
function mention(run, word) {
  const matches = (label) => (Number.isNaN(Number(word)) ? label.toLowerCase().includes(word) : label === word);
  const found = run.dimensions.map((d) => d.labels.map(matches));
  return (row) => run.dimensions.some((d, i) => found[i][d.levels[row]]) || (run.judged !== null && matches(run.judged.verdicts[row]));
}

function comparison(run, name, operator, value) {
  const holds = COMPARISONS[operator];
  const find = (wanted) => run.columns.findIndex((column) => column.toLowerCase() === wanted);
  const column = [name, `${name}_mean`, `end_${name}`].map(find).find((i) => i >= 0);
  const isVerdict = name === "verdict" && run.judged;
  if (column === undefined && !isVerdict) {
    const examples = [...run.columns.slice(0, run.columns.indexOf("side")), "games", "win_rate", "score"];
    throw new Error(`There is no column called ${name}. Use ${examples.join(", ")} or another column of summary.csv.`);
  }
  if (value === "") return () => true; // still being typed
  const number = value.endsWith("%") ? Number(`${value.slice(0, -1)}e-2`) : Number(value);
  if (!isVerdict && !Number.isNaN(number)) {
    const isRate = /^(win_rate|score)(_low|_high)?$/.test(name);
    if (isRate && number > 1) throw new Error(`${name} runs from 0 to 1. For a percentage, write ${number}%.`);
    const numbers = run.sheet.numbers(column);
    if (!value.endsWith("%")) return (row) => holds(numbers[row], number);
    const countsGames = ["wins", "losses", "draws", ...[...run.wins, ...run.ends].map((m) => m.name)].includes(run.columns[column]);
    if (!isRate && !countsGames) throw new Error(`${name} is not a share of games. Write it without %.`);
    const countsCrashes = run.countsCrashes && run.columns[column] === run.ends.at(-1).name;
    const games = (row) => run.games(row) - (countsCrashes ? 0 : run.crashes(row));
    const share = (row) => numbers[row] / (countsGames ? games(row) : 1);
    if (/[<>]/.test(operator)) return (row) => holds(share(row), number);
    // A percentage equals all that round to it, as the table's figures do.
    const decimals = value.match(/\.(\d{0,20})/)?.[1].length ?? 0;
    return (row) => holds(Number(fixed(100 * share(row), decimals)), Number(value.slice(0, -1)));
  }
  if (/[<>]/.test(operator)) throw new Error(`${operator} needs a number after it, not ${value}.`);
  // summary.csv puts an apostrophe before text that looks like a formula.
  const text = (row) => (isVerdict ? run.judged.verdicts[row] : run.sheet.text(row, column).replace(/^'(?=[=+@-])/, ""));
  return (row) => holds(text(row).toLowerCase(), value);
}
