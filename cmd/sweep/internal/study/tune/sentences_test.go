package tune_test

import (
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/store/journal"
	"sweep/cmd/sweep/internal/testkit"
)

const (
	bonuses  = coin + "[grid]\nbonus = [-0.2, 0, 0.2]\n"
	twoTilts = bonuses + "tilt = [0, 0.9]\n"
	small    = "[tune]\nbudget = 20_000\n"
	fair     = "[goals]\nscore = { min = 0.4, max = 0.6 }\n"
	high     = "[goals]\nscore = { min = 0.6 }\n"
)

// briefs are the cases of the sentences. The score is a half and the bonus, but for draws.
var briefs = map[string]string{
	"met":           bonuses + fair + small,
	"missed":        bonuses + "[goals]\nscore = { min = 0.9 }\n" + small,
	"on the bound":  bonuses + "[goals]\nscore = { min = 0.7 }\n" + small,
	"too few games": bonuses + "[goals]\nscore = { min = 0.44, max = 0.56 }\n[tune]\nbudget = 3000",
	"starved":       bonuses + "[tune]\nbudget = 100",

	"objective":        bonuses + small + "maximize = 'score'",
	"objective missed": bonuses + "[goals]\nscore = { min = 0.9 }\n" + small + "maximize = 'score'",
	"trade-off":        twoTilts + small + "maximize = ['win_rate', 'end_edge']",

	"across":          twoTilts + fair + small + "across = 'tilt'",
	"one case missed": twoTilts + high + small + "across = 'tilt'",
	"each":            twoTilts + high + small + "each = 'tilt'",
	"each all met":    twoTilts + fair + small + "each = 'tilt'",
	"left out":        "where = 'tilt == 0'\n" + twoTilts + fair + small + "each = 'tilt'",
	"narrowed":        "where = 'tilt == 0 or bonus > 0'\n" + twoTilts + fair + small + "each = 'tilt'",

	"near moves": bonuses + high + small + "near = { bonus = 0 }",
	"near stays": bonuses + high + small + "near = { bonus = 0.2 }",

	"start meets":     bonuses + high + small + "start = { bonus = 0.2 }",
	"start misses":    bonuses + high + small + "start = { bonus = 0 }",
	"start is best":   bonuses + small + "maximize = 'score'\nstart = { bonus = 0.2 }",
	"start is beaten": bonuses + small + "maximize = 'score'\nstart = { bonus = 0 }",

	"provable require":   bonuses + "[balance]\nrequire = 'end_edge / games < 0.1'\n" + small,
	"unprovable require": bonuses + "[balance]\nrequire = 'spins_max < 5'\n" + small,

	"refused":        bonuses + "deep.idle = [0, 1]\n" + fair + small,
	"crashes":        bonuses + tunedPlayer + "params.panic_at = [-1, 500_000]\n" + fair + small,
	"a case crashes": bonuses + tunedPlayer + "params.panic_at = [-1, 500_000]\n" + fair + small + "each = 'mine.panic_at'",
}

func TestEverySentenceIsTrue(t *testing.T) {
	cases := map[string]*answer.Answer{}
	for name, file := range briefs {
		cases[name] = testkit.NewBench(t).Play("tune", file)
	}
	cases["begun"] = fromTheGamesOf(t, strings.Replace(briefs["met"], "0, 0.2]", "0]", 1), briefs["met"])
	cases["searching"] = fromTheGamesOf(t, briefs["objective"], strings.Replace(briefs["objective"], "20_000", "90_000", 1))
	cases["stale"] = withNewCode(t, true)
	cases["played again"] = withNewCode(t, false)
	cases["env"] = ofAProgram(t, "env = { KEY = 'made-up-key-2718' }\n")
	cases["no env"] = ofAProgram(t, "")
	if cases["env"].Next != nil || cases["no env"].Next.Command != "sweep run tuned.toml" {
		t.Errorf("the next step is %v with env, and %v without", cases["env"].Next, cases["no env"].Next)
	}

	testkit.CheckSentences(t, cases, []testkit.Sentence{
		{Pattern: `^To meet the goals, set `, True: "met", False: "on the bound"},
		{Pattern: `^The search found no setting that is proved to meet the goals, though there may be one\. tuned.toml holds #1, `,
			True: "missed", False: "met"},
		{Pattern: `^To m..imize .*, the search recommends `, True: "objective", False: "objective missed"},
		{Pattern: `^To m..imize .*, the search recommends `, True: "objective", False: "trade-off"},
		{Pattern: `^To m..imize .*, choose from the settings of the final check\. tuned.toml holds #1, `, True: "trade-off", False: "objective"},
		{Pattern: `^tuned.toml holds a setting, #1, for 2 of the 2 cases\. It is proved to meet the goals in 1\.$`, True: "each", False: "each all met"},
		{Pattern: `^tuned.toml holds a setting, #1, for 2 of the 2 cases\. It is proved to meet the goals in 2\.$`, True: "each all met", False: "each"},
		{Pattern: `^tuned.toml holds a setting, #1, for 1 of the 2 cases\.`, True: "a case crashes", False: "each"},
		{Pattern: `^The search has only begun`, True: "begun", False: "searching"},
		{Pattern: `^No setting has been checked yet\. The search's best so far`, True: "searching", False: "met"},

		{Pattern: `^There, in [\d,]+ games? that the search never saw, `, True: "objective", False: "searching"},
		{Pattern: ` That proves every goal\.$`, True: "met", False: "objective"},
		{Pattern: ` Over the 2 cases, a goal is given at its worst, .* That proves every goal\.$`, True: "across", False: "one case missed"},
		{Pattern: ` So it misses the goal for `, True: "missed", False: "on the bound"},
		{Pattern: ` The goal is undecided for `, True: "on the bound", False: "missed"},
		{Pattern: `^That is today's setting, so nothing need change\.$`, True: "start meets", False: "start misses"},
		{Pattern: `^That is today's setting: none of the others that were checked is proved better\.$`, True: "start is best", False: "start is beaten"},
		{Pattern: `^At today's setting, #\d, player's score is [^a-z]+ to [^a-z]+$`, True: "start misses", False: "start meets"},
		{Pattern: `^At today's setting, .* The gain in player's score is \+`, True: "start is beaten", False: "start is best"},
		{Pattern: `^That keeps every value under near\.$`, True: "near stays", False: "near moves"},
		{Pattern: `^Of the keys under near, that changes bonus from 0 to 0.2\.$`, True: "near moves", False: "near stays"},

		{Pattern: `^The budget ran out with the goals undecided\. If further games`, True: "too few games", False: "missed"},
		{Pattern: `^The search had fewer than 100 games for each key`, True: "starved", False: "too few games"},
		{Pattern: `^The file's where allowed no setting that was drawn at `, True: "left out", False: "narrowed"},
		{Pattern: `^Part of \[balance\]'s require is not applied`, True: "unprovable require", False: "provable require"},
		{Pattern: `^Some settings are refused`, True: "refused", False: "crashes"},
		{Pattern: `^Play failed in `, True: "crashes", False: "refused"},
		{Pattern: `^No setting that was tried could be played at `, True: "a case crashes", False: "crashes"},
		{Pattern: `^This run is unfinished`, True: "searching", False: "starved"},
		{Pattern: `^Code that has since changed played`, True: "stale", False: "played again"},
		{Pattern: `^tuned.toml names the variables under env, but lacks their values`, True: "env", False: "no env"},
	})
}

// fromTheGamesOf answers a brief with only the games of another, as a stopped run is reported.
func fromTheGamesOf(t *testing.T, played, asked string) *answer.Answer {
	b := testkit.NewBench(t)
	b.Play("tune", played)
	b.Workers = 0
	return b.Play("tune", asked)
}

// withNewCode answers a brief again, after its policy was edited.
func withNewCode(t *testing.T, reuseStale bool) *answer.Answer {
	b := testkit.NewBench(t)
	b.Play("tune", briefs["met"])
	b.Host = &engine.Host{Games: testkit.Games("edited")}
	b.Reuse = journal.Reuse{Stale: reuseStale}
	return b.Play("tune", briefs["met"])
}

// ofAProgram tunes a game that is a command, with more lines under [external].
func ofAProgram(t *testing.T, lines string) *answer.Answer {
	b := testkit.NewBench(t)
	b.Host = &engine.Host{Dir: t.TempDir()}
	return b.Play("tune", `game = "external"
[external]
command = ["sh", "-c", "test $(({seed} % 4)) -lt {x} && echo winner=a || echo winner=b"]
protocol = "once"
sides = ["a", "b"]
`+lines+"[grid]\nx = [1, 2]\n[tune]\nmaximize = 'score'\nbudget = 20")
}
