package ctfagent_test

import (
	"testing"

	"sweep/agents/ctfagent"
	"sweep/sim"
	"sweep/sim/ctf"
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
		{"hunter", "", "hunter", "textbook"},
		{"sentinel", "", "textbook", "sentinel"},
	} {
		b.Run(c.name, func(b *testing.B) {
			total := play(b, open(b, c.settings, c.attacker, c.defender), int64(b.N))
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "games/s")
			b.ReportMetric(float64(b.Elapsed())/float64(total.sums[1]), "ns/turn")
		})
	}
}

// BenchmarkNew measures what each cell and each block pays before its first game.
func BenchmarkNew(b *testing.B) {
	settings, err := sim.Resolve(ctf.Game.Params, nil)
	if err != nil {
		b.Fatal(err)
	}
	b.Run("game", func(b *testing.B) {
		for b.Loop() {
			ctf.Game.New(settings)
		}
	})
	for _, policy := range []sim.Policy[ctf.View, ctf.Move]{ctfagent.Textbook, ctfagent.Hunter, ctfagent.Sentinel} {
		params, err := sim.Resolve(policy.Params, nil)
		if err != nil {
			b.Fatal(err)
		}
		b.Run(policy.Name, func(b *testing.B) {
			for b.Loop() {
				policy.New(sim.Seat{Settings: settings, Params: params})
			}
		})
	}
}
