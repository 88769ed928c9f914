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

// checkSharedStories takes cells that differ in a key, and a match for each.
func (c cell) checkSharedStories(key string, cells []sim.Values, matches []*sim.Match) error {
	info := &c.game.Info
	if len(info.Facts)+len(info.Events) == 0 {
		return nil
	}
	var family sim.Family
	if err := family.Open(c.game, cells, c.lineUp()...); err != nil {
		return err
	}
	family.Explain()
	var alone, shared sim.Story
	for game := 1; game <= c.games; game++ {
		family.Play(deal(game))
		for i, match := range matches {
			alone.Reset()
			match.Explain(&alone)
			want, err := outcome(match, game, nil)
			if err != nil {
				return err
			}
			result, metrics, ok := family.Game(game-1, i)
			if ok {
				family.Story(game-1, i, &shared)
			}
			if !ok || spell(result, metrics) != want || !sameStory(&alone, &shared) {
				return fmt.Errorf("at %s = %v, game %d is explained otherwise alone than when shared with other values; "+
					"tell each fact and event before any Play.CouldEnd that it holds for, and nothing that depends on the size of %[1]s", key, cells[i][key], game)
			}
		}
	}
	return nil
}

func sameStory(a, b *sim.Story) bool {
	return slices.Equal(a.Facts, b.Facts) && slices.Equal(a.Events, b.Events) && a.Rows == b.Rows && a.Cols == b.Cols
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
