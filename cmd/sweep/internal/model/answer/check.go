package answer

import (
	"slices"
	"strings"

	"sweep/stats"
)

// A Check gathers the claims on which --check rests. It passes only what is proved.
type Check struct {
	Claims int `json:"claims,omitzero"`
	// Failures says which were not proved, in phrases.
	Failures []string `json:"failures,omitzero"`
}

// Add takes what the games show of a claim, or of many together. Failure is the phrase to
// give if that is no proof.
func (c *Check) Add(proof stats.Proof, failure string) {
	c.Claims++
	if proof != stats.Proved && !slices.Contains(c.Failures, failure) {
		c.Failures = append(c.Failures, failure)
	}
}

// UnfinishedFailure is why no check passes on a run that lacks games.
const UnfinishedFailure = "the run is unfinished"

// CheckFailure says why --check fails, or returns "" if it passes. Every study's is decided here.
func (a *Answer) CheckFailure() string {
	switch {
	case a.Unfinished:
		return UnfinishedFailure
	case a.Check.Claims == 0:
		return "nothing was put to the test"
	}
	return strings.Join(a.Check.Failures, "; ")
}
