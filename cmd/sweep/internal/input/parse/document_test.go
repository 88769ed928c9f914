package parse_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/testkit"
)

// files has the text of each, by name.
type files map[string]string

func (f files) write(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range f {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// load reads x.toml, with the other files beside it.
func (f files) load(t *testing.T) (*experiment.Experiment, error) {
	t.Helper()
	dir := f.write(t)
	host := &engine.Host{Games: testkit.Host.Games, Dir: dir}
	_, q, err := testkit.Load(host, "run", study.Source{Path: filepath.Join(dir, "x.toml"), Text: f["x.toml"]})
	if err != nil {
		return nil, err
	}
	return q.Experiment, nil
}

func (f files) mustLoad(t *testing.T) *experiment.Experiment {
	t.Helper()
	e, err := f.load(t)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

const (
	program = "game = 'external'\n[external]\ncommand = ['game']\nsides = ['a', 'b']\nends = ['over']\n"
	secret  = "made-up-key"
	withEnv = "env = { KEY = '" + secret + "' }\n"
)

func TestAFilesKeysReplaceThoseThatItIncludes(t *testing.T) {
	const base = coin + "seed = 7\n[grid]\nidle = { from = 1, to = 5, step = 2 }\n"
	for text, want := range map[string]string{
		"include = 'sub/base.toml'":                                         "idle=1; idle=3; idle=5",
		"include = ['sub/base.toml']\n[grid]\nidle = { from = 1, to = 2 }":  "idle=1; idle=2",
		"include = ['sub/base.toml']\n[grid]\ntilt = [0, 1]\nidle = [4, 2]": "idle=4, tilt=0; idle=4, tilt=1; idle=2, tilt=0; idle=2, tilt=1",
		"include = ['sub/more.toml']":                                       "idle=8; idle=9",
		"include = ['sub/more.toml', 'sub/base.toml']":                      "idle=1; idle=3; idle=5",
	} {
		e := files{"x.toml": text, "sub/base.toml": base, "sub/more.toml": "include = ['base.toml']\ngrid.idle = [8, 9]"}.mustLoad(t)
		if got := labels(e); got != want || e.Seed != 7 {
			t.Errorf("%s\ngives %s with seed %d, want %s", text, got, e.Seed, want)
		}
		if !slices.Equal(keys(must(t, e.Source)), keys(e)) {
			t.Errorf("the stored text is another experiment:\n%s", e.Source)
		}
	}
}

func TestFaultsInIncludesAndProgramsSayWhere(t *testing.T) {
	const include = "include = ['a.toml']\n"
	for _, c := range []struct{ x, a, where, what string }{
		{"include = ['./x.toml']", "", "x.toml:1", "includes itself"},
		{include, "include = ['x.toml']", "a.toml:1", "includes itself"},
		{"include = ['b.toml']", "", "x.toml:1", "no such file"},
		{"include = [3]", "", "x.toml:1", "include"},
		{include, coin + "sead = 1", "a.toml:2", `did you mean "seed"`},
		{program + "env = ['KEY']", "", "x.toml:6", "have no values"},
		{include + program + "env = ['KEY', 'OTHER']", program + withEnv, "x.toml:7", "have no values"},
		{program + "reuse = 'always'", "", "x.toml:6", "kind of reuse"},
		{program + "ignore = ['[']", "", "x.toml:6", "ignore"},
	} {
		_, err := files{"x.toml": c.x, "a.toml": c.a}.load(t)
		if got := fmt.Sprint(err); !strings.Contains(got, c.where) || !strings.Contains(got, c.what) {
			t.Errorf("%s\ngives %v, want %s and %s", c.x, err, c.where, c.what)
		}
	}
}

func TestAnIncludedCommandStartsFromItsOwnFile(t *testing.T) {
	for _, c := range []struct{ x, game, want string }{
		{"include = ['sub/game.toml']", "", "sub"},
		{"include = ['sub/game.toml']", "dir = 'bin'", "sub/bin"},
		{"include = ['sub/bin/outer.toml']", "", "sub"},
		{"include = ['sub/game.toml']\nexternal.dir = 'sub/bin'", "", "sub/bin"},
	} {
		e := files{"x.toml": c.x, "sub/game.toml": program + c.game, "sub/bin/outer.toml": "include = ['../game.toml']"}.mustLoad(t)
		if got := e.External.Command.Dir; got != c.want {
			t.Errorf("%s with %q runs in %q, want %q", c.x, c.game, got, c.want)
		}
	}
}

func TestTheStoredTextGetsItsVariablesBackByInclude(t *testing.T) {
	const own = program + withEnv + "[agents]\nb = 'bot'\n[variants.bot]\ncommand = ['bot']\n[variants.bot.env]\nTOKEN = '" + secret + "-2'\n"
	e := files{"x.toml": own}.mustLoad(t)
	if stored, err := e.Encode(); err != nil || strings.Contains(string(stored), secret) || !strings.Contains(e.Source, "TOKEN") {
		t.Fatalf("it is stored as %s (%v)", stored, err)
	}
	if hidden, err := parse.HideEnv(e.Source); hidden != e.Source {
		t.Errorf("hiding again gives %s (%v)", hidden, err)
	}
	renamed := strings.ReplaceAll(own, "variants.bot", "variants.spare")
	for _, included := range []string{own, renamed} {
		again := files{"x.toml": "include = ['own.toml']\n" + e.Source, "own.toml": included}.mustLoad(t)
		if !slices.Equal(keys(again), keys(e)) || strings.Contains(again.Source, secret) {
			t.Errorf("this has other games, or a value:\n%s", again.Source)
		}
	}
}

func TestReuseAndIgnoreSayWhichFilesCount(t *testing.T) {
	for _, c := range []struct {
		keys   string
		reuse  string
		counts bool
	}{
		{"", "", true},
		{"reuse = 'never'\nignore = 'saves/*'", "", false},
		{"reuse = 'folder'", "folder", true},
		{"reuse = 'files'", "files", false},
		{"reuse = 'files'\nfiles = ['saves']", "files", true},
	} {
		before := files{"x.toml": program + c.keys, "saves/1": "a"}.mustLoad(t)
		after := files{"x.toml": program + c.keys, "saves/1": "b"}.mustLoad(t)
		if counts := before.Cells[0].Code != after.Cells[0].Code; counts != c.counts || string(after.External.Command.Reuse) != c.reuse {
			t.Errorf("%q: the file counts: %v, and reuse is %q", c.keys, counts, after.External.Command.Reuse)
		}
	}
}

func TestAnExperimentFileIsToldFromAProgramsData(t *testing.T) {
	for text, want := range map[string]bool{
		coin: true, program: true, "[variants.bot]\ncommand = ['bot']": true, "include = ['a.toml']": true,
		"game = 'my own'": false, "[cards]\nfire = 3": false, "[external]\nsize = 3": false, "include = ['gone.toml']": false, "[": false,
	} {
		dir := files{"x.toml": text, "a.toml": coin}.write(t)
		if got := parse.IsFile(filepath.Join(dir, "x.toml"), testkit.Host.Games); got != want {
			t.Errorf("%q is an experiment: %v", text, got)
		}
	}
}

func TestAFileAllowsItsOwnCells(t *testing.T) {
	f := files{"x.toml": "include = ['sub/game.toml']\ngrid.deck = ['fire', 'water']", "sub/game.toml": `game = 'external'
[external]
command = ['game', '{seed}', '{deck}']
protocol = 'once'
sides = ['a', 'b']
values.fire = { cards = [1, 2] }
` + withEnv}
	allowance, err := parse.ReadAllowance(filepath.Join(f.write(t), "x.toml"))
	if err != nil {
		t.Fatal(err)
	}
	e := f.mustLoad(t)
	for i := range e.Cells {
		if err := engine.Allow(e.Scenario(&e.Cells[i]), []engine.Allowance{allowance}); err != nil {
			t.Errorf("cell %d: %v", i+1, err)
		}
	}
}
