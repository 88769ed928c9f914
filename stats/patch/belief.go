package patch

import "gonum.org/v1/gonum/floats"

// An estimate is a normal distribution.
type estimate struct{ mean, variance float64 }

// A belief is what is known of one measure in one matchup, in the units of its scale. A patch's
// value is a sum of parts: the unpatched value, an effect for each change, and whatever its
// changes do only together. Each part starts from the fit, independent of the others, and
// those that have been played are then corrected together, as in a Kalman filter.
type belief struct {
	// effects has the fit's, by number and step, for the numbers in play.
	effects [][]estimate

	// partOf finds a part that has been played by the hash of its change, or of its patch.
	// The unpatched value is part 0, which is also the hash of no changes.
	partOf     map[uint64]int
	means      []float64
	covariance [][]float64
}

// jointShare is the variance of what changes do only together, as a share of their own.
const jointShare = 0.15

func newBelief(f *fit, matchup int) *belief {
	b := &belief{effects: make([][]estimate, len(f.problem.Numbers)), partOf: map[uint64]int{}}
	for number, n := range f.problem.Numbers {
		if !f.problem.touches(number, matchup) {
			continue
		}
		for step := range n.Steps {
			b.effects[number] = append(b.effects[number], f.effect(Change{number, step}, matchup))
		}
	}
	b.part(0, estimate{mean: f.values[matchup], variance: 1})
	return b
}

// part returns the index of a part, adding it with a prior if it is new.
func (b *belief) part(hash uint64, prior estimate) int {
	index, known := b.partOf[hash]
	if known {
		return index
	}
	index = len(b.means)
	b.partOf[hash] = index
	b.means = append(b.means, prior.mean)
	for i := range b.covariance {
		b.covariance[i] = append(b.covariance[i], 0)
	}
	b.covariance = append(b.covariance, append(make([]float64, index), prior.variance))
	return index
}

// observe takes in what a patch was seen to give. It has only changes that are in play.
func (b *belief) observe(patch Patch, seen estimate) {
	parts, own := []int{0}, 0.0
	for _, c := range patch {
		prior := b.effects[c.Number][c.Step]
		parts = append(parts, b.part(c.hash(), prior))
		own += prior.variance
	}
	if len(patch) > 1 {
		parts = append(parts, b.part(patch.hash(), estimate{variance: jointShare * own}))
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
	count    int     // of changes
	own      float64 // their prior variance
	parts    []int   // those that have been played
}

func (b *belief) unpatched() prediction {
	return prediction{estimate: estimate{b.means[0], b.covariance[0][0]}, parts: []int{0}}
}

// extend adds a change. The result shares the parts of p, and lacks the change's own.
func (b *belief) extend(p prediction, c Change) (_ prediction, part int) {
	effect := b.effects[c.Number][c.Step]
	p.hash += c.hash()
	p.count++
	p.own += effect.variance
	part, played := b.partOf[c.hash()]
	if played {
		effect = b.added(p.parts, part)
	}
	p.mean += effect.mean
	p.variance += effect.variance
	return p, part
}

// added returns by how much a part changes the mean and the variance of a sum of others.
func (b *belief) added(parts []int, part int) estimate {
	row := b.covariance[part]
	e := estimate{mean: b.means[part], variance: row[part]}
	for _, other := range parts {
		e.variance += 2 * row[other]
	}
	return e
}

func (b *belief) predict(patch Patch) prediction {
	p := b.unpatched()
	for _, c := range patch {
		if b.effects[c.Number] == nil {
			continue
		}
		var part int
		p, part = b.extend(p, c)
		if part != 0 {
			p.parts = append(p.parts, part)
		}
	}
	return p
}

// whole returns the estimate of a patch with one more change than p, or with none more if c is nil.
func (b *belief) whole(p prediction, c *Change) estimate {
	last := 0
	if c != nil {
		p, last = b.extend(p, *c)
	}
	if p.count < 2 {
		return p.estimate
	}
	joint, played := b.partOf[p.hash]
	if !played {
		return estimate{p.mean, p.variance + jointShare*p.own}
	}
	together := b.added(p.parts, joint)
	if last != 0 {
		together.variance += 2 * b.covariance[joint][last]
	}
	return estimate{p.mean + together.mean, p.variance + together.variance}
}
