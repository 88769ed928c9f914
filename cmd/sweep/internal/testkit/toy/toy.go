// Package toy is a whole study, kept small, for tests and as a pattern. It
// finds by bisection the value of one key at which the game is fair, so each of its
// rounds asks for a cell that depends on the round before.
package toy

import (
	"context"
	"errors"
	"fmt"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/sim"
)

// Kind declares the study.
var Kind = &study.Kind{
	Name:     "bisect",
	Short:    "Find the value of a key at which the game is fair",
	Check:    "exit with status 3 unless the last value tried is fair",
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

// Run bisects, and then doubles the games of the last cell.
func (s *Study) Run(ctx context.Context, games *study.Evaluator) (*answer.Answer, error) {
	tried, err := s.bisect(ctx, games)
	if err != nil {
		return nil, err
	}
	orders := make([]study.Order, len(tried))
	for i, cell := range tried {
		orders[i] = study.Order{Scenario: games.Scenario(cell), Span: tally.Span{Last: games.Experiment.GamesPerCell}}
	}
	orders[len(orders)-1].Last *= 2
	deliveries, err := games.Play(ctx, orders)
	if err != nil {
		return nil, err
	}
	rows := summary.New(games.Experiment.WithCells(tried))
	for i, d := range deliveries {
		rows.SetRow(i, d.Tally, d.Stale)
	}
	rows.Finish()
	if len(rows.Rows) == 0 {
		return nil, study.ErrNoGames
	}
	return describe(games, rows), nil
}

// bisect takes the score to rise with the key.
func (s *Study) bisect(ctx context.Context, games *study.Evaluator) (tried []*experiment.Invented, err error) {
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
		tried = append(tried, cell)
		deliveries, err := games.Play(ctx, []study.Order{{Scenario: games.Scenario(cell), Span: tally.Span{Last: e.GamesPerCell}}})
		if err != nil {
			return nil, err
		}
		if games.Unfinished() {
			break
		}
		if deliveries[0].Tally.Score(e.Side).Mean < e.Target(&e.Cells[0]) {
			low = middle
		} else {
			high = middle
		}
	}
	return tried, nil
}

func describe(games *study.Evaluator, rows *summary.Summary) *answer.Answer {
	e, key := rows.Experiment, rows.Experiment.Keys[0]
	var rounds [][]sim.Value
	for i, row := range rows.Rows {
		rounds = append(rounds, []sim.Value{sim.IntValue(i + 1), key.Value(row.Cell.At), table.Statistic(row.Score.Value)})
	}
	own := answer.Table{File: "bisect.csv", Field: "rounds", Table: table.FromRows([]string{"round", key.Name, "score"}, rounds)}
	v := overview.NewView(rows)
	a := v.Begin(games, own)
	last := rows.Rows[len(rows.Rows)-1]
	a.Findings = []string{fmt.Sprintf("The search ended at %s, where the score is %s.", e.Label(last.Cell), words.Rates.Full(last.Score))}
	a.Brief = []answer.Part{v.Brief()}
	a.Cells.Feature(last)
	if rows.Unfairness(last) > e.Fair.Tolerance {
		a.CheckFailure = "the last value is not fair"
	}
	return a
}
