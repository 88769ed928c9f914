package main

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"
)

func TestBalanceIsFrugalOnTheLargeGrid(t *testing.T) {
	dir := t.TempDir()
	o := sweep("balance", filepath.Join(projectRoot, "configs", "balance.toml"), "--out", dir, "--no-plots", "--format", "csv").want(t, 0)
	rows, games, balanced := parseCSV(t, o.stdout), 0.0, 0
	for _, r := range rows {
		games += r.number(t, "games")
		if r["verdict"] == "balanced" {
			if balanced++; r.number(t, "score_low") < 0.48 || r.number(t, "score_high") > 0.52 {
				t.Errorf("the bounds do not bear out the verdict: %v", r)
			}
		}
	}
	share := games / 480 / 200_000
	if t.Logf("%.2f%% of the cap proved %d cells balanced", 100*share, balanced); len(rows) != 480 || share > 0.08 || balanced < 12 || o.stdout != readFile(t, dir, "balance.csv") {
		t.Fail()
	}
}

// The gambler wins with 97 shots if the three squares that it leaves are all empty.
func TestIntervalsHoldTheGamblersExactOdds(t *testing.T) {
	const file = "game = 'battleship'\nprecision = 0.004\nconfidence = 0.9999\nmax_games = 1e6\n[grid]\nfleet = 'classic'\nammo = [80, 97]\n[agents]\nshooter = 'gambler'"
	for _, r := range summaryOf(t, file) {
		exact := 1.0
		for i := range 17 {
			exact *= (r.number(t, "ammo") - float64(i)) / float64(100-i)
		}
		rate, low, high := r.number(t, "win_rate"), r.number(t, "win_rate_low"), r.number(t, "win_rate_high")
		if exact < low || exact > high || math.Max(high-rate, rate-low) > 0.004 || r["games"] == "1000000" {
			t.Errorf("exactly %v, but %v to %v in %s games", exact, low, high, r["games"])
		}
	}
}

func TestChecksGate(t *testing.T) {
	const band = "game = 'ctf'\n[balance]\ntarget = 0.6\ntolerance = 0.05"
	dir, o := runFile(t, "balance", band, "--check")
	o.want(t, 0)
	if o := runInto(t, dir, "balance", band, "--check", "--set", "ammo=[1, 6]").want(t, 3, "2 of 2 settings"); !strings.Contains(o.stdout, "1 too high, 1 too low") {
		t.Errorf("the verdicts are missing:\n%s", o.stdout)
	}

	const rivals = "game = 'ctf'\n[agents]\nattacker = ['hunter', 'textbook']\n"
	runInto(t, dir, "compare", rivals, "--check").want(t, 2, "baseline")
	runInto(t, dir, "compare", rivals+"[compare]\nbaseline = 'hunter'", "--check").want(t, 3, "not proved better than hunter")
	o = runInto(t, dir, "compare", rivals+"[compare]\nbaseline = 'textbook'", "--check", "--format", "csv").want(t, 0)
	if !strings.HasPrefix(o.stdout, "side,a,b,opponent,games,difference,difference_low,difference_high,verdict,") || !strings.Contains(o.stdout, "\nattacker,hunter,textbook,textbook,60,") {
		t.Errorf("got %s", o.stdout)
	}
}

func TestTheDealsVaryInEveryCommand(t *testing.T) {
	for _, command := range []string{"run", "balance", "compare"} {
		dir, o := runFile(t, command, "game = 'battleship'\n[agents]\nshooter = ['smart', 'clean']", "--games", "100")
		o.want(t, 0)
		// smart draws no random number, so only the fleet can vary its shots.
		if r := parseCSV(t, readFile(t, dir, "summary.csv"))[0]; r.number(t, "games") < 20 || r.number(t, "shots_sd") < 1 {
			t.Errorf("%s: %v", command, r)
		}
	}
}

func TestDiff(t *testing.T) {
	before, _ := runFile(t, "run", smallGrid, "--games", "1000")
	after, _ := runFile(t, "run", smallGrid, "--games", "1000", "--set", "turn_limit=10")
	rows := parseCSV(t, sweep("diff", before, after, "--format", "csv", "--check").want(t, 3).stdout)
	if len(rows) != 6 || rows[0]["verdict"] != "down" || rows[0]["ammo"] != "3" || rows[0].number(t, "difference") > rows[1].number(t, "difference") {
		t.Errorf("got %v", rows)
	}
	contains(t, sweep("diff", before, before, "--check", "--metric", "turns").want(t, 0).stdout, "No move is shown in any cell")
	other, _ := runFile(t, "run", "game = 'battleship'", "--games", "10")
	sweep("diff", before, other).want(t, 2, "different games")
}

func TestDiffSeesAFewGamesFlipOnOneSeed(t *testing.T) {
	const file = "game = 'ctf'\ngames_per_cell = 2000\n[grid]\nammo = [2, 3]\nshields = [2, 3]\n"
	before, _ := runFile(t, "run", file+"turn_limit = 60")
	after, _ := runFile(t, "run", file+"turn_limit = 70")
	contains(t, sweep("diff", before, after).want(t, 0).stdout, "attacker's score moved in 4 of 4 cells")
}

func TestCompareDoesNotOverclaim(t *testing.T) {
	_, o := runFile(t, "compare", "game = 'battleship'\n[agents]\nshooter = ['smart', 'gambler']")
	o.want(t, 0, `set metric = "shots"`)
	_, o = runFile(t, "compare", "game = 'ctf'\n[grid]\nammo = { from = 1, to = 7 }\n[agents]\nattacker = ['textbook', 'twin']\n[variants.twin]\npolicy = 'textbook'", "--games", "10")
	contains(t, o.want(t, 0).stdout, "Of 7 contests, no agent is proved best in any.")
}

func TestFiguresFromBothSeatsAreNotGivenToOneSide(t *testing.T) {
	const file = "game = 'duel'\n[grid]\nscramble = [false, true]\n[agents]\nred = ['voting', 'learner']\nblue = ['voting', 'learner']"
	_, o := runFile(t, "compare", file, "--games", "600")
	said := strings.Join(strings.Fields(o.want(t, 0).stdout), " ")
	contains(t, said, `agent \ opponent`, "row agent's score from both seats", "From every seat against")
	if strings.Contains(said, "red score") || strings.Contains(said, "as red") {
		t.Errorf("red is credited in:\n%s", o.stdout)
	}
}

func TestConditionsOnTheDuel(t *testing.T) {
	const file = "game = 'duel'\ngames_per_cell = 1\nwhere = \"%s\"\n[grid]\nmap = ['open', 'rooms']\n[agents]\nred = 'f'\n[variants.f]\npolicy = 'favourite'"
	if rows := summaryOf(t, fmt.Sprintf(file, "map == 'open' and f.weapon != 'bfg' and not scramble")); len(rows) != 1 || rows[0]["map"] != "open" {
		t.Errorf("got %v", rows)
	}
	for condition, says := range map[string]string{"f.weapon != 'railgn'": `"railgun"`, "scramble != 'true'": "drop the quotes"} {
		_, o := runFile(t, "run", fmt.Sprintf(file, condition))
		o.want(t, 2, says)
	}
}
