package patch

import "math"

// An outlook is what the beliefs make of one patch.
type outlook struct {
	patch Patch
	// predictions and values are by matchup, then measure. Values are in the measure's own units.
	predictions [][]prediction
	values      [][]estimate
	// goals has the estimate of each goal's mean, and faults what that counts against the patch.
	goals  []estimate
	faults []float64
	fault  float64 // their sum
}

// A faultFunc says how much a goal's estimate counts against a patch. It is [Search.doubt] while
// the goals may be reached, and [Search.miss] for a patch that can only come near them.
type faultFunc func(goal int, e estimate) float64

// A use is a place where a matchup enters a goal.
type use struct {
	goal int
	Term
}

func (s *Search) foresee(patch Patch, fault faultFunc) *outlook {
	o := &outlook{patch: patch, goals: make([]estimate, len(s.Goals)), faults: make([]float64, len(s.Goals))}
	for matchup, beliefs := range s.beliefs {
		predictions, values := make([]prediction, len(beliefs)), make([]estimate, len(beliefs))
		for measure, b := range beliefs {
			predictions[measure] = b.predict(patch)
			values[measure] = s.valueOf(measure, b.whole(predictions[measure], nil))
		}
		o.predictions = append(o.predictions, predictions)
		o.values = append(o.values, values)
		for _, u := range s.uses[matchup] {
			term := s.term(u, values[u.Measure])
			o.goals[u.goal].mean += term.mean
			o.goals[u.goal].variance += term.variance
		}
	}
	for goal, e := range o.goals {
		o.faults[goal] = fault(goal, e)
		o.fault += o.faults[goal]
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
	if u.Flip {
		value.mean = 1 - value.mean
	}
	return estimate{weight * value.mean, weight * weight * value.variance}
}

// point is a hundredth for a rate. For any other mean it is as many standard deviations.
func (s *Search) point(goal int) float64 { return s.scales[s.Goals[goal].Terms[0].Measure].sd() / 50 }

// room is how far inside its band a goal should lie: a point, or more if the check has few games.
// A patch at the very edge may be fair, but no feasible number of games would prove it.
func (s *Search) room(goal int) float64 {
	const proofErrors = 4 // about how many standard errors wide a check's bounds are
	g := &s.Goals[goal]
	scale := s.scales[g.Terms[0].Measure]
	room, sd := min(s.point(goal), (g.Max-g.Min)/10), scale.sd()
	most := (g.Max - g.Min) / 3
	if scale.rate && g.Max > 0 && g.Min < 1 { // as with a goal of at most 1%
		room = min(room, g.Max/4, (1-g.Min)/4)
		most = min(most, g.Max/2, (1-g.Min)/2)
		noisiest := min(max(0.5, g.Min), g.Max)
		sd = math.Sqrt(noisiest * (1 - noisiest))
	}
	if s.ProofGames > 0 {
		room = max(room, min(proofErrors*sd/math.Sqrt(float64(s.ProofGames)), most))
	}
	return max(room, 1e-9*s.point(goal)) // a band may have no width
}

// margins returns how far an estimate lies inside the nearer and the further end of a goal's
// band, less its room, in standard deviations.
func (s *Search) margins(goal int, e estimate) (near, far, sd float64) {
	g, room := &s.Goals[goal], s.rooms[goal]
	blur := min(room, s.point(goal)) / 4 // or a goal that is known exactly would be a cliff
	sd = math.Sqrt(max(e.variance, 0) + blur*blur)
	above, below := (e.mean-g.Min-room)/sd, (g.Max-room-e.mean)/sd
	return min(above, below), max(above, below), sd
}

// miss returns by how many points a goal is expected to lack its room, and more if those are
// many: two small misses are better than a large one.
func (s *Search) miss(goal int, e estimate) float64 {
	near, _, sd := s.margins(goal, e)
	if near > 4 {
		return 0
	}
	points := sd * (math.Exp(-near*near/2)/math.Sqrt(2*math.Pi) - near*math.Erfc(near/math.Sqrt2)/2) / s.point(goal)
	return points * (1 + points/3)
}

// doubt returns −log of the chance that a goal is met with room to spare.
func (s *Search) doubt(goal int, e estimate) float64 {
	near, far, _ := s.margins(goal, e)
	switch {
	case near > 4:
		return 0
	case math.IsNaN(near):
		return math.Inf(1)
	case near < -tail:
		// The models are not to be trusted this far out, so a miss costs only in proportion.
		return tailDoubt - tail*(near+tail)
	}
	return -math.Log(max(normal(near)+normal(far)-1, 1e-9))
}

// tail is in standard deviations, and tailDoubt is −log of the chance beyond it.
const tail, tailDoubt = 3, 6.6077

// normal returns the chance that a standard normal variable is below z, for z from -tail. Doubts
// are most of the search's work, so it reads a table.
func normal(z float64) float64 {
	place := min((z+tail)*normalSteps, float64(len(normals)-2))
	below := int(place)
	return normals[below] + (place-float64(below))*(normals[below+1]-normals[below])
}

const normalSteps = 128 // in a standard deviation

var normals = func() (table [(tail + 6) * normalSteps]float64) {
	for i := range table {
		table[i] = math.Erfc((tail-float64(i)/normalSteps)/math.Sqrt2) / 2
	}
	return table
}()
