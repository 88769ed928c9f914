package goal

import (
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/sim"
)

// Subjects lists all that has a goal in any of the cells, in the file's order.
func Subjects(e *experiment.Experiment) (subjects []Subject) {
	for _, g := range Listed(e, &e.Cells[0]) {
		for side := range e.Game.Sides {
			s := Subject{g.Measure, side}
			if side == e.Side || g.Measure == score && anySeatJudged(e, side) {
				subjects = append(subjects, s)
			}
		}
	}
	return subjects
}

func anySeatJudged(e *experiment.Experiment, side int) bool {
	return slices.ContainsFunc(e.Cells, func(c experiment.Cell) bool {
		return e.JudgesEverySeat(&c) && !e.Agent(&c, side).Empty()
	})
}

// Columns names the subject's value and its bounds in a CSV file. The reported
// side's score is "score", and another's "score_SIDE". An ending is "share_REASON",
// since "end_REASON" is a count in summary.csv.
func (s Subject) Columns(e *experiment.Experiment) []string {
	name := e.MeasureName(s.Measure)
	switch {
	case s.Measure.Stat == experiment.Ended:
		name = "share_" + e.Game.Ends[s.Measure.Index]
	case s.Side != e.Side:
		name = "score_" + e.Game.Sides[s.Side].Name
	case s.Measure.Percent == 50: // which is a column of summary.csv too
		return []string{name, e.FreeColumn(name + "_low"), e.FreeColumn(name + "_high")}
	case s.Measure.Scale().Rate: // no key can have these names
		return []string{name, name + "_low", name + "_high"}
	}
	return []string{e.FreeColumn(name), e.FreeColumn(name + "_low"), e.FreeColumn(name + "_high")}
}

// Values fills the columns of [Subject.Columns].
func (in Estimate) Values() []sim.Value {
	if in.Absent {
		return make([]sim.Value, 3)
	}
	if in.Unbounded {
		return []sim.Value{table.Statistic(in.Value), {}, {}}
	}
	return []sim.Value{table.Statistic(in.Value), table.Statistic(in.Low), table.Statistic(in.High)}
}

// MissedValue fills the column "missed": names with a semicolon between them, or a blank.
func (results Results) MissedValue(e *experiment.Experiment) sim.Value {
	names := results.Missed(e)
	if names == nil {
		return sim.Value{}
	}
	return sim.TextValue(strings.Join(names, ";"))
}
