// Package overview has the words and tables about a run's cells that all studies share.
package overview

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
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

	listsEffects bool
}

// NewView takes a finished summary that has rows.
func NewView(s *summary.Summary) *View {
	e := s.Experiment
	v := &View{Summary: s, Swept: e.Swept(), Leads: e.Leads(), draws: s.HasDraws()}
	v.seats = v.Contest() && slices.ContainsFunc(s.Rows, func(row *summary.Row) bool { return e.Rivals(row.Cell) >= 3 })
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

// eachEnd returns an entry for each end that is worth showing.
func (v *View) eachEnd(entry func(end int) string) []string {
	entries := make([]string, len(v.ends))
	for i, end := range v.ends {
		entries[i] = entry(end)
	}
	return entries
}

// EndNames heads a column for each end that is worth showing.
func (v *View) EndNames() []string {
	return v.eachEnd(func(end int) string { return v.Experiment.Game.Ends[end] })
}

// EndCounts fills the columns of [View.EndNames].
func (v *View) EndCounts(row *summary.Row) []string {
	return v.eachEnd(func(end int) string { return words.Count(row.Ends[end].Games) })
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

// Intervals words the level of confidence.
func (v *View) Intervals() string { return words.Percent(v.Experiment.Confidence) + " intervals" }

// Target words the fair score.
func (v *View) Target() string {
	if target, shared := v.SharedTarget(); shared {
		return words.Percent(math.Round(target*1e4) / 1e4)
	}
	return "an equal share"
}

// OwnTarget words one cell's fair score, for where cells differ in it.
func (v *View) OwnTarget(row *summary.Row) string {
	return fmt.Sprintf("%.3g%%", 100*v.Experiment.Target(row.Cell))
}

// Contest reports whether sides can be more or less fairly matched: not if nobody
// wins, nor if all win together.
func (v *View) Contest() bool {
	return !v.Experiment.Game.NoWinners && !v.Experiment.Game.Cooperative()
}

// Figure words a measure of a row.
func (v *View) Figure(row *summary.Row, m experiment.Measure, format Format) string {
	in, ok := v.Interval(row, m)
	switch {
	case !ok:
		return "none"
	case m.Stat == experiment.Mean && row.Sample(m).N == 1: // one value says nothing of the spread
		return m.Scale().Rough(in.Value)
	}
	return format(m.Scale(), in)
}

// Ranked returns the rows that have a measure, the lowest first.
func (v *View) Ranked(m experiment.Measure) []*summary.Row {
	rows := slices.DeleteFunc(slices.Clone(v.Rows), func(row *summary.Row) bool { return row.Sample(m).N == 0 })
	slices.SortStableFunc(rows, func(a, b *summary.Row) int { return cmp.Compare(a.Sample(m).Mean, b.Sample(m).Mean) })
	return rows
}

// AgentsPlayed names those who sat on a side in any row.
func (v *View) AgentsPlayed(side int) (names []string) {
	for _, row := range v.Rows {
		if agent := v.Experiment.Agent(row.Cell, side); !agent.Empty() {
			names = append(names, agent.Name)
		}
	}
	return words.Distinct(names)
}

// FixedAgents ends a subtitle with the agents that are the same in every cell, which
// no table has a column for.
func (v *View) FixedAgents() string {
	e := v.Experiment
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
