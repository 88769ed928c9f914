package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"sweep/cmd/sweep/cli"
	"sweep/sim"
)

// coinProgram is a game whose odds rest on a data file and a variable, neither of which
// is part of its identity. It counts its games in plays.log, and when the file hold is
// there it waits for that to go at game 30, and then reads its odds again.
const coinProgram = `
import json, os, random, sys, time
def odds():
    return float(open("odds.txt").read()) + float(os.environ.get("COIN_BONUS", 0))
chance, plays = odds(), open("plays.log", "a", buffering=1)
for line in sys.stdin:
    m = json.loads(line)
    answer = {"id": m["id"]}
    if m["type"] == "play":
        if m["number"] == 30 and os.path.exists("hold"):
            open("waiting", "w").close()
            while os.path.exists("hold"):
                time.sleep(0.01)
            chance = odds()
        print(file=plays)
        wild = "wild" in sys.argv or "late" in sys.argv and m["number"] > 20
        roll = random.random() if wild else random.Random(m["seed"]).random()
        if m["settings"].get("size", 0) == 99:
            answer["error"] = "size must not be 99"
        else:
            answer.update(winners=["a" if roll < chance else "b"], end="done", metrics={"roll": roll})
    print(json.dumps(answer), flush=True)
`

const coinFile = `game = "external"
games_per_cell = 60
[external]
sides = ["a", "b"]
ends = ["done"]
metrics = ["roll"]
command = ["python3", "-S", "coin.py"]
`

func newCoin(t *testing.T, file string) bench {
	t.Helper()
	b := newBench(t, file)
	writeFile(t, b.dir, "coin.py", coinProgram)
	writeFile(t, b.dir, "odds.txt", "0.5")
	return b
}

func (b bench) plays(t *testing.T) int { return len(readFile(t, b.dir, "plays.log")) }

func (o output) wins(t *testing.T) string { return parseCSV(t, o.stdout)[0]["wins"] }

// inOrder fails the test unless standard error has the phrases in this order, each once.
func (o output) inOrder(t *testing.T, phrases ...string) output {
	t.Helper()
	rest := o.stderr
	for _, phrase := range phrases {
		var found bool
		if _, rest, found = strings.Cut(rest, phrase); !found || strings.Count(o.stderr, phrase) > 1 {
			t.Fatalf("%q is not once in its place in:\n%s", phrase, o.stderr)
		}
	}
	return o
}

func TestStaleGamesAreFoundWhenADataFileChanges(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile)
	fair := b.ask("run").want(t, 0, "Played 60 games").wins(t)
	writeFile(t, b.dir, "odds.txt", "1")

	sweep("replay", b.out).want(t, 2, "has changed")
	b.ask("run", "--dry-run").want(t, 0, "went differently").prints(t, "stored   0 games")
	if o := b.ask("run", "--reuse-stale").want(t, 0, "Played no games", "Code that has since changed"); o.wins(t) != fair {
		t.Errorf("--reuse-stale gave %s wins, and not the old %s", o.wins(t), fair)
	}
	if o := b.ask("run").want(t, 0).inOrder(t, "60 stored games could not be reused", "--reuse-stale", "Played 60 games"); o.wins(t) != "60" {
		t.Errorf("%s wins, want 60", o.wins(t))
	}
	if o := sweep("report", b.out, "--no-plots", "--format", "csv").want(t, 0); o.wins(t) != "60" {
		t.Errorf("the report has %s wins, want 60", o.wins(t))
	}
	sweep("replay", b.out).want(t, 0)

	// Undoing the change brings the old games back.
	writeFile(t, b.dir, "odds.txt", "0.5")
	if o := b.ask("run").want(t, 0, "cell 1 went differently", "perhaps odds.txt", "go their old way again", "Played no games"); o.wins(t) != fair {
		t.Errorf("%s wins, want the old %s", o.wins(t), fair)
	}
}

func TestStaleGamesAreFoundWhenAnImportedModuleChanges(t *testing.T) {
	needPython(t)
	b := newCoin(t, strings.Replace(coinFile, `"-S"`, `"-SB"`, 1)+"[balance]\ntolerance = 0.1")
	writeFile(t, b.dir, "coin.py", strings.Replace(coinProgram, "def odds():", "from rules import odds\ndef unused():", 1))
	writeFile(t, b.dir, "rules.py", "odds = lambda: 0.5")
	b.ask("balance", "--check").want(t, 0)
	writeFile(t, b.dir, "rules.py", "odds = lambda: 1")
	b.ask("balance", "--check").want(t, 3, "perhaps rules.py")
}

func TestStaleGamesAreToldOfFirstAndKeepTheirTables(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile)
	b.ask("run").want(t, 0)
	before := readFile(t, b.out, "summary.csv")
	writeFile(t, b.dir, "odds.txt", "1")
	run := start(t, b.dir, "run", "x.toml", "--out", b.out, "--games", "1e9", "--workers", "1")
	eventually(t, "a word of the stale games", func() bool { return strings.Contains(run.stderr.String(), "--reuse-stale") })
	run.kill()
	if readFile(t, b.out, "summary.csv") != before {
		t.Error("the table changed")
	}
}

func TestStaleGamesAreFoundWhenAVariableChanges(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile+"[balance]\ntolerance = 0.1")
	self, _ := os.Executable()
	check := func(bonus string) output {
		return startProgram(t, b.dir, []string{asSweep + "=1", "COIN_BONUS=" + bonus}, self, "balance", "x.toml", "--check", "--no-plots").wait()
	}
	check("0").want(t, 0)
	check("0.5").want(t, 3, "went differently")
}

func TestStaleCheckIsCheapUntilAFileChanges(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile+"[grid]\nsize = [1, 2]")
	b.ask("run", "--games", "500").want(t, 0)
	const probed = 4 * 8 // whether or not anything is stored
	before := b.plays(t)
	o := b.ask("run", "--games", "500").want(t, 0, "Played no games")
	if again := b.plays(t) - before - probed; again > 1000/50 || strings.Contains(o.stderr, "played again") {
		t.Errorf("%d of 1,000 games were played again:\n%s", again, o.stderr)
	}
	writeFile(t, b.dir, "notes.txt", "")
	b.ask("run", "--games", "500").want(t, 0, "notes.txt changed, so", "went the same way", "Played no games")
	if o := b.ask("run", "--games", "500"); strings.Contains(o.stderr, "notes.txt") {
		t.Errorf("it looked harder twice:\n%s", o.stderr)
	}
	// The usual check would most likely miss a change to so few games.
	writeFile(t, b.dir, "odds.txt", "0.53")
	b.ask("run", "--games", "500").want(t, 0, "Played 1,000 games")
}

func TestStaleGamesThatDoNotRepeatGoByTheirFiles(t *testing.T) {
	needPython(t)
	wild := strings.Replace(coinFile, `"coin.py"]`, `"coin.py", "wild"]`, 1)
	b := newCoin(t, wild)
	b.ask("run").want(t, 0, "differently on the same seed")
	b.ask("run").want(t, 0, "Played no games")
	writeFile(t, b.dir, "odds.txt", "1")
	b.ask("run").want(t, 0, "odds.txt changed", "cannot be checked", "Played 60 games")

	b = newCoin(t, wild+`files = ["coin.py"]`)
	b.ask("run").want(t, 0)
	writeFile(t, b.dir, "odds.txt", "1")
	b.ask("run").want(t, 0, "warning: odds.txt changed", "Use --fresh", "Played no games")
}

// editInMidRun changes a file while game 30 is being played.
func (b bench) editInMidRun(t *testing.T, name, text string) output {
	t.Helper()
	hold := writeFile(t, b.dir, "hold", "")
	run := start(t, b.dir, "run", "x.toml", "--out", b.out, "--no-plots", "--workers", "1")
	eventually(t, "game 30", func() bool {
		_, err := os.Stat(filepath.Join(b.dir, "waiting"))
		return err == nil
	})
	writeFile(t, b.dir, name, text)
	if err := os.Remove(hold); err != nil {
		t.Fatal(err)
	}
	return run.wait()
}

func TestStaleGamesOfAnEditInMidRunAreNeverReused(t *testing.T) {
	needPython(t)
	for _, files := range []string{"", `files = ["odds.txt"]`} {
		b := newCoin(t, coinFile+files)
		writeFile(t, b.dir, "odds.txt", "1")
		b.editInMidRun(t, "odds.txt", "0").want(t, 1, "odds.txt", "while the games were being played", "has no answer")
		writeFile(t, b.dir, "odds.txt", "1")
		if o := b.ask("run").want(t, 0, "Played 60 games"); o.wins(t) != "60" {
			t.Errorf("%s wins, want 60", o.wins(t))
		}
	}
	// An edit that shows in no game leaves an answer.
	b := newCoin(t, coinFile)
	b.editInMidRun(t, "coin.py", coinProgram+"# A comment.").want(t, 0, "may not all be of one version")
	writeFile(t, b.dir, "coin.py", coinProgram)
	b.ask("run").want(t, 0, "Played 60 games")
}

// Every new game is of the edited program, and every reused one of the program before.
func TestStaleGamesAreNotBlendedWithThoseOfAnEditAfterTheirCheck(t *testing.T) {
	needPython(t)
	for _, files := range []string{"", `files = ["odds.txt"]`} {
		b := newCoin(t, coinFile+files)
		writeFile(t, b.dir, "odds.txt", "1")
		b.ask("run", "--games", "29").want(t, 0)
		b.editInMidRun(t, "odds.txt", "0").want(t, 1, "odds.txt", "has no answer")
		if o := sweep("report", b.out, "--no-plots", "--format", "csv").want(t, 0); parseCSV(t, o.stdout)[0]["games"] == "60" {
			t.Errorf("the report blends them:\n%s", o.stdout)
		}
		if o := b.ask("run").want(t, 0); o.wins(t) != "0" {
			t.Errorf("%s wins, want 0", o.wins(t))
		}
	}
}

func TestStaleGamesThatDoNotRepeatWarnOfAnEditInMidRun(t *testing.T) {
	needPython(t)
	const blended = "may not all be of one version. "
	b := newCoin(t, coinFile+"repeatable = false")
	b.editInMidRun(t, "odds.txt", "1").want(t, 0, "odds.txt", blended+"The next run plays them again.")
	b.ask("run").want(t, 0, "Played 60 games")

	b = newCoin(t, coinFile+"repeatable = false\nfiles = ['coin.py']")
	b.editInMidRun(t, "odds.txt", "1").want(t, 0, "odds.txt", blended+"Use --fresh")
}

func TestStaleCheckPassesOverTheRunsFilesInTheCommandsOwnFolder(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile+"repeatable = false")
	b.out = b.dir
	b.ask("run").want(t, 0)
	b.ask("run", "--games", "70").want(t, 0, "Played 10 games")
	if o := b.ask("run", "--games", "70").want(t, 0, "Played no games"); strings.Contains(o.stderr, " changed") {
		t.Errorf("nothing has changed:\n%s", o.stderr)
	}
	writeFile(t, b.dir, "odds.txt", "1")
	b.ask("run").want(t, 0, "note: odds.txt changed", "Played 60 games")
}

func TestStaleGamesThatNowFailAreToldOfWithTheReason(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile)
	writeFile(t, b.dir, "coin.py", strings.Replace(coinProgram, `m["settings"].get("size", 0) == 99`, `m["number"] == 12 and chance != 0.5`, 1))
	b.ask("run").want(t, 0)
	writeFile(t, b.dir, "odds.txt", "0.500000001")
	o := b.ask("run").want(t, 1, "note: game 12 of cell 1 is stored, but failed when it was played again")
	note, _, _ := strings.Cut(o.stderr, "stored games could not be reused")
	contains(t, note, "size must not be 99")
}

func TestStaleGamesHadALongerTimeLimit(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile+"timeout = 60")
	b.ask("run").want(t, 0)
	writeFile(t, b.dir, "x.toml", coinFile+"timeout = 90")
	b.ask("run").want(t, 0, "Played no games")
	writeFile(t, b.dir, "x.toml", coinFile+"timeout = 30")
	b.ask("run").want(t, 0, "the timeout of `python3 -S coin.py` has gone from 1m30s to 30s", "Played 60 games")
	b.ask("run").want(t, 0, "Played no games")
}

// botFile has a bot that takes the first legal move, as the variants b0, b1 and so on.
func botFile(t *testing.T, bots int, moveTimeout string) bench {
	var names, variants string
	for i := range bots {
		names += fmt.Sprintf("'b%d', ", i)
		variants += fmt.Sprintf("variants.b%d = {command = ['python3', '-S', 'bot.py', '%[1]d'], move_timeout = '%s'}\n", i, moveTimeout)
	}
	b := newBench(t, "game = 'ctf'\ngames_per_cell = 4\ngrid.turn_limit = 2\nagents.attacker = ["+names+"]\n"+variants)
	writeFile(t, b.dir, "bot.py", readFile(t, projectRoot, "configs", "bots", "first.py"))
	return b
}

func TestStaleGamesOfABotHadALongerMoveTimeout(t *testing.T) {
	needPython(t)
	b := botFile(t, 1, "60s")
	b.ask("run").want(t, 0)
	writeFile(t, b.dir, "x.toml", strings.Replace(readFile(t, b.file), "60s", "30s", 1))
	b.ask("run").want(t, 0, "the move_timeout of `python3 -S bot.py 0` has gone from 1m0s to 30s", "Played 4 games")
}

func TestMoreCommandsThanWorkersKeepAreToldOf(t *testing.T) {
	t.Parallel()
	for bots, want := range map[int]bool{32: false, 33: true} {
		b := botFile(t, bots, "60s")
		writeFile(t, b.dir, "x.toml", strings.ReplaceAll(readFile(t, b.file), "python3", "no-such-program")) // the note comes first
		o := b.ask("run", "--workers", "8").want(t, 2)
		if strings.Contains(o.stderr, "each worker keeps 32 of these") != want {
			t.Errorf("with %d bots:\n%s", bots, o.stderr)
		}
	}
}

func TestStaleShardsAreNotMerged(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile)
	shard := func(n int) string {
		dir := filepath.Join(b.dir, fmt.Sprint("shard", n))
		b.ask("run", "--shard", fmt.Sprint(n, "/2"), "--out", dir).want(t, 0)
		return dir
	}
	merge := func(dirs ...string) output {
		return sweep(append([]string{"merge", "--out", b.out, "--no-plots", "--format", "csv"}, dirs...)...)
	}
	first, second := shard(1), shard(2)
	merge(first, second).want(t, 0)
	writeFile(t, b.dir, "odds.txt", "1")
	merge(first, shard(2)).want(t, 2, "played the same games differently")
	if o := merge(shard(1), second).want(t, 0); o.wins(t) != "60" {
		t.Errorf("%s wins, want 60", o.wins(t))
	}
	b.ask("run").want(t, 0, "Played no games")
}

func TestShardsOfAGameThatStopsRepeatingAfterTheProbeAreMerged(t *testing.T) {
	needPython(t)
	b := newCoin(t, strings.Replace(coinFile, `"coin.py"]`, `"coin.py", "late"]`, 1))
	merge := []string{"merge", "--out", b.out, "--no-plots"}
	for _, shard := range []string{"1", "2"} {
		dir := filepath.Join(b.dir, shard)
		b.ask("run", "--shard", shard+"/2", "--out", dir).want(t, 0)
		merge = append(merge, dir)
	}
	sweep(merge...).want(t, 0, "60 games")
}

func TestStaleGamesOfAGoGameThatReadsData(t *testing.T) {
	t.Parallel()
	var odds atomic.Int64 // stands for a file, or a package outside the game's Source
	flip := sim.Game[int, int]{
		Info:   sim.Info{Name: "flip", Sides: []sim.Side{{Name: "a"}, {Name: "b"}}, Ends: []string{"done"}},
		Source: os.DirFS(t.TempDir()),
		New: func(sim.Values) (sim.Loop[int, int], error) {
			return func(p *sim.Play[int, int]) sim.Result {
				if p.Rand.IntN(100) < int(odds.Load())+p.Agents[0].Act(nil) {
					return sim.Result{Winners: sim.Only(0)}
				}
				return sim.Result{Winners: sim.Only(1)}
			}, nil
		},
	}
	lean := sim.Policy[int, int]{
		Name: "lean", Source: flip.Source, Params: []sim.Param{sim.Int("by", 0, 0, 50, "added to the odds")},
		New: func(seat sim.Seat) (sim.Agent[int, int], error) {
			by := seat.Params.Int("by")
			return sim.Agent[int, int]{Act: func(*int) int { return by }}, nil
		},
	}
	b := newBench(t, "game = 'flip'\nmax_games = 1000\nagents = {a = 'v', b = 'lean'}\n[variants.v]\npolicy = 'lean'\nparams.by = [0, 50]")
	compare := func(out string) output {
		var stdout, stderr lockedBuffer
		args := []string{"compare", b.file, "--out", filepath.Join(b.dir, out), "--no-plots", "--format", "csv"}
		status := cli.Run(context.Background(), args, nil, &stdout, &stderr, sim.Bind(flip, lean))
		return output{stdout.String(), stderr.String(), status}.want(t, 0)
	}
	odds.Store(10)
	compare("out")
	compare("out").want(t, 0, "Played no games")
	odds.Store(100)
	// The differences between the agents are stored apart from their tallies.
	if got, want := compare("out").want(t, 0, "something that flip or a policy reads"), compare("empty"); got.stdout != want.stdout {
		t.Errorf("got\n%s\nand in an empty folder\n%s", got.stdout, want.stdout)
	}
}

func TestARefusedCellIsFoundBeforeTheFolderChanges(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile+"[grid]\nsize = [1, 2]")
	b.ask("run").want(t, 0)
	before := readFile(t, b.out, "summary.csv") + readFile(t, b.out, "store", "run.json")
	b.ask("run", "--set", "size=[1, 2, 99, 100]").want(t, 2, "cell 3 (size=99)", "size must not be 99", "Nothing was played")
	if readFile(t, b.out, "summary.csv")+readFile(t, b.out, "store", "run.json") != before {
		t.Error("the folder changed")
	}
}
