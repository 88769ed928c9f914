package balance_test

import (
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/balance"
	"sweep/cmd/sweep/internal/study/catalog"
	"sweep/cmd/sweep/internal/testkit"
)

const (
	coin  = "game = 'coin'\n"
	brief = "[goals]\nscore = { min = 0.15, max = 0.35 }\nend_timeout = { max = 0.1 }\nturns = { min = 15, max = 25 }\n"
)

// Each case has a file, and phrases that its answer must have, or must not.
var sentences = map[string][]string{
	"one setting": {coin + "[grid]\nbonus = 0.3",
		"The verdict is too high: the player score is", "to be within 2 points of 50%.", "arc as player, arc as house",
		"This is about the play of arc as player and arc as house; `sweep audit`"},
	"one setting that fails the requirement": {coin + "[grid]\ntilt = 1\n[balance]\nrequire = 'draws == 0'",
		"The verdict is rejected", "It fails the requirement."},
	"swept agents": {coin + "[agents]\nplayer = 'v'\n[variants.v]\npolicy = 'arc'\nparams.rate = [0.1, 0.2, 0.8, 0.9]",
		"one of 4 agents as player and arc as house", "2 too high, 2 too low", "!, 0.0% of"},
	"a fairest": {coin + "[grid]\nbonus = [0, 0.05, 0.4]\n[balance]\ntolerance = 0.1",
		"The fairest setting proved to be within 10 points of 50% is", "Of 3 settings: 2 balanced, 1 too high.", "!tie", "!changed no game"},
	"a tie for the fairest": {coin + "[grid]\nidle = [1, 2]\n[balance]\ntolerance = 0.1",
		"2 settings tie for the best of those proved", "!The fairest", "idle changed no game"},
	"a tie for the nearest": {coin + "[grid]\nbonus = [-1, -0.6, 0.7]",
		"No setting is proved", "3 settings tie for the nearest. One is bonus=-1", "!The nearest is", "under 0.1% of what the cap allows"},
	"a nearer setting that is ruled out": {coin + "max_games = 1000\nzip = [['bonus', 'tilt']]\n[grid]\nbonus = [0, 0.03]\ntilt = [1, 0]\n[balance]\nrequire = 'draws == 0'",
		"The nearest of those not ruled out is bonus=0.03", "1 setting stayed undecided", "!left out", "!too few"},
	"all values across": {coin + "[grid]\nbonus = [0, 0.01]\ntilt = [0, 0.1]\n[balance]\ntolerance = 0.1\nacross = ['bonus', 'tilt']",
		"The verdict is balanced", "of 50% at every bonus and tilt.", "!fairest", "!Of 1 setting"},
	"zipped values across": {coin + "zip = [['bonus', 'tilt']]\n[grid]\nbonus = [0, 0.01]\ntilt = [0, 0.1]\n[balance]\ntolerance = 0.1\nacross = ['bonus']",
		"at each combination of bonus and tilt that was played", "!at every"},
	"values across that where leaves out": {coin + "where = 'bonus == 0 or tilt > 0'\n[grid]\nbonus = [0, 0.4]\ntilt = [0, 0.1]\n[balance]\ntolerance = 0.1\nacross = ['bonus']",
		"at each bonus that was played with it is tilt=0,", "!at every"},
	"the worst is not what rules out": {coin + "[grid]\nbonus = [0, 0.1]\n[balance]\ntolerance = 0.1\nacross = ['bonus']\nrequire = 'games < 0'",
		"at its worst (bonus=0.1), and the aim", "It fails the requirement at bonus=0.", "!The nearest", "ruled out at"},
	"four seats": {"game = 'raffle'\n[grid]\ne = 0.75\ns = 0",
		"The verdict is rejected: the east score, the furthest of the sides', is", "for every side", "It is proved to miss score (from 23% to 27%, for east",
		"north score | east score | south score | west score", "about the play of the game's own players"},
	"four seats and one side":  {"game = 'raffle'\nside = 'north'\n[grid]\ne = 0.75\ns = 0", "The verdict is balanced", "!every side"},
	"four seats and a target":  {"game = 'raffle'\n[grid]\ne = 0.75\ns = 0\n[balance]\ntarget = 0.25", "The verdict is balanced", "!every side"},
	"two teams":                {"game = 'pairs'\n[grid]\nn = 0.5\ns = 0", "The verdict is balanced", "of 50%", "!every side"},
	"a crew that mostly loses": {"game = 'crew'\n[grid]\nn = 0.1\ne = 0\ns = 0", "The verdict is too low"},
	"goals": {"game = 'raffle'\nzip = [['stall', 'length']]\n[grid]\nstall = [0, 0.5, 0]\nlength = [20, 20, 35]\n" + brief,
		"The only setting proved to meet every goal is stall=0, length=20", "2 ruled out (1 by end_timeout, 1 by turns)",
		"score from 15% to 35% for every side; end_timeout at most 10%; turns from 15 to 25", "| end_timeout\n", "| turns\n", "!range seen", "!fairest"},
	"goals that several meet": {"game = 'solitaire'\n[grid]\nlength = [23, 20]\n[goals]\nturns = { min = 15, max = 25 }",
		"the one with the most room to spare is length=20", "!score", "!win rate"},
	"goals that none meets": {"game = 'raffle'\n[grid]\nstall = [0.9, 0.3]\n" + brief,
		"No setting is proved to meet every goal. The nearest is stall=0.3", "It is proved to miss end_timeout (at most 10%)."},
	"a metric with no limits": {"game = 'solitaire'\n[grid]\nluck = 0.5\ngift = 0.5\n[goals]\nprize = { min = 5 }",
		"Those on prize rest on the range seen so far", " values in "},
	"a metric too early to bound": {"game = 'solitaire'\n[grid]\nstall = 1\n[goals]\nprize = { min = 5 }\nend_timeout = { max = 0.1 }",
		"the mean prize is about 0", "miss end_timeout (at most 10%).", "!miss prize"},
	"a metric that no game has": {"game = 'solitaire'\nmax_games = 100\n[grid]\ngift = 0\n[goals]\nprize = { max = 5 }",
		"The verdict is undecided", "too few games had a value", "widen the goals"},
	"crashes that could go either way": {"game = 'pairs'\non_error = 'count'\nmax_games = 500\n[grid]\ncrash = 0.1",
		"The verdict is undecided", "those that were left out could put a setting on either side", "!in 500 games"},
	"nothing but crashes": {"game = 'pairs'\non_error = 'count'\nmax_games = 50\n[grid]\ncrash = 1", "The verdict is undecided: every game crashed"},
}

func TestSentences(t *testing.T) {
	for name, c := range sentences {
		t.Run(name, func(t *testing.T) {
			bench := testkit.NewBench(t)
			bench.Says(bench.Play("balance", c[0]), c[1:]...)
		})
	}
}

func TestSettingsThatWereNotPlayedFailTheCheck(t *testing.T) {
	const file = coin + "[balance]\ntolerance = 0.2\n[grid]\nbonus = "
	bench := testkit.NewBench(t)
	if a := bench.Play("balance", file+"0"); a.CheckFailure() != "" {
		t.Fatal(a.CheckFailure())
	}
	bench.Play("run", "games_per_cell = 1000\n"+file+"0")
	bench.Workers = 0
	a := bench.Play("balance", file+"[0, 0.4]")
	bench.Says(a, "Of 2 settings: 1 balanced, 1 not yet played.", "This run is unfinished")
	if a.CheckFailure() != "1 of 2 settings not proved balanced" {
		t.Errorf("the check gives %q", a.CheckFailure())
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
	if remark := a.Cells.Verdicts[1].Remark; !strings.HasPrefix(remark, "The cell is proved to miss end_timeout (at most 10%)") {
		t.Errorf("the page is told %q", remark)
	}
}

func TestWhatCannotBeProvedIsSaidFirst(t *testing.T) {
	for file, want := range map[string]string{
		coin:                                     "",
		coin + "max_games = 1000":                "max_games (1,000) can rule settings out, but cannot prove that the player score is from 48% to 52%: even at best that takes about",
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
