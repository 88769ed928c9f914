package experiment

import (
	"slices"

	"sweep/cmd/sweep/internal/model/tally"
	"sweep/sim"
)

// Rivals returns the number of teams that have an agent in a cell. A side that is
// in no team counts as one.
func (e *Experiment) Rivals(c *Cell) int {
	var seated uint8
	for side := range e.Game.Sides {
		if !e.Agent(c, side).Empty() {
			seated |= 1 << side
		}
	}
	return tally.TeamsOf(&e.Game).Count(seated)
}

// Contest reports whether sides can be more or less fairly matched: not if nobody
// wins, nor if all win together.
func (e *Experiment) Contest() bool { return !e.Game.NoWinners && !e.Game.Cooperative() }

// HasTarget reports whether there is a score to aim at: a fair one, or one that the
// file sets for a co-operative game.
func (e *Experiment) HasTarget() bool { return e.Contest() || e.Fair.Target > 0 }

// TeamName returns the name of a side's team, or its own if it is in none.
func (e *Experiment) TeamName(side int) string {
	name := e.Game.Sides[side].Name
	for _, team := range e.Game.Teams {
		if slices.Contains(team.Sides, name) {
			return team.Name
		}
	}
	return name
}

// Limits returns each metric's limits in a cell. A metric gets the zero Range if it
// has none, or if they rest on a default that the game works out: a stored run is
// reported without its game, and must give the same answer.
func (e *Experiment) Limits(c *Cell) []Range {
	ranges := make([]Range, len(e.Game.Metrics))
	for name, limits := range e.Game.Limits {
		limits.Low = e.limitIn(c, limits.Low)
		limits.High = e.limitIn(c, limits.High)
		if low, high, err := limits.At(nil); err == nil {
			ranges[e.Game.MetricIndex(name)] = Range{Low: low, High: high, Strict: true}
		}
	}
	return ranges
}

// limitIn returns the value of the key that a limit names, or else the limit.
func (e *Experiment) limitIn(c *Cell, limit sim.Value) sim.Value {
	if limit.Kind() != sim.KindText {
		return limit
	}
	for i := range e.GridKeys() {
		if key := &e.Keys[i]; key.Name == limit.String() && key.Value(c.At) != (sim.Value{}) {
			return key.Value(c.At)
		}
	}
	for i := range e.Game.Params {
		if p := &e.Game.Params[i]; p.Name == limit.String() {
			return p.Default
		}
	}
	return limit
}

// CrashEnd returns the index of the ending that counts crashed games, or -1 if a
// crash stops the run.
func (e *Experiment) CrashEnd() int {
	if !e.CountCrashes {
		return -1
	}
	return len(e.Game.Ends) - 1
}

// ForfeitEnds returns the indexes of the endings that are a bot's forfeits, in the
// order of experiment.Forfeits. There are none unless a bot plays.
func (e *Experiment) ForfeitEnds() []int {
	var ends []int
	for end := e.OwnEnds; end < len(e.Game.Ends); end++ {
		if end != e.CrashEnd() {
			ends = append(ends, end)
		}
	}
	return ends
}

// EndIndex returns the index of the ending that an engine's outcome has.
func (e *Experiment) EndIndex(outcomeEnd int) int {
	if outcomeEnd == CrashEnd {
		return e.CrashEnd()
	}
	return outcomeEnd
}
