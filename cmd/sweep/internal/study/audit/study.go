// Package audit is the study behind `sweep audit`: it asks whether a cell's score
// survives better play, by seating the rungs of a ladder in place of its agents.
//
// Each side has a [Ladder] of agents, the weakest first (ladder.go). From those a cell gets
// its tests (tests.go). A test is a line-up, with another that it is measured from: every
// side on one rung, one side alone on its top rung, one side a step ahead, or one side
// denied a kind of move. A trial plays line-ups on the same deals, and sums their
// differences (trial.go). Each cell has two (audit.go). The first plays only as given and
// the top level, and has first call on the budget. The second plays every line-up.
//
// A verdict is made of two claims (verdict.go): that the score stays within the tolerance on
// the top level, and that the top rung is better play than the agents given. No ladder
// shows what lies above it, so "holds" is always worded with how far up, and with whether
// the last step still paid (findings.go). A [roster] has a verdict on each matchup (roster.go).
package audit

import (
	"cmp"
	"context"
	"fmt"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/cmd/sweep/internal/study/roster"
)

// Kind declares the study.
var Kind = &study.Kind{
	Name:  "audit",
	Short: "Test whether a result survives better play",
	Long: `Audit plays each cell again with stronger agents: the rungs of a ladder, which is
the game's own, the policy search at rising efforts, or the one that [audit] lists.
It says how far up the score holds, how much skill pays, and which moves matter.`,
	Example: `  sweep audit ctf.toml --set ammo=3 --set shields=3
  sweep audit ctf.toml --games 20000 --check`,
	Check:      "exit with status 3 unless the result holds under stronger play in every cell",
	Roster:     true,
	Table:      "audit",
	CheckTable: func(f *parse.File) error { return new(Study).readOptions(f) },
	GamesKey:   func(*toml.Node) string { return "audit.budget" },
	GamesHelp:  "play at most `N` games in all",
	Files:      []string{tableFile, roster.MatchupsFile, roster.RosterFile},
	New:        func() study.Study { return &Study{Tolerance: 0.05} },
}

const (
	mostCells = 1000

	// These are the default budgets for one cell. A game with a search takes
	// thousands of times as long as one without.
	cellBudget       = 100_000
	searchCellBudget = 2000
)

// Study is the [audit] table.
type Study struct {
	Budget    int64   `json:"budget"`
	Tolerance float64 `json:"tolerance"`
	// Efforts has the efforts that the table lists, if it does.
	Efforts []int64  `json:"efforts,omitempty"`
	Ladders []Ladder `json:"ladders"` // by side
}

// Read finds each side's ladder, and offers its rungs to every cell.
func (s *Study) Read(f *parse.File, _ *study.Question) error {
	e := f.Experiment
	if e.Game.NoWinners {
		return f.Root.Get("game").Errorf("nobody wins %s, so it has no score to audit; `sweep compare` ranks agents by a metric", e.Game.Name)
	}
	if err := s.readOptions(f); err != nil {
		return err
	}
	if err := s.readLadders(f); err != nil {
		return err
	}
	if err := f.ListCells(); err != nil {
		return err
	}
	if err := checkRoster(f); err != nil {
		return err
	}
	if len(e.Cells) > mostCells {
		return f.Root.Errorf("an audit takes up to %s, and this file has %s; pick the ones that matter with where or --set",
			words.Plural(mostCells, "cell"), words.Count(len(e.Cells)))
	}
	if s.Budget == 0 {
		s.chooseBudget(f)
	}
	// A cell that is refused as it stands is not the fault of a ladder.
	if err := f.NameCells(); err != nil {
		return err
	}
	return s.offerRungs(f)
}

// readOptions reads all but the ladders' agents.
func (s *Study) readOptions(f *parse.File) error {
	table := f.Root.Get("audit")
	return cmp.Or(
		f.Only(table, "budget", "tolerance", "efforts", "ladder"),
		toml.Optional(table.Get("budget"), &s.Budget, toml.Count(experiment.MaxGames)),
		toml.Optional(table.Get("tolerance"), &s.Tolerance, toml.Fraction(0.000001, 0.5)),
		toml.Optional(table.Get("efforts"), &s.Efforts, readEfforts),
	)
}

func (s *Study) chooseBudget(f *parse.File) {
	cells := int64(len(f.Experiment.Cells))
	if !s.seats(isSearch) {
		s.Budget = cells * cellBudget
		return
	}
	s.Budget = cells * searchCellBudget
	if cells > 1 {
		f.Notef("games with search are slow, and the budget for these %s is %s of them; --set picks one cell, and --games sets the budget",
			words.Plural(cells, "cell"), words.Count(s.Budget))
	}
}

// Plan wants a budget that gives every verdict one deal.
func (s *Study) Plan(q *study.Question) (study.Plan, error) {
	e := q.Experiment
	if len(s.Ladders) != len(e.Game.Sides) || s.rungs() == 0 {
		return study.Plan{}, study.ErrDamaged
	}
	if least := leastBudget(e); s.Budget < least {
		return study.Plan{}, fmt.Errorf("%s: a budget of %s is too small, since each cell needs %d; raise it to %s or more",
			e.File, words.Plural(s.Budget, "game"), least/int64(len(e.Cells)), words.Count(least))
	}
	return study.Plan{Games: s.Budget, LastGame: s.Budget, StopsEarly: true, Proves: []experiment.Measure{overview.Score}}, nil
}

func leastBudget(e *experiment.Experiment) int64 {
	if e.Roster != nil {
		return roundGames * int64(len(e.Cells))
	}
	return 2 * int64(len(e.Cells))
}

// Run audits every cell, and describes the result.
func (s *Study) Run(ctx context.Context, games *study.Evaluator) (*answer.Answer, error) {
	if games.Experiment.Roster != nil {
		return s.auditRoster(ctx, games)
	}
	a, err := s.Judge(ctx, games)
	if err != nil {
		return nil, err
	}
	if len(a.lineups.Rows) == 0 {
		return nil, study.ErrNoGames
	}
	return a.describe(games), nil
}
