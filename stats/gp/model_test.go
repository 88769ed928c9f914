package gp

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// truth depends on a number and a word, and not on the key between them.
func truth(p Point) float64 { return 10 + 3*math.Sin(4*p[0]) + []float64{0, 2, -1}[int(2*p[2])] }

func anywhere(random *rand.Rand) Point {
	return Point{random.Float64(), random.Float64(), float64(random.IntN(3)) / 2}
}

// sample reads the truth, half of the time with ten times the error.
func sample(count int, random *rand.Rand) Data {
	data := Data{Words: []bool{false, false, true}}
	for i := range count {
		point, deviation := anywhere(random), []float64{0.1, 1}[i%2]
		data.Points = append(data.Points, point)
		data.Values = append(data.Values, truth(point)+deviation*random.NormFloat64())
		data.Noise = append(data.Noise, deviation*deviation)
	}
	return data
}

func TestFitLearnsTheTruthAndKnowsItsError(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	m := Fit(sample(120, random), FirstShape(3), 40)
	if w := m.Shape().Weights; w[1] > w[0]/100 {
		t.Errorf("weights %v: the second key has no effect", w)
	}
	var points []Point
	for range 200 {
		points = append(points, anywhere(random))
	}
	means, deviations := m.Predict(points)
	squares, covered := 0.0, 0
	for i, point := range points {
		miss := means[i] - truth(point)
		squares += miss * miss
		if math.Abs(miss) < 2*deviations[i] {
			covered++
		}
		if math.Abs(m.Mean(point)-means[i]) > 1e-9 {
			t.Fatalf("Mean gives %v, and Predict %v", m.Mean(point), means[i])
		}
	}
	if miss := math.Sqrt(squares / 200); miss > 0.1 || covered < 170 {
		t.Errorf("typical miss %.3f; %d of 200 covered", miss, covered)
	}
}

func TestGradientMatchesDifferences(t *testing.T) {
	data := sample(25, rand.New(rand.NewPCG(1, 2)))
	shape := Shape{Weights: []float64{4, 0.3, 1}, Smooth: 1.5, Rough: 0.05, Kinks: 3}
	evidence := func(logs []float64) float64 { return New(data, shapeOf(logs)).Evidence() }
	want := fd.Gradient(nil, evidence, shape.logs(), &fd.Settings{Formula: fd.Central})
	if got := New(data, shape).evidenceGradient(); !floats.EqualApprox(got, want, 1e-5) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDrawsFollowTheJointBelief(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	m := New(sample(10, random), FirstShape(3))
	points := []Point{{0.2, 0.5, 0}, {0.4, 0.5, 0}}
	joint := m.Joint(points)
	var first, second []float64
	for range 20_000 {
		draw := joint.Draw(random)
		first, second = append(first, draw[0]), append(second, draw[1])
	}
	means, deviations := m.Predict(points)
	got := []float64{stat.Mean(second, nil), stat.StdDev(second, nil), stat.Covariance(first, second, nil)}
	want := []float64{means[1], deviations[1], joint.Covariance(0, 1)}
	for i := range got {
		if math.Abs(got[i]/want[i]-1) > 0.05 {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	// A reading as noisy as the belief halves its variance.
	before := joint.Covariance(0, 0)
	joint.Expect(0, before)
	if ratio := joint.Covariance(0, 0) / before; math.Abs(ratio-0.5) > 1e-3 {
		t.Errorf("the variance fell to %v of itself", ratio)
	}
}

func TestOutlierIsTheGreatestSurprise(t *testing.T) {
	data := sample(60, rand.New(rand.NewPCG(1, 2)))
	shape := Fit(data, FirstShape(3), 30).Shape()
	data.Values[14] += 3
	if got := floats.MaxIdx(New(data, shape).Surprises()); got != 14 {
		t.Errorf("got point %d", got)
	}
}

func TestExactAndEqualReadings(t *testing.T) {
	data := Data{Words: []bool{false}, Points: []Point{{0}, {1e-9}, {1}}, Values: slices.Repeat([]float64{7}, 3), Noise: make([]float64, 3)}
	if got := Fit(data, FirstShape(1), 30).Mean(Point{0.5}); math.Abs(got-7) > 1e-6 {
		t.Errorf("got %v", got)
	}
}

func TestFitTellsACornerFromABend(t *testing.T) {
	kinks := func(f func(float64) float64) float64 {
		data := Data{Words: []bool{false}}
		for i := range 41 {
			x := float64(i) / 40
			data.Points = append(data.Points, Point{x})
			data.Values = append(data.Values, f(x-0.4))
			data.Noise = append(data.Noise, 1e-6)
		}
		// A stored shape may have no Kinks.
		return Fit(data, Shape{Weights: []float64{3}, Smooth: 1, Rough: 0.01}, 100).Shape().Kinks
	}
	if corner, bend := kinks(math.Abs), kinks(math.Cos); !(corner > 10*bend) {
		t.Errorf("a corner has kinks of %v, and a bend %v", corner, bend)
	}
}
