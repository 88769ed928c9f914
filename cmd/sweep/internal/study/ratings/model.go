package ratings

import (
	"errors"
	"math"
	"math/bits"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/combin"

	"sweep/sim"
)

// A model is a league's likelihood, as a function of the unknowns that are free.
type model struct {
	*League
	groupOf []int
	// agentAt and seatAt give the index of each one's unknown, or held. An agent's
	// strength is its unknown and its offset.
	agentAt, seatAt []int
	offset          []float64
	// ridge has, for each unknown, the precision of a normal prior about 0.
	ridge []float64
	// weights is by deal, or nil if all count alike.
	weights []float64

	x []float64 // the unknowns
	// covariance is the inverse of the curvature at x, once the model is solved.
	covariance *mat.SymDense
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

// newModel returns the model in which nothing but the games decides a gap.
func newModel(l *League, groupOf []int, withSeats bool) *model {
	n := len(l.Agents)
	m := &model{League: l, groupOf: groupOf, agentAt: make([]int, n), offset: make([]float64, n)}
	for agent, leader := range l.anchorLeaders() {
		switch {
		case agent != leader:
			m.agentAt[agent] = m.agentAt[leader]
			m.offset[agent] = (*l.Agents[agent].Anchor - *l.Agents[leader].Anchor) / points
		case agent == groupOf[agent]:
			m.agentAt[agent] = held
		default:
			m.agentAt[agent] = m.addUnknown(0)
		}
	}
	m.addSeats(withSeats, faintRidge)
	return m
}

// roughRidge is a prior with a deviation of 3, or about 500 points.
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
	m.seatAt = make([]int, len(m.Seats))
	for seat := range m.seatAt {
		m.seatAt[seat] = held
		if free && seat < len(m.Seats)-1 {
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
	slope         [sim.MaxSides]float64
	curvature     [sim.MaxSides][sim.MaxSides]float64
}

// termsOf takes the game's places from the best down. Seats that tie count as finishing
// in each of their orders equally, so a draw of two is half a win for each.
func (m *model) termsOf(g *Game, t *terms) {
	*t = terms{}
	var strengths [sim.MaxSides]float64
	var left uint8
	for seat, agent := range g.Agents {
		if agent != Empty {
			strengths[seat] = m.strength(agent) + m.advantage(seat)
			left |= 1 << seat
		}
	}
	for place := 1; place < unplaced && bits.OnesCount8(left) > 1; place++ {
		var tied uint8
		for seat := range g.Agents {
			if g.Places.Of(seat) == place {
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
func (t *terms) addChoice(strengths *[sim.MaxSides]float64, chosen, left uint8, weight float64) {
	if bits.OnesCount8(left) < 2 {
		return
	}
	seats := make([]int, 0, sim.MaxSides)
	top := math.Inf(-1)
	for rest := left; rest != 0; rest &= rest - 1 {
		seat := bits.TrailingZeros8(rest)
		seats, top = append(seats, seat), max(top, strengths[seat])
	}
	var chance [sim.MaxSides]float64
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

// evaluate returns the log-likelihood at x, and fills in its slope and negated curvature.
func (m *model) evaluate(slope, curvature []float64) (logLikelihood float64) {
	clear(curvature)
	for at, x := range m.x {
		logLikelihood -= m.ridge[at] * x * x / 2
		slope[at] = -m.ridge[at] * x
		curvature[at*len(m.x)+at] = m.ridge[at]
	}
	var t terms
	var links []link
	for d, deal := range m.Deals {
		count := float64(deal.Count) * m.weight(d)
		for i := range deal.Games {
			m.termsOf(&deal.Games[i], &t)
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

// solve finds the most likely unknowns by Newton's method. The log-likelihood is
// concave, so halving any step that lowers it is enough to converge.
func (m *model) solve() error {
	const mostSteps, longestStep, settled = 500, 4, 1e-8
	n := len(m.x)
	if n == 0 {
		return nil
	}
	slope, curvature, step := make([]float64, n), make([]float64, n*n), make([]float64, n)
	var factor mat.Cholesky
	best := math.Inf(-1)
	for range mostSteps {
		reached := m.evaluate(slope, curvature)
		if reached < best-1e-11*math.Abs(best) { // lower by more than rounding
			floats.Scale(0.5, step)
			floats.Sub(m.x, step)
			continue
		}
		best = reached
		if !factor.Factorize(mat.NewSymDense(n, curvature)) {
			return errNoFit
		}
		if factor.SolveVecTo(mat.NewVecDense(n, step), mat.NewVecDense(n, slope)) != nil {
			return errNoFit
		}
		floats.Scale(min(1, longestStep/floats.Norm(step, math.Inf(1))), step)
		floats.Add(m.x, step)
		// This is the square of the step, measured in standard errors.
		if floats.Dot(step, slope) < settled {
			m.covariance = mat.NewSymDense(n, nil)
			if factor.InverseTo(m.covariance) != nil {
				return errNoFit
			}
			return nil
		}
	}
	return errNoFit
}

// fixesSeats reports whether it is the games that bound every seat's advantage, and not
// the faint ridge.
func (m *model) fixesSeats() bool {
	for _, at := range m.seatAt {
		if at != held && m.covariance.At(at, at) > 1e-3/faintRidge {
			return false
		}
	}
	return true
}
