//go:build linux

package main

import (
	"testing"
)

// BenchmarkExplain compares the CPU time of explaining a file with that of running it.
func BenchmarkExplain(b *testing.B) {
	for _, c := range []struct{ name, file string }{
		{"ctf", "game = 'ctf'\ngames_per_cell = 300_000"},
		{"ctf-30-cells", "game = 'ctf'\n[grid]\nammo = { from = 1, to = 6 }\nshields = { from = 0, to = 4 }"},
		{"ctf-250-cells", "game = 'ctf'\n[grid]\nammo = { from = 1, to = 10 }\nshields = { from = 0, to = 4 }\nturn_limit = [20, 30, 40, 50, 60]"},
		{"battleship", "game = 'battleship'\ngames_per_cell = 300_000"},
		{"duel", "game = 'duel'\ngames_per_cell = 5000"},
	} {
		b.Run(c.name, func(b *testing.B) {
			var run, explain float64
			for b.Loop() {
				run += measure(b, experimentIn(b, c.file), 0).cpu
				explain += costOf(b, start(b, experimentIn(b, c.file), "explain", "x.toml", "--no-plots"), 0).cpu
			}
			b.ReportMetric(explain/run, "explain/run")
		})
	}
}
