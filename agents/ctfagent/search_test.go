package ctfagent_test

import (
	"testing"

	"sweep/agents/ctfagent"
	"sweep/sim"
	"sweep/sim/ctf"
	"sweep/sim/simtest"
)

var gameWithSearch = sim.Bind(ctf.Game, ctfagent.Textbook, ctfagent.Hunter, ctfagent.Sentinel, ctfagent.Search)

func openSearch(t testing.TB, settings, attacker, defender string) *sim.Match {
	t.Helper()
	m, err := gameWithSearch.Open(values(settings), entrant(attacker), entrant(defender))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestSearchKeepsTheContract(t *testing.T) {
	options := simtest.Options{NoAlloc: true, Games: 1, Params: map[string]sim.Values{"search": values("effort=2")}}
	for _, settings := range extremeSettings {
		options.Settings = append(options.Settings, values(settings))
	}
	simtest.Run(t, sim.Bind(ctf.Game, ctfagent.Textbook, ctfagent.Search), options)
}

// A small board and a low effort save time. Here textbook wins 57% as attacker
// and 43% as defender, and search about 99% and 82%. Each bound is at least three
// standard errors from both.
func TestSearchBeatsTextbook(t *testing.T) {
	const settings = "board_size=7 turn_limit=15"
	if rate := play(t, openSearch(t, settings, "search effort=30", "textbook"), 30).winRate(); rate < 0.85 {
		t.Errorf("search wins %.2f as attacker, want at least 0.85", rate)
	}
	if rate := 1 - play(t, openSearch(t, settings, "textbook", "search effort=30"), 60).winRate(); rate < 0.64 {
		t.Errorf("search wins %.2f as defender, want at least 0.64", rate)
	}
}

func TestSearchGoesWithoutAKindOfMove(t *testing.T) {
	const settings, shots, blocks = "board_size=5 turn_limit=10", 2, 3
	sums := func(attacker, defender string) [5]int64 {
		return play(t, openSearch(t, settings, attacker, defender), 20).sums
	}
	if with, without := sums("search effort=10", "textbook"), sums("search effort=10 without=shoot", "textbook"); with[shots] == 0 || without[shots] != 0 {
		t.Errorf("it fires %d shots, and %d without shooting", with[shots], without[shots])
	}
	if with, without := sums("textbook", "search effort=10"), sums("textbook", "search effort=10 without=shield"); with[blocks] == 0 || without[blocks] != 0 {
		t.Errorf("it blocks %d shots, and %d without shields", with[blocks], without[blocks])
	}
}

// BenchmarkSearch plays one game an iteration, at the default effort.
func BenchmarkSearch(b *testing.B) {
	for _, pair := range [][2]string{{"search", "textbook"}, {"textbook", "search"}, {"search", "search"}} {
		b.Run(pair[0]+"_v_"+pair[1], func(b *testing.B) {
			total := play(b, openSearch(b, "", pair[0], pair[1]), int64(b.N))
			b.ReportMetric(total.winRate(), "attacker_win_rate")
		})
	}
}
