// Sweep plays seeded games across a grid of settings, and reports who wins.
package main

import (
	"sweep/agents/battleshipagent"
	"sweep/agents/ctfagent"
	"sweep/agents/duelagent"
	"sweep/cmd/sweep/cli"
	"sweep/sim"
	"sweep/sim/battleship"
	"sweep/sim/ctf"
	"sweep/sim/duel"
)

func main() { cli.Main(games()...) }

func games() []*sim.Binding {
	return []*sim.Binding{
		sim.Bind(ctf.Game, ctfagent.Textbook, ctfagent.Hunter, ctfagent.Sentinel, ctfagent.Search),
		sim.Bind(battleship.Game,
			battleshipagent.Smart, battleshipagent.Density, battleshipagent.Clean, battleshipagent.Gambler, battleshipagent.RandomShooter,
			battleshipagent.RandomPlacer, battleshipagent.Apart, battleshipagent.Edges),
		sim.Bind(duel.Game, duelagent.Voting, duelagent.Learner, duelagent.Favourite, duelagent.Random),
	}
}
