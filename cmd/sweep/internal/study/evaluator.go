package study

import (
	"context"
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
// Its methods are for the goroutine of [Study.Run]; a job asks its [runner.Job].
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

// Each runs n jobs at once, each of which asks for games as it goes. It may be
// called any number of times.
func (ev *Evaluator) Each(ctx context.Context, n int, run func(job *runner.Job, i int) error) error {
	return ev.backend.Runner.Each(ctx, n, run)
}

// EachSharing is Each for jobs whose scenarios are known beforehand. Jobs that differ
// only in limits then share their games. None may ask for rows of single games.
func (ev *Evaluator) EachSharing(ctx context.Context, n int, scenariosOf func(i int) []*experiment.Scenario, run func(job *runner.Job, i int) error) error {
	ev.shares = true
	if ev.backend.Host == nil || ev.backend.Runner.Pool == nil {
		return ev.Each(ctx, n, run)
	}
	return ev.backend.Runner.Together(ctx, ev.backend.Host.Cohorts(n, scenariosOf), run)
}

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

// An Order asks for some games of one scenario.
type Order struct {
	Scenario *experiment.Scenario
	tally.Span
}

// A Delivery is the games of an [Order]: all of them, unless the run is unfinished.
type Delivery struct {
	Tally *tally.Tally
	Stale bool // whether code that has since changed played some
}

// Play fills orders, all at once. It serves a study that works in rounds.
func (ev *Evaluator) Play(ctx context.Context, orders []Order) ([]Delivery, error) {
	deliveries := make([]Delivery, len(orders))
	scenariosOf := func(i int) []*experiment.Scenario { return []*experiment.Scenario{orders[i].Scenario} }
	err := ev.EachSharing(ctx, len(orders), scenariosOf, func(job *runner.Job, i int) error {
		totals, err := job.Play(&runner.Need{Span: orders[i].Span, Scenarios: []*experiment.Scenario{orders[i].Scenario}})
		if err != nil {
			return err
		}
		deliveries[i] = Delivery{Tally: &totals.Tallies[0], Stale: totals.Stale[0]}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return deliveries, nil
}

// SoFar tells the progress display how the whole study stands, as [runner.Runner.SoFar]
// describes. Unlike the other methods, it may also be called from jobs.
func (ev *Evaluator) SoFar(estimate string, toLook int64) { ev.backend.Runner.SoFar(estimate, toLook) }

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
	return &answer.Answer{
		Study: ev.Kind.Name, Command: ev.Command(), Experiment: e, Title: e.Heading(), Headline: true, Unfinished: ev.Unfinished(),
	}
}
