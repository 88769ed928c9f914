// Package balance is the study behind `sweep balance`: it finds the settings at
// which a game is fair.
//
// A cell has goals: the file's [goals], or else a fair score, and those that `require` makes
// (require.go). A setting is the cells that differ only along `across`. Each setting is a task,
// which plays its open cells from look to look (balance.go). After each look a cell's goals are
// bounded, with the error shared among all goals of all cells (judge.go). A setting is balanced
// once every goal of every cell is proved, and stops at the first that is disproved. With `find`,
// the settings instead take turns, the most promising first (find.go).
//
// The other files make the answer: sentences, tables, figures and the next step.
package balance

import (
	"cmp"
	"context"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/roster"
)

// Kind declares the study.
var Kind = &study.Kind{
	Name:  "balance",
	Short: "Find the settings at which a game is fair",
	Long: `Balance finds the settings whose score lies within the band that [balance] sets,
by default 2 points either side of an equal share, or that meet all of [goals].
It drops a cell once that is clearly outside, and spends its games on the close ones.`,
	Example: `  sweep balance ctf.toml
  sweep balance ctf.toml --set ammo=4 --set shields=4 --check`,
	Check:      "exit with status 3 unless every cell is balanced, or as many settings as find asks for",
	Table:      "balance",
	CheckTable: checkTable,
	GamesKey:   study.MaxGames,
	Files:      []string{"balance.csv", roster.GoalsFile},
	Roster:     true,
	GamesHelp:  "play at most `N` games in each cell; with a roster, N deals of each matchup from every seat",
	New:        func() study.Study { return &Study{} },
}

// Study is the [balance] table. Its target and tolerance say what is fair in every
// study, so they are the experiment's.
type Study struct {
	Across  []int  `json:"across,omitempty"` // indexes of keys, with all that are zipped to them
	Require string `json:"require,omitempty"`
	// Find is how many proved settings end the run, or 0 to judge them all.
	Find int64 `json:"find,omitempty"`
}

// Read lists the cells so that a sample has all of `across` at each setting.
func (s *Study) Read(f *parse.File, q *study.Question) error {
	if err := s.readTable(f); err != nil {
		return err
	}
	if f.Experiment.Roster != nil {
		return readRoster(f)
	}
	if err := f.ListCells(s.Across...); err != nil {
		return err
	}
	if f.Experiment.Game.NoWinners && f.Experiment.Goals == nil {
		lead := f.Experiment.MeasureName(f.Experiment.MainMeasure())
		return f.Root.Errorf("nobody wins this game, so it has no score to balance; say what you want under [goals], "+
			"as in %s = { min = 10, max = 20 }", lead)
	}
	if err := s.tryRequirement(f); err != nil {
		return err
	}
	require, err := f.ReadRequire(q.Check)
	if err != nil {
		return err
	}
	noteHopelessGoals(f, goal.Stated(f.Experiment, require.Goals))
	return nil
}

func checkTable(f *parse.File) error {
	var s Study
	if err := s.readTable(f); err != nil {
		return err
	}
	return s.tryRequirement(f)
}

func (s *Study) readTable(f *parse.File) error {
	table, fair := f.Root.Get("balance"), &f.Experiment.Fair
	for _, key := range []string{"target", "tolerance"} {
		if node := table.Get(key); node != nil && f.Experiment.Goals != nil {
			return node.Errorf("this cannot go with [goals]; remove it, and state the fair range there, " +
				"as in score = { min = 0.48, max = 0.52 }")
		}
	}
	return cmp.Or(
		f.Only(table, "target", "tolerance", "across", "require", "find"),
		toml.Optional(table.Get("find"), &s.Find, toml.Count(space.MaxCells)),
		toml.Optional(table.Get("target"), &fair.Target, toml.Fraction(0.000001, 0.999999)),
		toml.Optional(table.Get("tolerance"), &fair.Tolerance, toml.Fraction(0.000001, 0.5)),
		toml.Optional(table.Get("across"), &s.Across, f.Linked),
		toml.Optional(table.Get("require"), &s.Require, (*toml.Node).Text),
	)
}

// Plan allows every cell the cap.
func (s *Study) Plan(q *study.Question) (study.Plan, error) {
	e := q.Experiment
	for _, key := range s.Across {
		if key < 0 || key >= len(e.Keys) {
			return study.Plan{}, study.ErrDamaged
		}
	}
	require, err := newRequirement(e, s.Require)
	if err != nil {
		return study.Plan{}, err
	}
	plan := study.Plan{Games: int64(len(e.Cells)) * e.MaxGames, LastGame: e.MaxGames, StopsEarly: true}
	for _, g := range append(goal.Listed(e, &e.Cells[0]), require.goals...) {
		plan.Proves = append(plan.Proves, g.Measure)
	}
	return plan, nil
}

// Run judges the settings, and describes them.
func (s *Study) Run(ctx context.Context, games *study.Evaluator) (*answer.Answer, error) {
	if games.Experiment.Roster != nil {
		return balanceRoster(ctx, games)
	}
	b, err := s.Judge(ctx, games)
	if err != nil {
		return nil, err
	}
	if len(b.Summary.Rows) == 0 {
		return nil, study.ErrNoGames
	}
	return describe(games, b), nil
}
