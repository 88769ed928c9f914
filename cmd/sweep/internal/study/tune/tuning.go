package tune

import (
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

// The share of the budget that is kept for the final check. Proving a goal takes
// more than putting bounds on an objective.
const (
	checkShareWithGoals = 0.3
	checkShare          = 0.1
)

// A tuning is one run of the study.
type tuning struct {
	*Study
	games    *study.Evaluator
	goals    []goal.Goal
	subjects []goal.Subject // of the goals, and then of the objectives
	tracks   []track
	brief    search.Brief

	cells        []*trialCell // all that the search played, in order
	byNumber     map[int]*trialCell
	quests       []*quest
	failedChecks []*trialCell // of the finalists that failed in the check
	refusal      string       // the first reason that the game gave for a setting it would not open
}

// A quest is the search and the check for one value of `each`.
type quest struct {
	each     int
	spent    int64 // games that the search asked for
	settings int   // that it tried
	// history is a hash of all that the search has been told. It names each
	// decision, so that a decision is reused only after the very same games.
	history   string
	progress  []milestone
	leader    []*level // the best so far
	ending    *ending  // nil until the search is over
	finalists []*finalist
}

// A milestone is what the models made of the best setting after so many games.
type milestone struct {
	games   int64
	guesses []search.Guess // for each track
}

// A step is a batch as the journal holds it.
type step struct {
	search.Batch
	Cells   [][]*experiment.Setting `json:"cells"` // for each ask, by across
	Levels  []*level                `json:"levels,omitempty"`
	Refusal string                  `json:"refusal,omitempty"`
}

// An ending is a search's conclusion as the journal holds it.
type ending struct {
	search.Conclusion
	// These are for each finalist.
	Cells  [][]*experiment.Setting `json:"cells"`
	Levels [][]*level              `json:"levels"`
	// Along has the levels of each slice, and Near those of Study.Near.
	Along [][]level `json:"along"`
	Near  []*level  `json:"near,omitempty"`
}

func newTuning(s *Study, games *study.Evaluator) *tuning {
	t := &tuning{Study: s, games: games, goals: s.goalsOf(games.Experiment), byNumber: map[int]*trialCell{}}
	t.layTracks()
	for _, d := range s.Dimensions {
		t.brief.Keys = append(t.brief.Keys, d.Key)
	}
	share := checkShare
	if t.goals != nil || t.tradeOff() {
		share = checkShareWithGoals
	}
	t.brief.Near, t.brief.Keep, t.brief.Seed = s.Near, int(s.Keep), games.Experiment.Seed
	t.brief.Games = int64((1 - share) * float64(t.questBudget()))
	t.brief.Proof = share / (1 - share) / float64(t.checkParts(int(s.Keep), false))
	return t
}

func (s *Study) tradeOff() bool { return len(s.Objectives) == 2 }

// questBudget is a quest's games at each value of across. All counts of games in
// a search are in that unit.
func (s *Study) questBudget() int64 { return s.Budget / int64(len(s.Each)*len(s.Across)) }

func (t *tuning) tune(ctx context.Context, each int) error {
	q := &quest{each: each, history: strconv.Itoa(each)}
	t.quests = append(t.quests, q)
	if err := t.search(ctx, q); err != nil {
		return err
	}
	if q.ending == nil {
		return nil
	}
	return t.check(ctx, q)
}

func (t *tuning) search(ctx context.Context, q *quest) error {
	brief := t.brief
	if t.ground != nil {
		brief.Allow = t.ground.allower(q.each)
	}
	s := search.New(brief)
	tried := map[string]bool{}
	for {
		next, ok, err := study.Remember(t.games, "step "+q.history, func() (step, error) { return t.nextStep(s, q) })
		if !ok || err != nil {
			return err
		}
		t.note(q, next)
		if len(next.Asks) == 0 {
			break
		}
		trials, err := t.playStep(ctx, q, next)
		if err != nil || t.games.Unfinished() {
			return err
		}
		s.Tell(next.Batch, trials)
		q.history = nextHistory(q.history, trials)
		for _, trial := range trials {
			tried[trial.Setting.ID()] = true
		}
		q.settings = len(tried)
	}
	end, ok, err := study.Remember(t.games, "ending "+q.history, func() (ending, error) { return t.conclude(s, q) })
	if ok {
		q.ending = &end
	}
	return err
}

func (t *tuning) nextStep(s *search.Search, q *quest) (step, error) {
	batch, err := s.Next()
	if err != nil && !errors.Is(err, search.ErrNoSetting) {
		return step{}, err
	}
	next := step{Batch: batch}
	for _, ask := range batch.Asks {
		next.Cells = append(next.Cells, t.ground.cells(ask.Setting, q.each))
	}
	if batch.Best != nil {
		next.Levels = t.ground.levels(batch.Best, q.each)
	}
	if t.ground.refusal != nil && q.settings == 0 {
		next.Refusal = t.ground.refusal.Error()
	}
	return next, t.ground.fault
}

// note keeps what a step says of the search so far.
func (t *tuning) note(q *quest, next step) {
	if t.refusal == "" {
		t.refusal = next.Refusal
	}
	if next.Leader == nil {
		return
	}
	q.leader = next.Levels
	q.progress = append(q.progress, milestone{games: q.spent * int64(len(t.Across)), guesses: next.Leader})
	t.games.Status(fmt.Sprintf("searching: %s tried", words.Plural(q.settings, "setting")), 0)
}

func (t *tuning) conclude(s *search.Search, q *quest) (ending, error) {
	g := t.ground
	end := ending{Conclusion: s.Conclude()}
	for _, setting := range end.Finalists {
		end.Cells = append(end.Cells, g.cells(setting, q.each))
		end.Levels = append(end.Levels, g.levels(setting, q.each))
	}
	for _, slice := range end.Slices {
		var levels []level
		for _, place := range slice.Places {
			levels = append(levels, g.searched[slice.Key].level(place))
		}
		end.Along = append(end.Along, levels)
	}
	end.Near = make([]*level, len(t.Near))
	for d, place := range t.Near {
		if place >= 0 {
			l := g.searched[d].level(place)
			end.Near[d] = &l
		}
	}
	return end, g.fault
}

// firsts returns the first finalist of each quest that has one.
func (t *tuning) firsts() (firsts []*finalist) {
	for _, q := range t.quests {
		if len(q.finalists) > 0 {
			firsts = append(firsts, q.finalists[0])
		}
	}
	return firsts
}

// allMet reports whether every setting in tuned.toml is proved to meet the goals.
func (t *tuning) allMet() bool {
	return !slices.ContainsFunc(t.firsts(), func(f *finalist) bool { return f.verdict != goal.Met })
}
