package diff_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/study/diff"
	"sweep/cmd/sweep/internal/testkit"
)

func play(t *testing.T, file string) *summary.Summary {
	t.Helper()
	return testkit.NewBench(t).Play("run", "game = 'coin'\n"+file).Cells.Summary
}

func TestDiffFindsWhatMoved(t *testing.T) {
	// Draws pull a score towards a half, so the further cells move most.
	d, err := diff.New(play(t, "[grid]\nbonus = [0, 0.2, -0.4, 0.1]"), play(t, "[grid]\ntilt = 0.5\nbonus = [-0.4, 0, 0.2]"), diff.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range d.Chosen[0].Changes {
		got = append(got, fmt.Sprintf("%v%s", c.Pair.Values, c.Verdict()))
	}
	if !slices.Equal(got, []string{"[-0.4]up", "[0.2]down", "[0]no_change_shown"}) || len(d.Pairs) != 3 || d.Fixed[0] != "tilt: 0 → 0.5" {
		t.Errorf("changes %q, fixed %q", got, d.Fixed)
	}
}

func TestDiffMatchesAgentsByTheirVariantAndParameters(t *testing.T) {
	const file = "games_per_cell = 10\n[agents]\nplayer = ['arc', 'v']\n[variants.v]\npolicy = 'arc'\n"
	d, err := diff.New(play(t, file+"params.rate = [0.1, 0.2]"), play(t, "seed = 2\n"+file+"params = { rate = 0.2, from = 0.5 }"), diff.Options{})
	if err != nil || len(d.Pairs) != 2 || !slices.Equal(d.Keys, []string{"player", "v.rate"}) || !slices.Equal(d.Fixed, []string{"seed: 1 → 2", "v.from: 0 → 0.5"}) {
		t.Errorf("got %+v, %v", d, err)
	}
}

func TestTheFigureDrawsTheLargestChangesFirst(t *testing.T) {
	for _, c := range []struct {
		grid, first, omitted string
		rows                 int
	}{
		{"bonus = 0.4", "the one cell", "", 1},
		{"bonus = [0, 0.4]\nidle = { from = 1, to = 16 }", "bonus=0.4, idle=", "", 16},
		{"bonus = [0.2, 0.4]\nidle = { from = 1, to = 16 }", "bonus=0.4, idle=", "Shows the 30 largest moves.", 30},
	} {
		const file = "games_per_cell = 1000\n[grid]\n"
		d, err := diff.New(play(t, file+c.grid), play(t, file+"tilt = 1\n"+c.grid), diff.Options{Measures: []string{"score"}})
		if err != nil {
			t.Fatal(err)
		}
		figures := d.Answer(false).Figures
		rows := figures[0].Data.(*answer.Forest).Panels[0].Rows
		if len(figures) != 1 || figures[0].Name != "change_score" || figures[0].Omitted != c.omitted || len(rows) != c.rows {
			t.Errorf("%d rows in %+v", len(rows), figures)
		}
		if first := rows[0]; !strings.HasPrefix(first.From, c.first) || first.Interval != d.Chosen[0].Changes[0].Bounds || first.Verdict != answer.Down {
			t.Errorf("the first row is %+v", first)
		}
		if said := figures[0].Details; said[0] != "What changed: tilt: 0 → 1." || strings.Contains(said[1], "leaves out 16") != (c.rows == 16) {
			t.Errorf("it says %q", said)
		}
	}
}

func TestGoldenAnswer(t *testing.T) {
	const file = "game = 'pairs'\ngames_per_cell = 2000\n[grid]\nstall = [0, 0.2]\n"
	options := diff.Options{Measures: []string{"score", "turns"}, Tolerances: []string{"score=0.2"}}
	d, err := diff.New(run(t, file), run(t, file+"n = 0.35"), options)
	if err != nil {
		t.Fatal(err)
	}
	testkit.Golden(t, "diff", d.Answer(false))
}
