package main

import (
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"strings"
	"testing"
)

// explain returns the run folder of an experiment file.
func explain(t *testing.T, file string, flags ...string) string {
	t.Helper()
	dir, o := runFile(t, "explain", file, flags...)
	o.want(t, 0)
	return dir
}

// perGame sums a table's rates for some events.
func perGame(t *testing.T, dir, table string, events ...string) (sum float64) {
	t.Helper()
	for _, r := range parseCSV(t, readFile(t, dir, table)) {
		for _, event := range events {
			if r["event"] == event {
				sum += r.number(t, "per_game")
			}
		}
	}
	return sum
}

func TestEventsAddUpToTheMetrics(t *testing.T) {
	type sums map[string]func(column func(string) float64) float64
	mean := func(metric string) func(func(string) float64) float64 {
		return func(column func(string) float64) float64 { return column(metric + "_mean") }
	}
	for game, want := range map[string]sums{
		"ctf": {"kill": mean("kills"), "shot": mean("shots"), "block": mean("blocks"),
			"capture": func(c func(string) float64) float64 { return c("end_captured") / c("games") }},
		"battleship": {"hit miss": mean("shots"), "hit": func(func(string) float64) float64 { return 20 }},
		"duel": {"switch": func(c func(string) float64) float64 { return c("red_switches_mean") + c("blue_switches_mean") },
			"death": func(c func(string) float64) float64 { return (c("end_kill") + 2*c("end_double_kill")) / c("games") }},
	} {
		file := fmt.Sprintf("game = %q\ngames_per_cell = 300", game)
		dir := explain(t, file)
		plain, _ := runFile(t, "run", file)
		summary := readFile(t, dir, "summary.csv")
		if summary != readFile(t, plain, "summary.csv") {
			t.Errorf("explaining %s changes its games", game)
		}
		cell := parseCSV(t, summary)[0]
		for events, total := range want {
			total := total(func(column string) float64 { return cell.number(t, column) })
			for _, table := range []string{"timeline.csv", "squares.csv"} {
				if got := perGame(t, dir, table, strings.Fields(events)...); total == 0 || math.Abs(got-total) > 2e-6 {
					t.Errorf("%s: %s sums to %v in %s, and should be %v", game, events, got, table, total)
				}
			}
		}
	}
}

func TestSplitsByFlagHolderAreTheRunsThatFixIt(t *testing.T) {
	const file = "game = 'ctf'\n[grid]\nammo = 3\nshields = 1\n"
	fixed := map[string]row{}
	for _, r := range summaryOf(t, file+"flag_holder = ['major', 'lieutenant', 'private']", "--games", "6000", "--seed", "2") {
		fixed[r["flag_holder"]] = r
	}
	for _, split := range parseCSV(t, readFile(t, explain(t, file, "--games", "18000"), "splits.csv")) {
		if split["fact"] != "flag_holder" {
			continue
		}
		run := fixed[split["value"]]
		delete(fixed, split["value"])
		if split["dealt"] != "true" || split.number(t, "score_low") > run.number(t, "score_high") || split.number(t, "score_high") < run.number(t, "score_low") {
			t.Errorf("the split is %v, and a run that fixes it scores %s", split, run["score"])
		}
	}
	if len(fixed) > 0 {
		t.Errorf("there is no split for %v", fixed)
	}
}

func TestShipsLieWhereUniformPlacementPutsThem(t *testing.T) {
	const games = 200_000
	dir := explain(t, "game = 'battleship'\n[grid]\nfleet = 'classic'\nammo = 1", "--games", fmt.Sprint(games))
	exact := map[string]float64{"00": 0.0800, "09": 0.0800, "90": 0.0800, "99": 0.0800, "44": 0.2136, "45": 0.2136, "54": 0.2136, "55": 0.2136}
	for _, r := range parseCSV(t, readFile(t, dir, "squares.csv")) {
		square := r["row"] + r["column"]
		if want, ok := exact[square]; ok && r["event"] == "ship" {
			delete(exact, square)
			if got := r.number(t, "per_game"); math.Abs(got-want) > 4*math.Sqrt(want*(1-want)/games) {
				t.Errorf("square %s has a ship in %v of games, and should in %v", square, got, want)
			}
		}
	}
	if len(exact) > 0 {
		t.Errorf("squares are missing: %v", exact)
	}
}

func TestBattleshipTellsWhichShipSankFirstAndWhetherAnyTouch(t *testing.T) {
	for layout, touch := range map[string]string{"A0h2 C0h3": "no", "A0h2 B1h3": "yes", "A0h2 B2h3": "no", "A0h2 A2h3": "yes"} {
		dir := explain(t, fmt.Sprintf("game = 'battleship'\n[grid]\nlayout = %q", layout), "--games", "40", "--events")
		// Of two ships, the short one sinks first unless it takes the last hit.
		lastHit := map[string]string{}
		for _, r := range parseCSV(t, readFile(t, dir, "events.csv")) {
			if r["event"] == "hit" {
				lastHit[r["game"]] = r["row"] + r["column"]
			}
		}
		want := map[string]float64{"ships_touch=" + touch: 40}
		for _, square := range lastHit {
			if square == "00" || square == "01" {
				want["first_sunk=3"]++
			} else {
				want["first_sunk=2"]++
			}
		}
		got := map[string]float64{}
		for _, r := range parseCSV(t, readFile(t, dir, "splits.csv")) {
			got[r["fact"]+"="+r["value"]] = r.number(t, "games")
		}
		if !maps.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", layout, got, want)
		}
	}
}

func TestTheOverpoweredCardIsFound(t *testing.T) {
	needPython(t)
	b := example(t, "cards/skirmish.toml")
	b.ask("explain", "--games", "500").clean(t)[0].columns(t, "fact=north_hand", "value=witch", "dealt=true")
}

const explainedGrid = "game = 'ctf'\ngames_per_cell = 1200\n[grid]\nammo = [1, 3]\nturn_limit = [10, 50]\n"

func TestExplainGivesTheSameBytesHoweverItIsPlayed(t *testing.T) {
	want := explain(t, explainedGrid, "--workers", "1")
	listed := explain(t, explainedGrid, "--workers", "1", "--events")
	sameTables(t, listed, want)
	sameTables(t, explain(t, explainedGrid, "--workers", "5", "--events"), listed)

	resumed := explain(t, explainedGrid, "--games", "100")
	runInto(t, resumed, "explain", explainedGrid).want(t, 0, "reused 400 stored games")
	sameTables(t, resumed, want)
	sweep("report", resumed, "--no-plots").want(t, 0)
	sameTables(t, resumed, want)

	merged := filepath.Join(t.TempDir(), "merged")
	sweep("merge", "--out", merged, "--no-plots", explain(t, explainedGrid, "--shard", "1/2"), explain(t, explainedGrid, "--shard", "2/2")).want(t, 0)
	sameTables(t, merged, want)
}

// With --events each cell plays alone.
func TestCellsThatShareGamesAreExplainedAsIfAlone(t *testing.T) {
	for _, file := range []string{
		"game = 'battleship'\n[grid]\nammo = [5, 30, 200]",
		"game = 'duel'\n[grid]\nturn_limit = [1, 200, 400]",
	} {
		sameTables(t, explain(t, file, "--games", "100", "--events"), explain(t, file, "--games", "100"))
	}
}

func TestCheckAsksForFactsAndEvents(t *testing.T) {
	needPython(t)
	dir := t.TempDir()
	writeFile(t, dir, "game.py", `import json, sys
for line in sys.stdin:
    message = json.loads(line)
    result = {"id": message["id"], "winners": ["a"], "end": "done"}
    if message.get("explain"):
        fault = message["settings"]["fault"]
        result["events"] = [{"event": "boom", "turn": -1 if fault == "turn" else 1}]
        result["winners"] = ["b" if fault == "play" else "a"]
    print(json.dumps(result), flush=True)
`)
	file := writeFile(t, dir, "x.toml", `game = "external"
external = { command = ["python3", "game.py"], sides = ["a", "b"], ends = ["done"], events = ["boom"] }
grid = { fault = "no" }`)
	sweep("check", file, "--games", "2").want(t, 0)
	sweep("check", file, "--games", "2", "--set", "fault=turn").want(t, 3).prints(t, `"boom" needs a "turn"`)
	sweep("check", file, "--games", "2", "--set", "fault=play").want(t, 3).prints(t, `differently on the same seed when "explain" was true`)
}
