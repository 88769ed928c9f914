package simtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"testing"

	"sweep/sim"
)

// A cell is one setting of a game, with the default policy on every side that
// has no entrant.
type cell struct {
	game     *sim.Binding
	settings sim.Values
	entrants map[int]sim.Entrant
	params   map[string]sim.Values // by policy
	games    int
}

func (c cell) entrant(policy string) sim.Entrant {
	return sim.Entrant{Policy: policy, Params: c.params[policy]}
}

func (c cell) with(side int, e sim.Entrant) cell {
	entrants := map[int]sim.Entrant{side: e}
	maps.Copy(entrants, c.entrants)
	c.entrants = entrants
	return c
}

func (c cell) open() (*sim.Match, error) { return c.game.Open(c.settings, c.lineUp()...) }

func (c cell) lineUp() []sim.Entrant {
	var entrants []sim.Entrant
	for i, side := range c.game.Info.Sides {
		e, ok := c.entrants[i]
		if !ok {
			e = c.entrant(side.Default)
		}
		entrants = append(entrants, e)
	}
	return entrants
}

func deal(game int) sim.Deal { return sim.Deal{Seed: 1, Game: int64(game)} }

// outcome plays a game and spells out how it went.
func outcome(m *sim.Match, game int, record func(sim.Frame)) (string, error) {
	result, err := m.Play(deal(game), record)
	if err != nil {
		return "", fmt.Errorf("game %d: %w", game, err)
	}
	return spell(result, m.Metrics), nil
}

func spell(result sim.Result, metrics []int64) string {
	text := fmt.Sprintf("end %d, winners %b, metrics %v", result.End, result.Winners, metrics)
	if result.Places != 0 {
		text += fmt.Sprintf(", places %#x", result.Places)
	}
	return text
}

// alone plays a game in a match of its own.
func (c cell) alone(game int, record func(sim.Frame)) (string, error) {
	m, err := c.open()
	if err != nil {
		return "", err
	}
	return outcome(m, game, record)
}

func (c cell) checkVariety() error {
	seen := map[string]bool{}
	for game := 1; game <= 100 && len(seen) < 2; game++ {
		var events []byte
		got, err := c.alone(game, func(f sim.Frame) {
			line, _ := json.Marshal(f.Event)
			events = append(events, line...)
		})
		if err != nil {
			return err
		}
		seen[got+string(events)] = true
	}
	if len(seen) < 2 {
		return errors.New("100 deals gave the same game; draw from Play.Rand and Seat.Rand")
	}
	return nil
}

// framesShown bounds the pictures drawn of one game, which may be very long.
const framesShown = 200

func (c cell) checkRepeats() error {
	batch, err := c.open()
	if err != nil {
		return err
	}
	for game := c.games; game >= 1; game-- {
		var record func(sim.Frame)
		var frameErr error
		if game <= 3 {
			frames := 0
			record = func(f sim.Frame) {
				if frames++; frames <= framesShown && frameErr == nil {
					frameErr = c.checkFrame(f)
				}
			}
		}
		got, err := outcome(batch, game, record)
		if err = errors.Join(err, frameErr); err != nil {
			return err
		}
		want, err := c.alone(game, nil)
		if err != nil {
			return err
		}
		if got != want {
			return fmt.Errorf("game %d gives %s alone but %s in a batch; something outlives a game, or depends on recording", game, want, got)
		}
	}
	return nil
}

func (c cell) checkFrame(f sim.Frame) error {
	if f.Event != nil {
		line, err := json.Marshal(f.Event)
		if err != nil {
			return err
		}
		var head struct{ Event string }
		if json.Unmarshal(line, &head) != nil || head.Event == "" {
			return fmt.Errorf(`the event %s is not an object with an "event" field`, line)
		}
	}
	if f.Show == nil {
		return nil
	}
	for viewer := sim.Everyone; viewer < len(c.game.Info.Sides); viewer++ {
		if _, err := json.Marshal(f.Show(viewer)); err != nil {
			return fmt.Errorf("a picture cannot be stored: %w", err)
		}
	}
	return nil
}

func (c cell) checkAllocs() error {
	m, err := c.open()
	if err != nil {
		return err
	}
	// AllocsPerRun warms up with one call, and rounds down: so one run of many games.
	allocs := testing.AllocsPerRun(1, func() {
		for game := 1; game <= c.games && err == nil; game++ {
			_, err = m.Play(deal(game), nil)
		}
	})
	if err == nil && allocs > 0 {
		err = fmt.Errorf("%d games made %.0f allocations", c.games, allocs)
	}
	return err
}

// checkRemote seats a bot that echoes listed moves and gives up after a while,
// then requires the same game from a fresh match and from one whose last game
// was abandoned.
func (c cell) checkRemote(side int) error {
	gaveUp := errors.New("the bot gave up")
	var choice sim.Rand
	var left int
	var seen []byte
	c = c.with(side, sim.Entrant{Remote: func(turn *sim.Turn) (json.RawMessage, error) {
		if left--; left < 0 {
			return nil, gaveUp
		}
		view, list := turn.JSON()
		seen = append(seen, view...)
		var moves []json.RawMessage
		if err := json.Unmarshal(list, &moves); err != nil || len(moves) == 0 {
			return nil, gaveUp // a bot can play itself into a position with no move
		}
		if turn.Prompt() == "" {
			return nil, errors.New("the prompt is empty")
		}
		return moves[choice.IntN(len(moves))], nil
	}})
	play := func(m *sim.Match, game, moves int) (string, error) {
		choice.Seed(uint64(game))
		left, seen = moves, nil
		got, err := outcome(m, game, nil)
		if errors.Is(err, gaveUp) {
			err = nil
		}
		return got + string(seen), err
	}
	fresh, err := c.open()
	if err != nil {
		return err
	}
	used, err := c.open()
	if err != nil {
		return err
	}
	_, errAbandoned := play(used, 2, 2)
	want, errFresh := play(fresh, 1, 50)
	got, errUsed := play(used, 1, 50)
	if err := errors.Join(errAbandoned, errFresh, errUsed); err != nil {
		return err
	}
	if got != want {
		return errors.New("game 1 differs after an abandoned game; the loop must reset all of its state first")
	}
	return nil
}
