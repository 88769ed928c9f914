package search

import (
	"math"
	"math/rand/v2"
	"testing"
)

// Regret is measured from a landscape's top, so the top must be true. Noiseless climbs from many places find it.
func TestPairsHaveTheTopsThatTheyState(t *testing.T) {
	for _, pair := range pairs {
		for _, l := range pair {
			random := rand.New(rand.NewPCG(1, 2))
			top, bottom := 0.0, 1.0
			for range 40 {
				x, height := make([]float64, len(l.keys)), 0.0
				for step := range 8000 {
					y := append([]float64(nil), x...)
					for k, key := range l.keys {
						last := float64(key.Values - 1)
						if step == 0 || random.IntN(8) == 0 {
							y[k] = float64(random.IntN(key.Values)) / last
						} else if random.IntN(3) == 0 {
							y[k] = min(max(math.Round(y[k]*last)+float64(random.IntN(5)-2), 0), last) / last
						}
					}
					odds := l.odds(y)
					bottom = min(bottom, odds)
					if odds >= height {
						x, height = y, odds
					}
				}
				top = max(top, height)
			}
			if top > l.top+1e-9 || top < l.top-2e-4 || bottom <= 0 {
				t.Errorf("%s runs from %v to %v, and states a top of %v", l.name, bottom, top, l.top)
			}
		}
	}
}
