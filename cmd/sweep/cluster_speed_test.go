//go:build unix && full

package main

import (
	"testing"
	"time"
)

// BenchmarkClusterAgainstLocal times two one-core worker processes against two
// local workers. Idle cores are its point, so it goes by the wall clock, and
// needs a quiet machine.
func BenchmarkClusterAgainstLocal(b *testing.B) {
	f := newFarm(b, "game = 'ctf'\ngames_per_cell = 50_000\n[grid]\nboard_size = { from = 8, to = 13 }\nwalls = { from = 0, to = 4 }")
	f.worker()
	f.worker()
	var local, cluster time.Duration
	for b.Loop() {
		began := time.Now()
		start(b, f.dir, "run", "x.toml", "--no-plots", "--fresh", "--workers", "2").wait().want(b, 0)
		local += time.Since(began)
		began = time.Now()
		f.coordinator("run", "--fresh").wait().want(b, 0)
		cluster += time.Since(began)
	}
	b.ReportMetric(100*local.Seconds()/cluster.Seconds(), "%-of-local")
}

// BenchmarkClusterCoordinator gives a coordinator blocks of one game each, and
// charges it all of its CPU time, reading the file and writing the tables too.
// Since hunter counts its ammo, no cells share a block. A core at work needs four
// blocks a second.
func BenchmarkClusterCoordinator(b *testing.B) {
	f := newFarm(b, "game = 'ctf'\ngames_per_cell = 1\nagents.attacker = 'hunter'\n[grid]\nmajor.shields = { from = 901, to = 1000 }\nmajor.ammo = { from = 901, to = 1000 }")
	f.worker("--workers", "32")
	var cpu time.Duration
	for b.Loop() {
		p := f.coordinator("run", "--fresh")
		p.wait().want(b, 0, "Played 10,000 games")
		cpu += p.ProcessState.UserTime() + p.ProcessState.SystemTime()
	}
	blocks := 10_000 * float64(b.N)
	b.ReportMetric(blocks/b.Elapsed().Seconds(), "blocks/s")
	b.ReportMetric(blocks/cpu.Seconds(), "blocks/CPU-s")
	b.ReportMetric(blocks/cpu.Seconds()/4, "cores-fed")
}
