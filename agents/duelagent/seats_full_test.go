//go:build full

package duelagent_test

import (
	"math"
	"sweep/sim"
	"testing"
)

func TestNeitherSeatIsFavoured(t *testing.T) {
	for policy, games := range map[string]int{"voting": 100_000, "random": 5000, "favourite": 5000, "learner": 5000} {
		t.Run(policy, func(t *testing.T) {
			t.Parallel()
			mean, stdErr := score(t, nil, sim.Entrant{Policy: policy}, sim.Entrant{Policy: policy}, games)
			if math.Abs(mean-0.5) > 4*stdErr {
				t.Errorf("red scores %.4f ± %.4f over %d games", mean, stdErr, games)
			}
		})
	}
}
