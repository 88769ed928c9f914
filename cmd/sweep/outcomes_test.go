package main

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"sweep/cmd/sweep/cli"
	"sweep/sim"
)

// cardGame draws a card from 0 to 9 for four sides. The card's winners are given,
// the metric `odd` applies only to odd cards, and cards below panic_below panic.
func cardGame(declare func(*sim.Info), winners [10]sim.Sides) *sim.Binding {
	game := sim.Game[int, int]{
		Info: sim.Info{
			Name:    "card",
			Sides:   []sim.Side{{Name: "n"}, {Name: "e"}, {Name: "s"}, {Name: "w"}},
			Params:  []sim.Param{sim.Int("panic_below", 0, 0, 10, ""), sim.Int("top", 9, 0, 1000, "")},
			Ends:    []string{"drawn"},
			Metrics: []sim.Metric{{Name: "card"}, {Name: "odd"}},
			Length:  "odd",
		},
		Source: fstest.MapFS{},
		Moves:  func(_ *int, buf []int) []int { return append(buf, 0) },
		New: func(settings sim.Values) (sim.Loop[int, int], error) {
			return func(p *sim.Play[int, int]) sim.Result {
				card := p.Rand.IntN(10)
				if card < settings.Int("panic_below") {
					panic("dropped the cards")
				}
				p.Metrics[0], p.Metrics[1] = int64(card), int64(card)
				if card%2 == 0 {
					p.Metrics[1] = sim.Null
				}
				return sim.Result{Winners: winners[card]}
			}, nil
		},
	}
	declare(&game.Info)
	return sim.Bind(game)
}

const (
	north, east, south, west sim.Sides = 1, 2, 4, 8
	everybody                          = north | east | south | west
)

func asDeclared(*sim.Info) {}

// A cardTable runs commands on one experiment in a card game.
type cardTable struct {
	bench
	game *sim.Binding
}

func newCardTable(t *testing.T, game *sim.Binding, rest string) cardTable {
	return cardTable{newBench(t, "game = 'card'\ngames_per_cell = 400\n"+rest), game}
}

func (c cardTable) sweep(args ...string) output {
	var stdout, stderr lockedBuffer
	status := cli.Run(context.Background(), args, strings.NewReader(""), &stdout, &stderr, c.game)
	return output{stdout.String(), stderr.String(), status}
}

func (c cardTable) run(flags ...string) output {
	return c.sweep(append([]string{"run", c.file, "--out", c.out, "--no-plots"}, flags...)...)
}

func (c cardTable) rows(t *testing.T, file string) []row {
	return parseCSV(t, readFile(t, c.out, file))
}

// cards returns how often each card came up, and the first game that had it.
func (c cardTable) cards(t *testing.T) (count [10]int, first [10]string) {
	for _, game := range c.rows(t, "games.csv") {
		if game["card"] == "" {
			continue
		}
		card := int(game.number(t, "card"))
		count[card]++
		if first[card] == "" {
			first[card] = game["game"]
		}
	}
	return count, first
}

func (r row) near(t *testing.T, column string, want float64) {
	t.Helper()
	if got := r.number(t, column); math.Abs(got-want) > 1e-5 {
		t.Errorf("%s is %v, want %v", column, got, want)
	}
}

func TestTeamsWinTogether(t *testing.T) {
	t.Parallel()
	partners := func(info *sim.Info) {
		info.Teams = []sim.Team{{Name: "ns", Sides: []string{"n", "s"}}, {Name: "ew", Sides: []string{"e", "w"}}}
	}
	ew := east | west
	c := newCardTable(t, cardGame(partners, [10]sim.Sides{north | south, south, 0, everybody, ew, ew, ew, ew, ew, ew}), "")
	c.run("--per-game").want(t, 0)
	count, first := c.cards(t)
	wins, draws := count[0]+count[1], count[2]+count[3]
	summary := c.rows(t, "summary.csv")[0]
	summary.columns(t, fmt.Sprint("wins=", wins), fmt.Sprint("draws=", draws), fmt.Sprint("wins_s=", wins), fmt.Sprint("wins_w=", 400-wins-draws))
	summary.near(t, "score", (float64(wins)+float64(draws)/2)/400)
	for card, want := range map[int]string{0: "n + s", 1: "n + s", 2: "draw", 3: "draw", 4: "e + w"} {
		number, _ := strconv.Atoi(first[card])
		c.rows(t, "games.csv")[number-1].columns(t, "winner="+want)
	}
	c.sweep("replay", c.out, "--game", first[1]).want(t, 0).prints(t, "Game over: ns wins (drawn)")
	c.sweep("replay", c.out, "--game", first[3]).want(t, 0).prints(t, "a draw between ns and ew")
}

func TestACooperativeGameThatIsNotWonIsLost(t *testing.T) {
	t.Parallel()
	winners := [10]sim.Sides{everybody}
	c := newCardTable(t, cardGame(asDeclared, winners), "")
	if o := c.run().want(t, 0); !strings.Contains(o.stdout+o.stderr, "No side ever won alone") {
		t.Errorf("nothing suggests teams:\n%s%s", o.stdout, o.stderr)
	}

	// The games that were stored without the team cannot be reused.
	c.game = cardGame(func(info *sim.Info) { info.Teams = []sim.Team{{Name: "crew", Sides: []string{"n", "e", "s", "w"}}} }, winners)
	if o := c.run().want(t, 0); strings.Contains(o.stdout+o.stderr, "No side ever won alone") {
		t.Errorf("teams are still suggested:\n%s%s", o.stdout, o.stderr)
	}
	summary := c.rows(t, "summary.csv")[0]
	c.run("--per-game").want(t, 0)
	count, first := c.cards(t)
	summary.columns(t, fmt.Sprint("wins=", count[0]), "draws=0")
	summary.near(t, "score", float64(count[0])/400)
	c.sweep("replay", c.out, "--game", first[5]).want(t, 0).prints(t, "Game over: crew loses")
}

func TestAGameWithNoWinnersHasOnlyMetrics(t *testing.T) {
	t.Parallel()
	c := newCardTable(t, cardGame(func(info *sim.Info) { info.NoWinners = true }, [10]sim.Sides{}), "")
	c.run("--per-game").want(t, 0)
	c.rows(t, "summary.csv")[0].columns(t, "games=400", "wins=", "draws=", "win_rate=", "score=", "score_high=", "wins_n=", "score_n=", "card_max=9")
	c.rows(t, "games.csv")[0].columns(t, "winner=")
	c.sweep("replay", c.out).want(t, 0).prints(t, "Game over (drawn), card ")
}

func TestANullMetricIsLeftOutOfItsOwnFigures(t *testing.T) {
	t.Parallel()
	c := newCardTable(t, cardGame(asDeclared, [10]sim.Sides{north}), "")
	c.run("--per-game").want(t, 0)
	count, first := c.cards(t)
	var games, sum int
	for card := 1; card < 10; card += 2 {
		games += count[card]
		sum += card * count[card]
	}
	summary := c.rows(t, "summary.csv")[0]
	summary.near(t, "odd_mean", float64(sum)/float64(games))
	summary.columns(t, "odd_min=1", "card_min=0", "shortest_game="+first[1], "longest_game="+first[9])
	number, _ := strconv.Atoi(first[2])
	c.rows(t, "games.csv")[number-1].columns(t, "odd=")
	c.sweep("replay", c.out, "--game", first[2], "--format", "json").want(t, 0).prints(t, `"card":2,"odd":null`)
}

func TestAGameThatPassesItsLimitsStopsTheRun(t *testing.T) {
	t.Parallel()
	game := cardGame(func(info *sim.Info) {
		info.Limits = map[string]sim.Limits{"odd": {Low: sim.IntValue(1), High: sim.TextValue("top")}}
	}, [10]sim.Sides{north})
	c := newCardTable(t, game, "on_error = 'count'")
	c.run().want(t, 0)
	c.run("--set", "top=8").want(t, 1, "the metric odd is 9, outside its limits of 1 to 8")
	c.run("--set", "top=0").want(t, 2, "the limits of odd: the least value, 1, is above the greatest, 0")
}

func TestCrashesAreCountedAndLeftOutOfRates(t *testing.T) {
	t.Parallel()
	game := cardGame(asDeclared, [10]sim.Sides{8: north, 9: north, 7: east})
	c := newCardTable(t, game, "on_error = 'count'\ngrid.panic_below = [0, 4, 10]")
	o := c.run("--per-game", "--workers", "1").want(t, 0)
	var crashed []string
	var wins int
	for _, game := range c.rows(t, "games.csv")[:400] {
		if game.number(t, "card") < 4 {
			crashed = append(crashed, game["game"])
		} else if game["winner"] == "n" {
			wins++
		}
	}
	rows := c.rows(t, "summary.csv")
	rows[0].columns(t, "end_error=0", "first_error=")
	rows[1].columns(t, "games=400", fmt.Sprint("end_error=", len(crashed)), "first_error="+crashed[0], "card_min=4")
	rows[1].near(t, "win_rate", float64(wins)/float64(400-len(crashed)))
	rows[2].columns(t, "games=400", "end_error=400", "win_rate=", "score=", "card_mean=")
	c.rows(t, "games.csv")[800].columns(t, "reason=error", "winner=", "card=")

	said := strings.Join(strings.Fields(o.stdout+o.stderr), " ")
	for _, want := range []string{
		fmt.Sprintf("%d of 1,200 games crashed (end_error)", 400+len(crashed)), "In 1 cell every game crashed.",
		"crashes.csv lists up to 100 of each cell. The first is in cell 2", "panic: dropped the cards", "--cell 2 --game " + crashed[0],
	} {
		if !strings.Contains(said, want) {
			t.Errorf("the run does not say %q:\n%s", want, said)
		}
	}
	for i, listed := range c.rows(t, "crashes.csv")[:100] {
		listed.columns(t, "cell=2", "game="+crashed[i])
	}
	c.sweep("replay", c.out, "--cell", "2", "--game", crashed[1]).want(t, 1, "panic: dropped the cards", "outcomes_test.go")

	one := readFile(t, c.out, "summary.csv")
	c.run("--workers", "3", "--fresh").want(t, 0)
	if three := readFile(t, c.out, "summary.csv"); three != one {
		t.Errorf("one worker gave\n%s\nand three\n%s", one, three)
	}
}

func TestCountingCrashesChangesNoGamesIdentity(t *testing.T) {
	t.Parallel()
	c := newCardTable(t, cardGame(asDeclared, [10]sim.Sides{north}), "")
	stopping := readFile(t, c.file)
	c.run().want(t, 0)
	stored := journalLines(c.out)
	writeFile(t, c.dir, "x.toml", stopping+"on_error = 'count'")
	c.run().want(t, 0)
	if journalLines(c.out) != stored {
		t.Error("the games were played again")
	}
	c.run("--set", "panic_below=1").want(t, 0)
	writeFile(t, c.dir, "x.toml", stopping)
	c.run("--set", "panic_below=1").want(t, 1, "dropped the cards", "in an earlier run")
}

func TestAGamesOwnEndingCalledErrorKeepsItsName(t *testing.T) {
	t.Parallel()
	game := cardGame(func(info *sim.Info) { info.Ends = []string{"error"} }, [10]sim.Sides{north})
	c := newCardTable(t, game, "on_error = 'count'\ngrid.panic_below = [0, 10]")
	c.run().want(t, 0)
	rows := c.rows(t, "summary.csv")
	rows[0].columns(t, "end_error=400", "end_sweep_error=0")
	rows[1].columns(t, "end_error=0", "end_sweep_error=400", "first_sweep_error=1")
}
