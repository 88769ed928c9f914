package main

import (
	"path/filepath"
	"strings"
	"testing"
)

// quitter fires at fresh squares at random, as gambler does, but gives up after some shots.
const quitter = `import json, random, sys
for line in sys.stdin:
    message = json.loads(line)
    reply = {"id": message["id"]}
    if message["type"] == "start":
        chance, fired = random.Random(message["seed"]), []
    elif message["type"] == "move" and len(fired) == int(sys.argv[1]):
        reply["error"] = "giving up"
    elif message["type"] == "move":
        reply["move"] = chance.choice([move for move in message["moves"] if move not in fired])
        fired.append(reply["move"])
    print(json.dumps(reply), flush=True)
`

func TestForfeitsPassNoCheck(t *testing.T) {
	needPython(t)
	const game = `game = "battleship"
max_games = 200
agents.shooter = ["gambler", "quitter"]
variants.quitter.command = ["python3", "-S", "quitter.py", "7"]
`
	for name, c := range map[string]struct {
		rest string
		says []string
	}{
		"a bot that quits its long games": {
			`grid = { board_size = 3, fleet = "2" }
compare = { baseline = "gambler", metric = "shots", lower_is_better = true, margin = 0.1 }`,
			[]string{"quitter is undecided against gambler", "Forfeits, crashes or nulls leave 1 comparison open"},
		},
		"a bot that quits before a bad ending": {
			`grid = { board_size = 3, fleet = "2", ammo = 8 }
compare = { baseline = "gambler", metric = "end_out_of_ammo", lower_is_better = true }`,
			[]string{"quitter is undecided against gambler"},
		},
		"a baseline that quits": {
			`grid = { board_size = 3, fleet = "2" }
compare = { baseline = "quitter" }`,
			[]string{"gambler is undecided against quitter", "Forfeits, crashes or nulls leave 1 comparison open"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			writeFile(t, dir, "quitter.py", quitter)
			writeFile(t, dir, "x.toml", game+c.rest)
			wantWords(t, start(t, dir, "compare", "x.toml", "--check", "--no-plots").wait().want(t, 3), c.says...)
		})
	}
}

// wantWords finds phrases in either stream, however their lines were broken.
func wantWords(t *testing.T, o output, phrases ...string) {
	t.Helper()
	said := strings.Join(strings.Fields(o.stdout+" "+o.stderr), " ")
	for _, phrase := range phrases {
		if !strings.Contains(said, phrase) {
			t.Errorf("want %q in\n%s%s", phrase, o.stdout, o.stderr)
		}
	}
}

// highCard is won by the strongest side, or else by the first.
const highCard = `import json, sys
for line in sys.stdin:
    message = json.loads(line)
    reply = {"id": message["id"]}
    if message["type"] == "play":
        policies = [side["policy"] for side in message["sides"]]
        seat = policies.index("strong") if "strong" in policies else 0
        reply.update(winners=["abc"[seat]], end="done", metrics={"seat": seat})
    print(json.dumps(reply), flush=True)
`

const threeSeats = `game = "external"
agents = { a = ["strong", "weak"], b = "weak", c = "weak" }
[external]
command = ["python3", "-S", "game.py"]
sides = ["a", "b", "c"]
ends = ["done"]
metrics = ["seat"]
`

func compareHighCard(t *testing.T, rest string) (dir string, o output) {
	t.Helper()
	dir = t.TempDir()
	writeFile(t, dir, "game.py", highCard)
	writeFile(t, dir, "x.toml", threeSeats+rest)
	return dir, start(t, dir, "compare", "x.toml", "--out", "out", "--no-plots").wait()
}

func TestRotatedSeatsAreReportedAndReplayed(t *testing.T) {
	needPython(t)
	dir, o := compareHighCard(t, "policies = ['weak', 'strong']\n[compare]\nrotate = true")
	wantWords(t, o.want(t, 0), "From every seat against weak + weak: strong is better than weak by 66.7 points", "100%/0%")
	table := readFile(t, dir, "out", "compare.csv")
	start(t, dir, "report", "out", "--no-plots").wait().want(t, 0)
	if again := readFile(t, filepath.Join(dir, "out", "compare.csv")); again != table {
		t.Errorf("report gives\n%sin place of\n%s", again, table)
	}
	wantWords(t, start(t, dir, "replay", "out", "--cell", "3", "--game", "1").wait().want(t, 0), "b=strong")

	_, o = compareHighCard(t, "policies = { a = ['weak', 'strong'], b = ['weak'], c = ['weak'] }\n[compare]\nrotate = true")
	o.want(t, 2, "every agent must be able to take every seat, but strong does not play b")
}

func TestGamesThatDoNotRepeatAreNotCalledPairs(t *testing.T) {
	needPython(t)
	dir, o := compareHighCard(t, "policies = ['weak', 'strong']\nrepeatable = false\n[compare]\nrotate = true")
	wantWords(t, o.want(t, 0), "strong is better than weak", "they are not paired")
	row := parseCSV(t, readFile(t, dir, "out", "compare.csv"))[0]
	if strings.Contains(o.stdout, "ahead") || row["a_ahead"] != "" {
		t.Errorf("%v\n%s", row, o.stdout)
	}
}

func TestAMetricIsComparedOnlyWithinItsLimits(t *testing.T) {
	needPython(t)
	const rest = "policies = ['weak', 'strong']\n%s[compare]\nrotate = true\nmetric = 'seat'"
	_, o := compareHighCard(t, strings.Replace(rest, "%s", "", 1))
	wantWords(t, o.want(t, 2), "limits.seat = [LEAST, GREATEST]")
	_, o = compareHighCard(t, strings.Replace(rest, "%s", "limits.seat = [0, 2]\n", 1))
	o.want(t, 0, "Played 80 games")
}

func TestAToleranceOnAMetricWorksOnceItsLimitsAreWrittenAsAdvised(t *testing.T) {
	needPython(t)
	dir := t.TempDir()
	writeFile(t, dir, "game.py", highCard)
	diff := func(limits string) output {
		writeFile(t, dir, "x.toml", threeSeats+"policies = ['weak', 'strong']\n"+limits)
		start(t, dir, "run", "x.toml", "--games", "200", "--out", "out", "--no-plots").wait().want(t, 0)
		return start(t, dir, "diff", "out", "out", "--check", "--tolerance", "seat=0.5").wait()
	}
	wantWords(t, diff("").want(t, 2), "values from 0 to 0", "limits.seat = [LEAST, GREATEST] under [external]")
	wantWords(t, diff("limits.seat = [0, 2]").want(t, 0), "the mean seat moved by less than 0.5 in 2 of 2 cells")
}
