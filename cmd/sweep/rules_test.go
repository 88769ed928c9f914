//go:build full

package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A language has a kit, and the games of testdata/rules.
type language struct {
	name, ending, interpreter string
	naming                    string // a line that makes a class the Game
}

var languages = []language{
	{"python", ".py", "python3", "Game = %s\n"},
	{"javascript", ".js", "node", "const Game = %s;\n"},
}

// eachKit runs a test for each language.
func eachKit(t *testing.T, test func(*testing.T, language)) {
	t.Parallel()
	for _, l := range languages {
		t.Run(l.name, func(t *testing.T) {
			if _, err := exec.LookPath(l.interpreter); err != nil && os.Getenv("CI") != "true" {
				t.Skip(err)
			}
			t.Parallel()
			test(t, l)
		})
	}
}

// game writes one of the games and an experiment, whose more lines start in [external].
func (l language) game(t testing.TB, class, more string) bench {
	dir := t.TempDir()
	writeFile(t, dir, "game"+l.ending, readFile(t, "testdata", "rules", "games"+l.ending)+fmt.Sprintf(l.naming, class))
	if !strings.Contains(more, "sides =") {
		more = "sides = ['first', 'second']\n" + more
	}
	file := writeFile(t, dir, "x.toml", fmt.Sprintf("game = 'external'\n[external]\nrules = 'game%s'\n%s", l.ending, more))
	return bench{file: file, out: t.TempDir()}
}

// seats returns [agents], in which "tried" is the search at some effort.
func seats(first, second string, effort int) string {
	return fmt.Sprintf("\n[agents]\nfirst = '%s'\nsecond = '%s'\n[variants.tried]\npolicy = 'search'\nparams.effort = %d\n", first, second, effort)
}

func runRules(b bench, games int, flags ...string) output {
	return sweep(append([]string{"run", b.file, "--out", b.out, "--no-plots", "--format", "csv", "--games", fmt.Sprint(games)}, flags...)...)
}

// wantRate requires a column to be within four standard errors of a share, and so exact if that is 0 or 1.
func wantRate(t *testing.T, r row, column string, want float64) {
	t.Helper()
	margin := 4 * math.Sqrt(want*(1-want)/r.number(t, "games"))
	if got := r.number(t, column); math.Abs(got-want) > margin {
		t.Errorf("%s is %.4f, want %.4f ± %.4f in %v", column, got, want, margin, r)
	}
}

func firstRow(t *testing.T, b bench, games int, flags ...string) row {
	t.Helper()
	return parseCSV(t, runRules(b, games, flags...).want(t, 0).stdout)[0]
}

func TestRulesPlayTicTacToeAtItsKnownOddsAndLeaveNoFile(t *testing.T) {
	eachKit(t, func(t *testing.T, l language) {
		b := l.game(t, "TicTacToe", seats("random", "random", 1))
		r := firstRow(t, b, 40_000)
		wantRate(t, r, "win_rate", 0.5849)
		wantRate(t, r, "score", 0.5849+0.1270/2)
		if entries, _ := os.ReadDir(filepath.Dir(b.file)); len(entries) != 2 {
			t.Errorf("the folder has %v", entries)
		}
	})
}

func TestRulesSearchSolvesSmallGames(t *testing.T) {
	eachKit(t, func(t *testing.T, l language) {
		wantRate(t, firstRow(t, l.game(t, "TicTacToe", seats("perfect", "search", 1)), 40), "win_rate", 0)
		wantRate(t, firstRow(t, l.game(t, "TicTacToe", seats("search", "perfect", 1)), 40), "score", 0.5)
		if lost := firstRow(t, l.game(t, "Nim", seats("perfect", "tried", 10_000)), 20).number(t, "win_rate"); lost > 0.05 {
			t.Errorf("it lost %.0f%% of Nim from the winning seat", 100*lost)
		}
	})
}

func TestRulesSearchMovesAtOnce(t *testing.T) {
	eachKit(t, func(t *testing.T, l language) {
		for effort, games := range map[int]int{1: 4000, 10: 2000, 100: 500} {
			wantRate(t, firstRow(t, l.game(t, "Stakes", seats("tried", "tried", effort)), games), "win_rate", 0.5)
		}
		// Random play gives 51%, and the best 30%.
		if won := firstRow(t, l.game(t, "Stakes", "[grid]\nbias = true"+seats("tried", "tried", 300)), 300).number(t, "win_rate"); won < 0.18 || won > 0.4 {
			t.Errorf("the first side won %.0f%%", 100*won)
		}
	})
}

func TestRulesSearchPlaysForPoints(t *testing.T) {
	const game = "sides = ['first']\nwinners = false\nmetrics = { points = 1, rolled = 0 }\n%s\n[grid]\nsure = [3, 4]\n" +
		"[agents]\nfirst = 'aimed'\n[variants.aimed]\npolicy = 'search'\nparams.aim = ['high', 'low']"
	eachKit(t, func(t *testing.T, l language) {
		rolled := ""
		for _, r := range parseCSV(t, runRules(l.game(t, "Points", fmt.Sprintf(game, "limits.points = [0, 10]")), 10).want(t, 0).stdout) {
			rolled += fmt.Sprint(r.number(t, "rolled_mean"))
		}
		if rolled != "1001" {
			t.Errorf("the cells rolled %s", rolled)
		}
		runRules(l.game(t, "Points", fmt.Sprintf(game, "")), 10).want(t, 2, "plays for points, which needs limits")
	})
}

// A search that saw the secret or the dice would win more, and one that misjudged them less.
func TestRulesSearchWinsAsOftenAsBestPlayDoes(t *testing.T) {
	eachKit(t, func(t *testing.T, l language) {
		for _, c := range []struct {
			class, other string
			safe         int
			want         float64
		}{
			{"Gamble", "roll", 50, 0.5}, {"Gamble", "kept", 50, 0.5}, {"Gamble", "global", 50, 0.5},
			{"Secret", "name", 70, 0.7}, {"Secret", "peek", 60, 1}, {"Secret", "dare", 30, 0.3}, {"Secret", "hide", 80, 0.8},
		} {
			b := l.game(t, c.class, fmt.Sprintf("[grid]\nsafe = %d\nother = '%s'", c.safe, c.other)+seats("tried", "tried", 300))
			wantRate(t, firstRow(t, b, 300), "win_rate", c.want)
		}
	})
}

func TestRulesNumberTheSidesThatAreSeated(t *testing.T) {
	eachKit(t, func(t *testing.T, l language) {
		b := l.game(t, "Last", "sides = ['a', 'b', 'c', 'd']\n[agents]\na = 'random'\nb = 'none'\nc = 'random'\nd = 'search'")
		wantRate(t, firstRow(t, b, 10, "--set", "side=d"), "win_rate", 1)
	})
}

func TestRulesGiveTheSameGamesOnAnyWorkersAndInReplays(t *testing.T) {
	eachKit(t, func(t *testing.T, l language) {
		for games, agents := range map[int]string{12: seats("tried", "spoiler", 30), 500: seats("random", "spoiler", 1)} {
			b := l.game(t, "Viewed", agents)
			one := runRules(b, games, "--workers", "1").want(t, 0).stdout
			if three := runRules(b, games, "--workers", "3").want(t, 0).stdout; one != three {
				t.Errorf("one worker gave\n%s\nand three\n%s", one, three)
			}
			seen := sweep("replay", b.out, "--game", "2", "--view", "second").want(t, 0).stdout
			contains(t, seen, "A move by first.", "second plays {", "Game over")
			if strings.Contains(seen, "first plays") || strings.Contains(seen, "stock") {
				t.Errorf("the view shows a secret:\n%s", seen)
			}
		}
	})
}

func TestRulesSayTheirPoliciesAndKindsOfMove(t *testing.T) {
	eachKit(t, func(t *testing.T, l language) {
		b := l.game(t, "Shortcut", seats("tried", "random", 50))
		contains(t, sweep("list", b.file).want(t, 0).stdout, "perfect", "random", "none, jump, rest, step")
		wantRate(t, firstRow(t, b, 10), "win_rate", 1)
		wantRate(t, firstRow(t, b, 10, "--set", "tried.without=jump"), "score", 0.5)
		runRules(b, 10, "--set", "tried.without=leap").want(t, 2, "none, jump, rest, step")
		runRules(b, 10, "--set", "tried.effort=0").want(t, 2, "effort")
		runRules(b, 10, "--set", "second=perfct").want(t, 2, `did you mean "perfect"`)
		wantRate(t, firstRow(t, b, 10, "--set", "variants.last.policy=nth", "--set", "last.n=-1", "--set", "first=last"), "score", 0.5)
		contains(t, sweep("audit", b.file, "--out", b.out, "--no-plots", "--games", "100").want(t, 0).stdout, "search(effort=1000)", "jump")
	})
}

func TestRulesSeatBotsAndPeople(t *testing.T) {
	needPythonFor := func(t *testing.T) {
		if _, err := exec.LookPath("python3"); err != nil {
			t.Skip(err)
		}
	}
	eachKit(t, func(t *testing.T, l language) {
		needPythonFor(t)
		b := l.game(t, "Talker", seats("bot", "nth", 1)+"[variants.bot]\ncommand = ['python3', 'first.py']\nmove_timeout = 60")
		writeFile(t, filepath.Dir(b.file), "first.py", readFile(t, projectRoot, "configs", "bots", "first.py"))
		wantRate(t, firstRow(t, b, 5), "win_rate", 1)
		played := sweepWithInput("9\n4\n1\n7\n", "play", b.file).want(t, 0).stdout
		contains(t, played, "against nth as second", "Try again: type one of 0, 1", "second plays 2.", "first wins")
		contains(t, sweepWithInput("q\n", "play", b.file, "--side", "second").want(t, 0).stdout, "first plays 0.", "You left")
	})
}

func TestASlipInTheRulesNamesItsLineItsMoveAndItsReplay(t *testing.T) {
	eachKit(t, func(t *testing.T, l language) {
		b := l.game(t, "Slip", "[grid]\nhow = 'raise'"+seats("random", "random", 20))
		before, _, _ := strings.Cut(readFile(t, filepath.Dir(b.file), "game"+l.ending), "the slip")
		place := fmt.Sprintf("game%s:%d: ", l.ending, 1+strings.Count(before, "\n"))
		runRules(b, 200).want(t, 1, place, "move 1 was ", ", by first", "apply", "sweep replay")
		runRules(b, 200, "--set", "first=tried").want(t, 1, place, "first's search imagined")
		runRules(b, 200, "--set", "how=stuck").want(t, 1, "moves() is empty")
		runRules(b, 200, "--set", "how=winner").want(t, 1, "result() gave [7]")
		runRules(b, 200, "--set", "how=refuse").want(t, 2, "how cannot be refuse")
		runRules(b, 200, "--set", "first=illegal").want(t, 1, "illegal chose resign")
		runRules(b, 200, "--set", "external.command=no-such-interpreter").want(t, 2, `"no-such-interpreter" is not on PATH`)
		runRules(b, 200, "--set", "external.rules=other"+l.ending).want(t, 2, "there is no file")
		runRules(l.game(t, "Turns", ""), 1).want(t, 2, "class Game with a method start()")
		runRules(l.game(t, "(]", ""), 1).want(t, 2, "SyntaxError", "game"+l.ending)
		runRules(l.game(t, "Endless", "policies = ['random']"), 1).want(t, 1, "100,000 moves")
		runRules(l.game(t, "NoGuess", "policies = ['search']"), 1).want(t, 1, "search would see what view() hides")
		runRules(l.game(t, "Shallow", "policies = ['search']"), 1).want(t, 1, "run sweep check")
	})
}

// A process that exits in the middle of a batch says nothing of which game did it.
func TestACrashInABatchIsCountedAgainstItsOwnGame(t *testing.T) {
	eachKit(t, func(t *testing.T, l language) {
		b := l.game(t, "Slip", "policies = ['random']\n[grid]\nhow = ['raise', 'exit']")
		rows := parseCSV(t, runRules(b, 60, "--set", "on_error=count").want(t, 0).stdout)
		for _, column := range []string{"end_error", "first_error"} {
			if rows[0].number(t, column) == 0 || rows[0][column] != rows[1][column] {
				t.Errorf("the games that raise and that exit differ in %s: %v", column, rows)
			}
		}
	})
}

func TestAKitIsNotStartedAgainForEachCrash(t *testing.T) {
	b := languages[0].game(t, "Slip", "policies = ['random']\n[grid]\nhow = 'raise'")
	writeFile(t, filepath.Dir(b.file), "game.py", readFile(t, filepath.Dir(b.file), "game.py")+"open('starts.log', 'a').write('x')\n")
	crashes := firstRow(t, b, 1000, "--workers", "1", "--set", "on_error=count").number(t, "end_error")
	if starts := len(readFile(t, filepath.Dir(b.file), "starts.log")); crashes < 60 || starts > 30 {
		t.Errorf("%d starts for %v crashes", starts, crashes)
	}
}

func TestRulesThatKeepSomethingBetweenGamesGetNoAnswer(t *testing.T) {
	eachKit(t, func(t *testing.T, l language) {
		const keeps = "keep something from one game to the next"
		b := l.game(t, "Keeper", "policies = ['random']\n[sheets.cards]\nfile = 'cards.csv'\n[grid]\nhow = 'well'\ncoin.odds = [10, 90]")
		writeFile(t, filepath.Dir(b.file), "cards.csv", "name,odds\ncoin,50\n")
		run := func(how string) output { return runRules(b, 1000, "--workers", "1", "--set", "how="+how) }
		run("soon").want(t, 2, keeps)
		run("late").want(t, 1, keeps)
		run("cache").want(t, 1, keeps)
		run("cache").want(t, 1, keeps) // and not resumed from those games
		run("unread").want(t, 1, "coin.odds is changed, but start() did not read setup.sheets")
		wantRate(t, parseCSV(t, run("well").want(t, 0).stdout)[1], "win_rate", 0.9)
	})
}

func TestRulesThatIgnoreTheRosterGetAWarning(t *testing.T) {
	const roster = "policies = ['random']\n[roster]\nkey = 'deck'\nnames = ['oak', 'elm', 'ash']"
	const warning = "changed no result"
	b := languages[0].game(t, "TicTacToe", roster)
	run := func() string {
		o := sweep("run", b.file, "--out", b.out, "--no-plots", "--games", "50").want(t, 0)
		return o.stdout + o.stderr
	}
	contains(t, run(), warning)
	const reads = "\nclass Game(TicTacToe):\n    def start(self, setup, rng):\n        super().start(setup, rng)\n" +
		"        self.turn = int(setup.settings['first.deck'] == 'ash')\n"
	writeFile(t, filepath.Dir(b.file), "game.py", readFile(t, filepath.Dir(b.file), "game.py")+reads)
	if printed := run(); strings.Contains(printed, warning) {
		t.Errorf("a game that reads the key got the warning:\n%s", printed)
	}
}

func TestCheckFindsFaultsPlantedInRules(t *testing.T) {
	eachKit(t, func(t *testing.T, l language) {
		check := func(class, more string) output {
			return sweep("check", l.game(t, class, "policies = ['random']\n"+more).file, "--games", "2")
		}
		for class, says := range map[string]string{
			"LeakyView": "changes view.next", "ShufflesOwnHand": "changes view.hand", "ForgetsStock": "the real stock[",
			"ShufflesCopies": "the real hands[1]", "KeepsTop": "the real stock[13]", "KeepsHand": "peeks",
			"Invents": "same cards", "Shallow": "a copy shares marks", "Blank": "a copy differs",
			"OwnDice": "foresee", "BrokenPromise": "draws chance", "Endless": "100,000 moves",
		} {
			t.Run(class, func(t *testing.T) { contains(t, check(class, "").want(t, 3).stdout, says) })
		}
		for class, says := range map[string]string{
			"Tricks": "never shows first: hands[1], stock\n", "Viewed": "never shows second: hands[0], stock\n",
			"Guessing": "never shows first: hands[1], stock\n", "UsedLeak": "never shows first: hands[1]\n",
			"TicTacToe": "hides nothing", "Stakes": "hides nothing", "NoGuess": "search cannot play it",
			"Secret": "never shows first: coin", "Gamble": "what is dealt: coin",
		} {
			t.Run(class, func(t *testing.T) {
				contains(t, check(class, "[grid]\nsafe = 50\nother = 'name'").want(t, 0).stdout, says)
			})
		}
	})
}
