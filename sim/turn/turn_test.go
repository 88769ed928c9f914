package turn_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"sweep/sim"
	"sweep/sim/simtest"
	"sweep/sim/turn"
)

// An auction has each seated side make one sealed bid. The highest bids win.
type auction struct {
	Top    int
	Seated sim.Sides
	Bids   [3]int // 0 until it is made
}

func (a *auction) mover() int {
	for side, bid := range a.Bids {
		if bid == 0 && a.Seated.Has(side) {
			return side
		}
	}
	return -1
}

type auctionRules = turn.Rules[auction, auction, int]

func sealedAuction() *auctionRules {
	const sealed = -1
	return &auctionRules{
		Info: sim.Info{
			Name:    "auction",
			Sides:   []sim.Side{{Name: "ann"}, {Name: "bo", Optional: true}, {Name: "cy"}},
			Params:  []sim.Param{sim.Int("top", 3, 1, 9, "")},
			Ends:    []string{"sold"},
			Metrics: []sim.Metric{{Name: "price"}},
		},
		Validate: func(settings sim.Values) error {
			if settings.Int("top") == 7 {
				return sim.BadParam("top", "7 is unlucky")
			}
			return nil
		},
		Start: func(a *auction, setup *turn.Setup) {
			*a = auction{Top: setup.Settings.Int("top"), Seated: setup.Seated}
		},
		Mover: (*auction).mover,
		Moves: func(a *auction, buf []int) []int {
			for bid := a.Top; bid > 0; bid-- {
				buf = append(buf, bid)
			}
			return buf
		},
		Apply: func(a *auction, bid int, _ *sim.Rand) { a.Bids[a.mover()] = bid },
		Result: func(a *auction) (result sim.Result, over bool) {
			for side, bid := range a.Bids {
				if bid == slices.Max(a.Bids[:]) {
					result.Winners |= sim.Only(side)
				}
			}
			return result, a.mover() < 0
		},
		Measure: func(a *auction, metrics []int64) { metrics[0] = int64(slices.Max(a.Bids[:])) },
		View: func(a *auction, viewer int, view *auction) {
			*view = *a
			for side, bid := range a.Bids {
				if bid != 0 && side != viewer {
					view.Bids[side] = sealed
				}
			}
		},
		Guess: func(view *auction, r *sim.Rand, a *auction) {
			*a = *view
			for side, bid := range a.Bids {
				if bid == sealed {
					a.Bids[side] = 1 + r.IntN(a.Top)
				}
			}
		},
		Show: func(view *auction) sim.Picture { return sim.Picture{Text: fmt.Sprint(view.Bids)} },
	}
}

// bidding returns a policy that always makes one bid.
func bidding(bid int) sim.Policy[turn.View[auction, int], int] {
	type agent = sim.Agent[turn.View[auction, int], int]
	return sim.Policy[turn.View[auction, int], int]{
		Name: fmt.Sprint("bid", bid),
		New: func(sim.Seat) (agent, error) {
			return agent{Act: func(*turn.View[auction, int]) int { return bid }}, nil
		},
	}
}

// play has cy bid 2 against an entrant for ann, with bo's seat empty.
func play(t *testing.T, rules *auctionRules, ann sim.Entrant, record func(sim.Frame)) (sim.Result, []int64, error) {
	t.Helper()
	game := sim.Bind(rules.Game(), bidding(2), bidding(3), bidding(4))
	m, err := game.Open(nil, ann, sim.Entrant{}, sim.Entrant{Policy: "bid2"})
	if err != nil {
		t.Fatal(err)
	}
	result, err := m.Play(sim.Deal{Seed: 1, Game: 1}, record)
	return result, m.Metrics, err
}

func TestContract(t *testing.T) {
	options := simtest.Options{NoAlloc: true, Settings: []sim.Values{{"top": sim.IntValue(1)}}}
	simtest.Rules(t, sealedAuction(), options)
	simtest.Run(t, sim.Bind(sealedAuction().Game()), options)
}

func TestAGameGivesItsResultAndMetrics(t *testing.T) {
	result, metrics, err := play(t, sealedAuction(), sim.Entrant{Policy: "bid3"}, nil)
	if err != nil || result.Winners != sim.Only(0) || metrics[0] != 3 {
		t.Errorf("got %+v, %v, %v", result, metrics, err)
	}
}

func TestValidateRefusesSettings(t *testing.T) {
	random := sim.Entrant{Policy: "random"}
	_, err := sim.Bind(sealedAuction().Game()).Open(sim.Values{"top": sim.IntValue(7)}, random, random, random)
	if err == nil || err.Error() != "top: 7 is unlucky" {
		t.Errorf("got %v", err)
	}
}

func TestAnIllegalMoveIsRefused(t *testing.T) {
	if _, _, err := play(t, sealedAuction(), sim.Entrant{Policy: "bid4"}, nil); !errors.Is(err, sim.ErrIllegal) {
		t.Errorf("got %v", err)
	}
}

func TestAReplayKeepsSecretsFromASide(t *testing.T) {
	var got strings.Builder
	_, _, err := play(t, sealedAuction(), sim.Entrant{Policy: "bid3"}, func(f sim.Frame) {
		event, _ := json.Marshal(f.Event)
		all, cy := f.Show(sim.Everyone), f.Show(2)
		fmt.Fprintf(&got, "%s\n%s %q\n%s %q\n", event, all.Caption, all.Text, cy.Caption, cy.Text)
	})
	const want = `{"event":"start"}
The game starts. "ann sees:\n[0 0 0]\ncy sees:\n[0 0 0]\n"
The game starts. "[0 0 0]\n"
{"event":"move","side":"ann","move":3}
ann plays 3. "ann sees:\n[3 0 0]\ncy sees:\n[-1 0 0]\n"
ann moves. "[-1 0 0]\n"
{"event":"move","side":"cy","move":2}
cy plays 2. "ann sees:\n[3 0 -1]\ncy sees:\n[-1 0 2]\n"
cy plays 2. "[-1 0 2]\n"
`
	if err != nil || got.String() != want {
		t.Errorf("got %v and\n%s", err, &got)
	}
}

func TestABotIsSentTheViewAndTheMoves(t *testing.T) {
	var got string
	bot := func(request *sim.Turn) (json.RawMessage, error) {
		view, moves := request.JSON()
		got = fmt.Sprintf("%s %s", view, moves)
		return json.RawMessage("1"), nil
	}
	result, _, err := play(t, sealedAuction(), sim.Entrant{Remote: bot}, nil)
	if want := `{"Top":3,"Seated":5,"Bids":[0,0,0]} [3,2,1]`; got != want || err != nil || result.Winners != sim.Only(2) {
		t.Errorf("the bot was sent %s, and the game gave %+v, %v", got, result, err)
	}
}

// converse returns the prompt of a game with these moves, and what comes of
// typing each answer.
func converse[M comparable](moves []M, answers ...string) string {
	rules := turn.Rules[int, int, M]{
		Start:  func(*int, *turn.Setup) {},
		Mover:  func(*int) int { return 0 },
		Moves:  func(*int, []M) []M { return moves },
		Apply:  func(*int, M, *sim.Rand) {},
		Result: func(*int) (sim.Result, bool) { return sim.Result{}, true },
	}
	game, view := rules.Game(), &turn.View[int, M]{Known: 42, Moves: moves}
	said := game.Prompt(view)
	for _, answer := range answers {
		if move, err := game.Parse(view, answer); err != nil {
			said += fmt.Sprintf("[%v]", err)
		} else {
			said += fmt.Sprintf("[%v]", move)
		}
	}
	return said
}

func TestAPersonTypesAMoveOrItsNumber(t *testing.T) {
	for got, want := range map[string]string{
		converse([]int{2, 5}, " 2 ", "1"):                    "42\nYour move (2, 5): [2][type one of 2, 5]",
		converse([]string{"go", "Go", "stop"}, "Go", "STOP"): "42\nYour move (go, Go, stop): [Go][stop]",
		converse([][2]int{{0, 1}, {4, 4}}, "2", "3"):         "42\n  1  [0,1]\n  2  [4,4]\nYour move, by number: [[4 4]][type a number from 1 to 2]",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFaultyRulesAreExplained(t *testing.T) {
	for says, spoil := range map[string]func(*auctionRules){
		"need Start, Mover, Moves, Apply and Result": func(r *auctionRules) { r.Apply = nil },
		"both View and Guess":                        func(r *auctionRules) { r.Guess = nil },
		"need Measure":                               func(r *auctionRules) { r.Measure = nil },
		"need Kind":                                  func(r *auctionRules) { r.MoveKinds = map[string][]string{"ann": {"high"}} },
		"returned side 1, and no such side":          func(r *auctionRules) { r.Mover = func(*auction) int { return 1 } },
		"ann has no legal move":                      func(r *auctionRules) { r.Moves = func(*auction, []int) []int { return nil } },
	} {
		rules := sealedAuction()
		spoil(rules)
		got := failure(func() error {
			_, _, err := play(t, rules, sim.Entrant{Policy: "bid3"}, nil)
			return err
		})
		if !strings.Contains(got, says) {
			t.Errorf("got %q, want %q", got, says)
		}
	}
}

func TestAViewOfAnotherTypeNeedsViewAndGuess(t *testing.T) {
	a := sealedAuction()
	rules := turn.Rules[auction, string, int]{Start: a.Start, Mover: a.Mover, Moves: a.Moves, Apply: a.Apply, Result: a.Result}
	got := failure(func() error {
		rules.Game()
		return nil
	})
	if !strings.Contains(got, "different types") {
		t.Errorf("got %q", got)
	}
}

// failure spells a function's error, or its panic.
func failure(f func() error) (text string) {
	defer func() {
		if cause := recover(); cause != nil {
			text = fmt.Sprint(cause)
		}
	}()
	return fmt.Sprint(f())
}
