// Package gp guesses a measure at settings that were never played, from
// noisy readings at those that were.
//
// It is Gaussian process regression with a length scale for each key, and a
// known noise for each reading. The shape is fitted by marginal likelihood.
package gp

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// A Point has a coordinate for each key. An ordered key runs from 0 to 1. Of a
// key whose values are words, it matters only whether two coordinates are equal.
type Point []float64

// Data is what a model learns from: a value at each of some distinct points.
type Data struct {
	Words  []bool // for each key, whether its values have no order
	Points []Point
	Values []float64
	Noise  []float64 // the variance of each value's error
}

// A Shape says how a measure varies. Its variances are multiples of the
// variance of the data, so a shape can be carried over to more data.
type Shape struct {
	// Weights has 1/length² for each key. A key of weight 0 has no effect.
	Weights []float64 `json:"weights"`
	// Smooth is the variance that nearby settings share.
	Smooth float64 `json:"smooth"`
	// Rough is the variance that is each setting's own.
	Rough float64 `json:"rough"`
}

// A Model is a belief about a measure at every point.
type Model struct {
	data   Data
	shape  Shape
	centre float64 // the value expected far from all data
	unit   float64 // the standard deviation of the data
	factor mat.Cholesky
	pull   []float64 // K⁻¹(values − centre), in units
}

// jitter is the least variance of a reading, in units. It keeps the covariance
// matrix positive definite, for exact readings too.
const jitter = 1e-7

// New returns the model of a given shape. The data must have at least one
// point, and only finite numbers.
func New(data Data, shape Shape) *Model {
	n := len(data.Points)
	m := &Model{data: data, shape: shape}
	m.unit = math.Sqrt(stat.PopVariance(data.Values, nil) + stat.Mean(data.Noise, nil))
	if m.unit == 0 {
		m.unit = 1
	}
	covariance := m.prior(data.Points)
	for i, noise := range data.Noise {
		covariance.SetSym(i, i, covariance.At(i, i)+noise/(m.unit*m.unit))
	}
	factorize(&m.factor, covariance)

	// The centre is the generalised least squares mean, which counts a cluster
	// of points as little more than one.
	shares := m.solve(slices.Repeat([]float64{1}, n))
	m.centre = floats.Dot(shares, data.Values) / floats.Sum(shares)
	m.pull = m.solve(m.residuals())
	return m
}

// factorize adds to the matrix's diagonal as much as rounding makes necessary.
func factorize(factor *mat.Cholesky, matrix *mat.SymDense) {
	for extra := jitter; !math.IsInf(extra, 1); extra *= 100 {
		for i := range matrix.SymmetricDim() {
			matrix.SetSym(i, i, matrix.At(i, i)+extra)
		}
		if factor.Factorize(matrix) {
			return
		}
	}
	panic("model: a covariance is not a number")
}

// Shape returns the shape that the model was given, or that was fitted.
func (m *Model) Shape() Shape { return m.shape }

func (m *Model) residuals() []float64 {
	residuals := make([]float64, len(m.data.Values))
	for i, value := range m.data.Values {
		residuals[i] = (value - m.centre) / m.unit
	}
	return residuals
}

// upper returns U, where UᵀU is the covariance of the data.
func (m *Model) upper() blas64.Triangular {
	return m.factor.RawU().(*mat.TriDense).RawTriangular()
}

// solve overwrites b with K⁻¹b, and returns it.
func (m *Model) solve(b []float64) []float64 {
	vector := blas64.Vector{N: len(b), Inc: 1, Data: b}
	blas64.Trsv(blas.Trans, m.upper(), vector)
	blas64.Trsv(blas.NoTrans, m.upper(), vector)
	return b
}

// gap is the squared distance between two coordinates of a key.
func gap(a, b float64, word bool) float64 {
	if word && a != b {
		return 1
	}
	return (a - b) * (a - b)
}

// distance returns the squared distance in length scales. It is 0 only if the
// points are the same, or differ in keys of weight 0.
func (m *Model) distance(a, b Point) float64 {
	sum := 0.0
	for k, weight := range m.shape.Weights {
		sum += weight * gap(a[k], b[k], m.data.Words[k])
	}
	return sum
}

// kernel is the covariance of the true values at two points, in units.
func (m *Model) kernel(a, b Point) float64 {
	squared := m.distance(a, b)
	if squared == 0 && slices.Equal(a, b) {
		return m.shape.Smooth + m.shape.Rough
	}
	value, _ := correlation(squared)
	return m.shape.Smooth * value
}

// correlation is the rational quadratic function of order 2, and its slope, at
// a squared distance. It mixes many length scales, and needs no exponential.
func correlation(squared float64) (value, slope float64) {
	t := 1 / (1 + squared/4)
	return t * t, -t * t * t / 2
}

func (m *Model) prior(points []Point) *mat.SymDense {
	covariance := mat.NewSymDense(len(points), nil)
	for i, a := range points {
		for j := i; j < len(points); j++ {
			covariance.SetSym(i, j, m.kernel(a, points[j]))
		}
	}
	return covariance
}

// Mean returns the best guess at a point.
func (m *Model) Mean(at Point) float64 {
	sum := 0.0
	for i, point := range m.data.Points {
		sum += m.pull[i] * m.kernel(at, point)
	}
	return m.centre + m.unit*sum
}

// explain returns the mean at each point, and a matrix V with a column for
// each, such that the data takes VᵀV from their prior covariance.
func (m *Model) explain(points []Point) ([]float64, *mat.Dense) {
	means := make([]float64, len(points))
	cross := mat.NewDense(len(m.data.Points), len(points), nil)
	for i, known := range m.data.Points {
		row := cross.RawRowView(i)
		for j, point := range points {
			row[j] = m.kernel(known, point)
		}
		floats.AddScaled(means, m.unit*m.pull[i], row)
	}
	floats.AddConst(m.centre, means)
	blas64.Trsm(blas.Left, blas.Trans, 1, m.upper(), cross.RawMatrix())
	return means, cross
}

// Predict returns the mean and standard deviation of the true value at each of
// one or more points.
func (m *Model) Predict(points []Point) (means, deviations []float64) {
	means, explained := m.explain(points)
	deviations = slices.Repeat([]float64{m.shape.Smooth + m.shape.Rough}, len(points))
	for i := range m.data.Points {
		for j, v := range explained.RawRowView(i) {
			deviations[j] -= v * v
		}
	}
	for j, variance := range deviations {
		deviations[j] = m.unit * math.Sqrt(max(0, variance))
	}
	return means, deviations
}
