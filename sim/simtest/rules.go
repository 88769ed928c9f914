package simtest

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"sweep/sim"
	"sweep/sim/turn"
)

// Rules tests what a search relies on, in games of random moves with every side
// seated. It checks that games end, and that the mover always has moves; that a
// guess gives the mover the same view and the same moves; that playing on from a
// guess or a copy disturbs nothing else; and that the hints fit the moves.
// Use it beside [Run], which tests the game that the rules make.
func Rules[S, V any, M comparable](t *testing.T, rules *turn.Rules[S, V, M], options Options) {
	t.Helper()
	for _, settings := range append([]sim.Values{nil}, options.Settings...) {
		if err := checkRules(rules, settings, cmp.Or(options.Games, defaultGames)); err != nil {
			t.Errorf("%s at %v: %v", rules.Name, settings, err)
		}
	}
}

// endless is the number of moves after which a game is taken never to end.
const endless = 100_000

// A rulesCheck plays one game on two states. Only the first is ever viewed or
// copied for a guess, so the twin shows what it should still be.
type rulesCheck[S, V any, M comparable] struct {
	*turn.Rules[S, V, M]
	state, twin S
	// guess is reused from move to move, as a search reuses its own.
	guess  S
	choice sim.Rand
}

func checkRules[S, V any, M comparable](rules *turn.Rules[S, V, M], given sim.Values, games int) error {
	settings, err := sim.Resolve(rules.Params, given)
	if err != nil {
		return err
	}
	if _, err := rules.Game().New(settings); err != nil {
		return err
	}
	c := &rulesCheck[S, V, M]{Rules: rules}
	for game := 1; game <= games; game++ {
		if err := c.play(settings, deal(game)); err != nil {
			return fmt.Errorf("game %d: %w", game, err)
		}
	}
	return nil
}

func (c *rulesCheck[S, V, M]) play(settings sim.Values, deal sim.Deal) error {
	var chance sim.Rand
	chance.Seed(deal.SetupSeed())
	twinChance := chance
	c.choice.Seed(deal.SideSeed(0))
	seated := sim.Sides(1<<len(c.Sides) - 1)
	c.Start(&c.state, &turn.Setup{Settings: settings, Seated: seated, Rand: &chance})
	c.Start(&c.twin, &turn.Setup{Settings: settings, Seated: seated, Rand: &twinChance})
	for number := 1; number <= endless; number++ {
		if _, over := c.Result(&c.state); over {
			return nil
		}
		movers := c.ToMove(&c.state)
		if err := c.checkTurn(movers); err != nil {
			return fmt.Errorf("move %d: %w", number, err)
		}
		moves := c.randomMoves(&c.state, movers)
		c.ApplyTurn(&c.state, movers, moves, &chance)
		c.ApplyTurn(&c.twin, movers, moves, &twinChance)
	}
	return fmt.Errorf("it is not over after %d moves; a game must end whichever moves are made", endless)
}

// randomMoves returns a move for each of the movers, indexed by side.
func (c *rulesCheck[S, V, M]) randomMoves(state *S, movers sim.Sides) []M {
	chosen := make([]M, len(c.Sides))
	for side := range chosen {
		if !movers.Has(side) {
			continue
		}
		if moves := c.MovesOf(state, side, nil); len(moves) > 0 {
			chosen[side] = moves[c.choice.IntN(len(moves))]
		}
	}
	return chosen
}

func (c *rulesCheck[S, V, M]) checkTurn(movers sim.Sides) error {
	if movers == 0 || int(movers)>>len(c.Sides) != 0 {
		return fmt.Errorf("the mover is %s, and the sides run from 0 to %d", c.moverIn(&c.state), len(c.Sides)-1)
	}
	for side := range c.Sides {
		if !movers.Has(side) {
			continue
		}
		moves := c.MovesOf(&c.state, side, nil)
		if err := checkMoves(moves); err != nil {
			return err
		}
		if err := c.checkGuess(movers, side, moves); err != nil {
			return err
		}
	}
	return nil
}

// moverIn says who is to move, for an error.
func (c *rulesCheck[S, V, M]) moverIn(state *S) string {
	if c.AtOnce != nil {
		return fmt.Sprintf("set %08b", c.AtOnce.Movers(state))
	}
	return strconv.Itoa(c.Mover(state))
}

func checkMoves[M comparable](moves []M) error {
	if len(moves) == 0 {
		return errors.New("there is no legal move, yet the game is not over")
	}
	listed := map[M]bool{}
	for _, move := range moves {
		if listed[move] {
			return fmt.Errorf("%+v is listed twice among the moves", move)
		}
		listed[move] = true
	}
	return nil
}

func (c *rulesCheck[S, V, M]) checkGuess(movers sim.Sides, side int, moves []M) error {
	view := c.viewOf(&c.state, side)
	c.Imagine(view, &c.choice, &c.guess)
	if _, over := c.Result(&c.guess); over {
		return errors.New("the guess is of a game that is over")
	}
	if c.ToMove(&c.guess) != movers {
		return fmt.Errorf("side %s is to move, but in the guess it is side %s", c.moverIn(&c.state), c.moverIn(&c.guess))
	}
	if guessed := c.viewOf(&c.guess, side); !alike(view, guessed) {
		return fmt.Errorf("the guess contradicts its view: from %+v it made a state whose view is %+v", *view, *guessed)
	}
	if guessed := c.MovesOf(&c.guess, side, nil); !slices.Equal(moves, guessed) {
		return fmt.Errorf("the moves are %+v, but %+v in a guess; they and their order must follow from the view", moves, guessed)
	}
	if movers.Len() == 1 {
		if err := c.checkHints(moves); err != nil {
			return err
		}
	}
	c.ApplyTurn(&c.guess, movers, c.randomMoves(&c.guess, movers), &c.choice)
	if !alike(&c.state, &c.twin) || !alike(view, c.viewOf(&c.twin, side)) {
		return errors.New("a move in a guess changed the real state or its view; Copy, View and Guess must share no slice, map or pointer that Apply changes")
	}
	return nil
}

func (c *rulesCheck[S, V, M]) checkHints(moves []M) error {
	hints := &c.Hints
	if hints.Key != nil && hints.Key(&c.state) != hints.Key(&c.guess) {
		return errors.New("the key differs between two states with the same view")
	}
	if hints.Playout != nil {
		if move := hints.Playout(&c.guess, &c.choice); !slices.Contains(moves, move) {
			return fmt.Errorf("the playout's move %+v is not legal", move)
		}
	}
	for _, move := range moves {
		if hints.Pointless != nil && hints.Pointless(&c.state, move) != hints.Pointless(&c.guess, move) {
			return fmt.Errorf("whether %+v is pointless differs between two states with the same view", move)
		}
	}
	return nil
}

func (c *rulesCheck[S, V, M]) viewOf(state *S, side int) *V {
	view := new(V)
	c.See(state, side, view)
	return view
}

// alike is reflect.DeepEqual, except that it takes an empty slice for a nil one.
func alike[T any](a, b *T) bool {
	return reflect.DeepEqual(a, b) || fmt.Sprintf("%+v", *a) == fmt.Sprintf("%+v", *b)
}
