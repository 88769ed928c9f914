package balance

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/answer"
	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/runner"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/summary"
	"sweep/cmd/sweep/internal/tally"
	"sweep/stats"
)

// A Balance is the verdicts on an experiment's settings.
type Balance struct {
	*Study
	*summary.Summary
	// Cells is indexed like the experiment's.
	Cells []answer.CellVerdict
	// Settings has the balanced ones first, then the undecided, then the rest,
	// each nearest first. It lacks any in which no game was played.
	Settings []*Setting

	meets requirement
}

// A Setting is the cells that differ only along `across`: without it, one cell.
type Setting struct {
	experiment.Group
	// Verdict is Balanced or Undecided if all cells are, and otherwise that of Worst.
	Verdict stats.Verdict
	// Worst is the cell that rules the setting out, or else is furthest from the target.
	Worst *summary.Row
}

// With returns the settings that have a verdict.
func (b *Balance) With(verdict stats.Verdict) (settings []*Setting) {
	for _, s := range b.Settings {
		if s.Verdict == verdict {
			settings = append(settings, s)
		}
	}
	return settings
}

// Judge plays each setting until it has a verdict, or reaches the cap.
func (s *Study) Judge(ctx context.Context, games *study.Evaluator) (b *Balance, err error) {
	e := games.Experiment
	b = &Balance{Study: s, Summary: summary.New(e), Cells: make([]answer.CellVerdict, len(e.Cells))}
	b.Sequential = true
	b.meets, err = s.requirement(b.Summary)
	if err != nil {
		return nil, err
	}
	for _, group := range e.GroupBy(func(key int) bool { return !slices.Contains(s.Across, key) }) {
		b.Settings = append(b.Settings, &Setting{Group: group})
	}
	err = games.Each(ctx, len(b.Settings), func(job *runner.Job, i int) error { return b.play(job, b.Settings[i]) })
	if err != nil {
		return nil, err
	}
	b.Finish()
	b.rank()
	return b, nil
}

// play takes a setting's open cells from look to look, and stops them all once one
// is ruled out.
func (b *Balance) play(job *runner.Job, s *Setting) error {
	e := b.Experiment
	tallies, stale := map[int]*tally.Tally{}, map[int]bool{}
	for _, cell := range s.Cells {
		tallies[cell] = &tally.Tally{}
		b.Cells[cell].Verdict = stats.Undecided
	}
	open := slices.Clone(s.Cells)
	for span := range study.Looks(e.MaxGames) {
		need := &runner.Need{Span: span}
		for _, cell := range open {
			need.Matchups = append(need.Matchups, e.Matchup(&e.Cells[cell]))
		}
		totals, err := job.Play(need)
		if err != nil {
			return err
		}
		for i, cell := range open {
			tallies[cell].Merge(&totals.Tallies[i])
			stale[cell] = stale[cell] || totals.Stale[i]
			if err := b.judgeCell(b.SetRow(cell, tallies[cell], stale[cell])); err != nil {
				return err
			}
		}
		open = slices.DeleteFunc(open, func(cell int) bool { return b.Cells[cell].Verdict != stats.Undecided })
		if len(open) == 0 || totals.Missing || slices.ContainsFunc(s.Cells, b.ruledOut) {
			break
		}
	}
	for _, cell := range s.Cells {
		job.Spare(e.MaxGames - tallies[cell].Games)
	}
	b.judgeSetting(s, len(open) > 0)
	return nil
}

// judgeCell gives each cell's bounds an equal part of the error. The row is nil
// if the cell has no games.
func (b *Balance) judgeCell(row *summary.Row) error {
	if row == nil {
		return nil
	}
	e := b.Experiment
	alpha := (1 - e.Confidence) / float64(len(e.Cells))
	v, target := &b.Cells[row.Index], e.Target(row.Cell)
	v.Score = stats.Sequence(row.Scores, 1, alpha).Clip(0, 1)
	v.Verdict = v.Score.Band(target-e.Fair.Tolerance, target+e.Fair.Tolerance)
	openAtCap := v.Verdict == stats.Undecided && row.Games == e.MaxGames
	if v.Verdict != stats.Balanced && !openAtCap {
		return nil
	}
	ok, err := b.meets(row)
	if err != nil {
		return fmt.Errorf("balance.require, in %s: %w", e.Describe(row.Index), err)
	}
	if !ok {
		v.Verdict, v.Remark = answer.Rejected, "The cell fails the requirement "+b.Require+"."
	}
	return nil
}

func (b *Balance) ruledOut(cell int) bool {
	verdict := b.Cells[cell].Verdict
	return verdict != stats.Balanced && verdict != stats.Undecided
}

// judgeSetting leaves a cell `balanced` only if its whole setting is.
func (b *Balance) judgeSetting(s *Setting, open bool) {
	failed := slices.ContainsFunc(s.Cells, b.ruledOut)
	for _, cell := range s.Cells {
		row := b.Row(cell)
		if row == nil || b.ruledOut(cell) != failed {
			continue
		}
		if s.Worst == nil || b.Unfairness(row) > b.Unfairness(s.Worst) {
			s.Worst = row
		}
	}
	for _, cell := range s.Cells {
		v := &b.Cells[cell]
		switch {
		case failed && !b.ruledOut(cell):
			v.Verdict, v.Remark = answer.Rejected, "Its setting is ruled out by another of its cells."
		case open && !failed:
			v.Verdict = stats.Undecided
		}
	}
	if s.Worst != nil {
		s.Verdict = b.Cells[s.Worst.Index].Verdict
	}
}

func (b *Balance) rank() {
	class := func(s *Setting) int {
		return slices.Index([]stats.Verdict{stats.Undecided, stats.Balanced}, s.Verdict)
	}
	b.Settings = slices.DeleteFunc(b.Settings, func(s *Setting) bool { return s.Worst == nil })
	slices.SortStableFunc(b.Settings, func(x, y *Setting) int {
		return cmp.Or(class(y)-class(x), cmp.Compare(b.Unfairness(x.Worst), b.Unfairness(y.Worst)))
	})
}
