//go:build full

package main

import (
	"path/filepath"
	"testing"
)

const smallAudit = `game = "ctf"
[grid]
ammo = [2, 3]
[audit]
ladder.attacker = ["textbook", "hunter"]
ladder.defender = ["random", "textbook"]
budget = 3000
`

func TestAuditGivesTheSameBytesOnACluster(t *testing.T) {
	t.Parallel()
	f := newFarm(t, smallAudit)
	f.worker()
	f.finishes(f.coordinator("audit"), "audit", "--workers", "3")
	if readFile(t, f.dir, "audit", "audit.csv") != readFile(t, f.dir, "local-audit", "audit.csv") {
		t.Error("audit.csv differs on a cluster")
	}
}

func TestAKilledAuditReportsAndResumes(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	file, out := writeFile(t, dir, "x.toml", smallAudit), filepath.Join(dir, "out")
	p := start(t, dir, "audit", "x.toml", "--games", "1e9", "--out", "out", "--workers", "1", "--no-plots")
	eventually(t, "a few looks", func() bool { return journalLines(out) > 100 })
	if err := p.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	p.wait()
	sweep("report", out, "--no-plots").want(t, 0, "This run is unfinished")

	resumed := sweep("audit", file, "--out", out, "--no-plots", "--format", "csv").want(t, 0, "reused")
	fresh := sweep("audit", file, "--out", t.TempDir(), "--no-plots", "--format", "csv").want(t, 0)
	if resumed.stdout != fresh.stdout {
		t.Errorf("resumed:\n%s\nfresh:\n%s", resumed.stdout, fresh.stdout)
	}
}

// The bot forfeits every game, so the top rung wins far more. Played out, those might have gone either way.
func TestForfeitsProveNoChange(t *testing.T) {
	needPython(t)
	const file = `game = "ctf"
on_error = "count"
agents.attacker = "rude"
[variants.rude]
command = ["python3", "-c", "import sys, json\nfor line in sys.stdin: print(json.dumps({'id': json.loads(line)['id'], 'move': '?'}), flush=True)"]
[audit]
ladder.attacker = "hunter"
ladder.defender = "textbook"
`
	dir, o := runFile(t, "audit", file, "--games", "60", "--no-plots", "--check")
	o.want(t, 3, "More games are unlikely to settle")
	top := parseCSV(t, readFile(t, dir, "audit.csv"))[1]
	top.columns(t, "test=level", "verdict=undecided")
	if top.number(t, "change") < 0.8 {
		t.Errorf("the top level is %v", top)
	}
}
