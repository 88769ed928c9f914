// Games with known answers, and with planted faults. A test adds a line that names one as Game.
// games.py has the same ones.

/* eslint-disable no-unused-vars */

const POLICIES = {};
const range = (n) => Array.from({ length: n }, (_, i) => i);
const best = (items, value) => items.reduce((a, b) => (value(b) > value(a) ? b : a));

/** What the games share: two sides take turns until there are winners. */
class Turns {
  turn = 0;
  winners = null;
  mover() { return this.turn % 2; }
  result() { return this.winners; }
}

const hasLine = (marks) => [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421].some((line) => (marks & line) === line);
const open = (taken) => [0, 1, 2, 3, 4, 5, 6, 7, 8].filter((square) => !((taken >> square) & 1));

class TicTacToe extends Turns {
  static chance = false;
  start() { this.marks = [0, 0]; }
  moves() { return open(this.marks[0] | this.marks[1]); }
  apply(square) {
    const side = this.turn++ % 2;
    this.marks[side] |= 1 << square;
    if (hasLine(this.marks[side])) this.winners = [side];
    else if (this.turn === 9) this.winners = [];
  }
}

const worths = new Map();

/** Of tic-tac-toe, to the side that has just moved. */
function worth(mine, theirs) {
  const key = mine * 512 + theirs;
  if (hasLine(mine)) return 1;
  if ((mine | theirs) === 511) return 0;
  if (!worths.has(key)) worths.set(key, -Math.max(...open(mine | theirs).map((s) => worth(theirs | (1 << s), mine))));
  return worths.get(key);
}

POLICIES.perfect = (game, moves, rng) => {
  rng.shuffle(moves);
  if (game instanceof Nim) {
    const total = game.heaps.reduce((a, b) => a ^ b);
    return best(moves, ([heap, taken]) => game.heaps[heap] - taken === (game.heaps[heap] ^ total));
  }
  const side = game.mover();
  return best(moves, (square) => worth(game.marks[side] | (1 << square), game.marks[1 - side]));
};

class Nim extends Turns {
  start() { this.heaps = [1, 3, 5, 7]; }
  moves() {
    const moves = [];
    this.heaps.forEach((size, heap) => { for (let taken = 1; taken <= size; taken++) moves.push([heap, taken]); });
    return moves;
  }
  apply([heap, taken]) {
    this.heaps[heap] -= taken;
    if (!this.heaps.some(Boolean)) this.winners = [this.turn];
    this.turn = 1 - this.turn;
  }
}

class ConnectFour extends Turns {
  start() { this.columns = [[], [], [], [], [], [], []]; }
  moves() { return [0, 1, 2, 3, 4, 5, 6].filter((column) => this.columns[column].length < 6); }
  apply(column) {
    const side = this.turn++ % 2, row = this.columns[column].push(side) - 1;
    for (const [across, up] of [[1, 0], [0, 1], [1, 1], [1, -1]]) {
      let run = 1;
      for (const sign of [1, -1]) {
        let c = column + sign * across, r = row + sign * up;
        for (; c >= 0 && c < 7 && r >= 0 && this.columns[c][r] === side; c += sign * across, r += sign * up) run++;
      }
      if (run >= 4) this.winners = [side];
    }
    if (this.turn === 42) this.winners ??= [];
  }
  show() { return this.columns.map((column) => column.join("")).join("/"); }
}

/** Rock, paper, scissors with unequal stakes. With bias, one move of each side is the best. */
class Stakes extends Turns {
  start(setup) {
    this.wins = [[500, 375, 750], [625, 500, 475], [250, 525, 500]];
    if (setup.settings.bias) this.wins = [[900, 900, 100], [700, 700, 300], [500, 500, 0]];
  }
  mover() { return [1, 0]; }
  moves() { return [0, 1, 2]; }
  apply(moves, rng) { this.winners = [rng.int(1000) < this.wins[moves[1]][moves[0]] ? 0 : 1]; }
}

class Points extends Turns {
  start(setup) { this.points = setup.settings.sure; }
  moves() { return ["sure", "die"]; }
  apply(move, rng) {
    this.winners = [];
    this.rolled = move === "die";
    if (this.rolled) this.points = 1 + rng.int(6);
  }
  metrics() { return { points: this.points, rolled: this.rolled }; }
}

/** The first side wins `safe` games in a hundred, or else makes the `other` move. */
class Gamble extends Turns {
  start({ settings }, rng) {
    Object.assign(this, { safe: settings.safe, other: settings.other, at: "start", coin: [rng.int(2)], rng });
  }
  mover() { return Number(this.at === "dare" || this.at === "hide"); }
  moves() { return this.at === "start" ? ["safe", this.other] : [0, 1]; }
  apply(move, rng) {
    const dice = { roll: rng, kept: this.rng, global: Math }[move];
    if (move === "safe") {
      this.winners = Number(rng.int(100) >= this.safe);
    } else if (dice) {
      const total = 2 + Math.floor(6 * dice.random()) + Math.floor(6 * dice.random());
      this.winners = Number(total > 4 && total < 10);
    } else if (this.at === "start") {
      this.at = move;
    } else if (this.at === "hide") {
      Object.assign(this, { at: "name", coin: [move] });
    } else {
      this.winners = move === this.coin[0] ? this.mover() : 1 - this.mover();
    }
  }
}

class Secret extends Gamble {
  view() { return [this.at, this.at === "peek" || this.at === "dare" ? this.coin : null]; }
  guess(view, side, rng) { this.coin = view[1] ?? [rng.int(2)]; }
}

/** It is won at once by a jump, or by a step and then a jump. A rest is a draw. */
class Shortcut extends Turns {
  start() { this.stepped = false; }
  moves() { return this.stepped ? ["jump", "step"] : ["jump", "step", "rest"]; }
  apply(move) {
    this.winners = { jump: [0], rest: [], step: this.stepped ? [1] : null }[move];
    this.stepped = true;
  }
  kind(move) { return move; }
}

class Card {
  constructor(rank) { this.rank = rank; }
}

/** The higher card takes a trick, and each side then draws. */
class Tricks extends Turns {
  start(setup, rng) {
    const deck = rng.shuffle(range(24)).map((rank) => new Card(rank));
    this.hands = [deck.slice(0, 5), deck.slice(5, 10)];
    this.stock = deck.slice(10);
    this.played = [];
    this.tricks = [0, 0];
  }
  moves(side) { return this.hands[side]; }
  apply(card) {
    const hand = this.hands[this.turn++ % 2];
    hand.splice(hand.indexOf(card), 1);
    if (this.stock.length) hand.push(this.stock.pop());
    this.played.push(card);
    if (this.turn % 2 === 0) this.tricks[Number(card.rank > this.played.at(-2).rank)]++;
    if (this.turn === 22) this.winners = [Number(this.tricks[1] > this.tricks[0])];
  }
  unseen(side) { return [this.hands[1 - side], this.stock]; }
}

class Viewed extends Tricks {
  view(side) { return { hand: this.hands[side], played: this.played, tricks: this.tricks }; }
}

POLICIES.spoiler = (view, moves) => {
  moves.length = 0;
  return view.hand.splice(0)[0];
};
POLICIES.nth = (view, moves, rng, { n = 0 }) => moves.at(n);
POLICIES.illegal = () => "resign";

class Coin extends Turns {
  moves() {}
  apply() {}
  start(setup, rng) { this.winners = [rng.int(2)]; }
}

class Talker extends TicTacToe {
  apply(square) {
    console.log("thinking");
    super.apply(square);
  }
}

/** The last seat that is taken wins by putting itself first. */
class Last extends Turns {
  start(setup) { this.seats = setup.sides.length; }
  mover() { return this.seats - 1; }
  moves() { return range(this.seats); }
  apply(first) { this.winners = { places: range(this.seats).map((side) => (side === first ? 1 : 2)) }; }
}

// Each of the rest has one fault.

class LeakyView extends Viewed {
  view(side) { return { ...super.view(side), next: this.stock.slice(-1) }; }
}

class UsedLeak extends LeakyView {
  unseen(side) { return [this.hands[1 - side]]; }
  view(side) { return { ...super.view(side), stock: this.stock }; }
}

class ForgetsStock extends Viewed {
  unseen(side) { return [this.hands[1 - side]]; }
}

class ShufflesCopies extends Viewed {
  unseen(side) { return [[...this.hands[1 - side]], [...this.stock]]; }
}

class ShufflesOwnHand extends Viewed {
  unseen() { return [...this.hands, this.stock]; }
}

/** This one is sound. */
class Guessing extends Viewed {
  guess(view, side, rng) {
    const seen = [...view.hand, ...view.played].map((card) => card.rank);
    this.stock = rng.shuffle(range(24).filter((rank) => !seen.includes(rank))).map((rank) => new Card(rank));
    this.hands[1 - side] = this.stock.splice(0, this.hands[1 - side].length);
  }
}

class KeepsTop extends Guessing {
  guess(view, side, rng) {
    const top = this.stock.slice(-1);
    super.guess(view, side, rng);
    this.stock.splice(-1, 1, ...top);
  }
}

class KeepsHand extends Viewed {
  guess(view, side, rng) {
    rng.shuffle(this.hands[1 - side]);
    rng.shuffle(this.stock);
  }
}

class Invents extends Guessing {
  guess(view, side, rng) {
    super.guess(view, side, rng);
    this.stock = this.stock.map(() => new Card(rng.int(24)));
  }
}

class NoGuess extends TicTacToe {
  view(side) { return this.marks[side]; }
}

class Shallow extends TicTacToe {
  copy() { return Object.assign(new Shallow(), this); }
}

class Blank extends TicTacToe {
  copy() { return Object.assign(new Blank(), { marks: [0, 0] }); }
}

class OwnDice extends Viewed {
  start(setup, rng) {
    super.start(setup, rng);
    this.dice = 1 + rng.int(1000);
  }
  apply(card) {
    this.dice = (this.dice * 48271) % 2147483647;
    this.tricks[this.dice % 2]++;
    super.apply(card);
  }
}

class BrokenPromise extends TicTacToe {
  apply(square, rng) { super.apply(rng.choice(this.moves())); }
}

class Endless extends Turns {
  start() {}
  moves() { return ["wait"]; }
  apply() {}
}

/** One game in ten goes wrong, in the way that `how` says. */
class Slip extends Turns {
  start(setup, rng) {
    if (setup.settings.how === "refuse") throw new RangeError("how cannot be refuse");
    this.how = rng.int(10) === 0 ? setup.settings.how : "";
  }
  moves() { return this.how === "stuck" ? [] : ["left", "right"]; }
  apply(move) {
    if (this.how === "exit") process.exit(3);
    if (this.how === "raise") this.missing.push(move); // the slip
    this.winners = this.how === "winner" ? [7] : [0];
  }
}

/** The first side wins as often as the sheet says, unless `how` has the rules keep something. */
class Keeper extends Turns {
  static kept = { games: 0 };
  start(setup) {
    const { how } = setup.settings, { kept } = Keeper;
    this.odds = how === "unread" ? 50 : setup.sheets.cards[0].odds;
    kept.games++;
    if (how === "cache") this.odds = kept.odds ??= this.odds;
    if (how === "soon" || (how === "late" && kept.games > 200)) this.odds = 100 * (kept.games % 2);
  }
  moves() { return ["toss"]; }
  apply(move, rng) { this.winners = [Number(rng.int(100) >= this.odds)]; }
}
