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
	// close lets the workers go, giving their commands time to exit. It may be called more than once.
	close func()
	kill  context.CancelFunc // ends whatever commands are still running
}

// openPool returns a pool that the caller must kill, even with an error.
func (t *task) openPool(ctx context.Context) (*pool, error) {
	ctx, kill := context.WithCancel(ctx)
	if t.request.Cluster == nil {
		local := runner.NewLocal(ctx, t.host, t.request.Workers)
		return &pool{Pool: local, close: local.Close, kill: kill}, nil
	}
	coordinator := *t.request.Cluster
	coordinator.Host, coordinator.Notify = t.host, t.driver.Notify
	remote, err := coordinator.Open(ctx)
	return &pool{Pool: remote, cluster: remote, close: remote.Close, kill: kill}, err
}

// Serve plays games for the runs on a NATS server until ctx ends. With allowCommands, it
// runs those that the experiment files in the worker's Dir name.
func (d *Driver) Serve(ctx context.Context, w cluster.Worker, allowCommands bool) error {
	w.Games, w.Notify, w.IsExperiment = d.Games, d.Notify, d.isExperiment
	if allowCommands {
		w.Allowances = func() []engine.Allowance { return parse.ReadAllowances(w.Dir) }
	}
	return w.Serve(ctx)
}
