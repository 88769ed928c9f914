package tune

import (
	"cmp"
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

// A trialCell is a cell with the games that it has had in the search, the check or a slice.
type trialCell struct {
	invented *experiment.Invented
	listed   *experiment.Cell // in tuning.list
	total    study.Total
	// planned is the games that it is to have, if those are played look by look. One early
	// mishap is then no failure.
	planned int64
}

// present returns a setting's cells without those that are left out.
func present(cells []*trialCell) []*trialCell {
	return slices.DeleteFunc(slices.Clone(cells), func(c *trialCell) bool { return c == nil })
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
	if c.invented.Refusal != "" {
		return &failure{what: c.invented.Refusal}
	}
	allowed := int64(mostMishaps * float64(max(c.total.Tally.Games, c.planned)))
	if crashes := c.total.Tally.Crashes; crashes.Games > allowed || crashes.Games > 0 && !t.study.Lenient {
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

func (t *tuning) row(c *trialCell) *summary.Row {
	return summary.NewRow(t.list.Experiment, c.listed, &c.total.Tally)
}

// A request is for more games of a cell.
type request struct {
	cell *trialCell
	span tally.Span
}

// pilotGames are played first in a new cell that runs a command, since a program
// that crashes must be started again for every game.
const pilotGames = 4

// play fills requests, each of which is for a different cell.
func (t *tuning) play(ctx context.Context, requests []request) error {
	e := t.games.Experiment
	scenariosOf := func(i int) []*experiment.Scenario {
		return []*experiment.Scenario{requests[i].cell.total.Scenario}
	}
	return t.games.Run(ctx, len(requests), scenariosOf, func(task *study.Task, i int) error {
		cell, span := requests[i].cell, requests[i].span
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

// invent returns a setting's cells, by across, with no games. One that is left out, or that
// repeats another, is nil.
func (t *tuning) invent(settings []*experiment.Setting) ([]*trialCell, error) {
	cells := make([]*trialCell, len(settings))
	seen := map[int]bool{}
	for at, setting := range settings {
		if setting == nil {
			continue
		}
		cell, err := t.games.Invent(*setting)
		if err != nil {
			return nil, err
		}
		if t.listed[cell.Number] == nil {
			t.listed[cell.Number] = t.list.Add(cell)
		}
		if !seen[cell.Number] {
			total := study.Total{Scenario: t.games.Scenario(cell)}
			cells[at] = &trialCell{invented: cell, listed: t.listed[cell.Number], total: total}
		}
		seen[cell.Number] = true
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
func (run *searchRun) deals(ask search.Ask, at int) tally.Span {
	hash := fnv.New64a()
	fmt.Fprintf(hash, "[%s] %d %d\n", encodePlaces(ask.Setting, "%d"), run.each, at)
	if run.settings > 0 {
		fmt.Fprintf(hash, "%d %d\n", run.spent, ask.Games)
	}
	after := int64(hash.Sum64() % searchDeals)
	return tally.Span{After: after, Last: after + ask.Games}
}

// playStep plays a batch, and returns its trials unless games are missing.
func (t *tuning) playStep(ctx context.Context, run *searchRun, next step) (trials []search.Trial, err error) {
	var requests []request
	cells := make([][]*trialCell, len(next.Asks))
	for i, ask := range next.Asks {
		cells[i], err = t.invent(next.Cells[i])
		if err != nil {
			return nil, err
		}
		for at, cell := range cells[i] {
			if cell == nil {
				continue
			}
			number := cell.invented.Number
			t.trialOf[number] = cmp.Or(t.trialOf[number], cell) // one that was tried before keeps its games
			cells[i][at] = t.trialOf[number]
			requests = append(requests, request{cells[i][at], run.deals(ask, at)})
		}
		run.spent += ask.Games
	}
	if err := t.play(ctx, requests); err != nil {
		return nil, err
	}
	for _, r := range requests {
		tried := r.cell.total.Tally.Games > 0 || r.cell.invented.Refusal != ""
		if tried && !slices.Contains(t.trials, r.cell) {
			t.trials = append(t.trials, r.cell)
		}
	}
	if t.games.Unfinished() {
		return nil, nil
	}
	for i, ask := range next.Asks {
		trials = append(trials, t.trial(ask.Setting, cells[i]))
	}
	return trials, nil
}

func (t *tuning) trial(setting search.Setting, cells []*trialCell) search.Trial {
	rows, sound := t.rowsOf(cells)
	trial := search.Trial{Setting: setting, Failed: !sound}
	if sound {
		for _, r := range t.responses {
			trial.Readings = append(trial.Readings, t.read(r, rows))
		}
	}
	return trial
}

// rowsOf reduces a setting's cells, unless one of them has failed.
func (t *tuning) rowsOf(cells []*trialCell) (rows []*summary.Row, sound bool) {
	rows = make([]*summary.Row, len(cells))
	for at, cell := range cells {
		if cell == nil {
			continue
		}
		if t.failure(cell) != nil {
			return nil, false
		}
		rows[at] = t.row(cell)
	}
	return rows, true
}

// failures returns each cell that failed, those of the search first.
func (t *tuning) failures() (failed []*trialCell) {
	seen := map[*experiment.Invented]bool{}
	for _, cell := range slices.Concat(t.trials, t.failed) {
		if t.failure(cell) != nil && !seen[cell.invented] {
			seen[cell.invented] = true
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
	return study.Failed(failed[0].invented.Identity, first.game, first.what+"\nNo setting that was tried could be played.")
}

// unmeasured words the subjects that no game of the search gave a value for.
func (t *tuning) unmeasured() string {
	e := t.games.Experiment
	var labels []string
	for _, subject := range t.subjects {
		if !slices.ContainsFunc(t.trials, func(c *trialCell) bool { return subject.Sample(t.row(c)).N > 0 }) {
			labels = append(labels, subject.Phrase(e))
		}
	}
	if labels == nil {
		return "every measure that the brief names"
	}
	return strings.Join(labels, " or ")
}
