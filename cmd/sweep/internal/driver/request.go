package driver

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"sweep/cmd/sweep/internal/cluster"
	"sweep/cmd/sweep/internal/config"
	"sweep/cmd/sweep/internal/engine"
	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/folder"
	"sweep/cmd/sweep/internal/runner"
	"sweep/cmd/sweep/internal/shard"
	"sweep/cmd/sweep/internal/store"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/catalog"
	"sweep/cmd/sweep/internal/study/grid"
)

// A Request asks a study of an experiment file.
type Request struct {
	Study string
	// Source's Text is read from its Path if it is empty.
	study.Source
	Switches []string
	Check    bool

	// Out is the run folder. If empty, it is named after the file, under results/.
	Out   string
	Plots bool // whether to write the charts and the page
	// Fresh reuses no stored games, and ReuseStale even those of code that has changed.
	Fresh, ReuseStale bool
	Shard             Shard

	// Time, unless it is 0, is how long to play before answering from what there is.
	Time time.Duration

	Workers int
	Cluster *Cluster // plays in place of the Workers, if set
}

// A Shard is part of a run; the zero Shard is all of it.
type Shard = folder.Shard

// A Cluster says how to reach workers elsewhere.
type Cluster struct {
	Access *cluster.Access
	// Patience is how long to wait for another worker when none is left.
	Patience time.Duration
}

// MaxWorkers is the most games that one process plays at once.
const MaxWorkers = 4096

// CheckWorkers refuses a number of workers that is out of range.
func CheckWorkers(workers int) error {
	if workers < 1 || workers > MaxWorkers {
		return badInputf("--workers %d: use a number from 1 to %d", workers, MaxWorkers)
	}
	return nil
}

// A task is a request that has been checked, as far as that can be done without
// running or writing anything.
type task struct {
	*Driver
	Request
	host     *engine.Host
	question *study.Question
	study    study.Study
	plan     study.Plan
	stale    staleness
	manifest *folder.Manifest // nil until the run has begun
}

func (d *Driver) load(r Request) (t *task, err error) {
	t = &task{Driver: d, Request: r, host: &engine.Host{Games: d.Games, Dir: filepath.Dir(r.Path), Note: d.notef}}
	t.question = &study.Question{Switches: r.Switches, Check: r.Check}
	t.question.Kind, err = catalog.Studies.Find(r.Study)
	if err != nil {
		return nil, badInput(err)
	}
	if err := checkSwitches(t.question); err != nil {
		return nil, badInput(err)
	}
	if t.Text == "" {
		if t.Text, err = experiment.ReadText(r.Path); err != nil {
			return nil, badInput(err)
		}
	}
	var notes []string
	t.study, notes, err = catalog.Studies.Load(t.question, t.Source, t.host)
	if err != nil {
		return nil, badInput(err)
	}
	if t.Out == "" {
		t.Out = filepath.Join(resultsDir, folderName(t.question.Experiment, r.Shard))
	}
	t.keepMethod()
	t.plan, err = t.study.Plan(t.question)
	if err != nil {
		return nil, badInput(err)
	}
	if err := t.narrowToShard(); err != nil {
		return nil, err
	}
	d.noteAll("note: ", notes)
	return t, nil
}

func checkSwitches(q *study.Question) error {
	var known []string
	for _, s := range q.Kind.Switches {
		known = append(known, s.Name)
	}
	for _, name := range q.Switches {
		if !slices.Contains(known, name) {
			return fmt.Errorf("%s has no switch called %q; %s", q.Kind.Name, name, config.Suggest(name, known))
		}
	}
	return nil
}

func (t *task) narrowToShard() error {
	if t.Shard.Count == 0 {
		return nil
	}
	e := t.question.Experiment
	if t.plan.StopsEarly {
		return badInputf("%s: --shard cannot be used with precision, since where a cell stops depends on all of its games; set games_per_cell instead, or use --nats", e.File)
	}
	t.plan.Games = 0
	for cell := range e.Cells {
		t.plan.Games += shard.Share(t.Shard, t.plan.LastGame, cell).Len()
	}
	return nil
}

// backend returns what the study is to get its games from.
func (t *task) backend(run *runner.Runner) study.Backend {
	b := study.Backend{Runner: run, Host: t.host, SpoolDir: folder.StoreDir(t.Out)}
	if t.Shard.Count > 0 {
		b.Share = func(games int64, cell int) store.Span { return shard.Share(t.Shard, games, cell) }
	}
	return b
}

// Load reads an experiment as `run` would, for a command that plays single games.
func (d *Driver) Load(source study.Source) (*experiment.Experiment, *engine.Host, error) {
	t, err := d.load(Request{Study: grid.Kind.Name, Source: source})
	if err != nil {
		return nil, nil, err
	}
	return t.question.Experiment, t.host, nil
}
