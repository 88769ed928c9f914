package stats

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// exploitable returns how far an answer of Equilibrium is from being one.
func exploitable(t *testing.T, scores [][]float64) (worst float64) {
	t.Helper()
	rows, columns, value, err := Equilibrium(scores)
	if err != nil {
		t.Fatalf("%v: %v", scores, err)
	}
	worst = max(math.Abs(floats.Sum(rows)-1), math.Abs(floats.Sum(columns)-1), -floats.Min(rows), -floats.Min(columns))
	conceded := make([]float64, len(columns))
	for r, row := range scores {
		worst = max(worst, floats.Dot(row, columns)-value)
		floats.AddScaled(conceded, rows[r], row)
	}
	return max(worst, value-floats.Min(conceded))
}

// tiedTable has few distinct scores. It may be a league, repeat its rows, or have its
// ties broken by a hair.
func tiedTable(random *rand.Rand) [][]float64 {
	m, n := 1+random.IntN(50), 1+random.IntN(50)
	league, repeats, hair := random.IntN(2) == 0, random.IntN(3) == 0, 0.0
	if league {
		n = m
	}
	if random.IntN(4) == 0 {
		hair = math.Pow(10, -3-9*random.Float64())
	}
	steps := []int{1, 2, 2, 4, 20}[random.IntN(5)]
	scores := make([][]float64, m)
	for r := range scores {
		scores[r] = make([]float64, n)
		for c := range n {
			score := float64(random.IntN(steps+1)) / float64(steps)
			scores[r][c] = score*(1-hair) + hair*random.Float64()
		}
		if repeats && random.IntN(2) == 0 {
			copy(scores[r], scores[random.IntN(r+1)])
		}
	}
	for r := 0; league && r < m; r++ {
		scores[r][r] = 0.5
		for c := range r {
			scores[c][r] = 1 - scores[r][c]
		}
	}
	return scores
}

func TestEquilibriumOfTablesWithManyTies(t *testing.T) { checkTiedTables(t, 200) }

func checkTiedTables(t *testing.T, tables int) {
	worst := 0.0
	random := rand.New(rand.NewPCG(1, 2))
	for range tables {
		worst = max(worst, exploitable(t, tiedTable(random)))
	}
	t.Logf("%d tables: off by at most %.2g", tables, worst)
	if !(worst <= 1e-6) {
		t.Fail()
	}
}

func TestEquilibriumOfATableOnWhichTheSimplexMethodCycles(t *testing.T) {
	var scores [][]float64
	for _, halves := range []string{
		"1022000202", "2110200002", "0111120002", "0211220002", "2010120002",
		"2200010200", "2222221000", "0222202101", "2222222210", "0000022121",
	} {
		var row []float64
		for _, digit := range halves {
			row = append(row, float64(digit-'0')/2)
		}
		scores = append(scores, row)
	}
	if off := exploitable(t, scores); !(off <= 1e-6) {
		t.Errorf("it is off by %v", off)
	}
}

func TestChoicesThatAreAlikeWeighTheSame(t *testing.T) {
	rows, columns, value, err := Equilibrium([][]float64{{0.75, 0.75}, {0.25, 0.25}, {0.75, 0.75}})
	if err != nil || !floats.EqualApprox(rows, []float64{0.5, 0, 0.5}, 1e-7) || !floats.EqualApprox(columns, []float64{0.5, 0.5}, 1e-7) || math.Abs(value-0.75) > 1e-9 {
		t.Errorf("got %v, %v, %v, %v", rows, columns, value, err)
	}
}
