package simtest

import (
	"slices"
	"strings"
	"testing"

	"sweep/sim"
	"sweep/sim/turn"
)

// hands is the state of a game in which each side plays out a hidden hand of two cards.
type hands struct {
	Cards [2][]int
	Turns int
}

type hand struct {
	Mine  []int
	Turns int
}

type cardRules = turn.Rules[hands, hand, int]

func soundRules() *cardRules {
	draw := func(r *sim.Rand, n int) []int { return []int{r.IntN(5), 5 + r.IntN(5)}[:n] }
	return &cardRules{
		Info: sim.Info{Name: "cards", Sides: []sim.Side{{Name: "a"}, {Name: "b"}}, Ends: []string{"over"}},
		Start: func(h *hands, setup *turn.Setup) {
			*h = hands{Cards: [2][]int{draw(setup.Rand, 2), draw(setup.Rand, 2)}}
		},
		Mover: func(h *hands) int { return h.Turns % 2 },
		Moves: func(h *hands, buf []int) []int { return append(buf, h.Cards[h.Turns%2]...) },
		Apply: func(h *hands, card int, _ *sim.Rand) {
			h.Cards[h.Turns%2] = slices.DeleteFunc(h.Cards[h.Turns%2], func(c int) bool { return c == card })
			h.Turns++
		},
		Result: func(h *hands) (sim.Result, bool) { return sim.Result{}, h.Turns == 4 },
		View: func(h *hands, side int, v *hand) {
			*v = hand{Mine: append(v.Mine[:0], h.Cards[side]...), Turns: h.Turns}
		},
		Guess: func(v *hand, r *sim.Rand, h *hands) {
			h.Turns = v.Turns
			h.Cards[v.Turns%2] = slices.Clone(v.Mine)
			h.Cards[1-v.Turns%2] = draw(r, 2-(v.Turns+1)/2)
		},
	}
}

// afterGuess returns a fault that alters each sound guess.
func afterGuess(alter func(*hand, *hands)) func(*cardRules) {
	return func(rules *cardRules) {
		sound := rules.Guess
		rules.Guess = func(v *hand, r *sim.Rand, h *hands) {
			sound(v, r, h)
			alter(v, h)
		}
	}
}

func rivalsCards(h *hands) []int { return h.Cards[1-h.Turns%2] }

func TestSoundRulesPass(t *testing.T) { Rules(t, soundRules(), Options{}) }

func TestEachFaultInRulesIsFound(t *testing.T) {
	for says, spoil := range map[string]func(*cardRules){
		"contradicts its view":      afterGuess(func(v *hand, h *hands) { h.Cards[v.Turns%2][0] = 0 }),
		"in the guess it is side 1": afterGuess(func(_ *hand, h *hands) { h.Turns = 1 }),
		"a game that is over":       afterGuess(func(_ *hand, h *hands) { h.Turns = 4 }),
		"must share no slice":       afterGuess(func(v *hand, h *hands) { h.Cards[v.Turns%2] = v.Mine }),
		"must follow from the view": func(r *cardRules) {
			r.Moves = func(h *hands, buf []int) []int { return append(buf, rivalsCards(h)...) }
		},
		"no legal move":      func(r *cardRules) { r.Moves = func(_ *hands, buf []int) []int { return buf } },
		"listed twice":       func(r *cardRules) { r.Moves = func(_ *hands, buf []int) []int { return append(buf, 1, 1) } },
		"the mover is 2":     func(r *cardRules) { r.Mover = func(*hands) int { return 2 } },
		"must end whichever": func(r *cardRules) { r.Apply = func(*hands, int, *sim.Rand) {} },
		"the key differs": func(r *cardRules) {
			r.Hints.Key = func(h *hands) uint64 { return uint64(rivalsCards(h)[0]) }
		},
		"move 99 is not legal": func(r *cardRules) { r.Hints.Playout = func(*hands, *sim.Rand) int { return 99 } },
		"is pointless differs": func(r *cardRules) {
			r.Hints.Pointless = func(h *hands, card int) bool { return slices.Contains(rivalsCards(h), card) }
		},
	} {
		rules := soundRules()
		spoil(rules)
		if err := checkRules(rules, nil, defaultGames); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}

func TestAStateThatAssignmentDoesNotCopyNeedsCopy(t *testing.T) {
	cards := soundRules()
	open := &turn.Rules[hands, hands, int]{
		Info: cards.Info, Start: cards.Start, Mover: cards.Mover, Moves: cards.Moves, Apply: cards.Apply, Result: cards.Result,
	}
	if err := checkRules(open, nil, 1); err == nil || !strings.Contains(err.Error(), "must share no slice") {
		t.Errorf("without Copy: %v", err)
	}
	open.Copy = func(from, to *hands) {
		to.Turns = from.Turns
		for side := range to.Cards {
			to.Cards[side] = append(to.Cards[side][:0], from.Cards[side]...)
		}
	}
	Rules(t, open, Options{})
}
