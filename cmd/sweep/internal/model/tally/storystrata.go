package tally

import (
	"fmt"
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

// A Lineup has the number of each side's agent.
type Lineup [sim.MaxSides]int16

// Lineups counts games by who sat where, so that a fact's value gets no credit for the
// agents who favour it. The zero Lineups has no games.
type Lineups struct {
	// There may be many thousands, and a map is faster and smaller if it has their numbers for keys.
	numbers map[Lineup]int32
	all     []stratum                      // by number
	with    []map[string]map[int32]stratum // by fact, value and number
}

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
			l.with = append(l.with, map[string]map[int32]stratum{})
		}
		with := l.with[told.Fact][told.Value]
		if with == nil {
			with = map[int32]stratum{}
			l.with[told.Fact][told.Value] = with
		}
		with[number] = with[number].plus(games, games*points)
	}
}

// Lifts measures each value within line-ups. It returns nil if one played every game.
func (l *Lineups) Lifts() (lifts Lifts) {
	if len(l.all) < 2 {
		return nil
	}
	all, names := Strata{}, make([]string, len(l.all))
	for lineup, number := range l.numbers {
		name := fmt.Sprint(lineup)
		all[name], names[number] = l.all[number], name
	}
	for _, values := range l.with {
		byValue := map[string]stats.PooledLift{}
		for value, with := range values {
			some := Strata{}
			for number, games := range with {
				some[names[number]] = games
			}
			byValue[value] = all.Lift(some)
		}
		lifts = append(lifts, byValue)
	}
	return lifts
}
