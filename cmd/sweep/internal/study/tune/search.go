package tune

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats/search"
)

// The share of the budget that the search leaves. Proving a goal takes more than putting
// bounds on an objective.
const (
	checkShareWithGoals = 0.3
	checkShare          = 0.1
)

// A tuning is one run of the study.
type tuning struct {
	study *Study
	games *study.Evaluator
	list  *experiment.CellList // all that were invented, so that they have key columns and rows

	goals     []goal.Goal
	subjects  []goal.Subject // of the goals, and then of the objectives
	responses []response
	brief     search.Brief

	runs    []*searchRun
	trials  []*trialCell // all that the search played, in order
	trialOf map[*experiment.Invented]*trialCell
	failed  []*trialCell // at any stage, in order
	stale   bool         // code that has since changed played some of the games
	refusal string       // the first reason that the game gave for a setting it would not open
}

// A searchRun is the search, the check and the slices for one value of `each`.
type searchRun struct {
	each     int
	spent    int64 // games that the search asked for
	settings int   // that it tried
	// history is a hash of all that the search has been told. It names each
	// decision, so that a decision is reused only after the very same games.
	history string
	leader  []*level // of the search so far

	near      []*level // those of Study.Near
	finalists []*candidate
	// slices has the first finalist again, and then settings that differ from it in one key.
	slices []*candidate
}

// A step is a batch as the journal holds it.
type step struct {
	search.Batch
	Cells   [][]*experiment.Setting `json:"cells"`            // for each ask, by across
	Levels  []*level                `json:"levels,omitempty"` // of Best
	Refusal string                  `json:"refusal,omitempty"`
}

// A shortlist is some settings to play after the search, as the journal holds them.
type shortlist struct {
	Settings []search.Setting        `json:"finalists"`
	Cells    [][]*experiment.Setting `json:"cells"` // for each setting, by across
	Levels   [][]*level              `json:"levels"`
	Near     []*level                `json:"near,omitempty"`  // the levels of Study.Near
	Start    search.Setting          `json:"start,omitempty"` // the one of Settings that is today's
}

func newTuning(s *Study, games *study.Evaluator) *tuning {
	e := games.Experiment
	t := &tuning{
		study: s, games: games, goals: s.goalsOf(e), list: experiment.NewCellList(e),
		trialOf: map[*experiment.Invented]*trialCell{},
		brief:   search.Brief{Space: search.Space{Totals: s.Totals}, Near: s.Near, Start: s.Start, Keep: int(s.Keep), Seed: e.Seed},
	}
	t.chooseResponses()
	for _, d := range s.Dimensions {
		t.brief.Keys = append(t.brief.Keys, d.Key)
	}
	share := checkShare
	if t.goals != nil || s.tradeOff() || s.Start != nil {
		share = checkShareWithGoals
	}
	t.brief.Games = int64((1 - share) * float64(s.runBudget()))
	t.brief.Proof = share / (1 - share) / float64(s.checkParts(0, s.finalists(), false))
	return t
}

// finalists is the most settings that the check may have.
func (s *Study) finalists() int {
	if s.Start != nil {
		return int(s.Keep) + 1
	}
	return int(s.Keep)
}

func (s *Study) tradeOff() bool { return len(s.Objectives) == 2 }

// runBudget is a searchRun's games at each value of across. All of its counts of games
// are in that unit.
func (s *Study) runBudget() int64 { return s.Budget / int64(len(s.Each)*len(s.Across)) }

func (t *tuning) tune(ctx context.Context, each int) error {
	run := &searchRun{each: each, history: strconv.Itoa(each)}
	t.runs = append(t.runs, run)
	finalists, err := t.search(ctx, run, t.playStep)
	if err != nil || t.games.Unfinished() {
		return err
	}
	run.near = finalists.Near
	left, err := t.check(ctx, run, finalists)
	if err != nil || t.games.Unfinished() || len(run.finalists) == 0 {
		return err
	}
	return t.slice(ctx, run, left)
}

// A stepPlayer plays a batch, and returns its trials unless games are missing.
type stepPlayer func(context.Context, *searchRun, step) ([]search.Trial, error)

// search returns the finalists, unless games are missing.
func (t *tuning) search(ctx context.Context, run *searchRun, play stepPlayer) (shortlist, error) {
	brief, space := t.brief, t.study.space
	if space != nil {
		brief.Allow = space.allower(run.each)
	}
	s := search.New(brief)
	tried := map[string]bool{}
	for {
		next, ok, err := study.Remember(t.games, "step "+run.history, func() (step, error) { return t.nextStep(s, run) })
		if !ok || err != nil {
			return shortlist{}, err
		}
		t.refusal = cmp.Or(t.refusal, next.Refusal)
		if next.Best != nil {
			run.leader = next.Levels
			t.games.Status(fmt.Sprintf("searching: %s tried", words.Plural(run.settings, "setting")), 0)
		}
		if len(next.Asks) == 0 {
			break
		}
		trials, err := play(ctx, run, next)
		if err != nil || t.games.Unfinished() {
			return shortlist{}, err
		}
		s.Tell(next.Batch, trials)
		run.history = nextHistory(run.history, trials)
		for _, trial := range trials {
			tried[trial.Setting.ID()] = true
		}
		run.settings = len(tried)
	}
	finalists, _, err := study.Remember(t.games, "ending "+run.history, func() (shortlist, error) {
		return t.finalList(s.Finalists(), run.each)
	})
	return finalists, err
}

// finalList adds today's setting to the search's finalists, after the first of the others.
func (t *tuning) finalList(settings []search.Setting, each int) (shortlist, error) {
	start := slices.Clone(t.study.Start)
	if start != nil {
		t.study.space.zeroIdle(start, each)
		settings = slices.DeleteFunc(settings, func(s search.Setting) bool { return slices.Equal(s, start) })
		settings = slices.Insert(settings, min(1, len(settings)), start)
	}
	list, err := t.shortlist(settings, each)
	list.Start = start
	return list, err
}

func (t *tuning) nextStep(s search.Searcher, run *searchRun) (step, error) {
	batch, err := s.Next()
	if err != nil && !errors.Is(err, search.ErrNoSetting) {
		return step{}, err
	}
	next, space := step{Batch: batch}, t.study.space
	for _, ask := range batch.Asks {
		next.Cells = append(next.Cells, space.cells(ask.Setting, run.each))
	}
	if batch.Best != nil {
		next.Levels = space.levels(batch.Best, run.each)
	}
	if space.refusal != nil && run.settings == 0 {
		next.Refusal = space.refusal.Error()
	}
	return next, space.fault
}

// shortlist leaves out the settings that `where` or the game does not allow.
func (t *tuning) shortlist(settings []search.Setting, each int) (list shortlist, err error) {
	space := t.study.space
	for _, setting := range settings {
		if cells := space.cells(setting, each); cells != nil {
			list.Settings = append(list.Settings, setting)
			list.Cells = append(list.Cells, cells)
			list.Levels = append(list.Levels, space.levels(setting, each))
		}
	}
	list.Near = make([]*level, len(t.study.Near))
	for d, place := range t.study.Near {
		if place >= 0 {
			list.Near[d] = space.level(d, place)
		}
	}
	return list, space.fault
}

// firsts returns the first finalist of each run that has one. They make tuned.toml.
func (t *tuning) firsts() []*candidate {
	return slices.DeleteFunc(t.finalists(), func(f *candidate) bool { return f.rank() > 1 })
}

// finalists returns those of every run.
func (t *tuning) finalists() (finalists []*candidate) {
	for _, run := range t.runs {
		finalists = append(finalists, run.finalists...)
	}
	return finalists
}

// met counts the values of `each` that have a setting which is proved to meet the goals.
func (t *tuning) met() int {
	return len(slices.DeleteFunc(t.firsts(), func(f *candidate) bool { return f.verdict != goal.Met }))
}
