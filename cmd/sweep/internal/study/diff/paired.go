package diff

import (
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/stats"
)

// pairedShare is the part of a change's error that goes to its bounds deal by deal. Where
// those are the narrower they are so by far, and a small part widens the others little.
const pairedShare = 0.2

// A term is one side's figure in one cell of both runs.
type term struct {
	pair     Pair
	old, new *goal.Subject
}

// sharedDeals describes the mean of some terms in the first deals that all of their rows have kept.
type sharedDeals struct {
	// before and after have the terms' points in each deal, of which whole is the most.
	before, after []int64
	whole         float64
	// scores has (1 + change)/2 for each deal, so one that went alike is a draw.
	scores stats.Evidence
}

// sample describes the deals of one run.
func (s sharedDeals) sample(points []int64) stats.Sample {
	return tally.Differences(points, make([]int64, len(points))).Sample(s.whole)
}

// shareDeals has none unless the runs share their deals, and the figure follows from who won.
func (d *Diff) shareDeals(terms []term) sharedDeals {
	old, e := d.Old.Experiment, d.New.Experiment
	deals := terms[0].pair.New.Deals.Games
	for _, t := range terms {
		if old.Seed != e.Seed || !followsFromWinners(old, t.pair.Old.Cell, t.old) || !followsFromWinners(e, t.pair.New.Cell, t.new) {
			return sharedDeals{}
		}
		deals = min(deals, t.pair.Old.Deals.Games, t.pair.New.Deals.Games)
	}
	was, is := make([]int64, deals), make([]int64, deals)
	scores, span := stats.Evidence{Max: 1}, float64(2*len(terms))
	for _, t := range terms {
		addPoints(was, old, t.pair.Old.Deals, t.old)
		addPoints(is, e, t.pair.New.Deals, t.new)
		// Any of a row's forfeits and crashes may be among these deals. A crash has no points.
		before, after := evidence(d.Old, t.pair.Old, t.old), evidence(d.New, t.pair.New, t.new)
		scores.Fall += (after.Fall + before.Rise + float64(before.Unknown)) / span
		scores.Rise += (before.Fall + after.Rise + float64(after.Unknown)) / span
	}
	scores.Sample = tally.Differences(is, was).Sample(span * tally.WinPoints)
	scores.Mean += 0.5
	return sharedDeals{before: was, after: is, whole: float64(len(terms)) * tally.WinPoints, scores: scores}
}

func followsFromWinners(e *experiment.Experiment, cell *experiment.Cell, s *goal.Subject) bool {
	return s != nil && (s.Measure.Stat == experiment.Score || s.Measure.Stat == experiment.WinRate) && !e.Agent(cell, s.Side).Empty()
}

// addPoints adds a side's score or win in each deal, as a share of [tally.WinPoints].
func addPoints(points []int64, e *experiment.Experiment, deals tally.Deals, s *goal.Subject) {
	teams := tally.TeamsOf(&e.Game)
	for deal, winners := range deals.Winners(len(e.Game.Sides)) {
		if deal < int64(len(points)) && (s.Measure.Stat == experiment.Score || teams.Won(winners, s.Side)) {
			points[deal] += teams.Points(winners, s.Side)
		}
	}
}
