package roster_test

import (
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/study/diff"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/cmd/sweep/internal/testkit/decks"
)

const (
	// In these the deck glass seems strong, and only because its losses crash.
	broken = decks.File + "['glass', 'oak', 'elm']\non_error = 'count'\ngrid.crash = 0.6\n"
	grid   = "game = 'decks'\ngames_per_cell = 500\ngrid.first.deck = ['oak', 'elm+10']\n"
)

var runs = map[string]string{
	"uneven":             games + uneven,
	"equal":              games + equal,
	"twelve equal":       "games_per_cell = 50\n" + decks.File + "['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j', 'k', 'l']",
	"broken":             games + broken,
	"broken and weak":    games + decks.File + "['glass', 'oak+30', 'elm+30', 'fir+30', 'ash+15']\non_error = 'count'\ngrid.crash = 0.6",
	"one strong":         "games_per_cell = 50\n" + decks.File + "['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h+10']",
	"an edge":            games + equal + "grid.edge = 20",
	"the second's edge":  games + equal + "grid.edge = -20",
	"a ring":             games + ring,
	"a ring in one cell": games + decks.File + "['fire', 'water', 'forest']\ngrid.ring = [0, 20]",
	"a grid of decks":    grid + "grid.second.deck = ['oak', 'elm+10']",
	"a grid of one side": grid + "grid.edge = [0, 20]",
}

var balances = map[string]string{
	"met":            equal + band,
	"missed":         uneven + band,
	"at the edge":    decks.File + "['oak', 'elm+5']\nmax_games = 1000\n" + band,
	"one is met":     decks.File + "['fire', 'water', 'forest']\ngrid.ring = [20, 0]\n" + band,
	"neither is met": decks.File + "['fire', 'water', 'forest']\ngrid.ring = [20, 10]\n" + band,
}

var explanations = map[string]string{
	"idle cards":   games + uneven,
	"a gem":        games + uneven + "grid.gem = 10",
	"a dud":        games + uneven + "grid.dud = 10",
	"losses crash": games + broken + "grid.gem = 2",
}

// The pilot strong gains 15 points, and 30 with the deck combo.
const ladder = "variants.strong = { policy = 'pilot', params.skill = 15 }\nvariants.weak = { policy = 'pilot', params.skill = -5 }\n" +
	"agents = { first = 'pilot', second = 'pilot' }\naudit.budget = 100_000\naudit.ladder = "

var audits = map[string]string{
	"combo turns":   ladder + "['strong']\n" + decks.File + "['combo', 'oak+7', 'elm-5']",
	"all hold":      ladder + "['strong']\n" + uneven,
	"combo gains":   ladder + "['strong']\n" + decks.File + "['combo', 'oak+25']",
	"a weaker rung": ladder + "['weak']\n" + uneven,
	"the same rung": ladder + "['pilot']\n" + uneven,
}

const tunable = decks.File + "['fire', 'water', 'forest+1']\ntune.budget = 200_000\n" + band

var tunes = map[string]string{
	"a ring to undo":    tunable + "grid.ring = { from = 0, to = 40, step = 2 }\ngrid.edge = [0, 5, 10]",
	"a ring for good":   tunable + "grid.ring = { from = 8, to = 40, step = 2 }",
	"glass may shatter": decks.File + "['glass', 'oak']\ntune.budget = 100_000\ngrid.crash = [0, 0.2, 0.5]\n" + band,
}

// sentences has all that the studies say of a roster, besides the overview's warnings.
var sentences = []testkit.Sentence{
	{Pattern: `^In the worst matchup, elm\+10 scores 7\d\S+ \(.*\) against ash-15\.$`, True: "uneven", False: "equal"},
	{Pattern: `^In the worst matchup`, True: "a ring", False: "twelve equal"},
	{Pattern: `^In the worst matchup`, True: "a ring in one cell", False: "broken"},
	{Pattern: `^In the worst matchup that is proved uneven, .* against ash\+15\.$`, True: "broken and weak", False: "broken"},
	{Pattern: `ash\+15 is proved weaker`, True: "broken and weak", False: "broken"},
	{Pattern: `^In the worst matchup,|scored least`, True: "uneven", False: "broken and weak"},
	{Pattern: `^No matchup is proved to be uneven\.$`, True: "an edge", False: "uneven"},
	{Pattern: `^Against the field, elm\+10 scored most, 6.*; ash-15 scored least, [23]`, True: "uneven", False: "a ring"},
	{Pattern: `^Against the field`, True: "one strong", False: "broken"},
	{Pattern: `scored least`, True: "uneven", False: "one strong"},
	{Pattern: `^No name is proved to be stronger or weaker than the field\.$`, True: "a ring", False: "one strong"},
	{Pattern: `^Whoever plays as first has an edge, and scores [67]`, True: "an edge", False: "the second's edge"},
	{Pattern: `^Whoever plays as \w+ has an edge`, True: "the second's edge", False: "uneven"},
	{Pattern: `^There is a ring: (fire beats forest|forest beats water|water beats fire), which beats \w+, which beats \w+\.$`, True: "a ring", False: "uneven"},
	{Pattern: `^There is a ring, with ring=20: `, True: "a ring in one cell", False: "twelve equal"},
	{Pattern: `^This grid sets each deck against each.* \[roster\]`, True: "a grid of decks", False: "a grid of one side"},
	{Pattern: `^Nearest to fair`, True: "a grid of one side", False: "a grid of decks"},

	{Pattern: `^The roster is proved to meet every goal\.$`, True: "met", False: "at the edge"},
	{Pattern: `^The roster is proved to meet every goal, with ring=0\.$`, True: "one is met", False: "neither is met"},
	{Pattern: `^The roster misses a goal: elm\+10 v ash-15 is at 7.*, and the goal for matchup is from 45% to 55%\.$`, True: "missed", False: "at the edge"},
	{Pattern: `^The roster is undecided: `, True: "at the edge", False: "missed"},
	{Pattern: `^No setting is proved to meet every goal\. The nearest is ring=10, where `, True: "neither is met", False: "one is met"},
	{Pattern: `^By goal.*: matchup has 3 met\.$`, True: "met", False: "missed"},
	{Pattern: `^By goal.*: matchup has .*(missed|undecided)\.$`, True: "missed", False: "met"},
	{Pattern: `^At the cap of 1,000 deals a matchup, 1 setting stayed undecided\.`, True: "at the edge", False: "missed"},

	{Pattern: `^A side with drawn = gem scores [\d.]+ points \(.*\) more than it does without\.$`, True: "a gem", False: "a dud"},
	{Pattern: `^A side with drawn = dud scores [\d.]+ points \(.*\) less than it does without\.$`, True: "a dud", False: "a gem"},
	{Pattern: `^A side with`, True: "a dud", False: "losses crash"},
	{Pattern: `^No value is proved to go with a higher or lower score for the side that has it\.$`, True: "idle cards", False: "a dud"},
	{Pattern: `^No finished game had played = rock\.$`, True: "idle cards", False: "uneven"},

	{Pattern: `^With strong on the top rung, and a tolerance of 5 points, of 3 matchups: 3 hold\.$`, True: "all hold", False: "combo turns"},
	{Pattern: `^With strong on the top rung, .*: 1 turns, 1 fragile, 1 holds\.$`, True: "combo turns", False: "combo gains"},
	{Pattern: `^With \w+ on the top rung, .*: 3 untested\.$`, True: "a weaker rung", False: "all hold"},
	{Pattern: `^With \w+ on the top rung, .*: \d (untested|fragile)\.$`, True: "the same rung", False: "all hold"},
	{Pattern: `^The matchup combo v oak\S+ turns: combo goes from 4\d\S+ \(.*\) as given to 5`, True: "combo turns", False: "combo gains"},
	{Pattern: `^The matchup combo v \S+ moves: combo goes from`, True: "combo gains", False: "all hold"},
	{Pattern: `^The top rung is not proved better play than the agents given in these matchups\.`, True: "a weaker rung", False: "all hold"},

	{Pattern: `^The setting in tuned\.toml is proved to meet every goal\.$`, True: "a ring to undo", False: "a ring for good"},
	{Pattern: `^No setting that was checked is proved to meet every goal\. In the nearest, which is in tuned\.toml, \S+ v \S+ is at `, True: "a ring for good", False: "a ring to undo"},
	{Pattern: `^Games crashed or were forfeited at 2 settings, which the search left out\.`, True: "glass may shatter", False: "a ring to undo"},

	{Pattern: `^Of 3 matchups, 1 moved\. The most was fire against forest, from (49|50|51)\S+ to (69|70|71)\S+\.$`, True: "fire gains", False: "the seat gains"},
	{Pattern: `^Of 3 matchups, none is shown to have moved\.$`, True: "the seat gains", False: "fire gains"},
}

func diffOf(t *testing.T, before, after string) *answer.Answer {
	b := decks.NewBench(t)
	d, err := diff.New(b.Play("run", before).Cells.Summary, b.Play("run", after).Cells.Summary, diff.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return d.Answer(false)
}

func TestEverySentenceHasACaseInWhichItIsFalse(t *testing.T) {
	cases := map[string]*answer.Answer{}
	for study, files := range map[string]map[string]string{"run": runs, "balance": balances, "explain": explanations, "audit": audits, "tune": tunes} {
		for name, file := range files {
			cases[name] = decks.NewBench(t).Play(study, file)
		}
	}
	const three = games + decks.File + "['fire', 'oak', 'forest']\n"
	cases["fire gains"] = diffOf(t, three, three+"grid.ring = 20")
	cases["the seat gains"] = diffOf(t, three, three+"grid.edge = 20")
	testkit.CheckSentences(t, cases, sentences, append([]string{`matters most in these games`, `^Between the runs, `, `^Not looked at`}, testkit.OverviewSentences...)...)
}
