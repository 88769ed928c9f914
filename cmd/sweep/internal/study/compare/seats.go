package compare

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/study"
)

// A rotation is one way to seat a cell's agents.
type rotation struct {
	scenario *experiment.Scenario
	seatOf   []int // by side: the seat that its agent takes
	// cell is the number by which it is replayed, with --swap if it is swapped.
	cell    int
	swapped bool
}

// rotates reports whether each deal is played from every seat.
func (s *Study) rotates(e *experiment.Experiment) bool { return s.Rotate || e.Game.Symmetric }

// rotationCount returns how many games a deal takes in a cell.
func (s *Study) rotationCount(e *experiment.Experiment, cell int) int {
	switch {
	case e.Game.Symmetric:
		return 2
	case s.Rotate:
		return e.Seats(&e.Cells[cell])
	}
	return 1
}

// rotations returns each way in which a cell is played, its own first.
func (s *Study) rotations(games *study.Evaluator, cell int) ([]rotation, error) {
	e := games.Experiment
	c := &e.Cells[cell]
	all := []rotation{{scenario: e.Scenario(c), seatOf: unmoved(e), cell: c.Number}}
	if e.Game.Symmetric {
		return append(all, rotation{scenario: e.Mirror(c), seatOf: []int{1, 0}, cell: c.Number, swapped: true}), nil
	}
	for steps := 1; steps < s.rotationCount(e, cell); steps++ {
		setting, seatOf := rotated(e, c, steps)
		invented, err := games.Invent(setting)
		if err != nil {
			return nil, err
		}
		if invented.Refusal != "" {
			return nil, fmt.Errorf("%s cannot be played with its seats rotated: %s", e.Describe(cell), invented.Refusal)
		}
		all = append(all, rotation{scenario: games.Scenario(invented), seatOf: seatOf, cell: invented.Number})
	}
	return all, nil
}

// unmoved leaves each side's agent in its own seat.
func unmoved(e *experiment.Experiment) []int {
	return indexes(len(e.Game.Sides))
}

// rotated moves each of a cell's agents on by some seats. Empty seats stay empty.
func rotated(e *experiment.Experiment, c *experiment.Cell, steps int) (_ experiment.Setting, seatOf []int) {
	seated := slices.DeleteFunc(unmoved(e), func(side int) bool { return e.Agent(c, side).Empty() })
	setting, seatOf := e.Setting(c), unmoved(e)
	for i, side := range seated {
		seatOf[side] = seated[(i+steps)%len(seated)]
		setting.Agents[seatOf[side]] = *e.Agent(c, side)
	}
	return setting, seatOf
}

// owner returns the side that a measure is named after, and the name without it: 0
// and "damage" for red_damage. The side is -1 unless seats rotate, and every side has
// such a measure.
func (s *Study) owner(e *experiment.Experiment, m experiment.Measure) (side int, rest string) {
	if !s.rotates(e) {
		return -1, ""
	}
	name := "_" + e.MeasureName(m) + "_"
	side, first := -1, len(name)
	for i, candidate := range e.Game.Sides {
		word := "_" + candidate.Name + "_"
		if at := strings.Index(name, word); at >= 0 && at < first {
			side, first = i, at
			rest = strings.Trim(strings.Replace(name, word, "_", 1), "_")
		}
	}
	for other := range e.Game.Sides {
		if side >= 0 && other != side && moved(e, m, exchanged(e, side, other)) == m {
			return -1, ""
		}
	}
	return side, rest
}

// exchanged has two sides change seats.
func exchanged(e *experiment.Experiment, a, b int) []int {
	seatOf := unmoved(e)
	seatOf[a], seatOf[b] = b, a
	return seatOf
}

// moved returns the measure that means the same once the agents have changed seats:
// blue_damage for red_damage. If the game has none, it returns m.
func moved(e *experiment.Experiment, m experiment.Measure, seatOf []int) experiment.Measure {
	var renames []string
	for side, seat := range seatOf {
		renames = append(renames, "_"+e.Game.Sides[side].Name+"_", "_"+e.Game.Sides[seat].Name+"_")
	}
	name := strings.NewReplacer(renames...).Replace("_" + e.MeasureName(m) + "_")
	other, ok := e.FindMeasure(name[1 : len(name)-1])
	if !ok || other.Stat != m.Stat {
		return m
	}
	if m.Stat == experiment.Mean && e.Game.Metrics[m.Index].Decimals != e.Game.Metrics[other.Index].Decimals {
		return m
	}
	return other
}
