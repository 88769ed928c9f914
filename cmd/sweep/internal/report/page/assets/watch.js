// The chosen cell's games: a player for those that the page holds, and commands
// for the others.

// notableGames returns a row's games that summary.csv or the answer names, each with its reasons.
function notableGames(run, row) {
  const reasons = new Map();
  const add = (column, reason) => {
    const game = run.number(row, column);
    if (game > 0) reasons.set(game, [...(reasons.get(game) ?? []), reason]);
  };
  for (const end of run.game.ends) add(`first_${end}`, `ending: ${end}`);
  if (run.game.length) for (const extreme of ["shortest", "longest"]) add(`${extreme}_game`, extreme);
  for (const { cell, number: game, shows } of run.examples ?? []) {
    if (cell === run.cell(row)) reasons.set(game, [...(reasons.get(game) ?? []), shows]);
  }
  return [...reasons].map(([game, all]) => ({ game, why: all.join(", ") }));
}

class Watch {
  #run;
  #actions;
  #player;
  #game; // undefined if the page holds none of the cell's
  #step; // from 1
  #wanted; // the block that the player is to show

  // The actions are choose(row), changed(), and stepped() for each step of a game.
  constructor(run, actions) {
    [this.#run, this.#actions] = [run, actions];
    this.#player = new Player((step) => {
      this.#step = step;
      actions.stepped();
    });
  }

  restore(view, row) {
    return this.show(row, Number(view.get("game")), wholeNumber(view.get("step")));
  }

  describe(view) {
    if (this.#game === undefined) return;
    view.set("game", this.#game);
    view.set("step", this.#step);
  }

  // show opens the wanted game if the page holds it, or else the row's first.
  async show(row, wanted, step) {
    const run = this.#run;
    const notable = notableGames(run, row);
    const held = notable.filter(({ game }) => run.samplesOf(row).includes(game));
    put(byId("watch-title"), `Games of ${run.nameOf(row)} `, html("small", {}, run.label(row)));
    const pick = (game) => {
      this.#open(row, game);
      this.#actions.changed();
    };
    put(byId("games"), held.map(({ game, why }) =>
      html("button", { type: "button", value: game, click: () => pick(game) }, html("b", {}, why), " ", html("small", {}, `game ${game}`))));
    if (held.some(({ game }) => game === wanted)) return this.#open(row, wanted, step);
    if (held.length > 0) return this.#open(row, held[0].game);
    this.#game = undefined;
    this.#wanted = byId("watch").ariaBusy = null;
    this.#player.load(null);
    this.#showCommands(row, null);
    const nearest = this.#nearestWatchable(row);
    put(byId("games"), html("p", {}, "This page holds none of this cell’s games. ", nearest !== undefined &&
      html("button", { type: "button", class: "link screen-only", click: () => this.#actions.choose(nearest) }, `Watch the most similar cell that has some: ${run.label(nearest)}`)));
  }

  #nearestWatchable(row) {
    const run = this.#run;
    const gap = (d, other) => {
      const ranks = Math.abs(d.ranks[d.levels[row]] - d.ranks[d.levels[other]]);
      return d.numbers ? ranks / d.labels.length : Math.sign(ranks);
    };
    const distance = (other) => run.dimensions.reduce((sum, d) => sum + gap(d, other), 0);
    const inGroup = (other) => run.groupOf(other) === run.groupOf(row);
    return Object.keys(run.samples).map(run.rowOf).sort((a, b) => inGroup(b) - inGroup(a) || distance(a) - distance(b))[0];
  }

  async #open(row, game, step = 1) {
    const block = `game-${this.#run.cell(row)}-${game}`;
    [this.#wanted, this.#game, this.#step] = [block, game, step];
    this.#player.pause();
    byId("watch").ariaBusy = true;
    const transcript = await unpackJSON(block);
    if (this.#wanted !== block) return;
    for (const button of byId("games").children) button.ariaPressed = Number(button.value) === game;
    this.#player.load(transcript, step);
    byId("watch").ariaBusy = null;
    this.#showCommands(row, game);
  }

  // #showCommands gives the command for the game in the player, and for those not held.
  #showCommands(row, playing) {
    const run = this.#run;
    if (run.stale.includes(row)) return put(byId("commands"), html("p", { class: "note" }, "They cannot be replayed, since the code that played them has changed."));
    const listed = notableGames(run, row).filter(({ game }) => game === playing || !run.samplesOf(row).includes(game));
    put(byId("commands"),
      html("p", { class: "note" }, `In the ${run.from ? `folder of ${run.from}` : "run folder"}, sweep replay shows any game. Add `, html("code", {}, "--format html > game.html"), " for this player."),
      html("dl", {}, listed.map(({ game, why }) => [
        html("dt", {}, game === playing ? "this game" : why),
        html("dd", {}, html("code", {}, `sweep replay . --cell ${run.cell(row)} --game ${game}`)),
      ])));
  }
}
