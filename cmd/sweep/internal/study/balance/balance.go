package balance

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
)

// A Balance is the verdicts on an experiment's settings.
type Balance struct {
	Summary *summary.Summary
	// Cells is indexed like the experiment's cells.
	Cells []answer.CellVerdict
	// Settings has the balanced ones first, then the undecided, then the rest,
	// each nearest first. Unplayed counts those that it lacks, which have no games.
	Settings []*Setting
	Unplayed int

	e       *experiment.Experiment
	across  []int // as in Study
	require *requirement
	results []cellResults // indexed like Cells
}

// A Setting is the cells that differ only along `across`: without it, one cell.
type Setting struct {
	Label string
	Cells []int
	// Verdict is that of the Culprit. Without one it is Balanced if all cells are,
	// and otherwise Undecided.
	Verdict stats.Verdict
	// Worst is the cell that is furthest from the goals.
	Worst *summary.Row
	// Culprit is the furthest of the cells that rule the setting out, or nil.
	Culprit *summary.Row
}

// with returns the settings that have a verdict.
func (b *Balance) with(verdict stats.Verdict) []*Setting {
	return study.Filter(b.Settings, func(s *Setting) bool { return s.Verdict == verdict })
}

// Judge plays each setting until it has a verdict, or reaches the cap.
func (s *Study) Judge(ctx context.Context, games *study.Evaluator) (*Balance, error) {
	e := games.Experiment
	require, err := newRequirement(e, s.Require)
	if err != nil {
		return nil, err
	}
	b := &Balance{
		Summary: summary.New(e), Cells: make([]answer.CellVerdict, len(e.Cells)),
		e: e, across: s.Across, require: require, results: make([]cellResults, len(e.Cells)),
	}
	b.Summary.Sequential = true
	for _, group := range e.GroupBy(func(key int) bool { return !slices.Contains(s.Across, key) }) {
		b.Settings = append(b.Settings, &Setting{Label: cmp.Or(group.Label, "the file's setting"), Cells: group.Cells})
	}
	scenariosOf := func(i int) []*experiment.Scenario { return games.ScenariosOf(b.Settings[i].Cells...) }
	play := func(task *study.Task, i int) error { return b.play(games, task, b.Settings[i]) }
	if err := games.Run(ctx, len(b.Settings), scenariosOf, play); err != nil {
		return nil, err
	}
	b.Summary.Finish()
	b.rank()
	return b, nil
}

// play takes a setting's open cells from look to look, and stops them all once one
// is ruled out. A cell's first look is at all of the games that earlier runs stored.
func (b *Balance) play(games *study.Evaluator, task *study.Task, s *Setting) error {
	e := b.e
	totals := map[int]*study.Total{}
	for _, cell := range s.Cells {
		totals[cell] = &study.Total{Scenario: e.Scenario(&e.Cells[cell])}
		b.Cells[cell].Verdict = stats.Undecided
		if stored := games.StoredBefore(e.Cells[cell].Identity, e.MaxGames); stored > 0 {
			if _, err := b.extend(task, []int{cell}, tally.Span{Last: stored}, totals); err != nil {
				return err
			}
		}
	}
	for whole := true; whole; {
		cells, span := b.nextRound(s, totals)
		// Every cell has a first look, and so a row.
		if cells == nil || span.After > 0 && slices.ContainsFunc(s.Cells, b.isRuledOut) {
			break
		}
		if span.After > 0 {
			task.Status(b.status(b.furthest(cells)))
		}
		var err error
		whole, err = b.extend(task, cells, span, totals)
		if err != nil {
			return err
		}
	}
	for _, cell := range s.Cells {
		task.Spare(e.MaxGames - totals[cell].Tally.Games)
	}
	b.judgeSetting(s)
	return nil
}

// nextRound returns a setting's open cells that have the fewest games, and the span up to
// their next look. It returns none once all are at the cap.
func (b *Balance) nextRound(s *Setting, totals map[int]*study.Total) (cells []int, span tally.Span) {
	fewest := b.e.MaxGames
	for _, cell := range s.Cells {
		games := totals[cell].Tally.Games
		switch {
		case !b.isOpen(cell) || games == b.e.MaxGames:
		case games < fewest:
			cells = []int{cell}
			fewest = games
		case games == fewest:
			cells = append(cells, cell)
		}
	}
	return cells, tally.Span{After: fewest, Last: min(b.e.MaxGames, stats.NextLook(fewest))}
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
		if err := b.judgeCell(b.Summary.SetRow(cell, &totals[cell].Tally, totals[cell].Stale)); err != nil {
			return false, err
		}
	}
	return whole, nil
}

// status words a row that is still open, for the progress display.
func (b *Balance) status(row *summary.Row) string {
	worst := b.results[row.Index].goals.Worst()
	return fmt.Sprintf("cell %d: %s %s after %s", row.Cell.Number, b.e.MeasureName(worst.Measure),
		worst.Text(worst.Measure.Scale(), words.Scale.Short), words.Plural(row.Games, "game"))
}
