package rate_test

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"sweep/cmd/sweep/cli"
	"sweep/cmd/sweep/internal/testkit/natstest"
)

// command returns the exit status, standard output and standard error.
func command(t *testing.T, args ...string) (status int, out, said string) {
	t.Helper()
	var printed bytes.Buffer
	notes, err := os.Create(filepath.Join(t.TempDir(), "notes")) // which goroutines may share
	if err != nil {
		t.Fatal(err)
	}
	defer notes.Close()
	status = cli.Run(t.Context(), args, nil, &printed, notes, races()...)
	noted, err := os.ReadFile(notes.Name())
	if err != nil {
		t.Fatal(err)
	}
	return status, printed.String(), string(noted)
}

// sweep returns the standard output of a command that must succeed.
func sweep(t *testing.T, args ...string) string {
	t.Helper()
	status, out, said := command(t, args...)
	if status != 0 {
		t.Fatalf("sweep %q: status %d\n%s", args, status, said)
	}
	return out
}

func TestALeagueResumesIsReportedAndRunsOnWorkers(t *testing.T) {
	file, out := filepath.Join(t.TempDir(), "league.toml"), t.TempDir()
	if err := os.WriteFile(file, []byte(league("race4", "", "places = 1", 1, spaced(5, 60)...)), 0o666); err != nil {
		t.Fatal(err)
	}
	rate := func(out string, flags ...string) string {
		return sweep(t, append([]string{"rate", file, "--out", out, "--games", "2000", "--anchor", "r(elo=0)=1500", "--format", "json", "--no-plots"}, flags...)...)
	}
	want := rate(out)
	if !strings.Contains(want, `"rating": 1500, "rating_low": 1500`) {
		t.Errorf("no anchor holds in\n%.2000s", want)
	}
	if sweep(t, "report", out, "--format", "json", "--no-plots") != want {
		t.Error("report gives another answer")
	}

	journal := filepath.Join(out, "store", "journal-0001.jsonl")
	info, err := os.Stat(journal)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(journal, info.Size()/2); err != nil {
		t.Fatal(err)
	}
	// A run that is killed has stored no answer either.
	if err := os.RemoveAll(filepath.Join(out, "store", "history")); err != nil {
		t.Fatal(err)
	}
	if part := sweep(t, "report", out, "--format", "json", "--no-plots"); !strings.Contains(part, "unfinished") {
		t.Errorf("half a journal gives\n%.2000s", part)
	}
	if rate(out) != want || rate(out, "--fresh") != want {
		t.Error("resuming, or --fresh, gives another answer")
	}

	// With a sixth agent, the budget is spent and yet there are games to play.
	if plan := rate(out, "--dry-run", "--set", "r.elo=[-120, -60, 0, 60, 120, 180]"); !strings.Contains(plan, "stored   2,000 games\nto play  1,") {
		t.Errorf("--dry-run says\n%s", plan)
	}

	server := natstest.Start(t)
	ctx, stop := context.WithCancel(t.Context())
	var worker sync.WaitGroup
	worker.Go(func() {
		cli.Run(ctx, []string{"worker", "--nats", server.URL()}, nil, io.Discard, io.Discard, races()...)
	})
	defer worker.Wait()
	defer stop()
	if rate(t.TempDir(), "--nats", server.URL()) != want {
		t.Error("workers give another answer")
	}
}

func TestOnlyALeagueReadsThePlacesOfAnExternalGame(t *testing.T) {
	file, out := filepath.Join(t.TempDir(), "league.toml"), t.TempDir()
	text := `game = "external"
[external]
protocol = "once"
command = ["sh", "-c", "echo winner=a places=Paris,Rome", "{seed}", "{a}", "{b}"]
sides = ["a", "b"]
policies = ["x", "y"]
[rate]
agents = ["x", "y"]
`
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	sweep(t, "run", file, "--out", out, "--games", "2", "--no-plots")
	if status, _, said := command(t, "rate", file, "--out", t.TempDir(), "--games", "20", "--no-plots"); status == 0 || !strings.Contains(said, `"places" has "Paris"`) {
		t.Errorf("rate says\n%s", said)
	}
}
