package patch

import (
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study/roster"
)

// mostLines is the most that a figure can name and still be read.
const mostLines = 12

// figures draws the matchups of a view of two checks, and then the other goals. With no patch, they
// have only one stage.
func (r *run) figures(view roster.View, before, last *check) (figures []answer.Figure) {
	checks := []*check{before, last}
	if len(last.patch) == 0 {
		checks, view.Before = checks[1:], nil
	}
	if last.tournaments[0].Pairs != nil {
		figures = view.Figures()
	}
	for i := range figures {
		figures[i].Title += beforeAndAfter(checks)
		figures[i].Details, figures[i].BeyondCells = nil, true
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

// drawGoals has a panel for each line of [goals] but a roster's pairs, which the matrix shows.
func (r *run) drawGoals(checks []*check) (panels []answer.CurvePanel) {
	for i, g := range r.brief.goals {
		if g.Goal == "matchup" && r.games.Experiment.Roster != nil {
			continue
		}
		at := slices.IndexFunc(panels, func(p answer.CurvePanel) bool {
			return p.Y.Title == g.Goal && p.Y.Reference.Low == g.Range.Min && p.Y.Reference.High == g.Range.Max
		})
		if at < 0 {
			at = len(panels)
			panels = append(panels, answer.CurvePanel{
				X: answer.Axis{Labels: roster.Stages[:len(checks)]},
				Y: answer.Axis{Title: g.Goal, Scale: g.Measure.Scale(), Reference: &answer.Reference{Label: "goal", Low: g.Range.Min, High: g.Range.Max}},
			})
		}
		var series answer.Series
		if len(r.brief.goals) <= mostLines {
			series.Name = r.brief.title(g)
		}
		for stage, c := range checks {
			in := c.all.Goals[i].Shown
			if !c.all.Goals[i].Played {
				in.Value = math.NaN()
			}
			series.Points = append(series.Points, answer.Point{X: answer.Exactly(float64(stage)), Y: in})
		}
		panels[at].Series = append(panels[at].Series, series)
	}
	return panels
}
