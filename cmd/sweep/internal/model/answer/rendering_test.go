//go:build full

package answer_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sweep/agents/ctfagent"
	"sweep/cmd/sweep/internal/driver"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/report"
	"sweep/cmd/sweep/internal/report/text"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/catalog"
	"sweep/cmd/sweep/internal/study/imported"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/sim"
	"sweep/sim/ctf"
)

// render returns all that can be made of an answer, by name.
func render(t *testing.T, a *answer.Answer) map[string]string {
	t.Helper()
	var terminal strings.Builder
	must(t, report.Print(&terminal, a, "table", text.Terminal{}))
	plots, notes, err := report.Plots(t.Context(), a, nil)
	must(t, err)
	all := map[string]string{"terminal": terminal.String(), "notes": fmt.Sprint(notes), "check": a.CheckFailure()}
	for _, file := range append(report.Tables(t.Context(), a), plots...) {
		var b strings.Builder
		must(t, file.Write(&b))
		all[file.Name] = b.String()
	}
	return all
}

func wantSameRendering(t *testing.T, a *answer.Answer) {
	t.Helper()
	want, got := render(t, a), render(t, reread(t, a))
	for name := range want {
		if got[name] != want[name] {
			t.Errorf("%s differs", name)
		}
	}
	if len(got) != len(want) {
		t.Errorf("it has %d renderings, want %d", len(got), len(want))
	}
}

const (
	flag    = "game = 'ctf'\ngames_per_cell = 200\nmax_games = 200\n[grid]\nboard_size = 6\nturn_limit = 15\n"
	players = "[agents]\nplayer = 'v'\n[variants.v]\npolicy = 'arc'\n"
	signs   = "game = 'hands'\n[variants.v]\npolicy = 'sign'\nparams.sign = [0, 1, 2]\n"
)

// questions has experiments by study, each with any switches.
var questions = map[string][]string{
	"run": {
		coin + "games_per_cell = 100\n[grid]\nbonus = [0, 0.1]\nface = ['heads', 'tails']\n[plots.mine]\nkind = 'line'\nx = 'bonus'\ny = 'spins'",
		coin + "games_per_cell = 20\non_error = 'count'\n" + players + "params.panic_at = [-1, 500_000, 1_000_000]",
		"game = 'solitaire'\ngames_per_cell = 1\n[grid]\ngift = [0, 1]",
	},
	"balance":      {coin + "max_games = 3000\n[grid]\nbonus = [0, 0.1, 0.2]\ntilt = [0, 0.2]\n[balance]\nacross = 'tilt'\n[goals]\nscore = { min = 0.4, max = 0.6 }\nend_edge = { max = 0.5 }"},
	"compare":      {"max_games = 500\n" + signs + "[agents]\nleft = 'v'\nright = 'v'"},
	"compare best": {coin + "max_games = 2000\n" + players + "params.rate = [0.3, 0.5, 0.6]"},
	"audit":        {flag + "[audit]\nladder.attacker = ['textbook', 'hunter']\nladder.defender = ['textbook', 'sentinel']"},
	"tune":         {coin + "[grid]\nbonus = { from = -0.3, to = 0.3, step = 0.05 }\ntilt = [0, 0.5]\n[tune]\nmaximize = 'score'\nbudget = 5000"},
	"patch":        {flag + "[sheets.ranks]\nfile = 'ranks.csv'\nvary.shields = 2\n[goals]\nscore = { min = 0.3, max = 0.5 }\n[patch]\nbudget = 8000"},
	"rate":         {signs + "[rate]\nagents = ['v']\nbudget = 600"},
	"explain":      {flag + "ammo = [1, 3]"},
}

func TestADecodedAnswerRendersTheSame(t *testing.T) {
	d := &driver.Driver{Games: append(slices.Clip(testkit.Host.Games), sim.Bind(ctf.Game, ctfagent.Textbook, ctfagent.Hunter, ctfagent.Sentinel))}
	for _, kind := range catalog.Studies {
		if questions[kind.Name] == nil {
			t.Errorf("%s has no question", kind.Name)
		}
	}
	for command, files := range questions {
		for _, file := range files {
			t.Run(command, func(t *testing.T) {
				words, dir := strings.Fields(command), t.TempDir()
				must(t, os.WriteFile(filepath.Join(dir, "ranks.csv"), []byte("rank,shields\nmajor,0\nlieutenant,0\nprivate,0\n"), 0o666))
				result, err := d.Ask(t.Context(), driver.Request{
					Study: words[0], Switches: words[1:], Workers: 2, Out: filepath.Join(dir, "out"),
					Source: study.Source{Path: filepath.Join(dir, "x.toml"), Text: file},
				})
				must(t, err)
				wantSameRendering(t, result.Answer)
			})
		}
	}
	t.Run("import", func(t *testing.T) {
		result, err := d.Import(t.Context(), driver.ImportRequest{
			Path: "../../../testdata/release2/import/games.csv", Out: t.TempDir(),
			Options: imported.Options{By: []string{"map"}, Agents: []string{"white", "black"}, Metrics: []string{"moves"}, Facts: []string{"opening"}},
		})
		must(t, err)
		wantSameRendering(t, result.Answer)
	})
}
