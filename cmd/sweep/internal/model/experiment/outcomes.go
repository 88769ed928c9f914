package experiment

import (
	"slices"

	"sweep/cmd/sweep/internal/model/tally"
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
// has none, or if they rest on a default that only the game's code can work out: a stored
// run is reported without its game, and must give the same answer.
func (e *Experiment) Limits(c *Cell) []Range {
	if c.KnownLimits != nil {
		return c.KnownLimits
	}
	ranges := make([]Range, len(e.Game.Metrics))
	values, _ := e.withSheets(e.Setting(c).Values) // a cell that is refused has no games
	settings := e.Game.WithDefaults(values)
	for name, limits := range e.Game.Limits {
		if low, high, err := limits.At(settings); err == nil {
			ranges[e.Game.MetricIndex(name)] = Range{Low: low, High: high, Strict: true}
		}
	}
	return ranges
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
