package cluster

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	streamPrefix = "sweep-"
	consumerName = "workers"
)

func (r runID) stream() string { return streamPrefix + string(r) }

// buildQueue makes whatever a run's queue lacks.
func (l *link) buildQueue(ctx context.Context, run runID) error {
	if err := l.buildStream(ctx, run); err != nil {
		return err
	}
	// There is no MaxDeliver, past which a block would vanish in silence: workers
	// count the deliveries. The coordinator bounds the blocks that are pending.
	_, err := l.js.CreateConsumer(ctx, run.stream(), jetstream.ConsumerConfig{
		Durable: consumerName, AckPolicy: jetstream.AckExplicitPolicy, AckWait: missedBeats * beat,
		MaxAckPending: -1, MaxWaiting: 1 << 20,
	})
	return err
}

// buildStream takes the best kind of stream that the servers and the account allow:
// one that outlives a server, and then one in memory.
func (l *link) buildStream(ctx context.Context, run runID) error {
	account, err := l.js.AccountInfo(ctx)
	if err != nil {
		return err
	}
	copies := []int{1}
	if l.ConnectedClusterName() != "" {
		copies = []int{3, 1}
	}
	var refusal *jetstream.APIError
	for _, replicas := range copies {
		for _, storage := range []jetstream.StorageType{jetstream.MemoryStorage, jetstream.FileStorage} {
			_, err := l.js.CreateStream(ctx, jetstream.StreamConfig{
				Name: run.stream(), Subjects: []string{run.blocks()}, Retention: jetstream.WorkQueuePolicy,
				Replicas: replicas, Storage: storage, MaxBytes: reservation(account, replicas, storage),
				Discard: jetstream.DiscardNew, // a full queue must refuse a block, and not drop another
			})
			if errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) {
				return nil
			}
			if !errors.As(err, &refusal) || errors.Is(err, errNoLeader) {
				return err
			}
		}
	}
	return fmt.Errorf("it refuses a stream for the run's blocks, in memory or on disk (%s); check the JetStream limits of the server and the account", refusal.Description)
}

// mostReserved holds thousands of ordinary blocks.
const mostReserved = 64 << 20

// reservation returns the MaxBytes of a stream: none, unless the account demands it.
// It takes a quarter of the account's room at most, since other runs need theirs.
func reservation(account *jetstream.AccountInfo, replicas int, storage jetstream.StorageType) int64 {
	tier, tiered := account.Tiers[fmt.Sprint("R", replicas)]
	if !tiered {
		tier = account.Tier
	}
	limits := tier.Limits
	if !limits.MaxBytesRequired {
		return -1
	}
	room, perStream := limits.MaxMemory, limits.MemoryMaxStreamBytes
	if storage == jetstream.FileStorage {
		room, perStream = limits.MaxStore, limits.StoreMaxStreamBytes
	}
	size := int64(mostReserved)
	if room > 0 {
		size = min(size, room/int64(4*replicas))
	}
	if perStream > 0 {
		size = min(size, perStream)
	}
	return size
}

// removeQueue reports no failure: a queue that stays is an orphan, for the next run or worker
// to remove.
func (l *link) removeQueue(ctx context.Context, run runID) { _ = l.js.DeleteStream(ctx, run.stream()) }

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
			l.removeQueue(ctx, runID(id))
		}
	}
}
