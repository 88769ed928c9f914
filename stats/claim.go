package stats

import (
	"math"
	"slices"
)

// A Claim says that a true value lies in a range. Every verdict is made of claims, and
// [Claim.Judge] is the one place where bounds become a proof.
type Claim struct {
	Min, Max float64
	// Strict leaves the ends out of the range.
	Strict bool
}

// Within claims that a value lies from low to high, both included. Either may be infinite.
func Within(low, high float64) Claim { return Claim{Min: low, Max: high} }

// AtLeast claims that a value is x or more.
func AtLeast(x float64) Claim { return Within(x, math.Inf(1)) }

// Above claims that a value is more than x.
func Above(x float64) Claim { return Claim{Min: x, Max: math.Inf(1), Strict: true} }

// Below claims that a value is less than x.
func Below(x float64) Claim { return Claim{Min: math.Inf(-1), Max: x, Strict: true} }

// Distance returns how far a value lies outside the range, or 0.
func (c Claim) Distance(x float64) float64 { return max(0, c.Min-x, x-c.Max) }

// A Proof says what the games show of a claim.
type Proof int

const (
	Open Proof = iota
	Proved
	Disproved
)

// Doubt ranks proofs: it is least for Proved, and most for Disproved.
func (p Proof) Doubt() int { return slices.Index([]Proof{Proved, Open, Disproved}, p) }

// Judge says what some bounds show of the claim. Bounds that are NaN show nothing.
func (c Claim) Judge(in Interval) Proof {
	inside := in.Low >= c.Min && in.High <= c.Max
	outside := in.High < c.Min || in.Low > c.Max
	if c.Strict {
		// An infinite end is no limit, so even an infinite bound keeps to it.
		inside = inside && (in.Low > c.Min || math.IsInf(c.Min, -1)) && (in.High < c.Max || math.IsInf(c.Max, 1))
		outside = in.High <= c.Min || in.Low >= c.Max
	}
	switch {
	case inside:
		return Proved
	case outside:
		return Disproved
	}
	return Open
}

// Proves reports whether some bounds prove a claim.
func (in Interval) Proves(c Claim) bool { return c.Judge(in) == Proved }

// All says what is shown of the claim that several hold together. None at all prove nothing.
func All(proofs ...Proof) Proof {
	switch {
	case slices.Contains(proofs, Disproved):
		return Disproved
	case len(proofs) == 0 || slices.Contains(proofs, Open):
		return Open
	}
	return Proved
}
