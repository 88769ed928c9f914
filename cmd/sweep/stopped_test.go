//go:build unix && full

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"sweep/cmd/sweep/cli"
)

// interrupt starts a run into dir, and stops it once it has stored some games.
func interrupt(t *testing.T, dir, file string, flags ...string) output {
	t.Helper()
	root, before := t.TempDir(), journalLines(dir)
	writeFile(t, root, "x.toml", file)
	p := start(t, root, append([]string{"run", "x.toml", "--out", dir, "--games", "1e9", "--workers", "1"}, flags...)...)
	eventually(t, "some stored blocks", func() bool { return journalLines(dir) > before+1 })
	return send(t, p, os.Interrupt).wait().want(t, 130)
}

func TestAnInterruptedRunKeepsItsRowsSoFar(t *testing.T) {
	dir := t.TempDir()
	interrupt(t, dir, "game = 'ctf'", "--per-game").want(t, 130, "games.csv has the rows of the games that this command played")
	summary := parseCSV(t, sweep("report", dir, "--no-plots", "--format", "csv").want(t, 0, "unfinished").stdout)
	if got, want := len(parseCSV(t, readFile(t, dir, "games.csv"))), int(summary[0].number(t, "games")); got != want {
		t.Errorf("games.csv has %d rows, and the store %d games", got, want)
	}
}

func TestAnInterruptedRunLeavesTheFilesThatItFound(t *testing.T) {
	dir, _ := runFile(t, "run", smallGrid, "--per-game")
	before := results(t, dir)
	interrupt(t, dir, "game = 'ctf'\nseed = 5", "--per-game").want(t, 130, "games.unfinished.csv has the rows")
	before["games.unfinished.csv"] = readFile(t, dir, "games.unfinished.csv")
	sameFiles(t, results(t, dir), before)
}

func TestReportAfterAStoppedRunWithNoGamesGivesTheAnswerBefore(t *testing.T) {
	dir, first := runFile(t, "run", smallGrid)
	before := results(t, dir)
	// The first stores no game of its own, and the second also retires the old ones.
	for _, flags := range [][]string{{"--seed", "7"}, {"--fresh"}} {
		runInto(t, dir, "run", smallGrid, append(flags, "--time", "1ns")...).want(t, 0)
		got := sweep("report", dir, "--no-plots").want(t, 0, "stopped before it had any games, so this is the answer before it")
		if got.stdout != first.stdout {
			t.Errorf("got\n%s\nwant\n%s", got.stdout, first.stdout)
		}
		sameFiles(t, results(t, dir), before)
		sweep("diff", dir+"@1", dir, "--check").want(t, 2, "holds no games", "the last finished answer is "+dir+"@1")
	}
	runInto(t, dir, "run", smallGrid).want(t, 0, "Played 1,800 games")
}

func TestReportAfterAStoppedRunGivesItsUnfinishedAnswer(t *testing.T) {
	dir, first := runFile(t, "run", smallGrid, "--format", "csv")
	runInto(t, dir, "run", smallGrid, "--games", "400").want(t, 0)
	interrupt(t, dir, "game = 'battleship'")
	sweep("diff", dir).want(t, 2, "has no answer", "sweep diff "+dir+"@1 "+dir+"@2")
	sweep("report", dir, "--no-plots").want(t, 0, "unfinished", "the last finished answer is "+dir+"@2").prints(t, "battleship")
	contains(t, logOf(t, dir)[2]["headline"], "(Unfinished.)")
	sweep("report", dir+"@1", "--format", "csv").want(t, 0).prints(t, first.stdout)
}

func TestReportRestoresTheExperimentButLeavesAnEditedOne(t *testing.T) {
	dir, _ := runFile(t, "run", smallGrid)
	want := snapshot(t, dir, false)
	if err := os.Remove(filepath.Join(dir, "experiment.toml")); err != nil {
		t.Fatal(err)
	}
	sweep("report", dir, "--no-plots").want(t, 0)
	sameFiles(t, snapshot(t, dir, false), want)

	writeFile(t, dir, "experiment.toml", "mine")
	writeFile(t, dir, "summary.md", "my notes")
	sweep("report", dir, "--no-plots").want(t, 0, "is kept as summary.yours.md")
	if readFile(t, dir, "experiment.toml") != "mine" || readFile(t, dir, "summary.yours.md") != "my notes" {
		t.Error("an edit was lost")
	}
}

func TestTimeStopsEveryStudyAndNoCheckPassesThen(t *testing.T) {
	// The games are far too many to finish.
	const file = "game = 'ctf'\n[agents]\nattacker = ['textbook', 'twin']\n[variants.twin]\npolicy = 'textbook'\n[compare]\nbaseline = 'twin'"
	for command, c := range map[string]struct {
		flags  []string
		status int
	}{
		"run":     {[]string{"--games", "1e12"}, 0},
		"balance": {[]string{"--games", "1e12", "--check", "--fresh"}, 3},
		"compare": {[]string{"--games", "1e12", "--check", "--fresh"}, 3},
	} {
		// The time is up at once, whatever the machine's speed.
		dir, o := runFile(t, command, file, append(c.flags, "--time", "1ns")...)
		o.want(t, c.status, "The time is up. Run the same command", "too few games finished")
		if _, err := os.Stat(filepath.Join(dir, "summary.csv")); err == nil {
			t.Errorf("%s wrote a table of no games", command)
		}
	}
	for _, bad := range []string{"10", "0s", "-1m", "soon"} {
		_, o := runFile(t, "run", file, "--time", bad)
		o.want(t, 2, "such as 90s, 10m or 1h30m")
	}
}

func TestTheCommandThatFinishesACheckIsACheck(t *testing.T) {
	const file = "game = 'ctf'\ngrid.ammo = [1, 2]"
	dir, _ := runFile(t, "balance", strings.Replace(file, "[1, 2]", "1", 1))
	o := runInto(t, dir, "balance", file, "--check", "--time", "1ns").want(t, 3, "To finish it")
	for _, said := range []string{o.stderr, sweep("report", dir, "--no-plots").want(t, 0).stderr} {
		if !regexp.MustCompile(`sweep balance .* --check`).MatchString(said) {
			t.Errorf("it says:\n%s", said)
		}
	}
}

func TestTimeReportsWhatIsPlayedAndRunningAgainGoesOn(t *testing.T) {
	const file = "game = 'ctf'"
	dir, _ := runFile(t, "run", file, "--games", "100")
	finished := readFile(t, dir, "summary.csv")
	games := 100.0
	eventually(t, "a timed run to add games", func() bool {
		o := runInto(t, dir, "run", file, "--games", "1e12", "--time", "100ms", "--format", "csv").want(t, 0, "The time is up")
		now := parseCSV(t, o.stdout)[0].number(t, "games")
		if now < games || !strings.Contains(o.stderr, "unfinished") || o.stdout != readFile(t, dir, "summary.csv") {
			t.Fatalf("after %v games:\n%s%s", games, o.stdout, o.stderr)
		}
		added := games > 100 && now > games
		games = now
		return added
	})
	if sweep("report", dir+"@1", "--format", "csv").want(t, 0).stdout != finished {
		t.Error("the finished table is lost")
	}
	runInto(t, dir, "run", file, "--games", "100", "--time", "1h").want(t, 0, "Played no games")
	if readFile(t, dir, "summary.csv") != finished {
		t.Error("a run that finishes in time is not like any other")
	}
}

// A nosyWriter calls look before its first write, which then fails.
type nosyWriter struct{ look func() }

func (w nosyWriter) Write([]byte) (int, error) {
	w.look()
	return 0, os.ErrClosed
}

func TestTheTableComesBeforeThePlotsAndAClosedPipeLosesNone(t *testing.T) {
	dir := t.TempDir()
	has := func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	}
	stdout := nosyWriter{func() {
		if !has("summary.csv") || has("plots") || has("store/samples") {
			t.Error("the table did not come between the tables and the plots")
		}
	}}
	var stderr lockedBuffer
	file := writeFile(t, t.TempDir(), "x.toml", "game = 'ctf'\ngames_per_cell = 5")
	status := cli.Run(t.Context(), []string{"run", file, "--out", dir}, nil, stdout, &stderr, games()...)
	if status != 1 || !has("report.html") || !has("store/samples") {
		t.Errorf("exit status %d:\n%s", status, stderr.String())
	}
}
