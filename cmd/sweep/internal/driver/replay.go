package driver

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/config"
	"sweep/cmd/sweep/internal/engine"
	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/folder"
	"sweep/cmd/sweep/internal/replay"
	"sweep/cmd/sweep/internal/spot"
	"sweep/cmd/sweep/internal/store"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/words"
	"sweep/sim"
)

// A GameRequest names one game of a run.
type GameRequest struct {
	Cell   int // its number
	Game   int64
	Viewer string // the side whose knowledge to keep to, if any
	Swap   bool   // whether the seats are exchanged
}

// OpenGame checks that a game exists, and would go as it did in the run. The caller
// must close its Worker.
func (d *Driver) OpenGame(ctx context.Context, dir string, r GameRequest) (*replay.Game, error) {
	run, err := openRun(dir)
	if err != nil {
		return nil, err
	}
	if run.Experiment.Imported {
		return nil, badInputf("%s holds games that were imported from %s, which has only their results", dir, run.Experiment.File)
	}
	game, err := run.findGame(dir, r)
	if err != nil {
		return nil, badInput(err)
	}
	host := &engine.Host{Games: d.Games}
	host.Dir, err = run.FindCommandDir(dir)
	if err != nil {
		return nil, badInput(err)
	}
	if err := run.checkCode(ctx, dir, host, game); err != nil {
		return nil, badInput(err)
	}
	d.noteAll("warning: ", run.Unrepeatable)
	game.Worker = host.NewWorker(ctx)
	return game, nil
}

func (run *storedRun) findGame(dir string, r GameRequest) (*replay.Game, error) {
	e, cell, err := run.findCell(dir, r.Cell)
	if err != nil {
		return nil, err
	}
	if r.Game < 1 || r.Game > run.plan.LastGame {
		return nil, fmt.Errorf("--game %d: this run has games 1 to %d", r.Game, run.plan.LastGame)
	}
	if r.Swap && e.Cells[cell].Mirror == nil {
		return nil, errors.New("--swap: only a comparison in a symmetric game exchanges the seats")
	}
	game := &replay.Game{Experiment: e, Cell: cell, Number: r.Game, Viewer: sim.Everyone, Swap: r.Swap}
	if r.Viewer == "" {
		return game, nil
	}
	game.Viewer, err = FindSide(&e.Game, "--view", r.Viewer)
	if err != nil {
		return nil, err
	}
	if !game.Matchup().Seated().Has(game.Viewer) {
		return nil, fmt.Errorf("--view %s: that seat is empty in %s", r.Viewer, game.DescribeCell())
	}
	return game, nil
}

// findCell returns an experiment that has the cell with this number, and its index.
func (run *storedRun) findCell(dir string, number int) (*experiment.Experiment, int, error) {
	e := run.Experiment
	if number >= 1 && number <= len(e.Cells) {
		return e, number - 1, nil
	}
	stored, err := store.Open(folder.StoreDir(dir))
	if err != nil {
		return nil, 0, err
	}
	defer stored.Close()
	// All of the study's cells are read, since a cell is named by the keys that vary.
	var invented []*experiment.Invented
	for {
		cell, err := study.StoredCell(stored, run.ID, len(e.Cells)+len(invented)+1)
		if err != nil {
			return nil, 0, err
		}
		if cell == nil {
			break
		}
		invented = append(invented, cell)
	}
	index := number - len(e.Cells) - 1
	if index < 0 || index >= len(invented) {
		return nil, 0, fmt.Errorf("--cell %d: this run has cells 1 to %d", number, len(e.Cells)+len(invented))
	}
	if refusal := invented[index].Refusal; refusal != "" {
		return nil, 0, fmt.Errorf("--cell %d has no games, since it was refused: %s", number, refusal)
	}
	return e.WithCells(invented), index, nil
}

// checkCode refuses a game that other code than the host's played.
func (run *storedRun) checkCode(ctx context.Context, dir string, host *engine.Host, game *replay.Game) error {
	cell := game.DescribeCell()
	m := game.Matchup()
	was := m.Identity
	if err := host.Name(m); err != nil {
		return fmt.Errorf("cannot replay %s: %w", cell, err)
	}
	same := m.Key == was.Key && m.Plays(was.Code)
	if same {
		var err error
		same, err = run.playsAsStored(ctx, dir, host, game)
		if err != nil {
			return err
		}
	}
	if same {
		return nil
	}
	moved := ""
	if len(m.Commands()) > 0 {
		moved = fmt.Sprintf(", or is no longer in %s (a run folder must move together with its commands)", host.Dir)
	}
	return fmt.Errorf("the code that played %s has changed%s, so a replay would show a different game; report.html still has its sample games. To play it afresh: %s",
		cell, moved, run.question.Command("--out", words.Path(dir)))
}

// playsAsStored reports whether the present code played a game, and passes a spot
// check of the game's cell.
func (run *storedRun) playsAsStored(ctx context.Context, dir string, host *engine.Host, game *replay.Game) (bool, error) {
	stored, err := store.Open(folder.StoreDir(dir))
	if err != nil {
		return false, err
	}
	defer stored.Close()
	m := game.Matchup()
	if err := host.Name(m); err != nil {
		return false, err
	}
	for _, command := range m.Commands() {
		if slices.ContainsFunc(run.Unrepeatable, func(warning string) bool { return strings.HasPrefix(warning, command.String()) }) {
			host.Doubt(command.Key(), "it did not repeat in the run")
		}
	}
	checker := &spot.Checker{Store: stored, Host: host, Experiment: run.Experiment, Ignored: append(ownPaths(dir), filepath.Join(host.Dir, run.Experiment.File))}
	same, err := checker.CheckGame(ctx, m, game.Number)
	if err != nil || !same || !run.ReuseStale {
		return same, err
	}
	code := stored.Code(m.Code, m.FormerCode)
	return slices.ContainsFunc(stored.Entries(m.Key), func(e store.Entry) bool { return e.Has(game.Number) && code.Played(e) }), nil
}

// FindSide returns the side that a flag names.
func FindSide(info *sim.Info, flag, name string) (int, error) {
	var names []string
	for _, side := range info.Sides {
		names = append(names, side.Name)
	}
	side := config.Find(names, name)
	if side < 0 {
		return 0, fmt.Errorf("%s %s: %s has no such side; %s", flag, name, info.Name, config.Suggest(name, names))
	}
	return side, nil
}
