package search_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"sweep/agents/search"
	"sweep/sim"
	"sweep/sim/simtest"
	"sweep/sim/turn"
)

// hiddenCoin is best played safe, for 60%. A search that solved each guessed
// world as if it could see it would name the coin for 50%; one that peeked, 100%.
func hiddenCoin() *toyRules {
	return secretToy(map[string]scene{"start": safeOr(60, "guess", goTo("name")), "name": naming(0, false)})
}

// seenCoin tosses a coin in the open, after the first move.
func seenCoin() *toyRules {
	toss := func(p *position, r *sim.Rand) { p.At, p.Secret = "name", r.IntN(2) }
	return toy(2, map[string]scene{"start": safeOr(60, "toss", toss), "name": naming(0, true)})
}

func TestASideMayMoveTwiceRunning(t *testing.T) {
	rules := toy(2, map[string]scene{
		"start": fork(0, "draw", "01", "again", "again"),
		"again": fork(0, "a", "1", "b", "1", "c", "0", "d", "1"),
	})
	wantShare(t, seatSearch(t, rules, nil), 50, sim.Only(0), 1)
}

func TestEachOfThreeSidesSeeksItsOwnReward(t *testing.T) {
	rules := toy(3, map[string]scene{
		"start": fork(0, "draw", "012", "trust", "reply"),
		"reply": fork(1, "spite", "2", "share", "01", "stall", "012"),
	})
	wantShare(t, seatSearch(t, rules, nil), 50, sim.Only(0)|sim.Only(1), 1)
}

func TestEightSidesPassOnAWinForAll(t *testing.T) {
	script := map[string]scene{}
	at := "start"
	for side := range sim.MaxSides {
		next := fmt.Sprint("turn", side+1)
		if side == sim.MaxSides-1 {
			next = "" // nobody wins, so all share
		}
		script[at] = fork(side, "resign", fmt.Sprint((side+1)%sim.MaxSides), "pass", next)
		at = next
	}
	// Any side may hope that the one before it resigns, but none gains by resigning.
	wantShare(t, seatSearch(t, toy(sim.MaxSides, script), effort(3000)), 10, 0, 1)
}

func TestASidePlaysForItsTeam(t *testing.T) {
	rules := toy(3, map[string]scene{"start": fork(0, "draw", "01", "assist", "2")})
	rules.Teams = []sim.Team{{Name: "pair", Sides: []string{"side0", "side2"}}}
	wantShare(t, seatSearch(t, rules, nil), 10, sim.Only(2), 1)
}

func TestWithNoRivalNoWinnerIsALoss(t *testing.T) {
	script := map[string]scene{"start": fork(0, "give up", "", "try", "finish"), "finish": fork(0, "win", "0")}
	together := toy(2, script)
	together.Teams = []sim.Team{{Name: "all", Sides: []string{"side0", "side1"}}}
	for _, rules := range []*toyRules{toy(1, script), together} {
		wantShare(t, seatSearch(t, rules, nil), 10, sim.Only(0), 1)
	}
}

// A draw between two is worth more than winning 35% of games; among eight, less.
func TestEmptySeatsShareNoDraw(t *testing.T) {
	rules := toy(sim.MaxSides, map[string]scene{"start": safeOr(35, "draw", goTo(""))})
	entrants := make([]sim.Entrant, sim.MaxSides)
	entrants[0].Policy, entrants[1].Policy = "search", "search"
	for side := range rules.Sides {
		rules.Sides[side].Optional = true
	}
	m, err := sim.Bind(rules.Game(), search.Policy(rules)).Open(nil, entrants...)
	if err != nil {
		t.Fatal(err)
	}
	wantShare(t, m, 20, 0, 1)
}

func TestChangingASecretChangesNoMove(t *testing.T) {
	firstMoves := func(secret int) string {
		rules := secretToy(map[string]scene{"start": naming(0, false)})
		rules.Start = func(p *position, _ *turn.Setup) { *p = position{At: "start", Secret: secret} }
		return transcript(t, seatSearch(t, rules, effort(50)), 100)
	}
	heads, tails := firstMoves(0), firstMoves(1)
	if heads != tails {
		t.Errorf("the moves depend on the coin:\n%s\n%s", heads, tails)
	}
	if !strings.Contains(heads, "heads") || !strings.Contains(heads, "tails") {
		t.Errorf("the search always makes one move, so this shows nothing: %s", heads)
	}
}

// transcript returns the moves of a match's first games, a game to a line.
func transcript(t *testing.T, m *sim.Match, games int) string {
	var b strings.Builder
	for game := range games {
		_, err := m.Play(sim.Deal{Seed: 1, Game: int64(game + 1)}, func(f sim.Frame) {
			_, move, _ := strings.Cut(f.Show(sim.Everyone).Caption, "plays ")
			b.WriteString(move)
		})
		if err != nil {
			t.Fatal(err)
		}
		b.WriteString("\n")
	}
	return b.String()
}

func TestEffortCountsSimulations(t *testing.T) {
	rules := secretToy(map[string]scene{"start": naming(0, false)})
	applied, apply := 0, rules.Apply
	rules.Apply = func(p *position, move string, r *sim.Rand) {
		applied++
		apply(p, move, r)
	}
	for _, n := range []int{1, 2, 777} {
		applied = 0
		transcript(t, seatSearch(t, rules, effort(n)), 1)
		if applied != n+1 {
			t.Errorf("effort %d made %d moves besides the real one", n, applied-1)
		}
	}
}

// shortcut is won at once by "jump", or later by "step" and then "jump".
func shortcut() *toyRules {
	rules := toy(2, map[string]scene{
		"start": fork(0, "jump", "0", "step", "later", "rest", "rival"),
		"later": fork(0, "jump", "0", "step", "1"),
		"rival": fork(1, "jump", "01"),
	})
	rules.Kind = func(move string) string { return move }
	rules.MoveKinds = map[string][]string{"side0": {"jump", "step"}, "side1": {"jump"}}
	return rules
}

func TestItPrefersTheQuickerWin(t *testing.T) {
	if got := transcript(t, seatSearch(t, shortcut(), nil), 20); got != strings.Repeat("jump.\n", 20) {
		t.Errorf("the moves were:\n%s", got)
	}
}

func TestWithoutDeniesAKindOfMoveNowAndLater(t *testing.T) {
	// The first side must not step in the hope of jumping next. The second jumps,
	// having no other move.
	for name, hints := range map[string]turn.Hints[position, string]{
		"random playouts": {},
		"lent playouts":   {Playout: func(*position, *sim.Rand) string { return "jump" }},
	} {
		rules := shortcut()
		rules.Hints = hints
		m := seatSearch(t, rules, sim.Values{"without": sim.TextValue("jump"), "effort": sim.IntValue(20)})
		if got := transcript(t, m, 20); got != strings.Repeat("rest.jump.\n", 20) {
			t.Errorf("with %s the moves were:\n%s", name, got)
		}
	}
}

func TestWithoutMustNameAKindThatTheSideHas(t *testing.T) {
	rules := shortcut()
	noStep := sim.Entrant{Policy: "search", Params: sim.Values{"without": sim.TextValue("step")}}
	_, err := sim.Bind(rules.Game(), search.Policy(rules)).Open(nil, noStep, noStep)
	want := `without: side1 has no move of the kind "step"; use one of none, jump`
	if err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestAPointlessMoveIsNotTried(t *testing.T) {
	rules := shortcut()
	rules.Hints.Pointless = func(p *position, move string) bool { return p.At == "start" && move == "jump" }
	if got := transcript(t, seatSearch(t, rules, nil), 1); got != "step.jump.\n" {
		t.Errorf("the moves were %s", got)
	}
}

func TestAKeyThatConfusesSituationsLeadsToNoIllegalMove(t *testing.T) {
	toss := func(p *position, r *sim.Rand) { p.At = faces[r.IntN(2)] }
	rules := toy(2, map[string]scene{
		"start": safeOr(0, "toss", toss),
		"heads": fork(0, "a", "0", "b", "1"),
		"tails": fork(0, "c", "1", "d", "0"),
	})
	rules.Hints.Key = func(*position) uint64 { return 0 }
	apply := rules.Apply
	rules.Apply = func(p *position, move string, r *sim.Rand) {
		if !strings.Contains(fmt.Sprint(rules.Moves(p, nil)), move) {
			t.Fatalf("%s was played at %s", move, p.At)
		}
		apply(p, move, r)
	}
	wantShare(t, seatSearch(t, rules, effort(100)), 20, sim.Only(0), 1)
}

func TestContract(t *testing.T) {
	options := simtest.Options{NoAlloc: true, Params: map[string]sim.Values{"search": effort(100)}}
	for _, rules := range []*toyRules{hiddenCoin(), seenCoin()} {
		rules.Measure = func(p *position, metrics []int64) { metrics[0] = int64(p.Secret) }
		rules.Metrics = []sim.Metric{{Name: "coin"}}
		simtest.Rules(t, rules, options)
		simtest.Run(t, sim.Bind(rules.Game(), search.Policy(rules)), options)
	}
	simtest.Rules(t, &ticTacToe, options)
	simtest.Run(t, sim.Bind(ticTacToe.Game(), search.Policy(&ticTacToe)), options)
}

func TestIdentityFollowsTheRulesButNotTheirComments(t *testing.T) {
	identities := func(code string) [2]string {
		rules := ticTacToe
		rules.Source = fstest.MapFS{"rules.go": {Data: []byte(code)}}
		game := sim.Bind(rules.Game(), search.Policy(&rules))
		return [2]string{game.Identity, game.Policy(0, "search").Identity}
	}
	base := identities("package p; const line = 3")
	if commented := identities("package p; const line = 3 // in a row"); commented != base {
		t.Errorf("a comment changed %v to %v", base, commented)
	}
	if edited := identities("package p; const line = 4"); edited[0] == base[0] || edited[1] == base[1] {
		t.Errorf("an edit changed %v only to %v", base, edited)
	}
}
