//go:build full

package runner_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"sweep/cmd/sweep/internal/testkit"
)

const grid = `game = "coin"
games_per_cell = 3500
max_games = 7000
[grid]
tilt = [0, 0.3]
[agents]
player = "v"
[variants.v]
policy = "arc"
params.rate = [0.4, 0.5, 0.51]
`

var questions = []struct {
	study    string
	switches []string
	file     string
}{
	{"run", nil, grid}, {"run", nil, "precision = 0.015\n" + grid},
	{"balance", nil, grid + "[balance]\ntolerance = 0.05\nacross = 'tilt'"},
	{"compare", nil, grid}, {"compare", []string{"best"}, grid},
}

func TestAnyCutOfAJournalResumesToTheSameBytes(t *testing.T) {
	for _, q := range questions {
		first := testkit.NewBench(t)
		first.Switches = q.switches
		want := asJSON(t, first.Play(q.study, q.file))
		total := first.Counts.Played.Load()
		journal, err := os.ReadFile(filepath.Join(first.Dir, "journal-0001.jsonl"))
		if err != nil {
			t.Fatal(err)
		}
		rapid.Check(t, func(rt *rapid.T) {
			// Lose a line in the middle, and the tail.
			lines := bytes.SplitAfter(journal[:rapid.IntRange(0, len(journal)).Draw(rt, "cut")], []byte("\n"))
			lines[rapid.IntRange(0, len(lines)-1).Draw(rt, "lost")] = nil
			b := testkit.NewBench(t)
			b.Switches, b.Workers = q.switches, rapid.IntRange(1, 7).Draw(rt, "workers")
			if err := os.WriteFile(filepath.Join(b.Dir, "journal-0001.jsonl"), bytes.Join(lines, nil), 0o666); err != nil {
				rt.Fatal(err)
			}
			if got := asJSON(t, b.Play(q.study, q.file)); got != want {
				rt.Fatalf("%s resumed to\n%s\nnot\n%s", q.study, got, want)
			}
			if sum := b.Counts.Played.Load() + b.Counts.Reused.Load(); sum != total {
				rt.Fatalf("played and reused %d games of %d", sum, total)
			}
		})
		first.Workers = 0
		if r := first.Play(q.study, q.file); r.Unfinished || asJSON(t, r) != want {
			t.Errorf("%s reads differently from the store alone", q.study)
		}
	}
}
