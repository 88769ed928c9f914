package overview

import (
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
)

// EndingsFile says how each winner's games ended.
const EndingsFile = "endings.csv"

// Wins counts those of a side, or of a roster's name, at one setting.
type Wins struct {
	Cell   *experiment.Cell
	Winner string
	// ByEnd is like the game's Ends. It is nil if some of the games were stored without it.
	ByEnd []int64
}

func (w *Wins) total() (games int64) {
	for _, n := range w.ByEnd {
		games += n
	}
	return games
}

// AddEndings lists and draws some wins, whose settings differ in some keys. It adds nothing
// if any are not known by ending, or if the ending always says who won.
func AddEndings(a *answer.Answer, keys []experiment.Key, all []*Wins) {
	e := a.Experiment
	if slices.ContainsFunc(all, func(w *Wins) bool { return w.ByEnd == nil }) {
		return
	}
	var ends []int // by which somebody won
	shared := false
	for end := range e.Game.Ends {
		winners := study.Filter(all, func(w *Wins) bool { return w.ByEnd[end] > 0 })
		if winners != nil {
			ends = append(ends, end)
		}
		shared = shared || slices.ContainsFunc(winners, func(w *Wins) bool { return w.Winner != winners[0].Winner })
	}
	if len(ends) < 2 || !shared {
		return
	}
	columns := append(answer.KeyColumns(keys, func(w *Wins) *experiment.Cell { return w.Cell }),
		answer.TextColumn(e.FreeColumn("winner"), func(w *Wins) string { return w.Winner }),
		answer.CountColumn("wins", (*Wins).total))
	for end, name := range e.Game.Ends {
		column := answer.CountColumn("end_"+name, func(w *Wins) int64 { return w.ByEnd[end] })
		column.Heading = name
		if !slices.Contains(ends, end) {
			column = column.ForFiles()
		}
		columns = append(columns, column)
	}
	a.Tables = append(a.Tables, answer.NewTable("endings", all, columns...))
	const mostListed = 20
	listing := answer.Listing{Heading: "Wins, by how the game ended", Most: mostListed, File: EndingsFile}
	a.Sections = append(a.Sections, answer.List(listing, all, columns...))
	const mostParts = 8 // that a bar has colours for
	if len(all) <= mostListed && len(ends) <= mostParts && all[0].Cell == all[len(all)-1].Cell {
		a.Figures = append(a.Figures, endingsFigure(e, all, ends))
	}
}

func endingsFigure(e *experiment.Experiment, all []*Wins, ends []int) answer.Figure {
	all = study.Filter(all, func(w *Wins) bool { return w.total() > 0 })
	bars := &answer.Bars{Form: answer.Stacked, Value: answer.Axis{Title: "share of its wins", Scale: words.Rates}}
	for _, w := range all {
		bars.Groups.Labels = append(bars.Groups.Labels, w.Winner)
	}
	var panel answer.Panel
	for y, end := range ends {
		bars.Series.Labels = append(bars.Series.Labels, e.Game.Ends[end])
		for x, w := range all {
			share := float64(w.ByEnd[end]) / float64(w.total())
			panel.Entries = append(panel.Entries, answer.Entry{Interval: stats.Interval{Value: share, Low: share, High: share}, X: x, Y: y})
		}
	}
	bars.Panels = []answer.Panel{panel}
	return answer.Figure{
		Name: "endings", Title: "How each winner's games ended", Data: bars,
		Alt: fmt.Sprintf("A bar for each of %s, cut into the ways in which it won.", words.Plural(len(all), "winner")),
	}
}
