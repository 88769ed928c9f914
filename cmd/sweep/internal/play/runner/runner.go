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

	Stale   atomic.Int64 // stored, but by other code, and so not reused
	Retried atomic.Int64 // stored, but with a timeout or a crash, and so not reused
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

	// Each lane takes one job after another, and adds a lane while the pool has
	// room for more.
	var running sync.WaitGroup
	var next, lanes atomic.Int64
	var lane func()
	lane = func() {
		for i := int(next.Add(1) - 1); i < n && ctx.Err() == nil; i = int(next.Add(1) - 1) {
			if added := lanes.Load(); added < int64(2*size()-2) && lanes.CompareAndSwap(added, added+1) {
				running.Go(lane)
			}
			job := &Job{runner: r, ctx: ctx, stop: stop}
			r.outlooks.add(job)
			if err := run(job, i); err != nil {
				stop(err)
			}
			r.outlooks.remove(job)
		}
	}
	running.Go(lane)
	done := make(chan struct{})
	go func() {
		running.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-ctx.Done():
		select {
		case <-done:
		case <-time.After(grace):
		}
	}
	return context.Cause(ctx)
}
