// The table's filter: a box that finds text, and a control for each field that the
// reader adds. A cell is listed if it passes them all.

const VERDICTS = ["balanced", "undecided", "too low", "too high", "rejected"];

const FEW_NUMBERS = 12; // a key with more is filtered by a range
const MOST_CHOICES = 200; // a key with more names is left to the box

// filterFields lists what can be filtered. A field has a name, and either choices and
// of(row), which gives one of them, or values() for all rows.
function filterFields(run) {
  const fields = [];
  for (const d of run.dimensions) {
    if (d.numbers?.length > FEW_NUMBERS) {
      fields.push({ name: d.name, values: () => Float64Array.from(d.levels, (level) => d.numbers[level]) });
    } else if (d.labels.length <= MOST_CHOICES) {
      fields.push({ name: d.name, choices: d.order.map((level) => d.labels[level]), of: (row) => d.labels[d.levels[row]] });
    }
  }
  if (run.judged) {
    const given = new Set(run.rows.map(run.verdict));
    fields.push({ name: "verdict", choices: VERDICTS.filter((verdict) => given.has(verdict)), of: run.verdict });
  }
  for (const measure of run.measures) fields.push({ name: measure.label, values: measure.values, measure });
  fields.push({ name: "games", values: () => run.numbers("games") });
  return fields;
}

// A term filters by one field. It has controls, describe(view), and test(), which
// returns a test of rows or throws an Error that says what is wrong.

// choiceTerm keeps the rows that have any of the ticked values, or all if none is ticked.
function choiceTerm(field, view) {
  const key = `only.${field.name}`;
  const boxes = field.choices.map((value) => html("input", { type: "checkbox", value, checked: view.getAll(key).includes(value) && "" }));
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  return {
    controls: html("div", { class: "choices" }, boxes.map((box) => html("label", {}, box, box.value))),
    describe: (view) => ticked().forEach((value) => view.append(key, value)),
    test() {
      const wanted = new Set(ticked());
      return (row) => wanted.size === 0 || wanted.has(field.of(row));
    },
  };
}

// rangeTerm keeps the rows from one number to another, both included. Rates are in percent.
function rangeTerm(field, view) {
  const values = field.values();
  const [factor, unit] = field.measure?.isRate ? [100, " %"] : [1, ""];
  const known = values.filter((value) => !Number.isNaN(value));
  const input = (name, pick) => html("input", {
    type: "number", step: "any", name, value: view.get(`${name}.${field.name}`),
    placeholder: known.length > 0 && rough(factor * known.reduce((a, b) => pick(a, b))),
  });
  const ends = [input("from", Math.min), input("to", Math.max)];
  return {
    controls: ends.map((end) => html("label", {}, `${end.name} `, end, unit)),
    describe: (view) => ends.filter((end) => end.value).forEach((end) => view.set(`${end.name}.${field.name}`, end.value)),
    test() {
      if (ends.some((end) => end.validity.badInput)) throw new Error(`${field.name}: write a plain number, such as 12.5.`);
      const [from = -Infinity, to = Infinity] = ends.map((end) => (end.value ? Number(plain(end.valueAsNumber / factor)) : undefined));
      if (from > to) throw new Error(`${field.name}: “from” is above “to”, so no cell could match.`);
      if (ends.every((end) => !end.value)) return () => true;
      return (row) => from <= values[row] && values[row] <= to;
    },
  };
}

// findSetting returns a test of the rows that have a setting such as "ammo=4", or undefined if none could.
function findSetting(run, setting) {
  const is = (name, value) => `${name}=${value}`.toLowerCase() === setting.replace(/ *= */, "=");
  for (const key of [...run.dimensions, ...run.agents]) {
    const found = key.labels.map((label) => is(key.name, label));
    if (found.includes(true)) return (row) => found[key.levels[row]];
  }
  return run.fixed.some(([name, value]) => is(name, value)) ? () => true : undefined;
}

// findText keeps the rows that have all the settings in a list, as the answer writes one. Failing
// that, it keeps those in which a key's value or an agent's name is the text, or else contains it.
function findText(run, typed) {
  const text = typed.trim().toLowerCase();
  if (text === "") return () => true;
  const settings = text.split(/,? +(?=[^\s=]+ *=)/).map((setting) => findSetting(run, setting));
  if (settings.every(Boolean)) return (row) => settings.every((has) => has(row));
  const keys = [...run.dimensions, ...run.agents];
  for (const matches of [(label) => label.toLowerCase() === text, (label) => label.toLowerCase().includes(text)]) {
    const found = keys.map((key) => key.labels.map(matches));
    if (found.flat().includes(true)) return (row) => keys.some((key, i) => found[i][key.levels[row]]);
    if (run.fixed.some(([, value]) => matches(value))) return () => true;
  }
  throw new Error(`No agent or value has “${typed.trim()}” in its name. To pick the values of a key, or a range of a figure, use “Add a filter”.`);
}

class Filter {
  #run;
  #actions;
  #fields;
  #terms = new Map(); // by field

  // The actions are changed(), and typed() for each key that is pressed.
  constructor(run, actions) {
    [this.#run, this.#actions, this.#fields] = [run, actions, filterFields(run)];
    byId("add-filter").append(...this.#fields.map((field, i) => html("option", { value: i }, field.name)));
    byId("add").addEventListener("click", () => {
      const field = this.#fields[byId("add-filter").value];
      if (!this.#terms.has(field)) this.#add(field, new URLSearchParams());
      this.#terms.get(field).element.querySelector("input").focus();
      actions.changed();
    });
    byId("watchable").parentElement.hidden = !run.rows.some(run.flagged);
    byId("filter").addEventListener("input", ({ target }) => {
      if (target.type === "checkbox") actions.changed();
      else if (target.id !== "add-filter") actions.typed();
    });
  }

  #add(field, view) {
    const term = (field.choices ? choiceTerm : rangeTerm)(field, view);
    const remove = () => {
      term.element.remove();
      this.#terms.delete(field);
      byId("add-filter").focus();
      this.#actions.changed();
    };
    term.element = html("div", { class: "term", role: "group", "aria-label": field.name },
      html("b", {}, field.name), term.controls, html("button", { type: "button", class: "link", click: remove }, "Remove"));
    byId("terms").append(term.element);
    this.#terms.set(field, term);
  }

  restore(view) {
    byId("find").value = view.get("find") ?? "";
    byId("watchable").checked = view.has("watchable");
    put(byId("terms"));
    this.#terms.clear();
    for (const name of new Set(view.getAll("filter"))) {
      const field = this.#fields.find((f) => f.name === name);
      if (field) this.#add(field, view);
    }
  }

  describe(view) {
    if (byId("find").value) view.set("find", byId("find").value);
    if (byId("watchable").checked) view.set("watchable", "yes");
    for (const [field, term] of this.#terms) {
      view.append("filter", field.name);
      term.describe(view);
    }
  }

  // measures has those that are filtered by.
  get measures() {
    return [...this.#terms.keys()].map((field) => field.measure).filter(Boolean);
  }

  // select returns the rows that pass. It passes over a control that makes no sense, and says so.
  select() {
    const run = this.#run;
    const [tests, problems] = [[], []];
    for (const term of [{ test: () => findText(run, byId("find").value) }, ...this.#terms.values()]) {
      try {
        tests.push(term.test());
      } catch (error) {
        problems.push(error.message);
      }
    }
    if (byId("watchable").checked) tests.push((row) => run.samplesOf(row).length > 0);
    byId("filter-error").textContent = problems.join(" ");
    byId("filter-error").hidden = problems.length === 0;
    return run.rows.filter((row) => tests.every((test) => test(row)));
  }
}
