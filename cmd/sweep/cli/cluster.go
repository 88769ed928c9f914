package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/matchup"
	"sweep/cmd/sweep/internal/runner"
)

// clusterFlags say how to reach a NATS server.
type clusterFlags struct{ url string }

func (f *clusterFlags) add(c *cobra.Command) {}

// connect returns the pool, and a function that may be called more than once to
// let it go.
func (f *clusterFlags) connect(ctx context.Context, a *app, host *matchup.Host) (runner.Pool, func(), error) {
	return nil, nil, errors.ErrUnsupported
}
