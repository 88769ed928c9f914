package engine

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/program"
	"sweep/sim"
)

// scratch holds the puppet, whose package comment explains its quirks.
var scratch string

func TestMain(m *testing.M) {
	var err error
	scratch, err = os.MkdirTemp("", "engine")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

var buildPuppet = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", filepath.Join(scratch, "puppet.exe"), "../program/testdata/puppet").CombinedOutput()
})

// newHost returns a Host that finds the puppet on PATH, where no identity covers it.
func newHost(t *testing.T) *Host {
	t.Helper()
	if out, err := buildPuppet(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	t.Setenv("PATH", scratch+string(os.PathListSeparator)+os.Getenv("PATH"))
	return &Host{Dir: t.TempDir()}
}

func puppet(quirks ...string) *experiment.Command {
	return &experiment.Command{Words: append([]string{"puppet.exe"}, quirks...), Timeout: time.Minute}
}

// dice seats a bot as b in the puppet's own game.
func dice(bot *experiment.Command) *experiment.Scenario {
	info := sim.Info{
		Name: "dice", Sides: []sim.Side{{Name: "a"}, {Name: "b"}}, Ends: []string{"rolled"}, Metrics: []sim.Metric{{Name: "best"}},
	}
	return &experiment.Scenario{
		Game: "dice", External: &experiment.ExternalGame{Command: *puppet(), Info: info}, Seed: 1,
		Settings: sim.Values{}, Agents: []experiment.AgentSpec{{Policy: "default"}, {Bot: bot}},
	}
}

func newWorker(t *testing.T, h *Host) *Worker {
	w := h.NewWorker(t.Context())
	t.Cleanup(w.Close)
	return w
}

func open(t *testing.T, w *Worker, m *experiment.Scenario) Engine {
	t.Helper()
	game, err := w.Open(m)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func play(t *testing.T, game Engine, number int64) Outcome {
	t.Helper()
	outcome, err := game.Play(sim.Deal{Seed: 1, Game: number}, nil)
	if err != nil {
		t.Fatalf("game %d: %v", number, err)
	}
	return outcome
}

func TestAForfeitIsAnOutcome(t *testing.T) {
	h := newHost(t)
	for quirk, cause := range map[string]int{"exit@move:2": experiment.ByCrash, "nonsense@move:2": experiment.ByMalformed, "illegal@move:2": experiment.ByIllegal} {
		game := open(t, newWorker(t, h), dice(puppet(quirk)))
		play(t, game, 1)
		lost := play(t, game, 2)
		if lost.Forfeit == nil || lost.Forfeit.Side != 1 || lost.Forfeit.Cause != cause || lost.Winners != sim.Only(0) || lost.End != 1+cause || lost.Metrics != nil {
			t.Errorf("%s gave %+v", quirk, lost)
		}
		if next := play(t, game, 3); next.Forfeit != nil || len(next.Metrics) != 1 {
			t.Errorf("the game after %s gave %+v", quirk, next)
		}
	}
}

func TestABotThatCannotStartForfeitsNothing(t *testing.T) {
	game := open(t, newWorker(t, newHost(t)), dice(puppet("exit@hello")))
	if _, err := game.Play(sim.Deal{Seed: 1, Game: 1}, nil); !errors.Is(err, program.ErrCommand) {
		t.Errorf("got %v", err)
	}
}

func TestAStreakCountsForAllWorkersUntilAGameIsFinished(t *testing.T) {
	h := newHost(t)
	m := dice(puppet("illegal@move:1"))
	games := []Engine{open(t, newWorker(t, h), m), open(t, newWorker(t, h), m)}
	forfeit := func(times int) {
		for i := range times {
			play(t, games[i%2], 1)
		}
	}
	forfeit(maxStreak - 1)
	play(t, games[0], 2)
	play(t, games[1], 2)
	forfeit(maxStreak - 1)
	if _, err := games[1].Play(sim.Deal{Seed: 1, Game: 1}, nil); err == nil || !strings.Contains(err.Error(), "20 games in a row") {
		t.Errorf("got %v", err)
	}
}

func TestInspectionNamesWhatDoesNotRepeat(t *testing.T) {
	h := newHost(t)
	for quirk, advice := range map[string]string{"sound": "", "unseeded": inNewProcess, "carry@start": afterOthers} {
		bot := puppet(quirk)
		found, err := h.Inspect(t.Context(), dice(bot), Extent{Games: 40, Time: time.Hour})
		switch {
		case err != nil || found.OutOfTime || found.Games != 40:
			t.Errorf("%s gave %+v and %v", quirk, found, err)
		case advice == "" && found.Fault != nil:
			t.Errorf("a sound bot has the fault %v", found.Fault)
		case advice != "" && (!found.Unrepeatable || found.Fault.Command != bot || !strings.HasSuffix(found.Fault.What, advice)):
			t.Errorf("%s gave the fault %v", quirk, found.Fault)
		}
	}
}

func TestAProbeThatRanOutOfTimeSaysSo(t *testing.T) {
	h := newHost(t)
	var said string
	h.Notify = func(_ words.Level, text string) { said += text }
	if _, err := h.Probe(t.Context(), []*experiment.Scenario{dice(puppet())}); err != nil || said != "" {
		t.Fatalf("a quick bot gave %q and %v", said, err)
	}
	defer func(extent Extent) { probeExtent = extent }(probeExtent)
	probeExtent.Limit = time.Millisecond
	warnings, err := h.Probe(t.Context(), []*experiment.Scenario{dice(puppet("hang"))})
	if err != nil || warnings != nil || !strings.Contains(said, "ran out of time for `puppet.exe") {
		t.Errorf("it said %q, with %q and %v", said, warnings, err)
	}
}

func TestAKeyNamesWhatIsPlayedAndACodeWhatPlaysIt(t *testing.T) {
	dir := newHost(t).Dir
	name := func(script string, edit func(*experiment.Scenario)) experiment.Identity {
		if err := os.WriteFile(filepath.Join(dir, "bot.txt"), []byte(script), 0o666); err != nil {
			t.Fatal(err)
		}
		m := dice(puppet("bot.txt"))
		edit(m)
		if err := (&Host{Dir: dir}).Name(m); err != nil {
			t.Fatal(err)
		}
		return m.Identity
	}
	nothing := func(*experiment.Scenario) {}
	want := name("one", nothing)
	for what, c := range map[string]struct {
		got               experiment.Identity
		sameKey, sameCode bool
	}{
		"an agent's name": {name("one", func(m *experiment.Scenario) { m.Agents[1].Name = "other" }), true, true},
		"a time limit":    {name("one", func(m *experiment.Scenario) { m.Agents[1].Bot.Timeout++ }), true, true},
		"the seed":        {name("one", func(m *experiment.Scenario) { m.Seed++ }), false, true},
		"a setting":       {name("one", func(m *experiment.Scenario) { m.Settings["bonus"] = sim.NumberValue(1) }), false, true},
		"a parameter":     {name("one", func(m *experiment.Scenario) { m.Agents[1].Params = sim.Values{"n": sim.NumberValue(1)} }), false, true},
		"a bot's file":    {name("two", nothing), true, false},
	} {
		if (c.got.Key == want.Key) != c.sameKey || (c.got.Code == want.Code) != c.sameCode {
			t.Errorf("%s changed %v to %v", what, want, c.got)
		}
	}
}

// Fingerprints are stored, so these must never change.
func TestFingerprintsArePinned(t *testing.T) {
	w := newWorker(t, newHost(t))
	game := open(t, w, dice(puppet()))
	var tracer Tracer
	tracer.Start(w, 4)
	for number := range int64(6) {
		outcome := play(t, game, number+1)
		tracer.Add(&outcome)
	}
	if got, want := fmt.Sprintf("%x", tracer.Stop()), "c639d972274ff0c2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAWorkerWithTooManyCommandsKeepsMostOfThem(t *testing.T) {
	h := newHost(t)
	h.kept.Store(sharedPrograms) // by other workers
	w := newWorker(t, h)
	const rounds = 10
	made := map[*keptProgram]bool{}
	for range rounds {
		for i := range ownPrograms + 1 {
			open(t, w, dice(puppet(fmt.Sprint(i))))
			for _, p := range w.programs {
				made[p] = true
			}
		}
	}
	// To close the one that was used longest ago would make every one anew in every round.
	if len(w.programs) != ownPrograms || len(made) > rounds*ownPrograms/2 {
		t.Errorf("it keeps %d programs, and made %d", len(w.programs), len(made))
	}
}
