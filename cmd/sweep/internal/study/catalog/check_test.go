//go:build full

package catalog_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/study/diff"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/sim"
)

type move struct {
	Skill int
	Style string
}

// known is a game whose truth is plain. A side is shown its luck, from 0 to 99, and a wins if
// its luck is below 50 + edge + a.edge + its skill − b's. The metrics follow from a's style:
//
//	steady   10 points, and a prize of 10
//	shy      20 points in two games of five, and null in the rest, where it would have had 0
//	gambler  a prize of 5, or of a million in one game of 100,000, so 15 on average
//	lucky    a prize of 10, or of a million as often, so 20 on average
var known = sim.Game[int, move]{
	Info: sim.Info{
		Name: "known", Sides: []sim.Side{{Name: "a"}, {Name: "b"}}, Ends: []string{"done"},
		Params:  []sim.Param{sim.Int("edge", 0, -50, 50, ""), sim.Int("a.edge", 0, -50, 50, "")},
		Metrics: []sim.Metric{{Name: "points"}, {Name: "prize"}},
		Limits: map[string]sim.Limits{
			"points": {Low: sim.IntValue(0), High: sim.IntValue(20)},
			"prize":  {Low: sim.IntValue(0), High: sim.IntValue(1_000_000)},
		},
	},
	Source: fstest.MapFS{},
	Moves:  func(_ *int, buf []move) []move { return append(buf, move{Style: "steady"}) },
	New: func(settings sim.Values) (sim.Loop[int, move], error) {
		return func(p *sim.Play[int, move]) sim.Result {
			luck, isJackpot := p.Rand.IntN(100), p.Rand.IntN(100_000) == 0
			a, b := p.Agents[0].Act(&luck), p.Agents[1].Act(new(99-luck))
			copy(p.Metrics, []int64{10, 10})
			switch {
			case a.Style == "shy" && luck < 40:
				p.Metrics[0] = 20
			case a.Style == "shy":
				p.Metrics[0] = sim.Null
			case isJackpot && (a.Style == "gambler" || a.Style == "lucky"):
				p.Metrics[1] = 1_000_000
			case a.Style == "gambler":
				p.Metrics[1] = 5
			}
			if luck < 50+settings.Int("edge")+settings.Int("a.edge")+a.Skill-b.Skill {
				return sim.Result{Winners: sim.Only(0)}
			}
			return sim.Result{Winners: sim.Only(1)}
		}, nil
	},
}

var plain = sim.Policy[int, move]{
	Name: "plain", Source: fstest.MapFS{},
	Params: []sim.Param{
		sim.Int("skill", 0, 0, 50, ""), sim.Choice("style", []string{"steady", "shy", "gambler", "lucky"}, ""),
		sim.Int("from", 0, 0, 100, "the least luck at which it does not crash"), sim.Int("to", 99, 0, 99, "and the most"),
	},
	New: func(seat sim.Seat) (sim.Agent[int, move], error) {
		return sim.Agent[int, move]{Act: func(luck *int) move {
			if *luck < seat.Params.Int("from") || *luck > seat.Params.Int("to") {
				panic("crashed")
			}
			return move{Skill: seat.Params.Int("skill"), Style: seat.Params.Text("style")}
		}}, nil
	},
}

// The bot plays as plain does, but forfeits when its luck is below 25, which it would have won.
const forfeiter = `import json, sys
for line in sys.stdin:
    m = json.loads(line)
    move = {"Skill": 0, "Style": "steady" if m.get("view", 99) >= 25 else "illegal"}
    print(json.dumps({"id": m["id"], "move": move}), flush=True)
`

const header = `game = "known"
on_error = "count"
games_per_cell = 2000
max_games = 2000
variants.good = { policy = "plain", params = { skill = 20 } }
variants.best = { policy = "plain", params = { skill = 40 } }
variants.twin = { policy = "plain" }
variants.shy = { policy = "plain", params = { style = "shy" } }
variants.gambler = { policy = "plain", params = { style = "gambler" } }
variants.lucky = { policy = "plain", params = { style = "lucky" } }
variants.hides_wins = { policy = "plain", params = { from = 50 } }
variants.hides_losses = { policy = "plain", params = { to = 69 } }
variants.best_hiding_wins = { policy = "plain", params = { skill = 40, from = 40 } }
variants.forfeiter.command = ["python3", "-S", %q]
`

const (
	fair     = "goals.score = { min = 0.4, max = 0.6 }\n"
	baseline = "compare.baseline = "
	search   = "tune.budget = 6000\ngrid.edge = "
	mend     = "patch.budget = 20_000\nsheets.luck = { file = 'luck.csv', vary.edge = 30 }\n"
	stuck    = "patch.budget = 6000\nsheets.luck = { file = 'luck.csv', vary.edge = 1 }\n"
	climb    = "audit.budget = 20_000\naudit.ladder = "
	league   = "rate.budget = 3000\nagents.a = "
)

// Each false claim here looks true in the games that have a result.
var gates = []struct {
	study, claim string
	isTrue       bool
	// file follows the header. For diff it has two, parted by "|", and then a tolerance.
	file string
}{
	{"balance", "fair", true, fair},
	{"balance", "fair at 62%", false, fair + "grid.edge = 12"},
	{"balance", "fair by forfeits", false, fair + "grid.edge = 25\nagents.a = 'forfeiter'"},
	{"balance", "fair by crashes", false, fair + "grid.edge = 25\nagents.a = 'hides_wins'"},
	{"balance", "a mean where it applies", true, "goals.points = { min = 15 }\nagents.a = 'shy'"},
	{"balance", "a low mean, but for a rare value", false, "goals.prize = { max = 8 }\nagents.a = 'gambler'"},

	{"compare", "better", true, baseline + "'plain'\nagents.a = ['plain', 'good']"},
	{"compare", "better than its twin", false, baseline + "'plain'\nagents.a = ['plain', 'twin']"},
	{"compare", "better by forfeits", false, baseline + "'forfeiter'\nagents.a = ['forfeiter', 'plain']"},
	{"compare", "better by crashes", false, baseline + "'plain'\nagents.a = ['plain', 'hides_losses']"},
	{"compare", "better by nulls", false, baseline + "'plain'\ncompare.metric = 'points'\nagents.a = ['plain', 'shy']"},
	{"compare", "better, but for a rare value", false, baseline + "'gambler'\ncompare.metric = 'prize'\nagents.a = ['gambler', 'plain']"},

	{"audit", "holds", true, climb + "{ a = ['plain', 'good'], b = ['plain', 'good'] }"},
	{"audit", "holds at 70%", false, climb + "{ a = ['plain', 'best'], b = ['plain', 'good'] }"},
	{"audit", "holds with no stronger play", false, climb + "{ a = ['plain', 'twin'], b = ['plain', 'twin'] }"},
	{"audit", "holds by crashes", false, climb + "{ a = ['plain', 'best_hiding_wins'], b = ['plain', 'good'] }"},
	{"audit", "stronger by forfeits", false, "agents = { a = 'forfeiter', b = 'forfeiter' }\naudit.budget = 4000\naudit.ladder = { a = ['forfeiter', 'plain'], b = ['forfeiter', 'plain'] }"},

	{"tune", "met", true, fair + search + "[0, 25]"},
	{"tune", "met by forfeits", false, fair + search + "[24, 25]\nagents.a = 'forfeiter'"},
	{"tune", "met by crashes", false, fair + search + "[24, 25]\nagents.a = 'hides_wins'"},
	{"tune", "met, but for a rare value", false, "goals.prize = { max = 8 }\n" + search + "[0, 1]\nagents.a = 'gambler'"},

	{"patch", "mended", true, fair + mend},
	{"patch", "mended by forfeits", false, fair + stuck + "agents.a = 'forfeiter'"},
	{"patch", "mended by crashes", false, fair + stuck + "agents.a = 'hides_wins'"},
	{"patch", "mended, but for a rare value", false, "goals.prize = { max = 8 }\n" + mend + "agents.a = 'gambler'"},

	{"rate", "strongest", true, league + "['plain', 'good', 'best']"},
	{"rate", "stronger than its twin", false, league + "['plain', 'twin']"},
	{"rate", "strongest by forfeits", false, league + "['plain', 'forfeiter']"},
	{"rate", "strongest by crashes", false, league + "['plain', 'hides_losses']"},

	{"diff", "unmoved", true, "|grid.edge = 0|score=0.1"},
	{"diff", "unmoved at 70%", false, "|agents.a = 'good'|score=0.1"},
	{"diff", "unmoved by forfeits", false, "agents.a = 'plain'|grid.edge = 25\nagents.a = 'forfeiter'|score=0.1"},
	{"diff", "unmoved by crashes", false, "|grid.edge = 25\nagents.a = 'hides_wins'|score=0.1"},
	{"diff", "unmoved, but for a rare value", false, "|agents.a = 'lucky'|prize=1"},
}

func TestEveryCheckPassesWhatIsTrueAndNothingFalse(t *testing.T) {
	dir := t.TempDir()
	bot := filepath.Join(dir, "bot.py")
	if err := os.WriteFile(bot, []byte(forfeiter), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "luck.csv"), []byte("side,edge\na,25\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, gate := range gates {
		t.Run(gate.study+"/"+gate.claim, func(t *testing.T) {
			t.Parallel()
			play := func(study, file string) *answer.Answer {
				bench := testkit.NewBench(t)
				bench.Host = &engine.Host{Games: []*sim.Binding{sim.Bind(known, plain)}, Dir: dir}
				a, err := bench.Try(t.Context(), study, fmt.Sprintf(header, bot)+file)
				if err != nil && strings.Contains(err.Error(), "No setting that was tried could be played") {
					return &answer.Answer{} // tune drops a setting whose games often fail, and so claims nothing
				}
				if err != nil {
					t.Fatal(err)
				}
				return a
			}
			var a *answer.Answer
			if gate.study == "diff" {
				parts := strings.Split(gate.file, "|")
				measure, _, _ := strings.Cut(parts[2], "=") // alone, so that no other fails the check
				options := diff.Options{Check: true, Measures: []string{measure}, Tolerances: parts[2:]}
				d, err := diff.New(play("run", parts[0]).Cells.Summary, play("run", parts[1]).Cells.Summary, options)
				if err != nil {
					t.Fatal(err)
				}
				a = d.Answer(false)
			} else {
				a = play(gate.study, gate.file)
			}
			failure := a.CheckFailure()
			if (failure == "") != gate.isTrue {
				t.Errorf("the check gives %q, and the answer is %q", failure, a.Findings)
			}
		})
	}
}
