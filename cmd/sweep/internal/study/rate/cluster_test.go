//go:build full

package rate_test

import (
	"context"
	"io"
	"sync"
	"testing"

	"sweep/cmd/sweep/cli"
	"sweep/cmd/sweep/internal/testkit/natstest"
)

func TestWorkersPlayTheSameLeague(t *testing.T) {
	server := natstest.Start(t)
	ctx, stop := context.WithCancel(t.Context())
	var worker sync.WaitGroup
	worker.Go(func() {
		cli.Run(ctx, []string{"worker", "--nats", server.URL()}, nil, io.Discard, io.Discard, races()...)
	})
	defer worker.Wait()
	defer stop()
	rate := rater(t, league("race4", "", "places = 1", 1, spaced(5, 60)...))
	if rate(t.TempDir(), "2000", "--nats", server.URL()) != rate(t.TempDir(), "2000") {
		t.Error("workers give another answer")
	}
}
