package balance

import (
	"cmp"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/stats"
)

// cellResults is what a cell's games prove.
type cellResults struct {
	// all is goals and then required, which are those that `require` makes. Only goals rank a cell.
	all, goals, required goal.Results
}

// boundAlpha gives each cell an equal part of the error, and each of its goals an equal part of that.
func boundAlpha(e *experiment.Experiment, goals int) float64 {
	return stats.ErrorShare(e.Confidence, len(e.Cells)*goals)
}

// ample is how many games it takes, short of the cap, to test a `require` that cannot be proved.
const ample = 1000

// judgeCell takes nil for a cell that has no games.
func (b *Balance) judgeCell(row *summary.Row) error {
	if row == nil {
		return nil
	}
	e := b.e
	goals := goal.For(e, row.Cell)
	all := goal.JudgeAll(e, row, slices.Concat(goals, b.require.goals), boundAlpha(e, 1))
	b.results[row.Index] = cellResults{all: all, goals: all[:len(goals)], required: all[len(goals):]}
	v := &b.Cells[row.Index]
	*v = b.cellVerdict(row)

	atCap := row.Games == e.MaxGames
	couldPass := v.Verdict == stats.Balanced || v.Verdict == stats.Undecided && atCap
	if b.require.rest == nil || !couldPass {
		return nil
	}
	if row.Games < ample && !atCap {
		v.Verdict = stats.Undecided
		return nil
	}
	holds, err := b.require.restHolds(row)
	if err != nil {
		return fmt.Errorf("balance.require, in %s: %w", e.Describe(row.Index), err)
	}
	if !holds {
		v.Verdict = answer.Rejected
	}
	return nil
}

// cellVerdict is too high or too low only by the reported side's score. A cell that
// misses any other goal is rejected.
func (b *Balance) cellVerdict(row *summary.Row) answer.CellVerdict {
	results := b.results[row.Index]
	v := answer.CellVerdict{Verdict: stats.Undecided, Score: row.Score}
	switch results.all.Proof() {
	case stats.Proved:
		v.Verdict = stats.Balanced
	case stats.Disproved:
		v.Verdict = answer.Rejected
	}
	for _, r := range results.goals {
		if r.Subject != (goal.Subject{Measure: overview.Score, Side: b.e.Side}) || r.Absent {
			continue
		}
		v.Score = r.Interval
		if r.Missed() {
			v.Verdict = r.Verdict
		}
	}
	return v
}

func (b *Balance) isOpen(cell int) bool { return b.Cells[cell].Verdict == stats.Undecided }

func (b *Balance) isRuledOut(cell int) bool {
	return b.Cells[cell].Verdict.Proof(stats.Balanced) == stats.Disproved
}

// strain says how far a row is from its goals, by the furthest of them.
func (b *Balance) strain(row *summary.Row) float64 {
	return b.results[row.Index].goals.Worst().Strain()
}

// furthest returns the row with the most strain, or nil if no cell has games.
func (b *Balance) furthest(cells []int) (furthest *summary.Row) {
	for _, cell := range cells {
		row := b.Summary.Row(cell)
		if row != nil && (furthest == nil || b.strain(row) > b.strain(furthest)) {
			furthest = row
		}
	}
	return furthest
}

// judgeSetting leaves a cell `balanced` only if its whole setting is.
func (b *Balance) judgeSetting(s *Setting) {
	s.Worst = b.furthest(s.Cells)
	s.Culprit = b.furthest(study.Filter(s.Cells, b.isRuledOut))
	switch {
	case s.Culprit != nil:
		s.Verdict = b.Cells[s.Culprit.Index].Verdict
	case slices.ContainsFunc(s.Cells, b.isOpen):
		s.Verdict = stats.Undecided
	default:
		s.Verdict = stats.Balanced
	}
	for _, cell := range s.Cells {
		if s.Culprit == nil {
			b.Cells[cell].Verdict = s.Verdict
		} else if !b.isRuledOut(cell) {
			b.Cells[cell].Verdict = answer.Rejected
		}
	}
}

func (b *Balance) rank() {
	played := study.Filter(b.Settings, func(s *Setting) bool { return s.Worst != nil })
	b.Unplayed = len(b.Settings) - len(played)
	b.Settings = played
	slices.SortStableFunc(b.Settings, func(x, y *Setting) int {
		return cmp.Or(x.Verdict.Doubt()-y.Verdict.Doubt(), cmp.Compare(b.strain(x.Worst), b.strain(y.Worst)))
	})
}
