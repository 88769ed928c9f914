package tune

import (
	"context"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats/search"
)

// A trialCell is a cell with the games that it has had, in the search or the check.
type trialCell struct {
	*experiment.Invented
	total study.Total
}

func (t *tuning) newTrialCell(cell *experiment.Invented) *trialCell {
	return &trialCell{Invented: cell, total: study.Total{Scenario: t.games.Scenario(cell)}}
}

// A failure is why a cell cannot be the answer.
type failure struct {
	what string
	game int64 // the first that shows it, or 0
}

// mostMishaps is the share of a cell's games that may be lost to a bot's timeouts,
// which a busy machine can cause, or to crashes if the file says to count them.
const mostMishaps = 0.01

// failure returns nil if the cell is sound.
func (t *tuning) failure(c *trialCell) *failure {
	if c.Refusal != "" {
		return &failure{what: c.Refusal}
	}
	allowed := int64(mostMishaps * float64(c.total.Tally.Games))
	if crashes := c.total.Tally.Crashes; crashes.Games > allowed || crashes.Games > 0 && !t.Lenient {
		return &failure{what: crashes.Cause, game: crashes.Numbers[0]}
	}
	for cause, index := range t.games.Experiment.ForfeitEnds() {
		if index >= len(c.total.Tally.Ends) {
			break
		}
		end := c.total.Tally.Ends[index]
		if end.Games > allowed || end.Games > 0 && cause != experiment.ByTimeout {
			return &failure{what: "a bot forfeited (end_" + experiment.Forfeits[cause] + ")", game: end.First}
		}
	}
	return nil
}

func (c *trialCell) played(e *experiment.Experiment) *played {
	own := e.WithCells([]*experiment.Invented{c.Invented})
	return &played{e: own, row: summary.NewRow(own, &own.Cells[0], &c.total.Tally)}
}

// An order is for more games of a cell.
type order struct {
	cell *trialCell
	span tally.Span
}

// pilotGames are played first in a new cell that runs a command, since a program
// that crashes must be started again for every game.
const pilotGames = 4

// play fills orders, each of which is for a different cell.
func (t *tuning) play(ctx context.Context, orders []order) error {
	e := t.games.Experiment
	scenariosOf := func(i int) []*experiment.Scenario {
		return []*experiment.Scenario{orders[i].cell.total.Scenario}
	}
	return t.games.Run(ctx, len(orders), scenariosOf, func(task *study.Task, i int) error {
		cell, span := orders[i].cell, orders[i].span
		spans := []tally.Span{span}
		if cell.total.Tally.Games == 0 && e.RunsCommands() && span.Len() > pilotGames {
			cut := span.After + pilotGames
			spans = []tally.Span{{After: span.After, Last: cut}, {After: cut, Last: span.Last}}
		}
		batch := &study.Batch{Totals: []*study.Total{&cell.total}, AllOrNothing: true}
		for _, span := range spans {
			if t.failure(cell) != nil {
				task.Spare(span.Len())
				continue
			}
			if whole, err := task.Play(batch, span); !whole {
				return err
			}
		}
		return nil
	})
}

// invent returns a setting's cells, by across. One that is left out, or that
// repeats another, is nil.
func (t *tuning) invent(settings []*experiment.Setting) ([]*experiment.Invented, error) {
	cells := make([]*experiment.Invented, len(settings))
	for at, setting := range settings {
		if setting == nil {
			continue
		}
		cell, err := t.games.Invent(*setting)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(cells, cell) {
			cells[at] = cell
		}
	}
	return cells, nil
}

// deals returns the games that fill an ask at one value of across. They start at a
// number drawn from a hash, which gives each trial deals of its own: the models take
// the errors of their readings to be independent.
//
// The store keeps sums, so it cannot give back a part of a block. As the hash covers
// the ask's size, a search with another budget wants either the same games or
// others. Only the opening, whose trials grow with the budget, adds to its old ones.
func (q *quest) deals(ask search.Ask, at int) tally.Span {
	hash := fnv.New64a()
	fmt.Fprintf(hash, "[%s] %d %d\n", encodePlaces(ask.Setting, "%d"), q.each, at)
	if q.settings > 0 {
		fmt.Fprintf(hash, "%d %d\n", q.spent, ask.Games)
	}
	after := int64(hash.Sum64() % searchDeals)
	return tally.Span{After: after, Last: after + ask.Games}
}

// playStep plays a batch.
func (t *tuning) playStep(ctx context.Context, q *quest, next step) ([]search.Trial, error) {
	var orders []order
	cells := make([][]*trialCell, len(next.Asks))
	for i, ask := range next.Asks {
		invented, err := t.invent(next.Cells[i])
		if err != nil {
			return nil, err
		}
		cells[i] = make([]*trialCell, len(invented))
		for at, cell := range invented {
			if cell == nil {
				continue
			}
			if t.byNumber[cell.Number] == nil {
				t.byNumber[cell.Number] = t.newTrialCell(cell)
			}
			cells[i][at] = t.byNumber[cell.Number]
			orders = append(orders, order{cells[i][at], q.deals(ask, at)})
		}
		q.spent += ask.Games
	}
	if err := t.play(ctx, orders); err != nil {
		return nil, err
	}
	for _, o := range orders {
		if (o.cell.total.Tally.Games > 0 || o.cell.Refusal != "") && !slices.Contains(t.cells, o.cell) {
			t.cells = append(t.cells, o.cell)
		}
	}
	if t.games.Unfinished() {
		return nil, nil
	}
	trials := make([]search.Trial, len(next.Asks))
	for i, ask := range next.Asks {
		trials[i] = t.trial(ask.Setting, cells[i])
	}
	return trials, nil
}

func (t *tuning) trial(setting search.Setting, cells []*trialCell) search.Trial {
	rows, sound := t.rowsOf(cells)
	trial := search.Trial{Setting: setting, Failed: !sound}
	if sound {
		for _, tr := range t.tracks {
			trial.Readings = append(trial.Readings, t.read(tr, rows))
		}
	}
	return trial
}

// rowsOf reduces a setting's cells, unless one of them has failed.
func (t *tuning) rowsOf(cells []*trialCell) (rows []*played, sound bool) {
	rows = make([]*played, len(cells))
	for at, cell := range cells {
		if cell == nil {
			continue
		}
		if t.failure(cell) != nil {
			return nil, false
		}
		rows[at] = cell.played(t.games.Experiment)
	}
	return rows, true
}

// failures returns the cells of the search that failed, and then those of the check.
func (t *tuning) failures() (failed []*trialCell) {
	for _, cell := range slices.Concat(t.cells, t.failedChecks) {
		if cell != nil && t.failure(cell) != nil {
			failed = append(failed, cell)
		}
	}
	return failed
}

// nothingWorks is the error of a run that has no setting to recommend.
func (t *tuning) nothingWorks() error {
	failed := t.failures()
	if len(failed) == 0 {
		return fmt.Errorf("no setting that was tried gave a value for %s", t.unmeasured())
	}
	first := t.failure(failed[0])
	if first.game == 0 {
		return fmt.Errorf("no setting that was tried could be played; the first was refused: %s", first.what)
	}
	// The driver adds the cell's values, and the command that replays the game.
	return study.Failed(failed[0].Identity, first.game, first.what+"\nNo setting that was tried could be played.")
}

// unmeasured words the subjects that no game of the search gave a value for.
func (t *tuning) unmeasured() string {
	e := t.games.Experiment
	var labels []string
	for _, subject := range t.subjects {
		if !slices.ContainsFunc(t.cells, func(c *trialCell) bool { return subject.Sample(c.played(e).row).N > 0 }) {
			labels = append(labels, "the "+subject.Label(e))
		}
	}
	if labels == nil {
		return "every measure that the brief names"
	}
	return strings.Join(labels, " or ")
}
