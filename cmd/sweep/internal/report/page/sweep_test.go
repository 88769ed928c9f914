package page_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"sweep/agents/battleshipagent"
	"sweep/agents/ctfagent"
	"sweep/agents/duelagent"
	"sweep/cmd/sweep/cli"
	"sweep/sim"
	"sweep/sim/battleship"
	"sweep/sim/ctf"
	"sweep/sim/duel"
)

func games() []*sim.Binding {
	return []*sim.Binding{
		sim.Bind(ctf.Game, ctfagent.Textbook, ctfagent.Hunter, ctfagent.Sentinel),
		sim.Bind(battleship.Game, battleshipagent.Smart, battleshipagent.Gambler, battleshipagent.RandomPlacer),
		sim.Bind(duel.Game, duelagent.Voting, duelagent.Random),
		lottery("lottery", "me", "you"),
		lottery("solo", "me"),
		lottery(unwinnable, "me"),
		lottery("crowd", "a", "b", "c", "d", "e", "f", "g", "h"),
	}
}

// hostile would run, fetch or break out of its place if it were ever markup.
const hostile = `</script></title></pre>"'><img src=x onerror=alert(1)><script>alert(2)</script>,&amp;`

// unwinnable names the lottery that has no winners, only metrics.
const unwinnable = "raffle"

// framesRecorded counts those of all lotteries.
var framesRecorded atomic.Int64

// lottery is a game from outside, which is quick to play. Its look says what its
// frames have.
func lottery(name string, sides ...string) *sim.Binding {
	game := sim.Game[int, int]{
		Info: sim.Info{
			Name: name, Ends: []string{"luck", "void"}, Length: "turns", NoWinners: name == unwinnable,
			Metrics: []sim.Metric{{Name: "turns", Help: hostile}, {Name: "prize", Decimals: 2}},
			Params: []sim.Param{
				sim.Int("odds", 50, 0, 100, "the first side's chance, in percent"),
				sim.Int("length", 3, 1, 1_000_000, "turns"),
				sim.Int("spare", 0, 0, 1000, "changes nothing"),
				sim.Text("note", "", "shown in every frame"),
				sim.Text("look", "text", "text, events, scene or panic"),
			},
		},
		Moves: func(_ *int, buf []int) []int { return append(buf, 0) },
		New: func(v sim.Values) (sim.Loop[int, int], error) {
			odds, length, look, note := v.Int("odds"), v.Int("length"), v.Text("look"), v.Text("note")
			return func(p *sim.Play[int, int]) sim.Result {
				ticket, turns := p.Rand.IntN(100), length+p.Rand.IntN(3)
				for turn := 1; turn <= turns && p.Recording(); turn++ {
					framesRecorded.Add(1)
					if look == "panic" && turn == 2 {
						panic("this frame cannot be drawn")
					}
					p.Record(lotteryFrame(look, note, turn))
				}
				p.Metrics[0], p.Metrics[1] = int64(turns), int64(ticket*ticket-2500)
				switch {
				case name == unwinnable:
					return sim.Result{}
				case ticket < odds:
					return sim.Result{Winners: sim.Only(0)}
				case len(sides) == 1 || ticket == 99:
					return sim.Result{End: 1}
				}
				return sim.Result{Winners: sim.Only(1 + ticket%(len(sides)-1))}
			}, nil
		},
	}
	for _, side := range sides {
		game.Sides = append(game.Sides, sim.Side{Name: side, Optional: side == "g"})
	}
	return sim.Bind(game)
}

func lotteryFrame(look, note string, turn int) sim.Frame {
	frame := sim.Frame{Event: map[string]int{"turn": turn}}
	picture := sim.Picture{Caption: fmt.Sprintf("turn %d%s", turn, note), Text: fmt.Sprintf("[%d]%s", turn, note)}
	switch look {
	case "events":
		return frame
	case "scene":
		picture.Scene = &sim.Scene{Width: 10, Height: 10, Legend: note, Shapes: []sim.Shape{
			{Kind: sim.Label, X: 5, Y: 5, H: 1, Text: note, Fill: "url(x.svg#paint)", Stroke: note},
			{Kind: "script", Text: "alert(3)"},
			{Kind: sim.Rect, X: 5, Y: 5, W: -1, H: -1, Fill: "#112233"},
		}}
	}
	frame.Show = func(int) sim.Picture { return picture }
	return frame
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func contains(t testing.TB, what, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %q, which lacks %q", what, got, want)
		}
	}
}

// sweep runs a command that must succeed, and returns its standard output.
func sweep(t testing.TB, args ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if status := cli.Run(t.Context(), args, strings.NewReader(""), &stdout, &stderr, games()...); status != 0 {
		t.Fatalf("sweep %v: exit status %d\n%s", args, status, &stderr)
	}
	return stdout.String()
}

func writeExperiment(t testing.TB, source string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "trial.toml")
	check(t, os.WriteFile(file, []byte(source), 0o666))
	return file
}

func read(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return string(data)
}
