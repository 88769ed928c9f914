package simtest

import (
	"cmp"
	"fmt"
	"slices"

	"sweep/sim"
)

// checkStory holds a game's story to its declaration. Telling it must change no game,
// and a dealt fact must be the same whoever plays.
func (c cell) checkStory() error {
	info := &c.game.Info
	if len(info.Facts)+len(info.Events) == 0 {
		return nil
	}
	usual := c
	usual.entrants = nil
	plain, err := c.open()
	if err != nil {
		return err
	}
	ours, err := c.openTeller()
	if err != nil {
		return err
	}
	theirs, err := usual.openTeller()
	if err != nil {
		return err
	}
	for game := 1; game <= c.games; game++ {
		want, err := outcome(plain, game, nil)
		if err != nil {
			return err
		}
		got, err := ours.play(info, game)
		if err != nil {
			return err
		}
		if got != want {
			return fmt.Errorf("game %d gives %s when it is explained, and otherwise %s; telling a story must change nothing", game, got, want)
		}
		if _, err := theirs.play(info, game); err != nil {
			return err
		}
		for i, fact := range info.Facts {
			if fact.Dealt && !slices.Equal(ours.values(i), theirs.values(i)) {
				return fmt.Errorf("in game %d the fact %s is %q, and with the default policies %q; a fact that play can change is not Dealt",
					game, fact.Name, ours.values(i), theirs.values(i))
			}
		}
	}
	return nil
}

// A teller is a match whose games are explained.
type teller struct {
	match *sim.Match
	story sim.Story
}

func (c cell) openTeller() (*teller, error) {
	match, err := c.open()
	if err != nil {
		return nil, err
	}
	t := &teller{match: match}
	match.Explain(&t.story)
	return t, nil
}

func (t *teller) play(info *sim.Info, game int) (string, error) {
	t.story.Reset()
	got, err := outcome(t.match, game, nil)
	return got, cmp.Or(err, t.story.Check(info))
}

// values returns those that a fact had in the last game, in order.
func (t *teller) values(fact int) (values []string) {
	for _, told := range t.story.Facts {
		if told.Fact == fact {
			values = append(values, told.Value)
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}
