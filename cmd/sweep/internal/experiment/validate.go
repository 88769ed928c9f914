package experiment

import (
	"errors"
	"slices"
)

// Validate checks that the indexes of an Experiment that was decoded, and not
// parsed, are in range.
func (e *Experiment) Validate() error {
	if err := e.Game.Check(); err != nil {
		return err
	}
	sides := len(e.Game.Sides)
	outside := func(i, n int) bool { return i < 0 || i >= n }
	if len(e.Cells) == 0 || len(e.Axes) < sides || outside(e.Side, sides) || outside(e.OwnEnds-1, len(e.Game.Ends)) ||
		e.Confidence < 0.5 || e.Confidence >= 1 || min(e.GamesPerCell, e.MaxGames) < 1 || max(e.GamesPerCell, e.MaxGames) > MaxGames ||
		slices.ContainsFunc(e.Compare.Sides, func(side int) bool { return outside(side, sides) }) ||
		slices.ContainsFunc(e.Balance.Across, func(axis int) bool { return outside(axis, len(e.Axes)) }) {
		return errors.New("a setting is out of range")
	}
	for i, a := range e.Axes {
		if i >= len(e.GridAxes()) && len(a.Agents) != len(a.Values) {
			return errors.New("a side lacks its agents")
		}
		for _, c := range e.Cells {
			if len(c.At) != len(e.Cells[0].At) || outside(a.Factor, len(c.At)) || outside(int(c.At[a.Factor]), len(a.Values)) {
				return errors.New("a cell lies outside the grid")
			}
		}
	}
	_, measures := e.Measures()
	for _, p := range append(slices.Clip(e.Plots), Plot{Measure: e.Compare.Measure}) {
		if !slices.Contains(measures, p.Measure) || slices.ContainsFunc(p.Cells, func(c int32) bool { return outside(int(c), len(e.Cells)) }) {
			return errors.New("a plot or comparison names what is not there")
		}
	}
	return nil
}

// RunsCommands reports whether playing the experiment starts other programs.
func (e *Experiment) RunsCommands() bool { return e.External != nil || len(e.Game.Ends) > e.OwnEnds }
