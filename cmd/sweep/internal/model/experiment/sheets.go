package experiment

import (
	"fmt"
	"maps"
	"slices"

	"sweep/sim"
)

// withSheets returns what a game is given for some values. A game in Go gets every cell that it
// declares. A program has the rows already, and gets only the cells that differ from them.
func (e *Experiment) withSheets(values sim.Values) (sim.Values, error) {
	if e.Sheets == nil {
		return values, nil
	}
	own, settings := e.Sheets.Split(values)
	changes, err := e.Sheets.Recalculate(own)
	switch {
	case err != nil:
		return values, err
	case e.External == nil:
		for _, s := range e.Sheets {
			for _, cell := range s.Cells() {
				if param, declared := s.Params[cell.Key]; declared {
					settings[param] = cell.Value
					if value, changed := changes[cell.Key]; changed {
						settings[param] = value
					}
				}
			}
		}
	case e.External.Command.Once: // its copy of the file has the formulas' results
		maps.Copy(settings, own)
	default:
		maps.Copy(settings, changes)
	}
	return settings, nil
}

// handOutSheets gives a scenario its sheets, and the settings that follow from them.
func (e *Experiment) handOutSheets(m *Scenario) {
	m.Settings, m.Refusal = e.withSheets(m.Settings)
	for _, s := range e.Sheets {
		handout := s.Handout()
		if e.External == nil || e.External.Command.Once {
			handout.Rows = nil
		}
		m.Sheets = append(m.Sheets, handout)
	}
}

// PlaysItsSheets fails if every cell sets some number to another value than its sheet has.
func (e *Experiment) PlaysItsSheets() error {
	var given sim.Values
	for i := range e.Cells {
		given, _ = e.Sheets.Split(e.Setting(&e.Cells[i]).Values)
		if len(given) == 0 {
			return nil
		}
	}
	key := slices.Min(slices.Collect(maps.Keys(given)))
	return fmt.Errorf("[grid] or --set makes %s %v; put that number in the sheet itself", key, given[key])
}
