// Package compare is the study behind `sweep compare`: it ranks agents on the same deals.
//
// A [Contest] is the agents of one side, at one setting, against one opponent. Its agents
// are compared in pairs, and a [Pair] is the mean of one's figure less the other's, deal by
// deal. All pairs share the run's error equally, so their bounds hold at once, at every look.
//
// The work goes in four steps.
//
//   - Reading (read.go) decodes [compare] into a [Study], which is stored with the run, and
//     refuses questions whose answer would mislead.
//   - Scheduling (schedule.go) sorts the cells into settings, and each setting's cells into
//     contests. It plays nothing, so [Study.Plan] uses it too.
//   - Playing (play.go) runs one task for each setting. At each look it asks every contest
//     for the differences that are still open, and plays them as one batch, so a scenario is
//     played once however many pairs draw on it. seats.go makes each agent's arm, which is its
//     mean over the seats and opponents that it is judged by.
//   - Describing (answer.go) puts the contests into findings, listings, files and figures.
//
// A procedure runs one contest, and words its result. There are two. A ranking (ranking.go)
// plays every pair, or each agent with the baseline, until that pair is settled. A race
// (race.go), for --best, plays each agent with the leaders only, drops the beaten, and then
// measures its pick on deals that had no part in the choice. A cross table (cross.go) plays
// nothing of its own: it gathers the scores of the cells that the contests play.
//
// judge.go is the only place where games become a verdict. Its bounds are those of
// [stats.Evidence], so they hold whichever way forfeited and crashed games would have gone.
// A [Standing] is a plain estimate that counts a forfeit as a loss, and proves nothing.
//
// Past their first deals, stored differences are found by the terms of their arms. To change
// the order of those makes the games of earlier runs be played again.
package compare

import (
	"context"
	"slices"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
)

const bestSwitch = "best"

// Kind declares the study.
var Kind = &study.Kind{
	Name:  "compare",
	Short: "Rank agents on the same deals",
	Long: `Compare plays the agents of a side on the same deals, takes their differences
deal by deal, and stops each comparison once it is decided. [compare] sets the
metric, the margin, a baseline and whether seats rotate.`,
	Example: `  sweep compare ctf.toml --set 'attacker=[textbook, hunter]'
  sweep compare variants.toml --best
  sweep compare bots.toml --check`,
	Switches: []study.Switch{{
		Name: bestSwitch, Help: "drop losers early, and measure the winner again on unused deals", Excludes: []string{"check"},
	}},
	Check:      "exit with status 3 unless every agent is proved better than the baseline, or as accept asks",
	Table:      "compare",
	CheckTable: func(f *parse.File) error { return new(Study).readTable(f) },
	GamesKey:   study.MaxGames,
	Files:      []string{"compare.csv", "equilibrium.csv"},
	GamesHelp:  "play at most `N` deals for each pair of agents; where seats rotate, a deal is a game from each",
	New:        func() study.Study { return &Study{} },
}

// Study is the [compare] table.
type Study struct {
	Sides         []int              `json:"sides,omitempty"`
	Measure       experiment.Measure `json:"measure"`
	LowerIsBetter bool               `json:"lower_is_better,omitempty"`
	Margin        float64            `json:"margin"`
	Baseline      string             `json:"baseline,omitempty"`
	// HeadToHead compares the agents of each cell with one another, where no side has several.
	HeadToHead bool `json:"head_to_head,omitempty"`
	// Rotate plays each deal from every seat, as a symmetric game always is.
	Rotate         bool `json:"rotate,omitempty"`
	AcceptNotWorse bool `json:"accept_not_worse,omitempty"`
	// Gate says that --check was given, so that a pair stops as soon as it passes or fails.
	Gate bool `json:"gate,omitempty"`
	// Unjudged has the sides that the table names, but that lack the baseline.
	Unjudged []int `json:"unjudged,omitempty"`
}

// byWins reports whether the measure is who wins.
func (s *Study) byWins() bool { return s.Measure == overview.Score || s.Measure == overview.WinRate }

// Plan counts the games of every contest.
func (s *Study) Plan(q *study.Question) (study.Plan, error) {
	e := q.Experiment
	if !s.fits(e) {
		return study.Plan{}, study.ErrDamaged
	}
	c, err := s.schedule(q)
	if err != nil {
		return study.Plan{}, err
	}
	plan := study.Plan{LastGame: e.MaxGames, StopsEarly: true, Proves: s.measures(e)}
	if c.best {
		plan.LastGame += finalDeals(e).Len()
	}
	for _, setting := range c.settings {
		plan.Games += c.mostGames(setting)
	}
	return plan, nil
}

// fits checks a Study that was stored against its experiment.
func (s *Study) fits(e *experiment.Experiment) bool {
	noSuchSide := func(side int) bool { return side < 0 || side >= len(e.Game.Sides) }
	lacksMirror := func(c experiment.Cell) bool { return e.Game.Symmetric && c.Mirror == nil }
	sides := slices.Concat(s.Sides, s.Unjudged)
	return e.HasMeasure(s.Measure) && !slices.ContainsFunc(sides, noSuchSide) && !slices.ContainsFunc(e.Cells, lacksMirror)
}

// Run plays the contests, and describes them.
func (s *Study) Run(ctx context.Context, games *study.Evaluator) (*answer.Answer, error) {
	c, err := s.Compare(ctx, games)
	if err != nil {
		return nil, err
	}
	if len(c.Summary.Rows) == 0 {
		return nil, study.ErrNoGames
	}
	return c.describe(games), nil
}
