package balance

import (
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/stats"
)

// figures has the verdicts, drawn on the first goal's measure. If there are more
// goals, each follows with its own verdicts.
func (d *describer) figures() (figures []answer.Figure) {
	b, e := d.b, d.e
	draw := func(name, detail string, g goal.Goal, verdict verdictOf) {
		if data := d.cellMap(g, verdict); data.Marks != nil {
			figures = append(figures, answer.Figure{Name: name, Details: []string{detail}, Data: data})
		}
	}
	goals := goal.Listed(e, &e.Cells[0])
	counts := fmt.Sprintf("Proved to %s: %s of %s, with %s undecided.", d.aim(), words.Count(len(b.with(stats.Balanced))),
		words.Plural(len(b.Settings), "setting"), words.Count(len(b.with(stats.Undecided))))
	draw("balance", counts, goals[0], func(row *summary.Row, _ goal.Results) stats.Verdict { return b.Cells[row.Index].Verdict })
	if len(goals) > 1 {
		for _, g := range goals {
			name := e.MeasureName(g.Measure)
			draw("goal_"+name, fmt.Sprintf("The marks are for this goal alone: %s %s.", name, g.Range()), g,
				func(_ *summary.Row, results goal.Results) stats.Verdict { return results.Verdict() })
		}
	}
	if d.everySeat {
		figures = append(figures, d.view.SeatFigures(d.seatScore, answer.AllAtOnce(e.Confidence))...)
	}
	return figures
}

// seatScore returns the bounds behind a verdict.
func (d *describer) seatScore(row *summary.Row, side int) (stats.Interval, bool) {
	in := d.estimate(row, goal.Subject{Measure: overview.Score, Side: side})
	return in.Interval, !in.Absent
}

// A verdictOf gives the verdict to draw for a row. The results are those on one goal,
// in all the cells that the row stands for.
type verdictOf func(*summary.Row, goal.Results) stats.Verdict

// cellMap draws one goal's measure. Each setting is shown by its worst cell in that,
// unless there is only one setting.
func (d *describer) cellMap(g goal.Goal, verdict verdictOf) *answer.CellMap {
	b, e := d.b, d.e
	data := &answer.CellMap{Label: g.Label(e), Scale: g.Measure.Scale(), Fair: !d.stated}
	if g.Measure == overview.Score && d.everySeat {
		data.Label = "furthest side's score"
	}
	if d.stated {
		data.Goal = &answer.Reference{Label: "goal: " + g.Range(), Low: g.Min, High: g.Max}
	}
	var groups [][]int
	if len(b.Settings) == 1 {
		groups = slices.Collect(slices.Chunk(b.Settings[0].Cells, 1))
	} else {
		for _, s := range b.Settings {
			groups = append(groups, s.Cells)
		}
		for _, key := range b.across {
			data.Across = append(data.Across, e.Keys[key])
		}
	}
	for _, group := range groups {
		if mark, ok := d.worstMark(g, group, verdict); ok {
			data.Marks = append(data.Marks, mark)
		}
	}
	slices.SortFunc(data.Marks, func(x, y answer.Mark) int { return x.Row.Index - y.Row.Index })
	return data
}

// worstMark reports false if none of the cells has a value for the goal.
func (d *describer) worstMark(g goal.Goal, group []int, verdict verdictOf) (answer.Mark, bool) {
	var all goal.Results
	var worst goal.Result
	var row *summary.Row
	for _, cell := range group {
		for _, r := range d.b.results[cell].goals.In(g.Measure) {
			all = append(all, r)
			if !r.Absent && (row == nil || r.Strain() > worst.Strain()) {
				row, worst = d.view.Row(cell), r
			}
		}
	}
	if row == nil {
		return answer.Mark{}, false
	}
	mark := answer.Mark{Row: row, Interval: worst.Interval, Verdict: verdict(row, all)}
	mark.Case = worst.Label(d.e)
	if len(group) > 1 {
		mark.Case += " at " + d.acrossValues(row)
	}
	if worst.Unbounded {
		mark.Interval = answer.Exactly(worst.Value)
	}
	return mark, true
}
