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
