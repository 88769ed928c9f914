package patch

import (
	"context"
	"fmt"
	"hash/fnv"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
	search "sweep/stats/patch"
)

// A failure is a setting that the game refused, or at which it crashed.
type failure struct {
	setting experiment.Setting
	what    string
	game    int64 // the first that shows it, or 0
}

// trialsAtOnce bounds the scenarios that are in memory.
const trialsAtOnce = 500

// playTrials returns their results, or errMissing.
func (r *run) playTrials(ctx context.Context, trials []search.Trial) (results []search.Result, err error) {
	for some := range slices.Chunk(trials, trialsAtOnce) {
		var settings []experiment.Setting
		starts := []int{0} // of each trial's, and their end
		for _, trial := range some {
			settings = append(settings, r.brief.seatings(trial)...)
			starts = append(starts, len(settings))
		}
		scenarios, err := r.games.Unnumbered(fmt.Sprint(r.history, " ", len(results)), settings)
		if err != nil {
			return nil, err
		}
		totals := make([]*study.Total, len(scenarios))
		for i, scenario := range scenarios {
			totals[i] = &study.Total{Scenario: scenario}
		}
		played := make([]search.Result, len(some))
		err = r.games.Run(ctx, len(some), nil, func(task *study.Task, i int) (err error) {
			played[i], err = r.playTrial(task, some[i], totals[starts[i]:starts[i+1]])
			return err
		})
		if err := r.whole(err); err != nil {
			return nil, err
		}
		for i, total := range totals {
			r.spent += total.Tally.Games
			if what, game := r.failureOf(total); what != "" {
				r.fail(failure{settings[i], what, game})
			}
		}
		results = append(results, played...)
	}
	return results, nil
}

// failureOf returns "" if a scenario's games are sound.
func (r *run) failureOf(total *study.Total) (what string, game int64) {
	switch crashes := total.Tally.Crashes; {
	case total.Scenario.Refusal != nil:
		return total.Scenario.Refusal.Error(), 0
	case crashes.Games > 0 && (!r.study.Lenient || crashes.Games == total.Tally.Games):
		return crashes.Cause, crashes.Numbers[0]
	}
	return "", 0
}

func (r *run) fail(f failure) {
	if r.failures == 0 {
		r.firstFailure = f
	}
	r.failures++
}

// seatings returns the settings that a trial plays on each deal.
func (b *brief) seatings(trial search.Trial) (settings []experiment.Setting) {
	e, setting := b.experiment, b.setting(b.matchups[trial.Matchup].at, trial.Patch)
	if e.Roster == nil {
		return []experiment.Setting{setting}
	}
	for _, seating := range experiment.Seatings(b.problem.Matchups[trial.Matchup].Holders) {
		settings = append(settings, e.Seat(setting, seating))
	}
	return settings
}

// playTrial takes a total for each seating.
func (r *run) playTrial(task *study.Task, trial search.Trial, totals []*study.Total) (search.Result, error) {
	e, result := r.games.Experiment, search.Result{Trial: trial}
	failed := func(total *study.Total) bool {
		what, _ := r.failureOf(total)
		return what != ""
	}
	if slices.ContainsFunc(totals, failed) {
		return result, nil
	}
	batch := &study.Batch{AllOrNothing: true}
	listed := r.brief.cases[r.brief.matchups[trial.Matchup].at]
	for _, m := range r.brief.measures {
		var terms []study.Term
		for seating, total := range totals {
			term := study.Term{Total: total, Measure: m.Measure.OrMean(), Side: m.Side, Cell: listed}
			if m.place != noPlace {
				term.Side = e.Roster.Sides[(m.place+seating)%len(e.Roster.Sides)]
			}
			terms = append(terms, term)
		}
		batch.Differences = append(batch.Differences, &study.Difference{A: study.NewArm(e, terms...)})
	}
	whole, err := task.Play(batch, r.dealsOf(trial, len(totals)))
	if !whole || slices.ContainsFunc(totals, failed) {
		return result, err
	}
	for i, m := range r.brief.measures {
		rowOf := func(seating int) *summary.Row { return summary.NewRow(e, listed, &totals[seating].Tally) }
		result.Samples = append(result.Samples, m.sample(batch.Differences[i].Evidence().Sample, len(totals), rowOf))
	}
	return result, nil
}

// sample takes one of deals, each the mean of some seatings. It returns a sample of single games
// whose mean is as sure, since games are what the search counts. A percentile is no mean of deals,
// and comes from each seating's row.
func (m measure) sample(deals stats.Sample, seatings int, rowOf func(seating int) *summary.Row) stats.Sample {
	if m.Measure.Stat != experiment.Percentile {
		return stats.Sample{N: deals.N * int64(seatings), Mean: deals.Mean, Spread: deals.Spread * float64(seatings*seatings)}
	}
	var samples []stats.Sample
	for seating := range seatings {
		samples = append(samples, m.Sample(rowOf(seating)))
	}
	return stats.Average(samples...)
}

// searchDeals is how many deals a trial may start at. None is larger than a fifth of the largest budget.
const searchDeals = 800_000_000

// dealsOf draws a trial's first deal from a hash, which gives it deals of its own.
//
// The store keeps sums, so it cannot give back a part of a block. A trial of the screen starts at
// the same deal under any budget, and only grows with it. Any other has its size in the hash, so
// that a search with another budget wants either the same games or others.
func (r *run) dealsOf(trial search.Trial, seatings int) tally.Span {
	hash := fnv.New64a()
	fmt.Fprintln(hash, trial.Matchup, trial.Index, trial.Patch)
	if r.rounds > 0 {
		fmt.Fprintln(hash, r.rounds, trial.Games)
	}
	after := int64(hash.Sum64() % searchDeals)
	return tally.Span{After: after, Last: after + max(1, trial.Games/int64(seatings))}
}
