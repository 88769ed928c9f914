package tune_test

import (
	"fmt"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/testkit"
)

// Every other bonus is worse, most of them by too little for these games to show.
func TestStartIsNeverBeatenByAWorseAnswer(t *testing.T) {
	const file = "[grid]\nbonus = { from = -0.01, to = 0, step = 0.001 }\n[tune]\nmaximize = 'score'\nbudget = 2000\nstart = { bonus = 0 }"
	for seed := range 10 {
		_, rows := tune(t, fmt.Sprintf("%sseed = %d\n%s", coin, seed, file))
		if rows[0]["bonus"] != "0" || rows[0]["start"] != "true" {
			t.Errorf("seed %d gives %v", seed, rows[0])
		}
	}
}

func TestTheGainOverStartHoldsTheTruth(t *testing.T) {
	for aim, bonus := range map[string]string{"maximize": "0.2", "minimize": "-0.2"} {
		_, rows := tune(t, bonuses+small+"start = {}\n"+aim+" = 'score'")
		between(t, rows[0], "score_gain_low", 0.05, 0.2)
		between(t, rows[0], "score_gain_high", 0.2, 0.35)
		if rows[0]["bonus"] != bonus || rows[1]["bonus"] != "0" || rows[1]["start"] != "true" {
			t.Errorf("%s gives %v", aim, rows)
		}
	}
}

func TestAMissedGoalIsMissedByLessThanAtStart(t *testing.T) {
	for _, start := range []string{"-0.2", "0.2"} {
		_, rows := tune(t, briefs["missed"]+"start = { bonus = "+start+" }")
		if rows[0]["bonus"] != "0.2" {
			t.Errorf("from %s it gives %v", start, rows[0])
		}
	}
}

// At random, three settings in a million have this sum.
func TestKeysKeepTheirTotal(t *testing.T) {
	const grid = "game = 'raffle'\n[grid]\nn = { from = 0, to = 1, step = 0.0001 }\ne = { from = 0, to = 1, step = 0.0001 }\n" +
		"s = { from = 0, to = 1, step = 0.0001 }\nstall = 0.01\n[tune]\nbudget = 6000\nmaximize = 'win_rate'\n"
	for _, file := range []string{
		grid + "total = { keys = ['n', 'e', 's', 'stall'], sum = 0.26 }",
		"where = 'n >= 0 and 0.25 == n + e + s'\n" + grid,
	} {
		a, rows := tune(t, file)
		between(t, rows[0], "n", 0.15, 0.25)
		for _, r := range append(rowsOf(a, "trials.csv"), rows...) {
			if sum := r.number("n") + r.number("e") + r.number("s"); fmt.Sprintf("%.6f", sum) != "0.250000" {
				t.Fatalf("it played %v", r)
			}
		}
		if !strings.Contains(a.Subtitle, "3,128,751 settings") { // 2,502 choose 2
			t.Error(a.Subtitle)
		}
	}
}

func TestABadStartOrTotalNamesItsCause(t *testing.T) {
	const grid = coin + "[grid]\nbonus = [0, 0.1, 0.3]\ntilt = [0, 0.1]\nidle = { from = 1, to = 5 }\ndeep.idle = [0, 1, 2]\n[tune]\n"
	const both = "{ keys = ['idle', 'deep.idle'], sum = 4 }"
	for file, want := range map[string]string{
		grid + "start = 3":                                           "give today's values",
		grid + "start = { idel = 3 }":                                `did you mean "idle"`,
		grid + "start = { idle = 9 }":                                "not one of this key's values",
		grid + "start = { bonus = 0 }":                               "add idle",
		grid + "start = { idle = 1, deep.idle = 2 }":                 "cannot be played: deep.idle",
		"where = 'idle > 1'\n" + grid + "start = { idle = 1 }":       "where leaves it out",
		grid + "start = { idle = 1 }\ntotal = " + both:               "do not add up",
		grid + "total = 4":                                           "give the keys and what they add up to",
		grid + "total = { keys = ['idle', 'deep.idel'], sum = 4 }":   `did you mean "deep.idle"`,
		grid + "total = { keys = ['idle', 'deep.idle'], sum = 8 }":   "from 1 to 7, in steps of 1, and so never to 8",
		grid + "total = { keys = ['idle', 'deep.idle'], sum = 2.5 }": "never to 2.5",
		grid + "total = { keys = ['idle', 'tilt'], sum = 4 }":        "tilt has other steps",
		grid + "total = { keys = ['bonus', 'tilt'], sum = 0.1 }":     "bonus has other steps",
		grid + "total = { keys = ['idle'], sum = 4 }":                "at least two",
		grid + "total = [" + both + ", " + both + "]":                "counted twice",
		grid + "across = 'idle'\ntotal = " + both:                    "a number that the search chooses",
	} {
		_, _, err := testkit.Load(testkit.Host, "tune", study.Source{Path: "x.toml", Text: file})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want %q", file, err, want)
		}
	}
}
