package audit

import (
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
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
	lineups   []*experiment.Invented // like the batch's totals
	contrasts []contrast             // like its differences
	batch     study.Batch
	deals     int64
}

// newTrial takes tests whose bases are among them.
func newTrial(games *study.Evaluator, tests ...*test) *trial {
	r := &trial{batch: study.Batch{AllOrNothing: true}}
	for _, t := range tests {
		if !slices.Contains(r.lineups, t.lineup) {
			r.lineups = append(r.lineups, t.lineup)
			r.batch.Totals = append(r.batch.Totals, &study.Total{Scenario: games.Scenario(t.lineup)})
		}
	}
	score := func(lineup *experiment.Invented, side int) *study.Arm {
		return study.NewArm(games.Experiment, study.Term{Total: r.total(lineup), Measure: overview.Score, Side: side})
	}
	for _, t := range tests {
		for _, side := range t.sides {
			if c := t.contrast(side); c.to != c.from && !slices.Contains(r.contrasts, c) {
				r.contrasts = append(r.contrasts, c)
				r.batch.Differences = append(r.batch.Differences, &study.Difference{A: score(c.to, side), B: score(c.from, side)})
			}
		}
	}
	return r
}

func (r *trial) total(lineup *experiment.Invented) *study.Total {
	return r.batch.Totals[slices.Index(r.lineups, lineup)]
}

func (r *trial) scenarios() (scenarios []*experiment.Scenario) {
	for _, total := range r.batch.Totals {
		scenarios = append(scenarios, total.Scenario)
	}
	return scenarios
}

// playTo goes on to a deal. If any game is missing it adds none, and reports false.
func (r *trial) playTo(task *study.Task, last int64) (bool, error) {
	whole, err := task.Play(&r.batch, tally.Span{After: r.deals, Last: last})
	if whole {
		r.deals = last
	}
	return whole, err
}

// changes measures a test, with an equal part of alpha for each of its sides.
func (r *trial) changes(t *test, alpha float64) (changes []change) {
	if r.deals == 0 {
		return nil
	}
	for _, side := range t.sides {
		c := change{side: side, same: true}
		if i := slices.Index(r.contrasts, t.contrast(side)); i >= 0 {
			c = change{side: side, evidence: r.batch.Differences[i].Evidence(), alpha: alpha / float64(len(t.sides))}
			c.bounds = c.evidence.Bound(c.alpha)
		}
		changes = append(changes, c)
	}
	return changes
}
