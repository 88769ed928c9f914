package search

import (
	"cmp"
	"math"
)

// A Brief says what to look for.
type Brief struct {
	Space
	// Shares has an entry for each measure: whether it lies from 0 to 1, as a
	// score does. Goals and objectives name a measure by its place here.
	Shares     []bool
	Goals      []Goal
	Objectives []Objective // none, one, or two to trade off
	// Near is the setting to stay close to, if there is no objective. A key that
	// is free to change has the place -1. It makes another kind of search (near.go).
	Near Setting
	// Start, unless it is nil, is tried first, with some settings around it.
	Start Setting
	Keep  int // how many settings to recommend
	// Games is all that the search may ask for.
	Games int64
	// Proof is the size of the later check of a recommended setting, as a share of
	// the search's games. A goal is aimed at with room for that check's error.
	Proof float64
	Seed  uint64
}

// A Goal wants a measure from Min to Max, either of which may be infinite.
type Goal struct {
	Measure  int
	Min, Max float64
}

// An Objective wants a measure as high as can be, or as low.
type Objective struct {
	Measure  int
	Minimize bool
}

func (o Objective) sign() float64 {
	if o.Minimize {
		return -1
	}
	return 1
}

// A belief is about one measure at one setting, on the scale of its model.
type belief struct{ mean, deviation float64 }

// A merit ranks settings: first by how nearly they meet the goals, and then by
// what else the brief wants.
type merit struct {
	shortfall float64 // 0 if every goal is met, with room to prove it
	gain      float64
}

// compare is negative if m is the better, so that sorting puts the best first.
func (m merit) compare(other merit) int {
	return cmp.Or(cmp.Compare(m.shortfall, other.shortfall), cmp.Compare(other.gain, m.gain))
}

// A judge turns beliefs into merits.
type judge struct {
	*Brief
	goals   []Goal
	margins []margin // for each of goals
	// In a trade-off, lean is the first objective's weight, from 0 to 1. Each
	// objective, made larger-is-better, has its best value and its span.
	lean        float64
	ideal, span [2]float64
}

// A margin says how far inside a goal a measure must be for a check to prove it.
type margin struct {
	aboveMin, belowMax float64
	unit               float64 // a shortfall that counts as 1
}

// proofErrors is the room that a proof needs, in standard errors: about four
// for bounds that hold at every look and for every setting, and one for luck.
const proofErrors = 5

// marginFor returns the margin for a check of so many games. The deviation is
// that of the measure in one game.
func marginFor(goal Goal, share bool, deviation, games float64) margin {
	room := func(bound float64) float64 {
		if !share {
			return proofErrors * deviation / math.Sqrt(games)
		}
		p := min(max(bound, 0), 1)
		return proofErrors*math.Sqrt(p*(1-p)/games) + proofErrors/games
	}
	// If a band is too narrow to prove, its middle is still the place to be.
	most := 0.4 * (goal.Max - goal.Min)
	m := margin{aboveMin: min(room(goal.Min), most), belowMax: min(room(goal.Max), most), unit: deviation}
	if share {
		m.unit = 0.5
	}
	return m
}

// value returns a measure in its own units, so many deviations above its mean.
func (j *judge) value(measure int, beliefs []belief, deviations float64) float64 {
	b := beliefs[measure]
	return fromModel(b.mean+deviations*b.deviation, j.Shares[measure])
}

// merit judges a setting as if each measure were so many deviations better than
// its mean: hope is positive for an optimist, and negative for a pessimist.
func (j *judge) merit(setting Setting, beliefs []belief, hope float64) merit {
	var m merit
	room := math.Inf(1)
	for g, goal := range j.goals {
		margin := j.margins[g]
		over := j.value(goal.Measure, beliefs, hope) - goal.Min - margin.aboveMin
		under := goal.Max - margin.belowMax - j.value(goal.Measure, beliefs, -hope)
		spare := min(over, under) / margin.unit
		room = min(room, spare)
		if spare < 0 {
			m.shortfall += spare * spare
		}
	}
	push := func(o Objective) float64 {
		return o.sign() * j.value(o.Measure, beliefs, o.sign()*hope)
	}
	switch {
	case len(j.Objectives) == 1:
		m.gain = push(j.Objectives[0])
	case len(j.Objectives) == 2:
		// Chebyshev's weighting can reach every part of a trade-off, even where
		// it bends inwards. The small sum breaks ties towards the undominated.
		first := (push(j.Objectives[0]) - j.ideal[0]) / j.span[0]
		second := (push(j.Objectives[1]) - j.ideal[1]) / j.span[1]
		m.gain = min(j.lean*first, (1-j.lean)*second) + 0.02*(first+second)
	default:
		m.gain = room
	}
	return m
}

// toModel returns a reading on its model's scale, with the variance of its
// error. A share is modelled by its log odds, on which effects tend to add up.
func toModel(r Reading, share bool) (value, noise float64) {
	n := float64(r.N)
	if !share {
		return r.Mean, r.Spread / (n * n)
	}
	p := (n*r.Mean + 0.5) / (n + 1)
	// Draws make a score less noisy than a coin. One made-up coin flip keeps a
	// run of equal results from seeming exact.
	variance := (r.Spread + 0.5) / (n + 1)
	slope := 1 / (p * (1 - p))
	return math.Log(p / (1 - p)), variance / n * slope * slope
}

func fromModel(value float64, share bool) float64 {
	if share {
		return 1 / (1 + math.Exp(-value))
	}
	return value
}
