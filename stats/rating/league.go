// Package rating fits one rating to each agent from all of a league's games, says what
// those games prove, and says which games to play next.
//
// The model (model.go) is Plackett-Luce, which for two seats is Bradley-Terry: each place
// in turn goes to one of the seats that are left, with odds of e^(strength + advantage).
// See Hunter, "MM algorithms for generalized Bradley-Terry models" (2004). Strengths are in
// those natural units, and all that is exported is in Elo.
//
// [New] takes a [League] through these steps:
//
//   - groups.go finds the agents whose gaps the games can fix.
//   - model.go finds the most likely strengths. With many agents and few games those are
//     too far apart, so such a thin league gets a correction.
//   - misfit.go weighs down pairings that no ratings fit, and the model is solved again.
//   - covariance.go gives the intervals, and unrated.go a bound to those who have none.
//   - claims.go decides what is proved: tiers, a seat's advantage and the strongest agent.
//     Who beats whom comes from the games between the two (meetings.go), and not from
//     their ratings.
//
// A [Schedule] chooses further games from a rough fit of the same model.
package rating

import (
	"cmp"
	"math"
	"slices"

	"sweep/stats"
)

// elo is the size of a natural unit on the Elo scale, where 400 are odds of ten to one.
const elo = 400 / math.Ln10

// MaxAgents bounds a league, since a fit keeps a number for each pair of agents.
const MaxAgents = 2000

// MaxSeats is as many as [Places] can hold.
const MaxSeats = 8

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
	// Seatless says that the seats are only the order in which a result lists its agents, as
	// with a winner and a loser, and so have no advantages.
	Seatless bool `json:"seatless,omitempty"`
	// Doubts has the games that were forfeited or crashed. Ratings take the Deals as they
	// are, but a claim must hold whichever way these would have gone.
	Doubts []Doubt `json:"doubts,omitempty"`
	// Extendable says that games may be added until something is proved. Claims then hold
	// however often the league is fitted.
	Extendable bool `json:"-"`
}

// A Doubt counts the games of one seating that could have gone any way.
type Doubt struct {
	Agents []int `json:"agents"` // by seat
	Games  int64 `json:"games"`
	// PerDeal is how many games each of their deals has.
	PerDeal int `json:"per_deal"`
}

// An Agent is whatever gets a rating.
type Agent struct {
	Name string `json:"name"`
	Seat int    `json:"seat,omitempty"` // in a league that is Sided
	// Anchor is the rating at which it is held, in Elo, or nil.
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
	Places Places `json:"places"`
}

// Places has four bits for each seat, the first seat's lowest: its place from 1, or 0 for
// one that finished behind all that have a place.
type Places uint32

func (p Places) of(seat int) int { return int(p >> (4 * seat) & 15) }

// Empty stands for the agent of a seat that nobody took.
const Empty = -1

// Sound reports whether a league that was stored has its indexes in range.
func (l *League) Sound() bool {
	if len(l.Seats) > MaxSeats || slices.ContainsFunc(l.Agents, func(a Agent) bool { return a.Seat < 0 || a.Seat >= len(l.Seats) }) {
		return false
	}
	unknown := func(agent int) bool { return agent < Empty || agent >= len(l.Agents) }
	badSeating := func(agents []int) bool { return len(agents) != len(l.Seats) || slices.ContainsFunc(agents, unknown) }
	badGame := func(g Game) bool { return badSeating(g.Agents) }
	badDeal := func(d Deal) bool { return len(d.Games) == 0 || slices.ContainsFunc(d.Games, badGame) }
	badDoubt := func(d Doubt) bool { return d.PerDeal < 1 || badSeating(d.Agents) }
	return !slices.ContainsFunc(l.Deals, badDeal) && !slices.ContainsFunc(l.Doubts, badDoubt)
}

// Pool names the agents that are on one scale: all of them, or those of one seat.
func (l *League) Pool(agent int) int {
	if l.Sided {
		return l.Agents[agent].Seat
	}
	return 0
}

// unplaced is the place of those who have none.
const unplaced = MaxSeats + 1

func (g *Game) place(seat int) int { return cmp.Or(g.Places.of(seat), unplaced) }

// shareOfWin returns 0 for a seat that did not have the best place.
func (g *Game) shareOfWin(seat int) float64 {
	winners := 0.0
	for other := range g.Agents {
		if g.place(other) < g.place(seat) {
			return 0
		}
		if g.place(other) == g.place(seat) {
			winners++
		}
	}
	return 1 / winners
}

// AddScore adds to the Scores of each agent in some deals its mean share of the win
// there, as a value that was seen so many times.
func (l *League) AddScore(times int64, deals ...Deal) {
	shares, seats := map[int]float64{}, map[int]float64{} // by agent
	for _, deal := range deals {
		for _, g := range deal.Games {
			for seat, agent := range g.Agents {
				seats[agent] += float64(deal.Count)
				shares[agent] += float64(deal.Count) * g.shareOfWin(seat)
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

// isThin reports whether the league has too few games for the most likely ratings to be
// trusted. Their bias grows with agents/games and their noise with 1/√games, so it matters
// once the square of the agents nears the games. Among four agents the noise hides it.
func (l *League) isThin() bool {
	agents := int64(len(l.Agents))
	return agents > 4 && 4*agents*agents > l.Games()
}

// residualBias returns the share of a seat's advantage by which the fit of a thin league may
// still be out, as a standard error. That is the bias's second term, which falls with the
// square of each agent's games. Its sign turns on how far apart the agents are, so it can only
// be allowed for. An agent's only game says nothing of the seats, and is left out.
func (l *League) residualBias() float64 {
	const factor = 3 // simulations with 4 to 16 games each, and deviations up to 350 Elo, stay within it
	var inverses, seated float64
	games, _ := l.played()
	for _, own := range games {
		if own > 1 {
			inverses += 1 / float64(own)
			seated += float64(own)
		}
	}
	return factor * inverses / max(1, seated)
}

// mostResidualBias is that of agents with between three and four games each.
const mostResidualBias = 0.25
