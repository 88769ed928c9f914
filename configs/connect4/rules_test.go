package main

import (
	"slices"
	"testing"

	"sweep/agents/search"
	"sweep/sim"
	"sweep/sim/simtest"
	"sweep/sim/turn"
)

func TestRules(t *testing.T) {
	options := simtest.Options{
		NoAlloc: true,
		Params:  map[string]sim.Values{"search": {"effort": sim.IntValue(20)}},
	}
	simtest.Rules(t, &Rules, options)
	simtest.Run(t, sim.Bind(Rules.Game(), search.Policy(&Rules)), options)
}

// The bit tricks must agree with a plain reading of the drawn board.
func TestBitsAgreeWithThePicture(t *testing.T) {
	var r sim.Rand
	for range 1000 {
		var b Board
		for over := false; !over; {
			var open []Column
			for i, mark := range b.lines()[0] {
				if mark == '.' {
					open = append(open, Column(i+1))
				}
			}
			if got := moves(&b, nil); !slices.Equal(got, open) {
				t.Fatalf("the moves are %v at %q", got, b.lines())
			}
			side, column := b.turns%2, open[r.IntN(len(open))]
			want := withDisc(b.lines(), int(column-1), "XO"[side])
			drop(&b, column, nil)
			if !slices.Equal(b.lines(), want) {
				t.Fatalf("column %d gives %q, want %q", column, b.lines(), want)
			}
			var got sim.Result
			got, over = result(&b)
			won := hasFour(want, "XO"[side])
			if (got.Winners == sim.Only(side)) != won || over != (won || b.turns == columns*rows) {
				t.Fatalf("the result is %+v (over: %v) at %q", got, over, want)
			}
		}
	}
}

func withDisc(lines []string, column int, mark byte) []string {
	row := rows - 1
	for lines[row][column] != '.' {
		row--
	}
	lines[row] = lines[row][:column] + string(mark) + lines[row][column+1:]
	return lines
}

func hasFour(lines []string, mark byte) bool {
	for square := range rows * columns {
		for _, step := range [][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
			row, column, run := square/columns, square%columns, 0
			for row < rows && column >= 0 && column < columns && lines[row][column] == mark {
				row, column, run = row+step[0], column+step[1], run+1
			}
			if run >= 4 {
				return true
			}
		}
	}
	return false
}

// The score is about 0.93, and the bound is three standard errors below that.
func TestMoreEffortWins(t *testing.T) {
	const gamesInEachSeat = 50
	game := sim.Bind(Rules.Game(), search.Policy(&Rules))
	score := 0.0
	for seat := range 2 {
		entrants := []sim.Entrant{{Policy: "search"}, {Policy: "search"}}
		entrants[1-seat].Params = sim.Values{"effort": sim.IntValue(100)}
		m, err := game.Open(nil, entrants...)
		if err != nil {
			t.Fatal(err)
		}
		for number := range int64(gamesInEachSeat) {
			result, err := m.Play(sim.Deal{Seed: 1, Game: number + 1}, nil)
			if err != nil {
				t.Fatal(err)
			}
			if result.Winners == 0 {
				score += 0.5
			} else if result.Winners.Has(seat) {
				score++
			}
		}
	}
	if score /= 2 * gamesInEachSeat; score < 0.85 {
		t.Errorf("an effort of 1,000 scores %.3f against 100", score)
	}
}

// BenchmarkFirstMove is for profiling. The empty board has the longest playouts.
func BenchmarkFirstMove(b *testing.B) {
	policy := search.Policy(&Rules)
	params, err := sim.Resolve(policy.Params, nil)
	if err != nil {
		b.Fatal(err)
	}
	agent, err := policy.New(sim.Seat{Params: params, Rand: new(sim.Rand)})
	if err != nil {
		b.Fatal(err)
	}
	var view turn.View[Board, Column]
	for b.Loop() {
		agent.Act(&view)
	}
	b.ReportMetric(float64(b.N*params.Int("effort"))/b.Elapsed().Seconds(), "simulations/s")
}
