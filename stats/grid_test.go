package stats

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"
)

func TestEffects(t *testing.T) {
	// 2a + b + ab, with c idle and each of a, b = ±1: variances 4, 1 and 1.
	var values []float64
	for _, a := range []float64{-1, 1} {
		for range 3 {
			for _, b := range []float64{-1, 1} {
				values = append(values, 2*a+b+a*b)
			}
		}
	}
	want := []Effect{{4. / 6, 5. / 6, []float64{-2, 2}}, {0, 0, []float64{0, 0, 0}}, {1. / 6, 2. / 6, []float64{-1, 1}}}
	for i, got := range Effects([]int{2, 3, 2}, values) {
		if !floats.EqualApprox(append(got.Means, got.Alone, got.Total), append(want[i].Means, want[i].Alone, want[i].Total), 1e-12) {
			t.Errorf("factor %d: got %+v, want %+v", i, got, want[i])
		}
	}
	if got := Effects([]int{2, 2}, []float64{0.1, 0.1, 0.1, 0.1}); got[0].Alone != 0 || got[1].Total != 0 {
		t.Errorf("with no variation: %+v", got)
	}
}

func TestEquilibriumOfACycle(t *testing.T) {
	// Rock, paper, scissors in which paper's win counts double, and a hopeless fourth.
	rows, columns, value, err := Equilibrium([][]float64{{0.5, 0.1, 0.7}, {0.9, 0.5, 0.3}, {0.3, 0.7, 0.5}, {0.2, 0.2, 0.2}})
	if err != nil || !floats.EqualApprox(rows, []float64{0.25, 0.25, 0.5, 0}, 1e-9) || !floats.EqualApprox(columns, []float64{0.25, 0.25, 0.5}, 1e-9) || math.Abs(value-0.5) > 1e-9 {
		t.Errorf("got %v, %v, %v, %v", rows, columns, value, err)
	}
}

func TestEquilibriumCannotBeExploited(t *testing.T) {
	score := rapid.OneOf(rapid.SampledFrom([]float64{0, 0.5, 1}), rapid.Map(rapid.IntRange(0, 1000), func(n int) float64 { return float64(n) / 1000 }))
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 12).Draw(t, "columns")
		scores := rapid.SliceOfN(rapid.SliceOfN(score, n, n), 1, 12).Draw(t, "scores")
		rows, columns, value, err := Equilibrium(scores)
		if err != nil {
			t.Fatal(err)
		}
		against := make([]float64, n)
		for r, row := range scores {
			floats.AddScaled(against, rows[r], row)
			if floats.Dot(row, columns) > value+1e-5 {
				t.Fatalf("row %d beats the value %v", r, value)
			}
		}
		if floats.Min(against) < value-1e-5 {
			t.Fatalf("a column beats the value %v", value)
		}
	})
}
