package ratings

import (
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"

	"sweep/stats"
)

// A spread is the covariance of a solved model's unknowns.
type spread struct {
	*model
	matrix mat.Dense
}

// cautionDeals is how many deals' worth of the model's own variance each agent gets on
// top of what was seen. A few deals that all went one way then prove little.
const cautionDeals = 2

// newSpread uses the sandwich estimator, with a deal as the cluster. The model alone
// would take games on one deal to be independent, and a draw to be as noisy as a win.
func newSpread(m *model, dealsOf []int64) *spread {
	s, n := &spread{model: m}, len(m.x)
	if n == 0 {
		return s
	}
	seen := make([]float64, n*n)
	slope := map[int]float64{} // of one deal, by unknown
	var t terms
	var links []link
	for d, deal := range m.Deals {
		clear(slope)
		count := float64(deal.Count) * m.weight(d) * m.weight(d)
		for i := range deal.Games {
			g := &deal.Games[i]
			m.termsOf(g, &t)
			links = m.appendLinks(links[:0], g)
			for _, l := range links {
				slope[l.at] += t.slope[l.seat]
			}
			m.addCurvature(seen, &t, links, count*cautionDeals/float64(fewestDeals(g, dealsOf)))
		}
		for a, first := range slope {
			for b, second := range slope {
				seen[a*n+b] += count * first * second
			}
		}
	}
	var half mat.Dense
	half.Mul(m.covariance, mat.NewDense(n, n, seen))
	s.matrix.Mul(&half, m.covariance)
	return s
}

func fewestDeals(g *Game, dealsOf []int64) int64 {
	fewest := int64(math.MaxInt64)
	for _, agent := range g.Agents {
		if agent != Empty {
			fewest = min(fewest, dealsOf[agent])
		}
	}
	return fewest
}

// A blend is a weighted sum of unknowns, and a constant.
type blend struct {
	at       []int
	weights  []float64
	constant float64
}

func (b *blend) add(at int, weight float64) {
	if at != held {
		b.at, b.weights = append(b.at, at), append(b.weights, weight)
	}
}

// meanOf returns the mean strength of some agents.
func (m *model) meanOf(agents ...int) blend {
	var b blend
	for _, agent := range agents {
		b.add(m.agentAt[agent], 1/float64(len(agents)))
		b.constant += m.offset[agent] / float64(len(agents))
	}
	return b
}

func (m *model) value(b blend) float64 {
	sum := b.constant
	for i, at := range b.at {
		sum += b.weights[i] * m.x[at]
	}
	return sum
}

func (s *spread) between(a, b blend) (covariance float64) {
	for i, row := range a.at {
		for j, column := range b.at {
			covariance += a.weights[i] * b.weights[j] * s.matrix.At(row, column)
		}
	}
	return covariance
}

// An origin is a blend from which many others are measured.
type origin struct {
	blend
	variance float64
}

func (s *spread) origin(b blend) origin { return origin{b, s.between(b, b)} }

// measure returns a blend less an origin, in points, within z standard errors.
func (s *spread) measure(b blend, from origin, z float64) stats.Interval {
	value := points * (s.value(b) - s.value(from.blend))
	variance := s.between(b, b) - 2*s.between(b, from.blend) + from.variance
	radius := points * z * math.Sqrt(max(0, variance))
	return stats.Interval{Value: value, Low: value - radius, High: value + radius}
}

// zFor returns the standard errors that a normal estimate passes, on either side, with
// a chance of alpha.
func zFor(alpha float64) float64 { return -distuv.UnitNormal.Quantile(alpha / 2) }
