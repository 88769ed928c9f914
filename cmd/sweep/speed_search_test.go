//go:build linux

package main

import (
	"fmt"
	"path/filepath"
	"testing"
)

// BenchmarkConnectFour counts the whole command, with search on both sides.
func BenchmarkConnectFour(b *testing.B) {
	const (
		games, effort = 200, 1000
		// Once a single column is open, at most six moves from the end, there is
		// nothing to search. Leaving six out of every game makes the count a low one.
		unsearched = 6
	)
	program := filepath.Join(b.TempDir(), "connect4")
	goTool(b, filepath.Join(projectRoot, "configs", "connect4"), "build", "-o", program)
	var simulations, cpu, yard float64
	for b.Loop() {
		yard += yardstick(b)
		dir := experimentIn(b, fmt.Sprintf("game = 'connect4'\ngames_per_cell = %d", games))
		p := startProgram(b, dir, nil, program, "run", "x.toml", "--no-plots", "--workers", "1", "--format", "csv")
		turns := parseCSV(b, p.wait().want(b, 0).stdout)[0].number(b, "turns_mean")
		simulations += games * (turns - unsearched) * effort
		cpu += (p.ProcessState.UserTime() + p.ProcessState.SystemTime()).Seconds()
	}
	b.ReportMetric(simulations/cpu, "simulations/CPU-s")
	if yard > 0 {
		b.ReportMetric(simulations/cpu*float64(b.N)/yard, "x-yardstick")
	}
}
