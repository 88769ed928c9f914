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
	s[name] = s[name].plus(games, points)
}

func (s stratum) plus(games, points int64) stratum {
	return stratum{s.games + games, s.points + points}
}

// Lift compares some of the games with the rest of their own strata.
func (s Strata) Lift(some Strata) (lift stats.PooledLift) {
	for _, name := range slices.Sorted(maps.Keys(some)) { // in order, so that rounding is always the same
		lift.Add(s[name].split(some[name]))
	}
	return lift
}

// split returns the scores of some of its games, and of the rest.
func (s stratum) split(some stratum) (with, without stats.Sample) {
	return some.scores(), stratum{s.games - some.games, s.points - some.points}.scores()
}

func (s stratum) scores() stats.Sample {
	return stats.Sample{N: s.games, Mean: float64(s.points) / float64(max(1, s.games)) / WinPoints}
}

// Lifts has a lift for each value of each fact.
type Lifts []map[string]stats.PooledLift

// A Lineup has the number of each side's agent.
type Lineup [sim.MaxSides]int16

// Lineups counts games by who sat where, so that a fact's value gets no credit for the
// agents who favour it. The zero Lineups has no games.
type Lineups struct {
	// There may be many thousands, and a map is faster and smaller if it has their numbers for keys.
	numbers map[Lineup]int32
	all     []stratum                // by number
	with    []map[string]*valueGames // by fact and value
	values  int                      // in with
}

// valueGames has the games with one value, by the number of their line-up. The first few values
// have a list, which is small and quick to reach. Any others have a map, since each may be rare.
type valueGames struct {
	listed []stratum
	mapped map[int32]stratum // nil if they are listed
}

const mostListed = 16

// Add counts some games that went alike. The points are one side's in each.
// No value may come twice.
func (l *Lineups) Add(lineup Lineup, games, points int64, values []sim.FactValue) {
	if l.numbers == nil {
		l.numbers = map[Lineup]int32{}
	}
	number, seen := l.numbers[lineup]
	if !seen {
		number = int32(len(l.all))
		l.numbers[lineup] = number
		l.all = append(l.all, stratum{})
	}
	l.all[number] = l.all[number].plus(games, games*points)
	for _, told := range values {
		for len(l.with) <= told.Fact {
			l.with = append(l.with, map[string]*valueGames{})
		}
		with := l.with[told.Fact][told.Value]
		if with == nil {
			with = &valueGames{}
			l.with[told.Fact][told.Value] = with
			l.values++
			if l.values > mostListed {
				with.mapped = map[int32]stratum{}
			}
		}
		if with.mapped != nil {
			with.mapped[number] = with.mapped[number].plus(games, games*points)
		} else {
			with.listed = grow(with.listed, int(number)+1)
			with.listed[number] = with.listed[number].plus(games, games*points)
		}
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
			var lift stats.PooledLift
			for number, games := range with.listed {
				if games.games > 0 {
					lift.Add(l.all[number].split(games))
				}
			}
			for _, number := range slices.Sorted(maps.Keys(with.mapped)) { // in order, so that rounding is always the same
				lift.Add(l.all[number].split(with.mapped[number]))
			}
			byValue[value] = lift
		}
		lifts = append(lifts, byValue)
	}
	return lifts
}
