package rating

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"sweep/stats"
)

// A pair is two agents, the lower index first.
type pair [2]int

// eachPair visits the different agents in each two seats.
func eachPair(agents []int, visit func(pair)) {
	for _, agent := range agents {
		for _, rival := range agents {
			if agent != Empty && agent < rival {
				visit(pair{agent, rival})
			}
		}
	}
}

// meetings has what happened between each pair, whatever the ratings say.
type meetings map[pair]meeting

// A meeting sums up the games that compared a pair, from the side of the first.
type meeting struct {
	deals int64
	// ahead is how often it finished ahead. By the ratings that would be rated.
	games, ahead, rated float64
	// These are sums over deals of the products of their games and ahead.
	gamesSquared, aheadSquared, product float64

	// A deal's lead is the share of its games that the first finished ahead in, less the
	// share that it finished behind in. These are sums over deals.
	lead, leadSquared float64
	// seatLead is what the seats alone would give, at each end of their advantages' intervals.
	seatLead [2]float64
	// doubtful counts the deals that were forfeited or crashed, some of them in part.
	doubtful float64
}

// newMeetings takes each seat's advantage in Elo, or nil for none.
func newMeetings(m *model, advantages []stats.Interval) meetings {
	type inDeal struct {
		pair pair
		// shared counts the games that seated the pair, and games those that compared it.
		shared, games, ahead, rated float64
		seatLead                    [2]float64
	}
	all := meetings{}
	var pairs []inDeal
	find := func(p pair) *inDeal {
		i := slices.IndexFunc(pairs, func(s inDeal) bool { return s.pair == p })
		if i < 0 {
			i = len(pairs)
			pairs = append(pairs, inDeal{pair: p})
		}
		return &pairs[i]
	}
	for _, deal := range m.League.Deals {
		pairs = pairs[:0]
		for _, g := range deal.Games {
			eachPair(g.Agents, func(p pair) { find(p).shared++ })
			g.eachMeeting(func(seat, other int, result float64) {
				p := pair{g.Agents[seat], g.Agents[other]}
				if p[0] > p[1] {
					return
				}
				s := find(p)
				s.games++
				s.ahead += result
				if m.groupOf[p[0]] == m.groupOf[p[1]] {
					s.rated += chance(m.advantage(seat) - m.advantage(other) + m.strength(p[0]) - m.strength(p[1]))
				} else {
					s.rated += result
				}
				if advantages != nil {
					s.seatLead[0] += 2*chance((advantages[seat].Low-advantages[other].Low)/elo) - 1
					s.seatLead[1] += 2*chance((advantages[seat].High-advantages[other].High)/elo) - 1
				}
			})
		}
		for _, s := range pairs {
			if s.games == 0 {
				continue
			}
			sum, count := all[s.pair], float64(deal.Count)
			sum.deals += deal.Count
			sum.games += count * s.games
			sum.ahead += count * s.ahead
			sum.rated += count * s.rated
			sum.gamesSquared += count * s.games * s.games
			sum.aheadSquared += count * s.ahead * s.ahead
			sum.product += count * s.games * s.ahead
			lead := (2*s.ahead - s.games) / s.shared
			sum.lead += count * lead
			sum.leadSquared += count * lead * lead
			sum.seatLead[0] += count * s.seatLead[0] / s.shared
			sum.seatLead[1] += count * s.seatLead[1] / s.shared
			all[s.pair] = sum
		}
	}
	for _, doubt := range m.League.Doubts {
		// An agent that has several seats is in doubt once.
		eachPair(slices.Compact(slices.Sorted(slices.Values(doubt.Agents))), func(p pair) {
			if sum, met := all[p]; met {
				sum.doubtful += float64(doubt.Games) / float64(doubt.PerDeal)
				all[p] = sum
			}
		})
	}
	return all
}

// pairs lists those that met, in order.
func (all meetings) pairs() []pair {
	return slices.SortedFunc(maps.Keys(all), func(a, b pair) int { return slices.Compare(a[:], b[:]) })
}

// A Record says how often an agent finished ahead of a rival, with a tie as half.
type Record struct {
	Agent, Rival int
	Seen         stats.Sample
	Rated        float64 // what the ratings expect
}

// Record reports false if the two never met.
func (f *Fit) Record(agent, rival int) (Record, bool) { return f.meetings.record(agent, rival) }

func (all meetings) record(agent, rival int) (Record, bool) {
	m, met := all[pair{min(agent, rival), max(agent, rival)}]
	if !met {
		return Record{}, false
	}
	r := Record{Agent: agent, Rival: rival, Seen: m.sample(), Rated: m.rated / m.games}
	if agent > rival {
		r.Seen.Mean = 1 - r.Seen.Mean
		r.Rated = 1 - r.Rated
	}
	return r, true
}

// sample describes the rate as if each deal gave one value. Deals differ in how many of
// their games compare the pair, so the spread is that of a ratio estimator.
func (m meeting) sample() stats.Sample {
	rate, gamesADeal := m.ahead/m.games, m.games/float64(m.deals)
	spread := max(0, m.aheadSquared-2*rate*m.product+rate*rate*m.gamesSquared) / (gamesADeal * gamesADeal)
	// Values from 0 to 1 cannot spread further than this, so fewer of them stand in.
	if most := float64(m.deals) * rate * (1 - rate); spread > most*(1+1e-9) && most > 0 {
		n := max(1, math.Round(float64(m.deals)*most/spread))
		return stats.Sample{N: int64(n), Mean: rate, Spread: n * rate * (1 - rate)}
	}
	return stats.Sample{N: m.deals, Mean: rate, Spread: spread}
}

// beats reports whether an agent is proved to finish ahead of a rival more often than their
// seats explain. That holds at every look, and whichever way doubtful games would have gone.
// The chance that it is ever said falsely is at most alpha/2.
func (all meetings) beats(agent, rival int, alpha float64) bool {
	m, met := all[pair{min(agent, rival), max(agent, rival)}]
	if !met {
		return false
	}
	deals, sign := float64(m.deals), float64(cmp.Compare(rival, agent))
	leads := stats.Sample{N: m.deals, Mean: sign * m.lead / deals, Spread: max(0, m.leadSquared-m.lead*m.lead/deals)}
	bySeats := max(sign*m.seatLead[0], sign*m.seatLead[1]) / deals
	evidence := stats.Evidence{Sample: leads, Fall: 2 * m.doubtful, Rise: 2 * m.doubtful, Min: -1, Max: 1}
	return leads.Mean > bySeats && evidence.Bound(alpha).Proves(stats.Above(bySeats))
}

// Cycle returns a shortest ring of agents in which each is proved to beat the next, or nil.
func (f *Fit) Cycle() (shortest []int) {
	if f.League.Sided {
		return nil // who beats whom is then mostly a matter of sides
	}
	all := f.unanchored.meetings
	alpha := stats.ErrorShare(f.Confidence, len(all))
	beaten := make([][]int, len(f.League.Agents))
	for _, p := range all.pairs() {
		if all.beats(p[0], p[1], alpha) {
			beaten[p[0]] = append(beaten[p[0]], p[1])
		} else if all.beats(p[1], p[0], alpha) {
			beaten[p[1]] = append(beaten[p[1]], p[0])
		}
	}
	for _, s := range f.Standings {
		ring := ringThrough(s.Agent, beaten)
		if ring != nil && (shortest == nil || len(ring) < len(shortest)) {
			shortest = ring
		}
	}
	return shortest
}

// ringThrough searches breadth first.
func ringThrough(start int, beaten [][]int) (ring []int) {
	const unreached = -1
	cameFrom := slices.Repeat([]int{unreached}, len(beaten))
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		for _, next := range beaten[queue[0]] {
			if cameFrom[next] == unreached {
				cameFrom[next] = queue[0]
				queue = append(queue, next)
			}
		}
		if cameFrom[start] != unreached {
			for at := cameFrom[start]; at != start; at = cameFrom[at] {
				ring = append(ring, at)
			}
			ring = append(ring, start)
			slices.Reverse(ring)
			return ring
		}
	}
	return nil
}
