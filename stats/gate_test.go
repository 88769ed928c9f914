package stats

import (
	"math/rand/v2"
	"testing"
)

// Each bound is tried against the very value that its bets are sized to beat. Where there are
// crashes they are lost games, which flatter the values that are seen.
func TestEachOfAGatesBoundsMissesNoMoreOftenThanAlpha(t *testing.T) {
	const runs, alpha = 300, 0.1
	for name, c := range map[string]struct {
		values   []float64 // equally likely
		crashing bool
	}{
		"wins and losses":  {values: []float64{-1, 1}},
		"mostly level":     {values: []float64{-1, 0, 0, 0, 0, 0, 0, 0, 0, 1}},
		"a rare disaster":  {values: []float64{-1, 0.125, 0.125, 0.125, 0.125, 0.125, 0.125, 0.125, 0.125}},
		"disasters unseen": {values: []float64{-1, 0.125, 0.125, 0.125, 0.125, 0.125, 0.125, 0.125, 0.125}, crashing: true},
	} {
		rng := rand.New(rand.NewPCG(5, 6))
		var tooHigh, tooLow float64
		for range runs {
			g, e := Gate{Gap: 0.1}, Evidence{Min: -1, Max: 1}
			var high, low float64
			for e.Count() < 400 {
				for look := NextCloseLook(e.Count() * 5 / 4); e.Count() < look; {
					if x := c.values[rng.IntN(len(c.values))]; c.crashing && x < 0 {
						e.Unknown++
					} else {
						e.Sample = e.with(1, x)
					}
				}
				g.Add(e)
				if in := g.Bound(alpha); in.Low > 0 {
					high = 1
				} else if in.High < 0 {
					low = 1
				}
			}
			tooHigh += high / runs
			tooLow += low / runs
		}
		t.Logf("%s: the lower bound missed in %.3f of the runs, and the upper in %.3f", name, tooHigh, tooLow)
		if max(tooHigh, tooLow) > alpha {
			t.Fail()
		}
	}
}

func TestAGateSettlesARoutAtOnce(t *testing.T) {
	g := Gate{Below: 0.01, Gap: 0.01}
	g.Add(Evidence{Sample: Sample{}.with(15, 1).with(5, 0), Min: -1, Max: 1})
	g.Add(Evidence{Sample: Sample{}.with(22, 1).with(8, 0), Min: -1, Max: 1})
	if in := g.Bound(0.05); in.Low <= 0 || in.High < in.Value {
		t.Errorf("%+v", in)
	}
}
