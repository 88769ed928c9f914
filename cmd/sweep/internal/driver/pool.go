package driver

import (
	"context"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/play/cluster"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/runner"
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
	if t.request.Cluster == nil {
		local := runner.NewLocal(ctx, t.host, t.request.Workers)
		return &pool{Pool: local, release: local.Close, kill: kill}, nil
	}
	coordinator := cluster.Coordinator{Access: t.request.Cluster.Access, Host: t.host, Note: t.driver.notef, Patience: t.request.Cluster.Patience}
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

// Serve plays games for the runs on a NATS server until ctx ends. With allowCommands, it
// runs those that the experiment files in the worker's Dir name.
func (d *Driver) Serve(ctx context.Context, w cluster.Worker, allowCommands bool) error {
	w.Games, w.Note, w.IsExperiment = d.Games, d.notef, d.isExperiment
	if allowCommands {
		w.Allowances = func() []engine.Allowance { return parse.ReadAllowances(w.Dir) }
	}
	return w.Serve(ctx)
}
