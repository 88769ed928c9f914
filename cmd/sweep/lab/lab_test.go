package lab_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"sweep/cmd/sweep/cli"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/cmd/sweep/lab"
	"sweep/sim"
)

var coins = lab.New(testkit.Games("")...)

const grid = "game = 'coin'\ngames_per_cell = 2000\n[grid]\nbonus = [-0.2, 0.2]\n"

func ask(t *testing.T, q lab.Question) *lab.Answer {
	t.Helper()
	answer, err := coins.Ask(t.Context(), q)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func scores(a *lab.Answer) (all []float64) {
	for row := range a.Table("summary").Rows {
		all = append(all, row.Float("score"))
	}
	return all
}

func TestATestCanGateOnBalance(t *testing.T) {
	for bonus, fair := range map[float64]bool{0: true, 0.1: false} {
		answer := ask(t, lab.Question{Study: "balance", TOML: grid, Set: sim.Values{"bonus": sim.NumberValue(bonus)}})
		if passes := answer.Failure == ""; passes != fair || !answer.Complete {
			t.Errorf("bonus %v: failure %q, findings %q", bonus, answer.Failure, answer.Findings)
		}
	}
}

func TestAFolderIsReusedAndOpensWithoutItsGame(t *testing.T) {
	out := t.TempDir()
	first := ask(t, lab.Question{Study: "run", TOML: grid, Out: out})
	if got := scores(first); first.Played != 4000 || len(got) != 2 || got[0] > 0.35 || got[1] < 0.65 {
		t.Errorf("played %d games, for the scores %v", first.Played, got)
	}
	longer := ask(t, lab.Question{Study: "run", TOML: grid, Out: out, Games: 3000})
	if longer.Played != 2000 || longer.Reused != 4000 {
		t.Errorf("played %d games and reused %d", longer.Played, longer.Reused)
	}
	opened, err := lab.Open(t.Context(), out)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(scores(opened), scores(longer)) || !slices.Equal(opened.Findings, longer.Findings) || opened.Played != 0 {
		t.Errorf("opened %q, after %q", opened.Findings, longer.Findings)
	}
}

func TestTheCommandWritesTheSameFiles(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "coin.toml")
	if err := os.WriteFile(file, []byte(grid), 0o666); err != nil {
		t.Fatal(err)
	}
	ask(t, lab.Question{Study: "run", File: file, Out: filepath.Join(dir, "lab")})
	var output bytes.Buffer
	args := []string{"run", file, "--no-plots", "--out", filepath.Join(dir, "cli")}
	if status := cli.Run(t.Context(), args, nil, &output, &output, testkit.Games("")...); status != 0 {
		t.Fatal(output.String())
	}
	for _, name := range []string{"summary.csv", "summary.json", "summary.md"} {
		ours, _ := os.ReadFile(filepath.Join(dir, "lab", name))
		theirs, _ := os.ReadFile(filepath.Join(dir, "cli", name))
		if len(ours) == 0 || !bytes.Equal(ours, theirs) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestSetKeepsTextAsText(t *testing.T) {
	const note = `[1, 2] "quoted"`
	answer := ask(t, lab.Question{Study: "run", TOML: "game = 'coin'", Games: 10, Set: sim.Values{"note": sim.TextValue(note)}})
	rows := slices.Collect(answer.Table("summary").Rows)
	if len(rows) != 1 || rows[0].Text("note") != note {
		t.Errorf("got %v", rows)
	}
}

func TestBadQuestionsSayWhatIsWrong(t *testing.T) {
	for says, q := range map[string]lab.Question{
		"needs a File":           {Study: "run"},
		`did you mean "balance"`: {Study: "balanse", TOML: grid},
		`no switch called "bst"`: {Study: "compare", TOML: grid, Switches: []string{"bst"}},
		"experiment.toml:3":      {Study: "run", TOML: "game = 'coin'\n[grid]\nbonsu = 1"},
		"no such file":           {Study: "run", File: filepath.Join(t.TempDir(), "absent.toml")},
	} {
		if _, err := coins.Ask(t.Context(), q); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("want %q, got %v", says, err)
		}
	}
}

func TestAnEndedContextStopsAQuestion(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := coins.Ask(ctx, lab.Question{Study: "run", TOML: grid, Games: 1e12}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestOneLabAnswersSeveralQuestionsAtOnce(t *testing.T) {
	want := scores(ask(t, lab.Question{Study: "run", TOML: grid}))
	var asking sync.WaitGroup
	for workers := 1; workers <= 4; workers++ {
		asking.Go(func() {
			answer, err := coins.Ask(t.Context(), lab.Question{Study: "run", TOML: grid, Workers: workers})
			if err != nil || !slices.Equal(scores(answer), want) {
				t.Errorf("on %d workers: %v, %v", workers, answer, err)
			}
		})
	}
	asking.Wait()
}
