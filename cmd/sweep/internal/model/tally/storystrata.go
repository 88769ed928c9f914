package tally

import (
	"maps"
	"slices"

	"sweep/sim"
	"sweep/stats"
)

// Strata sorts some games into named groups, within each of which they are alike. Its sums
// are exact, so they do not depend on the order of the games.
type Strata map[string]stratum

type stratum struct{ games, points int64 }

// Add takes some games, and one side's points in all of them. A win is [WinPoints].
func (s Strata) Add(name string, games, points int64) {
	s[name] = stratum{s[name].games + games, s[name].points + points}
}

// Lift compares some of the games with the rest of their own strata.
func (s Strata) Lift(some Strata) (lift stats.PooledLift) {
	for _, name := range slices.Sorted(maps.Keys(some)) { // in order, so that rounding is always the same
		all, with := s[name], some[name]
		lift.Add(with.scores(), stratum{all.games - with.games, all.points - with.points}.scores())
	}
	return lift
}

func (s stratum) scores() stats.Sample {
	return stats.Sample{N: s.games, Mean: float64(s.points) / float64(max(1, s.games)) / WinPoints}
}

// Lifts has a lift for each value of each fact.
type Lifts []map[string]stats.PooledLift

// Lineups counts games by who sat where, so that a fact's value gets no credit for the
// agents who favour it. The zero Lineups has no games.
type Lineups struct {
	all  Strata
	with []map[string]Strata // by fact and value
}

// Add counts some games that went alike. The lineup is any text that tells who sat where, and
// the points are one side's in each. No value may come twice.
func (l *Lineups) Add(lineup string, games, points int64, values []sim.FactValue) {
	if l.all == nil {
		l.all = Strata{}
	}
	l.all.Add(lineup, games, games*points)
	for _, told := range values {
		for len(l.with) <= told.Fact {
			l.with = append(l.with, map[string]Strata{})
		}
		byValue := l.with[told.Fact]
		if byValue[told.Value] == nil {
			byValue[told.Value] = Strata{}
		}
		byValue[told.Value].Add(lineup, games, games*points)
	}
}

// Lifts measures each value within line-ups. It returns nil if one played every game.
func (l *Lineups) Lifts() (lifts Lifts) {
	if len(l.all) < 2 {
		return nil
	}
	for _, values := range l.with {
		byValue := map[string]stats.PooledLift{}
		for value, with := range values {
			byValue[value] = l.all.Lift(with)
		}
		lifts = append(lifts, byValue)
	}
	return lifts
}
