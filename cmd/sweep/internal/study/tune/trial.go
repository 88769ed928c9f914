package tune

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats/search"
)

// A trialCell is a setting at one value of across, with the games that it has had in the
// search, the check or a slice.
type trialCell struct {
	invented *experiment.Invented
	listed   *experiment.Cell // in tuning.list
	at       int              // the value of across
	total    study.Total
	// These are brought up to date by [tuning.play].
	row     *summary.Row
	failure *failure // nil if the cell is sound

	// The rest is for the cells of a candidate. Planned is the games that it is to have, look by
	// look, so that one early mishap is no failure. Results leaves out the scores of empty seats.
	candidate *candidate
	planned   int64
	results   goal.Results
}

func (c *trialCell) failed() bool { return c.failure != nil }

// A failure is why a cell cannot be the answer.
type failure struct {
	what string
	game int64 // the first that shows it, or 0
}

// mostMishaps is the share of a cell's games that may be lost to a bot's timeouts,
// which a busy machine can cause, or to crashes if the file says to count them.
const mostMishaps = 0.01

// failureOf returns nil if the cell is sound.
func (t *tuning) failureOf(c *trialCell) *failure {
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
	scenariosOf := func(i int) []*experiment.Scenario {
		return []*experiment.Scenario{requests[i].cell.total.Scenario}
	}
	err := t.games.Run(ctx, len(requests), scenariosOf, func(task *study.Task, i int) error {
		return t.fill(task, requests[i].cell, requests[i].span)
	})
	for _, r := range requests {
		cell := r.cell
		cell.row = summary.NewRow(t.list.Experiment, cell.listed, &cell.total.Tally)
		cell.failure = t.failureOf(cell)
		t.stale = t.stale || cell.total.Stale
		if cell.failed() && !slices.ContainsFunc(t.failed, func(c *trialCell) bool { return c.invented == cell.invented }) {
			t.failed = append(t.failed, cell)
		}
	}
	return err
}

// fill plays a span of a cell, unless that has failed.
func (t *tuning) fill(task *study.Task, cell *trialCell, span tally.Span) error {
	spans := []tally.Span{span}
	if cell.total.Tally.Games == 0 && t.games.Experiment.RunsCommands() && span.Len() > pilotGames {
		cut := span.After + pilotGames
		spans = []tally.Span{{After: span.After, Last: cut}, {After: cut, Last: span.Last}}
	}
	batch := &study.Batch{Totals: []*study.Total{&cell.total}, AllOrNothing: true}
	for _, span := range spans {
		if t.failureOf(cell) != nil {
			task.Spare(span.Len())
		} else if whole, err := task.Play(batch, span); !whole {
			return err
		}
	}
	return nil
}

// invent returns the cells of a setting, which is given by across, with no games. It passes
// over one that is left out, or that repeats another.
func (t *tuning) invent(settings []*experiment.Setting) (cells []*trialCell, err error) {
	for at, setting := range settings {
		if setting == nil {
			continue
		}
		cell, err := t.games.Invent(*setting)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(cells, func(c *trialCell) bool { return c.invented == cell }) {
			total := study.Total{Scenario: t.games.Scenario(cell)}
			cells = append(cells, &trialCell{invented: cell, listed: t.list.Add(cell), at: at, total: total})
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
func (run *searchRun) deals(ask search.Ask, at int) tally.Span {
	hash := fnv.New64a()
	fmt.Fprintf(hash, "[%s] %d %d\n", encodePlaces(ask.Setting, "%d"), run.each, at)
	if run.settings > 0 {
		fmt.Fprintf(hash, "%d %d\n", run.spent, ask.Games)
	}
	after := int64(hash.Sum64() % searchDeals)
	return tally.Span{After: after, Last: after + ask.Games}
}

// playStep is the [stepPlayer] of a file with no roster.
func (t *tuning) playStep(ctx context.Context, run *searchRun, next step) (trials []search.Trial, err error) {
	var requests []request
	cells := make([][]*trialCell, len(next.Asks))
	for i, ask := range next.Asks {
		fresh, err := t.invent(next.Cells[i])
		if err != nil {
			return nil, err
		}
		for _, cell := range fresh {
			kept := cmp.Or(t.trialOf[cell.invented], cell) // one that was tried before keeps its games
			t.trialOf[cell.invented] = kept
			cells[i] = append(cells[i], kept)
			requests = append(requests, request{kept, run.deals(ask, cell.at)})
		}
		run.spent += ask.Games
	}
	err = t.play(ctx, requests)
	for _, r := range requests {
		if (r.cell.total.Tally.Games > 0 || r.cell.failed()) && !slices.Contains(t.trials, r.cell) {
			t.trials = append(t.trials, r.cell)
		}
	}
	if err != nil || t.games.Unfinished() {
		return nil, err
	}
	for i, ask := range next.Asks {
		trials = append(trials, t.trial(ask.Setting, cells[i]))
	}
	return trials, nil
}

func (t *tuning) trial(setting search.Setting, cells []*trialCell) search.Trial {
	trial := search.Trial{Setting: setting, Failed: slices.ContainsFunc(cells, (*trialCell).failed)}
	if !trial.Failed {
		for _, r := range t.responses {
			trial.Readings = append(trial.Readings, t.read(r, cells))
		}
	}
	return trial
}

// nothingWorks is the error of a run that has no setting to recommend.
func (t *tuning) nothingWorks() error {
	if len(t.failed) == 0 {
		return fmt.Errorf("no setting that was tried gave a value for %s", t.unmeasured())
	}
	first := t.failed[0].failure
	if first.game == 0 {
		return fmt.Errorf("no setting that was tried could be played; the first was refused: %s", first.what)
	}
	// The driver adds the cell's values, and the command that replays the game.
	return study.Failed(t.failed[0].invented.Identity, first.game, first.what+"\nNo setting that was tried could be played.")
}

// unmeasured words the subjects that no game of the search gave a value for.
func (t *tuning) unmeasured() string {
	var phrases []string
	for _, subject := range t.subjects {
		if !slices.ContainsFunc(t.trials, func(c *trialCell) bool { return subject.Sample(c.row).N > 0 }) {
			phrases = append(phrases, t.phrase(subject))
		}
	}
	return cmp.Or(strings.Join(phrases, " or "), "every measure that the brief names")
}
