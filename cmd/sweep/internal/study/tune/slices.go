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
		for d, dimension := range t.study.Dimensions {
			if !t.brief.InTotal(d) {
				plan.settings += int64(min(values, dimension.Values-1))
			}
		}
		for stats.NextLook(plan.games) <= min(games/plan.settings, mostSliceGames) {
			plan.games = stats.NextLook(plan.games)
		}
		if plan.games >= enoughSliceGames {
			break
		}
	}
	if plan.games < leastSliceGames || plan.settings == 1 {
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
				if place != first.setting[d] && first.levels[d] != nil && !t.brief.InTotal(d) {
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
		candidates[i], err = t.newCandidate(run, list, i, plan.games)
		if err != nil {
			return err
		}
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
	slice := slices.DeleteFunc(slices.Clone(run.slices), func(c *candidate) bool {
		return c != run.slices[0] && c.setting[d] == run.slices[0].setting[d]
	})
	if len(slice) < 2 {
		return nil
	}
	slices.SortFunc(slice, func(a, b *candidate) int { return a.setting[d] - b.setting[d] })
	return slice
}

// An effect is how a subject moves along the slice of a dimension, at one value of across.
type effect struct {
	dimension, at int
	cells         []*trialCell // those that have a figure, in order
	low, high     goal.Estimate
}

func (e effect) proved() bool { return isAbove(e.high, e.low) }

// greaterFirst puts a proved effect before any other, and then a larger one.
func greaterFirst(a, b effect) int {
	switch {
	case a.proved() == b.proved():
		return cmp.Compare(b.high.Value-b.low.Value, a.high.Value-a.low.Value)
	case a.proved():
		return -1
	}
	return 1
}

// greatestEffect reports false if at no value of across do two settings have a figure.
func (t *tuning) greatestEffect(run *searchRun, d int, subject goal.Subject) (effect, bool) {
	byValue := func(a, b *trialCell) int { return cmp.Compare(a.estimate(subject).Value, b.estimate(subject).Value) }
	var effects []effect
	for at := range t.study.Across {
		cells := slices.DeleteFunc(cellsOf(run.along(d)), func(c *trialCell) bool {
			return c.at != at || c.estimate(subject).Absent
		})
		if len(cells) > 1 {
			low, high := slices.MinFunc(cells, byValue), slices.MaxFunc(cells, byValue)
			effects = append(effects, effect{
				dimension: d, at: at, cells: cells, low: low.estimate(subject), high: high.estimate(subject),
			})
		}
	}
	if effects == nil {
		return effect{}, false
	}
	return slices.MinFunc(effects, greaterFirst), true
}
