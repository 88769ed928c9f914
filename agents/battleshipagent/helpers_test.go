package battleshipagent

import (
	"fmt"
	"strings"
	"testing"

	"sweep/sim"
	"sweep/sim/battleship"
)

var policies = []policy{Smart, Gambler, Clean, Density, RandomShooter, RandomPlacer, Apart, Edges}

var game = sim.Bind(battleship.Game, policies...)

func board(size int, fleet string) sim.Values {
	return sim.Values{"board_size": sim.IntValue(size), "fleet": sim.TextValue(fleet)}
}

func with(settings sim.Values, name string, value sim.Value) sim.Values {
	settings[name] = value
	return settings
}

func open(t testing.TB, game *sim.Binding, settings sim.Values, shooter, placer string) *sim.Match {
	t.Helper()
	m, err := game.Open(settings, sim.Entrant{Policy: shooter}, sim.Entrant{Policy: placer})
	if err != nil {
		t.Fatalf("%v: %v", settings, err)
	}
	return m
}

// play calls each, unless it is nil, after each of the first games.
func play(t testing.TB, m *sim.Match, games int, each func(sim.Result)) {
	t.Helper()
	for i := range int64(games) {
		result, err := m.Play(sim.Deal{Seed: 1, Game: i + 1}, nil)
		if err != nil {
			t.Fatalf("game %d: %v", i+1, err)
		}
		if each != nil {
			each(result)
		}
	}
}

// watched returns a game in which see is shown each move of a policy, before it is made.
func watched(p policy, see func(*battleship.View, battleship.Move)) *sim.Binding {
	inner := p.New
	p.Name = "watched"
	p.New = func(seat sim.Seat) (agent, error) {
		a, err := inner(seat)
		return agent{Reset: a.Reset, Act: func(v *battleship.View) battleship.Move {
			move := a.Act(v)
			see(v, move)
			return move
		}}, err
	}
	return sim.Bind(battleship.Game, append([]policy{p}, policies...)...)
}

// randomBoard returns a board of any size, with a fleet that is easy to place.
func randomBoard(rand *sim.Rand) sim.Values {
	size := 3 + rand.IntN(1+rand.IntN(battleship.MaxSize-2))
	longest := 1 + rand.IntN(size)
	var fleet strings.Builder
	for ships, squares := 0, 0; ships < 14 && squares*longest < 3*size*size && 3*squares < size*size; ships++ {
		length := 1 + rand.IntN(longest)
		squares += length
		fmt.Fprint(&fleet, length, " ")
	}
	return board(size, fleet.String())
}
