package gp

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A Joint is the belief about the true values at several points together.
type Joint struct {
	Means      []float64
	covariance *mat.SymDense // in units
	unit       float64
	factor     blas64.Triangular // of the covariance before any call of Expect
}

// Joint returns the belief at one or more distinct points.
func (m *Model) Joint(points []Point) *Joint {
	means, explained := m.explain(points)
	j := &Joint{Means: means, covariance: m.prior(points), unit: m.unit}
	j.covariance.SymRankK(j.covariance, -1, mat.DenseCopyOf(explained.T()))
	j.factor = factorize(j.covariance)
	return j
}

// Draw returns values that the points might really have.
func (j *Joint) Draw(random *rand.Rand) []float64 {
	upper := j.factor
	values := append([]float64(nil), j.Means...)
	for i := range values {
		row := upper.Data[i*upper.Stride:][i:upper.N]
		floats.AddScaled(values[i:], j.unit*random.NormFloat64(), row)
	}
	return values
}

// Covariance returns the covariance of the values at two of the points.
func (j *Joint) Covariance(a, b int) float64 {
	return j.unit * j.unit * j.covariance.At(a, b)
}

// Expect lowers [Joint.Covariance] by as much as a reading at a point will, if
// its error has the given variance. That does not depend on what it reads.
func (j *Joint) Expect(point int, noise float64) {
	column := mat.Col(nil, point, j.covariance)
	total := column[point] + noise/(j.unit*j.unit) + jitter
	j.covariance.SymRankOne(j.covariance, -1/total, mat.NewVecDense(len(column), column))
}
