// Package compare is the study behind `sweep compare`: it ranks agents on the same
// deals.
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
	plan := study.Plan{LastGame: e.MaxGames, StopsEarly: true}
	if c.Best {
		plan.LastGame += c.finalDeals().Len()
	}
	for _, stage := range c.stages {
		plan.Games += c.stageGames(stage)
	}
	return plan, nil
}

// fits checks a Study that was stored against its experiment.
func (s *Study) fits(e *experiment.Experiment) bool {
	noSuchSide := func(side int) bool { return side < 0 || side >= len(e.Game.Sides) }
	lacksMirror := func(c experiment.Cell) bool { return e.Game.Symmetric && c.Mirror == nil }
	return e.HasMeasure(s.Measure) && !slices.ContainsFunc(slices.Concat(s.Sides, s.Unjudged), noSuchSide) && !slices.ContainsFunc(e.Cells, lacksMirror)
}

// Run plays the contests, and describes them.
func (s *Study) Run(ctx context.Context, games *study.Evaluator) (*answer.Answer, error) {
	c, err := s.Compare(ctx, games)
	if err != nil {
		return nil, err
	}
	if len(c.Rows) == 0 {
		return nil, study.ErrNoGames
	}
	return describe(games, c), nil
}
