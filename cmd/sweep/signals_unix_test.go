//go:build unix && full

package main

import (
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// gated is a game whose last deal waits until a file called go exists.
const gated = `game = "external"
games_per_cell = 12
[external]
sides = ["a", "b"]
ends = ["done"]
command = ["sh", "-c", '''
id=0
while read -r line; do
	id=$((id + 1))
	case $line in *'"number":12,'*) : >waiting; until [ -e go ]; do sleep 0.02; done ;; esac
	echo "{\"id\":$id,\"winners\":[\"a\"],\"end\":\"done\"}"
done''']
`

func (b bench) waitAtGate(t *testing.T) {
	t.Helper()
	eventually(t, "the gate", func() bool {
		_, err := os.Stat(filepath.Join(b.dir, "waiting"))
		return err == nil
	})
}

func (p *process) signal(t *testing.T, signal os.Signal) {
	t.Helper()
	if err := p.Process.Signal(signal); err != nil {
		t.Fatal(err)
	}
}

// If the tests were started with SIGINT ignored, as in the background of a script, the
// programs that they start would inherit that. A signal that is caught is not inherited.
func init() {
	if os.Getenv(asSweep) == "" && signal.Ignored(os.Interrupt) {
		signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	}
}

func TestSignalThatWasIgnoredAtTheStartStaysIgnored(t *testing.T) {
	self, _ := os.Executable()
	b := newBench(t, gated)
	run := startProgram(t, b.dir, []string{asSweep + "=1"}, "sh", "-c", `trap '' HUP INT; exec "$0" run x.toml --no-plots`, self)
	b.waitAtGate(t)
	run.signal(t, syscall.SIGHUP)
	run.signal(t, os.Interrupt)
	time.Sleep(100 * time.Millisecond) // for a handler to show itself
	writeFile(t, b.dir, "go", "")
	run.wait().want(t, 0, "Played 12 games")
}

func TestSignalStopsADryRun(t *testing.T) {
	// So many cells take a while to read, and the file is read from a pipe so that
	// the signal comes once it has a handler.
	dir := t.TempDir()
	file := filepath.Join(dir, "x.toml")
	if err := syscall.Mkfifo(file, 0o666); err != nil {
		t.Fatal(err)
	}
	run := start(t, dir, "run", "x.toml", "--dry-run")
	writeFile(t, dir, "x.toml", "game = 'ctf'\ngrid.turn_limit = {from = 1, to = 10000}\ngrid.ammo = {from = 1, to = 10}")
	run.signal(t, syscall.SIGTERM)
	if o := run.wait().want(t, 130, "interrupted"); o.stdout != "" {
		t.Errorf("it went on to print:\n%s", o.stdout)
	}
}

// withNoReader runs the program with one of its outputs a closed pipe, and returns the other.
func withNoReader(t *testing.T, dir, closed string, args ...string) output {
	t.Helper()
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	reader.Close()
	defer writer.Close()
	self, _ := os.Executable()
	var stdout, stderr strings.Builder
	command := exec.Command(self, args...)
	command.Dir, command.Env = dir, append(os.Environ(), asSweep+"=1")
	command.Stdout, command.Stderr = &stdout, writer
	if closed == "stdout" {
		command.Stdout, command.Stderr = writer, &stderr
	}
	_ = command.Run() // the status is in ProcessState
	return output{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

func TestSignalOfAClosedPipeEndsOnlyWhatNobodyReads(t *testing.T) {
	b := newBench(t, "game = 'ctf'\ngames_per_cell = 10")
	withNoReader(t, b.dir, "stderr", "run", "x.toml", "--out", "out", "--no-plots", "--format", "csv").want(t, 0).prints(t, "win_rate")
	if o := withNoReader(t, b.dir, "stdout", "replay", "out").want(t, 141); o.stderr != "" {
		t.Errorf("it complained: %s", o.stderr)
	}
}

func TestSignalThatSuspendsSweepCostsAProgramNoTime(t *testing.T) {
	b := newBench(t, gated+"timeout = 2")
	run := start(t, b.dir, "run", "x.toml", "--no-plots")
	b.waitAtGate(t)
	run.signal(t, syscall.SIGSTOP)
	time.Sleep(2100 * time.Millisecond)
	run.signal(t, syscall.SIGCONT)
	time.Sleep(50 * time.Millisecond) // for a timer that is overdue to fire
	writeFile(t, b.dir, "go", "")
	run.wait().want(t, 0, "Played 12 games")
}
