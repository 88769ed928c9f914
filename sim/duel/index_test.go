package duel

import (
	"math"
	"testing"

	"sweep/sim"
)

func TestTheIndexAgreesWithTheWalls(t *testing.T) {
	eachMap(1, func(a *arena, r *sim.Rand) {
		anywhere := func() Point { return Point{r.IntN((a.size + 2) * squareSize), r.IntN((a.size + 2) * squareSize)} }
		for _, s := range floorOf(a) {
			wall := func(x, y int) bool { return a.wall[s+squareAt(x, y)] }
			for i, step := range steps {
				want := !wall(step.X, step.Y) && !wall(step.X, 0) && !wall(0, step.Y)
				if got := a.exits(s)>>i&1 != 0; got != want {
					t.Fatalf("size %d, %v: step %v is free: %v", a.size, s.centre(), step, got)
				}
			}
			if got, want := a.restriction(s), plainRestriction(a, s); got != want {
				t.Fatalf("size %d, %v: restriction %d, want %d", a.size, s.centre(), got, want)
			}
		}
		for range 200 {
			p, q, want := anywhere(), anywhere(), true
			for row := min(p.Y, q.Y) / squareSize; row <= max(p.Y, q.Y)/squareSize; row++ {
				for column := min(p.X, q.X) / squareSize; column <= max(p.X, q.X)/squareSize; column++ {
					want = want && !a.wall[squareAt(column, row)]
				}
			}
			if got := a.clearBetween(p, q); got != want {
				t.Fatalf("size %d: clear between %v and %v: %v", a.size, p, q, got)
			}
		}
	})
}

// plainRestriction follows every trace square by square.
func plainRestriction(a *arena, s square) int {
	total := 0
	for _, b := range bearings {
		dir := b.direction(0)
		for _, way := range quadrants {
			var columns, rows, distance int
			for !a.wall[s+squareAt(columns*way.X, rows*way.Y)] {
				gapX, gapY := columns*squareSize+squareSize/2, rows*squareSize+squareSize/2
				if gapX*b.Y < gapY*b.X {
					columns, distance = columns+1, gapX*one/dir.X
				} else {
					rows, distance = rows+1, gapY*one/dir.Y
				}
			}
			total += distance
		}
	}
	return total / 16
}

func TestBestStepIsTheNearestExit(t *testing.T) {
	var r sim.Rand
	for i := range 20_000 {
		limit := []int{3, 5 * one}[i%2] // small wishes often tie
		exits, wish := uint8(1+r.IntN(255)), Point{r.IntN(2*limit+1) - limit, r.IntN(2*limit+1) - limit}
		want, most := 0, math.MinInt
		for j, step := range steps {
			if score := wish.dot(step) * []int{10, 7}[j%2]; exits>>j&1 != 0 && score >= most {
				want, most = j, score
			}
		}
		if got := bestStep(exits, wish); got != want {
			t.Fatalf("exits %08b, wish %v: step %d, want %d", exits, wish, got, want)
		}
	}
}
