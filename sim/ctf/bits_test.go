package ctf

import (
	"slices"
	"testing"

	"sweep/sim"
)

func TestPickTakesTheNthSquare(t *testing.T) {
	var stars sim.Rand
	for i := range 100_000 {
		within := []uint64{withinTwo, withinTwo & stars.Uint64(), ^uint64(highs)}[i%3]
		set := Squares{star: stars.Uint64() & within, centre: Square{i % 11, i % 13}}
		plain, tuned, want := stars, stars, Move{}
		if all := slices.Collect(set.All()); len(all) > 0 {
			want = Move{Action: Walk, To: all[plain.IntN(len(all))]}
		}
		if got := set.Pick(Walk, &tuned); got != want || tuned != plain {
			t.Fatalf("from %#x: got %v, want %v", set.star, got, want)
		}
	}
}
