package explain_test

import (
	"fmt"
	"os/exec"
	"strconv"
	"testing"
	"testing/fstest"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/sim"
)

// cards is a game of chance, in which every parameter is a percentage. Half of all hands have
// the dragon. The rat comes with it as often as together says, and otherwise without it.
func cards(name string, change func(*sim.Info)) *sim.Binding {
	info := sim.Info{
		Name: name, Sides: []sim.Side{{Name: "a"}, {Name: "b"}}, Ends: []string{"over"}, Metrics: []sim.Metric{{Name: "fun"}},
		Facts: []sim.Fact{{Name: "hand", Dealt: true}},
		Params: []sim.Param{
			sim.Int("dragon", 0, -40, 40, "what it adds"), sim.Int("rat", 0, -40, 40, "likewise"), sim.Int("together", 50, 0, 100, ""),
			sim.Int("crash", 0, 0, 100, "of the games that the rat loses"), sim.Int("fixed", 0, 0, 100, "of hands, which are a pawn"),
			sim.Int("serial", 0, 0, 100, "of hands, which also have a card of their own"),
		},
	}
	change(&info)
	return sim.Bind(sim.Game[int, int]{
		Info: info, Source: fstest.MapFS{}, Moves: func(_ *int, buf []int) []int { return append(buf, 0) },
		New: func(v sim.Values) (sim.Loop[int, int], error) {
			return func(p *sim.Play[int, int]) sim.Result {
				happens := func(percent int) bool { return p.Rand.IntN(100) < percent }
				dragon := happens(50)
				rat := dragon == happens(v.Int("together"))
				if happens(v.Int("fixed")) {
					dragon, rat = false, false
					p.Story.Fact(0, "pawn")
				}
				if happens(v.Int("serial")) {
					p.Story.Fact(0, strconv.Itoa(p.Rand.IntN(1e9)))
				}
				chance := 50
				if dragon {
					p.Story.Fact(0, "dragon")
					chance += v.Int("dragon")
				}
				if rat {
					p.Story.Fact(0, "rat")
					chance += v.Int("rat")
				}
				switch {
				case info.NoWinners:
					return sim.Result{}
				case happens(chance):
					return sim.Result{Winners: sim.Only(0)}
				case rat && happens(v.Int("crash")):
					panic("bitten")
				}
				return sim.Result{Winners: sim.Only(1)}
			}, nil
		},
	})
}

func playCards(t *testing.T, game string, games int, grid string) *answer.Answer {
	b := testkit.NewBench(t)
	b.Host = &engine.Host{Games: []*sim.Binding{
		cards("cards", func(*sim.Info) {}),
		cards("patience", func(info *sim.Info) { info.NoWinners = true }),
		cards("mute", func(info *sim.Info) { info.Facts = append(info.Facts, sim.Fact{Name: "opening"}) }),
	}}
	return b.Play("explain", fmt.Sprintf("game = %q\ngames_per_cell = %d\non_error = 'count'\n[grid]\n%s", game, games, grid))
}

const dealtTogether = "dragon = 30\nrat = -10\ntogether = 90"

func TestSentences(t *testing.T) {
	needShell(t)
	cases := map[string]*answer.Answer{
		"dealt apart":            playCards(t, "cards", 5000, "dragon = 30\nrat = -10"),
		"dealt together":         playCards(t, "cards", 40_000, dealtTogether),
		"always together":        playCards(t, "cards", 2000, "dragon = 30\ntogether = 100"),
		"an idle companion":      playCards(t, "cards", 10_000, "dragon = 30\ntogether = 90"),
		"nothing matters":        playCards(t, "cards", 2000, ""),
		"the rat's losses crash": playCards(t, "cards", 5000, "crash = 50"),
		"both ways":              playCards(t, "cards", 2000, "dragon = [40, 30, -30]"),
		"one cell of two":        playCards(t, "cards", 2000, "dragon = [30, 0]"),
		"one hand":               playCards(t, "cards", 100, "fixed = 100"),
		"many cards":             playCards(t, "cards", 1100, "serial = 100"),
		"nobody wins":            playCards(t, "patience", 100, ""),
		"a fact is not told":     playCards(t, "mute", 100, ""),
		"only events":            newBench(t, nil).Play("explain", file(3, "")),
		"nothing finishes":       newBench(t, nil).Play("explain", file(3, "rain = 1_000_001")),
		"a misspelt event":       testkit.NewBench(t).Play("explain", printing("bom")),
		"a well spelt event":     testkit.NewBench(t).Play("explain", printing("boom")),
	}
	const gap = `, a scores [\d.]+ points \([\d.]+ to [\d.]+\) `
	const scores = ` than without: [\d.]+% against [\d.]+%\.`
	testkit.CheckSentences(t, cases, []testkit.Sentence{
		{Pattern: `^(In cell .*, w|W)ith hand = dragon` + gap + `more` + scores, True: "dealt apart", False: "nothing matters"},
		{Pattern: `^With hand = rat` + gap + `(more|less)` + scores + `$`, True: "dealt apart", False: "dealt together"},
		{Pattern: `^With hand = rat` + gap + `(more|less)`, True: "dealt apart", False: "the rat's losses crash"},
		{Pattern: `^With hand = dragon` + gap + `more than without, in games that are alike in hand = rat\.$`, True: "dealt together", False: "always together"},
		{Pattern: `^With hand = rat` + gap + `\w+ than without, in games that are alike in hand = dragon\.$`, True: "dealt together", False: "an idle companion"},
		{Pattern: ` It cannot be told apart from hand = \w+\.$`, True: "always together", False: "dealt together"},
		{Pattern: ` It goes the same way in 1 other cell, and the opposite way in 1\.$`, True: "both ways", False: "one cell of two"},
		{Pattern: `^No value of any fact is proved to go with a higher or lower score for a\.`, True: "nothing matters", False: "dealt apart"},
		{Pattern: `^No game with a value has a like game without it`, True: "one hand", False: "nothing matters"},
		{Pattern: `^Nobody wins this game`, True: "nobody wins", False: "one hand"},
		{Pattern: `^In \d+ finished games, the event \w+ happened at a rate of`, True: "only events", False: "nothing finishes"},
		{Pattern: `^There is nothing to explain`, True: "nothing finishes", False: "only events"},

		{Pattern: `^The fact hand has more than 1,000 distinct values`, True: "many cards", False: "nothing matters"},
		{Pattern: `^No game gave the fact \w+ a value`, True: "a fact is not told", False: "many cards"},
		{Pattern: `^No game had the event boom`, True: "a misspelt event", False: "a well spelt event"},
	}, testkit.OverviewSentences...)
}

func needShell(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
}

// printing is an external game that declares the event boom, and tells another.
func printing(event string) string {
	return fmt.Sprintf(`game = "external"
games_per_cell = 2
[external]
protocol = "once"
command = ["sh", "-c", 'echo "$0"', '{{"winner": "a", "events": [{{"event": %q, "turn": 1}}]}}', "{seed}"]
sides = ["a", "b"]
events = ["boom"]`, event)
}

func TestACardGetsNoCreditForOneThatItComesWith(t *testing.T) {
	_, rows := testkit.ReadCSV(t, csvOf(t, playCards(t, "cards", 20_000, dealtTogether), "splits.csv"))
	if len(rows) != 2 {
		t.Fatal(rows)
	}
	for _, row := range rows {
		truth := map[string]float64{"dragon": 0.3, "rat": -0.1}[row["value"]]
		low, _ := strconv.ParseFloat(row["lift_low"], 64)
		high, _ := strconv.ParseFloat(row["lift_high"], 64)
		if low > truth || high < truth || low*high <= 0 {
			t.Errorf("the lift is %v, but the row is %v", truth, row)
		}
	}
}

func TestGoldenAnswers(t *testing.T) {
	testkit.Golden(t, "together", playCards(t, "cards", 5000, dealtTogether))
	testkit.Golden(t, "march", newBench(t, shoes).Play("explain", file(100, "steps = [1, 2]")))
}
