package driver

import (
	"context"

	"sweep/cmd/sweep/internal/cluster"
	"sweep/cmd/sweep/internal/runner"
)

// A pool is a task's workers, here or elsewhere.
type pool struct {
	runner.Pool
	cluster *cluster.Pool // the same, or nil for workers here
	release func()
	kill    context.CancelFunc
}

func (t *task) openPool(ctx context.Context) (*pool, error) {
	// Ending this context kills whatever commands are still running.
	ctx, kill := context.WithCancel(ctx)
	if t.Cluster == nil {
		local := runner.NewLocal(ctx, t.host, t.Workers)
		return &pool{Pool: local, release: local.Close, kill: kill}, nil
	}
	coordinator := cluster.Coordinator{Access: t.Cluster.Access, Host: t.host, Note: t.notef, Patience: t.Cluster.Patience}
	remote, err := coordinator.Open(ctx)
	if err != nil {
		kill()
		return nil, err
	}
	return &pool{Pool: remote, cluster: remote, release: remote.Close, kill: kill}, nil
}

// Close lets the workers go, giving their commands time to exit. It may be called
// more than once.
func (p *pool) Close() {
	p.release()
	p.kill()
}

// Kill is Close without that time.
func (p *pool) Kill() {
	p.kill()
	p.release()
}
