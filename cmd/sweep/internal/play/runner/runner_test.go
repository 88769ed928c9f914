package runner_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/cmd/sweep/internal/report"
	"sweep/cmd/sweep/internal/report/text"
	"sweep/cmd/sweep/internal/store/journal"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/sim"
	"sweep/stats"
)

// TestMain seeds the property tests; -rapid.seed=0 tries new cases.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

func asJSON(t testing.TB, r *answer.Answer) string {
	var b strings.Builder
	if err := report.Print(&b, r, "json", text.Terminal{}); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestARunOfAnotherSizePlaysOnlyWhatIsMissing(t *testing.T) {
	b := testkit.NewBench(t)
	for _, step := range []struct{ games, mostPlayed int64 }{{1000, 1000}, {2500, 1500}, {700, 700}, {2000, 0}, {2500, 0}} {
		file := fmt.Sprintf("game = 'coin'\ngames_per_cell = %d", step.games)
		if asJSON(t, b.Play("run", file)) != asJSON(t, testkit.NewBench(t).Play("run", file)) {
			t.Errorf("%d games differ from a fresh run", step.games)
		}
		if played := b.Counts.Played.Load(); played > step.mostPlayed {
			t.Errorf("%d games took %d more", step.games, played)
		}
	}
}

func TestChangedCodeIsPlayedAgainUnlessOverridden(t *testing.T) {
	const file = "game = 'coin'\ngames_per_cell = 1000"
	b := testkit.NewBench(t)
	b.Play("run", file)
	b.Host, b.Reuse = &engine.Host{Games: testkit.Games("edited")}, journal.Reuse{Stale: true}
	if r := b.Play("run", file); !r.Cells.Rows[0].Stale || b.Counts.Played.Load() != 0 {
		t.Error("--reuse-stale played games, or did not flag the row")
	}
	b.Reuse = journal.Reuse{}
	if r := b.Play("run", file); r.Cells.Rows[0].Stale || b.Counts.Played.Load() != 1000 {
		t.Errorf("played %d games", b.Counts.Played.Load())
	}
	b.Host = testkit.Host
	if b.Play("run", file); b.Counts.Played.Load() != 0 {
		t.Error("the first code's blocks were lost")
	}
}

func TestAPanicNamesItsGameAndKeepsThoseBefore(t *testing.T) {
	const file = "game = 'coin'\n[agents]\nplayer = 'v'\n[variants.v]\npolicy = 'arc'\nparams.panic_at = 500"
	b := testkit.NewBench(t)
	b.Workers = 1
	_, err := b.Try(t.Context(), "run", file)
	failure, ok := errors.AsType[*runner.GameError](err)
	if !ok || !strings.Contains(failure.Message, "dropped the coin") {
		t.Fatalf("got %v", err)
	}
	b.Workers = 0
	if r := b.Play("run", file); !r.Unfinished || r.Cells.Rows[0].Games != failure.Game-1 {
		t.Errorf("game %d failed, and %d are stored", failure.Game, r.Cells.Rows[0].Games)
	}
}

// A brokenPool has one worker, and fails every block.
type brokenPool struct{ asked atomic.Int64 }

var errBroken = errors.New("broken")

func (p *brokenPool) Size() int { return 1 }

func (p *brokenPool) Play(context.Context, *runner.Block) (*runner.Outcome, error) {
	p.asked.Add(1)
	time.Sleep(20 * time.Millisecond) // lets the next block queue for the worker
	return nil, errBroken
}

func TestNoBlockStartsAfterAFailure(t *testing.T) {
	var pool brokenPool
	b := testkit.NewBench(t)
	b.Pool = &pool
	if _, err := b.Try(t.Context(), "run", "game = 'coin'"); !errors.Is(err, errBroken) || pool.asked.Load() != 1 {
		t.Errorf("got %v, after %d blocks", err, pool.asked.Load())
	}
}

// slow returns a host whose coin calls wait in every game.
func slow(wait func()) *engine.Host {
	game := sim.Game[int, int]{
		Info: sim.Info{Name: "slow", Sides: []sim.Side{{Name: "solo"}}, Ends: []string{"over"}, Params: []sim.Param{sim.Int("n", 0, 0, 99, "")}},
		New: func(sim.Values) (sim.Loop[int, int], error) {
			return func(p *sim.Play[int, int]) sim.Result { wait(); return sim.Result{Winners: sim.Sides(p.Rand.IntN(2))} }, nil
		},
		Moves: func(_ *int, buf []int) []int { return append(buf, 0) },
	}
	return &engine.Host{Games: []*sim.Binding{sim.Bind(game)}}
}

func TestAllWorkersPlayAtOnce(t *testing.T) {
	for _, file := range []string{"games_per_cell = 400", "games_per_cell = 1\n[grid]\nn = { from = 1, to = 99 }"} {
		var mu sync.Mutex
		busy, most := 0, 0
		count := func(n int) { mu.Lock(); busy += n; most = max(most, busy); mu.Unlock() }
		b := testkit.NewBench(t)
		b.Workers, b.Host = 3, slow(func() { count(1); time.Sleep(time.Millisecond); count(-1) })
		if b.Play("run", "game = 'slow'\n"+file); most != 3 {
			t.Errorf("%q: at most %d of 3 workers were busy", file, most)
		}
	}
}

func TestAGameForOneIsLostWhenNobodyWins(t *testing.T) {
	b := testkit.NewBench(t)
	b.Host = slow(func() {})
	if row := b.Play("run", "game = 'slow'").Cells.Rows[0]; row.Draws != 0 || row.Losses < 4800 || row.Score.Value != row.WinRate.Value {
		t.Errorf("%+v", row)
	}
}

func TestAnInterruptEndsARunWhoseGameNeverDoes(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	b := testkit.NewBench(t)
	b.Host = slow(func() { interrupt(); <-t.Context().Done() })
	if _, err := b.Try(ctx, "run", "game = 'slow'"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestABlockPastItsBudgetGivesTheRestBack(t *testing.T) {
	host := slow(func() { time.Sleep(time.Millisecond) })
	m := &experiment.Scenario{Game: "slow", Agents: []experiment.AgentSpec{{Policy: "random"}}}
	out, err := runner.NewLocal(t.Context(), host, 1).Play(t.Context(), &runner.Block{
		Span: tally.Span{After: 5, Last: 1e6}, Scenarios: []*experiment.Scenario{m, m}, Budget: 10 * time.Millisecond,
		Arms: []runner.Arm{{{Scenario: 0}}, {{Scenario: 1}}}, Pairs: []runner.Pair{{A: 0, B: 1}},
	})
	if err != nil || out.After != 5 || out.Last == 1e6 || out.Tallies[0].Games != out.Len() || out.Tallies[1].Games != out.Len() {
		t.Fatalf("got %+v, %v", out, err)
	}
	if got := out.Pairs[0].Sample(1); got != (stats.Sample{N: out.Len()}) {
		t.Errorf("a scenario differs from itself: %+v", got)
	}
}

func TestASlowScenarioAfterAFastOneShortensTheBlock(t *testing.T) {
	const deals = 5000 // which the slow one cannot play in under five seconds
	host := slow(func() { time.Sleep(time.Millisecond) })
	host.Games = append(host.Games, testkit.Games("")...)
	fast := &experiment.Scenario{Game: "coin", Agents: []experiment.AgentSpec{{Policy: "arc"}, {Policy: "arc"}}}
	late := &experiment.Scenario{Game: "slow", Agents: []experiment.AgentSpec{{Policy: "random"}}}
	play := func(last int64, budget time.Duration) *runner.Outcome {
		out, err := runner.NewLocal(t.Context(), host, 1).Play(t.Context(), &runner.Block{
			Span: tally.Span{Last: last}, Scenarios: []*experiment.Scenario{fast, late, fast}, Budget: budget,
			Arms: []runner.Arm{{{Scenario: 0}}, {{Scenario: 1}}}, Pairs: []runner.Pair{{A: 0, B: 1}},
		})
		if err != nil {
			t.Fatal(err)
		}
		out.Elapsed = 0
		return out
	}
	cut := play(deals, 150*time.Millisecond)
	if cut.Len() == deals {
		t.Fatal("the slow scenario played every deal")
	}
	if whole := play(cut.Last, time.Hour); !reflect.DeepEqual(cut, whole) {
		t.Errorf("a block that was cut short gave %+v, and the same deals in ample time %+v", cut, whole)
	}
}
