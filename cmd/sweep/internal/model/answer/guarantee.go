package answer

import (
	"fmt"

	"sweep/cmd/sweep/internal/model/words"
)

// A Guarantee says how far some intervals can be trusted. It has one wording, wherever it
// is shown.
type Guarantee struct {
	// Confidence is 0 where there are no intervals to speak of.
	Confidence float64 `json:"confidence,omitzero"`
	// Together says that the confidence is that of all the bounds at once, and at every look.
	// Otherwise it is each interval's own.
	Together bool `json:"together,omitzero"`
	// OneSided says that it is that of the lower bounds together, and apart from them of the upper.
	OneSided bool `json:"one_sided,omitzero"`
	// Of says which bounds, if not all: "the verdicts".
	Of string `json:"of,omitzero"`
}

// EachOwn is the guarantee of intervals that hold one by one.
func EachOwn(confidence float64) Guarantee { return Guarantee{Confidence: confidence} }

// AllAtOnce is that of bounds which hold together.
func AllAtOnce(confidence float64) Guarantee {
	return Guarantee{Confidence: confidence, Together: true}
}

// String returns a sentence, or "" for the zero Guarantee.
func (g Guarantee) String() string {
	of := ""
	if g.Of != "" {
		of = " of " + g.Of
	}
	switch {
	case g.Confidence == 0:
		return ""
	case g.OneSided:
		return fmt.Sprintf("The lower bounds%s hold with %s confidence, and so do the upper.", of, words.Percent(g.Confidence))
	case g.Together:
		return fmt.Sprintf("All bounds%s hold at once, with %s confidence.", of, words.Percent(g.Confidence))
	}
	return fmt.Sprintf("Each interval%s holds on its own, with %s confidence.", of, words.Percent(g.Confidence))
}
