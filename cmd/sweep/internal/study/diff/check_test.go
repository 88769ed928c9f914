package diff_test

import (
	"fmt"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/study/diff"
	"sweep/cmd/sweep/internal/testkit"
)

func run(t *testing.T, file string) *summary.Summary {
	t.Helper()
	return testkit.NewBench(t).Play("run", file).Cells.Summary
}

func TestTheCheckPassesOnlyOnWhatItLookedAt(t *testing.T) {
	const (
		pairs   = "game = 'pairs'\ngames_per_cell = 2000\n[grid]\n"
		raffle  = "game = 'raffle'\ngames_per_cell = 2000\n[grid]\n"
		counted = "on_error = 'count'\n" + pairs
		few     = "game = 'solitaire'\ngames_per_cell = %d\n[grid]\nlength = 40"
	)
	tolerate := func(texts ...string) diff.Options { return diff.Options{Tolerances: texts} }
	for name, c := range map[string]struct {
		old, new string
		options  diff.Options
		failure  string // the start of it, or empty for a pass
		says     []string
	}{
		"nothing changed": {old: pairs, new: pairs,
			says: []string{"The north score is not shown to have moved", "Also compared, and not shown to have moved: the north win rate, the mean turns", "!Not looked at"}},
		"cells are unmatched": {old: pairs + "n = [0.1, 0.2]", new: pairs + "n = [0.2, 0.3]",
			failure: "2 cells in only one run", says: []string{"1 cell played only in the old run, and 1 only in the new"}},
		"games last longer": {old: pairs + "length = 10", new: pairs + "length = 26",
			failure: "the mean turns moved", says: []string{"The mean turns moved in 1 of 1 cell.", "!the mean turns,"}},
		"half time out":       {old: pairs, new: pairs + "stall = 0.5", failure: "the share of games that end by drawn moved"},
		"another seat moved":  {old: raffle, new: raffle + "e = 0.5\ns = 0", options: diff.Options{Measures: []string{"score"}}, failure: "the east score moved"},
		"beside a named side": {old: "side = 'north'\n" + raffle, new: "side = 'north'\n" + raffle + "e = 0.5\ns = 0", failure: "the east score moved"},
		"a measure is named": {old: pairs, new: pairs + "length = 30", options: diff.Options{Measures: []string{"score", "score"}},
			says: []string{"Not looked at: win_rate, turns", "The bounds hold with 95% confidence.", "!moved too"}},
		"a metric is gone": {old: pairs, new: pairs + "gift = 0",
			failure: "some cells have too few values", says: []string{"too few values: the mean prize in 1 cell"}},
		"a metric was never there": {old: pairs + "gift = 0", new: pairs + "gift = 0"},
		"but is named": {old: pairs + "gift = 0", new: pairs + "gift = 0", options: diff.Options{Measures: []string{"prize"}},
			failure: "no game had a mean prize", says: []string{"could not be compared in any cell", "!The bounds"}},
		"crashes are new": {old: pairs, new: counted + "crash = 0.02", failure: "the share of games that end by error moved"},
		"crashes take the lost games": {old: pairs, new: counted + "crash = 0.2", options: diff.Options{Measures: []string{"score"}},
			failure: "games that were left out", says: []string{"not shown to have moved", "could be hiding a move in the north score"}},
		"nobody wins": {old: fmt.Sprintf(few, 50), new: fmt.Sprintf(few, 50), says: []string{"The mean turns is not shown", "!score", "!win rate"}},
		"a move within the tolerance": {old: pairs, new: pairs + "n = 0.35", options: tolerate("score=0.2"),
			says: []string{"moved in 1 of 1", "proved to have moved by less than 20 points in every cell"}},
		"a move in what has no tolerance": {old: pairs, new: pairs + "length = 30", options: tolerate("score=0.2"),
			says: []string{"moved too, but are no part of the check: turns in 1 cell.", "Not checked: win_rate, turns", "!Not looked at"}},
		"no such move": {old: pairs, new: pairs, options: tolerate("score=0.2"), says: []string{"Not checked", "!moved too"}},
		"a move beyond it": {old: pairs, new: pairs + "n = 0.45", options: tolerate("score = 0.05"),
			failure: "the north score is not proved", says: []string{"In 1 of 1 cell it is proved to have moved by 5 points or more.", "!leave open"}},
		"too few games for it": {old: pairs, new: pairs, options: tolerate("score=0.01"),
			failure: "the north score is not proved", says: []string{"leave open whether it moved by less than 1 point", "!or more", "bounds are too wide"}},
		"a few equal values":       {old: fmt.Sprintf(few, 3), new: fmt.Sprintf(few, 3), options: tolerate("turns=1"), failure: "the mean turns is not proved"},
		"the score is still held":  {old: pairs, new: pairs + "n = 0.45", options: tolerate("turns=5"), failure: "the north score moved"},
		"crashes within tolerance": {old: pairs, new: counted + "crash = 0.1", options: tolerate("score=0.1"), failure: "the north score is not proved"},
	} {
		t.Run(name, func(t *testing.T) {
			c.options.Check = true
			d, err := diff.New(run(t, c.old), run(t, c.new), c.options)
			if err != nil {
				t.Fatal(err)
			}
			a := d.Answer(false)
			if !strings.HasPrefix(a.CheckFailure(), c.failure) || (a.CheckFailure() == "") != (c.failure == "") {
				t.Errorf("the check gives %q, want %q", a.CheckFailure(), c.failure)
			}
			testkit.NewBench(t).Says(a, c.says...)
			if !strings.Contains(d.Answer(true).CheckFailure(), "unfinished") {
				t.Error("an unfinished run passes")
			}
		})
	}
}

func TestRunsThatStoppedEarlyShowALargeMoveAndWarnOfTheRest(t *testing.T) {
	const file = "game = 'coin'\n[grid]\nbonus = "
	bench := testkit.NewBench(t)
	between := func(old, new *summary.Summary) *answer.Answer {
		d, err := diff.New(old, new, diff.Options{Check: true})
		if err != nil {
			t.Fatal(err)
		}
		return d.Answer(false)
	}
	won, lost := bench.Play("balance", file+"0.5").Cells.Summary, bench.Play("balance", file+"-0.5").Cells.Summary
	bench.Says(between(won, lost), "The player score moved in 1 of 1 cell", "!might not show")
	bench.Says(between(won, won), "In 1 cell a move of 10 points might not show")
	few := run(t, "games_per_cell = 20\n"+file+"0")
	bench.Says(between(few, few), "!stopped as soon")
}

func TestAMetricThatOneRunLacksFailsTheCheck(t *testing.T) {
	before, after := run(t, "game = 'pairs'\ngames_per_cell = 50"), run(t, "game = 'pairs'\ngames_per_cell = 50")
	after.Experiment.Game.Metrics = after.Experiment.Game.Metrics[:1]
	d, err := diff.New(before, after, diff.Options{Check: true})
	if err != nil || d.Answer(false).CheckFailure() != "only one run has prize" {
		t.Errorf("got %+v, %v", d, err)
	}
}

func TestTheWholeCheckKeepsItsErrorRate(t *testing.T) {
	const file, runs = "game = 'raffle'\nseed = %d\nconfidence = 0.9\ngames_per_cell = 500\n[grid]\nstall = [0.1, 0.5]\nluck = 0.3\nn = %v", 100
	alarms, passes := 0, 0
	for seed := range runs {
		before := run(t, fmt.Sprintf(file, seed, 0.25))
		same, err := diff.New(before, run(t, fmt.Sprintf(file, seed+runs, 0.25)), diff.Options{Check: true})
		if err != nil {
			t.Fatal(err)
		}
		if same.Answer(false).CheckFailure() != "" {
			alarms++
		}
		// The score moves by a hair more than the tolerance.
		moved, err := diff.New(before, run(t, fmt.Sprintf(file, seed+runs, 0.401)), diff.Options{Check: true, Tolerances: []string{"score=0.15"}})
		if err != nil {
			t.Fatal(err)
		}
		if moved.Answer(false).CheckFailure() == "" {
			passes++
		}
	}
	t.Logf("of %d checks, %d failed on no change, and %d passed a change beyond the tolerance", runs, alarms, passes)
	if max(alarms, passes) > runs/10 {
		t.Fail()
	}
}

func TestBadTolerancesAreExplained(t *testing.T) {
	s := run(t, "game = 'pairs'\ngames_per_cell = 10")
	for texts, want := range map[string]string{
		"0.02": "give a measure and an amount", "score=2%": "2 points are 0.02", "turns=0,5": "decimal point", "turns=NaN": "above 0", "turns=0": "above 0",
		"turns=1,score=0.1": "a --tolerance of its own",
		"score=2":           "write 2 points as 0.02", "turn=1": `did you mean "turns"?`, "turns=1 turns_mean=2": "turns has a tolerance already",
	} {
		_, err := diff.New(s, s, diff.Options{Tolerances: strings.Fields(texts)})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", texts, err, want)
		}
	}
}
