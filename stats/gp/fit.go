package gp

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
)

// FirstShape is a shape to start fitting from: fairly smooth, with every key alike.
func FirstShape(keys int) Shape {
	return Shape{Weights: slices.Repeat([]float64{3 / float64(max(1, keys))}, keys), Smooth: 1, Rough: 0.01, Kinks: 1}
}

// leastKinks is as good as none, and has a logarithm.
const leastKinks = 1e-3

// logs returns the numbers that are fitted: the logarithms of the weights, of
// Smooth, of Rough and of Kinks.
func (s Shape) logs() []float64 {
	logs := append(slices.Clone(s.Weights), s.Smooth, s.Rough, max(s.Kinks, leastKinks))
	for i, value := range logs {
		logs[i] = math.Log(value)
	}
	return logs
}

func shapeOf(logs []float64) Shape {
	values := make([]float64, len(logs))
	for i, log := range logs {
		values[i] = math.Exp(min(max(log, -20), 12))
	}
	keys := len(values) - 3
	return Shape{Weights: values[:keys], Smooth: values[keys], Rough: values[keys+1], Kinks: values[keys+2]}
}

// Fit returns the model whose shape best explains the data, as far as it can be
// found from start in a number of steps. Each step costs the cube of the number
// of points.
func Fit(data Data, start Shape, steps int) *Model {
	var last, best *Model
	least := math.Inf(1)
	problem := optimize.Problem{
		Func: func(logs []float64) float64 {
			last = New(data, shapeOf(logs))
			cost := implausibility(logs, make([]float64, len(logs))) - last.Evidence()
			if best == nil || cost < least {
				best, least = last, cost
			}
			return cost
		},
		Grad: func(gradient, logs []float64) {
			shape := shapeOf(logs)
			if last == nil || !slices.Equal(shape.logs(), last.shape.logs()) {
				last = New(data, shape)
			}
			implausibility(logs, gradient)
			floats.Sub(gradient, last.evidenceGradient())
		},
	}
	settings := &optimize.Settings{
		FuncEvaluations: steps,
		Converger:       &optimize.FunctionConverge{Absolute: 0.05, Iterations: 2},
	}
	// A line search that fails is no fault: the best shape seen so far serves.
	_, _ = optimize.Minimize(problem, start.logs(), settings, &optimize.LBFGS{})
	return best
}

// implausibility is the negative logarithm of the prior on shapes, and writes
// its gradient. The prior expects that few keys matter, and that little is rough.
// Roughness is costly to believe in: it credits a lucky setting with its luck.
func implausibility(logs, gradient []float64) float64 {
	keys := len(logs) - 3
	cost := 0.0
	normal := func(i int, mean, deviation float64) {
		z := (logs[i] - mean) / deviation
		cost += z * z / 2
		gradient[i] = z / deviation
	}
	for k := range keys {
		normal(k, -math.Log(float64(keys)), 2.5)
	}
	normal(keys, 0, 1.5)
	normal(keys+1, -11, 3)
	normal(keys+2, 1, 2)
	return cost
}

// Evidence returns the logarithm of the data's likelihood under the model's
// shape, but for a term that depends on the data alone.
func (m *Model) Evidence() float64 {
	evidence := -floats.Dot(m.residuals(), m.pull) / 2
	for i := range m.pull {
		evidence -= math.Log(m.factor.Data[i*m.factor.Stride+i])
	}
	return evidence
}

// precision returns K⁻¹ in the upper triangle of a matrix.
func (m *Model) precision() *mat.TriDense {
	inverse := mat.NewTriDense(m.factor.N, mat.Upper, slices.Clone(m.factor.Data))
	lapack64.Potri(inverse.RawTriangular())
	return inverse
}

// evidenceGradient differentiates Evidence by each of the shape's logs. Each is
// half the sum over all pairs of points of (pull·pullᵀ − K⁻¹) times ∂K.
func (m *Model) evidenceGradient() []float64 {
	keys := len(m.shape.Weights)
	gradient := make([]float64, keys+3)
	precision := m.precision()
	for i, a := range m.data.Points {
		own := (m.pull[i]*m.pull[i] - precision.At(i, i)) / 2
		gradient[keys] += own * m.shape.Smooth
		gradient[keys+1] += own * m.shape.Rough
		for j := i + 1; j < len(m.data.Points); j++ {
			b := m.data.Points[j]
			value, change := correlation(m.distance(a, b))
			shared := (m.pull[i]*m.pull[j] - precision.At(i, j)) * m.shape.Smooth
			gradient[keys] += shared * value
			slope := shared * change
			for k, weight := range m.shape.Weights {
				squared, byKinks := gap(a[k], b[k], m.data.Words[k], m.shape.Kinks)
				gradient[k] += slope * weight * squared
				gradient[keys+2] += slope * weight * byKinks * m.shape.Kinks
			}
		}
	}
	return gradient
}

// Surprises returns, for each point of the data, the negative logarithm of its
// value's density as predicted from all of the other points.
func (m *Model) Surprises() []float64 {
	precision := m.precision()
	surprises := make([]float64, len(m.pull))
	for i, pull := range m.pull {
		p := precision.At(i, i)
		surprises[i] = (pull*pull/p - math.Log(p/(2*math.Pi*m.unit*m.unit))) / 2
	}
	return surprises
}
