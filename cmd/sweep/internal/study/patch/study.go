// Package patch is the study behind `sweep patch`: it looks for the fewest changes to the
// designer's sheets that meet the goals, and proves them on other deals.
//
// A brief (brief.go) puts the experiment in the search's terms: the numbers that may change, what
// can be played, and the goals. What can be played is a matchup: one table of the roster at one
// value of `across`, or without a roster just that value's cell. A run (run.go) then has stages,
// which share the budget and have no deal in common:
//
//  1. A check (check.go) of the sheets as they are. If that proves the goals, nothing changes.
//  2. The search, in package stats/patch. Each of its trials (trial.go) plays one matchup with
//     the changes that its owners have.
//  3. A check of the search's pick, with the whole patch in every matchup, so that nothing rests
//     on who owns a row. If it fails, the search is told, and may pick again.
//
// The search only chooses what to play. Every verdict and bound in the answer (answer.go,
// tables.go, figures.go) is a check's, and the checks share one chance of error. The search uses
// floating point, so each of its decisions is stored, under a hash of all that it has been told.
package patch

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/roster"
)

// Kind declares the study.
var Kind = &study.Kind{
	Name:  "patch",
	Short: "Find the fewest changes to your sheet that meet your goals",
	Long: `Patch searches the numbers that [sheets] lets vary for the fewest changes that meet
[goals], with or without a [roster]. It proves the patch on deals that the search never
saw, and writes a copy of the sheet that has it.`,
	Example: `  sweep patch cards.toml
  sweep patch cards.toml --games 2e6 --apply`,
	Switches: []study.Switch{{
		Name: study.Apply, OutputOnly: true,
		Help: "write a proved patch into the sheet itself, and keep the original; implies --check",
	}},
	Check:      "exit with status 3 unless the patch is proved to meet the goals",
	Roster:     true,
	Table:      "patch",
	CheckTable: func(f *parse.File) error { return new(Study).readOptions(f) },
	GamesKey:   func(*toml.Node) string { return "patch.budget" },
	GamesHelp:  "play at most `N` games in all, the checks included",
	Unlisted:   true,
	Files:      []string{patchFile, stepsFile},
	New:        func() study.Study { return &Study{} },
}

const (
	maxBudget   = 1_000_000_000
	maxNumbers  = 5000
	maxMatchups = 1000
	maxCases    = 100 // values of across

	// The default budget has gamesForAMatchup, and is at least usualBudget.
	gamesForAMatchup, usualBudget = 50_000, 300_000
	leastForACell                 = 100
)

// Study is the [patch] table.
type Study struct {
	Budget     int64 `json:"budget"`
	MaxChanges int64 `json:"max_changes,omitempty"`
	// Lenient says that the file itself asks for crashes to be counted.
	Lenient bool `json:"lenient,omitempty"`
	// Required has the goals that [balance]'s require makes.
	Required []experiment.Goal `json:"required,omitempty"`

	dir string // the experiment file's; empty in a run that is only being reported
}

func (s *Study) readOptions(f *parse.File) error {
	table := f.Root.Get("patch")
	return cmp.Or(
		f.Only(table, "budget", "max_changes", "across"),
		toml.Optional(table.Get("budget"), &s.Budget, toml.Count(maxBudget)),
		toml.Optional(table.Get("max_changes"), &s.MaxChanges, toml.Count(maxNumbers)),
	)
}

// Read lists the cells of the sheets as they are.
func (s *Study) Read(f *parse.File, q *study.Question) (err error) {
	e := f.Experiment
	if err := cmp.Or(s.readOptions(f), checkQuestion(f), checkAcross(f)); err != nil {
		return err
	}
	s.Lenient = e.CountCrashes
	f.CountCrashes()
	if err := f.ListCells(); err != nil {
		return err
	}
	matchups, reserved := len(e.Cells)/e.Roster.Cells()*len(e.Roster.Tables()), append([]string{"before"}, roster.GoalColumns...)
	if e.Roster != nil {
		reserved = append(reserved, roster.Reserved...)
	} else if err := s.readRequire(f, q.Check); err != nil {
		return err
	}
	if matchups > maxMatchups {
		return f.Root.Errorf("there are %s to patch, and the limit is %s; list fewer names under [roster], or fewer values of across",
			words.Plural(matchups, "matchup"), words.Count(maxMatchups))
	}
	s.Budget = cmp.Or(s.Budget, max(usualBudget, gamesForAMatchup*int64(matchups)))
	s.dir, err = f.Dir()
	return cmp.Or(err, f.ReserveColumns(e.SettingKeys(), reserved...))
}

func checkQuestion(f *parse.File) error {
	e := f.Experiment
	switch numbers := len(variedNumbers(e)); {
	case numbers == 0:
		return f.Root.Errorf("no number may change; name a spreadsheet under [sheets.NAME], " +
			"and the columns that may change under its vary, as in vary = { cost = 2 }")
	case numbers > maxNumbers:
		return f.Root.Errorf("%s may change, and the limit is %s; vary fewer columns, or lock some rows",
			words.Plural(numbers, "number"), words.Count(maxNumbers))
	case e.Game.NoWinners && e.Goals == nil:
		return f.Root.Errorf("nobody wins this game, so say what the patch is for under [goals]")
	}
	return nil
}

// checkAcross refuses a key that has several values, unless the patch is to hold at all of them.
func checkAcross(f *parse.File) error {
	across, err := f.Space.ReadCases(cmp.Or(f.Root.Get("patch").Get("across"), f.Root.Get("balance").Get("across")), maxCases)
	if err != nil {
		return err
	}
	for index, axis := range f.Space.Axes {
		if axis.Len > 1 && !slices.Contains(across.Axes, index) {
			return f.Root.Errorf("%s has several values, and patch changes only the sheets; give it one, "+
				"or to have the patch hold at each, write across = [%[1]q] under [patch]", f.Space.KeysOn(index)[0].Name)
		}
	}
	return nil
}

func (s *Study) readRequire(f *parse.File, check bool) error {
	required, err := f.ReadRequire(check)
	s.Required = required.Goals
	if required.Advice != "" {
		f.Notef("part of [balance]'s require is not applied: %s.", required.Advice)
	}
	return err
}

// Plan allows the whole budget.
func (s *Study) Plan(q *study.Question) (study.Plan, error) {
	e := q.Experiment
	if len(variedNumbers(e)) == 0 || slices.ContainsFunc(s.Required, func(g experiment.Goal) bool { return !e.HasMeasure(g.Measure) }) {
		return study.Plan{}, study.ErrDamaged
	}
	if least := leastForACell * int64(len(e.Cells)); s.Budget < least {
		return study.Plan{}, fmt.Errorf("%s: a budget of %s is too small to search with; raise it (--games) to %s or more",
			e.File, words.Plural(s.Budget, "game"), words.Count(least))
	}
	plan := study.Plan{Games: s.Budget, LastGame: checkDeals(len(errorShares) - 1).Last, StopsEarly: true}
	for _, g := range goal.Stated(e, slices.Concat(e.Goals, s.Required)) {
		plan.Proves = append(plan.Proves, g.Measure)
	}
	return plan, nil
}

// Run checks, searches and checks again.
func (s *Study) Run(ctx context.Context, games *study.Evaluator) (*answer.Answer, error) {
	r := &run{study: s, games: games, brief: newBrief(games.Experiment, s)}
	if err := r.play(ctx); err != nil && err != errMissing {
		return nil, err
	}
	if len(r.checks) == 0 {
		return nil, study.ErrNoGames
	}
	return r.answer()
}
