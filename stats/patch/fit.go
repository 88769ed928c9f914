package patch

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// A fit is a ridge regression of one measure on the changes of the screen. Each matchup has
// an intercept. A change of size x adds
//
//	slope × x + bend × √|x|   for each holder of its number, and
//	local × x                 for the number in this matchup alone.
//
// The slopes of a column share a prior, whose mean and variance are learned too. That is what
// lets a few games for each number be enough.
type fit struct {
	problem *Problem
	measure int
	scale   scale
	columns []column

	// These have an entry for each coefficient. The first are the matchups' intercepts.
	coefficients []coefficient
	values       []float64
	// information is what the games tell of each, as if the others were known.
	information []float64
	indexOf     map[coefficient]int32
}

// A column is the prior of its numbers' slopes.
type column struct{ mean, variance float64 }

// firstVariance is a column's before anything is learned.
const firstVariance = 0.25

type coefficient struct {
	kind kind
	// of is the holder of a slope or a bend, and otherwise the matchup.
	number, of int32
	step       int32 // of an unordered number
}

type kind uint8

const (
	intercept kind = iota
	slope
	bend
	local
)

// priorShare has each kind's prior variance, as a share of its column's.
var priorShare = [...]float64{slope: 1, bend: 0.3, local: 0.2}

// An entry is a coefficient's factor in some sum.
type entry struct {
	index  int32
	factor float32
}

func newFit(p *Problem, measure int, s scale, screen []Result) *fit {
	f := &fit{problem: p, measure: measure, scale: s, indexOf: map[coefficient]int32{}}
	for _, n := range p.Numbers {
		for len(f.columns) <= n.Column {
			f.columns = append(f.columns, column{variance: firstVariance})
		}
	}
	for m := range p.Matchups {
		f.index(coefficient{kind: intercept, of: int32(m)})
	}
	rows := make([][]entry, len(screen))
	for i, r := range screen {
		rows[i] = append(make([]entry, 0, 1+3*len(r.Patch)), entry{index: int32(r.Matchup), factor: 1})
		for _, c := range r.Patch {
			rows[i] = f.appendEntries(rows[i], c, r.Matchup)
		}
	}
	for range 8 {
		f.newtonStep(rows, screen)
		f.learnColumns()
	}
	f.newtonStep(rows, screen)
	return f
}

// index finds a coefficient, adding it at its prior's mean if it is new.
func (f *fit) index(c coefficient) int32 {
	i, known := f.indexOf[c]
	if !known {
		i = int32(len(f.coefficients))
		f.indexOf[c] = i
		mean, _ := f.prior(c)
		f.coefficients = append(f.coefficients, c)
		f.values = append(f.values, mean)
		f.information = append(f.information, 0)
	}
	return i
}

func (f *fit) prior(c coefficient) (mean, variance float64) {
	if c.kind == intercept {
		return 0, 1e8
	}
	column := f.columns[f.problem.Numbers[c.number].Column]
	if c.kind == slope {
		mean = column.mean
	}
	return mean, column.variance * priorShare[c.kind]
}

// appendEntries adds the terms of one change in a matchup.
func (f *fit) appendEntries(row []entry, c Change, matchup int) []entry {
	n, size := &f.problem.Numbers[c.Number], f.problem.step(c).Size
	add := func(kind kind, of int, factor float64) {
		term := coefficient{kind: kind, number: int32(c.Number), of: int32(of)}
		if n.Unordered {
			term.step = int32(c.Step)
		}
		row = append(row, entry{f.index(term), float32(factor)})
	}
	measure := f.problem.Measures[f.measure]
	for place, holder := range f.problem.Matchups[matchup].Holders {
		if n.Owner != holder && n.Owner != Everybody {
			continue
		}
		sign := 1.0
		if measure.Opposed && place != measure.Place {
			sign = -1
		}
		add(slope, holder, sign*size)
		add(bend, holder, sign*math.Sqrt(math.Abs(size)))
	}
	add(local, matchup, size)
	return row
}

func sum(row []entry, values []float64) (total float64) {
	for _, e := range row {
		total += float64(e.factor) * values[e.index]
	}
	return total
}

func spread(row []entry, amount float64, into []float64) {
	for _, e := range row {
		into[e.index] += float64(e.factor) * amount
	}
}

// newtonStep moves the coefficients towards the likeliest, given the priors.
func (f *fit) newtonStep(rows [][]entry, screen []Result) {
	gradient, ridge := make([]float64, len(f.values)), make([]float64, len(f.values))
	for i, c := range f.coefficients {
		mean, variance := f.prior(c)
		ridge[i] = 1 / variance
		gradient[i] = (mean - f.values[i]) / variance
	}
	clear(f.information)
	weights := make([]float64, len(rows))
	for i, row := range rows {
		sample, units := screen[i].Samples[f.measure], sum(row, f.values)
		mean, slope := f.scale.value(units)
		weights[i] = float64(sample.N) * f.scale.precision(units)
		miss := (sample.Mean - mean) / slope
		if f.scale.rate { // far from a half, a full step can overshoot without end
			miss = max(-4, min(4, miss))
		}
		spread(row, weights[i]*miss, gradient)
		for _, e := range row {
			f.information[e.index] += weights[i] * float64(e.factor*e.factor)
		}
	}
	hessianTimes := func(x, product []float64) {
		floats.MulTo(product, ridge, x)
		for i, row := range rows {
			spread(row, weights[i]*sum(row, x), product)
		}
	}
	diagonal := floats.AddTo(make([]float64, len(ridge)), ridge, f.information)
	floats.Add(f.values, solve(hessianTimes, diagonal, gradient))
}

// solve returns nearly the x for which A·x = b, by conjugate gradients that are scaled by A's
// diagonal. It overwrites b.
func solve(times func(x, product []float64), diagonal, b []float64) []float64 {
	x, product := make([]float64, len(b)), make([]float64, len(b))
	scaled := floats.DivTo(make([]float64, len(b)), b, diagonal)
	direction := append([]float64(nil), scaled...)
	left := floats.Dot(b, scaled)
	for step := 0; step < 25 && left > 1e-3; step++ {
		times(direction, product)
		length := left / floats.Dot(direction, product)
		floats.AddScaled(x, length, direction)
		floats.AddScaled(b, -length, product)
		floats.DivTo(scaled, b, diagonal)
		before := left
		left = floats.Dot(b, scaled)
		floats.AddScaledTo(direction, scaled, left/before, direction)
	}
	return x
}

// learnColumns sets each column's prior from its slopes, by MacKay's rule: each counts for
// the part of it that the games, and not the prior, have decided.
func (f *fit) learnColumns() {
	type sums struct{ count, total, decided, squares float64 }
	all := make([]sums, len(f.columns))
	for i, c := range f.coefficients {
		if c.kind != slope {
			continue
		}
		mean, variance := f.prior(c)
		s := &all[f.problem.Numbers[c.number].Column]
		s.count++
		s.total += f.values[i]
		s.decided += 1 - f.variance(int32(i))/variance
		s.squares += (f.values[i] - mean) * (f.values[i] - mean)
	}
	for i, s := range all {
		if s.count < 3 { // too few to tell a spread, except that it is at least theirs about 0
			f.columns[i].variance = max(firstVariance, s.squares/max(s.count, 1))
			continue
		}
		mean := s.total / s.count
		f.columns[i] = column{mean: mean, variance: max(s.squares/max(s.decided, 1), mean*mean/10, 1e-4)}
	}
}

// variance returns about how unsure a coefficient is.
func (f *fit) variance(index int32) float64 {
	_, prior := f.prior(f.coefficients[index])
	return 1 / (1/prior + f.information[index])
}

// misfit is the share of an effect's square that the fit's shape is expected to miss.
const misfit = 0.08

// effect returns what a change adds in a matchup.
func (f *fit) effect(c Change, matchup int) estimate {
	row := f.appendEntries(nil, c, matchup)
	e := estimate{mean: sum(row, f.values)}
	for _, term := range row {
		e.variance += float64(term.factor*term.factor) * f.variance(term.index)
	}
	column := f.columns[f.problem.Numbers[c.Number].Column]
	e.variance += misfit * (e.mean*e.mean + column.variance*math.Abs(f.problem.step(c).Size))
	return e
}
