package sim_test

import (
	"reflect"
	"slices"
	"testing"

	"sweep/agents/ctfagent"
	"sweep/sim"
	"sweep/sim/ctf"
)

type (
	ctfPolicy = sim.Policy[ctf.View, ctf.Move]
	ctfAgent  = sim.Agent[ctf.View, ctf.Move]
)

// randomFamily returns cells with stocks and turn limits that form no grid.
func randomFamily(r *sim.Rand) (cells []sim.Values) {
	size, walls := 4+r.IntN(5), 4*r.IntN(2)
	for range 2 + r.IntN(30) {
		cell := sim.Values{"board_size": sim.IntValue(size), "walls": sim.IntValue(walls), "turn_limit": sim.IntValue(1 + 4*r.IntN(8))}
		for _, key := range ctf.StockKeys() {
			if key == "ammo" || key == "shields" || r.IntN(6) == 0 {
				cell[key] = sim.IntValue(r.IntN(5))
			}
		}
		cells = append(cells, cell)
	}
	return cells
}

// requireSameAlone plays families, and requires each cell's results, metrics and stories
// to be those of its own match.
func requireSameAlone(t *testing.T, game *sim.Binding, entrants []sim.Entrant) {
	t.Helper()
	var r sim.Rand
	var family sim.Family
	for seed := range uint64(15) {
		const deals = 20
		cells := randomFamily(&r)
		if err := family.Open(game, cells, entrants...); err != nil {
			t.Fatal(err)
		}
		family.Explain()
		for deal := range int64(deals) {
			family.Play(sim.Deal{Seed: seed, Game: deal + 1})
		}
		for i, cell := range cells {
			match, err := game.Open(cell, entrants...)
			if err != nil {
				t.Fatal(err)
			}
			var alone, shared sim.Story
			match.Explain(&alone)
			for deal := range deals {
				alone.Reset()
				want, err := match.Play(sim.Deal{Seed: seed, Game: int64(deal + 1)}, nil)
				got, metrics, ok := family.Game(deal, i)
				if err != nil || !ok || got != want || !slices.Equal(metrics, match.Metrics) {
					t.Fatalf("%v, deal %d: %v %v when shared (%v), and %v %v alone (%v)", cell, deal, got, metrics, ok, want, match.Metrics, err)
				}
				family.Story(deal, i, &shared)
				if !reflect.DeepEqual(shared, alone) {
					t.Fatalf("%v, deal %d: the story is %v when shared, and %v alone", cell, deal, shared, alone)
				}
			}
		}
	}
}

func TestForkedGamesAreThoseOfEachCell(t *testing.T) {
	game := sim.Bind(ctf.Game, ctfagent.Textbook, ctfagent.Sentinel)
	for _, pair := range [][]string{{"textbook", "textbook"}, {"textbook", "sentinel"}, {"random", "random"}} {
		requireSameAlone(t, game, seat(pair...))
	}
}

// A restless policy plays as textbook does, but passes at every fifth move of its own.
// It keeps its count where memory says, and adds its moves to total.
func restless(total *int, memory func() (moves *int, declared any)) ctfPolicy {
	return ctfPolicy{Name: "restless", New: func(seat sim.Seat) (ctfAgent, error) {
		inner, err := ctfagent.Textbook.New(seat)
		moves, declared := memory()
		return ctfAgent{Memory: declared, Reset: func() { *moves = 0 }, Act: func(v *ctf.View) ctf.Move {
			*total++
			*moves++
			if *moves%5 == 0 {
				return ctf.Move{}
			}
			return inner.Act(v)
		}}, err
	}}.Ignoring("turn_limit").Ignoring(ctf.StockKeys()...)
}

func TestWhatCannotBeCopiedIsPlayedAgain(t *testing.T) {
	var total int
	hidden := func() (*int, any) { return new(int), nil }
	plain := func() (*int, any) { n := new(int); return n, n }
	inSlice := func() (*int, any) { m := &struct{ n []int }{make([]int, 1)}; return &m.n[0], m }
	byValue := func() (*int, any) { return new(int), 0 }
	copied := ctfagent.Textbook
	copied.Name, copied.New = "restless", restless(&total, hidden).New
	wrapped := ctf.Game
	wrapped.New = func(settings sim.Values) (sim.Loop[ctf.View, ctf.Move], error) { return ctf.Game.New(settings) }
	wrapped = wrapped.WithTurnLimit("turn_limit").WithStocks(ctf.StockKeys()...)

	moves := func(game *sim.Binding) int {
		total = 0
		requireSameAlone(t, game, seat("restless", "restless"))
		return total
	}
	replayed := moves(sim.Bind(ctf.Game, restless(&total, hidden)))
	if forked := moves(sim.Bind(ctf.Game, restless(&total, plain).Forkable())); forked >= replayed {
		t.Errorf("%d moves with forks, and %d without", forked, replayed)
	}
	for name, game := range map[string]*sim.Binding{
		"a memory with a slice":       sim.Bind(ctf.Game, restless(&total, inSlice).Forkable()),
		"a memory that is no pointer": sim.Bind(ctf.Game, restless(&total, byValue).Forkable()),
		"a copied policy":             sim.Bind(ctf.Game, copied.Ignoring("turn_limit").Ignoring(ctf.StockKeys()...)),
		"a copied game":               sim.Bind(wrapped, restless(&total, plain).Forkable()),
	} {
		if got := moves(game); got != replayed {
			t.Errorf("%s makes %d moves, and playing again makes %d", name, got, replayed)
		}
	}
}
