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
	wanted  int   // its Find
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

	// totals has its cells' games, from its first look until it is over.
	totals map[int]*study.Total
	over   bool
	// promise is for [Balance.find].
	promise float64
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
		e: e, across: s.Across, wanted: int(s.Find), require: require, results: make([]cellResults, len(e.Cells)),
	}
	b.Summary.Sequential = true
	for _, group := range e.GroupBy(func(key int) bool { return !slices.Contains(s.Across, key) }) {
		b.Settings = append(b.Settings, &Setting{Label: cmp.Or(group.Label, "the file's setting"), Cells: group.Cells})
	}
	if s.Find > 0 {
		err = b.find(ctx, games)
	} else {
		err = b.playEach(ctx, games, b.Settings, b.playOut)
	}
	if err != nil {
		return nil, err
	}
	for _, setting := range b.Settings {
		b.judgeSetting(setting)
	}
	b.Summary.Finish()
	b.rank()
	return b, nil
}

// playEach runs a task for each of some settings.
func (b *Balance) playEach(ctx context.Context, games *study.Evaluator, settings []*Setting, play func(*study.Task, *Setting) error) error {
	scenariosOf := func(i int) []*experiment.Scenario { return games.ScenariosOf(settings[i].Cells...) }
	return games.Run(ctx, len(settings), scenariosOf, func(task *study.Task, i int) error {
		if settings[i].totals == nil {
			if err := b.start(games, task, settings[i]); err != nil {
				return err
			}
		}
		return play(task, settings[i])
	})
}

// start gives a setting its totals. A cell's first look is at all of the games that earlier runs stored.
func (b *Balance) start(games *study.Evaluator, task *study.Task, s *Setting) error {
	e := b.e
	s.totals = map[int]*study.Total{}
	for _, cell := range s.Cells {
		s.totals[cell] = &study.Total{Scenario: e.Scenario(&e.Cells[cell])}
		b.Cells[cell].Verdict = stats.Undecided
		if stored := games.StoredBefore(e.MaxGames, cell); stored > 0 {
			if _, err := b.extend(task, []int{cell}, tally.Span{Last: stored}, s.totals); err != nil {
				return err
			}
		}
	}
	return nil
}

// playOut takes a setting from look to look, until it is over.
func (b *Balance) playOut(task *study.Task, s *Setting) error {
	for !s.over {
		if err := b.playLook(task, s); err != nil {
			return err
		}
	}
	return nil
}

// playLook takes a setting's open cells to their next look. If that leaves nothing to play, or
// games are missing, the setting is over.
func (b *Balance) playLook(task *study.Task, s *Setting) (err error) {
	whole := true
	if cells, span := b.nextRound(s); cells != nil {
		if span.After > 0 {
			task.Status(b.status(b.furthest(cells)))
		}
		whole, err = b.extend(task, cells, span, s.totals)
	}
	if cells, _ := b.nextRound(s); cells == nil || !whole {
		for _, cell := range s.Cells {
			task.Spare(b.e.MaxGames - s.totals[cell].Tally.Games)
		}
		s.over = true
		s.totals = nil
	}
	return err
}

// nextRound returns a setting's open cells that have the fewest games, and the span up to
// their next look. It returns none once all are at the cap, or one is ruled out.
func (b *Balance) nextRound(s *Setting) (cells []int, span tally.Span) {
	fewest := b.e.MaxGames
	for _, cell := range s.Cells {
		games := s.totals[cell].Tally.Games
		switch {
		case !b.isOpen(cell) || games == b.e.MaxGames:
		case games < fewest:
			cells = []int{cell}
			fewest = games
		case games == fewest:
			cells = append(cells, cell)
		}
	}
	if fewest > 0 && slices.ContainsFunc(s.Cells, b.isRuledOut) { // every cell has a first look, and so a row
		return nil, span
	}
	next := stats.NextLook
	if fewest >= closeLooksFrom {
		next = stats.NextCloseLook
	}
	return cells, tally.Span{After: fewest, Last: min(b.e.MaxGames, next(fewest))}
}

// closeLooksFrom spares the many cells that are soon ruled out a stored record for every few games.
const closeLooksFrom = 1000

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
