package patch

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// An estimate is a normal distribution.
type estimate struct{ mean, variance float64 }

// A belief is what is known of one measure in one matchup, in the units of its scale. A patch's
// value is a sum of parts: the unpatched value, an effect for each change, and whatever its
// changes do only together. Each part starts from the fit, and those that have been played are
// then corrected together, as in a Kalman filter. A step that has not been played shares in the
// corrections of its neighbours.
type belief struct {
	problem *Problem
	// priors has the fit's effects, by number and step, for the numbers in play. effects is like
	// it, for the numbers of which some step has been played.
	priors  [][]estimate
	effects [][]blend

	// partOf finds a part that has been played by the hash of its change, or of its patch.
	// The unpatched value is part 0, which is also the hash of no changes.
	partOf     map[uint64]int
	means      []float64
	covariance [][]float64
}

// A blend is a sum of up to two parts that have been played, and of a rest that is independent.
type blend struct {
	shares []share
	rest   estimate
}

type share struct {
	part   int
	weight float64
}

// A stake adds up the prior variances of some changes.
type stake struct{ sum, largest float64 }

func (s stake) with(variance float64) stake { return stake{s.sum + variance, max(s.largest, variance)} }

// joint returns the variance of what the changes do only together. It is a share of their own,
// but little if only one of them matters.
func (s stake) joint() float64 { return 0.15 * min(s.sum, 3*(s.sum-s.largest)) }

func newBelief(f *fit, matchup int) *belief {
	count := len(f.problem.Numbers)
	b := &belief{problem: f.problem, priors: make([][]estimate, count), effects: make([][]blend, count), partOf: map[uint64]int{}}
	for number, n := range f.problem.Numbers {
		if !f.problem.touches(number, matchup) {
			continue
		}
		for step := range n.Steps {
			b.priors[number] = append(b.priors[number], f.effect(Change{number, step}, matchup))
		}
	}
	b.part(0, blend{rest: estimate{mean: f.values[matchup], variance: 1}})
	return b
}

func (b *belief) effect(c Change) blend {
	if b.effects[c.Number] == nil {
		return blend{rest: b.priors[c.Number][c.Step]}
	}
	return b.effects[c.Number][c.Step]
}

// part returns the index of a part, adding it with a prior if it is new.
func (b *belief) part(hash uint64, prior blend) int {
	index, known := b.partOf[hash]
	if known {
		return index
	}
	index = len(b.means)
	b.partOf[hash] = index
	own, row := b.added(nil, prior), make([]float64, index)
	for _, s := range prior.shares {
		floats.AddScaled(row, s.weight, b.covariance[s.part])
	}
	for i := range b.covariance {
		b.covariance[i] = append(b.covariance[i], row[i])
	}
	b.means = append(b.means, own.mean)
	b.covariance = append(b.covariance, append(row, own.variance))
	return index
}

// likeness is the correlation of the fit's errors at two steps of a number. It multiplies along
// the steps, so a step's nearest played neighbour on each side tells all that the others do.
func likeness(a, b Step) float64 {
	if a.Size*b.Size <= 0 {
		return 0
	}
	return math.Cbrt(min(a.Size/b.Size, b.Size/a.Size))
}

// blendSteps sets a number's effects, after one more of its steps has been played.
func (b *belief) blendSteps(number int) {
	n, priors := &b.problem.Numbers[number], b.priors[number]
	parts := make([]int, len(n.Steps)) // 0 for a step that has not been played
	for step := range parts {
		parts[step] = b.partOf[Change{number, step}.hash()]
	}
	b.effects[number] = make([]blend, len(n.Steps))
	for step, own := range n.Steps {
		if parts[step] != 0 {
			b.effects[number][step].shares = []share{{parts[step], 1}}
			continue
		}
		var neighbours [2]int // the steps below and above
		var likes [2]float64
		for other, part := range parts {
			side := 0
			if n.Steps[other].Size > own.Size {
				side = 1
			}
			if part != 0 && !n.Unordered && likeness(own, n.Steps[other]) > likes[side] {
				neighbours[side], likes[side] = other, likeness(own, n.Steps[other])
			}
		}
		effect, unshared := blend{rest: priors[step]}, 1-likes[0]*likes[0]*likes[1]*likes[1]
		effect.rest.variance *= (1 - likes[0]*likes[0]) * (1 - likes[1]*likes[1]) / unshared
		for side, other := range neighbours {
			if likes[side] > 0 {
				weight := likes[side] * (1 - likes[1-side]*likes[1-side]) / unshared * math.Sqrt(priors[step].variance/priors[other].variance)
				effect.shares = append(effect.shares, share{parts[other], weight})
				effect.rest.mean -= weight * priors[other].mean
			}
		}
		b.effects[number][step] = effect
	}
}

// observe takes in what a patch was seen to give. It has only changes that are in play.
func (b *belief) observe(patch Patch, seen estimate) {
	parts, own := []int{0}, stake{}
	for _, c := range patch {
		parts = append(parts, b.part(c.hash(), b.effect(c)))
		b.blendSteps(c.Number)
		own = own.with(b.priors[c.Number][c.Step].variance)
	}
	if len(patch) > 1 {
		parts = append(parts, b.part(patch.hash(), blend{rest: estimate{variance: own.joint()}}))
	}
	with := make([]float64, len(b.means)) // each part's covariance with their sum
	for _, part := range parts {
		floats.Add(with, b.covariance[part])
	}
	surprise, variance := seen.mean, seen.variance
	for _, part := range parts {
		surprise -= b.means[part]
		variance += with[part]
	}
	floats.AddScaled(b.means, surprise/variance, with)
	for i, row := range b.covariance {
		floats.AddScaled(row, -with[i]/variance, with)
	}
}

// A prediction is a belief about one patch, which can be extended by a change at a time.
type prediction struct {
	estimate // without what the changes do together
	hash     uint64
	count    int // of changes
	own      stake
	shares   []share // of the parts that have been played
}

// extend adds a change. The result shares the shares of p, and lacks the change's own.
func (b *belief) extend(p prediction, c Change) prediction {
	effect := b.added(p.shares, b.effect(c))
	p.hash += c.hash()
	p.count++
	p.own = p.own.with(b.priors[c.Number][c.Step].variance)
	p.mean += effect.mean
	p.variance += effect.variance
	return p
}

// added returns by how much a blend changes the mean and the variance of a sum of parts.
func (b *belief) added(sum []share, more blend) estimate {
	e := more.rest
	for _, s := range more.shares {
		e.mean += s.weight * b.means[s.part]
		e.variance += s.weight * (b.covarianceWith(s.part, more.shares) + 2*b.covarianceWith(s.part, sum))
	}
	return e
}

func (b *belief) covarianceWith(part int, sum []share) (covariance float64) {
	for _, s := range sum {
		covariance += s.weight * b.covariance[part][s.part]
	}
	return covariance
}

func (b *belief) predict(patch Patch) prediction {
	p := prediction{estimate: estimate{b.means[0], b.covariance[0][0]}, shares: []share{{0, 1}}}
	for _, c := range patch {
		if b.priors[c.Number] != nil {
			p = b.extend(p, c)
			p.shares = append(p.shares, b.effect(c).shares...)
		}
	}
	return p
}

// whole returns the estimate of a patch with one more change than p, or with none more if c is nil.
func (b *belief) whole(p prediction, c *Change) estimate {
	var last []share
	if c != nil {
		p, last = b.extend(p, *c), b.effect(*c).shares
	}
	if p.count < 2 {
		return p.estimate
	}
	joint, played := b.partOf[p.hash]
	if !played {
		return estimate{p.mean, p.variance + p.own.joint()}
	}
	together := b.added(p.shares, blend{shares: []share{{joint, 1}}})
	return estimate{p.mean + together.mean, p.variance + together.variance + 2*b.covarianceWith(joint, last)}
}
