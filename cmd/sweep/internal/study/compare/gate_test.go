package compare_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/study/compare"
	"sweep/cmd/sweep/internal/testkit"
)

// gateFile has an agent that wins at some rate, against a baseline that wins half of the time.
func gateFile(seed int, rate float64, options string) string {
	return fmt.Sprintf(`game = "coin"
seed = %d
confidence = 0.9
max_games = 2000
agents.player = ["a", "b"]
variants.a = { policy = "arc", params.rate = %v }
variants.b = { policy = "arc", params.from = 0.25 }
compare = { baseline = "b", margin = 0.1, %s }`, seed, rate, options)
}

func gated(b *testkit.Bench, file string) *compare.Pair {
	b.Switches = []string{"check"}
	return compared(b, file).Pairs()[0]
}

func TestAGateKeepsItsErrorRatesAtZeroAndAtTheMargin(t *testing.T) {
	const runs = 40
	for _, c := range []struct {
		rate       float64
		options    string
		shouldPass bool
	}{
		{0.5, "lower_is_better = false", false},
		{0.6, "lower_is_better = false", true},
		{0.5, "lower_is_better = true", false},
		{0.4, "lower_is_better = true", true},
		{0.399, "accept = 'not_worse'", false},
		{0.5, "accept = 'not_worse'", true},
	} {
		wrong := 0
		for seed := range runs {
			b := newBench(t)
			b.Switches = []string{"check"}
			if passed := b.Play("compare", gateFile(seed, c.rate, c.options)).CheckFailure() == ""; passed != c.shouldPass {
				wrong++
			}
		}
		t.Logf("%+v: wrong in %d of %d runs", c, wrong, runs)
		if wrong > 8 { // which a rate of 10% passes in under 2% of trials
			t.Fail()
		}
	}
}

func TestAGatePlaysNoGameOfAnEarlierRunAgain(t *testing.T) {
	b, file := newBench(t), gateFile(1, 0.5, "lower_is_better = false")
	whole := compared(b, file).Pairs()[0]
	b.Before = 1
	if gate := gated(b, file); b.Counts.Played.Load() != 0 || gate.Deals > whole.Deals {
		t.Errorf("it played %d games, for %+v after %+v", b.Counts.Played.Load(), gate, whole)
	}
}

// An agent that truly leads by the margin is cut short, and then played on.
func TestTheDealsThatAGateIsSaidToNeedAreAboutThoseThatItTakes(t *testing.T) {
	var ratios []float64
	for seed := range 60 {
		file := gateFile(seed, 0.6, "lower_is_better = false")
		short := gated(newBench(t), strings.Replace(file, "max_games = 2000", "max_games = 50", 1))
		if short.Needed > 0 {
			ratios = append(ratios, float64(short.Needed)/float64(gated(newBench(t), file).Deals))
		}
	}
	slices.Sort(ratios)
	if median := ratios[len(ratios)/2]; median < 1/1.5 || median > 1.5 {
		t.Errorf("it names %.1f times the deals, in the median of %d runs", median, len(ratios))
	}
}
