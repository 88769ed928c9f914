package battleshipagent

import (
	"strings"
	"testing"

	"sweep/sim"
)

func BenchmarkClassic(b *testing.B) {
	for _, shooter := range []string{"gambler", "clean", "smart", "density", "random"} {
		b.Run(shooter, func(b *testing.B) {
			m := open(b, game, board(10, "classic"), shooter, "random")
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

func BenchmarkOpen(b *testing.B) {
	for b.Loop() {
		open(b, game, board(10, "classic"), "density", "random")
	}
}

// BenchmarkRefusal times the fleets that are slowest to refuse.
func BenchmarkRefusal(b *testing.B) {
	for _, c := range []struct{ name, placer, fleet string }{
		{"singles", "random", strings.Repeat("1 ", 676)},
		{"singles_on_edges", "edges", strings.Repeat("1 ", 300)},
		{"pairs", "random", strings.Repeat("2 ", 300)},
		{"mixed", "random", strings.Repeat("2 ", 10) + strings.Repeat("1 ", 200)},
		{"full", "random", strings.Repeat("7 5 ", 56) + "4"},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				clear(verdicts.probes)
				if _, err := game.Open(board(26, c.fleet), sim.Entrant{Policy: "smart"}, sim.Entrant{Policy: c.placer}); err == nil {
					b.Fatal("the fleet was accepted")
				}
			}
		})
	}
}
