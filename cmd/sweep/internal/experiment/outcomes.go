package experiment

import (
	"slices"

	"sweep/cmd/sweep/internal/config"
	"sweep/cmd/sweep/internal/engine"
	"sweep/cmd/sweep/internal/tally"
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

// Limits returns each metric's limits in a cell. A metric that has none gets the
// zero Range.
func (e *Experiment) Limits(c *Cell) []engine.Range {
	if len(e.Game.Limits) > 0 {
		// A cell whose limits make no sense is refused before it is played.
		if limits, err := engine.Limits(&e.Game, e.Setting(c).Values); err == nil {
			return limits
		}
	}
	return make([]engine.Range, len(e.Game.Metrics))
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
// order of external.Forfeits. There are none unless a bot plays.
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
	if outcomeEnd == engine.CrashEnd {
		return e.CrashEnd()
	}
	return outcomeEnd
}

// readOnError comes after the grid, whose keys have first choice of names.
func (f *File) readOnError() error {
	node := f.Root.Get("on_error")
	if node == nil {
		return nil
	}
	choices := []string{"stop", "count"}
	i, err := node.Choice("choice", choices)
	if err != nil {
		return err
	}
	if choices[i] == "count" {
		f.CountCrashes()
	}
	return nil
}

// CountCrashes does what on_error = "count" does, for a study that always needs it.
// It must come before [File.ListCells].
func (f *File) CountCrashes() {
	e := f.Experiment
	if e.CountCrashes {
		return
	}
	e.CountCrashes = true
	e.Game.Ends = slices.Concat(e.Game.Ends, []string{f.crashName()})
}

// crashName returns "error", unless that or its columns would take a name that the
// user has given to something else.
func (f *File) crashName() string {
	taken := f.metricNames()
	for _, end := range f.Experiment.Game.Ends {
		taken = append(taken, "end_"+end)
	}
	for _, key := range f.Space.Keys {
		taken = append(taken, key.Name)
	}
	name := "error"
	for config.Find(taken, "end_"+name) >= 0 || config.Find(taken, "first_"+name) >= 0 {
		name = "sweep_" + name
	}
	return name
}
