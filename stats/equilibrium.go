package stats

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Equilibrium solves the two-player game in which the row player scores
// scores[row][column], from 0 to 1, and the column player the rest. It returns
// a mix for each that the other cannot exploit by more than 1e-6, and the row
// player's score between those mixes. Where several mixes would do, it returns
// one from their middle, so choices that are alike weigh the same.
func Equilibrium(scores [][]float64) (rows, columns []float64, value float64, err error) {
	if len(scores) == 0 || len(scores[0]) == 0 {
		return nil, nil, 0, errors.New("finding the equilibrium: the table is empty")
	}
	// With every score raised by 1, the value of the game is positive.
	table := mat.NewDense(len(scores), len(scores[0]), nil)
	table.Apply(func(r, c int, _ float64) float64 { return 1 + scores[r][c] }, table)
	if len(scores) <= len(scores[0]) {
		rows, columns = solveGame(table)
	} else {
		// The work grows with the cube of the rows, so the players change places.
		var turned mat.Dense
		turned.Apply(func(_, _ int, score float64) float64 { return 3 - score }, table.T())
		columns, rows = solveGame(&turned)
	}
	floor, ceiling := guarantees(table, rows, columns)
	if !(ceiling-floor <= 1e-6) {
		return nil, nil, 0, fmt.Errorf("finding the equilibrium: the best mixes found can be exploited by %.2g", ceiling-floor)
	}
	return rows, columns, (floor+ceiling)/2 - 1, nil
}

// guarantees returns the least that the row player can score with their mix, and the
// most that the column player can concede with theirs. They meet at an equilibrium.
func guarantees(table *mat.Dense, rows, columns []float64) (floor, ceiling float64) {
	return floats.Min(times(table.T(), rows)), floats.Max(times(table, columns))
}

func times(m mat.Matrix, v []float64) []float64 {
	var product mat.VecDense
	product.MulVec(m, mat.NewVecDense(len(v), v))
	return product.RawVector().Data
}

// solveGame returns the best mixes that a fixed number of steps find, for a table of
// scores from 1 to 2. It is a primal-dual interior-point method, which ties cannot
// send round in circles as they can the simplex method.
func solveGame(table *mat.Dense) (rows, columns []float64) {
	const (
		maxSteps   = 200 // about 25 are usual
		goodEnough = 1e-12
	)
	p := newPoint(table)
	leastGap := math.Inf(1)
	for step := range maxSteps {
		x, y := toMix(p.x), toMix(p.y)
		floor, ceiling := guarantees(table, x, y)
		if gap := ceiling - floor; step == 0 || gap < leastGap {
			rows, columns, leastGap = x, y, gap
		}
		if p.gap() < goodEnough || !p.advance(table) {
			break
		}
	}
	return rows, columns
}

// toMix scales weights to add up to 1, and drops those that are only rounding.
func toMix(weights []float64) []float64 {
	mix := make([]float64, len(weights))
	least := 1e-8 * floats.Sum(weights)
	for i, weight := range weights {
		if weight > least {
			mix[i] = weight
		}
	}
	floats.Scale(1/floats.Sum(mix), mix)
	return mix
}

// A point is a guess at the two linear programs of a table A. The column player's mix
// is in proportion to the y of greatest sum for which A·y + s = 1, and the row player's
// to the x of least sum for which Aᵀ·x − t = 1. All four stay positive.
type point struct {
	x, s []float64 // by row
	y, t []float64 // by column
}

func newPoint(table *mat.Dense) *point {
	m, n := table.Dims()
	p := &point{x: make([]float64, m), y: make([]float64, n)}
	floats.AddConst(2/float64(m), p.x)
	floats.AddConst(0.25/float64(n), p.y)
	p.s = times(table, p.y)
	floats.Scale(-1, p.s)
	floats.AddConst(1, p.s)
	p.t = times(table.T(), p.x)
	floats.AddConst(-1, p.t)
	return p
}

// gap is zero at the solution, where each choice is either unused or has no slack.
func (p *point) gap() float64 { return floats.Dot(p.x, p.s) + floats.Dot(p.y, p.t) }

// advance takes a Newton step towards the point at which every x·s and y·t is a fifth
// of their present mean. It reports false if rounding leaves no step to take.
func (p *point) advance(table *mat.Dense) bool {
	m, n := table.Dims()
	aim := 0.2 * p.gap() / float64(m+n)

	// Eliminating the other three changes leaves (A·diag(y/t)·Aᵀ + diag(s/x))·dx = right.
	var scaled mat.Dense
	scaled.Apply(func(_, c int, score float64) float64 { return score * math.Sqrt(p.y[c]/p.t[c]) }, table)
	var system mat.SymDense
	system.SymOuterK(1, &scaled)
	centred := make([]float64, n)
	for c := range n {
		centred[c] = aim / p.t[c]
	}
	right := times(table, centred)
	for r := range m {
		right[r] += aim/p.x[r] - 1
		// Ties make the system all but singular, which a trace more on its diagonal mends.
		system.SetSym(r, r, system.At(r, r)*(1+1e-14)+p.s[r]/p.x[r])
	}
	var factors mat.Cholesky
	if !factors.Factorize(&system) {
		return false
	}
	dx := make([]float64, m)
	// The only error is a warning of poor condition, and the caller checks the result.
	_ = factors.SolveVecTo(mat.NewVecDense(m, dx), mat.NewVecDense(m, right))

	dt := times(table.T(), dx)
	dy, ds := partnerChange(p.y, p.t, dt, aim), partnerChange(p.s, p.x, dx, aim)
	length := min(room(p.x, dx), room(p.s, ds), room(p.y, dy), room(p.t, dt))
	floats.AddScaled(p.x, length, dx)
	floats.AddScaled(p.s, length, ds)
	floats.AddScaled(p.y, length, dy)
	floats.AddScaled(p.t, length, dt)
	return true
}

// partnerChange returns the change in a that, with db, takes each a·b to aim, to first order.
func partnerChange(a, b, db []float64, aim float64) []float64 {
	da := make([]float64, len(a))
	for i := range a {
		da[i] = (aim-a[i]*db[i])/b[i] - a[i]
	}
	return da
}

// room returns how much of a change, up to all of it, leaves the values well above zero.
func room(values, change []float64) float64 {
	length := 1.0
	for i, value := range values {
		if change[i] < 0 {
			length = min(length, -0.95*value/change[i])
		}
	}
	return length
}
