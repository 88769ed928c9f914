package ctfagent_test

import (
	"testing"

	"sweep/sim"
)

// BenchmarkGame plays one game an iteration. Time for each turn should not grow
// with the board or the turn limit.
func BenchmarkGame(b *testing.B) {
	for _, c := range []struct{ name, settings, attacker, defender string }{
		{"defaults", "", "textbook", "textbook"},
		{"walls", "walls=12", "textbook", "textbook"},
		{"board64", "board_size=64 turn_limit=100000", "textbook", "textbook"},
		{"vision7", "board_size=20 major.vision=7 major.reach=7 major.diagonal_reach=7", "textbook", "textbook"},
		{"random", "", "random", "random"},
	} {
		b.Run(c.name, func(b *testing.B) {
			total := play(b, open(b, c.settings, c.attacker, c.defender), int64(b.N))
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "games/s")
			b.ReportMetric(float64(b.Elapsed())/float64(total.sums[1]), "ns/turn")
		})
	}
}

// BenchmarkOpen measures what each cell and each block pays before its first game.
func BenchmarkOpen(b *testing.B) {
	textbook := sim.Entrant{Policy: "textbook"}
	for b.Loop() {
		if _, err := game.Open(nil, textbook, textbook); err != nil {
			b.Fatal(err)
		}
	}
}
