// Package explain is the study behind `sweep explain`: it asks every game for its
// facts and events, and says which facts go with winning, and when and where the
// events happen.
//
// Each cell's games are summed into a story as they are played (study.go). Package splits
// makes lifts of its facts. Each kind of event in it becomes a record (events.go), from which
// come the tables by turn and by square (tables.go) and their charts (figures.go).
package explain

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/cmd/sweep/internal/study/splits"
	"sweep/sim"
)

const listEvents = "events"

// Kind declares the study.
var Kind = &study.Kind{
	Name:  "explain",
	Short: "Find what goes with winning, and when and where things happen in it",
	Long: `Explain plays every cell, and asks each game for its facts and events. It splits the
score by each value of each fact, and counts each event by turn and by square.
Running again plays only what is missing.`,
	Example: `  sweep explain ctf.toml --set ammo=3 --set shields=1
  sweep explain cards.toml --games 100000
  sweep explain ctf.toml --games 1000 --events`,
	Switches: []study.Switch{{
		Name: listEvents, Help: "also write events.csv, a row for each event (plays all games, since the store keeps only totals)",
		Excludes: []string{"shard"}, OutputOnly: true,
	}},
	Shards:    true,
	Roster:    true,
	GamesKey:  func(*toml.Node) string { return "games_per_cell" },
	Files:     []string{splits.File, splits.HoldersFile, timelineFile, squaresFile, eventsFile},
	GamesHelp: "play `N` games in each cell; with a roster, N deals of each matchup from every seat",
	New:       func() study.Study { return &Study{} },
}

// Study has no table of its own.
type Study struct{}

// Read lists the cells, as ones whose games tell their stories.
func (*Study) Read(f *parse.File, q *study.Question) error {
	e := f.Experiment
	if len(e.Game.Facts)+len(e.Game.Events) == 0 {
		return nothingToExplain(f)
	}
	e.Explain = true
	if err := f.ListCells(); err != nil {
		return err
	}
	columns := slices.Concat(splits.Columns, answer.Names(timelineColumns...), answer.Names(squaresColumns...))
	if q.Has(listEvents) {
		if len(e.Game.Events) == 0 {
			return errors.New("--events has nothing to list, since this game declares no events")
		}
		columns = append(columns, eventColumns...)
	}
	return f.ReserveColumns(e.KeyColumns(), columns...)
}

func nothingToExplain(f *parse.File) error {
	if f.Experiment.External != nil {
		return f.Root.Get("external").Errorf(`there is nothing to explain; add facts = ["..."] or events = ["..."], and give them in each result when "explain" is true`)
	}
	return fmt.Errorf("%s has nothing to explain; declare Facts or Events in its sim.Info, and tell them to the Story of its sim.Play", f.Experiment.Game.Name)
}

// Plan allows every cell its games.
func (*Study) Plan(q *study.Question) (study.Plan, error) {
	e := q.Experiment
	return study.Plan{Games: int64(len(e.Cells)) * e.GamesPerCell, LastGame: e.GamesPerCell, Proves: []experiment.Measure{overview.Score}}, nil
}

// Run plays the cells.
func (*Study) Run(ctx context.Context, games *study.Evaluator) (*answer.Answer, error) {
	e := games.Experiment
	r := &run{games: games, summary: summary.New(e), cells: make([]splits.Cell, len(e.Cells))}
	if games.Has(listEvents) {
		r.keys = cellColumns(e, func(cell int) *experiment.Cell { return &e.Cells[cell] })
		r.events = games.Spool(eventsFile, append(answer.Names(r.keys...), eventColumns...))
	}
	if err := r.playCells(ctx); err != nil {
		return nil, err
	}
	r.summary.Finish()
	if len(r.summary.Rows) == 0 {
		return nil, study.ErrNoGames
	}
	a := describe(games, r.summary, r.cells)
	if r.events != nil {
		a.Spools = map[string]*table.Spool{eventsFile: r.events}
	}
	return a, nil
}

type run struct {
	games   *study.Evaluator
	summary *summary.Summary
	cells   []splits.Cell
	// These are nil without --events. The keys start each row, given a cell's index.
	events *table.Spool
	keys   []answer.Column[int]
}

// playCells shares games among cells, unless each one's events must be listed.
func (r *run) playCells(ctx context.Context) error {
	shares := func(cell int) []*experiment.Scenario { return r.games.ScenariosOf(cell) }
	if r.events != nil {
		shares = nil
	}
	return r.games.Run(ctx, len(r.games.Experiment.Cells), shares, r.playCell)
}

func (r *run) playCell(task *study.Task, cell int) error {
	e := r.games.Experiment
	total := &study.Total{Scenario: e.Scenario(&e.Cells[cell])}
	batch := &study.Batch{Totals: []*study.Total{total}}
	if r.events != nil {
		var keys []sim.Value
		for _, key := range r.keys {
			keys = append(keys, key.Value(cell))
		}
		batch.EachEvent = func(span tally.Span, events iter.Seq2[int64, sim.Event]) error {
			return r.events.Add(cell, span.After, span.Last, keys, eventRows(&e.Game, events))
		}
	}
	if _, err := task.Play(batch, r.games.Share(e.GamesPerCell, cell)); err != nil {
		return err
	}
	r.summary.SetRow(cell, &total.Tally, total.Stale)
	r.cells[cell] = splits.CellOf(&total.Tally)
	return nil
}
