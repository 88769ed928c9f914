package search

import (
	"math"
	"math/rand/v2"
	"slices"

	"sweep/stats/gp"
)

// memory is what one step's models hand on to the next, to start fitting from.
type memory struct {
	Shapes []gp.Shape `json:"shapes,omitempty"` // for each measure
	Local  *gp.Shape  `json:"local,omitempty"`  // of the objective in the trust region
	Region *gp.Shape  `json:"region,omitempty"` // of the trust region's border
}

// A survey is the search's picture of the space at one step.
type survey struct {
	*Search
	random *rand.Rand
	memory memory
	models []*gp.Model // for each measure
	wide   []*gp.Model // the same, but all fitted to the trials outside the region too
	// region is above a half where settings can be played and the models trusted.
	// It is nil if that is everywhere.
	region *gp.Model
	inside []bool      // for each trial
	exact  []int       // the measures that have a goal, and that chance has no part in
	tried  []candidate // the trials that lie in the region
	judge  judge
}

// A candidate is a setting with what is believed of each measure there.
type candidate struct {
	setting Setting
	beliefs []belief
}

func (s *Search) survey() *survey {
	v := &survey{Search: s, random: s.random(), memory: memory{Local: s.memory.Local, Region: s.memory.Region}}
	v.exact = s.exactMeasures()
	inside := make([]bool, len(s.trials))
	for i, trial := range s.trials {
		inside[i] = !trial.Failed
	}
	for measure := range s.brief.Shares {
		var last *gp.Shape
		if measure < len(s.memory.Shapes) {
			last = &s.memory.Shapes[measure]
		}
		fitted := s.fit(s.data(measure, inside), last)
		v.models = append(v.models, fitted)
		v.memory.Shapes = append(v.memory.Shapes, fitted.Shape())
	}
	v.wide = slices.Clone(v.models)
	v.inside = inside
	v.look(inside)
	if len(s.brief.Objectives) == 1 && v.narrow(inside) {
		v.look(inside)
	}
	if slices.Contains(inside, false) {
		v.fitRegion(inside)
	}
	return v
}

// fit fits a model from the last step's shape. Shapes change slowly, and fitting
// is most of the work, so it is skipped at most steps.
func (s *Search) fit(data gp.Data, last *gp.Shape) *gp.Model {
	fresh := gp.FirstShape(len(s.brief.Keys))
	switch {
	case last == nil || len(data.Points) < 100:
		return gp.Fit(data, fresh, 30)
	case s.batches%3 == 0:
		return gp.Fit(data, *last, 10)
	default:
		return gp.New(data, *last)
	}
}

func (s *Search) noData() gp.Data {
	var data gp.Data
	for _, key := range s.brief.Keys {
		data.Words = append(data.Words, key.Words)
	}
	return data
}

// data returns a measure's readings at the chosen trials.
func (s *Search) data(measure int, chosen []bool) gp.Data {
	data := s.noData()
	for i, trial := range s.trials {
		if chosen[i] {
			value, noise := toModel(trial.Readings[measure], s.brief.Shares[measure])
			data.Points = append(data.Points, s.brief.point(trial.Setting))
			data.Values = append(data.Values, value)
			data.Noise = append(data.Noise, noise)
		}
	}
	return data
}

// look sets the beliefs about the chosen trials, and the judge.
func (v *survey) look(chosen []bool) {
	var settings []Setting
	for i, trial := range v.trials {
		if chosen[i] {
			settings = append(settings, trial.Setting)
		}
	}
	v.tried = v.believe(v.models, settings)
	// While exploring, goals are aimed at as if the search would end at twice its
	// present length, so that no batch depends on the budget.
	games := v.brief.Games
	if v.Exploring() {
		games = 2 * v.spent
	}
	v.judge = v.newJudge(games)
}

func (v *survey) believe(models []*gp.Model, settings []Setting) []candidate {
	if len(settings) == 0 {
		return nil
	}
	candidates := make([]candidate, len(settings))
	for i, setting := range settings {
		candidates[i].setting = setting
	}
	points := v.brief.points(settings)
	for _, m := range models {
		means, deviations := m.Predict(points)
		for i := range candidates {
			candidates[i].beliefs = append(candidates[i].beliefs, belief{means[i], deviations[i]})
		}
	}
	for _, c := range candidates {
		v.pin(c.setting, c.beliefs)
	}
	return candidates
}

// exactMeasures returns the measures with a goal that follow from the setting alone,
// as a price does: none has yet differed between two games of one setting.
func (s *Search) exactMeasures() (exact []int) {
	for _, goal := range s.brief.Goals {
		varies := func(t Trial) bool {
			return !t.Failed && (t.Readings[goal.Measure].N < 2 || t.Readings[goal.Measure].Spread > 0)
		}
		if !s.brief.Shares[goal.Measure] && !slices.ContainsFunc(s.trials, varies) {
			exact = append(exact, goal.Measure)
		}
	}
	return exact
}

// pin puts a tried setting's exact measures in place of the models' guesses. The
// best setting often lies just on such a goal's bound, where any doubt would rule it out.
func (v *survey) pin(setting Setting, beliefs []belief) {
	for _, measure := range v.exact {
		if at, tried := v.index[setting.ID()]; tried && !v.trials[at].Failed {
			beliefs[measure] = belief{mean: v.trials[at].Readings[measure].Mean}
		}
	}
}

// deviation returns a measure's standard deviation in one game. It is pooled
// over all games, most of which were played at good settings.
func (s *Search) deviation(measure int) float64 {
	spread, games, least, most := 0.0, 0.0, math.Inf(1), math.Inf(-1)
	for _, trial := range s.trials {
		if !trial.Failed {
			reading := trial.Readings[measure]
			spread += reading.Spread
			games += float64(reading.N)
			least, most = min(least, reading.Mean), max(most, reading.Mean)
		}
	}
	// A measure that chance has no part in still needs a scale.
	return max(math.Sqrt(spread/games), 0.01*(most-least), 1e-9)
}

// newJudge returns the judge for a search of so many games.
func (v *survey) newJudge(games int64) judge {
	j := judge{Brief: &v.brief, goals: v.brief.Goals, lean: 0.5}
	for _, goal := range j.goals {
		proof := max(1, v.brief.Proof*float64(games))
		room := marginFor(goal, v.brief.Shares[goal.Measure], v.deviation(goal.Measure), proof)
		if slices.Contains(v.exact, goal.Measure) {
			room = margin{unit: room.unit}
		}
		j.margins = append(j.margins, room)
	}
	if len(v.brief.Objectives) == 2 {
		j.findEnds(v.tried)
	}
	return j
}

// findEnds scales a trade-off by its two ends: the best for each objective.
func (j *judge) findEnds(tried []candidate) {
	var ends [2]candidate
	for o := range ends {
		brief := *j.Brief
		brief.Objectives = brief.Objectives[o : o+1]
		alone := judge{Brief: &brief, goals: j.goals, margins: j.margins}
		ends[o] = alone.rank(tried, 0)[0]
	}
	for o, objective := range j.Objectives {
		j.ideal[o] = objective.sign() * j.value(objective.Measure, ends[o].beliefs, 0)
		other := objective.sign() * j.value(objective.Measure, ends[1-o].beliefs, 0)
		j.span[o] = max(j.ideal[o]-other, 1e-9)
	}
}

// rank returns the candidates in order of merit, the best first.
func (j *judge) rank(candidates []candidate, hope float64) []candidate {
	merits := make([]merit, len(candidates))
	order := make([]int, len(candidates))
	for i, c := range candidates {
		merits[i], order[i] = j.merit(c.setting, c.beliefs, hope), i
	}
	slices.SortStableFunc(order, func(a, b int) int { return merits[a].compare(merits[b]) })
	ranked := make([]candidate, len(order))
	for i, at := range order {
		ranked[i] = candidates[at]
	}
	return ranked
}

// judges returns one judge, or for a trade-off so many, from one end to the other.
func (v *survey) judges(count int) []judge {
	if len(v.brief.Objectives) < 2 || count == 1 {
		return []judge{v.judge}
	}
	judges := slices.Repeat([]judge{v.judge}, count)
	for i := range judges {
		judges[i].lean = 1 - float64(i)/float64(count-1)
	}
	return judges
}
