package audit

import (
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/cmd/sweep/internal/study"
)

// A contrast is a side's score in one line-up, less its score in another.
type contrast struct {
	side     int
	to, from *experiment.Invented
}

func (t *test) contrast(side int) contrast { return contrast{side, t.lineup, t.base.lineup} }

// A trial plays some line-ups on the same deals, from the first, and sums their
// contrasts deal by deal.
type trial struct {
	lineups   []*experiment.Invented
	contrasts []contrast
	deals     int64
	tallies   []tally.Tally   // by line-up
	stale     []bool          // by line-up
	sums      []tally.Moments // by contrast
}

// newTrial takes tests whose bases are among them.
func newTrial(tests ...*test) *trial {
	r := &trial{}
	for _, t := range tests {
		if !slices.Contains(r.lineups, t.lineup) {
			r.lineups = append(r.lineups, t.lineup)
		}
		for _, side := range t.sides {
			if c := t.contrast(side); c.to != c.from && !slices.Contains(r.contrasts, c) {
				r.contrasts = append(r.contrasts, c)
			}
		}
	}
	r.tallies = make([]tally.Tally, len(r.lineups))
	r.stale = make([]bool, len(r.lineups))
	r.sums = make([]tally.Moments, len(r.contrasts))
	return r
}

func (r *trial) scenarios(games *study.Evaluator) (scenarios []*experiment.Scenario) {
	for _, lineup := range r.lineups {
		scenarios = append(scenarios, games.Scenario(lineup))
	}
	return scenarios
}

// playTo goes on to a deal. If any game is missing it adds none, and reports false.
func (r *trial) playTo(job *runner.Job, games *study.Evaluator, last int64) (bool, error) {
	need := &runner.Need{Span: tally.Span{After: r.deals, Last: last}, Scenarios: r.scenarios(games)}
	for _, c := range r.contrasts {
		need.Pairs = append(need.Pairs, runner.Pair{A: len(need.Arms), B: len(need.Arms) + 1})
		need.Arms = append(need.Arms, r.points(c.to, c.side), r.points(c.from, c.side))
	}
	totals, err := job.Play(need)
	if err != nil || totals.Missing {
		return false, err
	}
	for i := range r.lineups {
		r.tallies[i].Merge(&totals.Tallies[i])
		r.stale[i] = r.stale[i] || totals.Stale[i]
	}
	for i := range r.contrasts {
		r.sums[i].Merge(totals.Pairs[i].Moments)
	}
	r.deals = last
	return true, nil
}

func (r *trial) points(lineup *experiment.Invented, side int) runner.Arm {
	return runner.Arm{{Scenario: slices.Index(r.lineups, lineup), Kind: runner.Points, Index: side}}
}

// changes measures a test, with an equal part of alpha for each of its sides.
func (r *trial) changes(t *test, alpha float64) (changes []change) {
	if r.deals == 0 {
		return nil
	}
	for _, side := range t.sides {
		c := change{side: side, same: true}
		if i := slices.Index(r.contrasts, t.contrast(side)); i >= 0 {
			sample := r.sums[i].Sample(tally.WinPoints)
			c = newChange(side, sample, r.deals-sample.N, alpha/float64(len(t.sides)))
		}
		changes = append(changes, c)
	}
	return changes
}
