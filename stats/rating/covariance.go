package rating

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"sweep/stats"
)

// A covariance is that of a solved model's unknowns.
type covariance struct {
	model *model
	// inverse is that of the model's curvature: how far a change in the slope moves each unknown.
	inverse, matrix [][]float64
}

// newCovariance uses the sandwich estimator, with a deal as the cluster. The model alone
// would take games on one deal to be independent, and a draw to be as noisy as a win.
func newCovariance(ctx context.Context, m *model, dealsOf []int64) (*covariance, error) {
	c, n := &covariance{model: m}, len(m.x)
	noise := newNoise(m, dealsOf)
	seen, scales := newSparse(noise.seen, n), noise.scales(m.League)
	for at := range n {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		inverse, row := m.inverseRow(at), make([]float64, n)
		if m.thin {
			floats.MulTo(row, inverse, scales)
			floats.Scale(scales[at], row)
		} else {
			seen.times(row, inverse)
			row = m.divide(row)
		}
		c.inverse = append(c.inverse, inverse)
		c.matrix = append(c.matrix, row)
	}
	return c, nil
}

// noise is how much the slope of the log-likelihood varies from deal to deal.
type noise struct {
	seen []float64 // a square matrix, by rows
	// These are by unknown: the variance that the model expects, and the deals that bear on it.
	expected, deals []float64
}

// cautionDeals is how many deals' worth of the model's own variance each agent gets on
// top of what was seen. A few deals that all went one way then prove little.
const cautionDeals = 2

func newNoise(m *model, dealsOf []int64) *noise {
	n := len(m.x)
	v := &noise{seen: make([]float64, n*n), expected: make([]float64, n), deals: make([]float64, n)}
	slope := map[int]float64{} // of one deal, by unknown
	var t terms
	var links []link
	for d, deal := range m.League.Deals {
		clear(slope)
		weight := weightAt(m.weights, d)
		count := float64(deal.Count) * weight * weight
		// A deal with more games than a turn of the seats can weigh that much more, if they go alike.
		caution := cautionDeals * max(1, float64(len(deal.Games))/MaxSeats)
		for _, g := range deal.Games {
			m.termsOf(&g, nil, &t)
			links = m.appendLinks(links[:0], &g)
			for _, l := range links {
				slope[l.at] += t.slope[l.seat]
				v.expected[l.at] += count * t.curvature[l.seat][l.seat]
			}
			if !m.thin {
				m.addCurvature(v.seen, &t, links, count*caution/float64(fewestDeals(&g, dealsOf)))
			}
		}
		for a, first := range slope {
			v.deals[a] += float64(deal.Count)
			for b, second := range slope {
				v.seen[a*n+b] += count * first * second
			}
		}
	}
	return v
}

// scales returns what each unknown's standard error is multiplied by in a thin league. One
// agent's few deals say too little of its noise for the sandwich, so its own ratio of seen to
// expected noise is blended with the whole league's, and that is taken to be at least 1.
func (v *noise) scales(l *League) []float64 {
	const leagueDeals = 30 // what the league's ratio counts for
	n := len(v.deals)
	// The fit has absorbed some of the noise, as a mean does of its sample's.
	absorbed := min(0.5, float64(n)/float64(l.Games()))
	seen := make([]float64, n)
	for at := range seen {
		seen[at] = v.seen[at*n+at] / (1 - absorbed)
	}
	const tiny = 1e-12 // for an unknown with no games
	common := max(1, floats.Sum(seen)/(floats.Sum(v.expected)+tiny))
	scales := make([]float64, n)
	for at, deals := range v.deals {
		own := seen[at] / (v.expected[at] + tiny)
		scales[at] = math.Sqrt((deals*own + leagueDeals*common) / (deals + leagueDeals))
	}
	return scales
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

// An origin is the 0 of a pool's scale. It moves with the mean strength of some agents.
type origin struct {
	agents             []int
	strength, variance float64
}

func (c *covariance) meanOf(agents ...int) *origin {
	mean, n := &origin{agents: agents}, float64(len(agents))
	for _, agent := range agents {
		mean.strength += c.model.strength(agent) / n
		mean.variance += c.withMean(agent, agents) / n
	}
	return mean
}

// withMean returns the covariance of an agent's strength with the mean of some agents'.
func (c *covariance) withMean(agent int, agents []int) (sum float64) {
	for _, other := range agents {
		sum += entryAt(c.matrix, c.model.agentAt[agent], c.model.agentAt[other])
	}
	return sum / float64(len(agents))
}

// An estimate is in Elo.
type estimate struct{ value, standardError float64 }

// within returns the interval of z standard errors on either side.
func (e estimate) within(z float64) stats.Interval {
	return stats.Interval{Value: e.value, Low: e.value - z*e.standardError, High: e.value + z*e.standardError}
}

// measure returns an agent's rating.
func (c *covariance) measure(agent int, from *origin) estimate {
	variance := c.meanOf(agent).variance - 2*c.withMean(agent, from.agents) + from.variance
	return estimate{elo * (c.model.strength(agent) - from.strength), elo * math.Sqrt(max(0, variance))}
}

// errorOfGap returns the standard error of one unknown less another, in Elo.
func (c *covariance) errorOfGap(at, other int) float64 {
	variance := entryAt(c.matrix, at, at) - 2*entryAt(c.matrix, at, other) + entryAt(c.matrix, other, other)
	return elo * math.Sqrt(max(0, variance))
}

// doubt returns how far, in Elo, one unknown might move against another if the league's
// doubtful games had gone any other way. It takes the likelihood to be as curved all the
// way as it is at its peak. It is more curved between agents that are closer, so that
// overstates a move towards 0, which is the one that a claim must survive.
func (c *covariance) doubt(at, other int) (sum float64) {
	m := c.model
	effect := func(unknown int) float64 { return entryAt(c.inverse, at, unknown) - entryAt(c.inverse, other, unknown) }
	for i, doubt := range m.League.Doubts {
		least, most := math.Inf(1), math.Inf(-1)
		for seat, agent := range doubt.Agents {
			if agent != Empty {
				ofWin := effect(m.agentAt[agent]) + effect(m.seatAt[seat])
				least = min(least, ofWin)
				most = max(most, ofWin)
			}
		}
		places := float64(len(doubt.Agents) - 1) // any of which may change hands
		sum += float64(doubt.Games) * weightAt(m.doubtWeights, i) * places * (most - least)
	}
	return elo * sum
}

// entryAt returns 0 for an unknown that is held.
func entryAt(matrix [][]float64, row, column int) float64 {
	if row == held || column == held {
		return 0
	}
	return matrix[row][column]
}

// zFor returns the standard errors that a normal estimate passes, on either side, with
// a chance of alpha.
func zFor(alpha float64) float64 { return -distuv.UnitNormal.Quantile(alpha / 2) }
