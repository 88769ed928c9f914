//go:build unix

package main

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"
)

func (p puppet) testNoProcessLeft(t *testing.T) {
	stubborn := []string{"spawn@hello", "linger"}
	t.Run("after a run", func(t *testing.T) {
		b := newBench(t, p.attacks(append(stubborn, "exit@move:10")...))
		b.ask("run", "--workers", "2").want(t, 0, "forfeit_crash")
		b.wantNoProcess(t)
	})
	t.Run("after kill -9", func(t *testing.T) {
		b := newBench(t, p.rolls(append(stubborn, "hang@play:10")...))
		run := start(t, b.dir, "run", "x.toml", "--out", "out", "--workers", "2")
		eventually(t, "game 10", func() bool { return strings.Contains(fmt.Sprint(b.processes(t)), `"number":10,`) })
		run.kill()
		b.wantNoProcess(t)
	})
	for name, experiment := range map[string]string{
		"after Ctrl-C in a move": p.attacks(append(stubborn, "hang@move:10")...),
		"after Ctrl-C in a game": p.rolls(append(stubborn, "hang@play:10")...),
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t, experiment)
			run := start(t, b.dir, "run", "x.toml", "--out", "out", "--workers", "2")
			eventually(t, "game 10", func() bool { return strings.Contains(fmt.Sprint(b.processes(t)), `"number":10,`) })
			if err := run.Process.Signal(os.Interrupt); err != nil {
				t.Fatal(err)
			}
			run.wait().want(t, 130, "interrupted")
			b.wantNoProcess(t)
			if report := sweep("report", b.out, "--no-plots"); strings.Contains(report.stderr, "forfeited") {
				t.Errorf("the interruption counted as a forfeit:\n%s", report.stderr)
			}
		})
	}
}

// wantNoProcess allows a killed process a moment to go, and takes a zombie for
// gone, since in a container there may be nothing to reap it.
func (b bench) wantNoProcess(t *testing.T) {
	t.Helper()
	processes := b.processes(t)
	if len(processes) < 4 {
		t.Fatalf("only %d processes ran", len(processes))
	}
	deadline := time.Now().Add(10 * time.Second) // far less than a puppet lingers
	for pid := range processes {
		for ; syscall.Kill(pid, 0) == nil && !isZombie(pid); time.Sleep(5 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("process %d is still running", pid)
			}
		}
	}
}

func isZombie(pid int) bool {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return strings.Contains(string(stat), ") Z ")
}
