// Package gp guesses a measure at settings that were never played, from
// noisy readings at those that were.
//
// It is Gaussian process regression with a length scale for each key, a degree of
// kinks, and a known noise for each reading. The shape is fitted by marginal
// likelihood.
package gp

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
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
	// Kinks is 0 for a measure that bends gently. The larger it is, the more sharply
	// the slope along a key may turn.
	Kinks float64 `json:"kinks,omitempty"`
}

// A Model is a belief about a measure at every point.
type Model struct {
	data   Data
	shape  Shape
	centre float64           // the value expected far from all data
	unit   float64           // the standard deviation of the data
	factor blas64.Triangular // U, where UᵀU is the covariance of the data
	pull   []float64         // K⁻¹(values − centre), in units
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
	m.factor = factorize(covariance)

	// The centre is the generalised least squares mean, which counts a cluster
	// of points as little more than one.
	shares := m.solve(slices.Repeat([]float64{1}, n))
	m.centre = floats.Dot(shares, data.Values) / floats.Sum(shares)
	m.pull = m.solve(m.residuals())
	return m
}

// factorize returns the upper Cholesky factor. It adds to the matrix's diagonal
// as much as rounding makes necessary.
func factorize(matrix *mat.SymDense) blas64.Triangular {
	for extra := jitter; !math.IsInf(extra, 1); extra *= 100 {
		for i := range matrix.SymmetricDim() {
			matrix.SetSym(i, i, matrix.At(i, i)+extra)
		}
		work := matrix.RawSymmetric()
		work.Data = slices.Clone(work.Data)
		if factor, ok := lapack64.Potrf(work); ok {
			return factor
		}
	}
	panic("model: a covariance is not a number")
}

// Shape returns the shape that the model was given, or that was fitted.
func (m *Model) Shape() Shape { return m.shape }

// Wary returns a model of the same data that expects narrower hills than any seen so far:
// its length scales are halved, and no key is quite written off.
func (m *Model) Wary() *Model {
	shape := m.shape
	shape.Weights = slices.Clone(shape.Weights)
	floats.AddConst(0.1*stat.Mean(shape.Weights, nil), shape.Weights)
	floats.Scale(4, shape.Weights)
	// A gentle slope is fitted as part of a vast hill, which would be absurd at half the width.
	shape.Smooth = min(shape.Smooth, 1)
	return New(m.data, shape)
}

func (m *Model) residuals() []float64 {
	residuals := make([]float64, len(m.data.Values))
	for i, value := range m.data.Values {
		residuals[i] = (value - m.centre) / m.unit
	}
	return residuals
}

// solve overwrites b with K⁻¹b, and returns it.
func (m *Model) solve(b []float64) []float64 {
	vector := blas64.Vector{N: len(b), Inc: 1, Data: b}
	blas64.Trsv(blas.Trans, m.factor, vector)
	blas64.Trsv(blas.NoTrans, m.factor, vector)
	return b
}

// gap is the squared distance between two coordinates of a key, and its slope in kinks.
//
// Kinks bend d² towards |d|, leaving it the same at d = ½. That adds a term in |d|³, which is
// what a function with corners has, as in a Matérn 3/2 kernel. The second derivative in d is
// convex and falling, so by Pólya's criterion the kernel stays positive definite.
func gap(a, b float64, word bool, kinks float64) (value, slope float64) {
	if word && a != b {
		return 1, 0
	}
	d := math.Abs(a - b)
	t := 1 / (1 + kinks*d)
	return d * d * t * (1 + kinks/2), d * d * t * t * (0.5 - d)
}

// distance returns the squared distance in length scales. It is 0 only if the
// points are the same, or differ in keys of weight 0.
func (m *Model) distance(a, b Point) float64 {
	sum := 0.0
	for k, weight := range m.shape.Weights {
		squared, _ := gap(a[k], b[k], m.data.Words[k], m.shape.Kinks)
		sum += weight * squared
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
	blas64.Trsm(blas.Left, blas.Trans, 1, m.factor, cross.RawMatrix())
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
