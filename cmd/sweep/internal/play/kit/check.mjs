// Tests a JavaScript game's copies, views and guesses, for `sweep check`. A port of the kit can do without.

import {
  RulesError, chance, clone, context, copyOf, guesser, isAllInView, isList, isSimple, plain, rules, same, viewOf, wander,
} from "./kit.mjs";

/** @typedef {any} Game An instance of the designer's class. */
/** @typedef {string[]} Path Properties and indexes, from a game to one of its parts. */

const SHARED = "a copy shares PATH with the game; copy() must copy that too";

/** @param {Path} path */
const spell = (path) => path.map((key) => (/^\d+$/.test(key) ? `[${key}]` : `.${key}`)).join("").replace(/^\./, "");
/** @param {any} value @param {Path} path */
const partAt = (value, path) => path.reduce((owner, key) => owner[key], value);

/** Flattens a plain value. @param {any} value @param {Path} [path] @returns {[string, any][]} */
function leaves(value, path = []) {
  return isSimple(value) ? [[spell(path), value]] : Object.keys(value).flatMap((key) => leaves(value[key], [...path, key]));
}

/** Lists the piles and values in which two games differ. @param {any} a @param {any} b @param {Path} [path] @returns {Path[]} */
function differences(a, b, path = []) {
  if (same(a, b)) return [];
  if (isSimple(a) || isSimple(b) || path.length === 4 || !same(Object.keys(a), Object.keys(b))) return [path];
  const hasList = (/** @type {any} */ part) => Array.isArray(part) || (!isSimple(part) && Object.values(part).some(Array.isArray));
  const isSeats = Array.isArray(a) && a.length <= 8 && a.every(hasList);
  if ((isList(a) || a instanceof Map) && !isSeats) return [path];
  return Object.keys(a).flatMap((key) => differences(a[key], b[key], [...path, key]));
}

/** @param {any} a @param {any} b @param {string} problem */
function requireSame(a, b, problem) {
  if (same(a, b)) return;
  const ours = new Map(leaves(plain(a))), theirs = new Map(leaves(plain(b)));
  const path = [...ours.keys(), ...theirs.keys()].find((at) => !Object.is(ours.get(at), theirs.get(at)));
  if (path !== undefined) throw new RulesError(problem.replace("PATH", () => path || "its value"));
}

/** @param {Game} game */
function checkedCopy(game) {
  isAllInView(game);
  const twin = copyOf(game);
  requireSame(game, twin, "a copy differs from the game at PATH; write a copy() that has all of it");
  return twin;
}

/** @param {Game} game @param {number} side @param {number} seed */
function guessWith(game, side, seed) {
  const guess = guesser(game, side);
  chance.seed(seed);
  return guess();
}

/** @param {Game} game @param {number} side */
const known = (game, side) => plain({ view: viewOf(game, side), moves: game.moves(side), mover: game.mover() });

/** @param {Game} game @param {number} seed */
function ending(game, seed) {
  chance.seed(seed);
  return [[...wander(game, seed)], game.result(), rules.has("metrics") && game.metrics()];
}

/** @param {Game} game @param {number} side @param {string} name @param {number} seed */
function testGuess(game, side, name, seed) {
  const before = plain(game), guess = guessWith(game, side, seed);
  requireSame(known(game, side), known(guess, side), `a guess changes PATH for ${name}: either that leaks a secret, or the guess forgets it`);
  requireSame(guessWith(game, side, seed + 1), guessWith(guess, side, seed + 1),
    `a guess for ${name} peeks: with the same view and seed, PATH depends on the real game`);
  ending(guess, seed);
  requireSame(before, game, SHARED);
}

/**
 * Gives a game each part of another in turn, and returns it if the side cannot tell.
 * @param {number} side @param {Game} game @param {Game} other @returns {[Path, Game | null][]}
 */
function grafts(side, game, other) {
  const size = (/** @type {any} */ part) => (isSimple(part) ? 0 : Object.keys(part).length);
  return differences(game, other).filter((path) => size(partAt(game, path)) === size(partAt(other, path))).map((path) => {
    try {
      const graft = copyOf(game);
      partAt(graft, path.slice(0, -1))[path[path.length - 1]] = clone(partAt(other, path));
      return [path, same(known(graft, side), known(game, side)) ? graft : null];
    } catch { // the parts do not fit together
      return [path, null];
    }
  });
}

/** @param {number} side @param {Game[][]} games */
function neverShown(side, games) {
  const hidden = new Map();
  games.slice(1).forEach((theirs, i) => games[i].slice(0, theirs.length).forEach((game, choice) => {
    for (const [path, graft] of grafts(side, game, theirs[choice])) hidden.set(spell(path), (hidden.get(spell(path)) ?? true) && graft !== null);
  }));
  return [...hidden.keys()].filter((path) => hidden.get(path)).sort().join(", ") || "(nothing: it sees all that varies)";
}

/**
 * Looks for what is dealt and unseen, affects play, and is right in every guess.
 * @param {number} side @param {string} name @param {Game[]} firsts @param {Set<string>} dealt
 */
function testPeeking(side, name, firsts, dealt) {
  /** @type {Map<string, {pile: string, trials: boolean[]}>} */
  const right = new Map(), matters = new Set();
  firsts.slice(1).forEach((other, seed) => {
    const game = firsts[seed];
    for (const [path, graft] of grafts(side, game, other)) {
      if (!graft || !dealt.has(spell(path))) continue;
      try {
        const [a, b, guessA, guessB] = [game, graft, guessWith(game, side, seed), guessWith(graft, side, seed)]
          .map((version) => new Map(leaves(plain(partAt(version, path)), path)));
        for (const at of [...a.keys()].filter((key) => a.get(key) !== b.get(key))) {
          if (!right.has(at)) right.set(at, { pile: spell(path), trials: [] });
          right.get(at)?.trials.push(a.get(at) === guessA.get(at) && b.get(at) === guessB.get(at));
        }
        if (!same(ending(copyOf(game), seed), ending(graft, seed))) matters.add(spell(path));
      } catch { // a graft may be no legal position
        context.length = 0;
      }
    }
  });
  for (const [at, { pile, trials }] of right) {
    if (trials.length < 5 || trials.includes(false) || !matters.has(pile)) continue;
    throw new RulesError(`every guess for ${name} has the real ${at}, which its view does not show, ` +
      "so search would peek or foresee; hide it in the guess, or show it");
  }
  const bag = (/** @type {Game} */ game) => leaves(plain(game)).map(([, value]) => String(value)).sort().join();
  const isOnePack = firsts.length >= 20 && firsts.every((game) => bag(game) === bag(firsts[0]));
  if (isOnePack && firsts.some((game, seed) => bag(guessWith(game, side, seed)) !== bag(game))) {
    throw new RulesError(`every deal has the same cards, but a guess for ${name} has others`);
  }
}

/** Plays at random, and tests copies, views and guesses on the way. @param {{names: string[], request: any, start(seed: number): Game}} table */
export function check(table) {
  const CHOICES = 8; // that are tested, for each side in each game
  const canGuess = !rules.hides || rules.has("unseen") || rules.has("guess"), { names } = table;
  /** @type {Game[]} */ const starts = [];
  /** By side, game and choice. @type {Game[][][]} */ const positions = names.map(() => []);
  for (const [seed] of table.request.deals) {
    const game = table.start(seed), seen = positions.map((games) => games[games.push([]) - 1]);
    const dealtGame = plain(game);
    starts.push(checkedCopy(game));
    chance.seed(seed + 1);
    for (const side of wander(game, seed)) if (seen[side].length < CHOICES) seen[side].push(checkedCopy(game));
    requireSame(dealtGame, starts.at(-1), SHARED);
    if (chance.used && (rules.Game.chance === false || game.chance === false)) {
      throw new RulesError("the class says chance = false, yet it draws chance after start()");
    }
  }
  positions.forEach((games, side) => games.forEach((seen, seed) => seen.forEach((game, choice) => {
    if (canGuess && choice % 3 === 0) testGuess(game, side, names[side], seed);
  })));
  const dealt = new Set(starts.slice(1).flatMap((game, i) => differences(starts[i], game).map(spell)));
  if (!rules.hides) {
    return { notes: [`hides nothing, so every side knows ${dealt.size ? `what is dealt: ${[...dealt].sort().join(", ")}` : "all"}`] };
  }
  const notes = names.map((name, side) => `never shows ${name}: ${neverShown(side, positions[side])}`);
  if (!canGuess) return { notes: [...notes, "has no unseen() or guess(), so search cannot play it"] };
  positions.forEach((games, side) => testPeeking(side, names[side], games.flatMap((seen) => seen.slice(0, 1)), dealt));
  return { notes };
}
