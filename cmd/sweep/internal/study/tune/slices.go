package tune

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
	"sweep/stats/search"
)

// The games of each setting in a slice. More values of a key are tried only while each can
// have enough.
const (
	leastSliceGames  = 200
	enoughSliceGames = 500
	mostSliceGames   = 2000
)

// A slicePlan says how the keys are to be measured. It is zero if games are too few.
type slicePlan struct {
	values   int   // of each key
	settings int64 // at most, in all
	games    int64 // for each of them; a look, so that its blocks serve under any budget
}

func (p slicePlan) total() int64 { return p.settings * p.games }

func (t *tuning) planSlices(games int64) (plan slicePlan) {
	for _, values := range []int{5, 3, 2} {
		plan = slicePlan{values: values, settings: 1}
		for _, d := range t.study.Dimensions {
			plan.settings += int64(min(values, d.Values-1))
		}
		for stats.NextLook(plan.games) <= min(games/plan.settings, mostSliceGames) {
			plan.games = stats.NextLook(plan.games)
		}
		if plan.games >= enoughSliceGames {
			break
		}
	}
	if plan.games < leastSliceGames {
		return slicePlan{}
	}
	return plan
}

// slice moves each key of the first finalist over its range, with the others held, in up to
// so many games. That finalist is played again, since its own games helped to choose it.
func (t *tuning) slice(ctx context.Context, run *searchRun, games int64) error {
	plan, first := t.planSlices(games), run.finalists[0]
	if plan.games == 0 {
		return nil
	}
	name := fmt.Sprintf("slices %s %s %d", run.history, encodePlaces(first.setting, "%d"), plan.values)
	list, _, err := study.Remember(t.games, name, func() (shortlist, error) {
		settings := []search.Setting{first.setting}
		for d, dimension := range t.study.Dimensions {
			for _, place := range dimension.Spread(plan.values) {
				if place != first.setting[d] && first.levels[d] != nil {
					settings = append(settings, first.setting.With(d, place))
				}
			}
		}
		return t.shortlist(settings, run.each)
	})
	if err != nil || len(list.Settings) < 2 {
		return err
	}
	candidates := make([]*candidate, len(list.Settings))
	for i := range candidates {
		candidates[i], err = t.newCandidate(run, list, i)
		if err != nil {
			return err
		}
		candidates[i].plan(plan.games)
	}
	t.games.Status("measuring each key", 0)
	for look := range study.Looks(plan.games) {
		err := t.extend(ctx, sliceAfter, look, candidates...)
		if err != nil || t.games.Unfinished() || candidates[0].results == nil {
			return err
		}
		candidates = slices.DeleteFunc(candidates, func(c *candidate) bool { return c.results == nil })
	}
	if len(candidates) > 1 {
		run.slices = candidates
	}
	return nil
}

// along returns the slice of a dimension, in order, or nil if no other value could be played.
func (run *searchRun) along(d int) []*candidate {
	var slice []*candidate
	for i, c := range run.slices {
		if i == 0 || c.setting[d] != run.slices[0].setting[d] {
			slice = append(slice, c)
		}
	}
	if len(slice) < 2 {
		return nil
	}
	slices.SortFunc(slice, func(a, b *candidate) int { return a.setting[d] - b.setting[d] })
	return slice
}

// An effect is the two settings of a slice between which a subject differs most, in one case.
type effect struct {
	dimension, subject, at int
	low, high              *candidate
	proved                 bool // that the subject differs between them
}

func (e effect) of(c *candidate) goal.Estimate { return c.results[e.at][e.subject].Estimate }

// lacks reports whether a setting has no figure for the subject in the effect's case.
func (e effect) lacks(c *candidate) bool { return c.results[e.at] == nil || e.of(c).Absent }

// compare ranks a proved effect over any other, and then a larger one.
func (e effect) compare(other effect) int {
	switch {
	case e.proved && !other.proved:
		return 1
	case other.proved && !e.proved:
		return -1
	}
	return cmp.Compare(e.of(e.high).Value-e.of(e.low).Value, other.of(other.high).Value-other.of(other.low).Value)
}

// effects returns one for each value of across at which two of a slice's settings have a figure.
func (run *searchRun) effects(d, subject int) (effects []effect) {
	slice := run.along(d)
	if slice == nil {
		return nil
	}
	for at := range slice[0].results {
		e := effect{dimension: d, subject: subject, at: at}
		measured := slices.DeleteFunc(slices.Clone(slice), e.lacks)
		if len(measured) < 2 {
			continue
		}
		slices.SortStableFunc(measured, func(a, b *candidate) int { return cmp.Compare(e.of(a).Value, e.of(b).Value) })
		e.low = measured[0]
		e.high = measured[len(measured)-1]
		e.proved = isAbove(e.of(e.high), e.of(e.low))
		effects = append(effects, e)
	}
	return effects
}

// rankedEffects returns each dimension's greatest effect on a subject, the greatest first.
func (t *tuning) rankedEffects(run *searchRun, subject int) (ranked []effect) {
	for d := range t.study.Dimensions {
		if effects := run.effects(d, subject); effects != nil {
			ranked = append(ranked, slices.MaxFunc(effects, effect.compare))
		}
	}
	slices.SortStableFunc(ranked, func(a, b effect) int { return b.compare(a) })
	return ranked
}
