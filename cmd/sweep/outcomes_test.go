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
