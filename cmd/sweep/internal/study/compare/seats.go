package compare

import (
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
)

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

// An ownMeasure is a measure that is named after a side, such as red_damage. Where seats
// rotate it follows the compared agent, and is blue_damage when that agent plays blue.
type ownMeasure struct {
	name   string // without the side's: "damage"
	ofSeat []experiment.Measure
}

// ownMeasure returns nil unless seats rotate, and every side has the study's measure.
func (s *Study) ownMeasure(e *experiment.Experiment) *ownMeasure {
	if !s.rotates(e) {
		return nil
	}
	// With an underscore at each end, a side's name is found only as a whole word.
	name := "_" + e.MeasureName(s.Measure) + "_"
	var sides []string
	owner := -1 // the side that is named first
	for i, side := range e.Game.Sides {
		sides = append(sides, "_"+side.Name+"_")
		at := strings.Index(name, sides[i])
		if at >= 0 && (owner < 0 || at < strings.Index(name, sides[owner])) {
			owner = i
		}
	}
	if owner < 0 {
		return nil
	}
	own := &ownMeasure{name: strings.Trim(strings.Replace(name, sides[owner], "_", 1), "_")}
	for seat := range sides {
		var renames []string // every side moves on as far as the owner does
		for side, moved := range study.Rotate(sides, len(sides)+seat-owner) {
			renames = append(renames, moved, sides[side])
		}
		renamed := strings.NewReplacer(renames...).Replace(name)
		m, found := e.FindMeasure(renamed[1 : len(renamed)-1])
		if !found || !inOneUnit(e, m, s.Measure) {
			return nil
		}
		own.ofSeat = append(own.ofSeat, m)
	}
	return own
}

// inOneUnit reports whether two measures can be added up as they are stored.
func inOneUnit(e *experiment.Experiment, a, b experiment.Measure) bool {
	if a.Stat == experiment.Mean && b.Stat == experiment.Mean {
		return e.Game.Metrics[a.Index].Decimals == e.Game.Metrics[b.Index].Decimals
	}
	return a.Stat == b.Stat
}

// measures returns all that the study compares, from whichever seat.
func (s *Study) measures(e *experiment.Experiment) []experiment.Measure {
	if own := s.ownMeasure(e); own != nil {
		return words.Distinct(slices.Concat([]experiment.Measure{s.Measure}, own.ofSeat))
	}
	return []experiment.Measure{s.Measure}
}

// totals has one total for each scenario that is played on the same deals.
type totals struct {
	comparison *Comparison
	byKey      map[string]*study.Total
	rotations  []study.Rotation // one for each total, in the order in which they were added
}

func (c *Comparison) newTotals() *totals {
	return &totals{comparison: c, byKey: map[string]*study.Total{}}
}

func (t *totals) of(r study.Rotation) *study.Total {
	key := r.Scenario.Key
	if t.byKey[key] == nil {
		t.byKey[key] = &study.Total{Scenario: r.Scenario}
		t.rotations = append(t.rotations, r)
	}
	return t.byKey[key]
}

func (t *totals) games() (games int64) {
	for _, total := range t.byKey {
		games += total.Tally.Games
	}
	return games
}

// figureOf gathers the figure of whoever has some places, over each rotation of their cells.
func (t *totals) figureOf(places ...place) *study.Difference {
	c := t.comparison
	var terms []study.Term
	for _, p := range places {
		for _, r := range c.rotations[p.cell] {
			seat := r.SeatOf[p.side]
			term := study.Term{Total: t.of(r), Measure: c.study.Measure, Side: seat, Cell: &c.experiment.Cells[p.cell]}
			if c.own != nil {
				term.Measure = c.own.ofSeat[seat]
			}
			terms = append(terms, term)
		}
	}
	return &study.Difference{A: study.NewArm(c.experiment, terms...)}
}

// figuresOf gathers the figure of each of a contest's agents.
func (t *totals) figuresOf(contest *Contest) (figures []*study.Difference) {
	for _, places := range contest.places {
		figures = append(figures, t.figureOf(places...))
	}
	return figures
}
