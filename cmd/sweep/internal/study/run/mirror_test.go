package run_test

import (
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/testkit"
)

func TestMirrorMatchesAndTiesAreNamed(t *testing.T) {
	const paper = "[variants.paper]\npolicy = 'sign'\nparams.sign = 1\n"
	const arcs = "[variants]\na = { policy = 'arc', params.rate = 0.7 }\nb = { policy = 'arc', params.rate = 0.7 }\n"
	for name, c := range map[string]struct{ file, says, never string }{
		"mirrors among others": {
			"game = 'hands'\n[agents]\nleft = ['sign', 'paper']\nright = ['sign', 'paper']\n" + paper,
			"No cell with unlike agents is close to fair. Nearest to fair (50%): left=sign, right=paper", "Also close",
		},
		"the mirror that was passed over": {
			"game = 'hands'\n[agents]\nleft = ['sign', 'paper']\n" + paper,
			"leaves out mirror matches, in which an agent plays itself, such as left=sign", "(50%): left=sign",
		},
		"only mirrors": {
			"game = 'hands'\nzip = [['left', 'right']]\n[agents]\nleft = ['sign', 'paper']\nright = ['sign', 'paper']\n" + paper,
			"measures only the advantage of a seat", "leaves out",
		},
		"sides that are not alike": {"game = 'coin'\n[agents]\nplayer = ['arc', 'a']\n" + arcs, "(50%): player=arc", "mirror"},
		"a tie for first":          {"game = 'coin'\n[agents]\nplayer = ['arc', 'a', 'b']\n" + arcs, "As player, a and b tie for the most wins;", "won most often"},
		"a tie over settings": {
			"game = 'hands'\n[agents]\nleft = ['sign', 'paper']\nright = ['sign', 'paper', 'v']\n[variants.v]\npolicy = 'sign'\nparams.sign = 2\n" + paper,
			"As right, paper and v tie for the most wins, each leading in 1 of 2 settings;", "As right, paper won",
		},
	} {
		said := strings.Join(testkit.NewBench(t).Play("run", c.file).Findings, "\n")
		if !strings.Contains(said, c.says) || strings.Contains(said, c.never) {
			t.Errorf("%s: want %q and not %q in\n%s", name, c.says, c.never, said)
		}
	}
}
