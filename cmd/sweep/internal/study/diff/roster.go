package diff

import (
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/cmd/sweep/internal/study/roster"
	"sweep/stats"
)

// A matchupChange is a's score against b, from both seats, in both runs. Its Pair is the
// seating in which a comes first.
type matchupChange struct {
	Change
	seating
	cells []int // the numbers of its seatings in the new run
}

// A seating is the names in the first seat and the second, and the words for the other keys.
type seating struct{ a, b, setting string }

func (s seating) name() string { return s.a + " against " + s.b + s.setting }

// hasMatchups reports whether both runs have a roster for the same two sides.
func (d *Diff) hasMatchups() bool {
	old, r := d.Old.Experiment.Roster, d.New.Experiment.Roster
	return old != nil && r != nil && len(r.Sides) == 2 && slices.Equal(old.Sides, r.Sides)
}

// compareMatchups joins the cells that are seatings of one matchup. The chance that any of its
// bounds miss is at most alpha.
func (d *Diff) compareMatchups(alpha float64) {
	e := d.New.Experiment
	keys := e.SettingKeys()
	alpha /= float64(len(d.Pairs))
	var seatings []seating
	pairOf := map[seating]Pair{}
	for _, pair := range d.Pairs {
		names := e.SeatedNames(e.Setting(pair.New.Cell))
		s := seating{names[0], names[1], roster.With(keys, pair.New.Cell)}
		seatings = append(seatings, s)
		pairOf[s] = pair
	}
	for _, s := range seatings {
		first := pairOf[s]
		second, found := pairOf[seating{s.b, s.a, s.setting}]
		if !found || slices.Index(e.Roster.Names, s.a) >= slices.Index(e.Roster.Names, s.b) {
			continue
		}
		if min(first.Old.Finished, second.Old.Finished, first.New.Finished, second.New.Finished) == 0 {
			continue
		}
		m := &matchupChange{Change{Pair: first}, s, []int{first.New.Cell.Number, second.New.Cell.Number}}
		var terms []term
		for seat, pair := range []Pair{first, second} {
			score := &goal.Subject{Measure: overview.Score, Side: e.Roster.Sides[seat]}
			terms = append(terms, term{pair, score, score})
		}
		// Each seating has a share of the error.
		d.bound(&m.Change, terms, 2*alpha, func(alpha float64) (bracket, bracket) {
			return bothSeats(d.Old, first.Old, second.Old, alpha/2), bothSeats(d.New, first.New, second.New, alpha/2)
		})
		d.matchups = append(d.matchups, m)
	}
}

// bothSeats bounds the mean of a name's score in two seatings. They share their deals, so it
// averages their bounds.
func bothSeats(run *summary.Summary, first, second *summary.Row, alpha float64) (both bracket) {
	for seat, row := range []*summary.Row{first, second} {
		score := row.Evidence(run.Experiment, overview.Score, run.Experiment.Roster.Sides[seat])
		one := newBracket(score, !run.Sequential, alpha)
		both = bracket{both.recorded + one.recorded/2, plusHalf(both.low, one.low), plusHalf(both.high, one.high)}
	}
	return both
}

func plusHalf(sum, in stats.Interval) stats.Interval {
	return stats.Interval{Value: sum.Value + in.Value/2, Low: sum.Low + in.Low/2, High: sum.High + in.High/2}
}

// rankedMatchups returns those that moved first, and each kind by size.
func (d *Diff) rankedMatchups() []*matchupChange {
	return slices.SortedStableFunc(slices.Values(d.matchups), func(x, y *matchupChange) int { return byMove(&x.Change, &y.Change) })
}

// showMatchups puts the matchups ahead of the cells.
func (d *Diff) showMatchups(a *answer.Answer) {
	if d.matchups == nil {
		return
	}
	type column = answer.Column[*matchupChange]
	link := func(m *matchupChange) answer.Link { return answer.Link{Names: []string{m.name()}, Cell: m.cells[0]} }
	columns := slices.Concat(
		answer.KeyColumns(d.New.Experiment.SettingKeys(), func(m *matchupChange) *experiment.Cell { return m.Pair.New.Cell }),
		[]column{
			answer.TextColumn("a", func(m *matchupChange) string { return m.a }).Linked(link),
			answer.TextColumn("b", func(m *matchupChange) string { return m.b }),
			answer.FigureColumn("old", func(m *matchupChange) (float64, bool) { return m.Before.Value, true }),
			answer.FigureColumn("new", func(m *matchupChange) (float64, bool) { return m.After.Value, true }),
			{Heading: "old", Text: func(m *matchupChange) string { return words.Rates.Rough(m.Before.Value) }},
			{Heading: "new", Text: func(m *matchupChange) string { return words.Rates.Rough(m.After.Value) }},
			{Heading: words.Rates.Heading("change"), Text: func(m *matchupChange) string { return words.Rates.Difference(m.Bounds) }},
		},
		answer.BoundsColumns("difference", func(m *matchupChange) (stats.Interval, bool) { return m.Bounds, true }),
		[]column{answer.VerdictColumn(func(m *matchupChange) stats.Verdict { return m.Verdict() })},
	)
	a.Tables = append(a.Tables, answer.NewTable("matchups", d.matchups, columns...))

	ranked := d.rankedMatchups()
	moved := study.Filter(ranked, (*matchupChange).Moved)
	listing := answer.Listing{Heading: "Matchups, with a's score from both seats", Most: briefRows, File: "the " + roster.MatchupsFile + " that --out writes"}
	section := answer.List(listing, ranked, columns...)
	a.Sections = slices.Insert(a.Sections, 0, section)
	a.Brief = slices.Insert(a.Brief, 0, answer.Plain(section))

	all := words.Plural(len(d.matchups), "matchup")
	sentence := fmt.Sprintf("Of %s, none is shown to have moved.", all)
	if moved != nil {
		m := moved[0]
		sentence = fmt.Sprintf("Of %s, %s moved. The most was %s, from %s to %s.", all, words.Count(len(moved)),
			m.name(), words.Rates.Rough(m.Before.Value), words.Rates.Rough(m.After.Value))
	}
	a.Findings = slices.Insert(study.First(a.Findings, 3), 0, sentence)
}
