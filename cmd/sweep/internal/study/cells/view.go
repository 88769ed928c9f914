// Package cells has the words and tables about a run's cells that all studies share.
package cells

import (
	"fmt"
	"math"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/space"
	"sweep/cmd/sweep/internal/summary"
	"sweep/cmd/sweep/internal/words"
	"sweep/stats"
)

// The measures that every game has.
var (
	WinRate = experiment.Measure{Stat: experiment.WinRate}
	Score   = experiment.Measure{Stat: experiment.Score}
)

// A View is a summary with what its descriptions have in common.
type View struct {
	*summary.Summary
	Swept []space.Key
	Leads []experiment.Measure

	draws bool  // whether any game was drawn, so that the score is worth showing
	ends  []int // worth showing: the game's own, and the forfeits that occurred
}

// NewView takes a finished summary that has rows.
func NewView(s *summary.Summary) *View {
	e := s.Experiment
	v := &View{Summary: s, Swept: e.Swept(), Leads: e.Leads(), draws: s.HasDraws()}
	for end := range e.Game.Ends {
		if end < e.OwnEnds || v.firstWith(end) != nil {
			v.ends = append(v.ends, end)
		}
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
// is the win rate, which is the plainer word.
func (v *View) Fairness() experiment.Measure {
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

// Figure words a measure of a row, in one of its scale's forms.
func (v *View) Figure(row *summary.Row, m experiment.Measure, format func(words.Scale, stats.Interval) string) string {
	if in, ok := v.Interval(row, m); ok {
		return format(m.Scale(), in)
	}
	return "none"
}
