// Package toy is a whole study, kept small, for tests and as a pattern. It
// finds by bisection the value of one key at which the game is fair, so each of its
// rounds asks for a cell that depends on the round before.
package toy

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/sim"
	"sweep/stats"
)

// Kind declares the study.
var Kind = &study.Kind{
	Name:     "bisect",
	Short:    "Find the value of a key at which the game is fair",
	Check:    "exit with status 3 unless the last value tried is proved fair",
	Table:    "bisect",
	GamesKey: func(*toml.Node) string { return "games_per_cell" },
	Files:    []string{"bisect.csv"},
	New:      func() study.Study { return &Study{Rounds: 6} },
}

// Study is the [bisect] table.
type Study struct {
	Rounds int64 `json:"rounds"`
}

// Read wants a grid whose first key has two values: the ends of the search.
func (s *Study) Read(f *parse.File, _ *study.Question) error {
	table := f.Root.Get("bisect")
	if err := f.Only(table, "rounds"); err != nil {
		return err
	}
	if err := toml.Optional(table.Get("rounds"), &s.Rounds, toml.Count(30)); err != nil {
		return err
	}
	return f.ListCells()
}

// Plan allows a cell for each round, and the last one twice.
func (s *Study) Plan(q *study.Question) (study.Plan, error) {
	e := q.Experiment
	if key := e.Keys[0]; len(e.Cells) != 2 || len(key.Values) != 2 || !key.Numeric() {
		return study.Plan{}, fmt.Errorf("%s: give the first key under [grid] two numbers, and sweep nothing else", e.File)
	}
	return study.Plan{Games: (s.Rounds + 1) * e.GamesPerCell, LastGame: 2 * e.GamesPerCell}, nil
}

// A round is one value of the key, with its games.
type round struct {
	cell  *experiment.Invented
	total study.Total
}

// Run bisects, and then doubles the games of the last cell.
func (s *Study) Run(ctx context.Context, games *study.Evaluator) (*answer.Answer, error) {
	rounds, err := s.bisect(ctx, games)
	if err != nil {
		return nil, err
	}
	each := games.Experiment.GamesPerCell
	if err := play(ctx, games, rounds[len(rounds)-1], tally.Span{After: each, Last: 2 * each}); err != nil {
		return nil, err
	}
	var cells []*experiment.Invented
	for _, r := range rounds {
		cells = append(cells, r.cell)
	}
	rows := summary.New(games.Experiment.WithCells(cells))
	for i, r := range rounds {
		rows.SetRow(i, &r.total.Tally, r.total.Stale)
	}
	rows.Finish()
	if len(rows.Rows) == 0 {
		return nil, study.ErrNoGames
	}
	return describe(games, rows), nil
}

func play(ctx context.Context, games *study.Evaluator, r *round, span tally.Span) error {
	return games.Run(ctx, 1, nil, func(task *study.Task, _ int) error {
		_, err := task.Play(&study.Batch{Totals: []*study.Total{&r.total}}, span)
		return err
	})
}

// bisect takes the score to rise with the key.
func (s *Study) bisect(ctx context.Context, games *study.Evaluator) (rounds []*round, err error) {
	e := games.Experiment
	key := e.Keys[0]
	low, _ := key.Values[0].Number()
	high, _ := key.Values[1].Number()
	for range s.Rounds {
		middle := (low + high) / 2
		setting := e.Setting(&e.Cells[0])
		setting.Values[key.Name] = sim.NumberValue(middle)
		cell, err := games.Invent(setting)
		if err != nil {
			return nil, err
		}
		if cell.Refusal != "" {
			return nil, errors.New(cell.Refusal)
		}
		r := &round{cell: cell, total: study.Total{Scenario: games.Scenario(cell)}}
		rounds = append(rounds, r)
		err = play(ctx, games, r, tally.Span{Last: e.GamesPerCell})
		if err != nil || games.Unfinished() {
			return rounds, err
		}
		if r.total.Tally.Score(e.Side).Mean < e.Target(&e.Cells[0]) {
			low = middle
		} else {
			high = middle
		}
	}
	return rounds, nil
}

func describe(games *study.Evaluator, rows *summary.Summary) *answer.Answer {
	e := rows.Experiment
	columns := slices.Concat(
		[]answer.Column[*summary.Row]{answer.CountColumn("round", func(row *summary.Row) int64 { return int64(row.Index + 1) })},
		answer.KeyColumns(e.Keys[:1], func(row *summary.Row) *experiment.Cell { return row.Cell }),
		[]answer.Column[*summary.Row]{answer.FigureColumn("score", func(row *summary.Row) (float64, bool) { return row.Score.Value, true })},
	)
	v := overview.NewView(rows)
	a := v.Begin(games, answer.NewTable("bisect", rows.Rows, columns...))
	v.DrawRates(a)
	a.Brief = []answer.Part{v.Brief()}

	// Which cell comes last depends on the games, so the error is shared among all that could.
	last := rows.Rows[len(rows.Rows)-1]
	score := last.Evidence(e, overview.Score, e.Side).Bound(stats.ErrorShare(e.Confidence, 1<<len(rows.Rows)))
	a.Findings = []string{fmt.Sprintf("The search ended at %s, where the score is %s.", e.Label(last.Cell), words.Rates.Full(score))}
	a.Guarantee = answer.AllAtOnce(e.Confidence)
	a.Cells.Feature(last)
	target := e.Target(last.Cell)
	fair := stats.Within(target-e.Fair.Tolerance, target+e.Fair.Tolerance)
	a.Check.Add(fair.Judge(score), "the last value is not proved fair")
	return a
}
