// A CSV file, kept as bytes. A column is parsed when it is first wanted, since a
// large run has tens of millions of fields and most are never looked at.

const [QUOTE, COMMA, NEWLINE] = ['"', ",", "\n"].map((c) => c.charCodeAt(0));

class CSVFile {
  #starts = []; // of each line after the header, and of the end
  #numbers = new Map();
  #decoder = new TextDecoder();

  constructor(bytes) {
    this.bytes = bytes;
    let quoted = false;
    for (let i = 0; i < bytes.length; i++) {
      if (bytes[i] === QUOTE) quoted = !quoted;
      else if (bytes[i] === NEWLINE && !quoted) this.#starts.push(i + 1);
    }
    this.length = this.#starts.length - 1;
  }

  // #skip returns where the nth field after the one at this offset starts.
  #skip(at, n) {
    const bytes = this.bytes;
    for (let quoted = false; n > 0 && at < bytes.length; at++) {
      if (bytes[at] === QUOTE) quoted = !quoted;
      else if (!quoted && (bytes[at] === COMMA || bytes[at] === NEWLINE)) n--;
    }
    return at;
  }

  text(row, column) {
    const start = this.#skip(this.#starts[row], column);
    const field = this.#decoder.decode(this.bytes.subarray(start, this.#skip(start, 1) - 1));
    return field.startsWith('"') ? field.slice(1, -1).replaceAll('""', '"') : field;
  }

  // number returns NaN for a blank.
  number(row, column) {
    return this.#numbers.get(column)?.[row] ?? Number(this.text(row, column) || NaN);
  }

  // numbers returns a whole column.
  numbers(column) {
    if (!this.#numbers.has(column)) {
      this.#numbers.set(column, Float64Array.from({ length: this.length }, (_, row) => this.number(row, column)));
    }
    return this.#numbers.get(column);
  }
}

// writeCSV takes rows of numbers and strings. As in summary.csv, text that a spreadsheet
// would run as a formula gets an apostrophe before it.
function writeCSV(rows) {
  const field = (value) => {
    if (typeof value === "number") return plain(value);
    const text = /^[ \n]*[=+\-@\t\r]/.test(value) && !/^-[\d.]+$/.test(value) ? `'${value}` : value;
    return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return rows.map((row) => `${row.map(field).join(",")}\n`).join("");
}
