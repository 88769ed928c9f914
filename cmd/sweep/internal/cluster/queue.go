package cluster

import (
	"context"
	"errors"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	streamPrefix = "sweep-"
	consumerName = "workers"
)

func (r runID) stream() string { return streamPrefix + string(r) }

// buildQueue gives a run an empty queue, in place of any that it has.
func (l *link) buildQueue(ctx context.Context, run runID) error {
	if err := l.removeQueue(ctx, run); err != nil {
		return err
	}
	stream, err := l.js.CreateStream(ctx, jetstream.StreamConfig{
		Name: run.stream(), Subjects: []string{run.blocks()},
		Retention: jetstream.WorkQueuePolicy, Storage: jetstream.MemoryStorage,
	})
	if err != nil {
		return err
	}
	// There is no MaxDeliver, past which a block would vanish in silence: workers
	// count the deliveries. The coordinator bounds the blocks that are pending.
	_, err = stream.CreateConsumer(ctx, jetstream.ConsumerConfig{
		Durable: consumerName, AckPolicy: jetstream.AckExplicitPolicy, AckWait: missedBeats * beat,
		MaxAckPending: -1, MaxWaiting: 1 << 20,
	})
	return err
}

func (l *link) removeQueue(ctx context.Context, run runID) error {
	if err := l.js.DeleteStream(ctx, run.stream()); !errors.Is(err, jetstream.ErrStreamNotFound) {
		return err
	}
	return nil
}

// removeOrphans removes the queues whose coordinators are not connected. One
// that is only cut off loses nothing by it. What fails is left for the next time.
func (l *link) removeOrphans(ctx context.Context) {
	for name := range l.js.StreamNames(ctx, jetstream.WithStreamListSubject(runID("*").blocks())).Name() {
		id, ours := strings.CutPrefix(name, streamPrefix)
		if !ours || !validID(id) {
			continue
		}
		asking, cancel := context.WithTimeout(ctx, beat)
		_, err := l.RequestWithContext(asking, runID(id).alive(), nil)
		cancel()
		if errors.Is(err, nats.ErrNoResponders) {
			_ = l.removeQueue(ctx, runID(id))
		}
	}
}
