package runner

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"sweep/cmd/sweep/internal/store/journal"
)

// A Runner serves the needs of jobs from a store and a pool.
type Runner struct {
	Store *journal.Store
	// Pool is nil to play nothing, and leave what is not stored missing.
	Pool  Pool
	Reuse journal.Reuse

	Counts Counts

	blocks   *gate
	lastPace atomic.Int64 // the time that a game took in the latest block
	outlooks outlooks
}

// Counts are numbers of games. They may be read while a run goes on.
type Counts struct {
	Played, Reused atomic.Int64
	Spared         atomic.Int64 // not needed: play stopped early, or they were asked for twice
	Missing        atomic.Int64 // wanted with no pool to play them

}

// Done returns the games that were played, reused or found needless.
func (c *Counts) Done() int64 { return c.Played.Load() + c.Reused.Load() + c.Spared.Load() }

// grace is how long workers get to finish the game in hand once a run is
// stopped. A policy that never returns must not keep Ctrl-C from working.
const grace = 1200 * time.Millisecond

// Each runs n jobs, enough at a time to keep the pool busy, and owns every
// goroutine that a run starts. The first error stops the rest. It returns when
// all have ended, or at the latest a short grace after that error or ctx's end.
func (r *Runner) Each(ctx context.Context, n int, run func(job *Job, i int) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	size := func() int { return runtime.GOMAXPROCS(0) }
	if r.Pool != nil {
		size = r.Pool.Size
	}
	r.blocks = newGate(size)

	// Each goroutine takes one job after another. It starts one more while there are fewer
	// than two for each block that the pool can hold, since a cluster may grow.
	var running sync.WaitGroup
	var taken, extra atomic.Int64 // jobs, and goroutines beyond the first
	var takeJobs func()
	takeJobs = func() {
		for ctx.Err() == nil {
			i := int(taken.Add(1) - 1)
			if i >= n {
				return
			}
			started := extra.Load()
			hasRoom := started+2 < int64(2*size())
			if hasRoom && extra.CompareAndSwap(started, started+1) {
				running.Go(takeJobs)
			}
			job := &Job{runner: r, ctx: ctx, stop: stop, progress: &progress{}}
			r.outlooks.add(job.progress)
			if err := run(job, i); err != nil {
				stop(err)
			}
			r.outlooks.remove(job.progress)
		}
	}
	running.Go(takeJobs)
	Await(ctx, grace, running.Wait)
	return context.Cause(ctx)
}

// Await returns when work does. Once ctx has ended it waits only for so long, and then
// leaves the work behind, since a game that is stuck heeds no context.
func Await(ctx context.Context, patience time.Duration, work func()) {
	done := make(chan struct{})
	go func() {
		work()
		close(done)
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
	select {
	case <-done:
	case <-time.After(patience):
	}
}
