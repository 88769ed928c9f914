package parse_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sweep/sim"
)

func TestGridsAsPeopleWantThem(t *testing.T) {
	for text, want := range map[string]string{
		"[grid]\nidle = { from = 1, to = 100, times = 4 }":             "idle=1; idle=4; idle=16; idle=64",
		"[grid]\nbonus = { from = 0.1, to = 0.9, times = 3 }":          "bonus=0.1; bonus=0.3; bonus=0.9",
		"[grid]\nidle = { from = 4, to = 9, times = 1.5 }":             "idle=4; idle=6; idle=9",
		"where = '2 <= idle < 4'\n[grid]\nidle = [1, 2, 3, 4]":         "idle=2; idle=3",
		"where = '1 < deep.idle + idle < 4'\n[grid]\nidle = [1, 2, 3]": "idle=2; idle=3",

		"[[grid]]\nidle = [1, 2]": "idle=1; idle=2",
		// A key that a grid leaves out has its default, and a shared cell stands once.
		"[[grid]]\nidle = [0, 5]\n[[grid]]\ntilt = [0, 0.5]":                                                     "idle=0, tilt=0; idle=5, tilt=0; idle=0, tilt=0.5",
		"where = 'idle != 2'\n[[grid]]\nidle = [3, 2]\n[[grid]]\nidle = [2, 3, 1]":                               "idle=3; idle=1",
		"zip = ['idle', 'tilt']\n[[grid]]\nidle = [1, 2]\ntilt = [0, 1]\n[[grid]]\nidle = [2, 1]\ntilt = [1, 1]": "idle=1, tilt=0; idle=2, tilt=1; idle=1, tilt=1",
	} {
		if got := labels(must(t, coin+text)); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestFaultsInSuchGrids(t *testing.T) {
	for text, says := range map[string]string{
		"[grid]\nidle = { from = 0, to = 9, times = 2 }":              "start above 0",
		"[grid]\nidle = { from = 1, to = 9, times = 1 }":              "above 1",
		"[grid]\nidle = { from = 1, to = 9, times = 1.5 }":            "1.5 is not allowed",
		"[grid]\nidle = { from = 1, to = 9, times = 2, step = 1 }":    "not both",
		"[grid]\ntilt = { from = 1e-9, to = 1, times = 1.001 }":       "limit is 1000",
		"[grid]\nidle = [500, 1.000]":                                 "x.toml:3: grid.idle: 1.000 could mean two numbers",
		"[grid]\nidle = { from = 1, to = 2.000 }":                     "2_000",
		"[[grid]]\nidle = -1\n[[grid]]\nidle = 1":                     "x.toml:3: grid.idle",
		"[[grid]]\ndeep.idle = 1\n[[grid]]\ndeep.idle = 0":            "x.toml:3: grid.deep.idle",
		"[[grid]]\nidle = { from = 1, to = 1e9 }\n[[grid]]\nidle = 0": "too many values",
		"[[plots]]\nkind = 'line'":                                    "double brackets",
		"sampler = 'halten'\nsample = 3":                              `did you mean "halton"`,
		"sampler = 'halton'":                                          "add sample",
	} {
		if _, err := read(coin + text); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s\n got %v\nwant %s", text, err, says)
		}
	}
}

func TestSetChangesEveryJoinedGridAndTheCopyIsTheSame(t *testing.T) {
	e := must(t, coin+"[agents]\nplayer = 'a'\n[[grid]]\nidle = [1, 2]\ntilt = 1\n[[grid]]\nidle = 3\n"+twoVariants, "tilt=0.5")
	if len(e.Cells) != 6 || len(e.Keys[1].Values) != 1 {
		t.Errorf("got %s", labels(e))
	}
	if copied := must(t, e.Source); !slices.Equal(keys(copied), keys(e)) {
		t.Errorf("the copy is another experiment:\n%s", e.Source)
	}
}

func TestAnExternalGameIsNotSentAKeyThatItsGridLeavesOut(t *testing.T) {
	e := must(t, external+"[[grid]]\ngold = 5\n[[grid]]\nwood = 1")
	sent := e.Scenario(&e.Cells[1]).Settings
	if got := labels(e); got != "gold=5, wood=default; gold=default, wood=1" || len(sent) != 1 || sent["wood"] != sim.IntValue(1) {
		t.Errorf("the cells are %s, and the second sends %v", got, sent)
	}
}

func TestASampleOfJoinedGridsLiesInThem(t *testing.T) {
	e := must(t, coin+"sample = 20\n[[grid]]\nidle = { from = 1, to = 50 }\n[[grid]]\ntilt = { from = 0.02, to = 1, step = 0.02 }")
	for i := range e.Cells {
		if s := e.Setting(&e.Cells[i]).Values; (s.Int("idle") == 0) == (s.Float("tilt") == 0) {
			t.Errorf("%v is in neither grid", s)
		}
	}
	if len(e.Cells) != 20 {
		t.Errorf("%d cells", len(e.Cells))
	}
}

func TestAHaltonSampleCanBeExtendedAndIsEven(t *testing.T) {
	const idle, tilt = "idle = { from = 0, to = 999_999 }\n", "tilt = { from = 0, to = 0.999, step = 0.001 }\n"
	sample := func(n int, grid string) string {
		return fmt.Sprintf("%ssample = %d\nsampler = 'halton'\n[grid]\n%s", coin, n, grid)
	}
	large := must(t, sample(216, idle+tilt))
	if small := keys(must(t, sample(50, tilt+idle))); !slices.Equal(small, keys(large)[:50]) {
		t.Error("a larger sample, with its keys in another order, starts with other cells")
	}
	// Each of 36 boxes should have about 6 cells. A random sample would nearly
	// always leave some box with 2 or fewer, or 11 or more.
	boxes := map[[2]int]int{}
	for i := range large.Cells {
		s := large.Setting(&large.Cells[i]).Values
		boxes[[2]int{s.Int("idle") * 6 / 1_000_000, int(s.Float("tilt") * 6)}]++
	}
	for box, n := range boxes {
		if n <= 2 || n >= 11 || len(boxes) != 36 {
			t.Errorf("box %v of %d has %d cells", box, len(boxes), n)
		}
	}
}
