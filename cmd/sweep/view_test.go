package main

import (
	"strings"
	"testing"
)

func TestAViewShowsNoHiddenSetting(t *testing.T) {
	b := newBench(t, "game = 'battleship'\ngames_per_cell = 1\n[grid]\nboard_size = [4, 5]\nlayout = ['A0h2', 'C1v2']")
	b.ask("run").want(t, 0)
	for _, format := range []string{"text", "html"} {
		view := func(flags ...string) output {
			return sweep(append([]string{"replay", b.out, "--cell", "2", "--format", format}, flags...)...).want(t, 0)
		}
		view().prints(t, "cell 2 (board_size=4, layout=C1v2)")
		view("--view", "placer").prints(t, "layout=C1v2")
		if o := view("--view", "shooter").prints(t, "cell 2 (board_size=4)"); strings.Contains(o.stdout+o.stderr, "C1v2") {
			t.Errorf("%s shows the shooter the layout", format)
		}
	}
	sweep("replay", b.out, "--view", "shooter", "--format", "json").want(t, 2, "hides nothing")
}

func TestAViewDoesNotNameTheOtherSidesAgent(t *testing.T) {
	b := newBench(t, "game = 'ctf'\ngames_per_cell = 1\n[agents]\nattacker = ['hunter', 'random']\ndefender = ['sentinel', 'random']")
	b.ask("run").want(t, 0)
	sweep("replay", b.out, "--view", "attacker").want(t, 0).prints(t, "cell 1 (attacker=hunter), game 1")
}

func TestAViewDoesNotNameWhoWasDealtTheFlag(t *testing.T) {
	b := newBench(t, "game = 'ctf'\ngames_per_cell = 1\n[grid]\nammo = [2, 3]\nflag_holder = ['major', 'private']")
	b.ask("run").want(t, 0)
	sweep("replay", b.out).want(t, 0).prints(t, "flag_holder=major")
	if o := sweep("replay", b.out, "--view", "attacker").want(t, 0).prints(t, "cell 1 (ammo=2)"); strings.Contains(o.stdout, "flag_holder") {
		t.Errorf("the attackers are told:\n%s", o.stdout)
	}
}

func TestAViewInPlayIsTheSameWhateverIsHidden(t *testing.T) {
	shown := func(layout string) string {
		// Both shots miss either fleet.
		return sweepWithInput("D3\nB3\nq\n", "play", "battleship", "--seed", "1", "--set", "board_size=4", "--set", "layout="+layout).want(t, 0).stdout
	}
	one, other := shown("A0h2"), shown("C1v2")
	if one != other || !strings.Contains(strings.ToLower(one), "miss") {
		t.Errorf("one layout shows\n%s\nand the other\n%s", one, other)
	}
}
