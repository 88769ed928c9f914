// A card game for sweep. One side leads a card and the other answers. The greater power takes
// both cards' prizes and leads next, and each side then draws. The most prizes win.

/** @typedef {{name: string, faction: string, power: number, prize: number}} Card A row of cards.csv. */
/** @typedef {{settings: Record<string, any>, sides: string[], sheets: Record<string, Card[]>}} Setup */
/** @typedef {{random(): number, int(n: number): number, choice<T>(items: T[]): T, shuffle<T>(items: T[]): T[]}} Rng */

export class Game {
  /** @type {Card[][]} */ decks = [];
  /** @type {Card[][]} */ hands = [];
  /** @type {string[][]} */ openings = [];
  /** @type {Card | null} */ led = null;
  /** @type {string[]} */ played = [];
  prizes = [0, 0];
  side = 0;

  /** Deals. All chance comes from rng, so that any game can be played again. @param {Setup} setup @param {Rng} rng */
  start(setup, rng) {
    this.decks = setup.sides.map((side) => {
      const cards = setup.sheets.cards.filter((card) => card.faction === setup.settings[`${side}.deck`]);
      return rng.shuffle([...cards, ...cards, ...cards]);
    });
    this.hands = this.decks.map((deck) => deck.splice(0, setup.settings.hand_size));
    this.openings = [this.moves(0), this.moves(1)];
  }

  mover() {
    return this.side;
  }

  /** @param {number} side */
  moves(side) {
    return [...new Set(this.hands[side].map((card) => card.name))].sort();
  }

  /** @param {string} move */
  apply(move) {
    const hand = this.hands[this.side];
    const [card] = hand.splice(hand.findIndex(({ name }) => name === move), 1);
    this.played.push(move);
    hand.push(...this.decks[this.side].splice(0, 1));
    if (this.led === null) {
      this.led = card;
      this.side = 1 - this.side;
      return;
    }
    if (card.power <= this.led.power) this.side = 1 - this.side;
    this.prizes[this.side] += card.prize + this.led.prize;
    this.led = null;
  }

  /** Gives null until the game is over, and then the winners. */
  result() {
    if (this.hands[this.side].length > 0) return null;
    return [0, 1].filter((side) => this.prizes[side] === Math.max(...this.prizes));
  }

  metrics() {
    return { margin: Math.abs(this.prizes[0] - this.prizes[1]) };
  }

  /** Gives what `sweep explain` splits the games by: the cards that each side was dealt. */
  facts() {
    return { "first.opening": this.openings[0], "second.opening": this.openings[1] };
  }

  /** Gives what a side knows. It is all that a policy is handed. @param {number} side */
  view(side) {
    const hand = this.hands[side].map(({ name, power }) => ({ name, power })).sort((a, b) => a.power - b.power);
    return { hand, led: this.led, played: this.played, prizes: this.prizes };
  }

  /** Gives the piles that the search shuffles together, to guess what it cannot see. @param {number} side */
  unseen(side) {
    return { own: [this.decks[side]], rival: [this.hands[1 - side], this.decks[1 - side]] };
  }
}

/**
 * Answers with the weakest card that wins, or else the weakest of all. It leads at random.
 * @param {ReturnType<Game["view"]>} view @param {string[]} moves @param {Rng} rng
 */
function thrifty({ hand, led }, moves, rng) {
  if (led === null) return rng.choice(moves);
  return (hand.find((card) => card.power > led.power) ?? hand[0]).name;
}

export const POLICIES = { thrifty };
