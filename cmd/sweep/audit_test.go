package main

import (
	"fmt"
	"path/filepath"
	"testing"
)

func TestTheTextbookBalanceIsFragile(t *testing.T) {
	b := example(t, "audit.toml")
	rows := parseCSV(t, b.ask("audit", "--games", "2000", "--check").want(t, 3).stdout)
	rows[0].columns(t, "test=as_given", "attacker=textbook", "defender=textbook", "verdict=fragile")
	rows[2].columns(t, "test=level", "attacker=hunter", "defender=sentinel", "verdict=fragile")
	if given, top := rows[0].number(t, "score"), rows[2].number(t, "score"); given < 0.4 || given > 0.6 || top < 0.9 {
		t.Errorf("the score goes from %v to %v", given, top)
	}
}

func TestEveryBuiltInGameHasALadder(t *testing.T) {
	for _, game := range games() {
		_, o := runFile(t, "audit", fmt.Sprintf("game = %q", game.Info.Name), "--games", "2", "--no-plots")
		o.want(t, 0).prints(t, "level 2", "step to 2")
	}
}

func TestAnExternalGameIsAuditedByItsOwnPolicies(t *testing.T) {
	needPython(t)
	rows := example(t, "cards/audit.toml").ask("audit", "--games", "400").clean(t)
	if len(rows) != 9 {
		t.Fatalf("there are %d rows; three sides on two rungs make 9", len(rows))
	}
	rows[2].columns(t, "test=level", "north=careful", "south=careful", "west=none")
	rows[8].columns(t, "test=step", "north=random", "south=careful", "change_side=south")
}

func TestABotOnlyOnTheLadderPlaysForfeitsAndReplays(t *testing.T) {
	needPython(t)
	bot, err := filepath.Abs(filepath.Join(projectRoot, "configs", "bots", "first.py"))
	if err != nil {
		t.Fatal(err)
	}
	const file = `game = "ctf"
on_error = "count"
[grid]
turn_limit = 5
[variants.first]
command = ["python3", %q]
[variants.rude]
command = ["python3", "-c", "import sys, json\nfor line in sys.stdin: print(json.dumps({'id': json.loads(line)['id'], 'move': '?'}), flush=True)"]
[audit]
ladder.attacker = ["rude", "first"]
ladder.defender = "textbook"
`
	dir, o := runFile(t, "audit", fmt.Sprintf(file, bot), "--games", "30", "--no-plots")
	o.want(t, 0, "A bot forfeited")
	top := parseCSV(t, readFile(t, dir, "audit.csv"))[2]
	top.columns(t, "test=level", "attacker=first")
	sweep("replay", dir, "--cell", top["replay_cell"]).want(t, 0).prints(t, "attacker=first")
}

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
