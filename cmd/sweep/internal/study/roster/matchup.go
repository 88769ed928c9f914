// Package roster plays and describes the matchups of a [roster], for any study.
//
// A [Matchup] is some names at one table, in every seating and on the same deals, so that a deal
// is one observation (matchup.go). Each has deals of its own, and so matchups can be pooled.
// A [Tournament] is all the matchups of one setting. It has a [Result] for each pair, each name
// against the field, each seat and each other goal, which [Tournament.Judge] bounds from the
// matchups' evidence (tournament.go). [Prove] plays until the goals are decided (prove.go).
// A file with no roster can be proved in the same way: each setting then has one matchup, which
// is its one cell, and has no names.
//
// A [View] makes an answer's tables, figures and sentences of tournaments. It reads only their
// evidence, so the games may have been played anywhere.
package roster

import (
	"context"
	"errors"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/stats"
)

var score = experiment.Measure{Stat: experiment.Score}

// A Matchup is what the games show of one of [experiment.Roster.Tables].
type Matchup struct {
	Names          []int
	Games, Crashes int64
	// Each observation is a deal's mean over the seatings. Scores is like Names, Seats is like
	// the roster's Sides, and Measures is like the experiment's Goals, with a mean in place of a percentile.
	Scores, Seats, Measures []stats.Evidence

	// Cell is the index of its first seating, among the listed cells or else the invented ones.
	Cell int
	// Numbers has those of its seatings' cells.
	Numbers []int
	deals   int64
	batch   study.Batch // its Differences are the Scores, then the Seats, then the Measures

	// together has the games of all seatings, if e has no roster, or a goal on a percentile.
	together *summary.Row
	e        *experiment.Experiment

	// These are set by [Matchup.MeasureFrom].
	base   *Matchup
	change *study.Difference
}

// isMirror reports whether a name meets itself.
func (m *Matchup) isMirror() bool { return m.Names[0] == m.Names[1] }

// Listed returns a tournament for each setting of an experiment that has a roster.
func Listed(e *experiment.Experiment) (tournaments []*Tournament) {
	tables := e.Roster.Tables()
	for next := 0; next < len(e.Cells); {
		var matchups []*Matchup
		for _, table := range tables {
			cells := e.Cells[next : next+len(experiment.Seatings(table))]
			m := newMatchup(e, table, cells, func(seating int) *experiment.Scenario { return e.Scenario(&cells[seating]) })
			m.Cell = next
			matchups = append(matchups, m)
			next += len(cells)
		}
		tournaments = append(tournaments, NewTournament(e, &e.Cells[matchups[0].Cell], matchups))
	}
	return tournaments
}

// Invent returns the matchup of one table at any setting, with no games yet.
func Invent(games *study.Evaluator, setting experiment.Setting, table []int) (*Matchup, error) {
	var cells []*experiment.Invented
	for _, seating := range experiment.Seatings(table) {
		cell, err := games.Invent(games.Experiment.Seat(setting, seating))
		if err != nil {
			return nil, err
		}
		if cell.Refusal != "" {
			return nil, errors.New(cell.Refusal)
		}
		cells = append(cells, cell)
	}
	e := games.Experiment.WithCells(cells)
	m := newMatchup(e, table, e.Cells, func(seating int) *experiment.Scenario { return games.Scenario(cells[seating]) })
	m.Cell = cells[0].Number - len(games.Experiment.Cells) - 1
	return m, nil
}

// InventAll returns the tournament of any setting. Tables show it under the keys of a listed cell.
func InventAll(games *study.Evaluator, setting experiment.Setting, listed *experiment.Cell) (*Tournament, error) {
	var matchups []*Matchup
	for _, table := range games.Experiment.Roster.Tables() {
		m, err := Invent(games, setting, table)
		if err != nil {
			return nil, err
		}
		matchups = append(matchups, m)
	}
	return NewTournament(games.Experiment, listed, matchups), nil
}

// Gather returns an experiment with only the cells of some invented tournaments, for [Summarise].
func Gather(games *study.Evaluator, tournaments ...*Tournament) *experiment.Experiment {
	all := games.Invented()
	var cells []*experiment.Invented
	for _, m := range Matchups(tournaments) {
		own := all[m.Cell:][:len(m.batch.Totals)]
		m.Cell = len(cells)
		cells = append(cells, own...)
	}
	return games.Experiment.WithCells(cells)
}

// newMatchup takes a cell of e for each seating.
func newMatchup(e *experiment.Experiment, table []int, cells []experiment.Cell, scenario func(seating int) *experiment.Scenario) *Matchup {
	m := &Matchup{Names: table, e: e}
	if e.Roster == nil || slices.ContainsFunc(e.Goals, func(g experiment.Goal) bool { return g.Measure.Stat == experiment.Percentile }) {
		m.together = &summary.Row{Cell: &cells[0]}
	}
	for seating := range cells {
		m.batch.Totals = append(m.batch.Totals, &study.Total{Scenario: scenario(seating)})
		m.Numbers = append(m.Numbers, cells[seating].Number)
	}
	if e.Roster != nil {
		m.addDifferences(cells)
	}
	m.gather()
	return m
}

// addDifferences asks for the Scores, the Seats and the Measures.
func (m *Matchup) addDifferences(cells []experiment.Cell) {
	e, table := m.e, m.Names
	// A mirror's one seating stands for all of them.
	add := func(measure experiment.Measure, sideIn func(seating int) int) {
		var terms []study.Term
		for seating := range table {
			i := seating % len(cells)
			terms = append(terms, study.Term{Total: m.batch.Totals[i], Measure: measure, Side: sideIn(seating), Cell: &cells[i]})
		}
		m.batch.Differences = append(m.batch.Differences, &study.Difference{A: study.NewArm(e, terms...)})
	}
	sides := e.Roster.Sides
	for place := range table {
		add(score, func(seating int) int { return sides[(place+seating)%len(sides)] })
	}
	for _, side := range sides {
		add(score, func(int) int { return side })
	}
	for _, g := range e.Goals {
		add(g.Measure.OrMean(), func(int) int { return e.Side })
	}
}

// gather brings the evidence up to date.
func (m *Matchup) gather() {
	var all []stats.Evidence
	for _, d := range m.batch.Differences {
		all = append(all, d.Evidence())
	}
	seats := len(m.Names)
	m.Scores = all[:seats]
	m.Seats = all[seats : 2*seats]
	m.Measures = all[2*seats:]
	m.Games, m.Crashes = 0, 0
	for _, total := range m.batch.Totals {
		m.Games += total.Tally.Games
		m.Crashes += total.Tally.Crashes.Games
	}
	if m.together != nil {
		var games tally.Tally
		for _, total := range m.batch.Totals {
			games.Merge(&total.Tally)
		}
		m.together = summary.NewRow(m.e, m.together.Cell, &games)
	}
}

// boundPercentile bounds one over the games of all seatings. It reports false if none has a value.
func (m *Matchup) boundPercentile(measure experiment.Measure, alpha float64) (stats.Interval, bool) {
	if m.together.Metrics[measure.Index].N == 0 {
		return stats.Interval{Low: math.Inf(-1), High: math.Inf(1)}, false
	}
	return m.together.BoundPercentile(m.e, measure, int64(len(experiment.Seatings(m.Names))), alpha), true
}

// MeasureFrom has another matchup of the same names played whenever this one is, and only then.
func (m *Matchup) MeasureFrom(base *Matchup) {
	m.base = base
	m.change = &study.Difference{A: m.batch.Differences[0].A, B: base.batch.Differences[0].A}
}

// Change returns the first name's score, less that in the matchup which it is measured from.
func (m *Matchup) Change() stats.Evidence { return m.change.Evidence() }

// Play adds a span of deals to each of some matchups.
func Play(ctx context.Context, games *study.Evaluator, matchups []*Matchup, spanOf func(*Matchup) tally.Span) error {
	return games.Run(ctx, len(matchups), nil, func(task *study.Task, i int) error {
		m := matchups[i]
		span := spanOf(m)
		if span.Len() == 0 {
			return nil
		}
		batch := m.batch
		if m.base != nil {
			batch.Differences = slices.Concat(batch.Differences, m.base.batch.Differences, []*study.Difference{m.change})
			defer m.base.gather()
		}
		_, err := task.Play(&batch, span)
		m.deals += span.Len()
		m.gather()
		return err
	})
}

// Matchups returns those of some tournaments.
func Matchups(tournaments []*Tournament) (all []*Matchup) {
	for _, t := range tournaments {
		all = append(all, t.Matchups...)
	}
	return all
}

// Games adds up those of some matchups.
func Games(matchups []*Matchup) (games int64) {
	for _, m := range matchups {
		games += m.Games
	}
	return games
}

// Wins counts each name's wins over the others, by ending. It must come before [Summarise].
func Wins(e *experiment.Experiment, tournaments []*Tournament) (all []*overview.Wins) {
	sides, ends := len(e.Game.Sides), len(e.Game.Ends)
	for _, t := range tournaments {
		var byName []*overview.Wins
		for _, name := range e.Roster.Names {
			byName = append(byName, &overview.Wins{Cell: t.Cell, Winner: name, ByEnd: make([]int64, ends)})
		}
		for _, m := range study.Filter(t.Matchups, func(m *Matchup) bool { return !m.isMirror() }) {
			for i, seating := range experiment.Seatings(m.Names) {
				for seat, name := range seating {
					byEnd := m.batch.Totals[i].Tally.WinsByEnd(e.Roster.Sides[seat], sides, ends)
					if byEnd == nil {
						return nil
					}
					for end, wins := range byEnd {
						byName[name].ByEnd[end] += wins
					}
				}
			}
		}
		all = append(all, byName...)
	}
	return all
}

// Summarise returns a row for each seating of some tournaments, which can then play no more.
// If they were invented, e has the invented cells.
func Summarise(e *experiment.Experiment, tournaments []*Tournament) *summary.Summary {
	rows := summary.New(e)
	for _, m := range Matchups(tournaments) {
		for seating, total := range m.batch.Totals {
			rows.SetRow(m.Cell+seating, &total.Tally, total.Stale)
		}
		m.batch = study.Batch{}
	}
	rows.Finish()
	return rows
}
