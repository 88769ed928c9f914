package search_test

import (
	"strings"
	"testing"

	"sweep/agents/search"
	"sweep/sim"
	"sweep/sim/simtest"
	"sweep/sim/turn"
)

// against opens a match between search, in one seat, and a rival that is handed the state.
func against[S any, M comparable](
	t testing.TB, rules *turn.Rules[S, S, M], seat int, params sim.Values, rival func(*turn.View[S, M], *sim.Rand) M,
) *sim.Match {
	t.Helper()
	policy := sim.Policy[turn.View[S, M], M]{Name: "rival", New: func(s sim.Seat) (sim.Agent[turn.View[S, M], M], error) {
		return sim.Agent[turn.View[S, M], M]{Act: func(view *turn.View[S, M]) M { return rival(view, s.Rand) }}, nil
	}}
	entrants := []sim.Entrant{{Policy: "rival"}, {Policy: "rival"}}
	entrants[seat] = sim.Entrant{Policy: "search", Params: params}
	m, err := sim.Bind(rules.Game(), search.Policy(rules), policy).Open(nil, entrants...)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// shareWon returns the share of some games that these sides won.
func shareWon(t testing.TB, m *sim.Match, games int, winners sim.Sides) float64 {
	t.Helper()
	count := 0
	for game := range games {
		result, err := m.Play(sim.Deal{Seed: 1, Game: int64(game + 1)}, nil)
		if err != nil {
			t.Fatal(err)
		}
		if result.Winners == winners {
			count++
		}
	}
	return float64(count) / float64(games)
}

// perfectTicTacToe returns a rival that picks at random among the best moves.
func perfectTicTacToe() func(*turn.View[grid, int], *sim.Rand) int {
	known := map[grid]int{}
	var value func(g grid) int // for the side that has just moved
	value = func(g grid) int {
		if result, over := ticTacToe.Result(&g); over {
			return result.Winners.Len()
		}
		if _, found := known[g]; !found {
			reply := -1
			for _, move := range ticTacToe.Moves(&g, nil) {
				next := g
				ticTacToe.Apply(&next, move, nil)
				reply = max(reply, value(next))
			}
			known[g] = -reply
		}
		return known[g]
	}
	return func(view *turn.View[grid, int], r *sim.Rand) int {
		byValue := map[int][]int{}
		best := -1
		for _, move := range view.Moves {
			next := view.Known
			ticTacToe.Apply(&next, move, nil)
			byValue[value(next)] = append(byValue[value(next)], move)
			best = max(best, value(next))
		}
		return byValue[best][r.IntN(len(byValue[best]))]
	}
}

type heaps struct {
	Sizes [4]int
	Turns int
}

// nim is won by taking the last counter. A move is 100 × its heap + the counters taken.
var nim = turn.Rules[heaps, heaps, int]{
	Info:  sim.Info{Name: "nim", Sides: []sim.Side{{Name: "first"}, {Name: "second"}}, Ends: []string{"over"}},
	Start: func(h *heaps, _ *turn.Setup) { *h = heaps{Sizes: [4]int{1, 3, 5, 7}} },
	Mover: func(h *heaps) int { return h.Turns % 2 },
	Moves: func(h *heaps, buf []int) []int {
		for heap, size := range h.Sizes {
			for taken := range size {
				buf = append(buf, 100*heap+taken+1)
			}
		}
		return buf
	},
	Apply: func(h *heaps, move int, _ *sim.Rand) {
		h.Sizes[move/100] -= move % 100
		h.Turns++
	},
	Result: func(h *heaps) (sim.Result, bool) {
		return sim.Result{Winners: sim.Only(1 - h.Turns%2)}, h.Sizes == [4]int{}
	},
}

// perfectNim leaves heaps whose sizes have an exclusive or of 0, if it can.
func perfectNim(view *turn.View[heaps, int], r *sim.Rand) int {
	sizes := view.Known.Sizes
	sum := sizes[0] ^ sizes[1] ^ sizes[2] ^ sizes[3]
	for heap, size := range sizes {
		if size^sum < size {
			return 100*heap + size - (size ^ sum)
		}
	}
	return view.Moves[r.IntN(len(view.Moves))]
}

func TestItWinsNimFromTheWinningSeat(t *testing.T) {
	if won := shareWon(t, against(t, &nim, 1, effort(10_000), perfectNim), 100, sim.Only(1)); won < 0.95 {
		t.Errorf("it won %.0f%%", 100*won)
	}
}

// A state that holds a map cannot be hashed whole, so its positions must not be merged.
func TestPositionsThatHashAlikeAreNotTakenForOne(t *testing.T) {
	type mapped struct{ at map[int]grid }
	inner := func(m *mapped) *grid { return new(m.at[0]) }
	rules := &turn.Rules[mapped, mapped, int]{
		Info:  ticTacToe.Info,
		Start: func(m *mapped, _ *turn.Setup) { m.at = map[int]grid{} },
		Mover: func(m *mapped) int { return ticTacToe.Mover(inner(m)) },
		Moves: func(m *mapped, buf []int) []int { return ticTacToe.Moves(inner(m), buf) },
		Apply: func(m *mapped, move int, r *sim.Rand) {
			g := inner(m)
			ticTacToe.Apply(g, move, r)
			m.at[0] = *g
		},
		Result: func(m *mapped) (sim.Result, bool) { return ticTacToe.Result(inner(m)) },
		Copy:   func(from, to *mapped) { to.at = map[int]grid{0: from.at[0]} },
	}
	perfect := perfectTicTacToe()
	rival := func(view *turn.View[mapped, int], r *sim.Rand) int {
		return perfect(&turn.View[grid, int]{Known: view.Known.at[0], Moves: view.Moves}, r)
	}
	if lost := shareWon(t, against(t, rules, 0, nil, rival), 30, sim.Only(1)); lost > 0 {
		t.Errorf("it lost %.0f%%", 100*lost)
	}
}

type throw struct {
	Over   bool
	Winner int
}

// matrixGame has both sides choose at once. An entry is the first side's wins in 1,000.
func matrixGame(table [3][3]int) *turn.Rules[throw, throw, int] {
	return &turn.Rules[throw, throw, int]{
		Info:  sim.Info{Name: "matrix", Sides: []sim.Side{{Name: "rows"}, {Name: "columns"}}, Ends: []string{"over"}},
		Start: func(s *throw, _ *turn.Setup) { *s = throw{} },
		AtOnce: &turn.AtOnce[throw, int]{
			Movers: func(*throw) sim.Sides { return 0b11 },
			Moves:  func(_ *throw, _ int, buf []int) []int { return append(buf, 0, 1, 2) },
			Apply: func(s *throw, moves []int, r *sim.Rand) {
				s.Over = true
				if r.IntN(1000) >= table[moves[0]][moves[1]] {
					s.Winner = 1
				}
			},
		},
		Result: func(s *throw) (sim.Result, bool) { return sim.Result{Winners: sim.Only(s.Winner)}, s.Over },
	}
}

// unequalStakes is rock, paper, scissors. Its equilibrium is 1, 10 and 5 parts in 16.
var unequalStakes = [3][3]int{{500, 375, 750}, {625, 500, 475}, {250, 525, 500}}

// mixOf returns how often a search makes each move from a seat.
func mixOf(t *testing.T, rules *turn.Rules[throw, throw, int], seat, simulations, choices int) (mix [3]float64) {
	params, err := sim.Resolve(search.Policy(rules).Params, effort(simulations))
	if err != nil {
		t.Fatal(err)
	}
	stream := new(sim.Rand)
	stream.Seed(uint64(seat))
	agent, err := search.Policy(rules).New(sim.Seat{Side: seat, Params: params, Rand: stream})
	if err != nil {
		t.Fatal(err)
	}
	for range choices {
		mix[agent.Act(&turn.View[throw, int]{})] += 1 / float64(choices)
	}
	return mix
}

func TestADominantMoveIsFoundAmongMovesAtOnce(t *testing.T) {
	rules := matrixGame([3][3]int{{900, 900, 100}, {700, 700, 300}, {500, 500, 0}})
	if rows, columns := mixOf(t, rules, 0, 1000, 200), mixOf(t, rules, 1, 1000, 200); rows[1] < 0.85 || columns[2] < 0.95 {
		t.Errorf("the mixes are %.2f and %.2f", rows, columns)
	}
}

func TestRulesWithMovesAtOnceKeepTheContract(t *testing.T) {
	rules := matrixGame(unequalStakes)
	options := simtest.Options{NoAlloc: true, Params: map[string]sim.Values{"search": effort(50)}}
	simtest.Rules(t, rules, options)
	simtest.Run(t, sim.Bind(rules.Game(), search.Policy(rules)), options)
}

// forPoints offers a sure score or a die, and nobody wins.
func forPoints(sure int) *toyRules {
	rules := toy(1, map[string]scene{"start": {moves: []string{"sure", "die"}, apply: func(p *position, move string, r *sim.Rand) {
		p.Secret = sure
		if move == "die" {
			p.Secret = 1 + r.IntN(6)
		}
	}}})
	rules.NoWinners = true
	rules.Metrics = []sim.Metric{{Name: "other"}, {Name: "points", Lead: true}}
	rules.Limits = map[string]sim.Limits{"points": {Low: sim.IntValue(0), High: sim.IntValue(100)}}
	rules.Measure = func(p *position, metrics []int64) { metrics[1] = int64(p.Secret) }
	return rules
}

func TestItPlaysForTheLeadingMetric(t *testing.T) {
	for _, c := range []struct {
		sure      int
		aim, want string
	}{{3, "high", "die"}, {4, "high", "sure"}, {3, "low", "sure"}, {4, "low", "die"}} {
		m := seatSearch(t, forPoints(c.sure), sim.Values{"aim": sim.TextValue(c.aim)})
		if got := transcript(t, m, 20); got != strings.Repeat(c.want+".\n", 20) {
			t.Errorf("aiming %s, with a sure %d, the moves were:\n%s", c.aim, c.sure, got)
		}
	}
}

func TestAMetricToPlayForNeedsLimits(t *testing.T) {
	rules := forPoints(3)
	rules.Limits = nil
	_, err := sim.Bind(rules.Game(), search.Policy(rules)).Open(nil, sim.Entrant{Policy: "search"})
	if err == nil || !strings.Contains(err.Error(), "plays for points, which needs limits") {
		t.Errorf("got %v", err)
	}
}
