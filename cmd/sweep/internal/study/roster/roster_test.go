package roster_test

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/roster"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/cmd/sweep/internal/testkit/decks"
	"sweep/sim"
	"sweep/stats"
)

const (
	ring   = decks.File + "['fire', 'water', 'forest']\ngrid.ring = 20\n"
	equal  = decks.File + "['oak', 'elm', 'ash']\n"
	uneven = decks.File + "['oak', 'elm+10', 'ash-15']\n"
	melee  = "game = 'melee'\nroster = { key = 'deck', names = ['oak', 'elm+9', 'ash', 'fir'] }\n"
	band   = "goals.matchup = { min = 0.45, max = 0.55 }\n"
	field  = "goals.field = { min = 0.48, max = 0.52 }\n"
	games  = "games_per_cell = 2000\n"
)

func rowsOf(t *testing.T, a *answer.Answer, file string) []map[string]string {
	t.Helper()
	i := slices.IndexFunc(a.Tables, func(table answer.Table) bool { return table.File == file })
	if i < 0 {
		t.Fatalf("there is no %s", file)
	}
	var text bytes.Buffer
	if err := a.Tables[i].WriteCSV(&text); err != nil {
		t.Fatal(err)
	}
	_, rows := testkit.ReadCSV(t, text.String())
	return rows
}

func column(rows []map[string]string, name string) string {
	var values []string
	for _, row := range rows {
		values = append(values, row[name])
	}
	return strings.Join(values, " ")
}

func number(row map[string]string, name string) float64 {
	x, _ := strconv.ParseFloat(row[name], 64)
	return x
}

// checkScores allows four standard errors, by each row's own interval.
func checkScores(t *testing.T, rows []map[string]string, want ...float64) {
	t.Helper()
	if len(rows) != len(want) {
		t.Fatalf("there are %d rows, want %d", len(rows), len(want))
	}
	for i, row := range rows {
		width := number(row, "score_high") - number(row, "score_low")
		if math.Abs(number(row, "score")-want[i]) > width || width > 0.05 {
			t.Errorf("the score is truly %v, but the row is %v", want[i], row)
		}
	}
}

func TestRunFindsTheTrueScores(t *testing.T) {
	a := decks.NewBench(t).Play("run", games+uneven+"grid.edge = 20")
	checkScores(t, rowsOf(t, a, roster.MatchupsFile), 0.40, 0.65, 0.75)
	checkScores(t, rowsOf(t, a, roster.RosterFile), 0.525, 0.675, 0.30)
	testkit.Golden(t, "run", a)
}

func TestTheSeatsEdgeCancels(t *testing.T) {
	b := decks.NewBench(t)
	a := b.Play("run", games+equal+"grid.edge = 20\nroster.mirrors = true")
	rows := rowsOf(t, a, roster.MatchupsFile)
	checkScores(t, rows, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5)
	if got := column(rows, "games"); got != "2000 4000 4000 2000 4000 2000" {
		t.Errorf("the games are %s", got)
	}
	if got := column(rowsOf(t, a, roster.RosterFile), "games"); got != "8000 8000 8000" {
		t.Errorf("the field's games are %s, and should leave out the mirrors", got)
	}
	if said := strings.Join(a.Findings, "\n"); strings.Count(said, "edge") != 1 || !strings.Contains(said, "first has an edge") {
		t.Errorf("the edge should be said once:\n%s", said)
	}
}

func TestThreeSidesHaveOnlyTheField(t *testing.T) {
	a := decks.NewBench(t).Play("run", "games_per_cell = 500\n"+melee+"grid.edge = 10")
	const third = 1.0 / 3
	checkScores(t, rowsOf(t, a, roster.RosterFile), third-0.03, third+0.09, third-0.03, third-0.03)
	if a.Tables[0].File != roster.RosterFile {
		t.Errorf("the first table is %s", a.Tables[0].File)
	}
}

func TestTablesSeatAllNamesEvenly(t *testing.T) {
	for _, size := range [][2]int{{2, 2}, {100, 2}, {3, 3}, {7, 3}, {16, 3}, {12, 4}, {8, 8}, {100, 4}} {
		r := experiment.Roster{Names: make([]string, size[0]), Sides: make([]int, size[1])}
		sat := map[[2]int]int{} // by name and seat
		for _, table := range r.Tables() {
			for _, seating := range experiment.Seatings(table) {
				for seat, name := range seating {
					sat[[2]int{name, seat}]++
					if slices.Index(seating, name) != seat {
						t.Fatalf("%v: a name is twice at %v", size, seating)
					}
				}
			}
		}
		for place, times := range sat {
			if len(sat) != size[0]*size[1] || times != sat[[2]int{0, 0}] {
				t.Fatalf("%v: name and seat %v meet %d times, and the first %d", size, place, times, sat[[2]int{0, 0}])
			}
		}
	}
}

func TestEachMatchupHasItsOwnDealsWhateverElseIsPlayed(t *testing.T) {
	b := decks.NewBench(t)
	e := b.Play("run", "games_per_cell = 10\n"+equal).Experiment
	var seeds []uint64
	for i := range e.Cells {
		seeds = append(seeds, e.Scenario(&e.Cells[i]).Seed)
	}
	if pairs := slices.Compact(slices.Clone(seeds)); len(seeds) != 6 || len(pairs) != 3 || pairs[0] == pairs[2] {
		t.Errorf("the seatings' seeds are %v", seeds)
	}
	b.Play("run", "games_per_cell = 10\n"+decks.File+"['fir', 'oak', 'elm', 'ash']")
	if played := b.Counts.Played.Load(); played != 3*2*10 {
		t.Errorf("a fourth name took %d games", played)
	}
}

func TestAVariantsParameterCanBeTheKey(t *testing.T) {
	const file = "game = 'decks'\nvariants.p.policy = 'pilot'\nroster.key = 'p.style'\n" + games
	for _, names := range []string{"roster.names = ['calm', 'bold']", "variants.p.params.style = ['calm', 'bold']"} {
		a := decks.NewBench(t).Play("run", file+names)
		rows := rowsOf(t, a, roster.MatchupsFile)
		checkScores(t, rows, 0.4)
		if got := strings.Join(a.Tables[0].Columns, " "); got != "a b games score score_low score_high" {
			t.Errorf("the columns are %s", got)
		}
	}
}

func TestARingMeetsTheFieldButNotTheMatchups(t *testing.T) {
	a := decks.NewBench(t).Play("balance", ring+band+field)
	if got := column(rowsOf(t, a, roster.RosterFile), "verdict"); got != "balanced balanced balanced" {
		t.Errorf("the field's verdicts are %s", got)
	}
	if got := column(rowsOf(t, a, roster.MatchupsFile), "verdict"); got != "too_low too_high too_low" {
		t.Errorf("the matchups' verdicts are %s", got)
	}
	if a.CheckFailure() == "" {
		t.Error("the check passes")
	}
	testkit.Golden(t, "ring", a)
}

func TestBalancePassesOnlyWhatIsProved(t *testing.T) {
	const glass = decks.File + "['glass', 'oak+10']\non_error = 'count'\nmax_games = 5000\n"
	for file, passes := range map[string]bool{
		equal:                            true,
		uneven:                           false,
		ring + field:                     true,
		melee:                            false,
		melee + "goals.field.min = 0.28": true,
		equal + band + "goals.turns = { min = 19, max = 21 }":                         true,
		equal + band + "goals.turns = { min = 21, max = 25 }":                         false,
		decks.File + "['oak', 'elm+10']\n" + band:                                     false,
		decks.File + "['oak', 'elm+10']\ngoals.matchup.max = 0.55":                    false,
		decks.File + "['oak', 'elm+10']\n" + band + "goals.'elm+10 v oak'.min = 0.57": true,
		decks.File + "['oak', 'elm+10']\n" + band + "goals.'oak v elm+10'.min = 0.57": false,
		// The games that finish are even, since a third of the losses crash.
		glass + band + "grid.crash = 0.3333": false,
	} {
		a := decks.NewBench(t).Play("balance", file)
		if got := a.CheckFailure() == ""; got != passes {
			t.Errorf("%s\nthe check's passing is %v: %q", file, got, a.Findings)
		}
	}
}

func TestVerdictsKeepTheirErrorRateAtTheEdgeOfTheBand(t *testing.T) {
	const runs = 30
	for names, wrong := range map[string]string{
		"['oak', 'elm+2.5', 'ash+5.1']":        "proved to meet",
		"['oak', 'elm', 'ash+4.9', 'fir+4.9']": "misses a goal",
	} {
		errors := 0
		for seed := range runs {
			file := fmt.Sprintf("seed = %d\nconfidence = 0.8\nmax_games = 2000\n%s%s\n%s", seed, decks.File, names, band)
			if strings.Contains(decks.NewBench(t).Play("balance", file).Findings[0], wrong) {
				errors++
			}
		}
		t.Logf("%s: %d wrong verdicts in %d runs", names, errors, runs)
		if errors > runs/5 {
			t.Fail()
		}
	}
}

func TestAnySettingCanBeProvedOnFreshDeals(t *testing.T) {
	err := decks.NewBench(t).With(t.Context(), "balance", ring+band, func(_ study.Study, games *study.Evaluator) error {
		e := games.Experiment
		setting := e.Setting(&e.Cells[0])
		setting.Values["ring"] = sim.IntValue(1)
		patched, err := roster.InventAll(games, setting, &e.Cells[0])
		if err != nil {
			return err
		}
		fresh := roster.Proving{Deals: tally.Span{After: 1e6, Last: 2e6}, First: 500, Alpha: 0.05}
		err = roster.Prove(t.Context(), games, []*roster.Tournament{patched}, fresh)
		if patched.Proof != stats.Proved {
			t.Errorf("the worst matchup is %+v", patched.Worst().Bounds)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestTuneWritesARosterThatMeetsItsGoals(t *testing.T) {
	const seven = "['fire', 'water', 'forest', 'a', 'b', 'c', 'd']\ntune.budget = 1_500_000\n"
	const styles = "game = 'decks'\nvariants.p = { policy = 'pilot', params.style = ['calm', 'bold'] }\nroster.key = 'p.style'\n" +
		"grid.edge = [0, 10]\ntune.budget = 50_000\ngoals.'bold v calm'.min = 0.55"
	for _, file := range []string{
		decks.File + "['fire', 'water', 'forest']\ngrid.ring = { from = 0, to = 40 }\n" + field +
			"goals.matchup = { min = 0.3, max = 0.7 }\ngoals.'fire v forest' = { min = 0.6, max = 0.66 }\ngoals.turns_p95.max = 25",
		decks.File + seven + "grid.ring = { from = 0, to = 40, step = 4 }\n" + band,
		styles,
	} {
		a := decks.NewBench(t).Play("tune", file)
		tuned := a.Texts["tuned.toml"]
		if a.CheckFailure() != "" || decks.NewBench(t).Play("balance", tuned).CheckFailure() != "" {
			t.Errorf("the findings are %q, with\n%s", a.Findings, tuned)
		}
	}
}

func TestFaultsInARosterNameTheirCure(t *testing.T) {
	many := decks.File + "['a'" + strings.Repeat(", 'b'", 100) + "]"
	for _, c := range []struct{ study, file, want string }{
		{"run", many, "101 names; the limit is 100"},
		{"run", decks.File + "['oak']", "at least as many names"},
		{"run", decks.File + "['oak', 'OAK']", "each name once"},
		{"run", "game = 'decks'\nroster.names = ['a', 'b']", `key = "deck"`},
		{"run", "game = 'decks'\nroster = { key = 'dekc', names = ['a', 'b'] }", `did you mean "first.deck"`},
		{"run", equal + "grid.first.deck = 'oak'", "[roster] sets this"},
		{"run", equal + "where = 'first.deck != \"oak\"'", "shorten roster.names"},
		{"run", equal + "precision = 0.01", "set games_per_cell"},
		{"run", equal + "goals.'oak v fir'.min = 0.5", "two different names"},
		{"run", equal + "goals.'oak v elm'.min = 0.4\ngoals.'elm v oak'.min = 0.4", "has a goal already"},
		{"run", equal + "goals.matchup = { min = 0.55, max = 0.6 }", "0.5 inside it"},
		{"run", melee + band, "use field"},
		{"run", "game = 'decks'\n" + band, "needs a [roster]"},
		{"run", "game = 'decks'\nvariants.p.policy = 'pilot'\nroster = { key = 'p.style', names = ['calm', 'blod'] }", "bold"},
		{"run", "game = 'decks'\nvariants.p.policy = 'pilot'\nagents.first = 'pilot'\nroster = { key = 'p.style', names = ['calm', 'bold'] }", "it alone"},
		{"balance", equal + "balance.across = ['first']", "under [goals] alone"},
		{"tune", equal + "grid.edge = [0, 5]\ntune.maximize = 'turns'", "under [goals] alone"},
		{"audit", "game = 'melee'\nroster = { key = 'deck', names = ['a', 'b', 'c'] }\naudit.ladder = ['pilot']", "three or more sides"},
		{"compare", equal, "takes no roster"},
		{"rate", equal, "takes no roster"},
	} {
		_, err := decks.NewBench(t).Try(t.Context(), c.study, c.file)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.200s\nthe error is %v, want %q", c.file, err, c.want)
		}
	}
}

func TestAMetricCalledFieldKeepsItsMeaning(t *testing.T) {
	const file = "game = 'external'\nexternal = { command = ['go', 'version'], sides = ['p', 'q'], ends = ['won'], metrics = ['field'] }\n" +
		"roster = { key = 'deck', names = ['x', 'y'] }\ngoals.field.max = 30"
	_, q, err := testkit.Load(testkit.Host, "run", study.Source{Path: "test.toml", Text: file})
	if err != nil {
		t.Fatal(err)
	}
	if e := q.Experiment; len(e.Goals) != 1 || e.Roster.HasGoals() {
		t.Errorf("the goals are %+v and %+v", e.Goals, e.Roster)
	}
}
