package balance

import (
	"math"
	"sort"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/stats"
)

// noteHopelessGoals says before any game which goals on rates cannot be proved,
// however good a setting is. The spread of a metric is not known yet.
func noteHopelessGoals(f *parse.File) {
	e := f.Experiment
	seen := map[int]bool{} // cells with as many rivals have the same goals
	for i := range e.Cells {
		c := &e.Cells[i]
		if seen[e.Rivals(c)] {
			continue
		}
		seen[e.Rivals(c)] = true
		alpha := cellAlpha(e) / float64(len(goal.For(e, c)))
		for _, g := range goal.Listed(e, c) {
			if g.Measure.Scale().Rate {
				noteIfHopeless(f, c, g, alpha)
			}
		}
	}
}

func noteIfHopeless(f *parse.File, c *experiment.Cell, g goal.Goal, alpha float64) {
	e := f.Experiment
	label, unless := g.Label(e), ""
	if g.Measure == overview.Score {
		unless = " unless many are drawn"
	}
	if g.Measure == overview.Score && e.JudgesEverySeat(c) {
		label = "score of every side"
		if share := e.Target(c); share < g.Min || share > g.Max {
			f.Notef("the scores of %d rivals add up to 100%%, so they cannot all be %s; change the goal, or set side to judge one alone", e.Rivals(c), g.Range())
			return
		}
	}
	needed := leastGames(g, alpha)
	switch {
	case needed > experiment.MaxGames:
		f.Notef("no number of games can prove that the %s is %s; allow it more room", label, g.Range())
	case needed > e.MaxGames:
		f.Notef("max_games (%s) can rule settings out, but cannot prove that the %s is %s: even at best that takes about %s games a cell%s",
			words.Count(e.MaxGames), label, g.Range(), words.Count(roundUp(needed)), unless)
	}
}

// leastGames returns the fewest games of wins and losses that can prove a goal on a
// rate, or more than [experiment.MaxGames] if none can.
func leastGames(g goal.Goal, alpha float64) int64 {
	low, high := max(0, g.Min), min(1, g.Max)
	canProve := func(games int) bool {
		// The best rate to observe is near the middle, or at an end that is 0 or 1.
		const steps = 200
		for step := range steps + 1 {
			rate := low + (high-low)*float64(step)/steps
			sample := stats.Sample{N: int64(games), Mean: rate, Spread: float64(games) * rate * (1 - rate)}
			if stats.Bounded(sample, 0, 1, alpha).Band(g.Min, g.Max) == stats.Balanced {
				return true
			}
		}
		return false
	}
	return int64(sort.Search(experiment.MaxGames+1, canProve))
}

// roundUp keeps two digits.
func roundUp(games int64) int64 {
	unit := int64(math.Pow10(max(0, int(math.Log10(float64(games)))-1)))
	return (games + unit - 1) / unit * unit
}
