package testkit

import (
	"context"
	"slices"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/cmd/sweep/internal/store/journal"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/catalog"
)

// A Bench plays experiments into one store, with no run folder around it.
type Bench struct {
	testing.TB
	Dir      string
	Host     *engine.Host
	Workers  int         // 0 plays nothing
	Pool     runner.Pool // if set, plays in place of the workers
	Switches []string
	Reuse    journal.Reuse
	// Before is the last journal of earlier runs. Later ones belong to the run that is asked for.
	Before int
	// Counts are those of the latest experiment.
	Counts *runner.Counts
}

// NewBench returns a Bench with an empty store.
func NewBench(t testing.TB) *Bench { return &Bench{TB: t, Dir: t.TempDir(), Host: Host, Workers: 2} }

// Load reads an experiment file for a study. The switch "check" stands for --check.
func Load(host *engine.Host, name string, source study.Source, switches ...string) (study.Study, *study.Question, error) {
	kind, err := catalog.Studies.Find(name)
	if err != nil {
		return nil, nil, err
	}
	q := &study.Question{Kind: kind, Switches: switches, Check: slices.Contains(switches, "check")}
	s, _, err := catalog.Studies.Load(q, source, host)
	if err != nil {
		return nil, nil, err
	}
	_, err = s.Plan(q)
	return s, q, err
}

// With reads an experiment file for a study, and hands both to use. That lets a
// study's tests reach what it finds before that is put into words.
func (b *Bench) With(ctx context.Context, name, file string, use func(study.Study, *study.Evaluator) error) error {
	s, q, err := Load(b.Host, name, study.Source{Path: "test.toml", Text: file}, b.Switches...)
	if err != nil {
		return err
	}
	stored, err := journal.Open(b.Dir)
	if err != nil {
		return err
	}
	defer stored.Close()
	run := &runner.Runner{Store: stored, Pool: b.Pool, Reuse: b.Reuse}
	b.Counts = &run.Counts
	if b.Pool == nil && b.Workers > 0 {
		local := runner.NewLocal(ctx, b.Host, b.Workers)
		defer local.Close()
		run.Pool = local
	}
	games, err := study.NewEvaluator(q, study.Backend{Runner: run, Host: b.Host, Run: experiment.Hash([]byte(file)), Before: b.Before, SpoolDir: b.Dir})
	if err != nil {
		return err
	}
	return use(s, games)
}

// Try answers an experiment file.
func (b *Bench) Try(ctx context.Context, name, file string) (a *answer.Answer, err error) {
	err = b.With(ctx, name, file, func(s study.Study, games *study.Evaluator) error {
		a, err = s.Run(ctx, games)
		return err
	})
	return a, err
}

// Play is [Bench.Try] for an experiment that must work.
func (b *Bench) Play(name, file string) *answer.Answer {
	b.Helper()
	a, err := b.Try(b.Context(), name, file)
	if err != nil {
		b.Fatal(err)
	}
	return a
}
