package patch

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/roster"
	"sweep/stats"
)

// The most names and lines that a figure can show and still be read, and the most cases that are drawn.
const mostNames, mostLines, mostCases = 16, 12, 6

var stages = []string{"before", "after"}

// figures draws each case's matchups, and then the other goals. With no patch, they have only one stage.
func (r *run) figures(before, last *check) (figures []answer.Figure) {
	checks := []*check{before, last}
	if len(last.patch) == 0 {
		checks = checks[1:]
	}
	for at, t := range study.First(last.tournaments, mostCases) {
		if t.Pairs != nil {
			figures = append(figures, r.drawMatchups(checks, at))
		}
	}
	if panels := r.drawGoals(checks); panels != nil {
		figures = append(figures, answer.Figure{
			Name: "goals", Title: "Each goal" + beforeAndAfter(checks), BeyondCells: true,
			Alt: "Each goal's measure and its bounds, against the range that it should lie in.", Data: &answer.Curves{Panels: panels},
		})
	}
	return figures
}

func beforeAndAfter(checks []*check) string {
	if len(checks) == 1 {
		return ", with no change"
	}
	return ", before and after " + words.Plural(len(checks[1].patch), "change")
}

func (r *run) drawMatchups(checks []*check, at int) answer.Figure {
	e, first := r.games.Experiment, checks[0].tournaments[at]
	figure := answer.Figure{
		Name: "matchups", BeyondCells: true,
		Title: "Each " + e.Roster.Key + "'s score against each rival" + beforeAndAfter(checks) + (&roster.View{Keys: e.SettingKeys()}).With(first),
		Alt:   "A table of each name against each rival, the strongest before the patch first.",
	}
	order := slices.SortedStableFunc(slices.Values(first.Fields), func(a, b *roster.Result) int { return cmp.Compare(b.Shown.Value, a.Shown.Value) })
	if len(order) > mostNames {
		figure.Omitted = fmt.Sprintf("Shows the strongest %d and the weakest %[1]d of %d names.", mostNames/2, len(order))
		order = slices.Delete(order, mostNames/2, len(order)-mostNames/2)
	}
	matrix := &answer.Matrix{Label: "score of the row", Scale: words.Rates, Target: 0.5, RowTitle: e.Roster.Key, ColumnTitle: "rival"}
	for _, field := range order {
		matrix.Rows = append(matrix.Rows, field.Subject)
	}
	matrix.Columns = matrix.Rows
	for stage, c := range checks {
		var panel answer.Panel
		if len(checks) > 1 {
			panel.Title = stages[stage]
		}
		for _, pair := range c.tournaments[at].Pairs {
			names, in := pair.Matchups[0].Names, pair.Shown
			a, b := slices.Index(order, first.Fields[names[0]]), slices.Index(order, first.Fields[names[1]])
			if a >= 0 && b >= 0 && a != b && pair.Matchups[0].Scores[0].N > 0 {
				rival := stats.Interval{Value: 1 - in.Value, Low: 1 - in.High, High: 1 - in.Low}
				panel.Entries = append(panel.Entries, answer.Entry{Interval: in, X: b, Y: a, Target: 0.5}, answer.Entry{Interval: rival, X: a, Y: b, Target: 0.5})
			}
		}
		slices.SortFunc(panel.Entries, func(a, b answer.Entry) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
		matrix.Panels = append(matrix.Panels, panel)
	}
	figure.Data = matrix
	return figure
}

// drawGoals has a panel for each line of [goals] but a roster's pairs, which the matrix shows.
func (r *run) drawGoals(checks []*check) (panels []answer.CurvePanel) {
	for i := range r.brief.goals {
		g := &r.brief.goals[i]
		if g.name == "matchup" && r.games.Experiment.Roster != nil {
			continue
		}
		at := slices.IndexFunc(panels, func(p answer.CurvePanel) bool {
			return p.Y.Title == g.name && p.Y.Reference.Low == g.Min && p.Y.Reference.High == g.Max
		})
		if at < 0 {
			at = len(panels)
			panels = append(panels, answer.CurvePanel{
				X: answer.Axis{Labels: stages[:len(checks)]},
				Y: answer.Axis{Title: g.name, Scale: g.Measure.Scale(), Reference: &answer.Reference{Label: "goal", Low: g.Min, High: g.Max}},
			})
		}
		var series answer.Series
		if len(r.brief.goals) <= mostLines {
			series.Name = r.brief.title(g)
		}
		for stage, c := range checks {
			in := c.results[i].estimate
			if in.Absent {
				in.Value = math.NaN()
			}
			series.Points = append(series.Points, answer.Point{X: answer.Exactly(float64(stage)), Y: in.Interval})
		}
		panels[at].Series = append(panels[at].Series, series)
	}
	return panels
}
