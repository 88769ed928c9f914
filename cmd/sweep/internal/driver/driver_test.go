package driver

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"sweep/agents/ctfagent"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
	"sweep/sim/ctf"
)

// A fixture is a driver with an experiment file, and all that it has told the user.
type fixture struct {
	driver  *Driver
	request Request

	mu    sync.Mutex
	lines []string
}

func newFixture(t *testing.T, study, file string) *fixture {
	t.Helper()
	dir := t.TempDir()
	f := &fixture{request: Request{Study: study, Out: filepath.Join(dir, "runs", "out"), Workers: 1}}
	f.request.Path = filepath.Join(dir, "x.toml")
	if err := os.WriteFile(f.request.Path, []byte(file), 0o666); err != nil {
		t.Fatal(err)
	}
	f.driver = &Driver{Games: []*sim.Binding{sim.Bind(ctf.Game, ctfagent.Textbook)}, Notify: func(level words.Level, text string) {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.lines = append(f.lines, level.Line(text))
	}}
	return f
}

func (f *fixture) ask(t *testing.T) *Result {
	t.Helper()
	result, err := f.driver.Ask(t.Context(), f.request)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// wantRefusal fails the test unless the request is bad input, and leaves no run folder.
func (f *fixture) wantRefusal(t *testing.T, phrases ...string) {
	t.Helper()
	_, err := f.driver.Ask(t.Context(), f.request)
	if _, ok := errors.AsType[*InputError](err); !ok {
		t.Fatalf("got %v, want bad input with %q", err, phrases)
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Errorf("%q is not in: %v", phrase, err)
		}
	}
	if _, err := os.Stat(f.request.Out); err == nil {
		t.Error("the run folder was made")
	}
}

// shellGame returns a file that ends within [external]. Its script sets $winner and $n for
// game $number, and may call frame.
func shellGame(t *testing.T, script string) string {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no sh")
	}
	return `game = "external"
games_per_cell = 40
max_games = 40
[external]
sides = ["a", "b"]
ends = ["done"]
metrics = { n = 0 }
command = ["sh", "-c", '''
frame() { case $line in *'"replay":true'*) echo "{\"id\":$id,\"frame\":{\"caption\":\"$1\"}}" ;; esac; }
id=0
while read -r line; do
	id=$((id + 1)) number=0 winner=a n=0
	case $line in *'"number":'*) number=${line#*'"number":'}; number=${number%%,*}; ` + script + ` ;; esac
	echo "{\"id\":$id,\"winners\":[\"$winner\"],\"end\":\"done\",\"metrics\":{\"n\":$n}}"
done''']
`
}

func TestAClaimOnAMeanNeedsLimits(t *testing.T) {
	game, goal := shellGame(t, "n=$((number % 5 + 2))"), "\n[goals]\nn = { max = 9 }"
	newFixture(t, "balance", game+goal).wantRefusal(t, "limits.n = [LEAST, GREATEST]", "trial games gave 2 to ")
	newFixture(t, "balance", game+"limits.n = [0, '2 * top']\n[grid]\ntop = 3"+goal).ask(t)
	newFixture(t, "run", game).ask(t)

	inGo := newFixture(t, "balance", "game = 'ctf'\n[goals]\nshots = { max = 9 }")
	inGo.driver.Games[0].Info.Limits = nil
	inGo.wantRefusal(t, "sim.Info", `"shots": {Low: sim.NumberValue(LEAST), High: sim.NumberValue(GREATEST)},  // `)
}

func TestOneGameIsNotCountedAsMany(t *testing.T) {
	for name, c := range map[string]struct {
		script, keys string
		warns        bool
	}{
		"its length never varies":          {script: "n=17", warns: true},
		"its replay never varies":          {script: "frame deal; frame win", warns: true},
		"it is said to have no chance":     {script: "n=17", keys: "chance = false"},
		"it is one-sided":                  {script: "n=$number"},
		"its outcome is rare":              {script: `[ $number = 5000 ] && winner=b n=1`},
		"only its replay shows its chance": {script: "n=17; frame $number"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := newFixture(t, "balance", shellGame(t, c.script)+c.keys+"\n[goals]\nscore = { min = 0.5 }").ask(t)
			warnings := strings.Join(result.WarningTexts("out"), "\n")
			if strings.Contains(warnings, "ignore its seed") != c.warns || (result.CheckFailure() != "") != c.warns {
				t.Errorf("the warnings are %q, and the check's failure %q", warnings, result.CheckFailure())
			}
		})
	}
}

func TestSetReachesAnyKeyOfTheFile(t *testing.T) {
	file := shellGame(t, "n=$number") + "[grid]\n'balance.target' = 1\n[variants.v]\npolicy = 'default'\n[agents]\na = 'v'"
	load := func(set ...string) (*experiment.Experiment, error) {
		f := newFixture(t, "balance", file)
		f.request.Set, f.request.Games = set, "30"
		task, err := f.driver.load(f.request)
		if err != nil {
			return nil, err
		}
		return task.question.Experiment, nil
	}
	e, err := load("balance.tolerance=0.2", "Seed=7", "max_games=99", "external.timeout=3s", "external.limits.n=[0, 50]",
		"balance.target=2", "grid.x.y=3", "variants.v.params.risk=4", "v.depth=5")
	if err != nil {
		t.Fatal(err)
	}
	setting := e.Setting(&e.Cells[0])
	got := fmt.Sprint(e.Fair.Tolerance, e.Seed, e.MaxGames, e.External.Command.Timeout, e.Game.Limits["n"].High,
		setting.Values, setting.Agents[0].Params)
	if want := "0.2 7 30 3s 50 map[balance.target:2 x.y:3] map[depth:5 risk:4]"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	for set, want := range map[string]string{
		"balance.tolerence=0.2":  `did you mean "tolerance"`,
		"balance.tolerance=wide": "--set balance.tolerance=wide",
		"external.env.KEY=x":     "values of env",
		"variants.v.env={K='x'}": "values of env",
		"external={env={K='x'}}": "one key of this table",
		"include=other.toml":     "edit the file",
		"seed.x=1":               "must be a table",
		"max_games.x=1":          "must be a table",
	} {
		if _, err := load("seed=1", set); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("--set %s gave %v, want %s", set, err, want)
		}
	}
}

func TestTheNextStudyGoesIntoTheSameFolderWhereverThatIs(t *testing.T) {
	f := newFixture(t, "run", "game = 'ctf'\ngames_per_cell = 20\ngrid.ammo = [1, 2]")
	want := func(result *Result, file string) {
		t.Helper()
		arguments := strings.Fields(strings.ReplaceAll(result.Next.Command, "'", ""))
		if !result.Next.Inside || filepath.ToSlash(arguments[2]) != file || !slices.Equal(arguments[len(arguments)-2:], []string{"--out", "."}) {
			t.Errorf("the next step is %+v", result.Next)
		}
	}
	want(f.ask(t), "../../x.toml")
	recalled, err := f.driver.Recall(t.Context(), f.request.Out)
	if err != nil {
		t.Fatal(err)
	}
	want(recalled, "../../x.toml")
}

func TestAskingAgainReusesTheGamesAndAddsToTheHistory(t *testing.T) {
	f := newFixture(t, "run", "game = 'ctf'\ngames_per_cell = 20")
	f.ask(t)
	f.request.Games = "30"
	estimate, err := f.driver.Estimate(t.Context(), f.request)
	if err != nil || estimate.Stored != 20 || estimate.ToPlay != 10 {
		t.Errorf("the estimate is %+v (%v)", estimate, err)
	}
	if second := f.ask(t); second.Played != 10 || second.Reused != 20 || second.Number != 2 {
		t.Errorf("answer %d played %d games, and reused %d", second.Number, second.Played, second.Reused)
	}
	if last := f.lines[len(f.lines)-1]; !strings.HasSuffix(last, "reused 20 stored games.") {
		t.Errorf("it said %q", last)
	}
	first, err := f.driver.Recall(t.Context(), f.request.Out+"@1")
	if err != nil || first.Games != 20 {
		t.Errorf("the first answer is %+v (%v)", first, err)
	}
}
