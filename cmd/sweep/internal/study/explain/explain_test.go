package explain_test

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/store/journal"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/sim"
)

// march is a game in which the side "me" steps along a row, a square a turn, and wins
// if it was dealt boots. Its last step may come much later.
func march(facts []sim.Fact) *sim.Binding {
	return sim.Bind(sim.Game[int, int]{
		Info: sim.Info{
			Name: "march", Sides: []sim.Side{{Name: "me"}, {Name: "you"}}, Ends: []string{"over"}, Facts: facts,
			Events: []sim.EventKind{{Name: "step"}, {Name: "rain"}, {Name: "never"}},
			Params: []sim.Param{sim.Int("steps", 3, 1, 300, ""), sim.Int("rain", 0, 0, 2e6, "its turn"), sim.Int("crash", 0, 0, 1, ""),
				sim.Int("board", 0, 0, 256, "")},
		},
		Moves:  func(_ *int, buf []int) []int { return append(buf, 0) },
		Source: fstest.MapFS{},
		New: func(settings sim.Values) (sim.Loop[int, int], error) {
			return func(p *sim.Play[int, int]) sim.Result {
				winner, serial := p.Rand.IntN(2), p.Rand.IntN(1e9)
				for i := range facts {
					p.Story.Fact(i, [...]string{[...]string{"boots", "=clogs"}[winner], strconv.Itoa(serial)}[i])
				}
				p.Story.Board(settings.Int("board"), settings.Int("board"))
				for step := range settings.Int("steps") {
					p.Story.EventAt(0, 0, 1+step, 1, step)
				}
				p.Story.Event(1, sim.NoSide, settings.Int("rain"))
				if settings.Int("crash") == 1 && winner == 1 {
					panic("tripped")
				}
				return sim.Result{Winners: sim.Only(winner)}
			}, nil
		},
	})
}

var shoes = []sim.Fact{{Name: "shoes", Dealt: true}}

func newBench(t *testing.T, facts []sim.Fact) *testkit.Bench {
	b := testkit.NewBench(t)
	b.Host = &engine.Host{Games: []*sim.Binding{march(facts)}}
	return b
}

func file(games int, grid string) string {
	return fmt.Sprintf("game = 'march'\ngames_per_cell = %d\non_error = 'count'\n[grid]\n%s", games, grid)
}

func csvOf(t *testing.T, a *answer.Answer, name string) string {
	t.Helper()
	var text bytes.Buffer
	for _, table := range a.Tables {
		if table.File == name {
			if err := table.WriteCSV(&text); err != nil {
				t.Fatal(err)
			}
		}
	}
	if spool := a.Spools[name]; spool != nil {
		defer spool.Close()
		if err := spool.WriteCSV(&text); err != nil {
			t.Fatal(err)
		}
	}
	return text.String()
}

func TestEventsAreCountedByTurnAndSquare(t *testing.T) {
	b := newBench(t, nil)
	b.Switches = []string{"events"}
	a := b.Play("explain", file(2, "steps = 2"))
	for name, want := range map[string][]string{
		"splits.csv":   {"fact,value,dealt,games,share,share_low,share_high,score,score_low,score_high,lift,lift_low,lift_high,example_game"},
		"timeline.csv": {"event,turn,per_game,count", "step,1,1,2", "step,2,1,2", "rain,0,1,2"},
		"squares.csv":  {"event,row,column,per_game,count", "step,0,0,0,0", "step,0,1,0,0", "step,1,0,1,2", "step,1,1,1,2"},
		"events.csv":   {"game,event,by,turn,row,column", "1,step,me,1,1,0", "1,step,me,2,1,1", "1,rain,,0,,", "2,step,me,1,1,0", "2,step,me,2,1,1", "2,rain,,0,,"},
	} {
		if got := csvOf(t, a, name); got != "cell,steps,me,you,"+strings.Join(want, "\n1,2,random,random,")+"\n" {
			t.Errorf("%s is\n%s", name, got)
		}
	}
	b.Says(a, "In 2 finished games, the event step happened at a rate of 2 a game, and half of the time by turn 1.", "step | 2 | 1 | 1 | 2 | [1,0]", "never | 0 | - | - | - | -", "!Splits")
	timeline, board := a.Figures[0].Data.(*answer.Curves), a.Figures[1].Data.(*answer.Matrix)
	if len(a.Figures) != 2 || len(timeline.Panels) != 1 || !board.Board || board.Values[1][0].Value != 100 || board.Label != "times per 100 games" || board.Values[0][0].Value != 0 {
		t.Errorf("the figures are %+v", a.Figures)
	}
}

func TestALargeBoardCostsOnlyItsEvents(t *testing.T) {
	a := newBench(t, nil).Play("explain", file(2, "steps = 2\nboard = 256"))
	if got := csvOf(t, a, "squares.csv"); strings.Count(got, "\n") != 3 || !strings.HasSuffix(got, ",step,1,1,1,2\n") {
		t.Errorf("squares.csv is\n%.500s", got)
	}
	board := a.Figures[1].Data.(*answer.Matrix)
	if len(board.Rows) != 64 || board.Columns[1] != "4" || board.Values[0][0].Value != 200 {
		t.Errorf("there are %d rows, and the first tile is %v", len(board.Rows), board.Values[0][0])
	}
}

func TestALongTimelineIsDrawnInSteps(t *testing.T) {
	figure := newBench(t, nil).Play("explain", file(2, "steps = 250\nrain = 250")).Figures[0]
	points := figure.Data.(*answer.Curves).Panels[0].Series[0].Points
	first, last := points[0], points[len(points)-1]
	if len(points) != 84 || first.X.Value != 2 || first.Y.Value != 1 || last.X.Value != 250 || last.Y.Value != 1 || !strings.Contains(figure.Details[0], "a mean of 3 turns") {
		t.Errorf("%d points run from %v to %v: %q", len(points), first, last, figure.Details)
	}
}

func TestASteadyRateIsDrawnFromZero(t *testing.T) {
	figure := newBench(t, nil).Play("explain", file(2, "steps = 5\nrain = 5")).Figures[0]
	for _, panel := range figure.Data.(*answer.Curves).Panels {
		if !slices.Contains(panel.Y.Covers, 0) || panel.X.Places[1] != 5 {
			t.Errorf("the axes of %s are %+v and %+v", panel.Title, panel.X, panel.Y)
		}
	}
}

func TestASplitLeadsToAGame(t *testing.T) {
	b := newBench(t, shoes)
	a := b.Play("explain", file(200, "steps = [1, 2, 3, 4, 5, 6, 7]"))
	b.Says(a, "In cell 1 (steps=1), with shoes = boots, me scores 100.0 points", "It goes the same way in 6 other cells.",
		"!raises", "Shows 3 of 7 cells; timeline.csv and squares.csv have all.")
	game := a.Cells.Examples[0].Game
	if a.Next.Why != "Watch a game with shoes = boots." || a.Next.Command != fmt.Sprintf("sweep replay . --cell 1 --game %d", game.Number) || a.Sections[0].Grid.Games[0] != game {
		t.Errorf("the next step is %+v, and the example %+v", a.Next, game)
	}
	if got := csvOf(t, a, "splits.csv"); !strings.Contains(got, ",'=clogs,") {
		t.Errorf("a value is not kept from being a formula:\n%s", got)
	}
}

func TestAFactWithTooManyValuesCostsOnlyItsOwnSplits(t *testing.T) {
	b := newBench(t, append(shoes, sim.Fact{Name: "serial"}))
	b.Says(b.Play("explain", file(1000, "")), "!distinct values")
	a := b.Play("explain", file(1001, ""))
	b.Says(a, "The fact serial has more than 1,000 distinct values, which is the limit", "With shoes = boots, me scores")
	if played := b.Counts.Played.Load(); played != 1 || strings.Contains(csvOf(t, a, "splits.csv"), "serial") {
		t.Errorf("it played %d games, and wrote\n%.500s", played, csvOf(t, a, "splits.csv"))
	}
}

func TestCrashedGamesAreLeftOutAloud(t *testing.T) {
	b := newBench(t, shoes)
	a := b.Play("explain", file(100, "crash = 1"))
	b.Says(a, fmt.Sprintf("%d of 100 games crashed", a.Cells.Rows[0].Crashes.Games), "!clogs", "step | 3 |")

	// A story that passes a limit is a crash too.
	b.Says(b.Play("explain", file(3, "rain = [1, 1_000_001]")), "3 of 6 games crashed", "!Shows")
	a = b.Play("explain", file(3, "rain = 1_000_001"))
	b.Says(a, "There is nothing to explain, since no facts or events were told.", "turns should be from 0 to 1000000")
}

func TestExplainedGamesAreStoredApart(t *testing.T) {
	b := newBench(t, shoes)
	for _, step := range []struct {
		study  string
		played int64
	}{{"run", 50}, {"explain", 50}, {"run", 0}, {"explain", 0}} {
		a := b.Play(step.study, file(50, ""))
		if got := b.Counts.Played.Load(); got != step.played {
			t.Errorf("%s played %d games, want %d", step.study, got, step.played)
		}
		stored, err := journal.Open(b.Dir)
		if err != nil {
			t.Fatal(err)
		}
		entries, err := stored.Lookup(a.Experiment.Cells[0].Key, tally.Span{Last: 50})
		if err != nil {
			t.Fatal(err)
		}
		record, err := stored.Read(entries[0])
		if err != nil || (record.Tally.Story != nil) != (step.study == "explain") {
			t.Errorf("%s stored %+v, %v", step.study, record, err)
		}
		stored.Close()
	}
}

func TestWhatCannotBeExplainedIsRefused(t *testing.T) {
	const external = "game = 'external'\n[external]\ncommand = ['x']\nsides = ['a']\nends = ['e']\n"
	b := testkit.NewBench(t)
	b.Switches = []string{"events"}
	for text, says := range map[string]string{
		"game = 'coin'": "coin has nothing to explain; declare Facts or Events",
		external:        `there is nothing to explain; add facts = ["..."]`,
		external + "facts = ['f']\ndealt = ['g']":     `"g" is not under facts`,
		external + "facts = ['f']":                    "--events has nothing to list",
		external + "events = ['f']\n[grid]\nturn = 1": `already has a column called "turn"`,
	} {
		if _, err := b.Try(t.Context(), "explain", text); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
