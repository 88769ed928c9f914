package battleshipagent

import (
	"testing"

	"sweep/sim"
	"sweep/sim/battleship"
)

var game = sim.Bind(battleship.Game, Smart, Gambler, Clean, Density, RandomShooter, RandomPlacer, Apart, Edges)

func BenchmarkClassic(b *testing.B) {
	for _, shooter := range []string{"gambler", "clean", "smart", "density", "random"} {
		b.Run(shooter, func(b *testing.B) {
			m, err := game.Open(sim.Values{"fleet": sim.TextValue("classic")}, sim.Entrant{Policy: shooter}, sim.Entrant{Policy: "random"})
			if err != nil {
				b.Fatal(err)
			}
			var games, shots int64
			for b.Loop() {
				games++
				if _, err := m.Play(sim.Deal{Seed: 1, Game: games}, nil); err != nil {
					b.Fatal(err)
				}
				shots += m.Metrics[0]
			}
			b.ReportMetric(float64(shots)/float64(games), "shots/game")
		})
	}
}
