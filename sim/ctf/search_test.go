package ctf_test

import (
	"testing"

	"sweep/agents/ctfagent"
	"sweep/sim"
	"sweep/sim/ctf"
)

func TestSecretsDoNotChangeTheSearchsMove(t *testing.T) {
	params, err := sim.Resolve(ctfagent.Search.Params, ctf.Values("effort=30"))
	if err != nil {
		t.Fatal(err)
	}
	var r sim.Rand
	for i := range 200 {
		me := []ctf.Piece{ctf.MA, ctf.MD}[i%2] // the first of each side to move
		var moves []ctf.Move
		ctf.WithSecretsChanged(t, &r, me, func(v *ctf.View, settings sim.Values) {
			agent, err := ctfagent.Search.New(sim.Seat{Side: me.Side(), Settings: settings, Params: params, Rand: new(sim.Rand)})
			if err != nil {
				t.Fatal(err)
			}
			agent.Reset()
			moves = append(moves, agent.Act(v))
		})
		if moves[0] != moves[1] {
			t.Fatalf("position %d: %s plays %v, but %v once the secrets change", i, me, moves[0], moves[1])
		}
	}
}
