package tally

import (
	"encoding/json"
	"math"
	"math/big"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"
)

type game struct {
	winners uint8
	end     int
	metrics []int64
}

var shape = Shape{Sides: 3, Ends: 3, Metrics: 2, Length: 0, WonAt: true}

func tallyOf(c *Counter, games []game, first int) *Tally {
	for i, g := range games {
		c.Add(int64(first+i), g.winners, g.end, g.metrics)
	}
	return c.Take()
}

func asJSON(t rapid.TB, tally *Tally) string {
	data, err := json.Marshal(tally)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return string(data)
}

var anyValue = rapid.OneOf(rapid.Int64Range(0, 5), rapid.Int64Range(-2000, 20_000), rapid.Int64Range(4090, 4110), rapid.Int64Range(-MaxValue, MaxValue))

var anyGame = rapid.Custom(func(t *rapid.T) game {
	g := game{winners: rapid.Uint8Range(1, 7).Draw(t, "winners"), end: rapid.IntRange(0, 2).Draw(t, "end")}
	if rapid.IntRange(0, 9).Draw(t, "forfeit") > 0 {
		g.metrics = rapid.SliceOfN(anyValue, 2, 2).Draw(t, "metrics")
	}
	return g
})

func TestAnySplitInAnyOrderGivesTheSameTally(t *testing.T) {
	counter := NewCounter(shape)
	rapid.Check(t, func(t *rapid.T) {
		games := rapid.SliceOfN(anyGame, 1, 60).Draw(t, "games")
		var blocks []*Tally
		for at := 0; at < len(games); {
			n := rapid.IntRange(1, len(games)-at).Draw(t, "block")
			stored := &Tally{}
			if err := json.Unmarshal([]byte(asJSON(t, tallyOf(counter, games[at:at+n], at+1))), stored); err != nil {
				t.Fatal(err)
			}
			blocks, at = append(blocks, stored), at+n
		}
		var merged, whole Tally
		for _, block := range rapid.Permutation(blocks).Draw(t, "order") {
			merged.Merge(block)
		}
		whole.Merge(tallyOf(counter, games, 1))
		if got, want := asJSON(t, &merged), asJSON(t, &whole); got != want {
			t.Fatalf("merged %s\nwhole  %s", got, want)
		}
	})
}

func metricOf(values []int64) *Metric {
	c := NewCounter(Shape{Sides: 1, Ends: 1, Metrics: 1, Length: 0})
	for i, v := range values {
		c.Add(int64(i+1), 1, 0, []int64{v})
	}
	return &c.Take().Metrics[0]
}

func TestMetricAgreesWithItsValues(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.OneOf(rapid.Int64Range(0, 1023), rapid.Int64Range(9000, 9200), rapid.Int64Range(0, 1e9)), 2, 50).Draw(t, "values")
		m := metricOf(values)
		var floats []float64
		for _, v := range slices.Sorted(slices.Values(values)) {
			floats = append(floats, float64(v))
		}
		n := len(floats)
		mean, sd := stat.MeanStdDev(floats, nil)
		median := (floats[(n-1)/2] + floats[n/2]) / 2
		tolerance := 0.004 * median
		if floats[n/2] < exactBins {
			tolerance = 0
		}
		s := m.Sample(1)
		if math.Abs(s.Mean-mean) > 1e-9*mean || math.Abs(s.SD()-sd) > 1e-9*sd || math.Abs(m.Median()-median) > tolerance {
			t.Fatalf("mean %v, sd %v, median %v; want %v, %v, %v", s.Mean, s.SD(), m.Median(), mean, sd, median)
		}
		if values[m.MinGame-1] != slices.Min(values) || m.MaxGame != int64(slices.Index(values, slices.Max(values))+1) {
			t.Fatalf("shortest game %d, longest %d", m.MinGame, m.MaxGame)
		}
	})
}

func TestEveryValueLiesInItsBinWithinOnePercent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := anyValue.Draw(t, "v")
		low, high := binRange(binOf(v))
		if v < low || v > high || float64(high-low) > 0.01*math.Abs(float64(v)) {
			t.Fatalf("%d is in the bin %d to %d", v, low, high)
		}
	})
}

func TestWholeNumbersStayExactInAFractionalMetric(t *testing.T) {
	if got := metricOf([]int64{3e6, 17e6, 17e6, 40e6, 95e6}).Median(); got != 17e6 {
		t.Errorf("median %v, want 17e6", got)
	}
}

func TestSumsDoNotOverflow(t *testing.T) {
	// 2³⁰ games, half of 1,000,000 turns and half of 999,998.
	m := *metricOf([]int64{1_000_000, 999_998})
	for range 29 {
		double := m
		m.merge(&double)
	}
	if s := m.Sample(1); s.N != 1<<30 || s.Mean != 999_999 || math.Abs(s.SD()-1) > 1e-9 {
		t.Errorf("%+v with sd %v; want mean 999999 and sd 1", s, s.SD())
	}
	var sums Sums
	for range MaxCount {
		sums.Add(-MaxValue)
	}
	if got := sums.Moments(); got.Sum.Cmp(new(big.Int).Lsh(big.NewInt(-1), 74)) != 0 || got.Squares.Cmp(new(big.Int).Lsh(big.NewInt(1), 127)) != 0 {
		t.Errorf("at the limits the sums are %v and %v", got.Sum, got.Squares)
	}
}

func TestDrawsShareTheScore(t *testing.T) {
	tally := Tally{Games: 10, Winners: map[uint8]int64{0b001: 2, 0b011: 3, 0b111: 3, 0b110: 1, 0b100: 1}}
	if wins, losses, draws := tally.Record(0); wins != 2 || losses != 2 || draws != 6 {
		t.Errorf("%d wins, %d losses, %d draws; want 2, 2, 6", wins, losses, draws)
	}
	if got := tally.Score(0).Mean; math.Abs(got-0.45) > 1e-12 {
		t.Errorf("score %v, want (2 + 3/2 + 3/3) / 10", got)
	}
}

func TestCountingDoesNotAllocate(t *testing.T) {
	c, metrics := NewCounter(shape), []int64{7, 1e6}
	if allocs := testing.AllocsPerRun(1, func() {
		for game := range int64(1000) {
			c.Add(game, 1, 0, metrics)
		}
	}); allocs > 0 {
		t.Errorf("%v allocations", allocs)
	}
}
