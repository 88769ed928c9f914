package audit

import (
	"fmt"
	"math"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
)

// The most that one chart shows.
const mostPanels, mostChanges = 9, 42

// ladderFigure draws the score against the rung, for each cell and each side that
// must hold in it. One rung makes no line, and is not drawn.
func (a *Audit) ladderFigure(ranked []*Cell) []answer.Figure {
	if a.rungs() == 1 {
		return nil
	}
	var panels []answer.CurvePanel
	for _, c := range ranked {
		for _, side := range c.top.sides {
			panels = append(panels, a.ladderPanel(c, side))
		}
	}
	f := answer.Figure{
		Name: "ladder", Title: "the score as every side climbs the ladder",
		Data:    &answer.Curves{Panels: panels[:min(mostPanels, len(panels))]},
		Details: []string{answer.EachOwn(a.e.Confidence).String()},
		Alt:     "Line chart of the score against the rung. " + a.verdictSentence(ranked[0]),
	}
	if len(panels) > mostPanels {
		f.Omitted = fmt.Sprintf("Shows %d of %d panels: those of the cells that hold least.", mostPanels, len(panels))
	}
	return []answer.Figure{f}
}

// inCell ends a title with a cell's name, if there are several.
func (a *Audit) inCell(c *Cell) string {
	if len(a.Cells) == 1 {
		return ""
	}
	return " in " + a.name(c)
}

func (a *Audit) ladderPanel(c *Cell, side int) answer.CurvePanel {
	p := answer.CurvePanel{
		Title: a.sideName(side) + a.inCell(c),
		X:     answer.Axis{Title: "agents, from the lowest rung to the highest"},
		Y:     answer.Axis{Title: "score", Scale: words.Rates}, // one title gives all panels one range
	}
	if given, ok := a.score(c.given, side); ok {
		p.Y.Reference = &answer.Reference{
			Label: "as given, ±" + words.Rates.Amount(a.Tolerance),
			Low:   given.Value - a.Tolerance, High: given.Value + a.Tolerance,
		}
	}
	var line answer.Series
	for i, t := range c.testsOf(level) {
		score, ok := a.score(t, side)
		if !ok {
			score = answer.Exactly(math.NaN())
		}
		line.Points = append(line.Points, answer.Point{X: answer.Exactly(float64(i)), Y: score})
		p.X.Labels = append(p.X.Labels, agentNames(t.setting))
	}
	p.Series = []answer.Series{line}
	return p
}

// changesFigure draws what one side gains in each of a cell's tests of it, if there are several.
func (a *Audit) changesFigure(c *Cell) []answer.Figure {
	var rows []answer.ForestRow
	var said []string
	for _, t := range c.distinctTests() {
		change, known := a.decisive(t)
		if !known {
			continue
		}
		name := t.label()
		if t.kind != without {
			name = t.agentChange() + " (" + name + ")"
		}
		name = a.sideName(change.side) + ": " + name
		rows = append(rows, answer.ForestRow{From: name, Interval: change.bounds, Remark: words.Rates.Difference(change.bounds)})
		said = append(said, name+" "+words.Rates.Difference(change.bounds))
	}
	if len(rows) < 2 {
		return nil
	}
	f := answer.Figure{
		Name: "changes", Title: "what one side gains by playing otherwise" + a.inCell(c),
		Data: &answer.Forest{
			Scale: words.Rates, Axis: "change in that side's score, in points",
			Panels: []answer.ForestPanel{{Rows: rows[:min(mostChanges, len(rows))]}},
		},
		Details: []string{"From " + words.Plural(c.second.deals, "deal") + ".", answer.AllAtOnce(a.e.Confidence).String()},
		Alt:     "Forest plot of the change in each side's score, in points: " + strings.Join(said, ", ") + ".",
	}
	if len(rows) > mostChanges {
		f.Omitted = fmt.Sprintf("Shows the first %d of %d tests.", mostChanges, len(rows))
	}
	return []answer.Figure{f}
}
