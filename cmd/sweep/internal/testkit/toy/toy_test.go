package toy_test

import (
	"context"
	"encoding/json"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"sweep/cmd/sweep/cli"
	"sweep/cmd/sweep/internal/study/catalog"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/cmd/sweep/internal/testkit/natstest"
	"sweep/cmd/sweep/internal/testkit/toy"
	"sweep/cmd/sweep/lab"
	"sweep/sim"
)

// This line is all that the rest of sweep is told of the study.
func init() { catalog.Studies = append(catalog.Studies, toy.Kind) }

// The player wins 30% and the bonus, so the game is fair at a bonus of 0.2.
const experiment = `game = "coin"
games_per_cell = 5000
[grid]
bonus = [-0.3, 0.6]
[agents]
player = "weak"
[variants.weak]
policy = "arc"
params.rate = 0.3
[balance]
tolerance = 0.05 # 10,000 games bound a score to about 2.5 points
[bisect]
rounds = 6
`

func sweep(t *testing.T, games []*sim.Binding, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, notes testkit.LockedBuffer
	if status := cli.Run(t.Context(), args, nil, &out, &notes, games...); status != 0 {
		t.Fatalf("sweep %q: status %d\n%s", args, status, notes.String())
	}
	return out.String(), notes.String()
}

// bisect runs the study into the folder out.
func bisect(t *testing.T, out string, flags ...string) (stdout, stderr string) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "coin.toml")
	if err := os.WriteFile(file, []byte(experiment), 0o666); err != nil {
		t.Fatal(err)
	}
	return sweep(t, testkit.Games(""), append([]string{"bisect", file, "--out", out}, flags...)...)
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestAStudyGetsEveryFormat(t *testing.T) {
	out := t.TempDir()
	shown, notes := bisect(t, out, "--check")
	if !strings.Contains(shown, "The search ended at bonus=") {
		t.Errorf("the terminal got:\n%s", shown)
	}
	// The last round asks again for the games of all before it.
	if !strings.Contains(notes, "Played 35,000 games") || strings.Contains(notes, "reused") {
		t.Errorf("seven spans of 5,000 games should be played once each:\n%s", notes)
	}
	for format, file := range map[string]string{"csv": "bisect.csv", "json": "summary.json", "markdown": "summary.md"} {
		if printed, _ := bisect(t, out, "--format", format, "--no-plots"); printed != read(t, out, file) {
			t.Errorf("--format %s differs from %s", format, file)
		}
	}
	var summary struct{ Bisect []struct{ Bonus float64 } }
	if err := json.Unmarshal([]byte(read(t, out, "summary.json")), &summary); err != nil {
		t.Fatal(err)
	}
	if rounds := summary.Bisect; len(rounds) != 6 || math.Abs(rounds[5].Bonus-0.2) > 0.02 {
		t.Errorf("the rounds are %v", rounds)
	}
	if charts, _ := filepath.Glob(filepath.Join(out, "plots", "*.png")); len(charts) == 0 {
		t.Error("there are no charts")
	}
	if !strings.Contains(read(t, out, "report.html"), "The search ended") {
		t.Error("the page lacks the answer")
	}
}

func TestAStudyResumes(t *testing.T) {
	out := t.TempDir()
	want, _ := bisect(t, out, "--format", "json", "--no-plots")
	journal := filepath.Join(out, "store", "journal-0001.jsonl")
	whole := read(t, journal)
	if err := os.WriteFile(journal, []byte(whole[:len(whole)/2]), 0o666); err != nil {
		t.Fatal(err)
	}
	// A run that is killed has stored no answer either.
	if err := os.RemoveAll(filepath.Join(out, "store", "history")); err != nil {
		t.Fatal(err)
	}
	if part, err := lab.Open(t.Context(), out); err != nil || part.Complete {
		t.Errorf("half a journal opens as %+v, %v", part, err)
	}
	got, notes := bisect(t, out, "--format", "json", "--no-plots")
	if got != want || !strings.Contains(notes, "reused") {
		t.Errorf("%s\n%s", notes, got)
	}
	if _, notes := bisect(t, out, "--no-plots", "--fresh"); !strings.Contains(notes, "Played 35,000 games") {
		t.Errorf("--fresh: %s", notes)
	}
}

func TestInventedCellsAreReportedWithoutTheGameAndReplayed(t *testing.T) {
	out := t.TempDir()
	want, _ := bisect(t, out, "--format", "json", "--no-plots")
	if got, _ := sweep(t, nil, "report", out, "--format", "json", "--no-plots"); got != want {
		t.Errorf("report gives\n%s\nnot\n%s", got, want)
	}
	// The file has cells 1 and 2, and the six rounds invent 3 to 8.
	if shown, _ := sweep(t, testkit.Games(""), "replay", out, "--cell", "8", "--game", "9999"); !strings.Contains(shown, "cell 8") || !strings.Contains(shown, "Game over") {
		t.Errorf("replay shows:\n%s", shown)
	}
}

func TestAStudyRunsOnWorkers(t *testing.T) {
	server := natstest.Start(t)
	ctx, stop := context.WithCancel(t.Context())
	var worker sync.WaitGroup
	worker.Go(func() {
		cli.Run(ctx, []string{"worker", "--nats", server.URL()}, nil, io.Discard, io.Discard, testkit.Games("")...)
	})
	defer worker.Wait()
	defer stop()
	want, _ := bisect(t, t.TempDir(), "--format", "json", "--no-plots")
	if got, _ := bisect(t, t.TempDir(), "--format", "json", "--no-plots", "--nats", server.URL()); got != want {
		t.Errorf("workers give\n%s\nnot\n%s", got, want)
	}
}
