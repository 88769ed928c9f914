package rating

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A Schedule says which games would teach most about a league's order.
type Schedule struct{ rough *model }

// NewSchedule takes a league with the games so far.
func NewSchedule(ctx context.Context, l *League) (*Schedule, error) {
	rough := newRoughModel(l)
	return &Schedule{rough}, rough.solve(ctx)
}

// Order returns the agents from the strongest down. A Sided league goes seat by seat.
func (s *Schedule) Order() []int {
	m := s.rough
	order := make([]int, len(m.League.Agents))
	for agent := range order {
		order[agent] = agent
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(m.League.Pool(a)-m.League.Pool(b), cmp.Compare(m.strength(b), m.strength(a)))
	})
	return order
}

// Saturated reports whether pairings stray from the ratings by more than the noise of so
// many deals. More of one pairing then teaches little, and games are best spread evenly.
func (s *Schedule) Saturated(deals float64) bool {
	return newMeetings(s.rough, nil).correlation()*deals > 1
}

// mostOptimised is the most agents for which [Schedule.Shares] are worked out, which takes
// time in their cube. A larger league shares its games equally among the lineups.
const mostOptimised = 100

// Shares divides some more games among lineups of agents, and returns the part of each.
//
// It makes small the variance of the gaps between neighbours in the order, above all of
// those that are in doubt. That is a weighted A-optimal design, which the multiplicative
// algorithm finds: each share grows with what one more game there would gain.
func (s *Schedule) Shares(lineups [][]int, games float64) ([]float64, error) {
	const passes = 12
	n := len(s.rough.League.Agents)
	shares := slices.Repeat([]float64{1 / float64(len(lineups))}, len(lineups))
	if n > mostOptimised {
		return shares, nil
	}
	soFar := mat.NewSymDense(n, nil) // the covariance of the strengths, which are the first unknowns
	for agent := range n {
		for other, x := range s.rough.inverseRow(agent)[:n] {
			soFar.SetSym(agent, other, x)
		}
	}
	known, err := inverse(soFar)
	if err != nil {
		return nil, err
	}
	gaps := make([][]gapInformation, len(lineups))
	for i, lineup := range lineups {
		gaps[i] = s.informationOf(lineup)
	}
	information := mat.NewSymDense(n, nil)
	for range passes {
		information.CopySym(known)
		for i, share := range shares {
			for _, l := range gaps[i] {
				addGap(information, l.pair, games*share*l.information)
			}
		}
		covariance, err := inverse(information)
		if err != nil {
			return nil, err
		}
		var half, gain mat.Dense
		half.Mul(covariance, s.aims(covariance))
		gain.Mul(&half, covariance)
		for i := range shares {
			sum := math.SmallestNonzeroFloat32
			for _, l := range gaps[i] {
				sum += l.information * max(0, ofGap(&gain, l.pair))
			}
			shares[i] *= sum
		}
		floats.Scale(1/floats.Sum(shares), shares)
	}
	return shares, nil
}

// A gapInformation is what a game tells of the gap between two agents.
type gapInformation struct {
	pair        pair
	information float64
}

// informationOf counts only who wins, since not every game gives places.
func (s *Schedule) informationOf(lineup []int) (gaps []gapInformation) {
	strengths := make([]float64, len(lineup))
	for i, agent := range lineup {
		strengths[i] = s.rough.strength(agent)
	}
	total := floats.LogSumExp(strengths)
	for i, agent := range lineup {
		for j, other := range lineup[:i] {
			if agent != other {
				gaps = append(gaps, gapInformation{pair{other, agent}, math.Exp(strengths[i] + strengths[j] - 2*total)})
			}
		}
	}
	return gaps
}

// scaleWeight is how much a rating's own variance counts, beside that of an average gap.
// It keeps some games between distant agents, without which errors add up along the order.
const scaleWeight = 0.1

// aims returns the matrix A for which the trace of A·covariance is to be small.
func (s *Schedule) aims(covariance *mat.SymDense) *mat.SymDense {
	m, order := s.rough, s.Order()
	n := len(order)
	aims := mat.NewSymDense(n, nil)
	total := 0.0
	for i := 1; i < n; i++ {
		p := pair{order[i-1], order[i]}
		if m.League.Pool(p[0]) != m.League.Pool(p[1]) {
			continue
		}
		// A gap of three standard errors counts half as much as one of none.
		gap := m.strength(p[0]) - m.strength(p[1])
		weight := 1 / (gap*gap + 9*ofGap(covariance, p))
		addGap(aims, p, weight)
		total += weight
	}
	each := cmp.Or(scaleWeight*total/float64(n), 1)
	for a := range n {
		for b := range a {
			addGap(aims, pair{a, b}, each/float64(n))
		}
	}
	return aims
}

// ofGap returns the quadratic form of a matrix at the difference of a pair.
func ofGap(m mat.Matrix, p pair) float64 {
	return m.At(p[0], p[0]) + m.At(p[1], p[1]) - 2*m.At(p[0], p[1])
}

// addGap adds the outer product of the difference of a pair, times a weight.
func addGap(m *mat.SymDense, p pair, weight float64) {
	a, b := p[0], p[1]
	m.SetSym(a, a, m.At(a, a)+weight)
	m.SetSym(b, b, m.At(b, b)+weight)
	m.SetSym(a, b, m.At(a, b)-weight)
}

func inverse(m mat.Symmetric) (*mat.SymDense, error) {
	var factor mat.Cholesky
	var inverted mat.SymDense
	if !factor.Factorize(m) || factor.InverseTo(&inverted) != nil {
		return nil, errNoFit
	}
	return &inverted, nil
}
