package rate_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

func TestScoresAreAgainstTheWholeField(t *testing.T) {
	field := spaced(8, 100)
	for _, r := range rowsOf(newBench(t).Play("rate", league("race2", "", "", 40_000, field...)), "ratings.csv") {
		want := -0.5 // it does not play itself
		for _, rival := range field {
			want += 1 / (1 + math.Pow(10, (float64(rival)-r.truth())/400))
		}
		want /= float64(len(field) - 1)
		if !(math.Abs(r.number("score")-want) < 0.03) {
			t.Errorf("%v scores %v, not %.3f", r["agent"], r["score"], want)
		}
	}
}

func TestNeitherWorkersNorTheOrderOfListingChangeAByte(t *testing.T) {
	field := spaced(9, 40)
	one, many := newBench(t), newBench(t)
	one.Workers, many.Workers = 1, 5
	want := csvOf(one.Play("rate", league("race4", "", "places = 1", 3000, field...)))
	slices.Reverse(field)
	file := league("race4", "", "places = 1", 3000, field...)
	if csvOf(many.Play("rate", file)) != want {
		t.Error("the tables differ")
	}
	many.Workers = 0
	if a := many.Play("rate", file); csvOf(a) != want || a.Unfinished {
		t.Error("the stored games give other tables")
	}
}

func TestALaterAgentOrBudgetReusesEveryStoredGame(t *testing.T) {
	for _, game := range []string{"race2", "race4"} {
		b := newBench(t)
		playAfter(b, league(game, "", "", 8000, spaced(10, 50)...))
		grown := append(spaced(10, 50), 10)
		a := playAfter(b, league(game, "", "", 8000, grown...))
		played := b.Counts.Played.Load()
		if b.Counts.Reused.Load() != 8000 || played < 1000 || played > 4500 {
			t.Errorf("%s: a newcomer reused %d games, and played %d", game, b.Counts.Reused.Load(), played)
		}
		for _, r := range rowsOf(a, "ratings.csv") {
			if !(math.Abs(r.number("rating")-r.truth()) < 70) {
				t.Errorf("%s: %v", game, r)
			}
		}
		playAfter(b, league(game, "title = 'Renamed'", "", 8000, grown...))
		if b.Counts.Played.Load() != 0 || b.Counts.Reused.Load() != 8000+played {
			t.Errorf("%s: a new title played %d games", game, b.Counts.Played.Load())
		}
		playAfter(b, league(game, "", "", 20_000, grown...))
		if b.Counts.Reused.Load() != 8000+played || b.Counts.Done() != 20_000 {
			t.Errorf("%s: a higher budget reused %d games, of %d", game, b.Counts.Reused.Load(), b.Counts.Done())
		}
	}
}

func TestAnAgentThatLosesEveryGameIsUnbounded(t *testing.T) {
	b := newBench(t)
	a := b.Play("rate", league("race2", "", "", 3000, -9000, -50, 50))
	rows := rowsOf(a, "ratings.csv")
	last := rows[2]
	if last.truth() != -9000 || last["rating"].String() != "" || last["rating_low"].String() != "" || !(last.number("rating_high") < -500) || last.number("tier") != 3 {
		t.Errorf("the last row is %v", last)
	}
	if !rows[0].covers("rating", 50) || strings.Contains(csvOf(a), "NaN") || strings.Contains(csvOf(a), "Inf") {
		t.Errorf("the tables are\n%s", csvOf(a))
	}
	b.Says(a, "There is no rating for r(elo=-9000), which never won or drew. Add a weaker rival.", "below -", "!NaN")
}

func TestThreeOfFiveThatAlwaysTieAreEqual(t *testing.T) {
	for _, listing := range []string{"'a', 'b', 'c', 'r'", "'c', 'r', 'b', 'a'"} {
		// The three share their luck, since they have one rating.
		file := strings.Replace(league("race5", "", "places = 1\nluck = 'runner'", 3000, -100, 100), "'r']", listing+"]", 1)
		for _, name := range []string{"a", "b", "c"} {
			file += "[variants." + name + "]\npolicy = 'runner'\n"
		}
		rows := rowsOf(newBench(t).Play("rate", file), "ratings.csv")
		for _, r := range rows[1:4] {
			if r.truth() != 0 || r["rating"] != rows[1]["rating"] || r["tier"] != rows[1]["tier"] || math.IsNaN(r.number("rating")) {
				t.Errorf("%s: %v", listing, rows)
			}
		}
	}
}

func TestRockPaperScissorsAreEqualAndTheCycleIsNamed(t *testing.T) {
	file := "game = 'hands'\n[rate]\nagents = ['rock', 'paper', 'scissors']\nbudget = 6000\n"
	for sign, name := range []string{"rock", "paper", "scissors"} {
		file += fmt.Sprintf("[variants.%s]\npolicy = 'sign'\nparams.sign = %d\n", name, sign)
	}
	b := newBench(t)
	a := b.Play("rate", file)
	for _, r := range rowsOf(a, "ratings.csv") {
		if !(math.Abs(r.number("rating")) < 10) || r.number("tier") != 1 {
			t.Errorf("%v", r)
		}
	}
	b.Says(a, "There is a cycle", "paper beats rock", "rock beats scissors", "scissors beats paper", "No agent is proved the strongest", "One number misleads for 3 pairings")
}

func TestUnlikeSidesEachHaveAMeanOfZero(t *testing.T) {
	const file = `game = "race2"
[variants.r]
policy = "runner"
params.elo = [100, 200, 300]
[agents]
p1 = "r"
p2 = ["runner", "r"]
[rate]
budget = 30_000
`
	b := newBench(t)
	a := b.Play("rate", file)
	for _, r := range rowsOf(a, "ratings.csv") {
		mean := map[string]float64{"p1": 200, "p2": 150}[r["side"].String()]
		if !(math.Abs(r.number("rating")-r.truth()+mean) < 15) {
			t.Errorf("%v", r)
		}
	}
	// The seats are equal, though those who sit in the first are stronger.
	if seat := rowsOf(a, "seats.csv")[0]; !math.IsNaN(seat.number("advantage")) {
		t.Errorf("%v", seat)
	}
	b.Says(a, "r(elo=300) is the strongest as p2", "!Playing", "!advantage", "Ratings as p1")
}

func TestAnchorsSettingsTeamsEmptySeatsAndCrashes(t *testing.T) {
	for name, file := range map[string]string{
		"two settings": league("race2", "", "edge = [0, 100]", 24_000, 0, 100, 200),
		"teams":        league("relay", "", "", 12_000, 0, 100, 200),
		"empty seat":   league("race4", "", "", 12_000, 0, 100, 200),
		"few agents":   league("race5", "", "", 12_000, 0, 100, 200),
		"crashes":      league("race2", "on_error = 'count'", "crash = 0.01", 12_000, 0, 100, 200),
	} {
		file += "anchors = { 'r(elo=100)' = 1500 }\n"
		if name == "empty seat" {
			file += "[agents]\np4 = 'none'\n"
		}
		a := newBench(t).Play("rate", file)
		for _, r := range rowsOf(a, "ratings.csv") {
			if off := math.Abs(r.number("rating") - r.truth() - 1400); !(off < 20) || r.truth() == 100 && off != 0 {
				t.Errorf("%s: %v", name, r)
			}
		}
		want := map[string]int{"two settings": 4, "teams": 2, "empty seat": 3, "few agents": 5, "crashes": 2}[name]
		if seats := rowsOf(a, "seats.csv"); len(seats) != want {
			t.Errorf("%s: the seats are %v", name, seats)
		}
	}
}

func TestWhatCannotBeRatedIsRefused(t *testing.T) {
	three := league("race2", "", "", 1000, 1, 2, 3)
	for file, want := range map[string]string{
		"game = 'crew'":  "ratings need sides that play against each other",
		"game = 'race2'": "no side has several agents",
		"game = 'race2'\n[rate]\nagents = 'runner'":       "at least two agents",
		strings.Replace(three, "'r']", "'r', 'r']", 1):    "listed twice",
		strings.Replace(three, "'r']", "'r', 'fast']", 1): `"fast"`,
		strings.Replace(three, "1000", "5", 1):            "to 8 at the very least",
		three + "anchors = { nobody = 0 }":                "the league has no such agent",
		three + "anchors = { 'r(elo=1)' = 'high' }":       "number",
		strings.Replace(three, "budget", "budgets", 1):    `did you mean "budget"`,
	} {
		if _, err := newBench(t).Try(t.Context(), "rate", file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v, from\n%s", want, err, file)
		}
	}
}
