// Package simtest holds the checks that every game and policy should pass.
//
//	func TestGame(t *testing.T) {
//		simtest.Run(t, sim.Bind(Game, Cautious), simtest.Options{})
//	}
package simtest

import (
	"cmp"
	"fmt"
	"testing"

	"sweep/sim"
)

// Options adapts the checks to a game.
type Options struct {
	// Settings are the cells to try besides the defaults. Include the extremes.
	Settings []sim.Values
	// Games is the number of games in each check; the default is 40.
	Games int
	// NoAlloc requires that play allocates nothing once it is warm.
	NoAlloc bool
	// Params has, by a policy's name, values for its parameters: a low effort
	// for "search", say, to keep the test quick.
	Params map[string]sim.Values
}

const defaultGames = 40

// Run tests each policy on each of its sides, against the default policies. It
// checks that games vary from deal to deal; that a game is the same alone, in
// any order, while recorded and after an abandoned game; that frames can be
// written and shown; that metrics keep to their limits; that a bot can play every
// side through JSON; that cells which share games give what they give alone; and
// that explaining a game changes nothing, and no policy changes a dealt fact.
func Run(t *testing.T, game *sim.Binding, options Options) {
	t.Helper()
	for _, fault := range check(game, options) {
		t.Error(fault)
	}
}

func check(game *sim.Binding, options Options) []error {
	var faults []error
	note := func(where string, err error) {
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", where, err))
		}
	}
	note(game.Info.Name, checkDefaults(game.Info.Params))
	for _, policy := range game.Policies {
		note(policy.Name, checkDefaults(policy.Params))
		note(policy.Name, checkIgnores(game, policy))
	}
	for i, settings := range append([]sim.Values{nil}, options.Settings...) {
		c := cell{game: game, settings: settings, params: options.Params, games: cmp.Or(options.Games, defaultGames)}
		if i == 0 {
			note("the defaults", c.checkVariety())
		}
		for side, s := range game.Info.Sides {
			if game.Remote {
				note(fmt.Sprintf("a bot as %s at %v", s.Name, settings), c.checkRemote(side))
			}
			for _, policy := range game.Policies {
				if !policy.Sides.Has(side) {
					continue
				}
				where := fmt.Sprintf("%s as %s at %v", policy.Name, s.Name, settings)
				c := c.with(side, c.entrant(policy.Name))
				err := c.checkRepeats()
				note(where, err)
				if err == nil {
					note(where, c.checkResults())
					note(where, c.checkStory())
					note(where, c.checkSharing(i == 0))
				}
				if err == nil && options.NoAlloc {
					note(where, c.checkAllocs())
				}
			}
		}
	}
	return faults
}

// checkDefaults holds the defaults to their own limits, and to being unchanged
// when resolved again, as they are when a stored run is replayed.
func checkDefaults(params []sim.Param) error {
	once, err := sim.Resolve(params, nil)
	if err != nil {
		return err
	}
	twice, err := sim.Resolve(params, once)
	if err != nil {
		return fmt.Errorf("a default is refused: %w", err)
	}
	for _, p := range params {
		if once[p.Name] != twice[p.Name] {
			return fmt.Errorf("%s changes from %v to %v when resolved again", p.Name, once[p.Name], twice[p.Name])
		}
	}
	return nil
}
