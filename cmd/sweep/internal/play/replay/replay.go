// Package replay plays single games again, to be seen.
package replay

import (
	"fmt"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/sim"
)

// A Game is one game of an experiment.
type Game struct {
	Experiment *experiment.Experiment
	Cell       int // index
	Number     int64
	Viewer     int  // a side, or sim.Everyone
	Swap       bool // whether the seats are exchanged
	Worker     *engine.Worker
}

// Heading names the game.
func (g *Game) Heading() string {
	return fmt.Sprintf("%s, %s, game %d", g.Experiment.Game.Name, g.DescribeCell(), g.Number)
}

// DescribeCell names the game's cell, by what the viewer may know of it.
func (g *Game) DescribeCell() string {
	if g.Viewer == sim.Everyone {
		return g.Experiment.Describe(g.Cell)
	}
	side := g.Viewer
	if g.Swap { // the cell names its agents by their usual seats
		side = len(g.Experiment.Game.Sides) - 1 - side
	}
	return g.Experiment.DescribeFor(g.Cell, side)
}

// Scenario returns what the game's cell plays.
func (g *Game) Scenario() *experiment.Scenario {
	e := g.Experiment
	if g.Swap {
		return e.Mirror(&e.Cells[g.Cell])
	}
	return e.Scenario(&e.Cells[g.Cell])
}

// Play passes each frame to record, and then one that says how the game ended.
func (g *Game) Play(record func(sim.Frame)) error {
	e := g.Experiment
	scenario := g.Scenario()
	record = hidingSecrets(scenario.Commands(), record)
	game, err := g.Worker.Open(scenario)
	if err != nil {
		return err
	}
	outcome, err := game.Play(sim.Deal{Seed: scenario.Seed, Game: g.Number}, record)
	if err != nil {
		return err
	}
	info := e.Game
	info.Ends = info.Ends[:e.OwnEnds]
	record(EndFrame(&info, outcome.Result, outcome.Metrics))
	return nil
}
