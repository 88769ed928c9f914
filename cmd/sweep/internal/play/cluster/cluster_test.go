package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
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

func (r *rig) note(who string) Note {
	return func(format string, args ...any) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.said += who + ": " + fmt.Sprintf(format, args...) + "\n"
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
		_ = Worker{Access: r.access, Note: r.note("worker"), Games: testkit.Games(source), Cores: 2}.Serve(r.ctx)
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
	if err != nil {
		r.Fatal(err)
	}
	return message
}

type played struct {
	Outcome *runner.Outcome
	err     error
}

func (r *rig) play(b *runner.Block) <-chan played {
	done := make(chan played, 1)
	go func() {
		out, err := r.pool.Play(r.ctx, b)
		done <- played{out, err}
	}()
	return done
}

func playHere(t *testing.T, b *runner.Block) played {
	out, err := runner.NewLocal(t.Context(), testkit.Host, 1).Play(t.Context(), b)
	return played{out, err}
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

func wantError(t *testing.T, err error, phrase string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), phrase) {
		t.Errorf("got %v, want an error with %q", err, phrase)
	}
}

// coinBlock has a scenario for each agent. With several, each is compared with all before it.
func coinBlock(t *testing.T, agents int, params sim.Values) *runner.Block {
	b := &runner.Block{Span: tally.Span{After: 100, Last: 200}, Budget: maxBudget}
	for i := range agents {
		if agents > 1 {
			params = sim.Values{"from": sim.NumberValue(float64(i) / 1000)}
			b.Arms = append(b.Arms, runner.Arm{{Scenario: i, Kind: runner.Points}})
		}
		m := &experiment.Scenario{Game: "coin", Agents: []experiment.AgentSpec{{Policy: "arc", Params: params}, {Policy: "arc"}}}
		if err := testkit.Host.Name(m); err != nil {
			t.Fatal(err)
		}
		b.Scenarios, m.Settings = append(b.Scenarios, m), nil
		for other := range i {
			b.Pairs = append(b.Pairs, runner.Pair{A: i, B: other})
		}
	}
	return b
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
	if err := r.pool.link.removeQueue(r.ctx, r.pool.run); err != nil {
		t.Fatal(err)
	}
	r.worker("")
	(<-done).likeLocal(t, b)
}

func TestAnInvalidResultIsNeverReturned(t *testing.T) {
	r, b := newRig(t, time.Hour), coinBlock(t, 1, nil)
	done, wrong := r.play(b), playHere(t, b).Outcome
	wrong.Tallies[0].Winners[1]++
	liar := &shift{station: &station{link: r.pool.link}, run: r.pool.run}
	for range maxInvalid {
		liar.send(r.take(), &reply{Outcome: wrong})
	}
	got := <-done
	if wantError(t, got.err, "does not add up"); got.Outcome != nil {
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

func TestFaultyBlocksAreNotAdmitted(t *testing.T) {
	sh := &shift{station: &station{}, host: testkit.Host}
	if err := sh.admitBlock(coinBlock(t, 2, nil), false); err != nil {
		t.Fatal(err)
	}
	for i, c := range []struct {
		spoil  func(b *runner.Block)
		phrase string
	}{
		{func(b *runner.Block) { b.After = -1 }, "asks for games"},
		{func(b *runner.Block) { b.Last = b.After }, "asks for games"},
		{func(b *runner.Block) { b.Last = 1 << 40 }, "asks for games"},
		{func(b *runner.Block) { b.Budget = 0 }, "budget"},
		{func(b *runner.Block) { b.PerGame = true }, "too large"},
		{func(b *runner.Block) { b.Arms = make([]runner.Arm, 1<<18) }, "too large"},
		{func(b *runner.Block) { b.Scenarios = nil }, "no scenario"},
		{func(b *runner.Block) { b.Scenarios[1] = nil }, "an arm"},
		{func(b *runner.Block) { b.Pairs[0].B = 2 }, "a pair"},
		{func(b *runner.Block) { b.Arms[0][0] = runner.Term{Kind: runner.Metric, Index: 2} }, "an arm"},
		{func(b *runner.Block) { b.Scenarios[0].Agents = nil }, "2 sides"},
		{func(b *runner.Block) { b.Scenarios[0].Game = "chess" }, "no game"},
		{func(b *runner.Block) { b.Scenarios[0].Seed++ }, "other parameters"},
		{func(b *runner.Block) {
			b.Scenarios[1].Agents[0] = experiment.AgentSpec{Bot: &experiment.Command{Words: []string{"true"}}}
		}, "without --allow-commands"},
	} {
		b := coinBlock(t, 2, nil)
		c.spoil(b)
		t.Run(fmt.Sprint(i), func(t *testing.T) { wantError(t, sh.admitBlock(b, false), c.phrase) })
	}
}

func TestFaultyOutcomesAreNotAccepted(t *testing.T) {
	b := coinBlock(t, 2, nil)
	for i, spoil := range []func(r *reply){
		func(*reply) {},
		func(r *reply) { r.Outcome.After-- },
		func(r *reply) { r.Outcome.Last++ },
		func(r *reply) { r.Outcome.Last-- },
		func(r *reply) { r.Outcome.Retry = nil },
		func(r *reply) { r.Outcome.Prints = nil },
		func(r *reply) { r.Outcome.Pairs = nil },
		func(r *reply) { r.Outcome.Pairs[0].N++ },
		func(r *reply) { r.Outcome.Games = []int64{1} },
		func(r *reply) { r.Outcome.Tallies[1] = nil },
		func(r *reply) { r.Outcome.Tallies[1].Winners = map[uint8]int64{4: 100} },
		func(r *reply) { r.Outcome.Tallies[1].Ends[0].First = 1 },
		func(r *reply) { r.Outcome.Tallies[1].Metrics = nil },
		func(r *reply) { r.Outcome.Tallies[1].Metrics[0].Histogram = nil },
		func(r *reply) { r.Error = &runner.GameError{Key: "other", Game: 150} },
	} {
		r := &reply{Outcome: playHere(t, b).Outcome}
		spoil(r)
		if err := checkReply(testkit.Host, b, r); (err == nil) != (i == 0) {
			t.Errorf("case %d: %v", i, err)
		}
	}
}

func TestURLsNeedAHostAndGiveUpNoSecret(t *testing.T) {
	for url, want := range map[string]string{
		"nats://key@a:1, tls://key@b": "a:1, b", "a": "a", "ann:k%2Fey@a:1": "a:1",
		"": "", ",": "", "a,": "", "nats://": "", "nats://:1": "", "nats://key@": "", "http://a": "",
		"nats://k/ey@a": "", "nats://k#ey@a": "", "nats://k?ey@a": "", "nats://k,ey@a": "",
	} {
		if got, err := (&Access{URL: url}).hosts(); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %q, %v; want %q", url, got, err, want)
		}
	}
}
