package rate_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sweep/cmd/sweep/cli"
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

func TestALeagueResumesAndIsReported(t *testing.T) {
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
}

var fiveAgents = league("race2", "", "", 1, spaced(5, 60)...)

// rater returns a command that plays a league into a folder, and gives ratings.csv.
func rater(t *testing.T, text string) func(out, games string, flags ...string) string {
	file := filepath.Join(t.TempDir(), "league.toml")
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return func(out, games string, flags ...string) string {
		return sweep(t, append([]string{"rate", file, "--out", out, "--games", games, "--format", "csv", "--no-plots"}, flags...)...)
	}
}

// editJournal rewrites the lines of a folder's journal.
func editJournal(t *testing.T, out string, number int, edit func(lines []string) []string) {
	path := filepath.Join(out, "store", fmt.Sprintf("journal-%04d.jsonl", number))
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	lines := edit(strings.SplitAfter(string(data), "\n"))
	if err := os.WriteFile(path, []byte(strings.Join(lines, "")), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestADamagedLineChangesNoGame(t *testing.T) {
	rate := rater(t, fiveAgents)
	for _, damaged := range []int{0, 1, 2, 30} {
		for _, stopped := range []bool{false, true} {
			out := t.TempDir()
			want := rate(out, "600")
			editJournal(t, out, 1, func(lines []string) []string {
				lines[damaged] = strings.Replace(lines[damaged], "kind", "kinX", 1)
				if stopped {
					return lines[:len(lines)*2/3]
				}
				return lines
			})
			if got := rate(out, "600"); got != want {
				t.Errorf("with line %d damaged, stopped %v:\n%s\nnot\n%s", damaged+1, stopped, got, want)
			}
		}
	}
}

func TestAFreshLeagueThatIsResumedIsAWholeOne(t *testing.T) {
	rate := rater(t, fiveAgents)
	want := rate(t.TempDir(), "1500")
	for _, tenths := range []int{1, 5} {
		out := t.TempDir()
		rate(out, "600")
		rate(out, "1500")
		rate(out, "1500", "--fresh")
		editJournal(t, out, 3, func(lines []string) []string { return lines[:len(lines)*tenths/10] })
		if got := rate(out, "1500"); got != want {
			t.Errorf("stopped after %d tenths:\n%s\nnot\n%s", tenths, got, want)
		}
	}
}

func TestABudgetThatWasUsedBeforeStillUsesEveryGame(t *testing.T) {
	rate, out := rater(t, fiveAgents), t.TempDir()
	rate(out, "600")
	rate(out, "1500")
	rate(out, "600")
	if said := sweep(t, "report", out, "--no-plots"); !strings.Contains(said, "1,500 games") {
		t.Error(said)
	}
}

func TestCheckPassesOnlyAProvedWinner(t *testing.T) {
	for text, want := range map[string]int{
		league("race2", "", "", 2000, 0, 200): 0,
		twins(1, 2000):                        3,
		// The stronger wins 64% of the games that finish, but might have lost all of the others.
		league("race2", "on_error = 'count'", "crash = 0.3", 2000, 0, 100): 3,
	} {
		file := filepath.Join(t.TempDir(), "league.toml")
		if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if status, out, said := command(t, "rate", file, "--check", "--out", t.TempDir(), "--no-plots"); status != want {
			t.Errorf("status %d, not %d, for\n%s\n%s%s", status, want, text, out, said)
		}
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
