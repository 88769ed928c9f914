// Package tune is the study behind `sweep tune`: it searches a space of any size for the
// setting that a brief asks for, and then proves it on other deals.
//
// Reading (read.go, space.go, total.go) gives each axis of the file's space a role. The search chooses
// on most, and those are its dimensions. A setting is played at every value of `across`, and
// each value of `each` gets a searchRun of its own. That has three stages, which share its
// budget and have no deal in common:
//
//  1. The search (search.go, trial.go). Package search asks for batches of settings, and is
//     told a reading of each response (responses.go): a goal or an objective, at one value of
//     across or over all of them. It ends with a few finalists.
//  2. The check (check.go) plays those, bounds each goal and objective, and ranks them. None
//     comes before today's setting unless it is proved better (start.go). The first goes into tuned.toml (tuned.go).
//  3. The slices (slices.go) spend what is left on that setting with one key moved at a time.
//
// With a [roster], each setting is a tournament, and there are no slices (roster.go).
//
// The search's models only choose what to play. Every figure and verdict that the answer gives
// (answer.go, findings.go, tables.go, figures.go, next.go) comes from games, and every bound
// from the check's or the slices'. A search that meets no goal has proved nothing of the
// settings that it did not check.
//
// The models are slow, and use floating point. So each batch, and each list of settings, is a
// decision that [study.Remember] stores, under a hash of all the readings before it (names.go).
// A decision holds its cells and the words for their values, since a stopped run is reported
// without the file or the game. With a larger budget, the search asks for the same games until
// it outlasts the smaller one, and finds them in the store.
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
	"sweep/cmd/sweep/internal/study/roster"
	"sweep/stats/search"
)

// Kind declares the study.
var Kind = &study.Kind{
	Name:  "tune",
	Short: "Search for the setting that meets your goals",
	Long: `Tune searches [grid] and the variants' params, however many settings they make, for
one that meets [goals], or that pushes the measure named under [tune]. It then checks
a few on deals that the search never saw, writes the first to tuned.toml, and measures
what each key does there.`,
	Example: `  sweep tune brief.toml
  sweep tune brief.toml --games 2e6 --check`,
	Check:          "exit with status 3 unless there are goals, and the first setting is proved to meet them",
	Table:          "tune",
	CheckTable:     func(f *parse.File) error { return newStudy().readOptions(f) },
	GamesKey:       func(*toml.Node) string { return "tune.budget" },
	GamesHelp:      "play at most `N` games in all, the final check included",
	Unlisted:       true,
	Roster:         true,
	SearchesSheets: true,
	Files:          []string{"tune.csv", "trials.csv", "slices.csv", tunedFile, roster.MatchupsFile, roster.RosterFile, roster.GoalsFile},
	New:            func() study.Study { return newStudy() },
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
	// Required has the goals that [balance]'s require makes. Unproved says what to write in
	// place of any part of it that makes none.
	Required []experiment.Goal `json:"required,omitempty"`
	Unproved string            `json:"unproved,omitempty"`

	Dimensions []Dimension    `json:"dimensions"`
	Near       search.Setting `json:"near,omitempty"`
	Start      search.Setting `json:"start,omitempty"`
	Totals     []search.Total `json:"totals,omitempty"`
	// Across and Each name their values. Without the key, there is one empty text.
	Across []string `json:"across"`
	Each   []string `json:"each"`
	// LeftOut names the values of either that `where` allows at no setting.
	LeftOut []string `json:"left_out,omitempty"`
	// Size counts the settings, before `where`.
	Size string `json:"size"`
	// Dir is the experiment file's folder, if tuned.toml needs it to find a command.
	Dir string `json:"dir,omitempty"`

	// These are zero in a run that is only being reported.
	space     *searchSpace
	hasLadder bool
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
	least := int64(leastGames * len(s.Across) * len(s.Each))
	if e.Roster != nil {
		least *= int64(e.Roster.Cells())
	}
	if s.Budget < least {
		return study.Plan{}, fmt.Errorf("%s: a budget of %s is too small to search with; raise it (--games) to %s or more",
			e.File, words.Plural(s.Budget, "game"), words.Count(least))
	}
	plan := study.Plan{Games: s.Budget, LastGame: sliceAfter + mostSliceGames, StopsEarly: true}
	for _, g := range s.goalsOf(e) {
		plan.Proves = append(plan.Proves, g.Measure)
	}
	return plan, nil
}

func (s *Study) intact(e *experiment.Experiment) bool {
	unknown := slices.ContainsFunc(s.Objectives, func(o Objective) bool { return !e.HasMeasure(o.Measure) }) ||
		slices.ContainsFunc(s.Required, func(g experiment.Goal) bool { return !e.HasMeasure(g.Measure) })
	return !unknown && len(s.Objectives) <= 2 && s.Keep >= 1 && len(s.Across) > 0 && len(s.Each) > 0 &&
		(s.Near == nil || len(s.Near) == len(s.Dimensions))
}

// Run searches and checks once for each value of `each`.
func (s *Study) Run(ctx context.Context, games *study.Evaluator) (*answer.Answer, error) {
	t := newTuning(s, games)
	if games.Experiment.Roster != nil {
		return t.tuneRoster(ctx)
	}
	for each := range s.Each {
		if err := t.tune(ctx, each); err != nil {
			return nil, err
		}
		if games.Unfinished() {
			break
		}
	}
	if len(t.trials) == 0 {
		return nil, study.ErrNoGames
	}
	if !games.Unfinished() && len(t.firsts()) == 0 {
		return nil, t.nothingWorks()
	}
	return t.answer()
}
