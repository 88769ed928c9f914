package search

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"sweep/stats/gp"
)

// Scouts are small trials that look for a higher hill than the leader's. A narrow hill
// shows at first as a middling reading on its flank, which no model takes for a winner.
// So up to half of the scouts climb from such readings, and the rest go to new ground.
const (
	manyScouts = 20  // in a batch, for one objective
	fewScouts  = 4   // for other briefs, which have several settings to get right
	scoutBase  = 300 // games; past this, a scout grows as the square root of a trial

	scoutChoices = 20 // settings, of which a scout is the most hopeful
	scoutHope    = 3  // deviations

	// These are shares of a key's range.
	rivalGap   = 0.2  // from a rival to any better trial, as a root mean square over the keys
	strideSize = 0.22 // the largest standard deviation of a climbing scout's step
	rim        = 0.1  // at each end, where a scout would see less of the space around it
)

func (s *Search) scoutCount() int {
	if len(s.brief.Objectives) == 1 {
		return manyScouts
	}
	return fewScouts
}

// scoutGames is the size of a scout in the next batch.
func (s *Search) scoutGames() int64 {
	games := s.trialGames()
	return min(games, int64(math.Sqrt(scoutBase*float64(games))))
}

// scouts returns the scouts of a batch that already has some settings.
func (v *survey) scouts(taken []Setting) []Setting {
	var models []*gp.Model
	for _, m := range v.wide {
		models = append(models, m.Wary())
	}
	rivals := v.rivals(models, v.scoutCount()/2)
	found := v.brief.gather()
	found.skip(taken...)
	for i := range v.scoutCount() {
		choices := v.brief.gather()
		choices.fill(scoutChoices, 20, func() Setting {
			if i < len(rivals) {
				return v.brief.stride(rivals[i], v.random)
			}
			return v.brief.inner(v.random)
		})
		if len(choices.settings) == 0 { // only the rim may be allowed
			choices.fill(scoutChoices, 20, func() Setting { return v.brief.Anywhere(v.random) })
		}
		for _, c := range v.judge.rank(v.believe(models, choices.settings), scoutHope) {
			if !found.seen[c.setting.ID()] && !v.nearest(c.setting).Failed {
				found.add(c.setting)
				break
			}
		}
	}
	return found.settings
}

// rivals returns up to count trials, the best first, that have no better trial near them.
// The leader is not among them.
func (v *survey) rivals(models []*gp.Model, count int) (rivals []Setting) {
	var played []candidate
	for _, trial := range v.trials {
		if !trial.Failed {
			played = append(played, candidate{trial.Setting, v.guess(models, trial.Setting)})
		}
	}
	ranked := v.judge.rank(played, 0)
	for i := 1; i < len(ranked) && len(rivals) < count; i++ {
		isNear := func(better candidate) bool { return v.gap(models, better.setting, ranked[i].setting) < rivalGap }
		if !slices.ContainsFunc(ranked[:i], isNear) {
			rivals = append(rivals, ranked[i].setting)
		}
	}
	return rivals
}

// gap is the root mean square change between two settings. A key counts by how much it
// matters, to the measure by which they are furthest apart.
func (v *survey) gap(models []*gp.Model, a, b Setting) float64 {
	squares := make([]float64, len(a))
	for k, key := range v.brief.Keys {
		change := key.change(a[k], b[k])
		squares[k] = change * change
	}
	most := 0.0
	for _, m := range models {
		most = max(most, stat.Mean(squares, m.Shape().Weights))
	}
	return math.Sqrt(most)
}

// nearest returns the trial that differs least from a setting.
func (s *Search) nearest(setting Setting) Trial {
	var nearest Trial
	least := math.Inf(1)
	for _, trial := range s.trials {
		distance := 0.0
		for k, key := range s.brief.Keys {
			distance += key.change(setting[k], trial.Setting[k])
		}
		if distance < least {
			nearest, least = trial, distance
		}
	}
	return nearest
}

// innerPlaces returns the first and last of a key's places that are not on its rim.
func (k Key) innerPlaces() (first, last int) {
	if !k.Words {
		first = int(rim * float64(k.Values-1))
	}
	return first, k.Values - 1 - first
}

// inner returns a setting at random from inside the rim. The space may not allow it.
func (s Space) inner(random *rand.Rand) Setting {
	setting := make(Setting, len(s.Keys))
	for k, key := range s.Keys {
		first, last := key.innerPlaces()
		setting[k] = first + random.IntN(last-first+1)
	}
	return s.fit(setting, random)
}

// stride returns a setting a fair step from another in every key. The space may not allow it.
func (s Space) stride(from Setting, random *rand.Rand) Setting {
	setting := slices.Clone(from)
	size := strideSize * math.Pow(0.4, random.Float64())
	for k, key := range s.Keys {
		first, last := key.innerPlaces()
		if !key.Words {
			place := from[k] + int(math.Round(random.NormFloat64()*max(size*float64(key.Values-1), 0.5)))
			place = max(place, 2*first-place) // a step onto the rim bounces back
			place = min(place, 2*last-place)
			setting[k] = max(place, first)
		} else if random.Float64() < size {
			setting[k] = random.IntN(key.Values)
		}
	}
	return s.fit(setting, random)
}
