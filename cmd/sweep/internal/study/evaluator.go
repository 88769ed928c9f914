package study

import (
	"path/filepath"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/runner"
)

// An Evaluator gives a study the games of any cell, listed or invented. It reuses
// what is stored, even from earlier in the same command, and has the rest played,
// here or elsewhere. When a run is only being reported, the rest is missing.
//
// Its methods are for the goroutine of [Study.Run]; a task asks its [Task].
type Evaluator struct {
	*Question
	backend  Backend
	invented map[string]*experiment.Invented // by setting
	retired  map[string]bool                 // keys, for Fresh
	spools   map[string]*table.Spool         // by file
	shares   bool
}

// A Backend is what an [Evaluator] works with.
type Backend struct {
	Runner *runner.Runner
	// Host names invented cells. If it is nil, they are read from the store.
	Host *engine.Host
	// Run tells this run's notes from those of others in the same store.
	Run string
	// Before is the last journal that was there before this run's first command.
	Before int
	// Admit, if set, is shown each scenario that the study invents, before its games are
	// asked for.
	Admit func(*experiment.Scenario) error
	// Fresh retires the stored games of every cell before it is played.
	Fresh bool
	// Share, if set, gives the part of a cell's games that this shard is to play.
	Share func(games int64, cell int) tally.Span
	// SpoolDir is where spools keep their lines.
	SpoolDir string
}

// NewEvaluator returns an Evaluator, which the caller must close.
func NewEvaluator(q *Question, backend Backend) (*Evaluator, error) {
	ev := &Evaluator{Question: q, backend: backend, invented: map[string]*experiment.Invented{}, retired: map[string]bool{}, spools: map[string]*table.Spool{}}
	for _, c := range q.Experiment.Cells {
		if err := ev.retire(c.Key); err != nil {
			return nil, err
		}
		if c.Mirror == nil {
			continue
		}
		if err := ev.retire(c.Mirror.Key); err != nil {
			return nil, err
		}
	}
	return ev, nil
}

// retire forgets a key's stored games, once, if the run is to be fresh.
func (ev *Evaluator) retire(key string) error {
	if !ev.backend.Fresh || ev.retired[key] {
		return nil
	}
	ev.retired[key] = true
	return ev.backend.Runner.Store.Forget(key)
}

func (ev *Evaluator) admit(m *experiment.Scenario) error {
	if ev.backend.Admit == nil {
		return nil
	}
	return ev.backend.Admit(m)
}

// Close removes the spools, so the answer must have been written by then.
func (ev *Evaluator) Close() {
	for _, spool := range ev.spools {
		spool.Close()
	}
}

// plays reports whether missing games are played. A command that plays none holds no lock.
func (ev *Evaluator) plays() bool { return ev.backend.Runner.Pool != nil }

// Shares reports whether the study has let its cells share games.
func (ev *Evaluator) Shares() bool { return ev.shares }

// ScenariosOf returns the scenarios of listed cells, given their indexes.
func (ev *Evaluator) ScenariosOf(cells ...int) []*experiment.Scenario {
	scenarios := make([]*experiment.Scenario, len(cells))
	for i, cell := range cells {
		scenarios[i] = ev.Experiment.Scenario(&ev.Experiment.Cells[cell])
	}
	return scenarios
}

// Status tells the progress display how the whole study stands, and how many games there are
// until its next look, or 0 if that is not known. Tasks may call it too.
func (ev *Evaluator) Status(text string, toLook int64) { ev.backend.Runner.SoFar(text, toLook) }

// Unfinished reports whether any games that were asked for are missing.
func (ev *Evaluator) Unfinished() bool { return ev.backend.Runner.Counts.Missing.Load() > 0 }

// Share returns the part of a listed cell's games that this command is to play.
func (ev *Evaluator) Share(games int64, cell int) tally.Span {
	if ev.backend.Share == nil {
		return tally.Span{Last: games}
	}
	return ev.backend.Share(games, cell)
}

// Spool starts a file with rows for single games, to go in the answer's Spools. If
// the run is stopped, the file gets the rows that it has by then.
func (ev *Evaluator) Spool(name string, columns []string) *table.Spool {
	spool := table.NewSpool(filepath.Join(ev.backend.SpoolDir, name+".spool"), columns)
	ev.spools[name] = spool
	return spool
}

// Spools returns the spools that have been started, by name.
func (ev *Evaluator) Spools() map[string]*table.Spool { return ev.spools }

// NewAnswer returns an answer that says what was asked, and nothing more yet.
func (ev *Evaluator) NewAnswer() *answer.Answer {
	e := ev.Experiment
	command := ev.Command()
	if ev.Check && ev.Unfinished() { // it is shown as the way to finish, and a check may play otherwise
		command = ev.Command("--check")
	}
	return &answer.Answer{
		Study: ev.Kind.Name, Command: command, Experiment: e, Title: e.Heading(), Headline: true, Unfinished: ev.Unfinished(),
	}
}
