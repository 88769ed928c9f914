package rating

import (
	"context"
	"errors"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"
)

// A model is a league's likelihood, as a function of the unknowns that are free.
type model struct {
	League  *League
	groupOf []int
	// agentAt and seatAt give the index of each one's unknown, or held. An agent's
	// strength is its unknown and its offset.
	agentAt, seatAt []int
	offset          []float64
	// ridge has, for each unknown, the precision of a normal prior about 0.
	ridge []float64
	// weights is by deal and doubtWeights by doubt, or nil if all count alike.
	weights, doubtWeights []float64
	// thin adds Firth's correction to the likelihood. See [model.correction].
	thin bool

	x []float64 // the unknowns
	// divide solves for the curvature at x, once the model is solved.
	divide solver
}

// held is the index of an unknown that stays 0, to fix the origin of a scale.
const held = -1

func (m *model) addUnknown(ridge float64) int {
	m.ridge, m.x = append(m.ridge, ridge), append(m.x, 0)
	return len(m.x) - 1
}

// faintRidge keeps a seat's advantage finite where the games do not, and is too
// faint to move one that they fix.
const faintRidge = 1e-6

// thinRidge is a prior with a deviation of 10, or about 1,700 Elo. The correction keeps each
// agent of a thin league near its rivals, and this keeps whole cliques from drifting apart.
const thinRidge = 0.01

// newModel returns the model in which nothing but the games decides a gap.
func newModel(l *League, groupOf []int, withSeats bool) *model {
	n := len(l.Agents)
	m := &model{League: l, groupOf: groupOf, thin: l.isThin(), agentAt: make([]int, n), offset: make([]float64, n)}
	leaders := map[int]int{} // by pool: the first anchor, with which the others move
	for agent, a := range l.Agents {
		leader, led := leaders[l.Pool(agent)]
		if a.Anchor != nil && !led {
			leaders[l.Pool(agent)] = agent
		}
		switch {
		case a.Anchor != nil && led:
			m.agentAt[agent] = m.agentAt[leader]
			m.offset[agent] = (*a.Anchor - *l.Agents[leader].Anchor) / elo
		case m.thin:
			m.agentAt[agent] = m.addUnknown(thinRidge)
		case agent == groupOf[agent]:
			m.agentAt[agent] = held
		default:
			m.agentAt[agent] = m.addUnknown(0)
		}
	}
	m.addSeats(withSeats, faintRidge)
	return m
}

// roughRidge is a prior with a deviation of 3, or about 500 Elo.
const roughRidge = 1.0 / 9

// newRoughModel returns a model with a weak prior, which gives every agent a finite
// strength. It guides the schedule and the order of the table, and is never shown.
func newRoughModel(l *League) *model {
	n := len(l.Agents)
	m := &model{League: l, groupOf: make([]int, n), offset: make([]float64, n)}
	for range n {
		m.agentAt = append(m.agentAt, m.addUnknown(roughRidge))
	}
	m.addSeats(!l.Sided, roughRidge)
	return m
}

// addSeats holds the last seat at 0, or all of them.
func (m *model) addSeats(free bool, ridge float64) {
	m.seatAt = slices.Repeat([]int{held}, len(m.League.Seats))
	for seat := range len(m.seatAt) - 1 {
		if free {
			m.seatAt[seat] = m.addUnknown(ridge)
		}
	}
}

func (m *model) unknown(at int) float64 {
	if at == held {
		return 0
	}
	return m.x[at]
}

func (m *model) strength(agent int) float64 { return m.unknown(m.agentAt[agent]) + m.offset[agent] }

func (m *model) advantage(seat int) float64 { return m.unknown(m.seatAt[seat]) }

// terms is one game's log-likelihood, with its slope and its negated curvature in the
// strengths of the seats.
type terms struct {
	logLikelihood float64
	slope         [MaxSeats]float64
	curvature     [MaxSeats][MaxSeats]float64
	// pulls has the correction of each seat's agent. It adds to the slope and the curvature.
	pulls [MaxSeats]float64
}

// termsOf takes the game's places from the best down. Seats that tie count as finishing
// in each of their orders equally, so a draw of two is half a win for each. Pulls is
// by agent, or nil for no correction.
func (m *model) termsOf(g *Game, pulls []float64, t *terms) {
	*t = terms{}
	var strengths [MaxSeats]float64
	var left uint8
	for seat, agent := range g.Agents {
		if agent != Empty {
			strengths[seat] = m.strength(agent) + m.advantage(seat)
			left |= 1 << seat
		}
		if agent != Empty && pulls != nil {
			t.pulls[seat] = pulls[agent]
		}
	}
	for place := 1; place < unplaced && bits.OnesCount8(left) > 1; place++ {
		var tied uint8
		for seat := range g.Agents {
			if g.Places.of(seat) == place {
				tied |= 1 << seat & left
			}
		}
		if tied == 0 {
			continue
		}
		left &^= tied
		// Those of a lower group are infinitely weaker, and so no rivals.
		rivals := left & m.seatsOfGroup(g, g.Agents[bits.TrailingZeros8(tied)])
		for waiting := tied; waiting != 0; waiting = (waiting - 1) & tied { // every subset
			orders := combin.Binomial(bits.OnesCount8(tied), bits.OnesCount8(waiting))
			t.addChoice(&strengths, waiting, waiting|rivals, 1/float64(orders))
		}
	}
}

func (m *model) seatsOfGroup(g *Game, member int) (seats uint8) {
	for seat, agent := range g.Agents {
		if agent != Empty && m.groupOf[agent] == m.groupOf[member] {
			seats |= 1 << seat
		}
	}
	return seats
}

// addChoice counts, with some weight, that the next place went to one of the chosen
// seats and not to the others that were left.
func (t *terms) addChoice(strengths *[MaxSeats]float64, chosen, left uint8, weight float64) {
	if bits.OnesCount8(left) < 2 {
		return
	}
	seats := make([]int, 0, MaxSeats)
	top := math.Inf(-1)
	for rest := left; rest != 0; rest &= rest - 1 {
		seat := bits.TrailingZeros8(rest)
		seats, top = append(seats, seat), max(top, strengths[seat])
	}
	var chance [MaxSeats]float64
	var total float64
	for _, seat := range seats {
		chance[seat] = math.Exp(strengths[seat] - top)
		total += chance[seat]
	}
	t.logLikelihood -= weight * math.Log(total)
	share := weight / float64(bits.OnesCount8(chosen))
	for _, seat := range seats {
		chance[seat] /= total
		t.slope[seat] -= weight * chance[seat]
		if chosen&(1<<seat) != 0 {
			t.logLikelihood += share * (strengths[seat] - top)
			t.slope[seat] += share
		}
	}
	// The correction's slope is that of a few more choices, shared among the seats.
	var meanPull, added float64
	for _, seat := range seats {
		meanPull += chance[seat] * t.pulls[seat]
		added += chance[seat] * (1 - chance[seat]) * t.pulls[seat]
	}
	for _, seat := range seats {
		won := chance[seat] * (t.pulls[seat]*(1-2*chance[seat]) + meanPull) / 2
		t.slope[seat] += weight * (won - added*chance[seat])
	}
	weight *= 1 + added
	for _, seat := range seats {
		t.curvature[seat][seat] += weight * chance[seat]
		for _, other := range seats {
			t.curvature[seat][other] -= weight * chance[seat] * chance[other]
		}
	}
}

// A link says that an unknown is part of a seat's strength.
type link struct{ seat, at int }

func (m *model) appendLinks(links []link, g *Game) []link {
	for seat, agent := range g.Agents {
		if agent == Empty {
			continue
		}
		for _, at := range [...]int{m.agentAt[agent], m.seatAt[seat]} {
			if at != held {
				links = append(links, link{seat, at})
			}
		}
	}
	return links
}

// addCurvature adds a game's to a square matrix of the unknowns, which is held by rows.
func (m *model) addCurvature(matrix []float64, t *terms, links []link, weight float64) {
	for _, a := range links {
		for _, b := range links {
			matrix[a.at*len(m.x)+b.at] += weight * t.curvature[a.seat][b.seat]
		}
	}
}

// correction returns half the sum of the logs of each agent's information at x, and the
// inverse of each, which is how hard the agent is pulled towards its rivals. Added to the
// log-likelihood, that removes the leading term of the bias (Firth, "Bias reduction of
// maximum likelihood estimates", 1993). Firth takes the determinant of the information, for
// which its diagonal stands in when there are many agents. Each then gets about one more
// game, a draw.
func (m *model) correction() (penalty float64, pulls []float64) {
	if !m.thin {
		return 0, nil
	}
	information := slices.Repeat([]float64{thinRidge}, len(m.League.Agents))
	var t terms
	for d, deal := range m.League.Deals {
		for _, g := range deal.Games {
			m.termsOf(&g, nil, &t)
			for seat, agent := range g.Agents {
				if agent != Empty {
					information[agent] += float64(deal.Count) * weightAt(m.weights, d) * t.curvature[seat][seat]
				}
			}
		}
	}
	for _, own := range information {
		penalty += math.Log(own) / 2
		pulls = append(pulls, 1/own)
	}
	return penalty, pulls
}

// evaluate returns the log-likelihood at x, and fills in its slope and negated curvature.
func (m *model) evaluate(pulls, slope, curvature []float64) (logLikelihood float64) {
	clear(curvature)
	for at, x := range m.x {
		logLikelihood -= m.ridge[at] * x * x / 2
		slope[at] = -m.ridge[at] * x
		curvature[at*len(m.x)+at] = m.ridge[at]
	}
	var t terms
	var links []link
	for d, deal := range m.League.Deals {
		count := float64(deal.Count) * weightAt(m.weights, d)
		for i := range deal.Games {
			m.termsOf(&deal.Games[i], pulls, &t)
			links = m.appendLinks(links[:0], &deal.Games[i])
			logLikelihood += count * t.logLikelihood
			for _, l := range links {
				slope[l.at] += count * t.slope[l.seat]
			}
			m.addCurvature(curvature, &t, links, count)
		}
	}
	return logLikelihood
}

var errNoFit = errors.New("the ratings do not settle; if there are several anchors, they may be too far apart for these games")

// solve finds the most likely unknowns by Newton's method, and halves any step that lowers
// the likelihood.
func (m *model) solve(ctx context.Context) error {
	const mostSteps, longestStep = 500, 4
	n := len(m.x)
	if n == 0 {
		return nil
	}
	settled := 1e-8 // the square of a step, measured in standard errors
	if m.thin {
		settled = 1e-4 // the correction's curvature is not exact, so the last steps are slow
	}
	slope, curvature := make([]float64, n), make([]float64, n*n)
	var step []float64
	best := math.Inf(-1)
	for range mostSteps {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		penalty, pulls := m.correction()
		reached := m.evaluate(pulls, slope, curvature) + penalty
		if reached < best-1e-11*math.Abs(best) { // lower by more than rounding
			floats.Scale(0.5, step)
			floats.Sub(m.x, step)
			continue
		}
		best = reached
		var err error
		m.divide, err = newSolver(curvature, n)
		if err != nil {
			return err
		}
		step = m.divide(slope)
		floats.Scale(min(1, longestStep/floats.Norm(step, math.Inf(1))), step)
		floats.Add(m.x, step)
		if !(floats.Dot(step, slope) < settled) {
			continue
		}
		if m.thin { // intervals rest on the real games alone
			m.evaluate(nil, slope, curvature)
			m.divide, err = newSolver(curvature, n)
		}
		return err
	}
	return errNoFit
}

// inverseRow returns one row of the inverse of a solved model's curvature.
func (m *model) inverseRow(at int) []float64 {
	unit := make([]float64, len(m.x))
	unit[at] = 1
	return m.divide(unit)
}

// fixesSeats reports whether it is the games that bound every seat's advantage, and not a
// prior or the correction.
func (m *model) fixesSeats() bool {
	for _, at := range m.seatAt {
		if at == held {
			continue
		}
		row, fromPriors := m.inverseRow(at), 0.0
		for other, x := range row {
			fromPriors += m.ridge[other] * x * x
		}
		if variance := row[at]; variance > 1e-3/faintRidge || fromPriors > variance/2 {
			return false
		}
	}
	return !m.thin || !m.League.hasOneWaySeat() && m.League.residualBias() < mostResidualBias
}

// hasOneWaySeat reports whether some seat only ever won or drew, or only ever lost or drew.
func (l *League) hasOneWaySeat() bool {
	var won, lost uint8
	for _, deal := range l.Deals {
		for _, g := range deal.Games {
			g.eachMeeting(func(seat, other int, result float64) {
				if result == 1 {
					won |= 1 << seat
					lost |= 1 << other
				}
			})
		}
	}
	return won != lost
}
