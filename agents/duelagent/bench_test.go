package duelagent_test

import (
	"testing"

	"sweep/agents/duelagent"
	"sweep/sim"
	"sweep/sim/duel"
)

var game = sim.Bind(duel.Game, duelagent.Voting, duelagent.Random, duelagent.Favourite, duelagent.Learner)

// BenchmarkDuel plays each policy against itself at the default settings.
func BenchmarkDuel(b *testing.B) {
	for _, policy := range game.Policies {
		b.Run(policy.Name, func(b *testing.B) {
			entrant := sim.Entrant{Policy: policy.Name}
			m, err := game.Open(nil, entrant, entrant)
			if err != nil {
				b.Fatal(err)
			}
			b.ReportAllocs()
			deal := sim.Deal{Seed: 1}
			for b.Loop() {
				deal.Game++
				if _, err := m.Play(deal, nil); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "games/s")
		})
	}
}

// BenchmarkOpen measures what every cell and every block pays before it plays.
func BenchmarkOpen(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		if _, err := game.Open(nil, sim.Entrant{Policy: "voting"}, sim.Entrant{Policy: "learner"}); err != nil {
			b.Fatal(err)
		}
	}
}
