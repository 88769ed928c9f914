package stats

import (
	"fmt"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize/convex/lp"
)

// Equilibrium solves the two-player game in which the row player scores
// scores[row][column], from 0 to 1, and the column player the rest. It returns
// a mix for each that the other cannot exploit, and the row player's score
// between those mixes. Where several mixes would do, it returns one of them.
func Equilibrium(scores [][]float64) (rows, columns []float64, value float64, err error) {
	nRows, nColumns := len(scores), len(scores[0])
	columns, value, err = minimax(nRows, nColumns, func(r, c int) float64 { return scores[r][c] })
	if err != nil {
		return nil, nil, 0, err
	}
	rows, _, err = minimax(nColumns, nRows, func(c, r int) float64 { return 1 - scores[r][c] })
	return rows, columns, value, err
}

// minimax finds the mix of n choices whose worst loss over m replies is least.
// With every loss raised by 1 to make it positive, that mix is proportional to
// the y ≥ 0 of greatest sum for which loss·y ≤ 1.
func minimax(m, n int, loss func(reply, choice int) float64) (mix []float64, worst float64, err error) {
	a := mat.NewDense(m, n+m, nil)
	cost, limits, slacks := make([]float64, n+m), make([]float64, m), make([]int, m)
	for reply := range m {
		for choice := range n {
			a.Set(reply, choice, 1+loss(reply, choice))
			cost[choice] = -1
		}
		a.Set(reply, n+reply, 1)
		limits[reply], slacks[reply] = 1, n+reply
	}
	// The simplex method stalls on ties if its tolerance is 0.
	_, y, err := lp.Simplex(cost, a, limits, 1e-10, slacks)
	if err != nil {
		return nil, 0, fmt.Errorf("finding the equilibrium: %w", err)
	}
	mix = y[:n]
	for i := range mix {
		mix[i] = max(0, mix[i])
	}
	total := floats.Sum(mix)
	floats.Scale(1/total, mix)
	return mix, 1/total - 1, nil
}
