//go:build full

package search_test

import (
	"math"
	"strings"
	"testing"

	"sweep/sim"
)

func TestItWinsAsOftenAsBestPlayDoes(t *testing.T) {
	roll := func(p *position, r *sim.Rand) {
		total := 2 + r.IntN(6) + r.IntN(6)
		p.settle(total <= 4 || total >= 10)
	}
	hide := scene{mover: 1, moves: faces, apply: func(p *position, move string, _ *sim.Rand) {
		p.At, p.Secret = "name", strings.Index("ht", move[:1])
	}}
	for _, c := range []struct {
		name  string
		rules *toyRules
		want  float64
	}{
		// Weighing the totals alike gives 33%, and seeing the real dice 63%.
		{"chance is weighed", toy(2, map[string]scene{"start": safeOr(45, "roll", roll)}), 0.45},
		{"a secret is not used", hiddenCoin(), 0.60},
		{"what chance shows is used", seenCoin(), 1},
		{"a secret is used once it is told", secretToy(map[string]scene{
			"start": safeOr(60, "peek", goTo("name")), "name": naming(0, true),
		}), 1},
		{"a rival uses his own secret", secretToy(map[string]scene{
			"start": safeOr(30, "dare", goTo("name")), "name": naming(1, true),
		}), 0.30},
		{"a rival's secret move is not used", secretToy(map[string]scene{
			"start": safeOr(75, "seek", goTo("hide")), "hide": hide, "name": naming(0, false),
		}), 0.75},
	} {
		t.Run(c.name, func(t *testing.T) {
			wantShare(t, seatSearch(t, c.rules, nil), 1000, sim.Only(0), c.want)
		})
	}
}

func TestItLosesNoTicTacToeToPerfectPlay(t *testing.T) {
	for seat := range 2 {
		if lost := shareWon(t, against(t, &ticTacToe, seat, nil, perfectTicTacToe()), 1000, sim.Only(1-seat)); lost > 0 {
			t.Errorf("from seat %d it lost %.1f%%", seat, 100*lost)
		}
	}
}

func valueOf(table [3][3]int, rows, columns [3]float64) (value float64) {
	for i, p := range rows {
		for j, q := range columns {
			value += p * q * float64(table[i][j]) / 1000
		}
	}
	return value
}

func TestMovesAtOnceAreFairToBothSeatsAndHardToExploit(t *testing.T) {
	rules := matrixGame(unequalStakes)
	for _, simulations := range []int{1, 10, 100, 1000} {
		rows, columns := mixOf(t, rules, 0, simulations, 1500), mixOf(t, rules, 1, simulations, 1500)
		if value := valueOf(unequalStakes, rows, columns); math.Abs(value-0.5) > 0.02 {
			t.Errorf("at an effort of %d the first side scores %.3f", simulations, value)
		}
		worst := 1.0
		for _, reply := range [][3]float64{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}} {
			worst = min(worst, valueOf(unequalStakes, rows, reply))
		}
		if simulations == 1000 && worst < 0.47 { // an even mix can be held to 0.458
			t.Errorf("the mix %.3f can be held to %.3f", rows, worst)
		}
	}
}
