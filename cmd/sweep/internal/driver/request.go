package driver

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/cluster"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/cmd/sweep/internal/play/verify"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/cmd/sweep/internal/store/shard"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/catalog"
	"sweep/cmd/sweep/internal/study/run"
)

// A Request asks a study of an experiment file.
type Request struct {
	Study string
	// Source's Text is read from its Path if it is empty.
	study.Source
	Switches []string
	Check    bool

	// Out is the run folder. If empty, it is named after the file, under results/.
	Out string
	Output
	// Fresh reuses no stored games. Reuse is the user's word that every program reads only
	// its folder and files. ReuseStale takes even the games of code that has changed.
	Fresh, Reuse, ReuseStale bool
	Shard                    Shard

	// Time, unless it is 0, is how long to play before answering from what there is.
	Time time.Duration

	Workers int
	// Cluster, if set, plays in place of the Workers. The driver fills in its Host and Notify.
	Cluster *cluster.Coordinator
}

// A Shard is part of a run; the zero Shard is all of it.
type Shard = folder.Shard

// MaxShards is the most that a run can be split into.
const MaxShards = shard.MaxCount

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
	driver   *Driver
	request  Request // with its Out and Text filled in
	host     *engine.Host
	question *study.Question
	study    study.Study
	plan     study.Plan
	// hasFile says that the experiment was read from its Path.
	hasFile bool

	// These are filled in, in this order, as the run gets under way.
	pool     *pool
	folder   *folder.Folder
	runner   *runner.Runner
	guard    *verify.Guard
	sample   *verify.Sample // the pool, as the runner has it
	manifest *folder.Manifest

	// changedFiles has those of the programs that differ from the last run's.
	changedFiles []string
	// staleKeys has the cells with stale games, and untoldStale counts those of their games
	// that the user has yet to hear of.
	staleKeys   map[string]bool
	untoldStale int64
}

func (d *Driver) load(r Request) (t *task, err error) {
	t = &task{driver: d, request: r, hasFile: r.Text == "", staleKeys: map[string]bool{}}
	t.request.Out = cmp.Or(r.Out, filepath.Join(resultsDir, folderName(r.Path, r.Shard)))
	t.host = d.newHost(filepath.Dir(r.Path), t.request.Out)
	t.host.Files.Own = append(t.host.Files.Own, r.Path)
	t.question = &study.Question{Switches: r.Switches, Check: r.Check}
	t.question.Kind, err = catalog.Studies.Find(r.Study)
	if err != nil {
		return nil, badInput(err)
	}
	if err := cmp.Or(r.Output.check(), checkSwitches(t.question)); err != nil {
		return nil, badInput(err)
	}
	if t.hasFile {
		t.request.Text, err = parse.ReadText(r.Path)
		if err != nil {
			return nil, badInput(err)
		}
	}
	var notes []string
	t.host.Accepted = sync.OnceValue(func() map[experiment.Identity]bool { return acceptedIn(t.request.Out) })
	t.study, notes, err = catalog.Studies.Load(t.question, t.request.Source, t.host)
	t.host.Accepted = nil // it may be large
	if err == nil {
		t.plan, err = t.study.Plan(t.question)
	}
	if err != nil {
		return nil, badInput(err)
	}
	d.Notify.Tell(words.Note, notes...)
	return t, t.narrowToShard()
}

func checkSwitches(q *study.Question) error {
	var known []string
	for _, s := range q.Kind.Switches {
		known = append(known, s.Name)
	}
	for _, name := range q.Switches {
		if !slices.Contains(known, name) {
			return fmt.Errorf("%s has no switch called %q; %s", q.Kind.Name, name, words.Suggest(name, known))
		}
	}
	return nil
}

func (t *task) narrowToShard() error {
	if t.request.Shard.Count == 0 {
		return nil
	}
	if t.question.Experiment.Roster != nil {
		return badInputf("--shard cannot go with a [roster], since a merge joins single cells and not matchups; use --nats to spread its games")
	}
	e := t.question.Experiment
	if t.plan.StopsEarly {
		return badInputf("%s: --shard cannot be used with precision, since where a cell stops depends on all of its games; set games_per_cell instead, or use --nats", e.File)
	}
	t.plan.Games = 0
	for cell := range e.Cells {
		t.plan.Games += shard.Share(t.request.Shard, t.plan.LastGame, cell).Len()
	}
	return nil
}

// backend returns what the study is to get its games from.
func (t *task) backend(ctx context.Context, run *runner.Runner) study.Backend {
	b := study.Backend{
		Runner: run, Host: t.host, SpoolDir: folder.StoreDir(t.request.Out), Before: run.Store.Journal() - 1,
	}
	b.Admit = func(m *experiment.Scenario) error {
		return t.admit(ctx, m.Identity, func() *experiment.Scenario { return m })
	}
	if t.request.Shard.Count > 0 {
		b.Share = func(games int64, cell int) tally.Span { return shard.Share(t.request.Shard, games, cell) }
	}
	return b
}

// Load reads an experiment as `run` would, for a command that plays single games.
func (d *Driver) Load(source study.Source) (*experiment.Experiment, *engine.Host, error) {
	t, err := d.load(Request{Study: run.Kind.Name, Source: source})
	if err != nil {
		return nil, nil, err
	}
	return t.question.Experiment, t.host, nil
}
