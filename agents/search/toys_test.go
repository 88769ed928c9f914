package search_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"sweep/agents/search"
	"sweep/sim"
	"sweep/sim/turn"
)

// A position is the state of a toy, and also a view of one.
type position struct {
	At     string // a key of the toy's script; empty once the game is over
	Secret int    // 0 or 1, or unknown in a view

	winners sim.Sides
}

const unknown = -1

// A scene is a point in a toy at which a side chooses.
type scene struct {
	mover int
	moves []string
	// told says that the mover is shown the secret.
	told  bool
	apply func(p *position, move string, r *sim.Rand)
}

type toyRules = turn.Rules[position, position, string]

// toy returns the rules of a game with nothing hidden, which begins at "start".
func toy(sides int, script map[string]scene) *toyRules {
	info := sim.Info{Name: "toy", Ends: []string{"over"}}
	for side := range sides {
		info.Sides = append(info.Sides, sim.Side{Name: fmt.Sprint("side", side)})
	}
	return &toyRules{
		Info:  info,
		Start: func(p *position, _ *turn.Setup) { *p = position{At: "start"} },
		Mover: func(p *position) int { return script[p.At].mover },
		Moves: func(p *position, buf []string) []string { return append(buf, script[p.At].moves...) },
		Apply: func(p *position, move string, r *sim.Rand) {
			here := script[p.At]
			p.At = ""
			here.apply(p, move, r)
		},
		Result: func(p *position) (sim.Result, bool) { return sim.Result{Winners: p.winners}, p.At == "" },
	}
}

// secretToy is a toy for two that begins by tossing a hidden coin.
func secretToy(script map[string]scene) *toyRules {
	rules := toy(2, script)
	rules.Start = func(p *position, setup *turn.Setup) { *p = position{At: "start", Secret: setup.Rand.IntN(2)} }
	rules.View = func(p *position, _ int, view *position) {
		*view = *p
		if !script[p.At].told {
			view.Secret = unknown
		}
	}
	rules.Guess = func(view *position, r *sim.Rand, p *position) {
		*p = *view
		if p.Secret == unknown {
			p.Secret = r.IntN(2)
		}
	}
	return rules
}

// settle ends a game of two sides.
func (p *position) settle(firstWins bool) {
	p.winners = sim.Only(1)
	if firstWins {
		p.winners = sim.Only(0)
	}
}

// safeOr offers the first side "safe", which wins so many games in a hundred, or
// another move.
func safeOr(percent int, other string, apply func(*position, *sim.Rand)) scene {
	return scene{moves: []string{"safe", other}, apply: func(p *position, move string, r *sim.Rand) {
		if move == "safe" {
			p.settle(r.IntN(100) < percent)
			return
		}
		apply(p, r)
	}}
}

func goTo(at string) func(*position, *sim.Rand) {
	return func(p *position, _ *sim.Rand) { p.At = at }
}

var faces = []string{"heads", "tails"}

// naming has a side win by naming the secret, and lose otherwise.
func naming(mover int, told bool) scene {
	return scene{mover: mover, moves: faces, told: told, apply: func(p *position, move string, _ *sim.Rand) {
		p.settle((move == faces[p.Secret]) == (mover == 0))
	}}
}

// fork offers moves that each lead to another scene, or to an end written as
// the winners, like "0" or "01".
func fork(mover int, movesAndPlaces ...string) scene {
	s := scene{mover: mover}
	places := map[string]string{}
	for i := 0; i < len(movesAndPlaces); i += 2 {
		s.moves = append(s.moves, movesAndPlaces[i])
		places[movesAndPlaces[i]] = movesAndPlaces[i+1]
	}
	s.apply = func(p *position, move string, _ *sim.Rand) {
		place := places[move]
		if strings.Trim(place, "01234567") != "" {
			p.At = place
			return
		}
		for _, digit := range place {
			p.winners |= sim.Only(int(digit - '0'))
		}
	}
	return s
}

// seatSearch opens a match with search on every side.
func seatSearch[S, V any, M comparable](t testing.TB, rules *turn.Rules[S, V, M], params sim.Values) *sim.Match {
	t.Helper()
	entrants := make([]sim.Entrant, len(rules.Sides))
	for side := range entrants {
		entrants[side] = sim.Entrant{Policy: "search", Params: params}
	}
	m, err := sim.Bind(rules.Game(), search.Policy(rules)).Open(nil, entrants...)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func effort(n int) sim.Values { return sim.Values{"effort": sim.IntValue(n)} }

// wantShare requires the share of games with these winners to be within four
// standard errors of want, and so exact if that is 0 or 1.
func wantShare(t *testing.T, m *sim.Match, games int, winners sim.Sides, want float64) {
	t.Helper()
	got, margin := shareWon(t, m, games, winners), 4*math.Sqrt(want*(1-want)/float64(games))
	if math.Abs(got-want) > margin {
		t.Errorf("the winners are %03b in %.4f of the games, want %.4f ± %.4f", winners, got, want, margin)
	}
}
