package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/cmd/sweep/internal/store/journal"
	"sweep/cmd/sweep/internal/study"
)

// An Estimate is what a request would take.
type Estimate struct {
	// Cells is 0 for a study that chooses its cells as it goes.
	Cells          int
	Stored, ToPlay int64 // games
	// UpTo says that play may stop before ToPlay.
	UpTo    bool
	Seconds float64 // on the request's Workers
}

// Estimate counts what is stored and times a few games. It writes nothing.
func (d *Driver) Estimate(ctx context.Context, r Request) (*Estimate, error) {
	type result struct {
		estimate *Estimate
		err      error
	}
	// Neither the reading of a large grid nor a slow game heeds ctx, and since
	// nothing is written they can be left behind.
	done := make(chan result, 1)
	go func() {
		estimate, err := d.estimate(ctx, r)
		done <- result{estimate, err}
	}()
	select {
	case finished := <-done:
		return finished.estimate, cmp.Or(context.Cause(ctx), finished.err)
	case <-ctx.Done():
	}
	select {
	case <-done:
	case <-time.After(killTime):
	}
	return nil, context.Cause(ctx)
}

// killTime is how long an estimate that was stopped waits for its commands to be killed.
const killTime = 300 * time.Millisecond

func (d *Driver) estimate(ctx context.Context, r Request) (*Estimate, error) {
	t, err := d.prepare(ctx, r)
	if err != nil {
		return nil, err
	}
	estimate := &Estimate{ToPlay: t.plan.Games}
	if !t.question.Kind.Unlisted {
		estimate.Cells = len(t.question.Experiment.Cells)
	}
	timed, shares, err := t.countStored(ctx, estimate)
	if err != nil {
		return nil, err
	}
	pace, err := t.timeGames(ctx, timed, shares)
	if err != nil {
		return nil, err
	}
	estimate.UpTo = t.plan.StopsEarly && estimate.ToPlay > 0
	estimate.Seconds = float64(estimate.ToPlay) * pace / float64(t.request.Workers)
	return estimate, nil
}

// countStored runs the study on the stored games alone, and counts them. It returns an
// experiment with the cells that are worth timing, and whether those may share games.
func (t *task) countStored(ctx context.Context, estimate *Estimate) (timed *experiment.Experiment, shares bool, err error) {
	opened, err := t.driver.openFolder(t.request.Out)
	if err != nil {
		opened = &runFolder{dir: t.request.Out} // a run would make it, or mend it
	}
	stored, err := t.driver.openStore(ctx, opened)
	if err != nil {
		return nil, false, err
	}
	defer stored.Close()
	pool := runner.NewLocal(ctx, t.host, 1)
	defer pool.Close()
	if err := t.admitStored(ctx, stored, pool, true); err != nil {
		return nil, false, err
	}
	run := &runner.Runner{Store: stored, Reuse: journal.Reuse{Stale: t.request.ReuseStale}}
	games, err := study.NewEvaluator(t.question, t.backend(ctx, run))
	if err != nil {
		return nil, false, err
	}
	defer games.Close()
	if _, err := t.study.Run(ctx, games); err != nil && !errors.Is(err, study.ErrNoGames) {
		return nil, false, err
	}
	if !t.request.Fresh {
		estimate.Stored = run.Counts.Reused.Load()
		estimate.ToPlay -= estimate.Stored
		if !games.Unfinished() {
			estimate.ToPlay = 0
		} else if estimate.ToPlay <= 0 { // the study goes on from more games than it planned
			estimate.ToPlay = run.Counts.Missing.Load()
		}
	}
	// Invented cells may seat far slower agents than the file's. Those of a search
	// through the space may also fail, which must not stop an estimate.
	invented := games.Invented()
	if len(invented) == 0 || t.question.Kind.Unlisted {
		return t.question.Experiment, games.Shares(), nil
	}
	return t.question.Experiment.WithCells(invented), games.Shares(), nil
}

// timeGames returns the mean seconds for a game, over cells from all through the grid.
func (t *task) timeGames(ctx context.Context, e *experiment.Experiment, shares bool) (float64, error) {
	const trials, budget, patience = 25, 20 * time.Millisecond, 2 * time.Second
	scenariosOf := func(cell int) []*experiment.Scenario { return []*experiment.Scenario{e.Scenario(&e.Cells[cell])} }
	var cohorts [][]int
	if shares {
		cohorts = t.host.Cohorts(len(e.Cells), scenariosOf)
	}
	pool := runner.NewLocal(ctx, t.host, 1)
	defer pool.Close()
	paces := map[int]float64{} // by the first cell of a cohort
	var sum float64
	n, start := 0, time.Now()
	for ; n < min(trials, len(e.Cells)) && (n == 0 || time.Since(start) < patience); n++ {
		cell := spreadCell(e, n)
		cohort := []int{cell}
		if i := slices.IndexFunc(cohorts, func(cohort []int) bool { return slices.Contains(cohort, cell) }); i >= 0 {
			cohort = cohorts[i]
		}
		if _, timed := paces[cohort[0]]; !timed {
			// A large cohort takes long to set up, so it is timed for longer.
			b := &runner.Block{Budget: budget * time.Duration(min(10, len(cohort)))}
			for _, member := range cohort {
				b.Scenarios = append(b.Scenarios, scenariosOf(member)...)
			}
			pace, err := t.timeBlock(ctx, pool, b)
			if err != nil {
				return 0, fmt.Errorf("%s: %w", e.Label(&e.Cells[blamed(e, cohort, err)]), err)
			}
			paces[cohort[0]] = pace
		}
		sum += paces[cohort[0]]
	}
	return sum / float64(n), nil
}

// timeBlock returns the seconds that a game takes in one of a block's scenarios.
func (t *task) timeBlock(ctx context.Context, pool runner.Pool, b *runner.Block) (float64, error) {
	b.Last = 1
	if _, err := pool.Play(ctx, b); err != nil { // starts any commands
		return 0, err
	}
	b.Last = min(t.plan.LastGame, 100_000)
	out, err := pool.Play(ctx, b)
	if err != nil {
		return 0, err
	}
	return out.Elapsed.Seconds() / float64(out.Len()) / float64(len(b.Scenarios)), nil
}

// blamed returns the cell whose game failed, or else the first.
func blamed(e *experiment.Experiment, cells []int, err error) int {
	if failure, ok := errors.AsType[*runner.GameError](err); ok {
		for _, cell := range cells {
			if e.Cells[cell].Key == failure.Key {
				return cell
			}
		}
	}
	return cells[0]
}
