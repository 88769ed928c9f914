package search_test

import (
	"fmt"
	"strings"
	"testing"

	"sweep/agents/search"
	"sweep/sim"
	"sweep/sim/turn"
)

// A grid has a bit for each square that a side has marked.
type grid struct {
	Marks [2]uint16
	Turns int
}

var ticTacToe = turn.Rules[grid, grid, int]{
	Info:  sim.Info{Name: "tictactoe", Sides: []sim.Side{{Name: "x"}, {Name: "o"}}, Ends: []string{"over"}},
	Start: func(g *grid, _ *turn.Setup) { *g = grid{} },
	Mover: func(g *grid) int { return g.Turns % 2 },
	Moves: func(g *grid, buf []int) []int {
		for square := range 9 {
			if (g.Marks[0]|g.Marks[1])>>square&1 == 0 {
				buf = append(buf, square)
			}
		}
		return buf
	},
	Apply: func(g *grid, square int, _ *sim.Rand) {
		g.Marks[g.Turns%2] |= 1 << square
		g.Turns++
	},
	Result: func(g *grid) (sim.Result, bool) {
		last := (g.Turns + 1) % 2
		for _, line := range [...]uint16{0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421} {
			if g.Marks[last]&line == line {
				return sim.Result{Winners: sim.Only(last)}, true
			}
		}
		return sim.Result{}, g.Turns == 9
	},
}

// The shares are exact: 737 and 363 in 1,260.
func TestRandomTicTacToeHasItsKnownOdds(t *testing.T) {
	random := sim.Entrant{Policy: "random"}
	m, err := sim.Bind(ticTacToe.Game()).Open(nil, random, random)
	if err != nil {
		t.Fatal(err)
	}
	wantShare(t, m, 200_000, sim.Only(0), 0.5849)
	wantShare(t, m, 200_000, sim.Only(1), 0.2881)
}

// The rival tries every line of play.
func TestItNeverLosesAtTicTacToe(t *testing.T) {
	for side := range 2 {
		params, err := sim.Resolve(search.Policy(&ticTacToe).Params, nil)
		if err != nil {
			t.Fatal(err)
		}
		agent, err := search.Policy(&ticTacToe).New(sim.Seat{Side: side, Params: params, Rand: new(sim.Rand)})
		if err != nil {
			t.Fatal(err)
		}
		var explore func(g grid)
		explore = func(g grid) {
			if result, over := ticTacToe.Result(&g); over {
				if result.Winners == sim.Only(1-side) {
					t.Errorf("side %d lost at %09b", side, g.Marks)
				}
				return
			}
			moves := ticTacToe.Moves(&g, nil)
			if ticTacToe.Mover(&g) == side {
				moves = []int{agent.Act(&turn.View[grid, int]{Known: g, Moves: moves})}
			}
			for _, move := range moves {
				next := g
				ticTacToe.Apply(&next, move, nil)
				explore(next)
			}
		}
		explore(grid{})
	}
}

// These games must be the same on every processor. An intended change to the
// search changes them, and retires its stored games too.
func TestGoldenGames(t *testing.T) {
	got := transcript(t, seatSearch(t, &ticTacToe, effort(60)), 3) + transcript(t, seatSearch(t, hiddenCoin(), effort(30)), 6)
	const want = "8.4.6.7.1.5.3.0.2. 8.2.6.7.0.4.3. 0.4.2.1.7.5.3.6.8. safe. guess.tails. safe. safe. guess.tails. safe."
	if got = strings.Join(strings.Fields(got), " "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func BenchmarkTicTacToe(b *testing.B) {
	for _, n := range []int{100, 10_000} {
		b.Run(fmt.Sprint("effort", n), func(b *testing.B) {
			m := seatSearch(b, &ticTacToe, effort(n))
			for game := int64(1); b.Loop(); game++ {
				if _, err := m.Play(sim.Deal{Seed: 1, Game: game}, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
