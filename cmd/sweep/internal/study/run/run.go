// Package run is the study behind `sweep run`: it plays every cell.
package run

import (
	"context"
	"slices"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/cmd/sweep/internal/study"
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
	Shards:   true,
	GamesKey: gamesKey,
	Files:    []string{gamesFile},
	New:      func() study.Study { return &Study{} },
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
	r := &run{games: games, summary: summary.New(games.Experiment)}
	if err := r.playCells(ctx); err != nil {
		return nil, err
	}
	r.summary.Finish()
	if len(r.summary.Rows) == 0 {
		return nil, study.ErrNoGames
	}
	a := Describe(games, r.summary)
	if r.each != nil {
		a.Spools = map[string]*table.Spool{gamesFile: r.each.spool}
	}
	return a, nil
}

type run struct {
	games   *study.Evaluator
	summary *summary.Summary
	each    *gameList // nil without --per-game
}

func (r *run) playCells(ctx context.Context) error {
	cells := len(r.games.Experiment.Cells)
	if r.games.Has(perGame) {
		r.each = newGameList(r.games)
		return r.games.Each(ctx, cells, r.playCell)
	}
	return r.games.EachSharing(ctx, cells, func(cell int) []*experiment.Scenario { return r.games.ScenariosOf(cell) }, r.playCell)
}

func (r *run) playCell(job *runner.Job, cell int) error {
	e := r.games.Experiment
	need := &runner.Need{Scenarios: r.games.ScenariosOf(cell)}
	if r.each != nil {
		need.PerGame = func(span tally.Span, games []int64) error { return r.each.add(cell, span, games) }
	}
	share := r.games.Share(cellGames(e), cell)
	spans := slices.Values([]tally.Span{share})
	if e.Precision > 0 {
		spans = study.Looks(e.MaxGames, stats.NextLook)
	}
	var total tally.Tally
	stale := false
	for span := range spans {
		need.Span = span
		totals, err := job.Play(need)
		if err != nil {
			return err
		}
		total.Absorb(&totals.Tallies[0])
		stale = stale || totals.Stale[0]
		if totals.Missing || e.Precision == 0 {
			break
		}
		wins, _, _ := total.Record(e.Side)
		if precise(e, r.summary.Share(wins, total.Finished())) {
			break
		}
	}
	job.Spare(share.Len() - total.Games)
	r.summary.SetRow(cell, &total, stale)
	return nil
}

// precise reports whether both bounds are within the precision of the estimate.
func precise(e *experiment.Experiment, winRate stats.Interval) bool {
	return winRate.Radius() <= e.Precision
}
