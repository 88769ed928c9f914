package ctfagent

import (
	"encoding/json"
	"fmt"
	"testing"

	"sweep/sim"
	"sweep/sim/ctf"
)

// believer plays as a policy does, and meanwhile checks the guesses of a belief.
func believer(policy sim.Policy[ctf.View, ctf.Move], check func(*ctf.View, *ctf.Layout, *ctf.State)) sim.Policy[ctf.View, ctf.Move] {
	inner := policy.New
	policy.New = func(seat sim.Seat) (agent, error) {
		b, err := newBelief(seat)
		if err != nil {
			return agent{}, err
		}
		a, err := inner(seat)
		if err != nil {
			return agent{}, err
		}
		var r sim.Rand
		reset := func() {
			b.reset()
			if a.Reset != nil {
				a.Reset()
			}
		}
		return agent{Reset: reset, Act: func(v *ctf.View) ctf.Move {
			layout := b.observe(v).guess(&r)
			b.state.Lay(&layout)
			check(v, &layout, b.state)
			move := a.Act(v)
			b.moved(v, move)
			return move
		}}, nil
	}
	return policy
}

// playBelievers plays some games of each of several pairings and settings.
func playBelievers(t *testing.T, settings sim.Values, check func(*ctf.View, *ctf.Layout, *ctf.State)) {
	game := sim.Bind(ctf.Game, believer(Textbook, check), believer(Hunter, check), believer(Sentinel, check))
	for _, pair := range [][2]string{{"textbook", "textbook"}, {"hunter", "sentinel"}} {
		m, err := game.Open(settings, sim.Entrant{Policy: pair[0]}, sim.Entrant{Policy: pair[1]})
		if err != nil {
			t.Fatal(err)
		}
		for number := range int64(15) {
			if _, err := m.Play(sim.Deal{Seed: 1, Game: number + 1}, nil); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestAGuessGivesTheViewThatItCameFrom(t *testing.T) {
	for _, size := range []int{3, 5, 9} {
		for _, start := range []string{"sides", "random"} {
			settings := sim.Values{
				"board_size": sim.IntValue(size), "walls": sim.IntValue(size), "start": sim.TextValue(start),
				"major.vision": sim.IntValue(2), "private.vision": sim.IntValue(1), "turn_limit": sim.IntValue(25),
			}
			playBelievers(t, settings, func(v *ctf.View, layout *ctf.Layout, guess *ctf.State) {
				if got, want := spellView(t, guess.View()), spellView(t, v); got != want {
					t.Fatalf("at %v, from\n%s\nit guessed %+v, which gives\n%s", settings, want, layout, got)
				}
				taken := map[ctf.Square]bool{layout.Flag: layout.Holder == 0}
				for p := range layout.Alive.All() {
					if taken[layout.At[p]] {
						t.Fatalf("at %v, two things share a square in %+v", settings, layout)
					}
					taken[layout.At[p]] = true
				}
			})
		}
	}
}

func spellView(t *testing.T, v *ctf.View) string {
	data, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("%s %v", data, ctf.Game.Moves(v, nil))
}

// Each side's views tell the truth about the piece to move, so they can mark the
// guess that the other side made just before.
func TestGuessesAreNearTheTruth(t *testing.T) {
	var last ctf.Layout
	var guesses, distance, wrongShields int
	playBelievers(t, nil, func(v *ctf.View, layout *ctf.Layout, _ *ctf.State) {
		me := v.Me()
		if me.Side() == ctf.Defender && last.Mover == me-1 && last.Turn == v.Turn() {
			guesses++
			distance += last.At[me].Distance(v.Here())
			if blocked := last.Stock[me] - v.Stock(); blocked != 0 && blocked != 1 {
				wrongShields++
			}
		}
		last = *layout
	})
	// Two squares drawn at random on this board are 6.6 apart on average.
	if mean := float64(distance) / float64(guesses); mean > 4 {
		t.Errorf("the attackers' guesses are %.1f squares out on average", mean)
	}
	if wrongShields > 0 {
		t.Errorf("the attackers miscounted a defender's shields %d times", wrongShields)
	}
}
