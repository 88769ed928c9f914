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
	case in.Low > high:
		return TooHigh
	case in.High < low:
		return TooLow
	case in.Low >= low && in.High <= high:
		return Balanced
	}
	return Undecided
}

// Difference judges a difference, of which more is better. One that is proved
// to lie within ± margin counts as none.
func (in Interval) Difference(margin float64) Verdict {
	switch {
	case in.Low >= -margin && in.High <= margin:
		return Equivalent
	case in.Low > 0:
		return Better
	case in.High < 0:
		return Worse
	}
	return Undecided
}
