// The kit for JavaScript: it plays a designer's class Game for sweep, as docs/kits.md describes.
// sweep sends this text in its hello, and then has serve() called. It needs Node.js 18.

import fs from "node:fs";
import { createRequire } from "node:module";
import paths from "node:path";
import { pathToFileURL } from "node:url";
import vm from "node:vm";

/** @typedef {any} Game An instance of the designer's class. */
/** @typedef {Record<string, any>} Message */

const MAX_MOVES = 100_000; // in a game, real or simulated
const BATCH_MILLISECONDS = 10; // after which the rest of a batch is given back
const ENDLESS = "the game passed 100,000 moves; end it in result() at a limit on turns";
const UNREAD = "but start() did not read setup.sheets; take the rows from there in every game, not from a file or a cache";

/** A broken rule of the kit's, which has no line in the designer's file. */
class RulesError extends Error {}

/** A generator, sfc32, that notes its first use. The rules get its rng, which no copy can fork. */
class Stream {
  used = false;
  state = new Int32Array(4);
  rng = Object.freeze({
    random: () => this.next(),
    int: (/** @type {number} */ n) => Math.floor(this.next() * n),
    choice: (/** @type {any[]} */ items) => items[Math.floor(this.next() * items.length)],
    shuffle: (/** @type {any[]} */ items) => {
      for (let i = items.length - 1; i > 0; i--) {
        const j = Math.floor(this.next() * (i + 1));
        [items[i], items[j]] = [items[j], items[i]];
      }
      return items;
    },
  });

  /** @param {number} seed A whole number below 2^53. */
  seed(seed) {
    const s = this.state;
    s[0] = 0; s[1] = seed; s[2] = seed / 2 ** 32; s[3] = 1;
    for (let i = 0; i < 12; i++) this.next();
    this.used = false;
    return this;
  }

  next() {
    const s = this.state, sum = (s[0] + s[1] + s[3]++) | 0;
    s[0] = s[1] ^ (s[1] >>> 9);
    s[1] = s[2] + (s[2] << 3);
    s[2] = ((s[2] << 21) | (s[2] >>> 11)) + sum;
    this.used = true;
    return (sum >>> 0) / 2 ** 32;
  }
}

// chance is behind every rng that the rules are given, and Math.random too.
const chance = new Stream();
// picker makes the choices of playouts.
const picker = new Stream();
/** Says where the play was when an exception passed, from the inside out. @type {string[]} */
const context = [];

// Values of any class

/** @param {any} value */
const isSimple = (value) => typeof value !== "object" || value === null || value === chance.rng;
/** @param {any} value @returns {boolean} */
const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value) || value instanceof Set;

/** Copies deeply, and keeps classes. @param {any} value @param {Map<any, any>} [seen] @returns {any} */
function clone(value, seen = new Map()) {
  if (isSimple(value)) return value;
  let twin = seen.get(value);
  if (twin) return twin;
  if (Array.isArray(value)) {
    seen.set(value, (twin = value.slice()));
    for (let i = 0; i < twin.length; i++) if (typeof twin[i] === "object") twin[i] = clone(twin[i], seen);
  } else if (value instanceof Map) {
    seen.set(value, (twin = new Map()));
    for (const [key, part] of value) twin.set(clone(key, seen), clone(part, seen));
  } else if (value instanceof Set) {
    seen.set(value, (twin = new Set()));
    for (const part of value) twin.add(clone(part, seen));
  } else if (ArrayBuffer.isView(value) || value instanceof Date || value instanceof RegExp) {
    seen.set(value, (twin = structuredClone(value)));
  } else {
    seen.set(value, (twin = Object.create(Object.getPrototypeOf(value))));
    for (const key of Object.keys(value)) twin[key] = clone(value[key], seen);
  }
  return twin;
}

/** @param {any} value */
const copyOf = (value) => (value instanceof rules.Game && rules.has("copy") ? value.copy() : clone(value));

/** Returns a value as JSON can hold it. @param {any} value @param {any[]} [outer] @returns {any} */
function plain(value, outer = []) {
  if (typeof value === "bigint" || typeof value === "symbol") return String(value);
  if (typeof value === "function" || value === undefined || value === chance.rng || outer.includes(value)) return null;
  if (isSimple(value)) return value;
  const inner = [...outer, value];
  if (isList(value)) return Array.from(value, (part) => plain(part, inner));
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return Object.fromEntries(entries.map(([key, part]) => [textOf(key), plain(part, inner)]));
}

/** @param {any} a @param {any} b */
const same = (a, b) => JSON.stringify(plain(a)) === JSON.stringify(plain(b));

/** Spells a move or a view for a person. @param {any} value @returns {string} */
function textOf(value) {
  const hasOwn = isSimple(value) || (!isList(value) && value.toString && value.toString !== Object.prototype.toString);
  return hasOwn ? String(value) : JSON.stringify(plain(value));
}

/** @param {any} move */
const after = (move) => (move === undefined ? "at its start" : `after ${textOf(move).slice(0, 200)}`);

/** Returns 53 bits that stand for a value. @param {any} whole @param {(part: any) => void} [visit] */
function fingerprint(whole, visit) {
  let a = 1, b = 2;
  const seen = new Map();
  const mix = (/** @type {number} */ n) => {
    a = Math.imul(a ^ n, 0x9e3779b1); a ^= a >>> 15;
    b = Math.imul(b + n, 0x85ebca6b) ^ a; b ^= b >>> 13;
  };
  const add = (/** @type {any} */ value) => {
    if (typeof value === "number" && value === (value | 0)) return mix(value);
    if (value !== chance.rng) visit?.(value);
    if (isSimple(value)) {
      const text = typeof value === "function" ? value.name : String(value);
      mix(0x51ed27 + (typeof value).charCodeAt(0));
      for (let i = 0; i < text.length; i++) mix(text.charCodeAt(i));
    } else if (seen.has(value)) {
      mix(0x2545f4 + seen.get(value));
    } else {
      seen.set(value, seen.size);
      mix(0x3c6ef3);
      if (Array.isArray(value)) for (let i = 0; i < value.length; i++) add(value[i]);
      else if (isList(value) || value instanceof Map) for (const part of value) add(part);
      else for (const key of Object.keys(value)) { add(key); add(value[key]); }
      if (!Array.isArray(value)) add(value.constructor?.name);
    }
    mix(0x7f4a7c);
  };
  add(whole);
  return (a >>> 11) * 2 ** 32 + (b >>> 0);
}

/** Reports whether a game has no part that a fingerprint would miss. @param {Game} game */
function isAllInView(game) {
  let whole = true;
  fingerprint(game, (part) => {
    if (typeof part === "function") whole = false;
    for (let kind = isSimple(part) ? null : part.constructor; kind?.prototype; kind = Object.getPrototypeOf(kind)) {
      if (!/\.#\w/.test(String(kind))) continue;
      if (!rules.has("copy")) throw new RulesError(`only ${kind.name} can copy its #private fields; write Game.copy()`);
      whole = false;
    }
  });
  return whole;
}

// The pipes to sweep, which writes only ASCII

const room = Buffer.alloc(1 << 16);
let unread = "", id = 0;

/** @returns {Message} */
function receive() {
  while (!unread.includes("\n")) {
    const count = fs.readSync(0, room);
    if (count === 0) process.exit();
    unread += room.toString("latin1", 0, count);
  }
  const end = unread.indexOf("\n"), message = JSON.parse(unread.slice(0, end));
  unread = unread.slice(end + 1);
  id = message.id;
  return message;
}

/** @param {Message} answer */
function send(answer) {
  const data = Buffer.from(JSON.stringify({ id, ...answer }) + "\n");
  for (let sent = 0; sent < data.length; ) sent += fs.writeSync(1, data, sent);
}

// Real games

/** What the designer's file has. */
const rules = {
  /** @type {any} */ Game: null,
  /** @type {Map<string, Function>} */ policies: new Map(),
  /** @type {Record<string, Message[]>} */ sheets: {},
  /** @type {Map<string, [string, number, string]>} */ cells: new Map(),
  hides: false,
  has: (/** @type {string} */ method) => typeof rules.Game?.prototype?.[method] === "function",
};

/** @param {Message} hello */
async function load(hello) {
  Object.defineProperty(process, "stdout", { get: () => process.stderr });
  Math.random = chance.rng.random;
  const file = paths.resolve(process.argv[process.argv.length - 1]), source = fs.readFileSync(file, "utf8");
  let found;
  if (file.endsWith(".mjs") || /^(import|export)\b\s*[\w{*"']/m.test(source)) {
    found = await import(pathToFileURL(file).href);
  } else { // a script, which need export nothing
    const module = { exports: {} };
    const given = { module, exports: module.exports, require: createRequire(file), __filename: file, __dirname: paths.dirname(file) };
    const ending = "\n;return [typeof Game === 'function' && Game, typeof POLICIES === 'object' && POLICIES]";
    const [Game, POLICIES] = vm.compileFunction(source + ending, Object.keys(given), { filename: file })(...Object.values(given));
    found = { Game, POLICIES, default: module.exports, ...module.exports };
  }
  rules.Game = found.Game || found.default;
  for (const name of ["start", "mover", "moves", "apply", "result"]) {
    if (!rules.has(name)) throw new RulesError(`${paths.basename(file)} needs to export a class Game with a method ${name}()`);
  }
  rules.hides = ["view", "unseen", "guess"].some(rules.has);
  rules.policies = new Map(Object.entries(found.POLICIES || {}));
  rules.sheets = hello.sheets ?? {};
  for (const [sheet, rows] of Object.entries(rules.sheets)) {
    rows.forEach((row, i) => {
      for (const column in row) rules.cells.set(`${row[hello.sheet_names[sheet]]}.${column}`, [sheet, i, column]);
    });
  }
  return { policies: [...rules.policies.keys()], has_kinds: rules.has("kind"), hides: rules.hides, effort: rules.Game.effort };
}

/** @param {Game} game @param {number} side @returns {any[]} */
function movesOf(game, side) {
  const moves = game.moves(side);
  if (!Array.isArray(moves)) throw new RulesError(`moves() gave ${textOf(moves).slice(0, 200)}; give an array`);
  if (!moves.length) throw new RulesError("moves() is empty, yet result() is null; offer a pass, or end the game");
  return moves;
}

/**
 * Pools what a side has not seen, has that arranged, and deals it back.
 * @param {Game} game @param {number} side @param {(cards: any[]) => any} arrange
 */
function redeal(game, side, arrange) {
  const unseen = game.unseen(side);
  for (const pool of Array.isArray(unseen) ? [unseen] : Object.values(unseen)) {
    if (!pool.every(Array.isArray)) throw new RulesError("unseen() must return an array of the game's own arrays");
    const cards = /** @type {any[]} */ ([]).concat(...pool);
    arrange(cards);
    let dealt = 0;
    for (const pile of pool) for (let i = 0; i < pile.length; i++) pile[i] = cards[dealt++];
  }
  return game;
}

/** @param {Game} game @param {number} side */
function viewOf(game, side) {
  if (rules.has("view")) return game.view(side);
  return rules.has("unseen") ? redeal(copyOf(game), side, (cards) => cards.fill(null)) : game;
}

/** Returns a maker of games that fit what a side knows. @param {Game} game @param {number} side @returns {() => Game} */
function guesser(game, side) {
  if (rules.has("guess")) {
    const view = viewOf(game, side);
    return () => {
      const blank = copyOf(game);
      return blank.guess(copyOf(view), side, chance.rng) ?? blank;
    };
  }
  if (rules.has("unseen")) {
    const ordered = redeal(copyOf(game), side, (cards) => cards.sort((a, b) => fingerprint(a) - fingerprint(b)));
    return () => redeal(copyOf(ordered), side, chance.rng.shuffle);
  }
  if (rules.hides) throw new RulesError("search would see what view() hides; add unseen(side), or guess(view, side, rng)");
  return () => copyOf(game);
}

/** Plays at random to the end, and yields each side that is about to choose. @param {Game} game @param {number} seed */
function* wander(game, seed) {
  const { rng } = new Stream().seed(seed + 2 ** 31);
  let move;
  try {
    for (let made = 0; game.result() == null; made++) {
      if (made === MAX_MOVES) throw new RulesError(ENDLESS);
      const mover = game.mover();
      yield* /** @type {number[]} */ ([mover].flat());
      const chosen = [mover].flat().map((side) => rng.choice(movesOf(game, side)));
      game.apply((move = Array.isArray(mover) ? chosen : chosen[0]), chance.rng);
    }
  } catch (error) {
    context.push(`in a random game, ${after(move)}`);
    throw error;
  }
}

/** @param {Record<string, Message[]>} sheets */
const copySheets = (sheets) => Object.fromEntries(Object.entries(sheets).map(([name, rows]) => [name, rows.map((row) => ({ ...row }))]));

/** Plays the games of one message, which have the same settings and seats. */
class Table {
  /** @param {Message} request */
  constructor(request) {
    this.request = request;
    /** @type {Message[]} */ this.seats = request.sides;
    /** @type {string[]} */ this.names = this.seats.map((seat) => seat.name);
    this.streams = this.seats.map(() => new Stream());
    this.sheets = copySheets(rules.sheets);
    for (const [key, value] of Object.entries(request.settings)) {
      const cell = rules.cells.get(key);
      if (cell) this.sheets[cell[0]][cell[1]][cell[2]] = value;
    }
    this.changed = Object.keys(request.settings).find((key) => rules.cells.has(key));
    this.tells = (request.explain ? ["metrics", "facts", "events"] : ["metrics"]).filter(rules.has);
  }

  /** @param {number} seed @returns {Game} */
  start(seed) {
    chance.seed(seed);
    const game = new rules.Game(), sheets = copySheets(this.sheets);
    const setup = { settings: clone(this.request.settings), sides: [...this.names], sheets };
    let unread = this.changed;
    if (unread) Object.defineProperty(setup, "sheets", { get() { unread = undefined; return sheets; } });
    game.start(setup, chance.rng);
    if (unread) throw new RulesError(`${unread} is changed, ${UNREAD}`);
    return game;
  }

  /** Takes the set-up's seed and then each side's, and returns the result. @param {number[]} seeds */
  play(seeds) {
    const game = this.start(seeds[0]);
    this.streams.forEach((stream, side) => stream.seed(seeds[side + 1]));
    let made = 0, mover, move, result;
    try {
      if (this.request.replay) this.sendFrame(game, null, null);
      while ((result = game.result()) == null) {
        const side = game.mover();
        move = Array.isArray(side) ? side.map((s) => this.choose(game, s)) : this.choose(game, side);
        mover = side;
        made++;
        game.apply(move, chance.rng);
        if (this.request.replay) this.sendFrame(game, mover, move);
        if (made === MAX_MOVES) throw new RulesError(ENDLESS);
      }
      const answer = this.read(result);
      for (const name of this.tells) answer[name] = game[name]();
      for (const [name, value] of Object.entries(answer.metrics ?? {})) { // JSON would make a null of it
        if (typeof value === "number" && !Number.isFinite(value)) throw new RulesError(`the metric ${name} is ${value}`);
      }
      return this.request.explain ? plain(answer) : { ...answer, metrics: { ...answer.metrics } };
    } catch (error) {
      context.push(made ? `move ${made} was ${textOf(move).slice(0, 200)}, by ${this.who(mover)}` : "before any move");
      throw error;
    }
  }

  /** @param {number | number[]} mover */
  who(mover) {
    return [mover].flat().map((side) => this.names[side]).join(" and ");
  }

  /** Turns what result() gave into the protocol's winners, end and places. @param {any} result @returns {Message} */
  read(result) {
    const { winners, end, places, ...others } = Array.isArray(result) || isSimple(result) ? { winners: result } : result;
    const named = (Array.isArray(winners) ? winners : [winners ?? []].flat())
      .map((side) => (this.names.includes(side) ? side : this.names[side]));
    if (named.includes(undefined) || Object.keys(others).length) {
      throw new RulesError(`result() gave ${textOf(result).slice(0, 200)}; give null, an array of the winning sides ` +
        `from 0 to ${this.names.length - 1}, or an object with winners, end or places`);
    }
    const bySide = places && this.names.map((name, side) => places[side] ?? places[name] ?? null);
    return { winners: places && !winners ? undefined : named, end, places: bySide };
  }

  /** @param {Game} game @param {number} side */
  choose(game, side) {
    const seat = this.seats[side];
    if (!seat || typeof side !== "number") {
      throw new RulesError(`mover() gave ${textOf(side)}; give a side from 0 to ${this.names.length - 1}, or an array`);
    }
    const moves = movesOf(game, side), policy = rules.policies.get(seat.policy), { rng } = this.streams[side];
    if (seat.bot) {
      const shown = this.request.replay && { text: this.show(game, side), labels: moves.map(textOf) };
      send({ ask: { side: seat.name, view: plain(viewOf(game, side)), moves: plain(moves), ...shown } });
      return moves[receive().index];
    }
    if (moves.length === 1) return moves[0];
    if (seat.policy === "search") return new Search(this, game, side).choose();
    if (!policy) return rng.choice(moves);
    const move = policy(copyOf(viewOf(game, side)), [...moves], rng, { ...seat.params });
    if (moves.includes(move)) return move;
    const index = moves.findIndex((legal) => same(legal, move)); // it may have picked a copy, out of its view
    if (index >= 0) return moves[index];
    throw new RulesError(`the policy ${seat.policy} chose ${textOf(move).slice(0, 200)}, which is not among its moves`);
  }

  /** @param {Game} game @param {number} side */
  show(game, side) {
    return rules.has("show") ? String(game.show(side)) : textOf(viewOf(game, side));
  }

  /** @param {Game} game @param {number | number[] | null} mover @param {any} move */
  sendFrame(game, mover, move) {
    /** @type {Message} */
    const frame = { caption: "The game starts.", text: this.show(game, 0), event: { event: "start" } };
    if (mover !== null) {
      frame.caption = `${this.who(mover)} ${Array.isArray(mover) ? "play" : "plays"} ${textOf(move)}.`;
      frame.event = { event: "move", side: this.who(mover), move: plain(move) };
    }
    if (rules.hides) { // so a move may be hidden too, and only the view can tell
      frame.views = Object.fromEntries(this.names.map((name, side) => [name, {
        caption: mover === null || mover === side ? frame.caption : `A move by ${this.who(mover)}.`,
        text: this.show(game, side),
      }]));
      frame.text = this.names.map((name) => `${name} sees:\n${frame.views[name].text}`).join("\n");
    }
    send({ frame });
  }

  playBatch() {
    const results = [], deadline = performance.now() + BATCH_MILLISECONDS;
    try {
      for (const seeds of this.request.deals) {
        results.push(this.play(seeds));
        if (performance.now() > deadline) break;
      }
    } catch (error) {
      results.push(report(error));
    }
    return { results };
  }

  findKinds() {
    const kinds = this.names.map(() => new Set(rules.Game.kinds));
    let movesLeft = 5000;
    for (const [seed] of this.request.deals) {
      try {
        const game = this.start(seed);
        for (const side of wander(game, seed)) {
          for (const move of game.moves(side)) kinds[side].add(game.kind(move));
          movesLeft--;
        }
      } catch {
        // The run will meet it, and can replay it.
      }
      if (movesLeft < 0) break;
    }
    const named = kinds.map((found) => [...found].filter((kind) => kind && typeof kind === "string").sort());
    return { kinds: Object.fromEntries(this.names.map((name, side) => [name, named[side]])) };
  }
}

// Simulated games

/** Steps the simulations of one choice, which sweep's search directs. */
class Search {
  /** @param {Table} table @param {Game} game @param {number} side */
  constructor(table, game, side) {
    this.table = table;
    this.game = game;
    this.side = side;
    this.without = table.seats[side].params.without ?? "none";
    this.guided = rules.has("playout");
    this.moves = this.options(game, side);
  }

  /** @param {Game} game @param {number} side */
  options(game, side) {
    const moves = movesOf(game, side);
    if (side !== this.side || this.without === "none") return moves;
    const allowed = moves.filter((move) => game.kind(move) !== this.without);
    return allowed.length ? allowed : moves;
  }

  choose() {
    const { game, side } = this;
    if (this.moves.length === 1) return this.moves[0];
    const hidden = !isAllInView(game) || rules.hides, realChance = chance.state.slice();
    const guess = guesser(game, side), before = fingerprint(game);
    picker.seed(this.table.streams[side].rng.int(2 ** 32));
    send({ search: { side, count: this.moves.length, hidden, guided: this.guided, at_once: [game.mover()].flat().length > 1 } });
    const refuseChanges = () => {
      if (fingerprint(game) !== before) throw new RulesError("playing a copy changed the real game; run sweep check");
    };
    try {
      return this.moves[this.serve(guess)];
    } finally {
      refuseChanges();
      chance.state.set(realChance);
    }
  }

  /** Answers each advance, and returns the index of the move that is chosen. @param {() => Game} guess @returns {number} */
  serve(guess) {
    /** @type {{steps: Generator<number[], void, [number, number[]]>, seed: number}[]} */
    const lanes = [];
    let message;
    while ((message = receive()).type === "advance") {
      send({ stops: message.steps.map((/** @type {number[]} */ step) => {
        const index = step[0], watch = step[1], seed = step[2], given = step.slice(3);
        chance.seed(seed >= 0 ? seed : (lanes[index].seed += 2 ** 31));
        if (seed >= 0) lanes[index] = { steps: this.simulate(guess(), watch, given), seed };
        return lanes[index].steps.next([watch, given]).value;
      }) });
    }
    return message.index;
  }

  /**
   * Plays one lane. It yields at each stop, and is sent the next step's watch and indexes.
   * @param {Game} game @param {number} watch @param {number[]} given
   * @returns {Generator<number[], void, [number, number[]]>}
   */
  *simulate(game, watch, given) {
    let certain = true, length = 0, move, result, stop;
    try {
      while ((result = game.result()) == null) {
        const mover = game.mover(), atOnce = Array.isArray(mover);
        if (!watch && !given.length && !atOnce) { // most of the time goes here
          move = this.playout(game, this.options(game, mover), false);
          certain = false;
        } else {
          const sides = atOnce ? [...mover].sort((a, b) => Number(b === this.side) - Number(a === this.side)) : [mover];
          /** @type {any[]} */
          const chosen = [];
          for (const side of sides) {
            const moves = this.options(game, side);
            if (length === 0 && side === this.side && moves.length !== this.moves.length) {
              throw new RulesError("a copy or a guess has other moves than the real game; run sweep check");
            }
            if (moves.length > 1 && !given.length && (watch >> side) & 1) {
              const key = fingerprint(viewOf(game, side));
              [watch, given] = yield [side, Number(certain && !chance.used), moves.length, key, Number(sides.length > 1)];
              certain = true;
            }
            const isOwnChoice = moves.length > 1 && !given.length;
            chosen[side] = isOwnChoice ? this.playout(game, moves, atOnce) : moves[moves.length > 1 ? given.shift() ?? 0 : 0];
            certain &&= !isOwnChoice && sides.length === 1;
          }
          move = atOnce ? mover.map((side) => chosen[side]) : chosen[mover];
        }
        game.apply(move, chance.rng);
        if (++length === MAX_MOVES) throw new RulesError(ENDLESS);
      }
      stop = [-1, Number(certain && !chance.used), this.winners(result), length];
      const points = this.table.request.aim && game.metrics()[this.table.request.aim];
      if (points != null) stop.push(Number(points));
    } catch (error) {
      context.push(`in a game that ${this.table.names[this.side]}'s search imagined, ${after(move)}`);
      throw error;
    }
    yield stop;
  }

  /** @param {Game} game @param {any[]} moves @param {boolean} atOnce */
  playout(game, moves, atOnce) {
    return this.guided && !atOnce ? game.playout(moves, picker.rng) : moves[Math.floor(picker.next() * moves.length)];
  }

  /** Returns a bit for each winner. @param {any} result */
  winners(result) {
    const { winners, places } = this.table.read(result);
    const best = places && !winners?.length ? Math.min(...places.filter(Boolean)) : 0;
    return this.table.names.reduce((bits, name, side) => bits | (Number(best ? places[side] === best : winners.includes(name)) << side), 0);
  }
}

// Messages

/** Prints the designer's part of a stack, and returns the answer that says what failed. @param {any} error */
function report(error) {
  const isOwn = (/** @type {string} */ line) => /:\d+(:\d+\)?)?$/.test(line) && !/data:|node:|\[eval\]/.test(line);
  const folder = process.cwd() + paths.sep, stack = String(error?.stack ?? "");
  const own = stack.replaceAll(pathToFileURL(folder).href, "").replaceAll(folder, "").split("\n")
    .filter((line, i) => (i === 0 ? !line.startsWith(String(error)) : /^\s+at /.test(line)) && isOwn(line));
  let text = error instanceof RulesError ? error.message : String(error);
  if (own.length) {
    fs.writeSync(2, [text, ...own, ""].join("\n"));
    const first = own.find((line) => !line.includes("node_modules")) ?? own[0];
    text = `${/(?:at |\(|^)([^(]+?:\d+)(?::\d+\)?)?$/.exec(first.trim().replace(/^at /, ""))?.[1]}: ${text}`;
  }
  const refuses = error instanceof RangeError && !context.length && own.some((line) => line.includes(".start ("));
  return { [refuses ? "error" : "fault"]: [text, ...context].join("; ") };
}

export { RulesError, chance, clone, context, copyOf, guesser, isAllInView, isList, isSimple, plain, rules, same, viewOf, wander };

/** Imports the text of check.mjs, which imports those names. @param {string} source */
const loadChecks = (source) => import("data:text/javascript," + encodeURIComponent(source.replace("./kit.mjs", () => import.meta.url)));

/** @param {Message} message The hello. */
export async function serve(message) {
  /** @type {Record<string, (request: Message) => Message | Promise<Message>>} */
  const handlers = {
    play: (m) => new Table(m).play([m.seed, ...m.sides.map((/** @type {Message} */ seat) => seat.seed)]),
    batch: (m) => new Table(m).playBatch(),
    kinds: (m) => new Table(m).findKinds(),
    check: async (m) => (await loadChecks(message.checks)).check(new Table(m)),
  };
  Error.stackTraceLimit = 30;
  id = message.id;
  send(await load(message).catch(report));
  for (;;) {
    context.length = 0;
    const request = receive();
    try {
      send((await handlers[request.type]?.(request)) ?? {});
    } catch (error) {
      send(report(error));
    }
  }
}
