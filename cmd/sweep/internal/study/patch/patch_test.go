package patch_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"sync"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/cmd/sweep/internal/testkit"
)

func wantProved(t *testing.T, a *answer.Answer, changes int) {
	t.Helper()
	if a.CheckFailure() != "" || len(a.Changes) != changes {
		t.Fatalf("it changes %v, want %d changes that are proved: %q", a.Changes, changes, a.Findings)
	}
}

func TestItMendsARoster(t *testing.T) {
	b := newBench(t, spoiled)
	a := b.Play("patch", usual)
	wantProved(t, a, 2)
	if gap := widestGap(t, a, nil); gap > 5 {
		t.Errorf("a matchup is truly %v points off", gap)
	}
	for i, row := range rowsOf(t, a, "matchups.csv") {
		if before := []float64{0.66, 0.82, 0.66}[i]; math.Abs(number(row["before"])-before) > 0.04 || row["verdict"] != "balanced" {
			t.Errorf("the matchup was truly at %v, but its row is %v", before, row)
		}
	}
	for i, row := range rowsOf(t, a, "steps.csv") {
		if miss := []float64{0.27, 0.11, 0}[i]; number(row["changes"]) != float64(i) || math.Abs(number(row["outside_by"])-miss) > 0.04 {
			t.Errorf("the best patch of %d truly misses by %v, but its row is %v", i, miss, row)
		}
	}
	if played := b.Counts.Played.Load(); played > 100_000 {
		t.Errorf("it played %d games", played)
	}
	testkit.Golden(t, "roster", a)
}

func TestGoalsThatHoldNeedNoChange(t *testing.T) {
	// The matchups are 2 points off, so some changes would make them more even.
	sheet := cards("oak_pawn,oak,5,1")
	a := play(t, sheet, usual)
	wantProved(t, a, 0)
	if got := csvOf(t, a, "patch.csv"); got != "sheet,row,column,old,new\n" || string(a.Copies["cards.patched.csv"]) != sheet {
		t.Errorf("the patch is %q, and the copy %q", got, a.Copies)
	}
}

func TestAnyGoalsWithoutARoster(t *testing.T) {
	// A game lasts 23 turns on average, and at most 28.
	for goal, want := range map[string]string{"turns = { min = 26 }": "3", "turns_p90 = { max = 26 }": "0"} {
		a := play(t, strongOak, duo+budget+"goals.score = { min = 0.45, max = 0.55 }\ngoals."+goal)
		wantProved(t, a, 2)
		for key, value := range a.Changes {
			isRight := key == "oak_hero.power" && value.String() == "3" || key == "elm_hero.power" && value.String() == "5" ||
				strings.HasSuffix(key, ".armour") && !strings.HasPrefix(key, "ash") && value.String() == want
			if !isRight {
				t.Errorf("%s: it changes %v", goal, a.Changes)
			}
		}
		if want == "3" {
			testkit.Golden(t, "cell", a)
		}
	}
}

func TestARosterHoldsOtherGoalsInEachMatchup(t *testing.T) {
	for _, goal := range []string{"turns = { max = 25 }", "turns_median = { max = 25 }"} {
		a := play(t, cards("ash_pawn,ash,3,3"), usual+"goals."+goal)
		wantProved(t, a, 1)
		if got := fmt.Sprint(a.Changes); !strings.HasPrefix(got, "map[ash_") || !strings.Contains(got, ".armour") {
			t.Errorf("%s: it changes %v", goal, got)
		}
	}
}

func TestTheFieldOfTwoSidesAndOfThree(t *testing.T) {
	for game, field := range map[string]string{"cards": "min = 0.46, max = 0.54", "melee": "min = 0.3, max = 0.37"} {
		a := play(t, cards("elm_hero,elm,5,1"), strings.Replace(triangle, "cards", game, 1)+budget+"goals.field = { "+field+" }")
		wantProved(t, a, 1)
		if got := fmt.Sprint(a.Changes); got != "map[elm_hero.power:3]" {
			t.Errorf("%s: it changes %v", game, got)
		}
	}
}

const pilots = `variants.expert = { policy = 'pilot', params.skill = 8 }
agents = { first = ['pilot', 'expert'], second = ['pilot', 'expert'] }
zip = [['first', 'second']]
`

func TestAPatchHoldsForEveryPilot(t *testing.T) {
	// Oak leads by 12 points, or by 20 with experts. Only taking 16 away suits both.
	a := play(t, strongOak, triangle+budget+pilots+"grid.oak_edge = -4\npatch.across = 'first'\ngoals.matchup = { min = 0.43, max = 0.57 }")
	wantProved(t, a, 1)
	if rows := rowsOf(t, a, "matchups.csv"); fmt.Sprint(a.Changes) != "map[oak_hero.power:3]" || len(rows) != 6 || rows[5]["first"] != "expert" {
		t.Errorf("it changes %v, and gives %v", a.Changes, rows)
	}
}

func TestAPatchHoldsForEveryPilotWithoutARoster(t *testing.T) {
	goals := "goals = { score = { min = 0.43, max = 0.57 }, turns_p90 = { max = 30 } }"
	a := play(t, strongOak, duo+budget+pilots+"grid.oak_edge = -4\npatch.across = 'first'\n"+goals)
	wantProved(t, a, 1)
	rows := rowsOf(t, a, "goals.csv")
	if len(rows) != 4 {
		t.Fatalf("two pilots and two goals give %v", rows)
	}
	// Games last from 18 to 28 turns, all alike.
	for i, want := range []float64{0.46, 27, 0.54, 27} {
		if row := rows[i]; number(row["value_low"]) > want || number(row["value_high"]) < want || row["verdict"] != "balanced" {
			t.Errorf("the truth is %v, and %v gives %v", want, a.Changes, row)
		}
	}
}

func TestOutOfReachItGivesTheBestThatItPlayed(t *testing.T) {
	a := play(t, spoiled, usual+"patch.max_changes = 1")
	if gap := widestGap(t, a, nil); a.CheckFailure() == "" || len(a.Changes) != 1 || gap != 16 {
		t.Errorf("%v leaves a gap of %v points: %q", a.Changes, gap, a.Findings)
	}
	a = play(t, fairCards, duo+budget+"patch.max_changes = 2\ngoals.turns = { min = 60 }")
	if got := rowsOf(t, a, "goals.csv")[0]; math.Abs(number(got["value"])-31) > 0.5 || got["verdict"] != "too_low" {
		t.Errorf("two changes can give 31 turns, but %v gives %v", a.Changes, got)
	}
}

// The sheets here give rows to the wrong decks, so the search never sees all that those do.
func TestAWrongOwnerCannotSpoilTheProof(t *testing.T) {
	for seed := range 2 {
		a := play(t, cards("oak_hero,elm,5,1", "ash_hero,oak,1,1"), fmt.Sprintln(usual, "seed =", seed))
		if gap := widestGap(t, a, nil); gap > 5 && a.CheckFailure() == "" {
			t.Errorf("seed %d: %v is called proved, but is %v points off", seed, a.Changes, gap)
		}
	}
	// Here the pawn changes nothing but the length of oak's games, yet the sheet gives it to elm.
	file := strings.Replace(usual, "power = 2, armour = 2 }", "armour = 2 }, locked = ['oak_hero', 'elm_hero', 'elm_pawn', 'ash_hero', 'ash_pawn']", 1)
	a := play(t, cards("oak_pawn,elm,3,3", "ash_pawn,ash,3,0", "ash_hero,ash,3,0"), file+"goals.turns = { min = 18, max = 24 }")
	for _, row := range rowsOf(t, a, "goals.csv") {
		armour := a.Changes.Float("oak_pawn.armour")
		if row["goal"] == "turns" && row["subject"] == "oak v ash" && (len(a.Changes) != 1 || math.Abs(number(row["value"])-17-2*armour) > 0.3) {
			t.Errorf("the check did not give %v to %v", a.Changes, row)
		}
	}
}

func TestItAvoidsWhatTheGameFailsAt(t *testing.T) {
	for _, fault := range []string{"fragile", "banned"} {
		a := play(t, strongOak, usual+"grid."+fault+" = 3")
		if a.CheckFailure() != "" || a.Changes["oak_hero.power"].String() == "3" || widestGap(t, a, nil) > 5 {
			t.Errorf("%s: it changes %v: %q", fault, a.Changes, a.Findings)
		}
	}
	if _, err := newBench(t, strongOak).Try(t.Context(), "patch", usual+"grid.fragile = 5"); err == nil || !strings.Contains(err.Error(), "the hero broke") {
		t.Errorf("a sheet that crashes as it is gives %v", err)
	}
}

// A ledger is a pool that notes every game, and can stop the run.
type ledger struct {
	runner.Pool
	// after, if set, is shown each block that has been played.
	after func(*runner.Block)

	mu    sync.Mutex
	spans map[string][]tally.Span
	again int64 // games
}

func newLedger(t *testing.T, b *testkit.Bench) *ledger {
	pool := runner.NewLocal(t.Context(), b.Host, 2)
	t.Cleanup(func() { pool.Close() })
	l := &ledger{Pool: pool, spans: map[string][]tally.Span{}}
	b.Pool = l
	return l
}

func (l *ledger) Play(ctx context.Context, b *runner.Block) (*runner.Outcome, error) {
	out, err := l.Pool.Play(ctx, b)
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.after != nil {
		l.after(b)
	}
	for i := 0; err == nil && i < len(b.Scenarios); i++ {
		key := b.Scenarios[i].Key
		for _, old := range l.spans[key] {
			l.again += max(0, min(old.Last, out.Last)-max(old.After, out.After))
		}
		l.spans[key] = append(l.spans[key], out.Span)
	}
	return out, err
}

func TestARaisedBudgetPlaysNoStoredGameAgain(t *testing.T) {
	b := newBench(t, spoiled)
	l := newLedger(t, b)
	for i, games := range []int{30_000, 47_000, 200_000} {
		b.Play("patch", fmt.Sprint(triangle, band, "patch.budget = ", games))
		if reused := b.Counts.Reused.Load(); l.again > 0 || i > 0 && reused < 5000 {
			t.Errorf("with %d games it played %d again, and reused %d", games, l.again, reused)
		}
	}
}

func TestItResumesAndGivesTheSameOnAnyWorkers(t *testing.T) {
	tables := func(a *answer.Answer) string {
		return fmt.Sprint(a.Findings, csvOf(t, a, "patch.csv"), csvOf(t, a, "steps.csv"), csvOf(t, a, "summary.csv"))
	}
	alone := newBench(t, spoiled)
	alone.Workers = 1
	want := tables(alone.Play("patch", usual))

	b := newBench(t, spoiled)
	l := newLedger(t, b)
	for stops := 0; ; stops++ {
		ctx, stop := context.WithCancel(t.Context())
		blocks := 0
		l.after = func(*runner.Block) {
			blocks++
			if blocks == 200 {
				stop()
			}
		}
		a, err := b.Try(ctx, "patch", usual)
		stop()
		if err != nil && stops < 100 {
			continue
		}
		if err != nil || stops < 2 || tables(a) != want {
			t.Fatalf("after %d stops it gives %v, and not\n%s", stops, err, want)
		}
		return
	}
}

func TestBadFilesAreRefused(t *testing.T) {
	for file, want := range map[string]string{
		"game = 'cards'": "no number may change",
		"game = 'cards'\nsheets.cards.file = 'cards.csv'": "no number may change",
		usual + "grid.oak_edge = [0, 1]":                  `write across = ["oak_edge"] under [patch]`,
		usual + pilots:                                    `write across = ["first"]`,
		usual + "patch.across = 'wind'":                   "wind",
		usual + "patch.max_changes = 0":                   "max_changes",
		usual + "patch.maxchanges = 3":                    `did you mean "max_changes"`,
		triangle + "patch.budget = 599":                   "raise it (--games) to 600",
	} {
		if _, err := newBench(t, fairCards).Try(t.Context(), "patch", file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives %v, want %q", file, err, want)
		}
	}
}

func TestNoBudgetIsOverspent(t *testing.T) {
	for _, games := range []int64{900, 2500} {
		for _, file := range []string{triangle, duo, triangle + "roster.mirrors = true\ngoals.turns.max = 20\n"} {
			b := newBench(t, spoiled)
			b.Play("patch", fmt.Sprint(file, "patch.budget = ", games))
			if played := b.Counts.Played.Load(); played > games {
				t.Errorf("it played %d games of %d for\n%s", played, games, file)
			}
		}
	}
}
