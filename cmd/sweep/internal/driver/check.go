package driver

import (
	"context"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/study"
)

// maxCheckedCells bounds the cells that are checked for the sake of their values.
const maxCheckedCells = 12

// A Subject is a bot or the external game, with what has been found out about it.
type Subject struct {
	Name    string
	Games   int64
	Cells   int    // in which it played with no fault; 0 if it was never reached
	Fault   string // empty if it has none
	Remarks []string

	Command *experiment.Command
}

// Check inspects each bot and external game of a file, in a few cells.
func (d *Driver) Check(ctx context.Context, source study.Source, extent engine.Extent) ([]*Subject, error) {
	e, host, err := d.Load(source)
	if err != nil {
		return nil, err
	}
	subjects := subjectsOf(e)
	if len(subjects) == 0 {
		return nil, nil
	}
	for _, cell := range cellsToCheck(e) {
		m := e.Scenario(&e.Cells[cell])
		playing := slices.DeleteFunc(slices.Clone(subjects), func(s *Subject) bool { return !slices.Contains(m.Commands(), s.Command) })
		if slices.ContainsFunc(playing, func(s *Subject) bool { return s.Fault != "" }) {
			continue // it would only show its fault again
		}
		inspection, err := host.Inspect(ctx, m, extent)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", e.Describe(cell), err)
		}
		for _, s := range playing {
			s.record(inspection, e.Describe(cell))
		}
	}
	return subjects, nil
}

// record takes what an inspection of one cell says of the subject.
func (s *Subject) record(inspection *engine.Inspection, cell string) {
	for _, remark := range inspection.Remarks {
		if remark.Command == s.Command && !slices.Contains(s.Remarks, remark.What) {
			s.Remarks = append(s.Remarks, remark.What)
		}
	}
	switch fault := inspection.Fault; {
	case fault == nil:
		s.Games += inspection.Games
		s.Cells++
	case fault.Command != s.Command:
	case inspection.Game > 0:
		s.Fault = fmt.Sprintf("In %s, game %d:\n%v", cell, inspection.Game, fault)
	default:
		s.Fault = fault.Error()
	}
}

func subjectsOf(e *experiment.Experiment) (subjects []*Subject) {
	if e.External != nil {
		subjects = append(subjects, &Subject{Name: "game " + e.Game.Name, Command: &e.External.Command})
	}
	seen := map[*experiment.Command]bool{}
	for _, agent := range slices.Concat(e.Agents...) {
		if agent.Bot != nil && !seen[agent.Bot] {
			seen[agent.Bot] = true
			subjects = append(subjects, &Subject{Name: "bot " + agent.Variant, Command: agent.Bot})
		}
	}
	return subjects
}

// cellsToCheck picks cells in which every bot plays each of its sides and every
// policy of an external game plays, and a few more from all through the grid.
func cellsToCheck(e *experiment.Experiment) (cells []int) {
	type role struct {
		side   int
		policy string
		bot    *experiment.Command
	}
	var candidates []int
	seen := map[role]bool{}
	for i := range e.Cells {
		known, commands := len(seen), false
		for side := range e.Game.Sides {
			if agent := e.Agent(&e.Cells[i], side); agent.Bot != nil || e.External != nil {
				seen[role{side, agent.Policy, agent.Bot}], commands = true, true
			}
		}
		if len(seen) > known {
			cells = append(cells, i)
		}
		if commands {
			candidates = append(candidates, i)
		}
	}
	for i := range maxCheckedCells {
		cells = append(cells, candidates[i*(len(candidates)-1)/(maxCheckedCells-1)])
	}
	slices.Sort(cells)
	return slices.Compact(cells)
}
