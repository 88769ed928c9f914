package runner

import (
	"context"
	"sync"

	"sweep/cmd/sweep/internal/play/engine"
)

// Local is a [Pool] of workers in this process. A block is played on the
// goroutine that asks for it, so the pool has none of its own to stop.
type Local struct {
	idle chan *worker
}

// NewLocal returns a pool of n workers. Their commands are killed when ctx ends.
func NewLocal(ctx context.Context, host *engine.Host, n int) *Local {
	l := &Local{idle: make(chan *worker, n)}
	for range n {
		l.idle <- &worker{host: host, scenarios: host.NewWorker(ctx)}
	}
	return l
}

// Size returns the number of workers.
func (l *Local) Size() int { return cap(l.idle) }

// Play waits for a worker, and plays b on it.
func (l *Local) Play(ctx context.Context, b *Block) (*Outcome, error) {
	select {
	case w := <-l.idle:
		defer func() { l.idle <- w }()
		return w.play(ctx, b)
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// Close ends the commands of the workers that are idle, all at once.
func (l *Local) Close() {
	var closing sync.WaitGroup
	for len(l.idle) > 0 {
		closing.Go((<-l.idle).scenarios.Close)
	}
	closing.Wait()
}
