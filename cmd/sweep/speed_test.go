//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A cost is what one use of the real program took.
type cost struct {
	cpu, wall float64 // seconds
	megabytes float64 // at the peak
}

// measure runs the experiment in dir, which must end with status.
func measure(b *testing.B, dir string, status int, args ...string) cost {
	began := time.Now()
	p := start(b, dir, append([]string{"run", "x.toml", "--no-plots"}, args...)...)
	return costOf(b, p, status, began)
}

func costOf(b *testing.B, p *process, status int, began time.Time) cost {
	p.wait().want(b, status)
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
				cpu += measure(b, experimentIn(b, c.file), 0, "--workers", "1", "--games", fmt.Sprint(c.games)).cpu
			}
			speed := c.games * float64(b.N) / cpu
			if b.ReportMetric(speed, "games/CPU-s"); yard > 0 {
				b.ReportMetric(speed*float64(b.N)/yard, "x-yardstick")
			}
		})
	}
}

// cells returns a ctf grid of n cells. Stocks so large hardly change a game, so
// nearly all games are shared, and what is left is the cost of the cells themselves.
func cells(n int) string {
	return fmt.Sprintf("games_per_cell = 100\n[grid]\nmajor.shields = { from = 901, to = 1000 }\nmajor.ammo = { from = %d, to = 1000 }", 1001-n/100)
}

// BenchmarkScale plays ctf on all cores, and then runs the finished experiment again.
func BenchmarkScale(b *testing.B) {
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
				first, again := measure(b, dir, 0), measure(b, dir, 0)
				b.ReportMetric(c.games/first.cpu, "games/CPU-s")
				b.ReportMetric(first.cpu/first.wall, "cores")
				b.ReportMetric(max(first.megabytes, again.megabytes), "peak-MB")
				b.ReportMetric(again.cpu, "again-CPU-s")
			}
		})
	}
}

// BenchmarkOverhead plays in this process, so that -cpuprofile shows how much of
// the time goes to anything but the games.
func BenchmarkOverhead(b *testing.B) {
	for _, n := range []int{1e4, 1e5} {
		b.Run(fmt.Sprint(n, "_cells"), func(b *testing.B) {
			for b.Loop() {
				dir := experimentIn(b, "game = 'ctf'\n"+cells(n))
				sweep("run", filepath.Join(dir, "x.toml"), "--out", filepath.Join(dir, "out"), "--no-plots").want(b, 0)
			}
		})
	}
}

// BenchmarkRefusal runs files that are past a limit.
func BenchmarkRefusal(b *testing.B) {
	const thousand = " = { from = 1, to = 1000 }\n"
	for _, c := range []struct{ name, file string }{
		{"long_range", "[grid]\nturn_limit = { from = 1, to = 1_000_000_000_000 }"},
		{"1e9_cells", "[grid]\nammo" + thousand + "shields" + thousand + "turn_limit" + thousand},
		{"1e6_cells_after_where", "where = 'ammo + shields > 1'\n[grid]\nammo" + thousand + "shields" + thousand},
		{"large_file", strings.Repeat("# a comment\n", 1<<20)},
		{"deep_key", strings.Repeat("a.", 1<<19) + "a = 1"},
		{"long_list", "[grid]\nammo = [" + strings.Repeat("1,", 1e6) + "]"},
	} {
		b.Run(c.name, func(b *testing.B) {
			dir, peak := experimentIn(b, "game = 'ctf'\n"+c.file), 0.0
			for b.Loop() {
				peak = max(peak, measure(b, dir, 2).megabytes)
			}
			b.ReportMetric(peak, "peak-MB")
		})
	}
}
