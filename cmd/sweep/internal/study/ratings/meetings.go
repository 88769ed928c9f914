package ratings

import (
	"maps"
	"math"
	"slices"

	"sweep/stats"
)

// A pair is two agents, the lower index first.
type pair [2]int

// meetings has what happened between each pair, whatever the ratings say.
type meetings map[pair]meeting

// A meeting sums up the games that compared a pair, from the side of the first.
type meeting struct {
	deals int64
	// ahead is how often it finished ahead. By the ratings that would be rated, and by
	// the seats alone level.
	games, ahead, rated, level float64
	// These are sums over deals of the products of their games and ahead.
	gamesSquared, aheadSquared, product float64
}

func newMeetings(m *model) meetings {
	type share struct {
		pair
		games, ahead, rated, level float64
	}
	all := meetings{}
	var shares []share // of one deal
	for _, deal := range m.Deals {
		shares = shares[:0]
		for _, g := range deal.Games {
			g.eachMeeting(func(seat, other int, result float64) {
				p := pair{g.Agents[seat], g.Agents[other]}
				if p[0] > p[1] {
					return
				}
				i := slices.IndexFunc(shares, func(s share) bool { return s.pair == p })
				if i < 0 {
					i, shares = len(shares), append(shares, share{pair: p})
				}
				s, edge := &shares[i], m.advantage(seat)-m.advantage(other)
				s.games++
				s.ahead += result
				s.level += chance(edge)
				if m.groupOf[p[0]] == m.groupOf[p[1]] {
					s.rated += chance(edge + m.strength(p[0]) - m.strength(p[1]))
				} else {
					s.rated += result
				}
			})
		}
		for _, s := range shares {
			sum, count := all[s.pair], float64(deal.Count)
			sum.deals += deal.Count
			sum.games += count * s.games
			sum.ahead += count * s.ahead
			sum.rated += count * s.rated
			sum.level += count * s.level
			sum.gamesSquared += count * s.games * s.games
			sum.aheadSquared += count * s.ahead * s.ahead
			sum.product += count * s.games * s.ahead
			all[s.pair] = sum
		}
	}
	return all
}

// A record is a meeting from one agent's side, as rates.
type record struct {
	agent, rival int
	seen         stats.Sample
	rated, level float64
}

// record reports false if the two never met.
func (all meetings) record(agent, rival int) (record, bool) {
	m, met := all[pair{min(agent, rival), max(agent, rival)}]
	if !met {
		return record{}, false
	}
	r := record{agent, rival, m.sample(), m.rated / m.games, m.level / m.games}
	if agent > rival {
		r.seen.Mean, r.rated, r.level = 1-r.seen.Mean, 1-r.rated, 1-r.level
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

// records lists every meeting from both sides, in order.
func (all meetings) records() (records []record) {
	for _, p := range slices.SortedFunc(maps.Keys(all), func(a, b pair) int { return slices.Compare(a[:], b[:]) }) {
		first, _ := all.record(p[0], p[1])
		second, _ := all.record(p[1], p[0])
		records = append(records, first, second)
	}
	return records
}

// provedAbove reports whether the record is better than a rate, but for a chance of alpha.
func (r record) provedAbove(rate, alpha float64) bool {
	return r.seen.Mean > rate && stats.ScoreInterval(r.seen, 1-alpha).Low > rate
}

// beats reports whether an agent is proved to do better against a rival than its seats explain.
func (all meetings) beats(agent, rival int, alpha float64) bool {
	r, met := all.record(agent, rival)
	return met && r.provedAbove(r.level, alpha)
}

func (f *Fit) alphaForMeetings() float64 {
	return (1 - f.confidence) / float64(max(1, len(f.meetings)))
}

// cycle returns a shortest ring of agents in which each is proved to beat the next, or nil.
func (f *Fit) cycle() (shortest []int) {
	if f.Sided {
		return nil // who beats whom is then mostly a matter of sides
	}
	beaten := make([][]int, len(f.Agents))
	for _, r := range f.meetings.records() {
		if r.provedAbove(r.level, f.alphaForMeetings()) {
			beaten[r.agent] = append(beaten[r.agent], r.rival)
		}
	}
	for _, s := range f.Standings {
		if ring := ringThrough(s.Agent, beaten); ring != nil && (shortest == nil || len(ring) < len(shortest)) {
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
