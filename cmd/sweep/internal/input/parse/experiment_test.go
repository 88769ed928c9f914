package parse_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/testkit"
)

const coin = "game = \"coin\"\n"

func load(name, path, text string, overrides parse.Overrides) (*experiment.Experiment, error) {
	_, q, err := testkit.Load(testkit.Host, name, study.Source{Path: path, Text: text, Overrides: overrides})
	if err != nil {
		return nil, err
	}
	return q.Experiment, nil
}

func read(text string, set ...string) (*experiment.Experiment, error) {
	return load("run", "x.toml", text, parse.Overrides{Set: set})
}

func must(t *testing.T, text string, set ...string) *experiment.Experiment {
	t.Helper()
	e, err := read(text, set...)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func labels(e *experiment.Experiment) string {
	var all []string
	for i := range e.Cells {
		all = append(all, e.Label(&e.Cells[i]))
	}
	return strings.Join(all, "; ")
}

func keys(e *experiment.Experiment) (all []string) {
	for _, c := range e.Cells {
		all = append(all, c.Key)
	}
	return all
}

const twoVariants = "[variants.a]\npolicy = 'arc'\nparams.rate = [0.1, 0.2]\n[variants.b]\npolicy = 'arc'\n"

func TestCells(t *testing.T) {
	for text, want := range map[string]string{
		"": "",
		"[grid]\nbonus = { from = 0.2, to = 0.3, step = 0.025 }":                                              "bonus=0.2; bonus=0.225; bonus=0.25; bonus=0.275; bonus=0.3",
		"[grid]\nbonus = { from = -0.3, to = 0.1, step = 0.15 }":                                              "bonus=-0.3; bonus=-0.15; bonus=0",
		"[grid.idle]\nfrom = 1\nto = 2":                                                                       "idle=1; idle=2",
		"[grid]\nidle = [2, 1]\nface = ['heads', 'tails']":                                                    "idle=2, face=heads; idle=2, face=tails; idle=1, face=heads; idle=1, face=tails",
		"where = 'deep.idle <= idle'\n[grid]\ndeep.idle = [0, 1]\nidle = [0, 1]":                              "deep.idle=0, idle=0; deep.idle=0, idle=1; deep.idle=1, idle=1",
		"where = \"Face != 'Tails' and idle % 2 == tilt\"\n[grid]\nidle = [1, 2, 4]":                          "idle=2; idle=4",
		"zip = [['idle', 'deep.idle']]\n[grid]\nidle = [2, 2, 3]\ndeep.idle = [1, 2, 2]":                      "idle=2, deep.idle=1; idle=2, deep.idle=2; idle=3, deep.idle=2",
		"zip = ['idle', 'player']\n[grid]\nidle = [1, 2]\n[agents]\nplayer = 'a'\n":                           "idle=1, player=a(rate=0.1); idle=2, player=a(rate=0.2)",
		"[agents]\nplayer = ['a', 'b']\n":                                                                     "player=a(rate=0.1); player=a(rate=0.2); player=b",
		"where = 'a.rate != 0.1'\n[agents]\nplayer = ['a', 'b']\n":                                            "player=a(rate=0.2); player=b",
		"where = \"player in ['b', 'arc']\"\n[agents]\nplayer = ['a', 'b', 'arc']\n":                          "player=b; player=arc",
		"[agents]\nplayer = ['arc', 'b']\n[grid]\nidle = [1, 2]\n":                                            "idle=1, player=arc; idle=2, player=arc; idle=1, player=b; idle=2, player=b",
		"where = \"player == 'A'\"\n[agents]\nplayer = ['a', 'b']\n":                                          "player=a(rate=0.1); player=a(rate=0.2)",
		"where = \"'a' != player\"\n[agents]\nplayer = ['a', 'b', 'arc']\n":                                   "player=b; player=arc",
		"where = \"player not in ['a', 'b']\"\n[grid]\nidle = [1, 2]\n[agents]\nplayer = ['a', 'b', 'arc']\n": "idle=1; idle=2",
		"where = 'idle <= 2 * b.rate'\n[grid]\nidle = [0, 1, 2]\n[agents]\nplayer = 'b'\n":                    "idle=0; idle=1",
		"where = 'bonus + tilt == 0.3'\n[grid]\nbonus = [0.1, 0.3]\ntilt = [0, 0.2]\n":                        "bonus=0.1, tilt=0.2; bonus=0.3, tilt=0",
		"where = 'max(idle, 1) - abs(-1) == 0'\n[grid]\nidle = [0, 1, 2]\n":                                   "idle=0; idle=1",
		"sample = 9\n[grid]\nidle = [1, 2]":                                                                   "idle=1; idle=2",
	} {
		if got := labels(must(t, coin+text+"\n"+twoVariants)); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = coin + "games_per_cell = 10_000\n[grid]\nidle = [1, 2]\ndeep.idle = 1\nface = \"tails\"\n[agents]\nplayer = \"arc\"\n"
	want := must(t, clean)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	variants := []string{"\ufeff" + clean, utf16, strings.ReplaceAll(clean, "\n", "\r\n"), strings.TrimSpace(clean), strings.ToUpper(clean)}
	for _, change := range [][2]string{
		{"10_000", "1e4"}, {"10_000", "10000.0"}, {"[1, 2]", "[1.0, 2e0,]"}, {"[1, 2]", "{ From = 1.0, To = 2 }"}, {`"arc"`, `[" Arc "]`},
		{"[grid]", "[Grid]"}, {"deep.idle", `"deep.idle"`}, {"deep.idle = 1", "deep = { idle = 1 }"}, {"[agents]", "tilt = 0\n[agents]"},
	} {
		variants = append(variants, strings.Replace(clean, change[0], change[1], 1))
	}
	for _, text := range variants {
		path := filepath.Join(t.TempDir(), "x.toml")
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		saved, err := parse.ReadText(path)
		if err != nil {
			t.Fatal(err)
		}
		got, err := read(saved)
		if err != nil || !slices.Equal(keys(got), keys(want)) || labels(got) != labels(want) || got.GamesPerCell != 10_000 {
			t.Errorf("%q is read differently (%v)", text, err)
		}
	}
}

const external = "game = 'external'\n[external]\ncommand = ['go']\nsides = ['a', 'b']\nends = ['out']\n"

var faults = []struct{ text, place, says string }{
	{"", "x.toml:", "names no game"},
	{"game = 'cion'", "x.toml:1", `did you mean "coin"`},
	{"gmae = 'coin'", "x.toml:1", `did you mean "game"`},
	{"game = coin", "x.toml:1", "quotes"},
	{"[grid]\ngame = 'coin'", "x.toml:2", "above the first"},
	{coin + "\n[grid]\nidel = 3", "x.toml:4: grid.idel", `did you mean "idle"`},
	{coin + "[grid]\ndeep.idel = 3", "x.toml:3: grid.deep.idel", `did you mean "deep.idle"`},
	{coin + "idle = 3\n[grid]", "x.toml:2: idle", "below [grid]"},
	{coin + "deep.idle = 3", "x.toml:2: deep", "below [grid]"},
	{coin + "[grid]\nseed = 3", "x.toml:3", "above the first"},
	{coin + "[grid]\nplayer = 'arc'", "x.toml:3", "below [agents]"},
	{coin + "[agents]\nplayer = 'ark'", "x.toml:3: agents.player", `did you mean "arc"`},
	{coin + "[agents]\nplayr = 'arc'", "x.toml:3", `did you mean "player"`},
	{coin + "[agents]\nplayer = []", "x.toml:3", "empty"},
	{coin + "[agents]\nplayer = ['arc', 'Arc']", "x.toml:3", "twice"},
	{coin + "[grid]\nidle = { from = 1, to = 3, step = 0 }", "x.toml:3: grid.idle", "above 0"},
	{coin + "[grid]\nidle = { from = 3, to = 1 }", "x.toml:3: grid.idle", "swap"},
	{coin + "[grid]\nidle = { from = 1, to = 3, step = 0.5 }", "x.toml:3: grid.idle", "1.5 is not allowed"},
	{coin + "[grid]\nidle = { from = 1 }", "x.toml:3: grid.idle", "both ends"},
	{coin + "[grid]\nidle = { min = 1, max = 3 }", "x.toml:3", "from = 1"},
	{coin + "[grid]\nbonus = { from = 0.1, to = 0.3 }", "x.toml:3: grid.bonus", "needs a step"},
	{coin + "[grid]\nbonus = { from = 0, to = 2 }", "x.toml:3: grid.bonus", "from -1 to 1"},
	{coin + "[grid]\nidle = []", "x.toml:3: grid.idle", "empty"},
	{coin + "[grid]\nidle = [2, 2.0]", "x.toml:3: grid.idle", "2 is listed twice"},
	{coin + "[grid]\nidle = 2.5", "x.toml:3: grid.idle", "whole number"},
	{coin + "[grid]\nidle = '2'", "x.toml:3: grid.idle", `"2" is not allowed; use a whole number from 0 to 1125899906842624, without quotes`},
	{coin + "seed = '2'", "x.toml:2", "without quotes"},
	{coin + "seed =\u00a02", "x.toml:2", "no-break space"},
	{coin + `title = "C:\Users"`, "x.toml:2", "single quotes"},
	{coin + `title = "C:\data"`, "x.toml:2", "single quotes"},
	{"```toml\n" + coin + "```", "x.toml:1", "fence"},
	{"game = 'coin'\rseed = 2\r", "x.toml:1", "line endings"},
	{coin + "[grid]\nidle = [[1]]", "x.toml:3: grid.idle", "single values"},
	{coin + "[grid]\nbonus = nan", "x.toml:3", "finite"},
	{coin + "[grid]\nnote = 2026-01-01", "x.toml:3", "quotes"},
	{coin + "[grid]\nface = 'edge'", "x.toml:3", "heads, tails"},
	{coin + "[grid]\nidle = 1\nIdle = 2", "x.toml:4", "only in case"},
	{coin + "[grid]\ndeep.idle = 0\n'deep.idle' = 0", "x.toml:4", "twice"},
	{coin + "[grid]\ndeep.idle = 1\ndeep = 2", "x.toml:4", "both a value and a table"},
	{coin + "[grid]\nidle = [0, 5]\ndeep.idle = [0, 1]", "x.toml:4: grid.deep.idle", "cell 2 (idle=0, deep.idle=1). To leave such cells out, add a condition above [grid]: where"},
	{coin + "grid = 5", "x.toml:2: grid", "must be a table"},
	{coin + "[[agents]]\nplayer = 'arc'", "x.toml:2", "double brackets"},
	{coin + "seed = -1", "x.toml:2: seed", "from 0"},
	{coin + "games_per_cell = 0", "x.toml:2", "from 1"},
	{coin + "games = 10", "x.toml:2", "games_per_cell"},
	{coin + "confidence = 95", "x.toml:2", "95% is written 0.95"},
	{coin + "side = 'bank'", "x.toml:2", "player, house"},
	{coin + "zip = [['idle', 'tilt']]\n[grid]\nidle = [1, 2, 3]\ntilt = [0, 1]", "x.toml:2: zip", "idle has 3 and tilt has 2"},
	{coin + "zip = [['idle', 'nope']]\n[grid]\nidle = 1", "x.toml:2: zip", "nope"},
	{coin + "where = 'idle > 9'\n[grid]\nidle = [1, 2]", "x.toml:2: where", "no cell"},
	{coin + "where = 'idel > 0'", "x.toml:2: where", `did you mean "idle"`},
	{coin + "where = 'idle = 0'", "x.toml:2: where", "cannot be read"},
	{coin + "where = 'idle + 1'", "x.toml:2: where", "true or false"},
	{coin + "where = \"player != 'ark'\"", "x.toml:2: where", `did you mean "arc"`},
	{coin + "where = \"idle != '1'\"", "x.toml:2: where", "drop the quotes"},
	{coin + "where = 'all(1..999999, # > 0)'", "x.toml:2: where", "not allowed"},
	{coin + "where = '4 % idle == 0'\n[grid]\nidle = [1, 0]", "x.toml:2: where", "this is at idle=0"},
	{coin + "[balance]\nrequire = 'first_edge > 5'", "x.toml:3", "nothing is called"},
	{coin + "[variants.v]\npolicy = 'arc'\nrate = 1", "x.toml:4", "params.rate"},
	{coin + "[variants.v]\npolicy = 'arc'\nparams.rat = 1", "x.toml:4", `did you mean "rate"`},
	{coin + "[variants.v]\nparams.rate = 1", "x.toml:2", "needs policy"},
	{coin + "[plots.p]\nkind = 'pie'", "x.toml:3", "line, heatmap"},
	{coin + "[grid]\nidle = [1, 2]\n[plots.p]\nkind = 'line'\nx = 'idel'", "x.toml:6", `did you mean "idle"`},
	{coin + "[grid]\nidle = [1, 2]\n[plots.p]\nkind = 'heatmap'", "x.toml:4", "too little is swept"},
	{coin + "[plots.p]\nkind = 'bars'\nmetric = 'spin'", "x.toml:4", `did you mean "spins"`},
	{coin + "[plots.p]\nkind = 'bars'\nsize = [1, 1]", "x.toml:4", "inches"},
	{coin + "[plots.p]\nkind = 'bars'\nstatistic = 'median'", "x.toml:4", "a share of games has no median"},
	{coin + "[plots.p]\nkind = 'bars'\nstatistic = 'p100'", "x.toml:4", `such as "p90"`},
	{coin + "[plots.p]\nkind = 'bars'\nsort = 'up'", "x.toml:4", `"ascending"`},
	{coin + "[plots.p]\nkind = 'bars'\nlimits = [40, 60]", "x.toml:4", "40% is 0.4"},
	{coin + "[plots.p]\nkind = 'bars'\nlimits = [0.6, 0.4]", "x.toml:4", "low below high"},
	{coin + "[plots.p]\nkind = 'bars'\nlimits = [0, 1]\nlog = true", "x.toml:4", "must start above 0"},
	{coin + "[plots.p]\nkind = 'bars'\nlog = 'x'", "x.toml:4", "only a line"},
	{coin + "[balance]\nacross = ['idle']", "x.toml:3", "player, house"},
	{coin + "[balance]\nrequire = 'end_edg < 1'", "x.toml:3", `did you mean "end_edge"`},
	{coin + "[balance]\ntolerance = 2", "x.toml:3", "2% is written 0.02"},
	{coin + "[compare]\nmetric = 'luck'", "x.toml:3", "spins"},
	{external + "[grid]\ndraws = 1", "x.toml:7", `column called "draws"`},
	{external + "metrics = ['draws']", "x.toml:6", "column of that name"},
}

func TestFaultsNameTheirLineAndCure(t *testing.T) {
	for _, fault := range faults {
		_, err := read(fault.text)
		if err == nil || !strings.HasPrefix(err.Error(), fault.place) || !strings.Contains(err.Error(), fault.says) {
			t.Errorf("%s\n got: %v\nwant: %s ... %s", fault.text, err, fault.place, fault.says)
		}
	}
}

func repeat(format string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}

// All that is allocated bounds the peak, and stands in for the time.
func TestInputPastALimitIsRefusedCheaply(t *testing.T) {
	for name, c := range map[string]struct{ text, says string }{
		"range":      {"[grid]\nidle = { from = 1, to = 1e12 }", "limit is 200000 after where (1000000 before it); sweep fewer values, or add sample"},
		"grid":       {"[grid]\nidle = { from = 1, to = 1000 }\nbonus = { from = 0, to = 1, step = 0.001 }\ntilt = { from = 0, to = 1, step = 0.001 }", "sample"},
		"where":      {"where = 'idle > 5'\n[grid]\nidle = { from = 1, to = 1e6 }", "after where"},
		"agents":     {"[agents]\nplayer = 'v'\n[variants.v]\npolicy = 'arc'\nparams.rate = { from = 0, to = 1, step = 1e-12 }", "limit is 10000"},
		"games":      {"games_per_cell = 1e13", "to 1000000000000"},
		"size":       {strings.Repeat("# padding\n", 300_000), "limit is 2 MiB"},
		"dotted key": {strings.Repeat("a.", 8000) + "a = 1", "too deeply"},
		"header":     {"[" + strings.Repeat("a.", 8000) + "a]", "too deeply"},
		"lists":      {"a = " + strings.Repeat("[", 900_000), "too deeply"},
		"tables":     {"a = " + strings.Repeat("{a=", 300_000), "too deeply"},
		"long key":   {"['" + strings.Repeat("a", 500_000) + "']\n" + repeat("k%d=1\n", 50_000), "too long"},
		"many keys":  {repeat("k%d=1\n", 200_000), "too many keys"},
		"deep keys":  {"[a.b.c.d.e.f.g]\n" + repeat("k%d.a.b.c.d.e.f=1\n", 7000), "unknown key"},
		"long list":  {"a = [" + strings.Repeat("1,", 900_000) + "]", "too long"},
		"many lists": {"a = [" + strings.Repeat("{},", 290_000) + "]", "too many keys"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := read(coin + c.text)
		runtime.ReadMemStats(&after)
		if megabytes := (after.TotalAlloc - before.TotalAlloc) >> 20; err == nil || !strings.Contains(err.Error(), c.says) || megabytes > 150 {
			t.Errorf("%s: %d MB, and %.300v", name, megabytes, err)
		}
	}
}

func TestInputWithinTheLimitsIsRead(t *testing.T) {
	e := must(t, coin+"games_per_cell = 1e9\nseed = 9223372036854775807\n"+strings.Repeat("# [{ \"padding\n", 40_000)+"[grid]\nidle = ["+repeat("%d, ", 100_000)+"]")
	if len(e.Source) < 1<<20 || len(e.Cells) != 100_000 || e.GamesPerCell != 1e9 || e.Seed != 1<<63-1 {
		t.Errorf("%d bytes gave %d cells of %d games, seed %d", len(e.Source), len(e.Cells), e.GamesPerCell, e.Seed)
	}
}

func TestSampleIsALatinHypercube(t *testing.T) {
	const idle, bonus = "idle = { from = 0, to = 999_999_999_999 }\n", "bonus = { from = 0, to = 0.9, step = 0.1 }\n"
	e := must(t, coin+"sample = 100\n[grid]\n"+idle+bonus)
	strata, bonuses := map[int]bool{}, map[string]int{}
	for i := range e.Cells {
		x, _ := e.Keys[0].Value(e.Cells[i].At).Number()
		strata[int(x/1e10)] = true
		bonuses[e.Keys[1].Value(e.Cells[i].At).String()]++
	}
	if len(e.Cells) != 100 || len(strata) != 100 || len(bonuses) != 10 || bonuses["0.3"] != 10 || e.FullGrid() {
		t.Errorf("%d cells cover %d hundredths of idle, and bonuses %v", len(e.Cells), len(strata), bonuses)
	}
	reordered := must(t, coin+"sample = 100\n[grid]\n"+bonus+idle)
	if !slices.Equal(slices.Sorted(slices.Values(keys(e))), slices.Sorted(slices.Values(keys(reordered)))) {
		t.Error("reordering the keys drew other cells")
	}
	if filtered := must(t, coin+"sample = 100\nwhere = 'bonus < 0.15'\n[grid]\n"+idle+bonus); len(filtered.Cells) != 100 || len(filtered.Keys[1].Values) != 2 {
		t.Errorf("with where: %d cells, bonuses %v", len(filtered.Cells), filtered.Keys[1].Values)
	}
}

func TestASampleKeepsWholeWhatTheQuestionNeeds(t *testing.T) {
	const file = coin + "sample = 60\n[grid]\nidle = { from = 1, to = 999 }\nbonus = [0, 0.1, 0.2]\n[agents]\nplayer = 'a'\n[balance]\nacross = 'bonus'\n" + twoVariants
	for name, c := range map[string]struct{ axis, levels int }{"balance": {1, 3}, "compare": {2, 2}} {
		e, err := load(name, "x.toml", file, parse.Overrides{})
		if err != nil {
			t.Fatal(err)
		}
		settings := map[string]int{}
		for _, cell := range e.Cells {
			cell.At[e.Keys[c.axis].Axis] = 0
			settings[fmt.Sprint(cell.At)]++
		}
		if len(e.Cells) != 60 || len(settings) != 60/c.levels {
			t.Errorf("%s: %d cells in %d settings", name, len(e.Cells), len(settings))
		}
	}
}

func TestSetChangesTheFileAndItsCopy(t *testing.T) {
	file := coin + "title = \"a \\\"b\\\"\\u0001\"\n[grid]\ndeep.idle = [0, 1]\nidle = [1, 2]\n[agents]\nplayer = 'b'\n" + twoVariants
	e := must(t, file, "IDLE=7", "face=[heads, tails]", "player=a", "a.rate={from=0.25,to=0.5,step=0.25}", "deep.idle = 1", "note=two words")
	if got := labels(e); !strings.Contains(got, "face=tails, player=a(rate=0.5)") || len(e.Cells) != 4 || e.Keys[1].Values[0].String() != "7" {
		t.Errorf("got %s", got)
	}
	if copied := must(t, e.Source); !slices.Equal(keys(copied), keys(e)) || copied.Title != e.Title {
		t.Errorf("the copy is another experiment:\n%s", e.Source)
	}
	if seed := must(t, file, "seed=2").Seed; seed != 2 {
		t.Errorf("--set seed=2 gives the seed %d", seed)
	}
	for set, says := range map[string]string{"idel=1": `--set idel=1: grid.idel`, "idle": "KEY=VALUE", "idle=[1": "TOML value", "a.rat=1": `"rate"`, "aa.rate=1": "[variants.NAME]", "idle=1,2": "[1, 2]"} {
		if _, err := read(file, set); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("--set %s: %v", set, err)
		}
	}
}

func TestKeysAndSweptKeys(t *testing.T) {
	names := func(dimensions []experiment.Key) (all []string) {
		for _, d := range dimensions {
			all = append(all, d.Name)
		}
		return all
	}
	e := must(t, coin+"zip = ['idle', 'tilt']\n[grid]\nidle = [1, 2]\ntilt = [0, 1]\nface = 'heads'\n[agents]\nplayer = 'a'\nhouse = ['a', 'b']\n"+twoVariants)
	if got := names(e.KeyColumns()); !slices.Equal(got, []string{"idle", "tilt", "face", "player", "house", "a.rate", "house.a.rate"}) {
		t.Errorf("keys %q", got)
	}
	if got := names(e.Swept()); !slices.Equal(got, []string{"idle / tilt", "a.rate", "house"}) || !e.FullGrid() {
		t.Errorf("swept %q", got)
	}
}

func FuzzParse(f *testing.F) {
	for _, fault := range faults {
		f.Add(fault.text)
	}
	f.Add(coin + "sample = 3\nzip = ['idle', 'player']\nwhere = 'a.rate < 1'\n[grid]\nidle = [1, 2]\nbonus = { from = 0, to = 1, step = 0.5 }\n[agents]\nplayer = 'a'\n" + twoVariants +
		"[plots.p]\nkind = 'line'\nx = 'bonus'\nlabels = { x = '''y''' }\nwhere = 'idle > 0'\n[balance]\nacross = 'idle'\nrequire = 'wins > 0'\n[compare]\nbaseline = 'a(rate=0.1)'\n")
	f.Fuzz(func(t *testing.T, text string) {
		e, err := load("run", "x.toml", text, parse.Overrides{Seed: "2"})
		if err != nil {
			if !strings.HasPrefix(err.Error(), "x.toml") {
				t.Fatalf("the error names no file: %v", err)
			}
			return
		}
		if len(e.Cells) > 2000 {
			return
		}
		if again, err := read(e.Source); err != nil || !slices.Equal(keys(again), keys(e)) {
			t.Fatalf("its copy is another experiment (%v):\n%s", err, e.Source)
		}
		data, err := json.Marshal(e)
		stored := &experiment.Experiment{}
		if err != nil || json.Unmarshal(data, stored) != nil || stored.Restore() != nil || !reflect.DeepEqual(stored.Swept(), e.Swept()) {
			t.Fatalf("it cannot be stored (%v)", err)
		}
	})
}
