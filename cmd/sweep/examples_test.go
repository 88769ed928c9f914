//go:build full

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func manualPage(t *testing.T, name string) string {
	return strings.ReplaceAll(readFile(t, projectRoot, "docs", name), "\r\n", "\n")
}

// consoleSteps returns each command of a page's console blocks, with the lines under it.
func consoleSteps(page string) (steps []string) {
	for _, block := range fencedBlock.FindAllStringSubmatch(page, -1) {
		if block[1] == "console" {
			steps = append(steps, strings.Split("\n"+block[2], "\n$ sweep ")[1:]...)
		}
	}
	return steps
}

// printsAsShown runs a step, whose output must have each line under it, in order. If the
// step discards its standard output, those lines are of its standard error.
func printsAsShown(t *testing.T, dir, step string, flags ...string) {
	t.Helper()
	command, shown, _ := strings.Cut(step, "\n")
	command, discards := strings.CutSuffix(command, " >/dev/null")
	o := start(t, dir, append(shellWords(command), flags...)...).wait().want(t, 0)
	printed := o.stdout
	if discards {
		printed = o.stderr
	}
	wantLines(t, command, clockReading.ReplaceAllString(printed, "TIME"), clockReading.ReplaceAllString(shown, "TIME"))
}

// clockReading matches the time of an answer in the log, and how long games took.
var clockReading = regexp.MustCompile(`\d{4}-\d\d-\d\d \d\d:\d\d|in [^(\n]+ \([\d,.]+ a second\)`)

// shellWords splits a command whose quotes hold no spaces.
func shellWords(command string) []string {
	return strings.Fields(strings.NewReplacer(`'`, "", `"`, "").Replace(command))
}

// wantLines fails unless a command printed each line that is shown, in order, however
// it was spaced or wrapped.
func wantLines(t *testing.T, command, printed, shown string) {
	t.Helper()
	flat := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	rest := flat(printed)
	for line := range strings.Lines(shown) {
		var found bool
		_, rest, found = strings.Cut(rest, flat(line))
		if !found {
			t.Fatalf("%s does not print\n%s\nbut\n%s", command, line, printed)
		}
	}
}

var drawsNothing = regexp.MustCompile(`^(diff|log|init|check) `)

func TestTheManualsWorkedExamplesPrintWhatTheyShow(t *testing.T) {
	needPython(t)
	pages := []string{
		"guide/balance.md", "guide/compare.md", "guide/diff.md", "guide/audit.md", "guide/explain.md", "guide/rate.md",
		"guide/import.md", "guide/history.md", "guide/patch.md",
		"games/ctf.md", "games/battleship.md", "games/duel.md", "games/bots.md", "games/outcomes.md", "games/external-games.md",
		"reference/commands.md", "reference/experiments.md", "reference/statistics.md", "reference/report.md",
		"reference/charts.md", "reference/reuse.md",
	}
	for _, name := range pages {
		t.Run(name, func(t *testing.T) {
			page, dir := manualPage(t, name), t.TempDir()
			if err := os.CopyFS(filepath.Join(dir, "configs"), os.DirFS(filepath.Join(projectRoot, "configs"))); err != nil {
				t.Fatal(err)
			}
			for _, file := range regexp.MustCompile("(?s)```toml\n# (\\w+\\.toml)\n(.*?)```").FindAllStringSubmatch(page, -1) {
				writeFile(t, dir, file[1], file[2])
			}
			steps := consoleSteps(page)
			if len(steps) == 0 {
				t.Error("it has no worked example")
			}
			for _, step := range steps {
				if drawsNothing.MatchString(step) {
					printsAsShown(t, dir, step)
				} else {
					printsAsShown(t, dir, step, "--no-plots")
				}
			}
		})
	}
}

func TestTheManualWalksFromASimulatorToAChart(t *testing.T) {
	needPython(t)
	page, dir := manualPage(t, "games/simulators.md"), t.TempDir()
	experiment := regexp.MustCompile("(?s)```toml\n(.*?)```").FindStringSubmatch(page)[1]
	if lines := strings.Count(experiment, "\n"); lines >= 10 {
		t.Errorf("the experiment takes %d lines", lines)
	}
	writeFile(t, dir, "siege.toml", experiment)
	writeFile(t, dir, "siege.py", readFile(t, projectRoot, "configs", "siege", "siege.py"))

	// Python starts for every game, so the run is cut short, and its table not compared.
	steps := consoleSteps(page)
	run, _, _ := strings.Cut(steps[0], "\n")
	printsAsShown(t, dir, run, "--games", "3")
	contains(t, readFile(t, dir, "results", "siege", "plots", "win_rate.svg"), "attackers")
	printsAsShown(t, dir, steps[1])
}
