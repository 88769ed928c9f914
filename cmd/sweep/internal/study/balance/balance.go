package balance

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/stats"
)

// A Balance is the verdicts on an experiment's settings.
type Balance struct {
	*Study
	*summary.Summary
	// Cells and Results are indexed like the experiment's cells.
	Cells   []answer.CellVerdict
	Results []goal.Results
	// Settings has the balanced ones first, then the undecided, then the rest,
	// each nearest first. Unplayed counts those that it lacks, which have no games.
	Settings []*Setting
	Unplayed int

	meets    requirement
	finished atomic.Int64 // settings, for the progress display
}

// A Setting is the cells that differ only along `across`: without it, one cell.
type Setting struct {
	experiment.Group
	// Verdict is that of the Culprit. Without one it is Balanced if all cells are,
	// and otherwise Undecided.
	Verdict stats.Verdict
	// Worst is the cell that is furthest from the goals.
	Worst *summary.Row
	// Culprit is the furthest of the cells that rule the setting out, or nil.
	Culprit *summary.Row
}

// With returns the settings that have a verdict.
func (b *Balance) With(verdict stats.Verdict) []*Setting {
	return b.where(func(s *Setting) bool { return s.Verdict == verdict })
}

func (b *Balance) where(test func(*Setting) bool) (settings []*Setting) {
	for _, s := range b.Settings {
		if test(s) {
			settings = append(settings, s)
		}
	}
	return settings
}

// Judge plays each setting until it has a verdict, or reaches the cap.
func (s *Study) Judge(ctx context.Context, games *study.Evaluator) (b *Balance, err error) {
	e := games.Experiment
	b = &Balance{
		Study: s, Summary: summary.New(e),
		Cells: make([]answer.CellVerdict, len(e.Cells)), Results: make([]goal.Results, len(e.Cells)),
	}
	b.Sequential = true
	b.meets, err = s.requirement(b.Summary)
	if err != nil {
		return nil, err
	}
	for _, group := range e.GroupBy(func(key int) bool { return !slices.Contains(s.Across, key) }) {
		b.Settings = append(b.Settings, &Setting{Group: group})
	}
	scenariosOf := func(i int) []*experiment.Scenario { return games.ScenariosOf(b.Settings[i].Cells...) }
	err = games.Run(ctx, len(b.Settings), scenariosOf, func(task *study.Task, i int) error { return b.play(games, task, b.Settings[i]) })
	if err != nil {
		return nil, err
	}
	b.Finish()
	b.rank()
	return b, nil
}

// play takes a setting's open cells from look to look, and stops them all once one
// is ruled out. A cell's first look is at all of the games that earlier runs stored.
func (b *Balance) play(games *study.Evaluator, task *study.Task, s *Setting) error {
	e := b.Experiment
	totals := map[int]*study.Total{}
	for _, cell := range s.Cells {
		totals[cell] = &study.Total{Scenario: e.Scenario(&e.Cells[cell])}
		b.Cells[cell].Verdict = stats.Undecided
	}
	isOpen := func(cell int) bool { return b.Cells[cell].Verdict == stats.Undecided }
	for _, cell := range s.Cells {
		stored := games.StoredBefore(e.Cells[cell].Identity, e.MaxGames)
		if stored == 0 {
			continue
		}
		if _, err := b.extend(task, []int{cell}, tally.Span{Last: stored}, totals); err != nil {
			return err
		}
	}
	for {
		cells, span := nextRound(s.Cells, isOpen, totals, e.MaxGames)
		// Every cell has a first look, and so a row.
		if cells == nil || span.After > 0 && slices.ContainsFunc(s.Cells, b.ruledOut) {
			break
		}
		if span.After > 0 {
			task.Status(b.soFar(b.furthest(cells)))
		}
		whole, err := b.extend(task, cells, span, totals)
		if err != nil {
			return err
		}
		if !whole {
			break
		}
	}
	for _, cell := range s.Cells {
		task.Spare(e.MaxGames - totals[cell].Tally.Games)
	}
	b.judgeSetting(s, slices.ContainsFunc(s.Cells, isOpen))
	b.finished.Add(1)
	return nil
}

// nextRound returns the open cells that have the fewest games, and the span up to their
// next look. It returns none once all are at the cap.
func nextRound(all []int, isOpen func(cell int) bool, totals map[int]*study.Total, limit int64) (cells []int, span tally.Span) {
	fewest := limit
	for _, cell := range all {
		games := totals[cell].Tally.Games
		if !isOpen(cell) || games == limit || games > fewest {
			continue
		}
		if games < fewest {
			cells, fewest = nil, games
		}
		cells = append(cells, cell)
	}
	return cells, tally.Span{After: fewest, Last: min(limit, stats.NextLook(fewest))}
}

// extend adds a span of games to some cells, and judges them.
func (b *Balance) extend(task *study.Task, cells []int, span tally.Span, totals map[int]*study.Total) (whole bool, err error) {
	batch := &study.Batch{}
	for _, cell := range cells {
		batch.Totals = append(batch.Totals, totals[cell])
	}
	whole, err = task.Play(batch, span)
	if err != nil {
		return false, err
	}
	for _, cell := range cells {
		if err := b.judgeCell(b.SetRow(cell, &totals[cell].Tally, totals[cell].Stale)); err != nil {
			return false, err
		}
	}
	return whole, nil
}

// soFar words a row that is still open, for the progress display.
func (b *Balance) soFar(row *summary.Row) string {
	e, worst := b.Experiment, b.Results[row.Index].Worst()
	estimate := e.MeasureName(worst.Measure) + " " + worst.Text(worst.Measure.Scale(), words.Scale.Short)
	if len(b.Settings) == 1 {
		return estimate + " after " + words.Plural(row.Games, "game")
	}
	return fmt.Sprintf("%s of %s done; cell %d: %s", words.Count(b.finished.Load()), words.Count(len(b.Settings)), row.Cell.Number, estimate)
}

// ample is how many games it takes, short of the cap, to judge `require`.
const ample = 1000

// cellAlpha gives each cell's bounds an equal part of the error.
func cellAlpha(e *experiment.Experiment) float64 { return stats.ErrorShare(e.Confidence, len(e.Cells)) }

// judgeCell takes nil for a cell that has no games.
func (b *Balance) judgeCell(row *summary.Row) error {
	if row == nil {
		return nil
	}
	e := b.Experiment
	atCap := row.Games == e.MaxGames
	results := goal.Judge(e, row, cellAlpha(e))
	b.Results[row.Index] = results
	v := &b.Cells[row.Index]
	*v = cellVerdict(e, row, results)

	couldPass := v.Verdict == stats.Balanced || v.Verdict == stats.Undecided && atCap
	if b.Require == "" || !couldPass {
		return nil
	}
	if row.Games < ample && !atCap {
		v.Verdict = stats.Undecided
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

// cellVerdict is too high or too low only by the reported side's score. A cell that
// misses any other goal is rejected.
func cellVerdict(e *experiment.Experiment, row *summary.Row, results goal.Results) answer.CellVerdict {
	v := answer.CellVerdict{Score: row.Score}
	switch results.Verdict() {
	case goal.Met:
		v.Verdict = stats.Balanced
	case goal.Missed:
		v.Verdict = answer.Rejected
	default:
		v.Verdict = stats.Undecided
	}
	for _, r := range results.In(overview.Score) {
		if r.Side != e.Side || r.Absent {
			continue
		}
		v.Score = r.Interval
		if r.Missed() {
			v.Verdict = r.Verdict
		}
	}
	return v
}

func (b *Balance) ruledOut(cell int) bool {
	verdict := b.Cells[cell].Verdict
	return verdict != stats.Balanced && verdict != stats.Undecided
}

// strain says how far a row is from its goals, by the furthest of them.
func (b *Balance) strain(row *summary.Row) float64 { return b.Results[row.Index].Worst().Strain() }

// furthest returns the row with the most strain, or nil if no cell has games.
func (b *Balance) furthest(cells []int) (furthest *summary.Row) {
	for _, cell := range cells {
		row := b.Row(cell)
		if row != nil && (furthest == nil || b.strain(row) > b.strain(furthest)) {
			furthest = row
		}
	}
	return furthest
}

// judgeSetting leaves a cell `balanced` only if its whole setting is.
func (b *Balance) judgeSetting(s *Setting, open bool) {
	failed := slices.DeleteFunc(slices.Clone(s.Cells), func(cell int) bool { return !b.ruledOut(cell) })
	s.Worst, s.Culprit = b.furthest(s.Cells), b.furthest(failed)
	switch {
	case s.Culprit != nil:
		s.Verdict = b.Cells[s.Culprit.Index].Verdict
	case open:
		s.Verdict = stats.Undecided
	default:
		s.Verdict = stats.Balanced
	}
	for _, cell := range s.Cells {
		v := &b.Cells[cell]
		if s.Culprit == nil {
			v.Verdict = s.Verdict
		} else if !b.ruledOut(cell) {
			v.Verdict, v.Remark = answer.Rejected, "Its setting is ruled out by another of its cells."
		}
	}
}

func (b *Balance) rank() {
	played := b.where(func(s *Setting) bool { return s.Worst != nil })
	b.Settings, b.Unplayed = played, len(b.Settings)-len(played)
	slices.SortStableFunc(b.Settings, func(x, y *Setting) int {
		return cmp.Or(class(x)-class(y), cmp.Compare(b.strain(x.Worst), b.strain(y.Worst)))
	})
}

// class orders the verdicts, the most hopeful first.
func class(s *Setting) int {
	switch s.Verdict {
	case stats.Balanced:
		return 0
	case stats.Undecided:
		return 1
	}
	return 2
}
