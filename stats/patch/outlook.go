package patch

import "math"

// An outlook is what the beliefs make of one patch.
type outlook struct {
	patch Patch
	// predictions and values are by matchup, then measure. Values are in the measure's own units.
	predictions [][]prediction
	values      [][]estimate
	// goals has the estimate of each goal's mean, and doubts −log of its chance to be met.
	goals  []estimate
	doubts []float64
	doubt  float64 // their sum
}

// A use is a place where a matchup enters a goal.
type use struct {
	goal int
	flip bool
}

func (s *Search) foresee(patch Patch) *outlook {
	o := &outlook{patch: patch, goals: make([]estimate, len(s.Goals)), doubts: make([]float64, len(s.Goals))}
	for matchup, beliefs := range s.beliefs {
		predictions, values := make([]prediction, len(beliefs)), make([]estimate, len(beliefs))
		for measure, b := range beliefs {
			predictions[measure] = b.predict(patch)
			values[measure] = s.valueOf(measure, b.whole(predictions[measure], nil))
		}
		o.predictions = append(o.predictions, predictions)
		o.values = append(o.values, values)
		for _, u := range s.uses[matchup] {
			term := s.term(u, values[s.Goals[u.goal].Measure])
			o.goals[u.goal].mean += term.mean
			o.goals[u.goal].variance += term.variance
		}
	}
	for goal, e := range o.goals {
		o.doubts[goal] = s.doubtOf(goal, e)
		o.doubt += o.doubts[goal]
	}
	return o
}

func (s *Search) valueOf(measure int, units estimate) estimate {
	mean, slope := s.scales[measure].value(units.mean)
	return estimate{mean, units.variance * slope * slope}
}

// term returns what a matchup's value adds to the mean of a goal.
func (s *Search) term(u use, value estimate) estimate {
	weight := 1 / float64(len(s.Goals[u.goal].Terms))
	if u.flip {
		value.mean = 1 - value.mean
	}
	return estimate{weight * value.mean, weight * weight * value.variance}
}

// room is how far inside its band a goal should lie: a point, for a rate. A patch at the very
// edge may be fair, but no feasible number of games would prove it.
func (s *Search) room(goal int) float64 {
	g := &s.Goals[goal]
	room := min(0.02*s.scales[g.Measure].sd(), (g.Max-g.Min)/10)
	if s.Measures[g.Measure].Rate && g.Max > 0 && g.Min < 1 { // as with a goal of at most 1%
		room = min(room, g.Max/4, (1-g.Min)/4)
	}
	return room
}

// doubtOf returns −log of the chance that a goal is met with room to spare.
func (s *Search) doubtOf(goal int, e estimate) float64 {
	g, room := &s.Goals[goal], s.rooms[goal]
	sd := math.Sqrt(max(e.variance, 0) + room*room/16)
	near, far := (e.mean-g.Min-room)/sd, (g.Max-room-e.mean)/sd
	if near > far {
		near, far = far, near
	}
	switch {
	case near > 4:
		return 0
	case near < -tail:
		// The models are not to be trusted this far out, so a miss costs only in proportion.
		return tailDoubt - tail*(near+tail)
	}
	return -math.Log(max(math.Erfc(-near/math.Sqrt2)-math.Erfc(far/math.Sqrt2), 1e-9) / 2)
}

// tail is in standard deviations, and tailDoubt is −log of the chance beyond it.
const tail, tailDoubt = 3, 6.6077
