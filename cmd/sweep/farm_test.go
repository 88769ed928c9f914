//go:build unix && full

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/testkit/natstest"
)

// A farm is a server, and a folder with x.toml for real processes to work in.
type farm struct {
	*natstest.Server
	t   testing.TB
	dir string
}

func newFarm(t testing.TB, file string) *farm {
	f := &farm{natstest.Start(t), t, t.TempDir()}
	writeFile(t, f.dir, "x.toml", file)
	return f
}

func (f *farm) hears(p *process, phrase string) {
	f.t.Helper()
	eventually(f.t, phrase, func() bool {
		if p.hasEnded() && !strings.Contains(p.stderr.String(), phrase) {
			f.t.Fatalf("the process ended without saying %q:\n%s", phrase, p.stderr.String())
		}
		return strings.Contains(p.stderr.String(), phrase)
	})
}

func (f *farm) worker(flags ...string) *process {
	f.t.Helper()
	p := start(f.t, f.dir, append([]string{"worker", "--nats", f.URL(), "--workers", "1"}, flags...)...)
	f.hears(p, "is ready")
	return p
}

func (f *farm) coordinator(command string, flags ...string) *process {
	return start(f.t, f.dir, append([]string{command, "x.toml", "--nats", f.URL(), "--no-plots", "--out", command}, flags...)...)
}

// finishes wants the files of a local run from a coordinator.
func (f *farm) finishes(p *process, command string, flags ...string) output {
	f.t.Helper()
	f.hears(p, "Wrote tables")
	local := filepath.Join(f.dir, "local-"+command)
	sweep(append([]string{command, filepath.Join(f.dir, "x.toml"), "--no-plots", "--out", local}, flags...)...).want(f.t, 0)
	sameTables(f.t, filepath.Join(f.dir, command), local)
	return p.wait().want(f.t, 0)
}

func send(t testing.TB, p *process, s os.Signal) *process {
	t.Helper()
	if err := p.Process.Signal(s); err != nil {
		t.Fatal(err)
	}
	return p
}
