package audit

import (
	"cmp"
	"math"
	"slices"

	"sweep/stats"
)

// The verdicts on a cell, besides [stats.Undecided].
const (
	// Holds says that the top rung is stronger than the agents given, and leaves the score
	// within the tolerance. It says nothing of play above the top rung.
	Holds stats.Verdict = "holds"
	// Fragile says that the top rung moves the score by more than the tolerance, or that one
	// between it and the agents given does.
	Fragile stats.Verdict = "fragile"
	// Untested says that the top rung is no test of the result, since it is no stronger.
	Untested stats.Verdict = "untested"
)

// verdicts are in order of severity.
var verdicts = []stats.Verdict{Holds, Untested, stats.Undecided, Fragile}

var gains, loses = stats.Above(0), stats.Below(0)

// A change is what is known of a contrast.
type change struct {
	side   int
	bounds stats.Interval
	// same says that both line-ups play the same games, so that it is exactly 0.
	same bool

	evidence stats.Evidence
	alpha    float64
}

// proveAll says what some changes show of a claim about each of them.
func proveAll(changes []change, claim stats.Claim) stats.Proof {
	var proofs []stats.Proof
	for _, c := range changes {
		proofs = append(proofs, claim.Judge(c.bounds))
	}
	return stats.All(proofs...)
}

func anyGains(changes []change) bool {
	return slices.ContainsFunc(changes, func(c change) bool { return c.bounds.Proves(gains) })
}

// stays claims that a change is within the tolerance.
func (s *Study) stays() stats.Claim { return stats.Within(-s.Tolerance, s.Tolerance) }

// gainsLittle claims that a change is at most the tolerance.
func (s *Study) gainsLittle() stats.Claim { return stats.Within(math.Inf(-1), s.Tolerance) }

// stronger says whether the top rung is better play than the agents given, from what each
// side gains by being alone on it. Some side must gain, and none lose more than the tolerance.
func (s *Study) stronger(responses []change) stats.Proof {
	noWorse := proveAll(responses, stats.AtLeast(-s.Tolerance))
	switch {
	case anyGains(responses), noWorse == stats.Disproved:
		return noWorse
	case proveAll(responses, s.gainsLittle()) == stats.Proved:
		return stats.Disproved
	}
	return stats.Open
}

// verdict takes the changes of the top level, and of the best responses.
func (s *Study) verdict(top, responses []change) stats.Verdict {
	stays, stronger := proveAll(top, s.stays()), s.stronger(responses)
	switch {
	case stays == stats.Disproved:
		return Fragile
	case stronger == stats.Disproved, len(top) > 0 && top[0].same:
		return Untested
	case stats.All(stays, stronger) == stats.Proved:
		return Holds
	}
	return stats.Undecided
}

// decisive returns the change that a test is reported by: the one that is furthest from
// being proved to stay, and then the largest. It reports false if no deal measured it.
func (s *Study) decisive(t *test) (change, bool) {
	if len(t.changes) == 0 {
		return change{}, false
	}
	doubt := func(c change) int { return s.stays().Judge(c.bounds).Doubt() }
	c := slices.MaxFunc(t.changes, func(x, y change) int {
		return cmp.Or(doubt(x)-doubt(y), cmp.Compare(math.Abs(x.bounds.Value), math.Abs(y.bounds.Value)))
	})
	return c, c.same || c.evidence.N > 0
}

// budgetToSettle returns a budget that would give a cell a verdict, if further deals went
// as these did. It is 0 if no likely budget would.
func (s *Study) budgetToSettle(c *Cell) int64 {
	const most = 1_000_000_000
	responses := changesOf(c.testsOf(bestResponse))
	for times := int64(2); times*s.Budget <= most; times *= 2 {
		if s.verdict(grown(c.top.changes, times), grown(responses, times)) != stats.Undecided {
			return times * s.Budget
		}
	}
	return 0
}

func grown(changes []change, times int64) []change {
	changes = slices.Clone(changes)
	for i, c := range changes {
		if !c.same {
			changes[i].bounds = c.evidence.Grown(times * c.evidence.Count()).Bound(c.alpha)
		}
	}
	return changes
}
