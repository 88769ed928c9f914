// Package run is the study behind `sweep run`: it plays every cell.
//
// run.go plays the cells, and games.go lists each game for --per-game. [Describe] words the
// rows (findings.go). A run proves nothing about which cell or agent is best, so its sentences
// say what was seen, and name the study that would prove it.
package run

import (
	"context"
	"iter"
	"slices"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/cmd/sweep/internal/study/roster"
	"sweep/stats"
)

const perGame = "per-game"

// Kind declares the study.
var Kind = &study.Kind{
	Name:  "run",
	Short: "Play an experiment's grid, and write tables and charts",
	Long: `Run plays every cell of the grid, prints the table and writes the run folder.
Running again plays only what is missing.`,
	Example: `  sweep run ctf.toml
  sweep run ctf.toml --games 100000 --set board_size=12 --set 'ammo=[2, 3]'
  sweep run ctf.toml --format csv --no-plots > rates.csv`,
	Switches: []study.Switch{{
		Name: perGame, Help: "also write games.csv, a row for each game (plays them all, since the store keeps only totals)",
		Excludes: []string{"shard"}, OutputOnly: true,
	}},
	Shards:    true,
	GamesKey:  gamesKey,
	Files:     []string{gamesFile, overview.EndingsFile, roster.MatchupsFile, roster.RosterFile},
	Roster:    true,
	GamesHelp: "play `N` games in each cell, or at most N under precision; with a roster, N deals of each matchup from every seat",
	New:       func() study.Study { return &Study{} },
}

func gamesKey(root *toml.Node) string {
	if root.Get("precision") != nil {
		return "max_games"
	}
	return "games_per_cell"
}

// Study has no table of its own.
type Study struct{}

// Read lists the cells.
func (*Study) Read(f *parse.File, q *study.Question) error {
	if err := f.ListCells(); err != nil {
		return err
	}
	if node := f.Root.Get("precision"); node != nil && f.Experiment.Game.NoWinners {
		return node.Errorf("this is the precision of a win rate, and nobody wins this game; set games_per_cell instead")
	}
	if err := checkRoster(f); err != nil {
		return err
	}
	if !q.Has(perGame) {
		return nil
	}
	return f.ReserveColumns(f.Experiment.KeyColumns(), gameColumns(f.Experiment)...)
}

// Plan allows every cell its games.
func (*Study) Plan(q *study.Question) (study.Plan, error) {
	e := q.Experiment
	return study.Plan{Games: int64(len(e.Cells)) * cellGames(e), LastGame: cellGames(e), StopsEarly: e.Precision > 0}, nil
}

// cellGames returns the most games that a cell plays.
func cellGames(e *experiment.Experiment) int64 {
	if e.Precision > 0 {
		return e.MaxGames
	}
	return e.GamesPerCell
}

// Run plays the cells.
func (*Study) Run(ctx context.Context, games *study.Evaluator) (*answer.Answer, error) {
	r := &run{games: games, summary: summary.New(games.Experiment), wins: make([][]*overview.Wins, min(len(games.Experiment.Cells), mostEndingsCells))}
	shares := func(cell int) []*experiment.Scenario { return games.ScenariosOf(cell) }
	if games.Has(perGame) { // which lists each cell's own games, so that none can be shared
		r.each = newGameList(games)
		shares = nil
	}
	hasRoster := games.Experiment.Roster != nil
	if !hasRoster || r.each != nil {
		if err := games.Run(ctx, len(games.Experiment.Cells), shares, r.playCell); err != nil {
			return nil, err
		}
	}
	if hasRoster {
		return runRoster(ctx, games)
	}
	r.summary.Finish()
	if len(r.summary.Rows) == 0 {
		return nil, study.ErrNoGames
	}
	a := Describe(games, r.summary)
	overview.AddEndings(a, games.Experiment.KeyColumns(), slices.Concat(r.wins...))
	a.Spools = games.Spools()
	return a, nil
}

// A run is the cells while they play.
type run struct {
	games   *study.Evaluator
	summary *summary.Summary
	each    *gameList          // nil without --per-game
	wins    [][]*overview.Wins // by cell
}

func (r *run) playCell(task *study.Task, cell int) error {
	e := r.games.Experiment
	total := &study.Total{Scenario: e.Scenario(&e.Cells[cell])}
	batch := &study.Batch{Totals: []*study.Total{total}}
	if r.each != nil {
		batch.EachGame = func(span tally.Span, games iter.Seq[study.Game]) error { return r.each.add(cell, span, games) }
	}
	share := r.games.Share(cellGames(e), cell)
	for span := (tally.Span{Last: share.After}); span.Last < share.Last; {
		span = tally.Span{After: span.Last, Last: share.Last}
		if e.Precision > 0 {
			span.Last = min(share.Last, stats.NextRound(span.After))
		}
		whole, err := task.Play(batch, span)
		if err != nil {
			return err
		}
		if !whole || e.Precision == 0 || r.isPrecise(&total.Tally) {
			break
		}
	}
	task.Spare(share.Len() - total.Tally.Games)
	r.summary.SetRow(cell, &total.Tally, total.Stale)
	r.countWins(cell, &total.Tally)
	return nil
}

// mostEndingsCells is the largest grid whose wins are kept by ending.
const mostEndingsCells = 10_000

func (r *run) countWins(cell int, games *tally.Tally) {
	e := r.games.Experiment
	if games.Games == 0 || !e.Contest() || len(e.Cells) > mostEndingsCells {
		return
	}
	for side, s := range e.Game.Sides {
		if !e.Agent(&e.Cells[cell], side).Empty() {
			byEnd := games.WinsByEnd(side, len(e.Game.Sides), len(e.Game.Ends))
			r.wins[cell] = append(r.wins[cell], &overview.Wins{Cell: &e.Cells[cell], Winner: s.Name, ByEnd: byEnd})
		}
	}
}

// isPrecise reports whether both bounds of the win rate are within the precision of the estimate.
func (r *run) isPrecise(games *tally.Tally) bool {
	e := r.games.Experiment
	wins, _, _ := games.Record(e.Side)
	return r.summary.Share(wins, games.Finished()).Radius() <= e.Precision
}
