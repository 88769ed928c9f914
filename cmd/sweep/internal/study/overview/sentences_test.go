package overview_test

import (
	"regexp"
	"slices"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/cmd/sweep/internal/testkit"
)

const coin = "game = 'coin'\ngames_per_cell = 100\n"

// begin returns what the overview alone says of a run, after any change to its rows.
func begin(b *testkit.Bench, file string, change func(*summary.Summary)) (v *overview.View, a *answer.Answer) {
	b.Helper()
	err := b.With(b.Context(), "run", file, func(s study.Study, games *study.Evaluator) error {
		run, err := s.Run(b.Context(), games)
		if err != nil {
			return err
		}
		if change != nil {
			change(run.Cells.Summary)
		}
		v = overview.NewView(run.Cells.Summary)
		a = v.Begin(games)
		v.WarnOfIdleKeys(a)
		return nil
	})
	if err != nil {
		b.Fatal(err)
	}
	return v, a
}

var sentences = []testkit.Sentence{
	{Pattern: `^This run is unfinished, .* in 1 of 2 cells`, True: "a cell not played", False: "every cell stored"},
	{Pattern: `^Code that has since changed played games in 1 cell`, True: "stale", False: "every cell stored"},
	{Pattern: `^A bot forfeited \d+ games`, True: "a flaky bot", False: "a sound bot"},
	{Pattern: `^\d+ of \d+ games crashed`, True: "some crash", False: "none crash"},
	{Pattern: `In 1 cell every game crashed`, True: "all of one cell crash", False: "some crash"},
	{Pattern: `^No side ever won alone`, True: "all drawn", False: "nearly all drawn"},
	{Pattern: `^No side ever won alone`, True: "all drawn", False: "a few drawn"},
	{Pattern: `^\w+ changed no game`, True: "a key that is never read", False: "a key that moves only a metric"},
	{Pattern: `^\w+ changed no game`, True: "a key that is never read", False: "too few games to differ"},
}

func TestEverySentenceHasACaseInWhichItIsFalse(t *testing.T) {
	bots := "games_per_cell = 12" + testkit.FlakyBots(t)
	const crashes = "game = 'pairs'\ngames_per_cell = 100\non_error = 'count'\n"
	cases := map[string]*answer.Answer{}
	for name, file := range map[string]string{
		"a flaky bot":                    bots + "agents.a = 'flaky'",
		"a sound bot":                    bots + "agents.a = 'sound'",
		"some crash":                     crashes + "grid.crash = 0.9",
		"none crash":                     crashes,
		"all of one cell crash":          crashes + "grid.crash = [0, 1]",
		"all drawn":                      coin + "grid.tilt = 1",
		"nearly all drawn":               coin + "grid.tilt = 0.9",
		"a few drawn":                    "game = 'coin'\ngames_per_cell = 5\ngrid.tilt = 1",
		"a key that is never read":       coin + "grid.idle = [1, 2]",
		"a key that moves only a metric": "game = 'raffle'\ngames_per_cell = 100\ngrid.length = [10, 30]",
		"too few games to differ":        "game = 'coin'\ngames_per_cell = 2\ngrid.bonus = [0, 0.01]",
	} {
		_, cases[name] = begin(testkit.NewBench(t), file, nil)
	}
	b := testkit.NewBench(t)
	_, cases["stale"] = begin(b, coin, func(s *summary.Summary) { s.Rows[0].Stale = true })
	b.Workers = 0
	_, cases["every cell stored"] = begin(b, coin, nil)
	_, cases["a cell not played"] = begin(b, coin+"grid.bonus = [0, 0.1]", nil)
	testkit.CheckSentences(t, cases, sentences)

	// Studies rely on the shared list having just these.
	var warnings []string
	for _, a := range cases {
		warnings = append(warnings, a.WarningTexts("out")...)
	}
	for _, pattern := range testkit.OverviewSentences {
		matches := regexp.MustCompile(pattern).MatchString
		if !slices.ContainsFunc(warnings, matches) {
			t.Errorf("nothing matches the shared pattern %q", pattern)
		}
		warnings = slices.DeleteFunc(warnings, matches)
	}
	if len(warnings) > 0 {
		t.Errorf("no shared pattern matches %q", warnings)
	}
}

func TestAStudyGetsOnlyWhatItAsksFor(t *testing.T) {
	v, a := begin(testkit.NewBench(t), coin+"grid = { bonus = [0, 0.2], tilt = [0, 0.2] }", nil)
	if len(a.Tables) != 1 || !a.Cells.OmitRates || !a.Cells.OmitEffects {
		t.Errorf("it begins with %d tables, and %+v", len(a.Tables), a.Cells)
	}
	v.ListEffects(a)
	v.DrawEffects(a)
	v.DrawRates(a)
	if len(a.Tables) != 2 || a.Tables[1].File != "effects.csv" || a.Cells.OmitRates || a.Cells.OmitEffects {
		t.Errorf("it ends with %d tables, and %+v", len(a.Tables), a.Cells)
	}
}

func TestCellsThatStoppedEarlyGetNoSecondInterval(t *testing.T) {
	interval := regexp.MustCompile(`±|\d to \d|intervals`)
	for _, file := range []string{coin + "grid = { bonus = [0, 0.2], tilt = [0, 0.2] }", "game = 'raffle'\ngames_per_cell = 100"} {
		for _, sequential := range []bool{false, true} {
			_, a := begin(testkit.NewBench(t), file, func(s *summary.Summary) { s.Sequential = sequential })
			var shown []string
			for _, s := range a.Appendix() {
				shown = append(append(shown, s.Heading), slices.Concat(s.Grid.Rows...)...)
			}
			if slices.ContainsFunc(shown, interval.MatchString) == sequential {
				t.Errorf("with sequential %v, it shows %q", sequential, shown)
			}
		}
	}
}

func TestTheTerminalsTables(t *testing.T) {
	const many = "{ from = 0, to = 0.49, step = 0.01 }"
	for file, phrases := range map[string][]string{
		"game = 'coin'\ngames_per_cell = 5000\ngrid = { tilt = [0, 0.002], bonus = [0, 0.2] }": {`tilt \ bonus`},

		coin + "grid.bonus = " + many:                                   {"The 12 cells nearest 50%", "summary.csv has all 50 cells."},
		"game = 'solitaire'\ngames_per_cell = 20\ngrid.stall = " + many: {"The lowest and highest cells by mean turns", "!win rate"},
		"game = 'raffle'\ngames_per_cell = 100":                         {"north score | east score | south score | west score"},
		"game = 'pairs'\ngames_per_cell = 100":                          {"north win rate", "!east score"},
	} {
		b := testkit.NewBench(t)
		v, a := begin(b, file, nil)
		a.Brief = []answer.Part{v.Brief()}
		b.Says(a, phrases...)
	}
}
