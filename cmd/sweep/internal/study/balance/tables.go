package balance

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/sim"
	"sweep/stats"
)

// table returns balance.csv: the summary with verdicts, and with the bounds that
// stand behind them in place of its own.
func (v *view) table() *table.Table {
	e, plain := v.Experiment, v.Table()
	// Scripts expect the verdict straight after the last first_REASON.
	verdict := len(plain.Columns) - len(e.Columns()) + slices.IndexFunc(e.Columns(), followsVerdict)
	if !slices.ContainsFunc(e.Columns(), followsVerdict) {
		verdict = len(plain.Columns)
	}
	columns := slices.Insert(slices.Clone(plain.Columns), verdict, "verdict")
	missed := len(columns)
	if v.several {
		columns = append(columns, e.FreeColumn("missed"))
	}
	places := make([][]int, len(v.subjects)) // of each subject's value and bounds
	for i, s := range v.subjects {
		for _, name := range s.Columns(e) {
			if !slices.Contains(columns, name) {
				columns = append(columns, name)
			}
			places[i] = append(places[i], slices.Index(columns, name))
		}
	}

	rows := func(yield func([]sim.Value) bool) {
		next := 0
		for summarised := range plain.Rows {
			cell := v.Rows[next].Index
			next++
			values := make([]sim.Value, len(columns))
			copy(values, slices.Insert(summarised, verdict, sim.TextValue(string(v.b.Cells[cell].Verdict))))
			if v.several {
				values[missed] = v.b.Results[cell].MissedValue(e)
			}
			for i, s := range v.subjects {
				fill(values, places[i], v.estimate(cell, s))
			}
			if !yield(values) {
				return
			}
		}
	}
	return &table.Table{Columns: columns, Rows: rows}
}

func followsVerdict(c experiment.Column) bool { return c.Stat > experiment.FirstGame }

// estimate returns a subject's figure in a cell. Where only two rivals are seated, the
// reported side's score alone is judged, and the others' follow from it.
func (v *view) estimate(cell int, s goal.Subject) goal.Estimate {
	e, results := v.Experiment, v.b.Results[cell]
	if c := &e.Cells[cell]; s.Side == e.Side || e.JudgesEverySeat(c) || e.Agent(c, s.Side).Empty() {
		return results.Of(s)
	}
	in := results.Of(goal.Subject{Measure: s.Measure, Side: e.Side})
	if e.TeamName(s.Side) != e.TeamName(e.Side) {
		in.Value, in.Low, in.High = 1-in.Value, 1-in.High, 1-in.Low
	}
	return in
}

// fill puts an estimate in its places, unless the cell has none.
func fill(values []sim.Value, places []int, in goal.Estimate) {
	if in.Absent {
		return
	}
	for i, value := range in.Values() {
		values[places[i]] = value
	}
}

// A listing is some of the settings, under a heading.
type listing struct {
	heading  string
	settings []*Setting
	limit    int
}

func (v *view) listings(limit int) []listing {
	b := v.b
	heading := "Balanced: the " + v.Label(overview.Score) + " is " + v.band()
	if v.stated {
		heading = "Balanced: every goal is met"
	} else if v.several {
		heading = "Balanced: every side's score is " + v.band()
	}
	balanced := b.With(stats.Balanced)
	listings := []listing{
		{heading, balanced, 3 * limit},
		{"Undecided, nearest first", b.With(stats.Undecided), limit},
		{"Ruled out by the requirement " + b.Require, b.where(v.failsRequirement), limit / 2},
	}
	const few = 3
	switch {
	case v.several:
		missing := b.where(func(s *Setting) bool { return s.Culprit != nil && !v.failsRequirement(s) })
		return append(listings, listing{"Ruled out, nearest first", missing, limit})
	case balanced == nil:
		return append(listings,
			listing{"Too high, nearest first", b.With(stats.TooHigh), few},
			listing{"Too low, nearest first", b.With(stats.TooLow), few})
	}
	return listings
}

func (v *view) sections(limit int, format overview.Format) (sections []answer.Section) {
	for _, l := range v.listings(limit) {
		if l.settings == nil {
			continue
		}
		shown := l.settings[:min(l.limit, len(l.settings))]
		s := answer.Section{Heading: l.heading, Grid: v.settingGrid(shown, format)}
		if more := len(l.settings) - len(shown); more > 0 {
			s.Notes = []string{fmt.Sprintf("And %s more, in balance.csv.", words.Count(more))}
		}
		sections = append(sections, s)
	}
	last := &sections[len(sections)-1]
	last.Notes = append(last.Notes, v.notes()...)
	return sections
}

// notes says what the bounds mean.
func (v *view) notes() (notes []string) {
	e := v.Experiment
	if v.stated {
		var goals []string
		for _, g := range goal.Listed(e, &e.Cells[0]) {
			text := e.MeasureName(g.Measure) + " " + g.Range()
			if g.Measure == overview.Score && v.everySeat() {
				text += " for every side"
			}
			goals = append(goals, text)
		}
		notes = append(notes, "The goals: "+strings.Join(goals, "; ")+". A setting stops at its first miss, and may have others.")
	}
	notes = append(notes, fmt.Sprintf("The bounds of all cells hold at once, with %s confidence.", words.Percent(e.Confidence)))
	return notes
}

// settingGrid takes settings that are all ruled out, or of which none is. It shows
// the cell that rules each out, or else its worst.
func (v *view) settingGrid(settings []*Setting, format overview.Format) *answer.Grid {
	e, ruledOut := v.Experiment, settings[0].Culprit != nil
	_, shared := v.SharedTarget()
	showFair := !shared && !v.stated
	showMissed := v.stated && ruledOut && !v.failsRequirement(settings[0])

	g := &answer.Grid{Header: []string{"setting"}, CellNumbers: true, Remarks: showMissed}
	if v.b.Across != nil && ruledOut {
		g.Header = append(g.Header, "ruled out at")
	} else if v.b.Across != nil {
		g.Header = append(g.Header, "worst case")
	}
	g.Text = len(g.Header)
	g.Header = append(g.Header, "cell", "games")
	for _, subject := range v.subjects {
		g.Header = append(g.Header, v.heading(subject))
	}
	if showFair {
		g.Header = append(g.Header, "fair")
	}
	if !v.stated {
		g.Header = append(g.Header, v.EndNames()...)
	}
	if showMissed {
		g.Header = append(g.Header, "missed")
	}

	for _, s := range settings {
		row := shownRow(s)
		entries := []string{settingName(s)}
		if v.b.Across != nil {
			entries = append(entries, v.acrossValues(row))
		}
		entries = append(entries, strconv.Itoa(row.Cell.Number), words.Count(row.Games))
		for _, subject := range v.subjects {
			entries = append(entries, v.estimate(row.Index, subject).Text(subject.Measure.Scale(), format))
		}
		if showFair {
			entries = append(entries, v.OwnTarget(row))
		}
		if !v.stated {
			entries = append(entries, v.EndCounts(row)...)
		}
		if showMissed {
			entries = append(entries, strings.Join(v.b.Results[row.Index].Missed(e), ", "))
		}
		g.Rows = append(g.Rows, entries)
	}
	return g
}

func shownRow(s *Setting) *summary.Row {
	if s.Culprit != nil {
		return s.Culprit
	}
	return s.Worst
}

// heading names a subject in few words.
func (v *view) heading(s goal.Subject) string {
	if s.Measure.Stat == experiment.Ended {
		return v.Experiment.MeasureName(s.Measure)
	}
	return s.Label(v.Experiment)
}
