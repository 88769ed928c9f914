//go:build linux

package main

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// A cost is what one use of the real program took.
type cost struct {
	cpu       float64 // seconds
	megabytes float64 // at the peak
}

func (c cost) report(b *testing.B, prefix string) {
	b.ReportMetric(c.cpu, prefix+"CPU-s")
	b.ReportMetric(c.megabytes, prefix+"MB")
}

// measure runs the experiment in dir, which must end with status.
func measure(b *testing.B, dir string, status int, args ...string) cost {
	p := start(b, dir, append([]string{"run", "x.toml", "--no-plots"}, args...)...)
	return costOf(b, p, status)
}

func costOf(b *testing.B, p *process, status int) cost {
	p.wait().want(b, status)
	state := p.ProcessState
	return cost{(state.UserTime() + state.SystemTime()).Seconds(), float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024}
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

const (
	ctfLimits = `game = "ctf"
[grid]
ammo = { from = 1, to = 8 }
shields = { from = 0, to = 5 }
turn_limit = { from = 10, to = 100, step = 10 }
`
	classicDensity = "game = 'battleship'\nagents.shooter = 'density'\n[grid]\nfleet = 'classic'\n"
	// unsharedCells has 10,000 cells, none of which can share a game.
	unsharedCells = `game = "ctf"
games_per_cell = 100
[grid]
board_size = { from = 6, to = 15 }
walls = { from = 0, to = 7 }
major.vision = { from = 3, to = 7 }
lieutenant.vision = { from = 3, to = 7 }
private.vision = { from = 3, to = 7 }
`
)

// workloads are the rows of the manual's table of whole commands.
var workloads = []struct{ name, file string }{
	{"first_grid", "game = 'ctf'\ngrid = { ammo = { from = 1, to = 6 }, shields = { from = 0, to = 4 }, turn_limit = 60 }"},
	{"ctf_grid", ctfLimits},
	{"hunter_grid", "games_per_cell = 500\nagents.attacker = 'hunter'\n" + ctfLimits},
	{"battleship_grid", classicDensity + "ammo = { from = 17, to = 100 }"},
	{"duel_grid", "game = 'duel'\ngames_per_cell = 2000\ngrid.turn_limit = { from = 100, to = 1000, step = 100 }"},
	{"ctf_cell", "game = 'ctf'\ngames_per_cell = 1e5"},
	{"ctf_cell_1e6", "game = 'ctf'\ngames_per_cell = 1e6"},
	{"density_cell", "games_per_cell = 200_000\n" + classicDensity},
	{"duel_cell", "game = 'duel'\ngames_per_cell = 10_000"},
	{"1e4_unshared", unsharedCells},
	{"1e5_shared", "game = 'ctf'\n" + cells(1e5)},
}

// BenchmarkScale plays on all cores, runs the finished experiment again, and then adds its
// charts and its page.
func BenchmarkScale(b *testing.B) {
	for _, c := range workloads {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				dir := experimentIn(b, c.file)
				measure(b, dir, 0).report(b, "")
				measure(b, dir, 0).report(b, "again-")
				costOf(b, start(b, dir, "run", "x.toml"), 0).report(b, "charts-")
				b.ReportMetric(float64(len(readFile(b, dir, "results", "x", "report.html")))/1e6, "page-MB")
			}
		})
	}
}

// BenchmarkImport reads games into 20 cells, and reads them again to rate their 200 agents and
// split them by a fact.
func BenchmarkImport(b *testing.B) {
	for _, rows := range []int{1e6, 1e7} {
		b.Run(fmt.Sprint(rows, "_rows"), func(b *testing.B) {
			dir, random := b.TempDir(), rand.New(rand.NewPCG(1, 1))
			file, err := os.Create(filepath.Join(dir, "games.csv"))
			if err != nil {
				b.Fatal(err)
			}
			w := bufio.NewWriter(file)
			fmt.Fprintln(w, "level,white,black,winner,opening,moves")
			for range rows {
				white := random.IntN(200)
				fmt.Fprintf(w, "%d,p%d,p%d,%s,%c,%d\n", random.IntN(20), white, (white+1+random.IntN(199))%200,
					[]string{"1-0", "0-1", "draw"}[random.IntN(3)], 'a'+random.IntN(8), random.IntN(100))
			}
			if err := errors.Join(w.Flush(), file.Close()); err != nil {
				b.Fatal(err)
			}
			const shared = "import games.csv --no-plots --metrics moves "
			for b.Loop() {
				for name, command := range map[string]string{"": shared + "--by level", "rated-": shared + "--agents white,black --facts opening"} {
					costOf(b, start(b, dir, strings.Fields(command)...), 0).report(b, name)
				}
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
