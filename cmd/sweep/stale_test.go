//go:build full

package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"sweep/cmd/sweep/cli"
	"sweep/sim"
)

// coinProgram is a game whose odds rest on a data file and a variable. When the file .hold
// is there it waits for that to go at game 50, which no trial or control reaches, and then
// reads its odds again.
const coinProgram = `
import json, os, random, sys, time
def odds():
    return float(open("odds.txt").read()) + float(os.environ.get("COIN_BONUS", 0))
chance = odds()
for line in sys.stdin:
    m = json.loads(line)
    answer = {"id": m["id"]}
    if m["type"] == "play":
        if m["number"] == 50 and os.path.exists(".hold"):
            open(".waiting", "w").close()
            while os.path.exists(".hold"):
                time.sleep(0.01)
            chance = odds()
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

// vouched ends a coinFile whose finished games may be reused.
const vouched = "reuse = 'folder'\n"

func newCoin(t *testing.T, file string) bench {
	t.Helper()
	b := newBench(t, file)
	writeFile(t, b.dir, "coin.py", coinProgram)
	writeFile(t, b.dir, "odds.txt", "0.5")
	return b
}

func (o output) wins(t *testing.T) string { return parseCSV(t, o.stdout)[0]["wins"] }

// wantWins fails the test unless the command gave an answer with so many wins in its first cell.
func (o output) wantWins(t *testing.T, wins string, phrases ...string) {
	t.Helper()
	if got := o.want(t, 0, phrases...).wins(t); got != wins {
		t.Errorf("%s wins, want %s\n%s", got, wins, o.stderr)
	}
}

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

func TestAFinishedRunsGamesAreReusedOnlyOnTheUsersWord(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile)
	wins := b.ask("run").want(t, 0, "Played 60 games").wins(t)
	b.ask("run").wantWins(t, wins, "the games of a finished run are not reused", "--reuse", "Played 60 games")
	b.ask("run", "--reuse", "--games", "70").want(t, 0, "Played 10 games", "reused 60")
	writeFile(t, b.dir, "x.toml", coinFile+vouched)
	b.ask("run").wantWins(t, wins, "Played no games")
}

func TestTheSuggestedCommandKeepsTheGames(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile)
	start(t, b.dir, "run", "x.toml").wait().want(t, 0)
	const next = "balance ../../x.toml --reuse --out ."
	contains(t, readFile(t, b.dir, "results", "x", "report.html"), "sweep "+next+"</code>")
	start(t, filepath.Join(b.dir, "results", "x"), strings.Fields(next)...).wait().want(t, 0, "reused 60 stored games")
}

func TestStaleGamesAreFoundWhenADataFileChanges(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile+vouched)
	fair := b.ask("run").want(t, 0, "Played 60 games").wins(t)
	writeFile(t, b.dir, "odds.txt", "1")

	sweep("replay", b.out).want(t, 2, "has changed (odds.txt)")
	b.ask("run", "--dry-run").want(t, 0).prints(t, "stored   0 games")
	b.ask("run").inOrder(t, "60 stored games could not be reused", "odds.txt", "--reuse-stale", "Played 60 games").wantWins(t, "60")
	sweep("report", b.out, "--no-plots", "--format", "csv").wantWins(t, "60")
	sweep("replay", b.out).want(t, 0)

	// Undoing the change brings the old games back.
	writeFile(t, b.dir, "odds.txt", "0.5")
	b.ask("run").wantWins(t, fair, "Played no games")
}

func TestStaleGamesServeOnRequest(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile)
	fair := b.ask("run").want(t, 0).wins(t)
	writeFile(t, b.dir, "odds.txt", "1")
	b.ask("run", "--reuse-stale").wantWins(t, fair, "Played no games", "Code that has since changed")
	b.ask("run", "--reuse").wantWins(t, "60", "Played 60 games")
}

func TestStaleGamesAreFoundWhenAnEditChangesOneGameOfOneCell(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile+vouched+"[grid]\nsize = [1, 2, 3]")
	writeFile(t, b.dir, "coin.py", strings.Replace(coinProgram, "roll < chance", `[m["settings"]["size"], m["number"]] == json.load(open("cards/lucky.json"))`, 1))
	writeFile(t, b.dir, "cards/lucky.json", "[0, 57]")
	parseCSV(t, b.ask("run").want(t, 0).stdout)[2].columns(t, "wins=0")
	writeFile(t, b.dir, "cards/lucky.json", "[3, 57]")
	parseCSV(t, b.ask("run").want(t, 0, "cards/lucky.json").stdout)[2].columns(t, "wins=1")
}

func TestStaleGamesAreFoundWhenAnImportedModuleChanges(t *testing.T) {
	needPython(t)
	b := newCoin(t, strings.Replace(coinFile, `"-S"`, `"-SB"`, 1)+vouched+"[balance]\ntolerance = 0.1")
	writeFile(t, b.dir, "coin.py", strings.Replace(coinProgram, "def odds():", "from rules import odds\ndef unused():", 1))
	writeFile(t, b.dir, "rules.py", "odds = lambda: 0.5")
	b.ask("balance", "--check").want(t, 0)
	writeFile(t, b.dir, "rules.py", "odds = lambda: 1")
	b.ask("balance", "--check").want(t, 3, "rules.py")
}

func TestStaleGamesAreToldOfFirstAndKeepTheirTables(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile+vouched)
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
	for ending, says := range map[string]string{"": "are not reused", vouched: "went differently"} {
		b := newCoin(t, coinFile+ending+"[balance]\ntolerance = 0.1")
		check := func(bonus string) output {
			return startWith(t, b.dir, []string{"COIN_BONUS=" + bonus}, "balance", "x.toml", "--check", "--no-plots").wait()
		}
		check("0").want(t, 0)
		check("0.5").want(t, 3, says)
	}
	b := newCoin(t, coinFile+vouched+"env.COIN_BONUS = '0'")
	b.ask("run").want(t, 0)
	writeFile(t, b.dir, "x.toml", coinFile+vouched+"env.COIN_BONUS = '0.000001'")
	b.ask("run").want(t, 0, "Played 60 games")
}

func TestGamesThatDoNotRepeatArePlayedAgainAfterAnEditOutsideTheirFolder(t *testing.T) {
	needPython(t)
	// One says that it does not repeat, and the other is seen not to.
	for _, file := range []string{coinFile + "repeatable = false", strings.Replace(coinFile, `"coin.py"]`, `"coin.py", "wild"]`, 1)} {
		b, outside := newCoin(t, file), t.TempDir()
		odds := writeFile(t, outside, "odds.txt", "0")
		writeFile(t, b.dir, "coin.py", strings.Replace(coinProgram, `"odds.txt"`, strconv.Quote(odds), 1))
		b.ask("run").wantWins(t, "0")
		writeFile(t, outside, "odds.txt", "1")
		b.ask("run").wantWins(t, "60", "Played 60 games")
	}
}

func TestFilesThatAreNoPartOfAProgramSpoilNoGames(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile+vouched+"repeatable = false\nignore = ['saves/*']")
	b.out = b.dir
	b.ask("run").want(t, 0)
	for _, name := range []string{".git/index", "notes.log", "saves/1.json", "coin.py~", "__pycache__/rules.pyc"} {
		writeFile(t, b.dir, name, "new")
	}
	writeFile(t, b.dir, "other.toml", coinFile)
	b.ask("run", "--games", "70").want(t, 0, "Played 10 games")
	writeFile(t, b.dir, "notes.txt", "new")
	b.ask("run").want(t, 0, "notes.txt", "Played 60 games")
}

func TestARequeuedShardGoesOnWhateverItsNeighboursPrint(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile+"repeatable = false")
	writeFile(t, b.dir, "slurm-7_2.out", "started\n")
	b.ask("run", "--shard", "1/2").want(t, 0, "Played 30 games")
	writeFile(t, b.dir, "slurm-7_2.out", "started\nhalf done\n")
	b.ask("run", "--shard", "1/2").want(t, 0, "Played no games")
}

func TestANewBotInALeaguePlaysOnlyItsOwnGames(t *testing.T) {
	needPython(t)
	b := newBench(t, "")
	league := func(bots ...string) output {
		file := "game = 'ctf'\ngames_per_cell = 4\ngrid.turn_limit = 2\nagents.attacker = ['" + strings.Join(bots, "', '") + "']\n"
		for _, bot := range bots {
			writeFile(t, b.dir, bot+".py", readFile(t, projectRoot, "configs", "bots", "first.py"))
			file += fmt.Sprintf("variants.%s = {command = ['python3', '-S', '%[1]s.py'], move_timeout = '1m', reuse = 'files'}\n", bot)
		}
		writeFile(t, b.dir, "x.toml", file)
		return b.ask("run")
	}
	league("ann", "bob").want(t, 0, "Played 8 games")
	league("ann", "bob", "cat").want(t, 0, "Played 4 games", "reused 8")
	writeFile(t, b.dir, "bob.py", readFile(t, b.dir, "bob.py")+"# Edited.\n")
	b.ask("run").want(t, 0, "bob.py", "Played 4 games", "reused 8")
}

// held starts a run, and returns once that is waiting in game 50.
func (b bench) held(t *testing.T, flags ...string) *process {
	t.Helper()
	remove(t, b.dir, ".waiting")
	writeFile(t, b.dir, ".hold", "")
	run := start(t, b.dir, append([]string{"run", "x.toml", "--out", b.out, "--no-plots", "--workers", "1"}, flags...)...)
	eventually(t, "game 50", func() bool { return exists(b.dir, ".waiting") })
	return run
}

// editInMidRun changes a file while game 50 is being played.
func (b bench) editInMidRun(t *testing.T, name, text string) output {
	t.Helper()
	run := b.held(t)
	writeFile(t, b.dir, name, text)
	remove(t, b.dir, ".hold")
	return run.wait()
}

const noAnswer = "changed while the games were played"

func TestAnEditInMidRunLeavesNoAnswerAndNoGamesToReuse(t *testing.T) {
	needPython(t)
	for _, ending := range []string{"", "repeatable = false", vouched, "reuse = 'files'\nfiles = ['odds.txt']"} {
		b := newCoin(t, coinFile+ending)
		writeFile(t, b.dir, "odds.txt", "1")
		b.editInMidRun(t, "odds.txt", "0").want(t, 1, "odds.txt "+noAnswer)
		sweep("report", b.out).want(t, 2, "odds.txt "+noAnswer)
		if exists(b.out, "summary.csv") {
			t.Error("it wrote a table")
		}
		writeFile(t, b.dir, "odds.txt", "1")
		b.ask("run").wantWins(t, "60", "Played 60 games")
	}
}

func TestAnEditInMidRunThatDidNotMatterCostsNoGames(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile)
	b.editInMidRun(t, "coin.py", coinProgram+"# A comment.").want(t, 1, "coin.py "+noAnswer, "--reuse-stale")
	b.ask("run", "--reuse-stale").wantWins(t, newCoin(t, coinFile).ask("run").wins(t), "Played no games")
}

// Every new game is of the edited program, and every reused one of the program before.
func TestReusedGamesAreNotBlendedWithThoseOfAnEditInMidRun(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile+vouched)
	writeFile(t, b.dir, "odds.txt", "1")
	b.ask("run", "--games", "49").want(t, 0)
	b.editInMidRun(t, "odds.txt", "0").want(t, 1, noAnswer)
	sweep("report", b.out).want(t, 2, noAnswer, "The last finished answer is "+b.out+"@1")
	b.ask("run").wantWins(t, "0")
}

func TestAGameThatNowFailsIsNotHiddenByItsStoredResult(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile+vouched)
	writeFile(t, b.dir, "coin.py", strings.Replace(coinProgram, `m["settings"].get("size", 0) == 99`, `m["number"] == 12 and "COIN_BONUS" in os.environ`, 1))
	b.ask("run").want(t, 0)
	startWith(t, b.dir, []string{"COIN_BONUS=0"}, "run", "x.toml", "--out", b.out).wait().want(t, 1, "went differently", "game 12", "size must not be 99")
}

func TestStaleGamesHadALongerTimeLimit(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile+vouched+"timeout = 60")
	b.ask("run").want(t, 0)
	writeFile(t, b.dir, "x.toml", coinFile+vouched+"timeout = 90")
	b.ask("run").want(t, 0, "Played no games")
	writeFile(t, b.dir, "x.toml", coinFile+vouched+"timeout = 30")
	b.ask("run").want(t, 0, "stored games of `python3 -S coin.py` had a longer time limit", "Played 60 games")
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
	b.ask("run", "--reuse").want(t, 0, "stored games of `python3 -S bot.py 0` had a longer time limit", "Played 4 games")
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
	merge(first, second).want(t, 2, "odds.txt has changed since the shards ran")
	merge(first, shard(2)).want(t, 2, "different code")
	merge(shard(1), second).wantWins(t, "60")
	b.ask("run", "--reuse").wantWins(t, "60", "Played no games")
}

func TestShardsOfMachinesThatPlayDifferentlyAreNotMerged(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile)
	startWith(t, b.dir, nil, "run", "x.toml", "--shard", "1/2", "--out", "1").wait().want(t, 0)
	startWith(t, b.dir, []string{"COIN_BONUS=0.5"}, "run", "x.toml", "--shard", "2/2", "--out", "2").wait().want(t, 0)
	start(t, b.dir, "merge", "--out", "all", "1", "2").wait().want(t, 2, "played the same games differently")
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
	if got, want := compare("out").want(t, 0, "stored games of flip went differently"), compare("empty"); got.stdout != want.stdout {
		t.Errorf("got\n%s\nand in an empty folder\n%s", got.stdout, want.stdout)
	}
}

func TestAGoGameWithNoSourceIsTreatedAsAProgram(t *testing.T) {
	t.Parallel()
	card := sim.Game[int, int]{
		Info:  sim.Info{Name: "card", Sides: []sim.Side{{Name: "a"}}, Ends: []string{"done"}},
		Moves: func(_ *int, buf []int) []int { return append(buf, 0) },
		New: func(sim.Values) (sim.Loop[int, int], error) {
			return func(*sim.Play[int, int]) sim.Result { return sim.Result{} }, nil
		},
	}
	table := newCardTable(t, sim.Bind(card), "")
	table.run().want(t, 0)
	table.run().want(t, 0, "has code with no Source", "Played 400")
	table.run("--reuse").want(t, 0, "Played no games")
	writeFile(t, table.dir, "cards.csv", "new")
	table.run("--reuse").want(t, 0, "a file in the experiment's folder has changed", "Played 400")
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

func TestLogNamesWhatChanged(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile+"env.COIN_BONUS = '0'")
	changed := func(command string, flags ...string) string {
		b.ask(command, flags...).want(t, 0)
		rows := logOf(t, b.out)
		return rows[len(rows)-1]["changed"]
	}
	want := func(got, want string) {
		t.Helper()
		if got != want {
			t.Errorf("changed is %q, want %q", got, want)
		}
	}
	want(changed("run"), "")
	writeFile(t, b.dir, "odds.txt", "0.6")
	want(changed("run"), "odds.txt")
	writeFile(t, b.dir, "x.toml", coinFile+"env.COIN_BONUS = '0.1'")
	want(changed("run"), "external.env")
	want(changed("run", "--games", "70"), "games_per_cell: 60 → 70")

	b = newBench(t, "game = 'ctf'\nmax_games = 100\nagents.attacker = ['textbook', 'random']")
	want(changed("compare"), "")
	want(changed("compare", "--best"), "'--best") // quoted, or a spreadsheet would see a formula
}
