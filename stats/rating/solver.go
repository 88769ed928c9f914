package rating

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A solver returns the x for which a symmetric, positive definite matrix times x is b.
type solver func(b []float64) (x []float64)

// mostFactorised is the largest matrix that is solved exactly, which takes time in the cube
// of its size. In a larger league most pairs never met, and its matrix is mostly zeros.
const mostFactorised = 200

// newSolver takes a matrix of n rows, and keeps no hold of it.
func newSolver(matrix []float64, n int) (solver, error) {
	if n > mostFactorised {
		return newSparse(matrix, n).solve, nil
	}
	var factor mat.Cholesky
	if !factor.Factorize(mat.NewSymDense(n, matrix)) || factor.Cond() > mat.ConditionTolerance {
		return nil, errNoFit
	}
	return func(b []float64) []float64 {
		x := make([]float64, n)
		_ = factor.SolveVecTo(mat.NewVecDense(n, x), mat.NewVecDense(n, b)) // it fails only by its condition
		return x
	}, nil
}

// A sparse matrix holds only the entries that are not 0.
type sparse struct {
	rows     [][]entry
	diagonal []float64
}

type entry struct {
	column int
	value  float64
}

func newSparse(matrix []float64, n int) *sparse {
	s := &sparse{rows: make([][]entry, n), diagonal: make([]float64, n)}
	for row := range n {
		for column, value := range matrix[row*n : (row+1)*n] {
			if value != 0 {
				s.rows[row] = append(s.rows[row], entry{column, value})
			}
		}
		s.diagonal[row] = matrix[row*n+row]
	}
	return s
}

// times puts the product with x into dst. The matrix is symmetric, so a row serves as a
// column, and those that x has a 0 for are skipped.
func (s *sparse) times(dst, x []float64) {
	clear(dst)
	for row, factor := range x {
		if factor == 0 {
			continue
		}
		for _, e := range s.rows[row] {
			dst[e.column] += e.value * factor
		}
	}
}

// solve uses conjugate gradients, preconditioned by the diagonal.
func (s *sparse) solve(b []float64) []float64 {
	const tolerance = 1e-3 // of the residual, relative to b
	n := len(b)
	x, scaled, product := make([]float64, n), make([]float64, n), make([]float64, n)
	residual := slices.Clone(b)
	direction := slices.Clone(floats.DivTo(scaled, residual, s.diagonal))
	size := floats.Dot(residual, scaled)
	goal := size * tolerance * tolerance
	for steps := 0; size > goal && steps < 10*n; steps++ {
		s.times(product, direction)
		length := size / floats.Dot(direction, product)
		floats.AddScaled(x, length, direction)
		floats.AddScaled(residual, -length, product)
		next := floats.Dot(residual, floats.DivTo(scaled, residual, s.diagonal))
		floats.AddScaledTo(direction, scaled, next/size, direction)
		size = next
	}
	return x
}
