package sim_test

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"sweep/sim"
)

func TestFormulas(t *testing.T) {
	settings := sim.Values{
		"n": sim.IntValue(6), "a.b": sim.NumberValue(1.5), "hand-size": sim.IntValue(4), "list": sim.TextValue("5 4,3"),
	}
	for formula, want := range map[string]string{
		"n":                     "6",
		"hand-size":             "4",
		"1 + 2 * n - a.b":       "11.5",
		"(1 + 2) * -n":          "-18",
		"n / 4":                 "1.5",
		"max(1, min(n, 9), 2)":  "6",
		"count(list) + 1_000":   "1003",
		"m + 1":                 `"m" is neither`,
		"list + 1":              "not a number",
		"n % 2":                 "may have only",
		"max(n)":                "may have only",
		"n +":                   "nor a formula",
		"n / 0":                 "not a finite number",
		"count(nothing_at_all)": "count takes a key",
	} {
		_, high, err := sim.Limits{Low: sim.IntValue(-100), High: sim.TextValue(formula)}.At(settings)
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && sim.NumberValue(high).String() != want {
			t.Errorf("%s gave %v and %v, want %s", formula, high, err, want)
		}
	}
}

func TestAFormulaCannotRestOnADefaultThatIsNotStored(t *testing.T) {
	size, moves := sim.Int("size", 3, 1, 9, ""), sim.Int("moves", 1, 1, 99, "")
	inGo := moves
	inGo.Derive = func(earlier sim.Values) sim.Value { return earlier["size"] }
	info := sim.Info{
		Name: "g", Sides: []sim.Side{{Name: "a"}}, Ends: []string{"done"}, Metrics: []sim.Metric{{Name: "n"}},
		Limits: map[string]sim.Limits{"n": {Low: sim.IntValue(0), High: sim.TextValue("2 * moves")}},
	}
	info.Params = []sim.Param{size, inGo}
	if err := info.Check(); err == nil || !strings.Contains(err.Error(), "DerivedFrom") {
		t.Errorf("with Derive: %v", err)
	}
	info.Params = []sim.Param{size, moves.DerivedFrom("size")}
	if err := info.Check(); err != nil {
		t.Errorf("with DerivedFrom: %v", err)
	}
}

// A limitCase is a cell whose games must keep to every limit, and get to within a factor
// of two of the upper limits of some metrics.
type limitCase struct {
	game     string
	settings string // JSON
	policies [2]string
	nears    string
}

func TestBuiltInsKeepToTheirLimitsAndComeNearThem(t *testing.T) {
	cases := []limitCase{
		{"ctf", `{}`, [2]string{"textbook", "textbook"}, "turns shots blocks kills"},
		{"ctf", `{"ammo": 9, "major.ammo": 1, "shields": 1, "board_size": 4}`, [2]string{"random", "sentinel"}, "shots"},
		{"ctf", `{"ammo": 99, "turn_limit": 2, "board_size": 3}`, [2]string{"hunter", "random"}, "shots"},
		{"battleship", `{"board_size": 7}`, [2]string{"random", "random"}, "shots wasted kills board_pct"},
		{"battleship", `{"board_size": 3, "ammo": 2}`, [2]string{"smart", "random"}, "shots board_pct"},
		{"battleship", `{"fleet": "1 1 1 1 1 1,1,2 2"}`, [2]string{"smart", "random"}, "kills"},
		{"battleship", `{"layout": "A0h1 A2h1 A4h1 A6h1 C0h1 C2h1 C4h1 C6h1"}`, [2]string{"smart", "random"}, "kills"},
		{"duel", `{}`, [2]string{"voting", "random"}, "red_damage"},
		{"duel", `{"loadout": 1, "map": "open"}`, [2]string{"voting", "voting"}, "blue_damage blaster_damage"},
		{"duel", `{"turn_limit": 30, "loadout": 1}`, [2]string{"voting", "voting"}, "turns blaster_ticks"},
		{"duel", `{"turn_limit": 50, "switch_ticks": 0, "ammo": 0.01}`, [2]string{"random", "random"}, ""},
		{"duel", `{"health": 1, "scramble": true, "bfg.pellets": 40, "bfg.refire": 0.1, "bfg.speed": 30}`, [2]string{"random", "random"}, ""},
	}
	games := newRelease(t).games
	for _, c := range cases {
		game := games[c.game]
		var given sim.Values
		if err := json.Unmarshal([]byte(c.settings), &given); err != nil {
			t.Fatal(err)
		}
		least, greatest := metricRanges(t, game, given, c.policies)
		// The limits are worked out as they are for a run that is read without its game.
		var stored sim.Info
		data, _ := json.Marshal(game.Info)
		if err := json.Unmarshal(data, &stored); err != nil {
			t.Fatal(err)
		}
		for i, metric := range stored.Metrics {
			low, high, err := stored.Limits[metric.Name].At(stored.WithDefaults(given))
			isLoose := slices.Contains(strings.Fields(c.nears), metric.Name) && greatest[i] < high/2
			if err != nil || least[i] < low || greatest[i] > high || isLoose {
				t.Errorf("%s %s: %s is %v to %v, and its limits %v to %v (%v)", c.game, c.settings, metric.Name, least[i], greatest[i], low, high, err)
			}
		}
	}
}

func metricRanges(t *testing.T, game *sim.Binding, settings sim.Values, policies [2]string) (least, greatest []float64) {
	t.Helper()
	match, err := game.Open(settings, sim.Entrant{Policy: policies[0]}, sim.Entrant{Policy: policies[1]})
	if err != nil {
		t.Fatal(err)
	}
	least = slices.Repeat([]float64{math.Inf(1)}, len(game.Info.Metrics))
	greatest = slices.Repeat([]float64{math.Inf(-1)}, len(game.Info.Metrics))
	for number := range int64(300) {
		if _, err := match.Play(sim.Deal{Seed: 1, Game: number + 1}, nil); err != nil {
			t.Fatal(err)
		}
		for i, metric := range game.Info.Metrics {
			value := float64(match.Metrics[i]) / math.Pow10(metric.Decimals)
			least[i] = min(least[i], value)
			greatest[i] = max(greatest[i], value)
		}
	}
	return least, greatest
}
