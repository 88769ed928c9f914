package balance_test

import (
	"slices"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/balance"
	"sweep/cmd/sweep/internal/study/catalog"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/stats"
)

func TestARequirementThatCannotBeProvedPassesNoCheck(t *testing.T) {
	a := testkit.NewBench(t).Play("balance", wide+noDraws)
	if a.Cells.Verdicts[0].Verdict != stats.Balanced || !strings.Contains(a.CheckFailure(), "games cannot prove draws == 0") {
		t.Errorf("the cell is %s, and the check gives %q", a.Cells.Verdicts[0].Verdict, a.CheckFailure())
	}
	for file, refused := range map[string]bool{wide + noDraws: true, wide + edges: false} {
		_, _, err := catalog.Studies.Load(&study.Question{Kind: balance.Kind, Check: true}, study.Source{Path: "test.toml", Text: file}, testkit.Host)
		if (err != nil) != refused || refused && !strings.Contains(err.Error(), "in its place write a limit") {
			t.Errorf("%q: got %v", file, err)
		}
	}
}

func TestACellThatFailsTheRequirementGivesItsOwnReason(t *testing.T) {
	const across = "balance.across = 'tilt'\n"
	for file, want := range map[string][]string{
		wide + across + edges + "grid.tilt = [1, 0.99, 0.45, 0]": {
			"It is proved that the cell fails", "It is proved that the cell fails", "On its games so far, the cell fails", "Its setting is ruled out by another"},
		coin + across + noDraws + "grid.tilt = [1, 0.1, 0]": {
			"On its games so far, the cell fails", "On its games so far, the cell fails", "Its setting is ruled out by another"},
	} {
		for i, cell := range testkit.NewBench(t).Play("balance", file).Cells.Verdicts {
			if cell.Verdict != answer.Rejected || !strings.HasPrefix(cell.Remark, want[i]) {
				t.Errorf("%q: cell %d is %s: %q", file, i+1, cell.Verdict, cell.Remark)
			}
		}
	}
}

func TestThePlanNamesAllThatIsProved(t *testing.T) {
	const file = "game = 'raffle'\ngoals.prize.max = 5\nbalance.require = 'turns_mean <= 30'"
	s, q, err := testkit.Load(testkit.Host, "balance", study.Source{Path: "test.toml", Text: file})
	if err != nil {
		t.Fatal(err)
	}
	plan, err := s.Plan(q)
	var names []string
	for _, m := range plan.Proves {
		names = append(names, q.Experiment.MeasureName(m))
	}
	if err != nil || !slices.Equal(names, []string{"prize", "turns"}) {
		t.Errorf("it proves %v, %v", names, err)
	}
}

func csvOf(t *testing.T, a *answer.Answer) (header string, rows []map[string]string) {
	t.Helper()
	var text strings.Builder
	if err := a.Tables[0].WriteCSV(&text); err != nil {
		t.Fatal(err)
	}
	names, rows := testkit.ReadCSV(t, text.String())
	return strings.Join(names, ","), rows
}

func TestTheTableSaysWhichGoalsAreMissed(t *testing.T) {
	a := testkit.NewBench(t).Play("balance", "game = 'raffle'\nzip = [['stall', 'length', 'n']]\n[grid]\nstall = [0, 1, 0]\nlength = [20, 40, 20]\nn = [0.25, 0.25, 0.5]\n"+brief)
	header, rows := csvOf(t, a)
	const end = "first_timeout,verdict,score_north,score_east,score_south,score_west,missed," +
		"score_east_low,score_east_high,score_south_low,score_south_high,score_west_low,score_west_high," +
		"share_timeout,share_timeout_low,share_timeout_high,turns,turns_low,turns_high"
	if !strings.HasSuffix(header, end) {
		t.Errorf("the columns are %s", header)
	}
	for i, want := range [][2]string{{"balanced", ""}, {"rejected", "end_timeout"}, {"", "score"}} {
		if got := rows[i]; want[0] != "" && got["verdict"] != want[0] || !strings.HasPrefix(got["missed"], want[1]) || (got["missed"] == "") != (want[1] == "") {
			t.Errorf("cell %d is %s, and missed %q", i+1, got["verdict"], got["missed"])
		}
	}
	if rows[1]["share_timeout"] != "1" || rows[1]["share_timeout_low"] <= "0.1" {
		t.Errorf("the bounds do not bear out the miss: %v", rows[1])
	}
	if remark := a.Cells.Verdicts[1].Remark; !strings.HasPrefix(remark, "It is proved that the cell misses end_timeout (at most 10%)") {
		t.Errorf("the page is told %q", remark)
	}
}

func TestWhatCannotBeProvedIsSaidFirst(t *testing.T) {
	for file, want := range map[string]string{
		coin:                                     "",
		wide + edges + "max_games = 20000":       "",
		coin + "max_games = 1000":                "max_games (1,000) can rule settings out, but may be too few to prove that player's score is from 48% to 52%: even at 50% that can take about",
		coin + "[goals]\nend_edge = { max = 0 }": "no number of games can prove that the share of games that end by edge is at most 0%",
		"game = 'raffle'\n[goals]\nscore = { min = 0.48 }":          "the scores of 4 rivals add up to 100%, so they cannot all be at least 48%",
		"game = 'raffle'\nside = 'east'\n[goals]\nscore.min = 0.48": "",
	} {
		_, notes, err := catalog.Studies.Load(&study.Question{Kind: balance.Kind}, study.Source{Path: "test.toml", Text: file}, testkit.Host)
		got := strings.Join(notes, "\n")
		if err != nil || !strings.HasPrefix(got, want) || (got == "") != (want == "") {
			t.Errorf("%q: got %q, %v; want %q", file, got, err, want)
		}
	}
}

func TestAGameThatNobodyWinsNeedsGoals(t *testing.T) {
	_, err := testkit.NewBench(t).Try(t.Context(), "balance", "game = 'solitaire'")
	if err == nil || !strings.Contains(err.Error(), "under [goals], as in turns =") {
		t.Errorf("got %v", err)
	}
}
