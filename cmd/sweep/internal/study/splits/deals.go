package splits

import (
	"slices"

	"sweep/cmd/sweep/internal/model/tally"
	"sweep/sim"
	"sweep/stats"
)

// A deal is the games in which the dealt facts had the same values.
type deal struct {
	has           map[*Split]bool
	games, points int64
}

// compareLikeDeals measures each dealt value among games that are alike in its companions, so
// that a bad card gets no credit for a good one that it comes with. A value that follows from
// its companions has no such games, and keeps its plain lift.
func (s *Splits) compareLikeDeals(story *tally.Story, found []*Split, byValue map[sim.FactValue]*Split) {
	var deals []deal
	for name, results := range story.Deals.Values {
		d := deal{has: map[*Split]bool{}}
		for _, value := range tally.DealValues(name) {
			d.has[byValue[value]] = true
		}
		for winners, result := range results {
			d.games += result.Games
			d.points += result.Games * s.teams.Points(winners, s.e.Side)
		}
		deals = append(deals, d)
	}
	dealt := slices.DeleteFunc(slices.Clone(found), func(split *Split) bool { return !split.Fact.Dealt || !split.HasLift })
	for _, split := range dealt {
		split.companions = s.companions(split, dealt, deals, story.Games.Count())
		if split.companions == nil {
			continue
		}
		all, with := tally.Strata{}, tally.Strata{}
		for _, d := range deals {
			name := d.stratum(split.companions)
			all.Add(name, d.games, d.points)
			if d.has[split] {
				with.Add(name, d.games, d.points)
			}
		}
		s.pool(split, all.Lift(with))
	}
}

// stratum names a deal by which of some values it has.
func (d deal) stratum(values []*Split) string {
	name := make([]byte, len(values))
	for i, value := range values {
		if d.has[value] {
			name[i] = 1
		}
	}
	return string(name)
}

// companions returns the dealt values that are proved to be commoner with a split than without,
// or rarer. A rarer one of the same fact is what would have been dealt in its place, and is the
// thing to compare it with. No score is looked at, so the choice costs the lift no confidence.
func (s *Splits) companions(split *Split, dealt []*Split, deals []deal, games int64) (companions []*Split) {
	together := map[*Split]int64{}
	for _, d := range deals {
		if !d.has[split] {
			continue
		}
		for other := range d.has {
			together[other] += d.games
		}
	}
	confidence := 1 - s.alpha/float64(len(dealt))
	for _, other := range dealt {
		sameFact := other.Fact == split.Fact
		if other == split || sameFact && together[other] == 0 {
			continue
		}
		with := stats.Wilson(together[other], split.Games, confidence)
		without := stats.Wilson(other.Games-together[other], games-split.Games, confidence)
		change := stats.Change(without, with)
		if change.Proves(stats.Above(0)) || !sameFact && change.Proves(stats.Below(0)) {
			companions = append(companions, other)
		}
	}
	return companions
}
