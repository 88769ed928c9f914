//go:build unix && full

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// stopInMidRun stops a run in game 50, with the games before it stored.
func (b bench) stopInMidRun(t *testing.T, flags ...string) {
	t.Helper()
	send(t, b.held(t, flags...), syscall.SIGTERM).wait().want(t, 130)
	remove(t, b.dir, ".hold")
}

func TestAStoppedRunOfAProgramResumesUnlessItsFolderHasChanged(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile)
	b.stopInMidRun(t)
	b.ask("run").wantWins(t, newCoin(t, coinFile).ask("run").wins(t), "; reused")

	b = newCoin(t, coinFile)
	b.stopInMidRun(t)
	writeFile(t, b.dir, "odds.txt", "1")
	b.ask("run").wantWins(t, "60", "odds.txt", "Played 60 games")
}

func TestARunThatIsStoppedToBeVouchedForHasLostNothing(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile)
	wins := b.ask("run").want(t, 0).wins(t)
	b.stopInMidRun(t)
	b.ask("run", "--reuse").wantWins(t, wins, "Played no games")
}

func TestReportGivesNoAnswerAfterAnEditInMidRunAndAStop(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile)
	run := b.held(t, "--games", "1e9")
	writeFile(t, b.dir, "odds.txt", "1")
	remove(t, b.dir, ".hold")
	eventually(t, "a warning", func() bool { return strings.Contains(run.stderr.String(), "odds.txt changed in mid-run") })
	send(t, run, syscall.SIGTERM).wait().want(t, 130, noAnswer)
	sweep("report", b.out).want(t, 2, "odds.txt "+noAnswer)
}

// engineThatGivesTheWinTo returns a folder with a program called engine.
func engineThatGivesTheWinTo(t *testing.T, side string) string {
	dir := t.TempDir()
	script := fmt.Sprintf("#!/bin/sh\necho '{\"winners\": [\"%s\"]}'\n", side)
	if err := os.WriteFile(filepath.Join(dir, "engine"), []byte(script), 0o777); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestACommandIsFoundOnThePathOfItsEnvAndKnownByWhatIsFound(t *testing.T) {
	const file = "game = 'external'\ngames_per_cell = 5\n[external]\nprotocol = 'once'\nsides = ['a', 'b']\ncommand = ['engine', '{seed}']\n" + vouched
	b, winner, loser := newBench(t, file), engineThatGivesTheWinTo(t, "a"), engineThatGivesTheWinTo(t, "b")
	run := func(path string) output {
		return startWith(t, b.dir, []string{"PATH=" + path}, "run", "x.toml", "--no-plots", "--format", "csv").wait()
	}
	run(winner).wantWins(t, "5")
	run(loser).wantWins(t, "0", "the program that PATH gives")
	writeFile(t, b.dir, "x.toml", file+fmt.Sprintf("env.PATH = %q", winner))
	run(loser).wantWins(t, "5")
}

// Each of these makes a coinProgram write beside itself.
var writingCoins = map[string]string{
	"appending":       strings.Replace(coinProgram, "        wild =", "        print(m['number'], file=open('games.txt', 'a'))\n        wild =", 1),
	"a file per game": strings.Replace(coinProgram, "        wild =", "        print(os.getpid(), file=open('game-%d.txt' % m['number'], 'w'))\n        wild =", 1),
	"at exit":         coinProgram + "print(os.getpid(), file=open('totals.txt', 'w'))\n",
}

func TestAProgramThatWritesBesideItselfNeedsNoSetUp(t *testing.T) {
	needPython(t)
	wins := newCoin(t, coinFile).ask("run").wins(t)
	for how, check := range map[string]func(*testing.T, bench){
		"twice over": func(t *testing.T, b bench) {
			b.ask("run").wantWins(t, wins)
			b.ask("run", "--workers", "2").wantWins(t, wins, "Played 60 games")
			b.ask("run", "--reuse").wantWins(t, wins, "Played no games")
			sweep("replay", b.out).want(t, 0)
		},
		"resumed": func(t *testing.T, b bench) {
			b.stopInMidRun(t)
			b.ask("run").wantWins(t, wins, "; reused")
		},
		"in shards": func(t *testing.T, b bench) {
			merge := []string{"merge", "--out", b.out, "--no-plots", "--format", "csv", playShard(t, b.dir, "1", "1/2"), playShard(t, b.dir, "2", "2/2")}
			sweep(merge...).wantWins(t, wins)
		},
		"on a cluster": func(t *testing.T, b bench) {
			f := newFarm(t, coinFile)
			f.dir = b.dir
			f.workerIn(f.copy())
			f.coordinator("run", "--format", "csv").wait().wantWins(t, wins)
			f.workerIn(f.dir)
			f.coordinator("run", "--format", "csv").wait().wantWins(t, wins, "Played 60 games")
		},
	} {
		for name, program := range writingCoins {
			t.Run(name+", "+how, func(t *testing.T) {
				t.Parallel()
				b := newCoin(t, coinFile)
				writeFile(t, b.dir, "coin.py", program)
				check(t, b)
			})
		}
	}
}

func TestAFileThatAProgramWritesTooSeldomForItsTrialIsNoEdit(t *testing.T) {
	needPython(t)
	b := newBench(t, "game = 'external'\ngames_per_cell = 300\n[external]\nsides = ['a', 'b']\nends = ['done']\ncommand = ['python3', '-S', 'game.py']")
	writeFile(t, b.dir, "game.py", `
import json, sys, time
for count, line in enumerate(sys.stdin):
    if count % 100 == 99:
        open("stats.json", "w").write(str(time.time()))
    print(json.dumps({"id": json.loads(line)["id"], "winners": ["a"], "end": "done"}), flush=True)
`)
	writeFile(t, b.dir, "stats.json", "from another day")
	b.ask("run", "--workers", "1").want(t, 0, "whether stats.json is the run's own output", "Played 300 games")
	if o := b.ask("run", "--workers", "1").want(t, 0); strings.Contains(o.stderr, "own output") {
		t.Errorf("it had to find that out again:\n%s", o.stderr)
	}
}

func TestWhatTeeMakesOfSweepsOutputIsNoPartOfAProgram(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile)
	self, _ := os.Executable()
	piped := func(command string) output {
		return startProgram(t, b.dir, []string{asSweep + "=1"}, "sh", "-c", `: >new.txt; "$0" `+command, self).wait()
	}
	contains(t, piped("run x.toml --no-plots 2>&1 | tee new.txt").stdout, "Played 60 games")
	contains(t, piped("run x.toml --no-plots --reuse 2>&1 | tee new.txt").stdout, "Played no games")
	writeFile(t, b.dir, "old.txt", "from another day")
	contains(t, piped("run x.toml --no-plots 2>&1 | tee -a old.txt").stdout, "Wrote tables")
}
