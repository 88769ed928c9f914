package search

import (
	"slices"

	"sweep/stats/gp"
)

// A Conclusion is what a search found. Its figures are the models' guesses, which
// flatter the settings that they chose: only a check on other deals can prove one.
type Conclusion struct {
	// Finalists are the settings to recommend, the best first. There are none if
	// every trial failed.
	Finalists []Setting `json:"finalists"`
	Effects   []Effect  `json:"effects"` // by key, and then by measure
	Slices    []Slice   `json:"slices"`  // for each key that has an effect
	// Conflict lists goals that no setting seems to meet together, although one
	// does if any of them is dropped. It is empty if all can be met.
	Conflict []int `json:"conflict"`
}

// An Effect says that a key moves a measure by more than noise can explain.
type Effect struct {
	Key     int `json:"key"`
	Measure int `json:"measure"`
	// Swing is the measure's range along the key, averaged over the other keys.
	Swing float64 `json:"swing"`
}

// A Slice is the models' guess along one key, through the first finalist.
type Slice struct {
	Key    int       `json:"key"`
	Places []int     `json:"places"`
	Curves [][]Guess `json:"curves"` // for each measure, at each place
}

// A Guess is a model's mean, with two deviations either side.
type Guess struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

const (
	// effectEvidence is how much worse, in log likelihood, a model must explain
	// the trials without a key. Noise alone seldom gives one of forty keys as much.
	effectEvidence = 6
	slicePlaces    = 25
)

// Conclude sums up the trials so far.
func (s *Search) Conclude() Conclusion {
	if !s.anyPlayed() {
		return Conclusion{}
	}
	v := s.survey()
	c := Conclusion{Finalists: v.finalists(), Conflict: v.conflict()}
	for key := range s.brief.Keys {
		before := len(c.Effects)
		for measure, m := range v.wide {
			if m.Evidence()-m.Without(key).Evidence() > effectEvidence {
				c.Effects = append(c.Effects, Effect{Key: key, Measure: measure, Swing: v.swing(key, measure)})
			}
		}
		if len(c.Effects) > before {
			c.Slices = append(c.Slices, v.slice(c.Finalists[0], key))
		}
	}
	return c
}

// swing averages over the first trials, which were drawn at random.
func (v *survey) swing(key, measure int) float64 {
	sum, count := 0.0, 0
	for _, trial := range v.trials[:min(len(v.trials), 40)] {
		var values []float64
		for _, setting := range v.along(trial.Setting, key, v.brief.Keys[key].spread(11)) {
			values = append(values, fromModel(v.wide[measure].Mean(v.brief.point(setting)), v.brief.Shares[measure]))
		}
		if len(values) > 1 {
			sum += slices.Max(values) - slices.Min(values)
			count++
		}
	}
	return sum / float64(max(1, count))
}

// along returns the allowed settings that differ from one only in a key's place.
func (v *survey) along(from Setting, key int, places []int) []Setting {
	line := v.brief.gather()
	for _, place := range places {
		line.add(from.with(key, place))
	}
	return line.settings
}

func (v *survey) slice(through Setting, key int) Slice {
	places := append(v.brief.Keys[key].spread(slicePlaces), through[key])
	slices.Sort(places)
	slice := Slice{Key: key, Curves: make([][]Guess, len(v.models))}
	for _, setting := range v.along(through, key, places) {
		slice.Places = append(slice.Places, setting[key])
		models := v.models
		if !v.trusts(setting) {
			models = v.wide
		}
		for measure, m := range models {
			means, deviations := m.Predict([]gp.Point{v.brief.point(setting)})
			guess := belief{means[0], deviations[0]}.guess(v.brief.Shares[measure])
			slice.Curves[measure] = append(slice.Curves[measure], guess)
		}
	}
	return slice
}

func (b belief) guess(share bool) Guess {
	return Guess{
		Value: fromModel(b.mean, share),
		Low:   fromModel(b.mean-2*b.deviation, share),
		High:  fromModel(b.mean+2*b.deviation, share),
	}
}

// conflict drops each goal in turn for which the rest still cannot be met.
func (v *survey) conflict() []int {
	var goals []int
	for g := range v.brief.Goals {
		goals = append(goals, g)
	}
	if v.reachable(goals) {
		return nil
	}
	for g := range v.brief.Goals {
		rest := slices.DeleteFunc(slices.Clone(goals), func(other int) bool { return other == g })
		if !v.reachable(rest) {
			goals = rest
		}
	}
	return goals
}

// reachable reports whether the models know of a setting that meets some goals,
// however narrowly.
func (v *survey) reachable(goals []int) bool {
	j := judge{Brief: &Brief{Shares: v.brief.Shares}}
	for _, g := range goals {
		j.goals = append(j.goals, v.brief.Goals[g])
		j.margins = append(j.margins, margin{unit: v.judge.margins[g].unit})
	}
	best := j.rank(v.tried, 0)[0].setting
	if j.merit(best, v.guess(best), 0).shortfall > 0 {
		best = v.climb(&j, best, 500)
	}
	return j.merit(best, v.guess(best), 0).shortfall == 0
}
