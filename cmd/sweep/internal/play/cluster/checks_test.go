package cluster

import (
	"bufio"
	"fmt"
	"net"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/sim"
)

type played struct {
	Outcome *runner.Outcome
	err     error
}

func playHere(t *testing.T, b *runner.Block) played {
	out, err := runner.NewLocal(t.Context(), testkit.Host, 1).Play(t.Context(), b)
	return played{out, err}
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

func TestFaultyBlocksAreNotAdmitted(t *testing.T) {
	rw := &runWorker{worker: &connectedWorker{}, host: testkit.Host}
	if err := rw.admitBlock(coinBlock(t, 2, nil), false); err != nil {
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
		t.Run(fmt.Sprint(i), func(t *testing.T) { wantError(t, rw.admitBlock(b, false), c.phrase) })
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

func TestAServerBeforeVersion29IsTooOld(t *testing.T) {
	for version, want := range map[string]bool{
		"1.12.0": true, "2.8.4": true, "2.9.0": false, "2.10.1-beta": false, "3.0.0": false, "": false,
	} {
		if isTooOld(version) != want {
			t.Errorf("%q is too old: %v", version, !want)
		}
	}
}

func TestAnOldServerIsRefusedByItsVersion(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	go func() {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		defer client.Close()
		fmt.Fprint(client, `INFO {"version":"2.8.4","max_payload":1048576,"headers":true}`+"\r\n")
		for lines := bufio.NewScanner(client); lines.Scan(); {
			if lines.Text() == "PING" {
				fmt.Fprint(client, "PONG\r\n")
			}
		}
	}()
	worker := Worker{Access: &Access{URL: listener.Addr().String()}, Cores: 1}
	wantError(t, worker.Serve(t.Context()), "has version 2.8.4; install 2.9 or later")
}
