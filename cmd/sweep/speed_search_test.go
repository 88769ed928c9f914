//go:build linux

package main

import (
	"fmt"
	"path/filepath"
	"testing"
)

// BenchmarkConnectFour counts the whole command, with search on both sides.
func BenchmarkConnectFour(b *testing.B) {
	const games = 200
	program := filepath.Join(b.TempDir(), "connect4")
	goTool(b, filepath.Join(projectRoot, "configs", "connect4"), "build", "-o", program)
	var moves, cpu, yard float64
	for b.Loop() {
		yard += yardstick(b)
		dir := experimentIn(b, fmt.Sprintf("game = 'connect4'\ngames_per_cell = %d", games))
		p := startProgram(b, dir, nil, program, "run", "x.toml", "--no-plots", "--workers", "1", "--format", "csv")
		turns := parseCSV(b, p.wait().want(b, 0).stdout)[0].number(b, "turns_mean")
		moves += games * turns
		cpu += (p.ProcessState.UserTime() + p.ProcessState.SystemTime()).Seconds()
	}
	b.ReportMetric(moves/cpu, "moves/CPU-s")
	if yard > 0 {
		b.ReportMetric(moves/cpu*float64(b.N)/yard, "x-yardstick")
	}
}
