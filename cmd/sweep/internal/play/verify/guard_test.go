package verify

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/program"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/cmd/sweep/internal/store/journal"
	"sweep/sim"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A rig acts out commands on one scenario and one store.
type rig struct {
	*testing.T
	scenario       *experiment.Scenario
	games          []*sim.Binding
	home, bin, dir string
	vouched        bool
	notes          string
}

var tossInfo = sim.Info{Name: "toss", Sides: []sim.Side{{Name: "player"}}, Ends: []string{"landed"}}

// newRig has a program on PATH, which no test runs.
func newRig(t *testing.T) *rig {
	r := &rig{T: t, home: t.TempDir(), bin: t.TempDir(), dir: t.TempDir()}
	t.Setenv("PATH", r.bin)
	r.write(r.bin, "toss.exe", "1")
	r.write(r.home, "odds.txt", "1")
	game := &experiment.ExternalGame{Info: tossInfo, Command: experiment.Command{Words: []string{"toss.exe"}, Timeout: time.Minute}}
	r.scenario = &experiment.Scenario{Game: "toss", External: game, Agents: []experiment.AgentSpec{{Policy: "random"}}}
	return r
}

// useGo replaces the program with a game that reads what no identity covers.
func (r *rig) useGo(wins func(*sim.Rand) bool) {
	r.scenario.External = nil
	r.games = []*sim.Binding{sim.Bind(sim.Game[int, int]{
		Info: tossInfo, Source: fstest.MapFS{},
		Moves: func(_ *int, moves []int) []int { return append(moves, 0) },
		New: func(sim.Values) (sim.Loop[int, int], error) {
			return func(p *sim.Play[int, int]) sim.Result {
				if wins(p.Rand) {
					return sim.Result{Winners: sim.Only(0)}
				}
				return sim.Result{}
			}, nil
		},
	})}
}

func (r *rig) write(dir, name, text string) {
	must(r.T, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o777))
}

// begin starts a command, and admits the scenario.
func (r *rig) begin() *Guard {
	r.Helper()
	stored, err := journal.Open(r.dir)
	must(r.T, err)
	r.Cleanup(func() { stored.Close() })
	host := &engine.Host{Games: r.games, Dir: r.home}
	must(r.T, host.Name(r.scenario))
	pool := runner.NewLocal(r.Context(), host, 1)
	r.Cleanup(pool.Close)
	r.notes = ""
	g := &Guard{Store: stored, Host: host, Pool: pool, Vouched: r.vouched}
	g.Notify = func(level words.Level, text string) { r.notes += level.Line(text) }
	must(r.T, g.Admit(r.Context(), r.scenario.Identity, func() *experiment.Scenario { return r.scenario }))
	return g
}

// play stores a block. That of a program has no fingerprints, and so is never played again.
func (r *rig) play(g *Guard) {
	r.Helper()
	m, span := r.scenario, tally.Span{Last: runner.PrintedGames}
	record := &journal.Record{Tally: &tally.Tally{Games: span.Len()}}
	if m.External == nil {
		var err error
		record, err = playAgain(r.Context(), g.Pool, &runner.Block{Span: span, Scenarios: []*experiment.Scenario{m}, Budget: time.Hour})
		must(r.T, err)
	}
	record.Header = journal.Header{Kind: journal.KindBlock, Key: m.Key, Code: m.Code, Span: span}
	must(r.T, g.Store.Append(record))
}

func (r *rig) finishRun() {
	g := r.begin()
	r.play(g)
	g.Store.Finish()
	must(r.T, g.Store.Flush())
}

// want starts a command, and checks whether it has games to reuse, and what it says.
func (r *rig) want(reused bool, note string) {
	r.Helper()
	g := r.begin()
	must(r.T, g.Store.Flush())
	got := g.Store.Journals(r.scenario.Code) != nil
	if got != reused || !strings.Contains(r.notes, note) || note == "" && r.notes != "" {
		r.Errorf("reused: %v, with the notes %q; want %v and %q", got, r.notes, reused, note)
	}
}

func TestAProgramsGamesResumeARunAndServeAgainOnlyIfVouchedFor(t *testing.T) {
	r := newRig(t)
	r.play(r.begin())
	r.want(true, "")
	r.finishRun()
	r.want(false, "`toss.exe` may read anything")
	r.vouched = true
	r.want(true, "")
	r.vouched, r.scenario.External.Command.Reuse = false, experiment.ReuseFolder
	r.want(true, "")
}

func TestOtherConditionsRetireGamesThatWereVouchedFor(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*rig)
		note   string
	}{
		"a longer timeout":   {func(r *rig) { r.scenario.External.Command.Timeout *= 2 }, ""},
		"a shorter timeout":  {func(r *rig) { r.scenario.External.Command.Timeout /= 2 }, "had a longer time limit"},
		"another executable": {func(r *rig) { r.write(r.bin, "toss.exe", "22") }, "the program that PATH gives"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.vouched = true
			r.finishRun()
			c.change(r)
			r.want(c.note == "", c.note)
			r.want(c.note == "", "")
		})
	}
}

func TestAFolderThatIsTooLargeCannotResume(t *testing.T) {
	r := newRig(t)
	r.vouched = true
	must(t, os.Truncate(filepath.Join(r.home, "odds.txt"), program.MaxFolderBytes+1))
	r.play(r.begin())
	r.want(false, "too large to know")
}

func TestAnEditInMidRunRetiresThatCommandsGames(t *testing.T) {
	r := newRig(t)
	g := r.begin()
	var told []string
	stop, err := g.Watch(func(names []string) { told = append(told, names...) })
	must(t, err)
	r.write(r.home, "odds.txt", "2")
	r.play(g)
	if edited, err := stop(); err != nil || !slices.Equal(edited, []string{"odds.txt"}) || !slices.Equal(told, edited) {
		t.Errorf("it told of %q, and returned %q and %v", told, edited, err)
	}
	r.write(r.home, "odds.txt", "1")
	r.want(false, "")
}

func TestGamesThatGoDifferentlyAreRetired(t *testing.T) {
	r, odds := newRig(t), 0
	r.useGo(func(*sim.Rand) bool { return odds > 0 })
	r.finishRun()
	r.want(true, "")
	odds = 1
	r.want(false, "went differently")
	r.want(false, "")
}

func TestControlsDifferOnlyBetweenGamesThatRepeat(t *testing.T) {
	r, played := newRig(t), 0
	controls := func(wins func(*sim.Rand) bool) journal.Controls {
		r.useGo(wins)
		g := r.begin()
		return PlayControls(t.Context(), g.Host, g.Pool, []*experiment.Scenario{r.scenario}, journal.Controls{})
	}
	fair := func(rand *sim.Rand) bool { return rand.IntN(2) == 0 }
	first := controls(fair)
	if first.Differ(controls(fair)) {
		t.Error("a game differs from itself")
	}
	if !first.Differ(controls(func(rand *sim.Rand) bool { return !fair(rand) })) {
		t.Error("a game does not differ from its opposite")
	}
	drifting := func(*sim.Rand) bool {
		played++
		return played > controlGames
	}
	if first.Differ(controls(drifting)) {
		t.Error("a game that does not repeat passed for another machine's")
	}
}
