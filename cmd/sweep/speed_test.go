//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"
)

// A cost is what one use of the real program took.
type cost struct {
	cpu, wall float64 // seconds
	megabytes float64 // at the peak
}

func measure(b *testing.B, dir string, args ...string) cost {
	began := time.Now()
	p := start(b, dir, append([]string{"run", "x.toml"}, args...)...)
	p.wait().want(b, 0)
	state := p.ProcessState
	return cost{(state.UserTime() + state.SystemTime()).Seconds(), time.Since(began).Seconds(), float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024}
}

func experimentIn(b *testing.B, file string) string {
	dir := b.TempDir()
	writeFile(b, dir, "x.toml", file)
	return dir
}

// yardstick runs the program that SWEEP_YARDSTICK names, whose output starts
// with its games per CPU second. It returns 0 if there is none.
func yardstick(b *testing.B) (speed float64) {
	if program := os.Getenv("SWEEP_YARDSTICK"); program != "" {
		out, err := exec.Command(program).Output()
		if _, scanErr := fmt.Sscan(string(out), &speed); err != nil || scanErr != nil {
			b.Fatalf("the yardstick failed: %v %v", err, scanErr)
		}
	}
	return speed
}

// BenchmarkSpeed counts the whole command, from start-up to its last file.
func BenchmarkSpeed(b *testing.B) {
	const classic = "game = 'battleship'\n[grid]\nfleet = 'classic'\n[agents]\nshooter = "
	for _, c := range []struct {
		name, file string
		games      float64
	}{
		{"ctf", "game = 'ctf'", 400_000}, {"density", classic + "'density'", 400_000}, {"clean", classic + "'clean'", 3e6},
		{"gambler", classic + "'gambler'", 5e6}, {"duel", "game = 'duel'", 20_000},
	} {
		b.Run(c.name, func(b *testing.B) {
			var cpu, yard float64
			for b.Loop() {
				yard += yardstick(b)
				cpu += measure(b, experimentIn(b, c.file), "--workers", "1", "--no-plots", "--games", fmt.Sprint(c.games)).cpu
			}
			speed := c.games * float64(b.N) / cpu
			if b.ReportMetric(speed, "games/CPU-s"); yard > 0 {
				b.ReportMetric(speed*float64(b.N)/yard, "x-yardstick")
			}
		})
	}
}

// BenchmarkScale plays ctf on all cores, and then runs the finished experiment again.
func BenchmarkScale(b *testing.B) {
	// Stocks so large hardly change a game, so all cells cost about the same.
	cells := func(n int) string {
		return fmt.Sprintf("games_per_cell = 100\n[grid]\nmajor.shields = { from = 901, to = 1000 }\nmajor.ammo = { from = %d, to = 1000 }", 1001-n/100)
	}
	for _, c := range []struct {
		name, file string
		games      float64
	}{
		{"1e5_games", "games_per_cell = 1e5", 1e5}, {"1e6_games", "games_per_cell = 1e6", 1e6}, {"1e7_games", "games_per_cell = 1e7", 1e7},
		{"1e4_cells", cells(1e4), 1e6}, {"1e5_cells", cells(1e5), 1e7},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				dir := experimentIn(b, "game = 'ctf'\n"+c.file)
				first, again := measure(b, dir, "--no-plots"), measure(b, dir, "--no-plots")
				b.ReportMetric(c.games/first.cpu, "games/CPU-s")
				b.ReportMetric(first.cpu/first.wall, "cores")
				b.ReportMetric(max(first.megabytes, again.megabytes), "peak-MB")
				b.ReportMetric(again.cpu, "again-CPU-s")
			}
		})
	}
}
