package search

import "math"

// The trust region is where the objective is close to its best. A smooth model
// cannot follow a cliff: it rounds off the edge, where the best often lies, and
// grows jumpy everywhere. A model of the high ground alone has no such trouble,
// and a second model says where the high ground ends. Settings that fail to
// play are outside it too.
const (
	regionDepth = 7   // below the best, in standard errors of one trial
	regionLeast = 20  // trials, for a model of its own
	regionGain  = 0.1 // in log density for each trial, for that model to be used
)

// narrow takes the trials that are far below the best out of inside, and models
// the objective on the rest, if that predicts them better. It reports whether it did.
func (v *survey) narrow(inside []bool) bool {
	objective := v.brief.Objectives[0]
	measure := objective.Measure
	best := v.judge.rank(v.tried, -1)[0]
	depth := regionDepth * v.deviation(measure) / math.Sqrt(float64(v.trialGames()))
	floor := objective.sign()*v.judge.value(measure, best.beliefs, 0) - depth

	high := make([]bool, len(inside))
	count, gain := 0, 0.0
	surprises := v.models[measure].Surprises()
	for i, c := range v.tried {
		if objective.sign()*v.judge.value(measure, c.beliefs, 0) >= floor {
			high[v.index[c.setting.ID()]] = true
			count++
			gain += surprises[i]
		}
	}
	if count < regionLeast || count == len(v.tried) {
		return false
	}
	local := v.fit(v.data(measure, high), v.memory.Local)
	shape := local.Shape()
	v.memory.Local = &shape
	for _, surprise := range local.Surprises() {
		gain -= surprise
	}
	if gain < regionGain*float64(count)+3 {
		return false
	}
	v.models[measure] = local
	copy(inside, high)
	return true
}

// fitRegion models the border between the trials that are inside and the rest.
func (v *survey) fitRegion(inside []bool) {
	data := v.noData()
	for i, trial := range v.trials {
		label := 0.0
		if inside[i] {
			label = 1
		}
		data.Points = append(data.Points, v.brief.point(trial.Setting))
		data.Values = append(data.Values, label)
		data.Noise = append(data.Noise, 0.01)
	}
	v.region = v.fit(data, v.memory.Region)
	shape := v.region.Shape()
	v.memory.Region = &shape
}

// trusts reports whether a setting seems to lie in the trust region.
func (v *survey) trusts(setting Setting) bool {
	if at, tried := v.index[setting.ID()]; tried {
		return v.inside[at]
	}
	return v.region == nil || v.region.Mean(v.brief.point(setting)) > 0.5
}
