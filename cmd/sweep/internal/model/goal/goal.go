// Package goal judges a cell's games against what the file asks of a good setting.
// Its bounds hold all at once and at every look, so a study may stop when it likes.
package goal

import (
	"fmt"
	"math"
	"strconv"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
)

// A Subject is a measure of one side. Only a score can be any but the reported side's.
type Subject struct {
	Measure experiment.Measure
	Side    int
}

// Label names the subject for a heading.
func (s Subject) Label(e *experiment.Experiment) string { return e.MeasureLabel(s.Side, s.Measure) }

// Heading names the subject at the top of a column, where an ending's label is too long.
func (s Subject) Heading(e *experiment.Experiment) string {
	if s.Measure.Stat == experiment.Ended {
		return e.MeasureName(s.Measure)
	}
	return s.Label(e)
}

// Phrase names the subject within a sentence, with no article before it.
func (s Subject) Phrase(e *experiment.Experiment) string { return e.MeasurePhrase(s.Side, s.Measure) }

// A Goal says where a subject should lie in one cell.
type Goal struct {
	Subject
	// Min and Max are included. One of them may be infinite.
	Min, Max float64
}

var score = experiment.Measure{Stat: experiment.Score}

// For returns a cell's goals: the file's, or a fair score if it has none. A goal
// on the score becomes one for each side where every seat is judged.
func For(e *experiment.Experiment, c *experiment.Cell) (goals []Goal) {
	for _, g := range Listed(e, c) {
		if g.Measure != score || !e.JudgesEverySeat(c) {
			goals = append(goals, g)
			continue
		}
		for side := range e.Game.Sides {
			if !e.Agent(c, side).Empty() {
				g.Side = side
				goals = append(goals, g)
			}
		}
	}
	return goals
}

// Listed is [For] with each goal once, as the reported side's.
func Listed(e *experiment.Experiment, c *experiment.Cell) (goals []Goal) {
	if e.Goals == nil {
		target := e.Target(c)
		return []Goal{{Subject{score, e.Side}, target - e.Fair.Tolerance, target + e.Fair.Tolerance}}
	}
	return Stated(e, e.Goals)
}

// Stated returns what some lines of a file ask of the reported side.
func Stated(e *experiment.Experiment, lines []experiment.Goal) (goals []Goal) {
	for _, stated := range lines {
		g := Goal{Subject{stated.Measure, e.Side}, math.Inf(-1), math.Inf(1)}
		if stated.Min != nil {
			g.Min = *stated.Min
		}
		if stated.Max != nil {
			g.Max = *stated.Max
		}
		goals = append(goals, g)
	}
	return goals
}

// Range words where the subject should lie: "from 48% to 52%", or "at most 25".
func (g Goal) Range() string {
	switch {
	case math.IsInf(g.Min, -1):
		return "at most " + g.number(g.Max)
	case math.IsInf(g.Max, 1):
		return "at least " + g.number(g.Min)
	}
	return fmt.Sprintf("from %s to %s", g.number(g.Min), g.number(g.Max))
}

func (g Goal) number(x float64) string {
	if g.Measure.Scale().Rate {
		return words.Percent(math.Round(x*1e6) / 1e6)
	}
	// Fifteen digits hide the step by which a strict limit lies inside its number.
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 15, 64), 64)
	if isZero(x) {
		return "0"
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// Strain says how far a value is from the ideal, on a scale that all goals share:
// it is 1 at a limit, less within the goal, and more outside. The ideal is the
// middle of a range. A goal with one limit is measured in parts of that limit's size.
func (g Goal) Strain(value float64) float64 {
	switch {
	case math.IsInf(g.Min, -1):
		return max(0, 1+(value-g.Max)/size(g.Max))
	case math.IsInf(g.Max, 1):
		return max(0, 1+(g.Min-value)/size(g.Min))
	}
	return math.Abs(2*value-g.Min-g.Max) / (g.Max - g.Min)
}

func size(limit float64) float64 {
	if isZero(limit) {
		return 1
	}
	return math.Abs(limit)
}

// isZero also holds for a strict limit of 0, which is the next number to it.
func isZero(limit float64) bool { return math.Abs(limit) <= math.SmallestNonzeroFloat64 }
