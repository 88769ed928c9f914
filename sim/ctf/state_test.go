package ctf

import (
	"encoding/json"
	"testing"

	"sweep/sim"
)

func TestAStatePlaysAsTheLoopDoes(t *testing.T) {
	var r sim.Rand
	for range 100 {
		set := empty(t, RandomSettings(&r))
		p := set.p
		p.deal(&r)
		state := stateLike(t, p, set.Settings)
		mirror := sim.Agent[View, Move]{Act: func(v *View) Move {
			_, over := state.Result()
			got, errState := json.Marshal(state.View())
			want, errLoop := json.Marshal(v)
			if over || errState != nil || errLoop != nil || string(got) != string(want) {
				t.Fatalf("the state (over: %v) shows\n%s %v\nand the loop\n%s %v", over, got, errState, want, errLoop)
			}
			moves := legalMoves(v, nil)
			move := moves[r.IntN(len(moves))]
			if flag, ok := v.Flag(); ok {
				move = v.Walks().Nearest(flag).Pick(Walk, &r)
			}
			state.Apply(move)
			return move
		}}
		p.game.Agents = []sim.Agent[View, Move]{mirror, mirror}
		want := p.playOn(p.game)
		if got, over := state.Result(); !over || got != want {
			t.Fatalf("the state ends with %+v (over: %v), and the loop with %+v", got, over, want)
		}
	}
}

// stateLike copies a position that has just been dealt.
func stateLike(t *testing.T, p *position, settings sim.Values) *State {
	state, err := NewState(settings)
	if err != nil {
		t.Fatal(err)
	}
	for _, wall := range p.knownToEveryone().walls {
		state.AddWall(wall)
	}
	layout := Layout{Turn: 1, LastTurn: p.turnLimit, Mover: MA, Alive: p.alive, Holder: p.holder, Stock: p.stocks}
	for id := range p.alive.All() {
		layout.At[id] = p.at(id)
	}
	state.Lay(&layout)
	return state
}

// WithSecretsChanged lays out a position at random, and calls look with the view
// of one piece, both before and after changing all that the piece cannot see.
func WithSecretsChanged(t *testing.T, r *sim.Rand, me Piece, look func(*View, sim.Values)) {
	s := scattered(t, r)
	s.p.turn = 1
	look(s.View(me), s.Settings)
	changeSecrets(s.p, only(me), true, r)
	look(s.View(me), s.Settings)
}
