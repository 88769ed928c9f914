package patch

import (
	"context"
	"errors"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
	search "sweep/stats/patch"
)

// A run is the state of one run of the study.
type run struct {
	study *Study
	games *study.Evaluator
	brief *brief
	spent int64 // games

	search *search.Search
	rounds int // that it has been told of
	// history is a hash of all that it has been told and has decided. It names each decision,
	// so that one is reused only after the very same games.
	history string
	opinion opinion // its latest

	// checks starts with that of the sheets as they are.
	checks []*check

	failures     int // settings
	firstFailure failure
}

// An opinion is what the search makes of the patches that it has played.
type opinion struct {
	Pick   search.Patch `json:"pick"`
	Chance float64      `json:"chance"`
	// Steps has the best patch of each size, the smallest first.
	Steps []step `json:"steps"`
}

// A step is a patch, with the goal that it is furthest from, and the estimate of that.
type step struct {
	Patch search.Patch `json:"patch"`
	Worst int          `json:"worst"`
	Value float64      `json:"value"`
	// Outside counts the goals whose estimates lie outside their ranges.
	Outside int `json:"outside"`
}

const withNoChange = "\nThat is with no change to the sheets."

// errMissing ends a run that lacks games, as when a stopped one is being reported.
var errMissing = errors.New("games are missing")

// whole takes the error of playing some games.
func (r *run) whole(err error) error {
	if err == nil && r.games.Unfinished() {
		return errMissing
	}
	return err
}

func (r *run) left() int64 { return r.study.Budget - r.spent }

// share returns so many percent of the budget.
func (r *run) share(percent int64) int64 { return r.study.Budget * percent / 100 }

func (r *run) play(ctx context.Context) error {
	if err := r.tryUnchanged(ctx); err != nil {
		return err
	}
	before, err := r.check(ctx, nil, r.share(40), true)
	if err != nil || before.all.Proof == stats.Proved {
		return err
	}
	r.search = search.New(&r.brief.problem, r.share(60), r.games.Experiment.Seed)
	r.games.Status("screening the numbers", 0)
	// The screen rests on no floating point that could differ, and is too large to store. Its
	// matchups with no change have been played already.
	screen := study.Filter(r.search.Ask().Trials, func(t search.Trial) bool { return len(t.Patch) > 0 })
	screened, err := r.playTrials(ctx, screen)
	if err != nil {
		return err
	}
	r.tell(nil, append(screened, before.samples...))
	for len(r.checks) < len(errorShares) {
		if err := r.pick(ctx); err != nil {
			return err
		}
		last := r.checks[len(r.checks)-1]
		if slices.Equal(last.patch, r.opinion.Pick) && last.all.Proof == stats.Disproved {
			break
		}
		// A patch with no chance is checked only to say what it misses.
		mayQuit := len(r.checks) < len(errorShares)-1 && r.opinion.Chance > 0.01
		c, err := r.check(ctx, r.opinion.Pick, r.left(), mayQuit)
		if err != nil || !c.quit {
			return err
		}
		r.tell(c.patch, c.samples)
	}
	return nil
}

// tryUnchanged plays a few games of each matchup, and fails if they do. A program that crashes
// must be started again for every game, so a whole look of the first check would take long.
func (r *run) tryUnchanged(ctx context.Context) error {
	if !r.games.Experiment.RunsCommands() || r.study.Lenient {
		return nil
	}
	var trials []search.Trial
	for matchup := range r.brief.matchups {
		trials = append(trials, search.Trial{Matchup: matchup, Games: 4})
	}
	results, err := r.playTrials(ctx, trials)
	r.history = search.Digest(r.history, results)
	if err != nil || r.failures == 0 {
		return err
	}
	first := r.firstFailure
	cell, err := r.games.Invent(first.setting)
	if err != nil {
		return err
	}
	return study.Failed(cell.Identity, max(1, first.game), first.what+withNoChange)
}

// pick searches with half of the games that are left, and with more if it has no likely patch
// by then. It also plays the best patch of each smaller size, which may yet take the lead.
func (r *run) pick(ctx context.Context) error {
	err := r.refine(ctx, r.left()/2)
	if err == nil && r.opinion.Chance < 0.3 {
		err = r.refine(ctx, r.left()/3)
	}
	sizes := len(r.opinion.Pick) - 1
	games := r.left() / 10 / int64(max(1, sizes))
	for size := sizes; size > 0 && err == nil; size-- {
		_, err = r.playRound(ctx, func() search.Round { return r.search.AskWithin(float64(size), games) })
	}
	if err == nil {
		_, err = r.playRound(ctx, func() search.Round { return search.Round{} })
	}
	return err
}

func (r *run) refine(ctx context.Context, games int64) error {
	r.search.Extend(games)
	for {
		played, err := r.playRound(ctx, r.search.Ask)
		if !played {
			return err
		}
	}
}

// playRound brings the opinion up to date, and then plays a round, unless that has no trials.
func (r *run) playRound(ctx context.Context, ask func() search.Round) (played bool, err error) {
	type decision struct {
		Round   search.Round `json:"round"`
		Opinion opinion      `json:"opinion"`
	}
	r.history = experiment.Hash([]byte(r.history))
	next, _, err := study.Remember(r.games, r.history, func() (decision, error) {
		return decision{ask(), r.opine()}, context.Cause(ctx)
	})
	if err := r.whole(err); err != nil {
		return false, err
	}
	r.opinion = next.Opinion
	if len(next.Round.Trials) == 0 {
		return false, nil
	}
	r.games.Status("searching: the best patch so far has "+words.Plural(len(r.opinion.Pick), "change"), 0)
	results, err := r.playTrials(ctx, next.Round.Trials)
	if err != nil {
		return false, err
	}
	r.tell(next.Round.Patch, results)
	return true, nil
}

func (r *run) tell(patch search.Patch, results []search.Result) {
	r.search.Tell(patch, results)
	r.rounds++
	r.history = search.Digest(r.history, results)
}

func (r *run) opine() opinion {
	findings := r.search.Findings()
	o := opinion{Pick: findings[0].Patch, Chance: findings[0].Chance}
	for size := 1; size <= len(o.Pick); size++ {
		var best *step
		for _, f := range findings {
			if len(f.Patch) != size || f.Failed {
				continue
			}
			s := r.brief.stepOf(f.Patch, f.Means)
			if best == nil || r.brief.strain(s) < r.brief.strain(*best) {
				best = &s
			}
		}
		if best != nil {
			o.Steps = append(o.Steps, *best)
		}
	}
	return o
}

// stepOf takes an estimate for each goal.
func (b *brief) stepOf(patch search.Patch, means []float64) step {
	s := step{Patch: patch, Value: means[0]}
	for i, mean := range means {
		if b.goals[i].AsGoal().Strain(mean) > b.strain(s) {
			s.Worst, s.Value = i, mean
		}
		if b.goals[i].Range.Distance(mean) > 0 {
			s.Outside++
		}
	}
	return s
}

func (b *brief) strain(s step) float64 { return b.goals[s.Worst].AsGoal().Strain(s.Value) }
