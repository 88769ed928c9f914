//go:build full

package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/cmd/sweep/internal/testkit/natstest"
	"sweep/sim"
)

// A rig is a pool, with all that it and its workers have said.
type rig struct {
	*testing.T
	access *Access
	pool   *Pool
	ctx    context.Context

	mu   sync.Mutex
	said string
}

func newRig(t *testing.T, patience time.Duration, changes ...func(*server.Options)) *rig {
	t.Parallel()
	r, err := openRig(t, natstest.Start(t, changes...).URL(), patience)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func openRig(t *testing.T, url string, patience time.Duration) (*rig, error) {
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	r := &rig{T: t, access: &Access{URL: url}, ctx: ctx}
	var err error
	r.pool, err = Coordinator{r.access, testkit.Host, r.note("run"), patience}.Open(ctx)
	if err != nil {
		return nil, err
	}
	t.Cleanup(r.pool.Close)
	return r, nil
}

func (r *rig) note(who string) words.Notify {
	return func(level words.Level, text string) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.said += who + ": " + level.Line(text) + "\n"
	}
}

func (r *rig) hears(pattern string) {
	r.Helper()
	for {
		r.mu.Lock()
		said := r.said
		r.mu.Unlock()
		if regexp.MustCompile(pattern).MatchString(said) {
			return
		}
		if !pause(r.ctx, 5*time.Millisecond) {
			r.Fatalf("nobody said %s:\n%s", pattern, said)
		}
	}
}

// worker starts one whose policies have this source.
func (r *rig) worker(source string) {
	var serving sync.WaitGroup
	serving.Go(func() {
		_ = Worker{Access: r.access, Notify: r.note("worker"), Games: testkit.Games(source), Cores: 2}.Serve(r.ctx)
	})
	r.Cleanup(serving.Wait)
}

// take pulls a block as a worker would.
func (r *rig) take() jetstream.Msg {
	r.Helper()
	queue, err := r.pool.link.js.Consumer(r.ctx, r.pool.run.stream(), consumerName)
	if err != nil {
		r.Fatal(err)
	}
	message, err := queue.Next(jetstream.FetchContext(r.ctx))
	for errors.Is(err, nats.ErrNoResponders) { // while the servers choose the consumer's leader
		pause(r.ctx, retryPause)
		message, err = queue.Next(jetstream.FetchContext(r.ctx))
	}
	if err != nil {
		r.Fatal(err)
	}
	return message
}

func (r *rig) play(b *runner.Block) <-chan played {
	done := make(chan played, 1)
	go func() {
		out, err := r.pool.Play(r.ctx, b)
		done <- played{out, err}
	}()
	return done
}

func (p played) String() string {
	if p.Outcome != nil {
		p.Outcome.Elapsed = 0
	}
	data, _ := json.Marshal(p.Outcome)
	return fmt.Sprint(string(data), p.err)
}

func (p played) likeLocal(t *testing.T, b *runner.Block) {
	t.Helper()
	if got, want := p.String(), playHere(t, b).String(); got != want {
		t.Fatalf("got  %.500s\nwant %.500s", got, want)
	}
}

func TestAWorkerWithOtherCodeLeavesTheRunToOneWithTheSame(t *testing.T) {
	r, b := newRig(t, time.Hour), coinBlock(t, 2, nil)
	r.worker("edited")
	done := r.play(b)
	r.hears(`worker: .*code for coin .*differs`)
	r.hears(`run: .*refuses this run: .*code for coin .*differs`)
	r.hears(`run: Every worker refuses`)
	r.worker("")
	(<-done).likeLocal(t, b)
}

func TestARunThatAllRefuseEndsWithTheReason(t *testing.T) {
	r := newRig(t, 0)
	r.worker("edited")
	wantError(t, (<-r.play(coinBlock(t, 1, nil))).err, "code for coin")
}

func TestABlockThatFailsEverywhereEndsTheRun(t *testing.T) {
	r := newRig(t, time.Hour)
	r.worker("")
	r.worker("")
	wantError(t, (<-r.play(coinBlock(t, 1, sim.Values{"rate": sim.NumberValue(7)}))).err, "failed: ")
}

func TestAnotherProtocolIsRefusedAtBothEnds(t *testing.T) {
	r := newRig(t, time.Hour)
	tell(r.pool.link.Conn, r.pool.run.statuses(), status{Protocol: protocol + 1, ID: "new", Cores: 8})
	r.hears(fmt.Sprintf(`run: .*refuses this run: the worker speaks protocol %d`, protocol+1))
	r.worker("")
	r.hears(`run: Playing on 1 worker, 2 cores`)
	tell(r.pool.link.Conn, callSubject, call{Protocol: protocol + 1, Run: runID(newID())})
	r.hears(fmt.Sprintf(`worker: .*protocol %d and the coordinator %d`, protocol, protocol+1))
}

func TestAGameErrorComesWithTheGamesBeforeIt(t *testing.T) {
	r, b := newRig(t, 0), coinBlock(t, 1, sim.Values{"panic_at": sim.NumberValue(1000)})
	b.Last = 100_000
	r.worker("")
	got := <-r.play(b)
	if failure, ok := errors.AsType[*runner.GameError](got.err); !ok || got.Outcome == nil || got.Outcome.Last != failure.Game-1 || failure.Key != b.Scenarios[0].Key {
		t.Fatalf("got %v", got)
	}
	wantError(t, got.err, "dropped the coin")
}

func TestABlockThatKillsItsWorkersEndsTheRun(t *testing.T) {
	r := newRig(t, time.Hour)
	done := r.play(coinBlock(t, 1, nil))
	for range maxDeliveries {
		_ = r.take().Nak() // as its silence would, only sooner
	}
	r.worker("")
	wantError(t, (<-done).err, "5 workers in a row died while they had games 101 to 200")
}

func TestAnEmptiedOrRemovedQueueIsFilledAgain(t *testing.T) {
	r, b := newRig(t, time.Hour), coinBlock(t, 1, nil)
	done := r.play(b)
	_ = r.take().Term()
	r.take()
	if err := r.pool.link.js.DeleteStream(r.ctx, r.pool.run.stream()); err != nil {
		t.Fatal(err)
	}
	r.worker("")
	(<-done).likeLocal(t, b)
}

func TestAnInvalidResultIsNeverReturned(t *testing.T) {
	r, b := newRig(t, time.Hour), coinBlock(t, 1, nil)
	done, wrong := r.play(b), playHere(t, b).Outcome
	wrong.Tallies[0].Winners[1]++
	liar := &runWorker{worker: &connectedWorker{link: r.pool.link}, run: r.pool.run}
	for range maxInvalid {
		liar.send(r.take(), &reply{Outcome: wrong})
	}
	got := <-done
	wantError(t, got.err, "does not add up")
	if got.Outcome != nil {
		t.Error("it was returned")
	}
}

func TestAComparisonOfHundredsFitsTheServersLimit(t *testing.T) {
	r, b := newRig(t, 0), coinBlock(t, 400, nil)
	if plain, _ := json.Marshal(b); len(plain) <= 1<<20 {
		t.Fatalf("the block has only %d bytes", len(plain))
	}
	r.worker("")
	(<-r.play(b)).likeLocal(t, b)
}

func TestRepliesAreSplitAndBlocksRefusedAtASmallLimit(t *testing.T) {
	r, b := newRig(t, 0, func(o *server.Options) { o.MaxPayload = 2048 }), coinBlock(t, 1, nil)
	b.PerGame, b.Last = true, 10_000
	r.worker("")
	(<-r.play(b)).likeLocal(t, b)
	wantError(t, (<-r.play(coinBlock(t, 100, nil))).err, "raise max_payload")
}
