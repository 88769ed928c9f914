package audit

import (
	"fmt"
	"math"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study/overview"
)

// The most that one chart shows.
const mostPanels, mostChanges = 9, 42

func (a *Audit) figures(ranked []*Cell) []answer.Figure {
	figures := []answer.Figure{a.ladderFigure(ranked)}
	if changes, drawn := a.changesFigure(ranked[0]); drawn {
		figures = append(figures, changes)
	}
	return figures
}

// ladderFigure draws the score against the rung, for each cell and each side that
// must hold in it.
func (a *Audit) ladderFigure(ranked []*Cell) answer.Figure {
	var panels []answer.CurvePanel
	for _, c := range ranked {
		for _, side := range c.top.sides {
			panels = append(panels, a.ladderPanel(c, side))
		}
	}
	f := answer.Figure{
		Name: "ladder", Title: "the score as every side climbs the ladder",
		Data:    &answer.Curves{Panels: panels[:min(mostPanels, len(panels))]},
		Details: []string{fmt.Sprintf("From a budget of %s. The line's band is its %s bounds.", words.Plural(a.Budget, "game"), words.Percent(a.e.Confidence))},
		Alt:     "Line chart of the score against the rung. " + a.verdictSentence(ranked[0]),
	}
	if len(panels) > mostPanels {
		f.Omitted = fmt.Sprintf("Shows %d of %s: those of the cells that hold least.", mostPanels, words.Plural(len(panels), "panel"))
	}
	return f
}

func (a *Audit) ladderPanel(c *Cell, side int) answer.CurvePanel {
	p := answer.CurvePanel{
		Title: a.name(c) + ": " + string(c.Verdict),
		X:     answer.Axis{Title: "rung"},
		Y:     answer.Axis{Title: a.e.MeasureLabel(side, overview.Score), Scale: words.Rates},
	}
	if given, ok := a.score(c.given, side); ok {
		p.Y.Reference = &answer.Reference{
			Label: "as given, ±" + words.Rates.Amount(a.Tolerance),
			Low:   given.Value - a.Tolerance, High: given.Value + a.Tolerance,
		}
	}
	line := answer.Series{Name: "every side on the rung"}
	for _, t := range c.tests {
		if t.kind != level {
			continue
		}
		score, ok := a.score(t, side)
		if !ok {
			score = answer.Exactly(math.NaN())
		}
		line.Points = append(line.Points, answer.Point{X: answer.Exactly(float64(t.rung - 1)), Y: score})
		p.X.Labels = append(p.X.Labels, agentNames(t.setting))
	}
	p.Series = []answer.Series{line}
	return p
}

// changesFigure draws what one side gains in each of a cell's tests of it. It
// reports false if none of them has games.
func (a *Audit) changesFigure(c *Cell) (answer.Figure, bool) {
	var rows []answer.ForestRow
	var said []string
	for _, kind := range []string{bestResponse, step, without} {
		for _, t := range a.measured(c, kind) {
			change := t.changes[0]
			row := answer.ForestRow{From: a.sideName(change.side) + ": " + t.move(), Interval: change.Interval, Remark: words.Rates.Difference(change.Interval)}
			rows = append(rows, row)
			said = append(said, row.From+" "+row.Remark)
		}
	}
	f := answer.Figure{
		Name: "changes", Title: "what skill and moves are worth in " + a.name(c),
		Data: &answer.Forest{
			Scale: words.Rates, Axis: "change in that side's score, in points",
			Panels: []answer.ForestPanel{{Rows: rows[:min(mostChanges, len(rows))]}},
		},
		Details: []string{fmt.Sprintf("Taken deal by deal, over %s. All bounds hold at once, with %s confidence.", words.Plural(c.second.deals, "deal"), words.Percent(a.e.Confidence))},
		Alt:     "Forest plot of the change in each side's score, in points: " + strings.Join(said, ", ") + ".",
	}
	if len(rows) > mostChanges {
		f.Omitted = fmt.Sprintf("Shows the first %d of %s.", mostChanges, words.Plural(len(rows), "test"))
	}
	return f, rows != nil
}

// move names what one side does differently in a test of it.
func (t *test) move() string {
	from, to := t.base.setting.Agents[t.sides[0]].Name, t.setting.Agents[t.sides[0]].Name
	switch t.kind {
	case bestResponse:
		return "best response, " + to
	case step:
		return "step, " + from + " to " + to
	}
	return t.label()
}
