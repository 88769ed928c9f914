package balance_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/report"
	"sweep/cmd/sweep/internal/report/text"
	"sweep/cmd/sweep/internal/testkit"
)

// afterRun returns a bench on which an earlier run has stored 4,500 games of some cells. That
// is no look, and more than a score of 0.8 needs.
func afterRun(t *testing.T, bonuses string) *testkit.Bench {
	b := testkit.NewBench(t)
	b.Play("run", coin+"games_per_cell = 4500\n[grid]\nbonus = "+bonuses)
	b.Before = 1
	return b
}

func TestACellIsJudgedOnAllOfItsStoredGames(t *testing.T) {
	b := afterRun(t, "[0.3, 0.02]")
	rows := b.Play("balance", coin+"max_games = 4800\n[grid]\nbonus = [0.3, 0.02, -0.3]").Cells.Rows
	if rows[0].Games != 4500 || rows[1].Games != 4800 || rows[2].Games >= 4500 {
		t.Errorf("the cells have %d, %d and %d games", rows[0].Games, rows[1].Games, rows[2].Games)
	}
	if played, reused := b.Counts.Played.Load(), b.Counts.Reused.Load(); played != 300+rows[2].Games || reused != 9000 {
		t.Errorf("it played %d games and reused %d", played, reused)
	}
}

func TestAResumedBalanceGivesTheSameBytes(t *testing.T) {
	asJSON := func(a *answer.Answer) string {
		var b strings.Builder
		if err := report.Print(&b, a, "json", text.Terminal{}); err != nil {
			t.Fatal(err)
		}
		return b.String()
	}
	const cells = coin + "max_games = 10_000\n[grid]\nbonus = [0.3, 0.02, -0.05]\n"
	for _, file := range []string{cells, cells + "tilt = [0, 0.5]\n[balance]\nacross = 'tilt'"} {
		b := afterRun(t, "[0.3, 0.02]")
		want := asJSON(b.Play("balance", file))
		path := filepath.Join(b.Dir, "journal-0002.jsonl")
		journal, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		lines := bytes.SplitAfter(journal, []byte("\n"))
		for cut := range lines {
			_ = os.Remove(filepath.Join(b.Dir, "journal-0003.jsonl")) // the first round has none
			if err := os.WriteFile(path, bytes.Join(lines[:cut], nil), 0o666); err != nil {
				t.Fatal(err)
			}
			if got := asJSON(b.Play("balance", file)); got != want {
				t.Fatalf("stopped after %d blocks, it gives\n%s\nnot\n%s", cut, got, want)
			}
		}
	}
}
