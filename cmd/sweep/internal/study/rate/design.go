package rate

import (
	"fmt"
	"slices"

	"sweep/sim"
)

// A design is the even share of a league's games, in which no result decides who meets
// whom. It starts the fit, keeps distant agents in touch, and gives the scores.
type design struct {
	lineups []lineup
	deals   int64 // for each
	// complete says that it has every lineup there is, and not a sample.
	complete bool
}

const (
	evenParts = 4 // one part of the budget in so many goes to the design
	// With three seats or more there can be far too many lineups, so a design has at
	// most this many, or ten for each agent.
	mostLineups = 500
)

// leastLineups lets each agent play in two.
func (l *league) leastLineups() int {
	return 2 * ((len(l.games.Agents) + len(l.games.Seats) - 1) / len(l.games.Seats))
}

func (l *league) leastGames() int64 { return int64(l.leastLineups() * l.gamesADeal()) }

func (l *league) newDesign() design {
	deals := max(int64(l.leastLineups()), l.budget/evenParts/int64(l.gamesADeal()))
	most := int64(max(mostLineups, 10*len(l.games.Agents)))
	if len(l.games.Seats) == 2 {
		most = int64(len(l.games.Agents) * len(l.games.Agents))
	}
	most = min(most, deals)
	d := design{lineups: l.listed}
	if !l.games.Sided {
		d.lineups = l.everyLineup(int(most) + 1)
	}
	d.complete = len(d.lineups) <= int(most)
	if !d.complete {
		d.lineups = l.someLineups(int(most))
	}
	d.deals = deals / int64(len(d.lineups))
	return d
}

// everyLineup lists those that are not rotations of each other, until it has enough.
// An agent takes several seats only if there are too few to fill them.
func (l *league) everyLineup(enough int) (lineups []lineup) {
	seatsEach := (len(l.games.Seats) + len(l.games.Agents) - 1) / len(l.games.Agents)
	taken := make([]int, len(l.games.Agents))
	var extend func(seated lineup, lowest int)
	extend = func(seated lineup, lowest int) {
		if len(seated) == len(l.games.Seats) {
			if slices.Equal(seated, l.canonical(seated)) {
				lineups = append(lineups, slices.Clone(seated))
			}
			return
		}
		for agent := lowest; agent < len(taken) && len(lineups) < enough; agent++ {
			if taken[agent] < seatsEach {
				taken[agent]++
				longer := append(seated, agent)
				extend(longer, longer[0]) // a canonical lineup starts with its lowest agent
				taken[agent]--
			}
		}
	}
	extend(nil, 0)
	return lineups
}

// canonical picks one of a lineup's rotations to stand for all.
func (l *league) canonical(seated lineup) lineup {
	return slices.MinFunc(l.rotations(seated), slices.Compare)
}

// someLineups draws up to so many at random, with every agent about equally often.
// Asking for more leaves the first as they were.
func (l *league) someLineups(count int) []lineup {
	random := l.random(0)
	if l.games.Sided {
		return shuffled(l.listed, random)[:count]
	}
	agents := make([]int, len(l.games.Agents))
	for agent := range agents {
		agents[agent] = agent
	}
	var lineups orderedSet[lineup]
	for range 20 * count { // enough, unless there are hardly more to be found
		order := shuffled(agents, random)
		for start := 0; start < len(order); start += len(l.games.Seats) {
			seated := make(lineup, len(l.games.Seats))
			for seat := range seated {
				seated[seat] = order[(start+seat)%len(order)]
			}
			lineups.add(l.canonical(shuffled(seated, random)))
			if len(lineups.list) == count {
				return lineups.list
			}
		}
	}
	return lineups.list
}

// nearby returns lineups of agents that stand near each other in an order.
func (l *league) nearby(order []int, random *sim.Rand) []lineup {
	var lineups orderedSet[lineup]
	for _, skipped := range []int{0, 1, 2, 3, 5, 8} {
		width := min(len(order), len(l.games.Seats)+skipped)
		for start := 0; start+width <= len(order); start++ {
			window := order[start : start+width]
			between := shuffled(window[1:width-1], random)[:len(l.games.Seats)-2]
			seated := append(between, window[0], window[width-1])
			lineups.add(l.canonical(shuffled(seated, random)))
		}
	}
	return lineups.list
}

// random returns a stream that is the same on every machine.
func (l *league) random(round int) *sim.Rand {
	var random sim.Rand
	random.Seed(sim.Deal{Seed: l.e.Seed, Game: -int64(round)}.SetupSeed()) // no game has such a number
	return &random
}

func shuffled[S ~[]T, T any](items S, random *sim.Rand) S {
	items = slices.Clone(items)
	for i := range items {
		j := random.IntN(i + 1)
		items[i], items[j] = items[j], items[i]
	}
	return items
}

func (seated lineup) key() string { return fmt.Sprint([]int(seated)) }

// An orderedSet lists each lineup once, as agents or as their names, in the order that they
// were added.
type orderedSet[T lineup | []string] struct {
	list []T
	seen map[string]bool
}

func (s *orderedSet[T]) add(seated T) {
	if s.seen == nil {
		s.seen = map[string]bool{}
	}
	if key := fmt.Sprintf("%#v", seated); !s.seen[key] {
		s.seen[key] = true
		s.list = append(s.list, seated)
	}
}
