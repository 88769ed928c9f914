package stats

// A Verdict is what an interval proves. Its text appears in output files.
type Verdict string

const (
	Undecided Verdict = "undecided"

	Balanced Verdict = "balanced"
	TooHigh  Verdict = "too_high"
	TooLow   Verdict = "too_low"

	Equivalent Verdict = "equivalent"
	Better     Verdict = "better"
	Worse      Verdict = "worse"
)

// Band judges a score against the band from low to high, both included.
func (in Interval) Band(low, high float64) Verdict {
	switch {
	case in.Proves(Above(high)):
		return TooHigh
	case in.Proves(Below(low)):
		return TooLow
	case in.Proves(Within(low, high)):
		return Balanced
	}
	return Undecided
}

// Difference judges a difference, of which more is better. One that is proved
// to lie within ± margin counts as none.
func (in Interval) Difference(margin float64) Verdict {
	switch {
	case in.Proves(Within(-margin, margin)):
		return Equivalent
	case in.Proves(Above(0)):
		return Better
	case in.Proves(Below(0)):
		return Worse
	}
	return Undecided
}

// Proof says what a verdict shows of the claim that another stands for.
func (v Verdict) Proof(claimed Verdict) Proof {
	switch v {
	case claimed:
		return Proved
	case Undecided:
		return Open
	}
	return Disproved
}

// Doubt ranks the verdicts on a band: Balanced, then Undecided, and then any other.
func (v Verdict) Doubt() int { return v.Proof(Balanced).Doubt() }
