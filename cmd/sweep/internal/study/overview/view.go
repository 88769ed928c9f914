// Package overview has the words and tables about a run's cells that all studies share.
//
// A study wraps its finished rows in a [View], and starts its answer with [View.Begin]. That
// has summary.csv, every cell in the appendix, and the warnings that any study owes: of an
// unfinished run, stale games, forfeits and crashes (answer.go and crashes.go). The study then
// asks for whatever else suits it: the usual charts, the effects of keys, the cells as a
// terminal shows them (tables.go), or each seat's score (seats.go).
//
// Where a study's results decided when its cells stopped, only its own bounds hold. The tables
// here then give estimates alone, so that no figure has two intervals.
package overview

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
)

// The measures that every game has.
var (
	WinRate = experiment.Measure{Stat: experiment.WinRate}
	Score   = experiment.Measure{Stat: experiment.Score}
)

// A Format is one of a scale's ways to write a figure, such as [words.Scale.Full].
type Format func(words.Scale, stats.Interval) string

// Tied reports whether two figures differ by no more than the rounding of arithmetic,
// as the distances of 40% and 60% from a half do.
func Tied(a, b float64) bool { return a == b || math.Abs(a-b) < 1e-13*max(1, math.Abs(a)) }

// A View is a summary with what its descriptions have in common.
type View struct {
	*summary.Summary
	Swept []experiment.Key
	Leads []experiment.Measure

	draws bool  // whether any game was drawn, so that the score is worth showing
	seats bool  // whether any cell has three rivals, so that one score does not tell the rest
	ends  []int // worth showing: the game's own, and the forfeits that occurred
}

// NewView takes a finished summary that has rows.
func NewView(s *summary.Summary) *View {
	e := s.Experiment
	v := &View{Summary: s, Swept: e.Swept(), Leads: e.Leads(), draws: s.HasDraws()}
	v.seats = e.Contest() && slices.ContainsFunc(s.Rows, func(row *summary.Row) bool { return e.Rivals(row.Cell) >= 3 })
	for end := range e.Game.Ends {
		if end < e.OwnEnds || v.firstWith(end) != nil {
			v.ends = append(v.ends, end)
		}
	}
	if len(v.ends) == 1 { // its counts would be the games
		v.ends = nil
	}
	return v
}

// firstWith returns the first row in which a game had an ending, or nil.
func (v *View) firstWith(end int) *summary.Row {
	for _, row := range v.Rows {
		if row.Ends[end].Games > 0 {
			return row
		}
	}
	return nil
}

// EndColumns counts the games with each ending that is worth showing.
func EndColumns[R any](v *View, rowOf func(R) *summary.Row) (columns []answer.Column[R]) {
	for _, end := range v.ends {
		columns = append(columns, answer.CountColumn(v.Experiment.Game.Ends[end], func(r R) int64 {
			return rowOf(r).Ends[end].Games
		}))
	}
	return columns
}

// Fairness returns the measure by which a cell is fair. Without draws the score
// is the win rate, which is the plainer word. A game that nobody wins has only its
// leading metric.
func (v *View) Fairness() experiment.Measure {
	if v.Experiment.Game.NoWinners {
		return v.Leads[0]
	}
	if v.draws {
		return Score
	}
	return WinRate
}

// Label names a measure of the experiment's side.
func (v *View) Label(m experiment.Measure) string {
	return v.Experiment.MeasureLabel(v.Experiment.Side, m)
}

// Phrase is [View.Label] for a sentence. It takes no article before it.
func (v *View) Phrase(m experiment.Measure) string {
	return v.Experiment.MeasurePhrase(v.Experiment.Side, m)
}

// Target words the fair score.
func (v *View) Target() string {
	if target, shared := v.SharedTarget(); shared {
		return words.Percent(math.Round(target*1e4) / 1e4)
	}
	return "an equal share"
}

// Figure words a measure of a row.
func (v *View) Figure(row *summary.Row, m experiment.Measure, format Format) string {
	in, ok := v.Interval(row, m)
	switch {
	case !ok:
		return "none"
	case v.Sequential, m.Stat == experiment.Mean && row.Sample(m).N == 1: // one value says nothing of the spread
		return m.Scale().Rough(in.Value)
	}
	return format(m.Scale(), in)
}

// Ranked returns the rows that have a measure, the lowest first.
func (v *View) Ranked(m experiment.Measure) []*summary.Row {
	rows := study.Filter(v.Rows, func(row *summary.Row) bool { return row.Sample(m).N > 0 })
	slices.SortStableFunc(rows, func(a, b *summary.Row) int { return cmp.Compare(a.Sample(m).Mean, b.Sample(m).Mean) })
	return rows
}

// OnlyForTheseAgents follows a proof that some goals are met.
const OnlyForTheseAgents = "That is for the agents that played; `sweep audit` tests whether it survives better play."

// FixedAgents ends a subtitle with the agents that are the same in every cell, which
// no table has a column for.
func FixedAgents(e *experiment.Experiment) string {
	var parts []string
	for side, s := range e.Game.Sides {
		if agents := e.Agents[side]; len(agents) == 1 && !agents[0].Empty() && agents[0].Name != experiment.UnnamedPolicy {
			parts = append(parts, agents[0].Name+" as "+s.Name)
		}
	}
	if parts == nil {
		return ""
	}
	return "; " + strings.Join(parts, ", ")
}
