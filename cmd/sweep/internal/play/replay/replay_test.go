package replay_test

import (
	"encoding/json"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/replay"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/sim"
)

// countdown is a game of one side that counts down from 5 a frame at a time, and
// is won by saying 2. Only Everyone sees the board.
var countdown = sim.Bind(sim.Game[int, int]{
	Info:  sim.Info{Name: "countdown", Sides: []sim.Side{{Name: "solo"}}, Ends: []string{"said"}, Metrics: []sim.Metric{{Name: "pace", Decimals: 2}}},
	Moves: func(_ *int, buf []int) []int { return append(buf, 1, 2) },
	New: func(sim.Values) (sim.Loop[int, int], error) {
		return func(p *sim.Play[int, int]) sim.Result {
			left := 5
			for ; left > 0; left-- {
				p.Record(sim.Frame{Event: map[string]int{"left": left}, Show: func(viewer int) sim.Picture {
					if viewer != sim.Everyone {
						return sim.Picture{Caption: "tick"}
					}
					return sim.Picture{Caption: "tick \x1b[2J", Text: "secret"}
				}})
			}
			p.Metrics[0] = 125
			if p.Agents[0].Act(&left) == 2 {
				return sim.Result{Winners: sim.Only(0)}
			}
			return sim.Result{}
		}, nil
	},
})

// played returns game 1 of a run, and whether the run won it.
func played(t *testing.T) (game *replay.Game, won bool) {
	t.Helper()
	bench := testkit.NewBench(t)
	bench.Host = &engine.Host{Games: []*sim.Binding{countdown}}
	a := bench.Play("run", "game = 'countdown'\ngames_per_cell = 1")
	worker := bench.Host.NewWorker(t.Context())
	t.Cleanup(worker.Close)
	return &replay.Game{Experiment: a.Experiment, Number: 1, Viewer: sim.Everyone, Worker: worker}, a.Cells.Rows[0].Wins == 1
}

func TestAJSONTranscriptEndsAsTheRunsGameDid(t *testing.T) {
	game, won := played(t)
	var out strings.Builder
	if err := game.WriteJSON(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(out.String()), "\n")
	var end struct {
		Winner, Reason string
		Pace           float64
	}
	if err := json.Unmarshal([]byte(lines[len(lines)-1]), &end); err != nil {
		t.Fatal(err)
	}
	if len(lines) != 6 || lines[0] != `{"left":5}` || (end.Winner == "solo") != won || end.Reason != "said" || end.Pace != 1.25 {
		t.Errorf("the run won: %v; the replay is\n%s", won, out.String())
	}
}

func TestTextIsSafeForATerminalAndKeepsToItsViewer(t *testing.T) {
	for viewer, secrets := range map[int]int{sim.Everyone: 5, 0: 0} {
		game, _ := played(t)
		game.Viewer = viewer
		var out strings.Builder
		if err := game.WriteText(t.Context(), &out, 0, false); err != nil {
			t.Fatal(err)
		}
		if text := out.String(); strings.Count(text, "secret") != secrets || strings.Count(text, "tick") != 5 || strings.Contains(text, "\x1b") {
			t.Errorf("viewer %d sees %q", viewer, text)
		}
	}
}

func TestATranscriptPastItsLimitLosesItsMiddle(t *testing.T) {
	for frames, want := range map[int]struct{ steps, skipped int }{3: {5, 2}, 100: {6, 0}} {
		game, _ := played(t)
		transcript, err := game.Record(t.Context(), replay.Limit{Frames: frames, Weight: 1e6})
		if err != nil || len(transcript.Steps) != want.steps || transcript.Skipped != want.skipped || transcript.End != "said" || transcript.Cut {
			t.Errorf("a limit of %d gives %+v, %v", frames, transcript, err)
		}
	}
}

func TestAPersonIsAskedUntilTheyMoveOrQuit(t *testing.T) {
	for typed, says := range map[string][]string{"9\np\n2\n": {"Try again", "secret", "the end"}, "Q\n": {"You left"}, "": {"You left"}} {
		var out strings.Builder
		person := replay.NewPerson(t.Context(), strings.NewReader(typed), &out, 0)
		match, err := countdown.Open(nil, sim.Entrant{Remote: person.Move})
		if err != nil {
			t.Fatal(err)
		}
		_, err = match.Play(sim.Deal{Seed: 1, Game: 1}, person.Watch)
		end := sim.Frame{Show: func(int) sim.Picture { return sim.Picture{Caption: "the end"} }}
		if err := person.Finish(func() sim.Frame { return end }, err); err != nil {
			t.Fatal(err)
		}
		for _, phrase := range says {
			if !strings.Contains(out.String(), phrase) {
				t.Errorf("typing %q does not show %q:\n%s", typed, phrase, out.String())
			}
		}
	}
}
