// Package tune is the study behind `sweep tune`: it searches a space of any size
// for the setting that a brief asks for, and then proves it on other deals.
//
// Package search chooses what to play. This package turns its settings into cells
// and its cells' games into readings, journals its decisions, checks its finalists,
// and words the answer.
package tune

import (
	"context"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats/search"
)

// Kind declares the study.
var Kind = &study.Kind{
	Name:  "tune",
	Short: "Search for the setting that meets your goals",
	Long: `Tune searches [grid] and the variants' params, however many settings they make, for
one that meets [goals], or that pushes the measure named under [tune]. It then checks
its best few on deals that the search never saw, and writes the first to tuned.toml.`,
	Example: `  sweep tune brief.toml
  sweep tune brief.toml --games 2e6 --check`,
	Check:      "exit with status 3 unless the first setting is proved to meet the goals",
	Table:      "tune",
	CheckTable: func(f *parse.File) error { return newStudy().readOptions(f) },
	GamesKey:   func(*toml.Node) string { return "tune.budget" },
	GamesHelp:  "all the games that it may play, the final check included",
	Unlisted:   true,
	Files:      []string{"tune.csv", "trials.csv", "tuned.toml"},
	New:        func() study.Study { return newStudy() },
}

// The limits of a brief.
const (
	maxBudget     = 1_000_000_000
	maxDimensions = 60
	maxKeep       = 100
	maxCases      = 100 // values of across, and of each
	leastGames    = 2   // in the budget for each of those: one to search, and one to check
)

// Study is the [tune] table, with what a report needs to know of the space.
type Study struct {
	Budget     int64       `json:"budget"`
	Keep       int64       `json:"keep"`
	Objectives []Objective `json:"objectives,omitempty"`
	// Lenient says that the file itself asks for crashes to be counted.
	Lenient bool `json:"lenient,omitempty"`
	// Requires says that [balance] has a `require`, which a search cannot aim at.
	Requires bool `json:"requires,omitempty"`

	Dimensions []Dimension    `json:"dimensions"`
	Near       search.Setting `json:"near,omitempty"`
	// Across and Each spell their values. Without the key, there is one empty text.
	Across []string `json:"across"`
	Each   []string `json:"each"`
	// LeftOut spells the values of either that `where` allows at no setting.
	LeftOut []string `json:"left_out,omitempty"`
	// Size counts the settings, before `where`.
	Size string `json:"size"`
	// Dir is the experiment file's folder, if tuned.toml needs it to find a command.
	Dir string `json:"dir,omitempty"`

	ground *ground // nil in a run that is only being reported
}

// An Objective is a measure to push.
type Objective struct {
	Measure  experiment.Measure `json:"measure"`
	Minimize bool               `json:"minimize,omitempty"`
}

// A Dimension is one thing that the search chooses: a key, or keys that are zipped.
type Dimension struct {
	Name string `json:"name"`
	search.Key
}

func newStudy() *Study { return &Study{Budget: 500_000, Keep: 5} }

// Plan allows the whole budget.
func (s *Study) Plan(q *study.Question) (study.Plan, error) {
	e := q.Experiment
	if !s.intact(e) {
		return study.Plan{}, study.ErrDamaged
	}
	if least := int64(leastGames * len(s.Across) * len(s.Each)); s.Budget < least {
		return study.Plan{}, fmt.Errorf("%s: a budget of %s is too small to search with; raise it (--games) to %s or more",
			e.File, words.Plural(s.Budget, "game"), words.Count(least))
	}
	return study.Plan{Games: s.Budget, LastGame: checkAfter + s.Budget, StopsEarly: true}, nil
}

func (s *Study) intact(e *experiment.Experiment) bool {
	unknown := slices.ContainsFunc(s.Objectives, func(o Objective) bool { return !e.HasMeasure(o.Measure) })
	return !unknown && len(s.Objectives) <= 2 && s.Keep >= 1 && len(s.Across) > 0 && len(s.Each) > 0 &&
		(s.Near == nil || len(s.Near) == len(s.Dimensions))
}

// Run searches and checks once for each value of `each`.
func (s *Study) Run(ctx context.Context, games *study.Evaluator) (*answer.Answer, error) {
	t := newTuning(s, games)
	for each := range s.Each {
		if err := t.tune(ctx, each); err != nil {
			return nil, err
		}
		if games.Unfinished() {
			break
		}
	}
	if len(t.cells) == 0 {
		return nil, study.ErrNoGames
	}
	if !games.Unfinished() && len(t.firsts()) == 0 {
		return nil, t.nothingWorks()
	}
	return t.describe()
}
