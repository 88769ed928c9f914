package search

import (
	"slices"

	"sweep/stats/gp"
)

const (
	optimism = 2 // deviations, in choosing the settings that a batch is picked from
	caution  = 1 // deviations, in recommending

	contests = 48 // draws from the models for each batch
)

// trusted is the space, less what lies outside the trust region.
func (v *survey) trusted() Space {
	return Space{Keys: v.brief.Keys, Allow: func(setting Setting) bool {
		return v.brief.allows(setting) && v.trusts(setting)
	}}
}

// guess is believe without the deviations, which are most of its cost.
func (v *survey) guess(models []*gp.Model, setting Setting) []belief {
	point := v.brief.point(setting)
	beliefs := make([]belief, len(models))
	for measure, m := range models {
		beliefs[measure].mean = m.Mean(point)
	}
	v.pin(setting, beliefs)
	return beliefs
}

// climb returns the best setting by the models' means that small moves lead to.
func (v *survey) climb(j *judge, from Setting, tries int) Setting {
	space := v.trusted()
	best := j.merit(from, v.guess(v.models, from), 0)
	for range tries {
		next := v.brief.nudge(from, v.random)
		if slices.Equal(next, from) || !space.allows(next) {
			continue
		}
		if m := j.merit(next, v.guess(v.models, next), 0); m.compare(best) < 0 {
			from, best = next, m
		}
	}
	return from
}

// summits returns, for each judge, the best setting by the models' means.
func (v *survey) summits(judges []judge) []Setting {
	tries := (300 + 30*len(v.brief.Keys)) / len(judges)
	var summits []Setting
	for _, j := range judges {
		summits = append(summits, v.climb(&j, j.rank(v.tried, 0)[0].setting, tries))
	}
	return summits
}

// leaders returns about count of the candidates: the best few for each judge.
func leaders(judges []judge, candidates []candidate, hope float64, count int) []Setting {
	var settings []Setting
	for _, j := range judges {
		ranked := j.rank(candidates, hope)
		for _, c := range ranked[:min(len(ranked), max(1, count/len(judges)))] {
			settings = append(settings, c.setting)
		}
	}
	return settings
}

// pool returns the settings that a batch is picked from: the best so far, and
// the most promising of a few generations bred from them and from settings at random.
func (v *survey) pool() []Setting {
	judges := v.judges(5)
	summits := v.summits(judges)
	best := append(summits, leaders(judges, v.tried, 0, 15)...)

	found := v.trusted().gather()
	found.fill(80, 20, func() Setting { return v.brief.Anywhere(v.random) })
	candidates := append(v.believe(v.models, found.settings), v.tried...)
	for range 3 {
		parents := append(leaders(judges, candidates, optimism, 15), best[:min(len(best), len(summits)+5)]...)
		before := len(found.settings)
		found.fill(80, 20, func() Setting { return v.brief.nudge(parents[v.random.IntN(len(parents))], v.random) })
		candidates = append(candidates, v.believe(v.models, found.settings[before:])...)
	}

	pool := v.trusted().gather()
	pool.add(best...)
	pool.add(leaders(judges, candidates, optimism, 100)...)
	pool.fill(40, 20, func() Setting { return v.brief.nudge(summits[v.random.IntN(len(summits))], v.random) })
	pool.fill(80, 20, func() Setting { return v.brief.leap(summits[v.random.IntN(len(summits))], v.random) })
	return pool.settings
}

// explore picks the full-sized trials of the next batch. It draws what the truth might be, many times,
// and finds the winner each time. Some of the batch are such winners (Thompson
// sampling). For an objective, the rest are the settings that best tell those
// winners apart, which often lie well down the slope around them.
func (v *survey) explore() []Setting {
	pool := v.pool()
	if len(v.brief.Objectives) == 0 {
		pool = v.withoutSettled(pool)
	}
	points := v.brief.points(pool)
	var joints []*gp.Joint
	for _, m := range v.models {
		joints = append(joints, m.Joint(points))
	}
	winners := make([]int, contests)
	for i := range winners {
		winners[i] = v.contest(pool, joints)
	}

	picks := winners[:batchSize]
	if len(v.brief.Objectives) == 1 {
		measure := v.brief.Objectives[0].Measure
		picks = v.tellApart(winners, joints[measure], v.trialNoise(measure, pool[winners[0]]))
	}
	var settings []Setting
	for _, pick := range picks {
		settings = append(settings, pool[pick])
	}
	// The last is the first with a few keys drawn anew. The models never ask for such
	// a setting, and it can show that a key was wrongly written off.
	doubter := v.trusted().gather()
	doubter.fill(1, 20, func() Setting { return v.brief.leap(settings[0], v.random) })
	copy(settings[batchSize-1:], doubter.settings)
	return settings
}

// contest returns the pool's best setting in one draw from the models.
func (v *survey) contest(pool []Setting, joints []*gp.Joint) int {
	j := v.judge
	j.lean = min(max(1.2*v.random.Float64()-0.1, 0), 1) // the ends get a share of their own
	draws := make([][]float64, len(joints))
	for measure, joint := range joints {
		draws[measure] = joint.Draw(v.random)
	}
	beliefs := make([]belief, len(joints))
	winner, best := 0, merit{}
	for i, setting := range pool {
		for measure := range beliefs {
			beliefs[measure].mean = draws[measure][i]
		}
		v.pin(setting, beliefs)
		if m := j.merit(setting, beliefs, 0); i == 0 || m.compare(best) < 0 {
			winner, best = i, m
		}
	}
	return winner
}

// trialNoise is the variance, on the model's scale, of a new trial near a setting.
func (v *survey) trialNoise(measure int, near Setting) float64 {
	games, deviation := v.trialGames(), v.deviation(measure)
	share := v.brief.Shares[measure]
	mean := fromModel(v.guess(v.models, near)[measure].mean, share)
	_, noise := toModel(Reading{N: games, Mean: mean, Spread: deviation * deviation * float64(games)}, share)
	return noise
}

// tellApart returns a batch: first some winners, and then, one at a time, the
// setting whose trial would most lower the variance of the gaps between winners.
func (v *survey) tellApart(winners []int, joint *gp.Joint, noise float64) []int {
	picks := slices.Clone(winners[:batchSize/4])
	for _, pick := range picks {
		joint.Expect(pick, noise)
	}
	for len(picks) < batchSize {
		pick, most := winners[len(picks)], 0.0
		for i := range joint.Means {
			sum, squares := 0.0, 0.0
			for _, winner := range winners {
				c := joint.Covariance(i, winner)
				sum += c
				squares += c * c
			}
			worth := (squares - sum*sum/float64(len(winners))) / (joint.Covariance(i, i) + noise)
			if worth > most {
				pick, most = i, worth
			}
		}
		picks = append(picks, pick)
		joint.Expect(pick, noise)
	}
	return picks
}
