package audit_test

import (
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/testkit"
)

// ladder ends a file with a ladder on which weak and strong are plain with these skills.
func ladder(rungs, weak, strong, budget string) string {
	return "[audit]\nladder = " + rungs + "\nbudget = " + budget +
		"\n[variants.weak]\npolicy = 'plain'\nparams.skill = " + weak + "\n[variants.strong]\npolicy = 'plain'\nparams.skill = " + strong
}

// dip has a ladder on which a gains 30 points on the second rung, and none on the third.
const dip = "[audit]\nbudget = 20_000\nladder.a = ['plain', 'strong', 'best']\nladder.b = ['plain', 'odd', 'best']\n" +
	"[variants.strong]\npolicy = 'plain'\nparams.skill = 30\n"

const crashing = "on_error = 'count'\n"

// cases have known truths. A check must pass just where the verdict is to be holds.
var cases = map[string]struct{ file, verdict string }{
	"skill cancels out":       {pair("1") + twoRungs + "budget = 20_000", "holds"},
	"a level top":             {pair("1") + ladder("['weak', 'strong']", "10", "10", "20_000"), "holds"},
	"a last step in doubt":    {pair("1") + ladder("['weak', 'strong']", "45", "46", "800"), "holds"},
	"three steps":             {pair("1") + ladder("['plain', 'weak', 'strong']", "5", "25", "20_000"), "holds"},
	"skill favours one side":  {pair("3") + twoRungs + "budget = 5000", "fragile"},
	"an equal rung":           {pair("1") + "[audit]\nladder = ['plain', 'odd']\nbudget = 40_000", "untested"},
	"a weaker rung":           {pair("1") + "[agents]\na = 'good'\nb = 'good'\n[audit]\nladder = ['good', 'plain']\nbudget = 20_000", "untested"},
	"one side weaker":         {pair("-1") + "[audit]\nladder = 'best'\ntolerance = 0.1\nbudget = 20_000", "fragile"},
	"given the top":           {pair("1") + "[agents]\na = 'good'\nb = 'good'\n" + twoRungs + "budget = 400", "untested"},
	"a sure win":              {pair("10") + "[agents]\na = 'good'\n[audit]\nladder.a = ['good', 'best']\nbudget = 5000", "untested"},
	"a gain too small to see": {pair("1") + ladder("'weak'", "1", "1", "700"), "undecided"},
	"few games":               {pair("1") + "[audit]\nladder = ['plain', 'odd']\nbudget = 400", "undecided"},
	"a rout in few games":     {pair("1") + ladder("['plain', 'strong']", "0", "50", "60"), "undecided"},
	"two games":               {pair("1") + twoRungs + "budget = 2", "undecided"},
	"an idle move":            {"game = 'waving'\n[audit]\nefforts = 1\nbudget = 10_000", "holds"},
	"moves":                   {"game = 'searched'\n[audit]\nbudget = 20_000", "holds"},
	"some crash":              {crashing + pair("1") + "crashes = 8\n[audit]\nladder = 'good'\nbudget = 9000", "undecided"},
	"all crash":               {crashing + pair("1") + "crashes = 100\n[audit]\nladder = 'good'\nbudget = 100", "undecided"},
	"a dip on the way up":     {pair("1") + dip, "fragile"},
	"a dip, off the ladder":   {pair("1") + "[agents]\na = 'odd'\nb = 'odd'\n" + dip, "holds"},
	"a weak rung below":       {pair("1") + "[agents]\na = 'good'\nb = 'good'\n[audit]\nbudget = 20_000\nladder.a = ['weak', 'good', 'best']\nladder.b = ['plain', 'good', 'best']\n[variants.weak]\npolicy = 'plain'\nparams.skill = -20", "holds"},
	"search in the dark":      {"game = 'secret'\ngrid.lever = 3\n[audit]\nefforts = 10\nbudget = 2000", "fragile"},
	"search in the open":      {"game = 'waving'\ngrid.lever = 3\n[audit]\nefforts = 10\nbudget = 2000", "fragile"},
	"two cells":               {pair("[1, 4]") + twoRungs + "budget = 20_000", "fragile"},
}

func TestSentences(t *testing.T) {
	answers := map[string]*answer.Answer{}
	for name, c := range cases {
		a := newBench(t).Play("audit", c.file)
		answers[name] = a
		failure := a.CheckFailure()
		if (failure == "") != (c.verdict == "holds") || failure != "" && !strings.Contains(failure, c.verdict) {
			t.Errorf("%s: the verdict should be %s, but the check gives %q: %q", name, c.verdict, failure, a.Findings)
		}
	}
	const (
		result  = `^(In cell .*, t|T)he result `
		holds   = result + `holds only as far as .*, where `
		figures = `: \w+ scores [\d.]+% as given \(.*\) and [\d.]+% on the top rung \(.*\), a change of .* against a tolerance of `
		detail  = `^(In cell \d+, )?(?i)`
	)
	testkit.CheckSentences(t, answers, []testkit.Sentence{
		{Pattern: holds + `skill still pays` + figures, True: "skill cancels out", False: "a level top"},
		{Pattern: holds + `the last step gains at most 5 points` + figures, True: "a level top", False: "three steps"},
		{Pattern: holds + `skill may still pay` + figures, True: "a last step in doubt", False: "a level top"},
		{Pattern: result + `is fragile` + figures, True: "skill favours one side", False: "some crash"},
		{Pattern: result + `is fragile: a scores .* on rung 2 \(strong v odd\), a change of \+`, True: "a dip on the way up", False: "a weak rung below"},
		{Pattern: result + `holds at best, where skill still pays, but not on rung 2` + figures, True: "a dip, off the ladder", False: "a weak rung below"},
		{Pattern: holds, True: "a weak rung below", False: "a dip, off the ladder"},
		{Pattern: result + `is undecided` + figures, True: "some crash", False: "skill favours one side"},
		{Pattern: result + `is undecided: no deal was finished`, True: "all crash", False: "some crash"},
		{Pattern: result + `is undecided: the top rung .* keeps the score within 5 points, but is not yet proved better`, True: "a gain too small to see", False: "few games"},
		{Pattern: result + `is untested: the agents given are the top rung`, True: "given the top", False: "an equal rung"},
		{Pattern: result + `is untested: the top rung is weaker, since \w loses .* from good to plain`, True: "a weaker rung", False: "an equal rung"},
		{Pattern: result + `is untested: no side gains more than 5 points`, True: "a sure win", False: "a rout in few games"},
		{Pattern: `^The result was audited in 2 cells: in 1 it is fragile; in 1 it holds only as far as the top rung`, True: "two cells", False: "skill favours one side"},
		{Pattern: `^If further games go as these did, --games \d+ would settle (it|\d more cell)`, True: "few games", False: "some crash"},
		{Pattern: detail + `alone on the top rung, \w gains`, True: "skill cancels out", False: "an equal rung"},
		{Pattern: detail + `in one step up the ladder, \w gains`, True: "three steps", False: "a level top"},
		{Pattern: detail + `without \w+, a loses`, True: "moves", False: "an idle move"},

		{Pattern: `^There is no ladder for b,`, True: "a sure win", False: "skill cancels out"},
		{Pattern: `^The top rung is not proved better play than the agents given in cell 1\.`, True: "one side weaker", False: "skill favours one side"},
		{Pattern: `^This game has hidden information, and search `, True: "search in the dark", False: "search in the open"},
		{Pattern: `^More games are unlikely to settle cell 1,`, True: "some crash", False: "few games"},
		{Pattern: `^The ladder is out of order in cell 1: \w loses`, True: "a weaker rung", False: "an equal rung"},
		{Pattern: `^The budget left no games`, True: "two games", False: "few games"},
	}, testkit.OverviewSentences...)

	// Too few games prove nothing, and must not be taken to show that there is nothing.
	newBench(t).Says(answers["a rout in few games"], "!No side", "!no side", "!No step")
}
