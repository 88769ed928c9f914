// Package ratings fits one rating to each agent from all of a league's games, and
// gives the result as tables, sentences and figures. It knows no study.
//
// The model is Plackett-Luce, which for two seats is Bradley-Terry: each place in turn
// goes to one of the seats that are left, with odds of e^(rating + advantage). See
// Hunter, "MM algorithms for generalized Bradley-Terry models" (2004). Ratings are in
// those natural units until they are shown.
package ratings

import (
	"math"
	"slices"

	"sweep/sim"
	"sweep/stats"
)

// points is the size of a natural unit on the Elo scale, where 400 are odds of ten to one.
const points = 400 / math.Ln10

// MaxAgents bounds a league, since a fit takes time in the cube of its agents.
const MaxAgents = 2000

// MaxAnchor bounds the size of an anchor's rating.
const MaxAnchor = 100_000

// A League is some agents and their games, under one setting of the game.
type League struct {
	// Seats has the names of the sides, or of teams.
	Seats  []string `json:"seats"`
	Agents []Agent  `json:"agents"`
	// Sided says that each agent is rated for one seat alone.
	Sided bool   `json:"sided,omitempty"`
	Deals []Deal `json:"deals"`
}

// An Agent is whatever gets a rating.
type Agent struct {
	Name string `json:"name"`
	Seat int    `json:"seat,omitempty"` // in a league that is Sided
	// Anchor is the rating at which it is held, in points, or nil.
	Anchor *float64 `json:"anchor,omitempty"`
	// Scores describes its scores against the field. The fit makes no use of it.
	Scores stats.Sample `json:"scores"`
}

// A Deal is some games that shared their luck, and how many deals went just that way.
// Different deals are independent.
type Deal struct {
	Games []Game `json:"games"`
	Count int64  `json:"count"`
}

// A Game says who sat in each seat, and how they finished.
type Game struct {
	Agents []int `json:"agents"` // by seat; Empty for nobody
	// Places is by seat, and has at least one. A draw has all in the same place.
	Places sim.Places `json:"places"`
}

// Empty stands for the agent of a seat that nobody took.
const Empty = -1

// Sound reports whether a league that was stored has its indexes in range.
func (l *League) Sound() bool {
	if len(l.Seats) > sim.MaxSides || slices.ContainsFunc(l.Agents, func(a Agent) bool { return a.Seat < 0 || a.Seat >= len(l.Seats) }) {
		return false
	}
	unknown := func(agent int) bool { return agent < Empty || agent >= len(l.Agents) }
	for _, deal := range l.Deals {
		if len(deal.Games) == 0 {
			return false
		}
		for _, g := range deal.Games {
			if len(g.Agents) != len(l.Seats) || slices.ContainsFunc(g.Agents, unknown) {
				return false
			}
		}
	}
	return true
}

// pool names the agents that are on one scale: all of them, or those of one seat.
func (l *League) pool(agent int) int {
	if l.Sided {
		return l.Agents[agent].Seat
	}
	return 0
}

// label names an agent in a sentence.
func (l *League) label(agent int) string {
	a := l.Agents[agent]
	if l.Sided {
		return a.Name + " as " + l.Seats[a.Seat]
	}
	return a.Name
}

// unplaced is the place of those who have none.
const unplaced = sim.MaxSides + 1

func (g *Game) place(seat int) int {
	if place := g.Places.Of(seat); place != 0 {
		return place
	}
	return unplaced
}

// AddScore adds to the Scores of each agent in some deals its mean share of the win
// there, as a value that was seen so many times.
func (l *League) AddScore(times int64, deals ...Deal) {
	shares, seats := map[int]float64{}, map[int]float64{} // by agent
	for _, deal := range deals {
		for _, g := range deal.Games {
			first := g.Places.First()
			for seat, agent := range g.Agents {
				seats[agent] += float64(deal.Count)
				if first.Has(seat) {
					shares[agent] += float64(deal.Count) / float64(first.Len())
				}
			}
		}
	}
	delete(seats, Empty)
	for agent := range seats {
		// This is Welford's update, for several equal values.
		s, score := &l.Agents[agent].Scores, shares[agent]/seats[agent]
		s.N += times
		step := score - s.Mean
		s.Mean += step * float64(times) / float64(s.N)
		s.Spread += step * (score - s.Mean) * float64(times)
	}
}

// eachMeeting visits each pair of seats whose agents the game compared, in both orders.
// The result is 1 if the first finished ahead, ½ for a tie, and otherwise 0.
func (g *Game) eachMeeting(visit func(seat, other int, result float64)) {
	for seat, agent := range g.Agents {
		for other, rival := range g.Agents {
			if agent == Empty || rival == Empty || agent == rival {
				continue
			}
			switch own, theirs := g.place(seat), g.place(other); {
			case own < theirs:
				visit(seat, other, 1)
			case own > theirs:
				visit(seat, other, 0)
			case own != unplaced:
				visit(seat, other, 0.5)
			}
		}
	}
}

// played counts each agent's games and deals.
func (l *League) played() (games, deals []int64) {
	games, deals = make([]int64, len(l.Agents)), make([]int64, len(l.Agents))
	var inDeal []int
	for _, deal := range l.Deals {
		inDeal = inDeal[:0]
		for _, g := range deal.Games {
			for seat, agent := range g.Agents {
				if agent == Empty || slices.Contains(g.Agents[:seat], agent) {
					continue
				}
				games[agent] += deal.Count
				if !slices.Contains(inDeal, agent) {
					inDeal = append(inDeal, agent)
					deals[agent] += deal.Count
				}
			}
		}
	}
	return games, deals
}

// Games counts the league's games.
func (l *League) Games() (games int64) {
	for _, deal := range l.Deals {
		games += deal.Count * int64(len(deal.Games))
	}
	return games
}
