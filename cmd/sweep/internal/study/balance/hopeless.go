package balance

import (
	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/stats"
)

// noteHopelessGoals says before any game which goals on rates cannot be proved,
// however good a setting is. The spread of a metric is not known yet.
func noteHopelessGoals(f *parse.File, required []goal.Goal) {
	e := f.Experiment
	seen := map[int]bool{} // cells with as many rivals have the same goals
	for i := range e.Cells {
		c := &e.Cells[i]
		if seen[e.Rivals(c)] {
			continue
		}
		seen[e.Rivals(c)] = true
		alpha := boundAlpha(e, len(goal.For(e, c))+len(required))
		for _, g := range goal.Listed(e, c) {
			share := e.Target(c)
			if g.Measure == overview.Score && e.JudgesEverySeat(c) && (share < g.Min || share > g.Max) {
				f.Notef("the scores of %d rivals add up to 100%%, so they cannot all be %s; change the goal, "+
					"or set side to judge one alone",
					e.Rivals(c), g.Range())
				continue
			}
			noteIfHopeless(f, g, alpha)
		}
		for _, g := range required {
			noteIfHopeless(f, g, alpha)
		}
	}
}

// noteIfHopeless tries a goal on wins and losses at the ideal rate: the middle of its range,
// or an end that is 0 or 1.
func noteIfHopeless(f *parse.File, g goal.Goal, alpha float64) {
	e := f.Experiment
	rate := (g.Min + g.Max) / 2
	if g.Min <= 0 {
		rate = 0
	} else if g.Max >= 1 {
		rate = 1
	}
	ideal := stats.Evidence{Sample: stats.Sample{N: 1, Mean: rate, Spread: rate * (1 - rate)}, Max: 1}
	band := stats.Within(g.Min, g.Max)
	if !g.Measure.Scale().Rate || ideal.Grown(e.MaxGames).BoundFor(band, alpha).Proves(band) {
		return
	}
	needed := ideal.GamesToProve(band, alpha)
	if needed == 0 {
		f.Notef("no number of games can prove that %s is %s; allow it more room", g.Phrase(e), g.Range())
		return
	}
	f.Notef("max_games (%s) can rule settings out, but may be too few to prove that %s is %s: "+
		"even at %s that can take about %s games a cell",
		words.Count(e.MaxGames), g.Phrase(e), g.Range(), words.Rates.Rough(rate), words.Count(needed))
}
