package driver

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/program"
	"sweep/cmd/sweep/internal/play/replay"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/cmd/sweep/internal/play/verify"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/cmd/sweep/internal/store/journal"
	"sweep/cmd/sweep/internal/study"
	"sweep/sim"
)

// A GameRequest names one game of a run.
type GameRequest struct {
	Cell   int // its number
	Game   int64
	Viewer string // the side whose knowledge to keep to, if any
	Swap   bool   // whether the seats are exchanged
	// File, if set, is the experiment file that names the run's commands.
	File string
}

// A replayer finds one game of a folder's latest run.
type replayer struct {
	dir    string
	run    *storedRun
	stored *journal.Store
	host   *engine.Host
}

// OpenGame checks that a game exists, and would go as it did in the run. It runs only the
// commands of the user's own experiment file. The caller must close its Worker.
func (d *Driver) OpenGame(ctx context.Context, dir string, r GameRequest) (*replay.Game, error) {
	if _, which := splitAnswerName(dir); which != "" {
		return nil, badInputf("%s: only the games of a folder's latest run can be replayed, so leave out the @%s", dir, which)
	}
	m, stored, err := d.readRun(ctx, dir)
	if err != nil {
		return nil, err
	}
	defer stored.Close()
	if m.Experiment.Imported {
		return nil, badInputf("%s holds games that were imported from %s, which has only their results", dir, m.Experiment.File)
	}
	p := &replayer{dir: dir, stored: stored}
	p.run, err = restore(m)
	if err != nil {
		return nil, err
	}
	game, err := p.findGame(r)
	if err != nil {
		return nil, badInput(err)
	}
	home, err := p.allowCommands(game.Scenario(), r.File)
	if err != nil {
		return nil, badInput(err)
	}
	p.host = d.newHost(home, dir)
	if err := p.checkCode(ctx, game); err != nil {
		return nil, badInput(err)
	}
	d.Notify.Tell(words.Warning, p.run.question.Caveats...)
	game.Worker = p.host.NewWorker(ctx)
	return game, nil
}

func (p *replayer) findGame(r GameRequest) (*replay.Game, error) {
	e, cell, err := p.findCell(r.Cell)
	if err != nil {
		return nil, err
	}
	if r.Game < 1 || r.Game > p.run.plan.LastGame {
		return nil, fmt.Errorf("--game %d: this run has games 1 to %d", r.Game, p.run.plan.LastGame)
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
	if !game.Scenario().Seated().Has(game.Viewer) {
		return nil, fmt.Errorf("--view %s: that seat is empty in %s", r.Viewer, game.DescribeCell())
	}
	return game, nil
}

// findCell returns an experiment that has the cell with this number, and its index.
func (p *replayer) findCell(number int) (*experiment.Experiment, int, error) {
	e := p.run.manifest.Experiment
	if number >= 1 && number <= len(e.Cells) {
		return e, number - 1, nil
	}
	// All of the study's cells are read, since a cell is named by the keys that vary.
	var invented []*experiment.Invented
	for {
		cell, err := study.StoredCell(p.stored, p.run.manifest.ID, len(e.Cells)+len(invented)+1)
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

// allowCommands holds a scenario's commands against an experiment file, and returns the folder
// in which they run. If file is empty, it is the one that was run, provided that it lies
// outside the run folder: whatever is inside may have come with the folder.
func (p *replayer) allowCommands(m *experiment.Scenario, file string) (home string, err error) {
	if len(m.Commands()) == 0 {
		return "", nil
	}
	if file == "" {
		file, err = findFile(p.dir, p.run.manifest, p.run.manifest.Experiment.File)
		if err == nil && folder.Holds(p.dir, file) {
			err = fmt.Errorf("%s lies in the run folder", file)
		}
		if err != nil {
			return "", fmt.Errorf("replaying this game runs %s, and %w; name the experiment file with --file, if you trust it as you would a script", m.Commands()[0], err)
		}
	}
	allowance, err := parse.ReadAllowance(file)
	if err != nil {
		return "", err
	}
	if err := engine.Allow(m, []engine.Allowance{allowance}); err != nil {
		return "", fmt.Errorf("%s does not have %w, so it is not run; put back what the run had, or name another file with --file", file, err)
	}
	return filepath.Dir(file), nil
}

// checkCode refuses a game that other code than the host's played.
func (p *replayer) checkCode(ctx context.Context, game *replay.Game) error {
	cell, m := game.DescribeCell(), game.Scenario()
	was, manifest := m.Identity, p.run.manifest
	for command, warning := range manifest.Doubts {
		p.host.Doubt(command, warning)
	}
	// The programs are known by the files that the run knew them by. One that has been saved
	// beside them since, such as a replay, is then no change.
	p.host.Files.Only = manifest.Files
	p.host.Files.AddWrites(manifest.Writes)
	for _, command := range m.Commands() {
		if manifest.Files == nil {
			command.Reuse = experiment.ReuseFiles
		}
	}
	if err := p.host.Name(m); err != nil {
		return fmt.Errorf("cannot replay %s: %w", cell, err)
	}
	isSameCode := p.stored.Code(m.Code).Name == p.stored.Code(was.Code).Name
	if m.Key == was.Key && isSameCode && manifest.Edited == nil {
		if same, err := p.playsAsStored(ctx, m, game.Number); same || err != nil {
			return err
		}
	}
	var edited []string
	if len(m.Commands()) > 0 {
		edited = program.ChangedFiles(p.host.Dir, manifest.Files)
	}
	return fmt.Errorf("the code that played %s has changed%s, so a replay would show a different game; "+
		"report.html still has its sample games. To play it afresh: %s",
		cell, inBrackets(edited), commandInto(p.run.question, p.dir))
}

// playsAsStored reports whether the present code played a game, and plays its block alike.
// A program plays the whole block again, since it may read more than its identity covers.
func (p *replayer) playsAsStored(ctx context.Context, m *experiment.Scenario, game int64) (bool, error) {
	code := p.stored.Code(m.Code)
	for _, entry := range slices.Backward(p.stored.Entries(m.Key)) {
		if !entry.Has(game) || !code.Played(entry) {
			continue
		}
		block, err := p.stored.Read(entry)
		if err != nil {
			return false, err
		}
		games := int64(runner.PrintedGames)
		if e := p.run.manifest.Experiment; e.RunsCommands() || e.Unvouched {
			games = block.Len()
		}
		pool := runner.NewLocal(ctx, p.host, 1)
		defer pool.Close()
		return verify.PlaysAlike(ctx, p.host, pool, m, block, games)
	}
	// The run never got to this game, unless it took it from other code.
	return !p.run.manifest.ReuseStale, nil
}

// FindSide returns the side that a flag names.
func FindSide(info *sim.Info, flag, name string) (int, error) {
	names := experiment.SideNames(info)
	side := words.Find(names, name)
	if side < 0 {
		return 0, fmt.Errorf("%s %s: %s has no such side; %s", flag, name, info.Name, words.Suggest(name, names))
	}
	return side, nil
}
