package search

import (
	"math"
	"math/rand/v2"
	"slices"

	"sweep/stats"
	"sweep/stats/patch"
)

// A nearSearch looks for the least change from a brief's Near that meets its goals. It is the
// search of package patch, with a number for each key and one matchup.
type nearSearch struct {
	brief  Brief
	trials map[string]Trial // as they were last told

	// These are set by begin.
	base   Setting
	places [][]int // by key, then step
	search *patch.Search

	screened []patch.Patch // which make runners-up, where the search has played only one that is likely
}

const (
	// A move costs its share of the key's range, and keyCost more. That of a free key costs
	// freeCost, so that it is not made for nothing.
	keyCost, freeCost = 0.02, 0.002
	// mostSteps is how many places of a key are weighed, each way from the base. A key in a total
	// has up to mostInTotal, since the others' moves must add up to one of them.
	mostSteps, mostInTotal = 60, 300
)

// cost is that of giving a key a place.
func (s *nearSearch) cost(key, place int) float64 {
	near := s.brief.Near[key]
	if near < 0 || near == place {
		return 0
	}
	return keyCost + s.brief.Keys[key].change(near, place)
}

// findBase returns Near, with the free keys at their start or else in their middle. If that is not
// allowed, it returns the nearest that it can find, or nil.
func (s *nearSearch) findBase() (base Setting) {
	random := rand.New(rand.NewPCG(s.brief.Seed, 0))
	ideal := slices.Clone(s.brief.Near)
	for key, place := range ideal {
		if place < 0 && s.brief.Start != nil {
			ideal[key] = s.brief.Start[key]
		} else if place < 0 {
			ideal[key] = s.brief.Keys[key].Values / 2
		}
	}
	least := math.Inf(1)
	for try := 0; try < 20_000 && least > 0; try++ {
		// Each key is drawn anew with a chance that rises from 0 to 1.
		setting, cost := s.brief.Anywhere(random), 0.0
		for key := range setting {
			if random.IntN(100) >= try%101 {
				setting[key] = ideal[key]
			}
		}
		for key, place := range s.brief.fit(setting, random) {
			cost += s.cost(key, place)
		}
		if cost < least && s.brief.allows(slices.Clone(setting)) {
			base, least = setting, cost
		}
	}
	return base
}

func (s *nearSearch) begin(base Setting) {
	s.base = base
	p := &patch.Problem{
		Matchups: []patch.Matchup{{Holders: []int{0}}}, ProofGames: max(1, int64(s.brief.Proof*float64(s.brief.Games))),
		Allows: func(changes patch.Patch) bool {
			setting := s.setting(changes)
			return s.brief.AddsUp(setting) && s.brief.allows(setting)
		},
	}
	for _, share := range s.brief.Shares {
		p.Measures = append(p.Measures, patch.Measure{Rate: share})
	}
	for _, g := range s.brief.Goals {
		p.Goals = append(p.Goals, patch.Goal{Terms: []patch.Term{{Measure: g.Measure}}, Min: g.Min, Max: g.Max})
	}
	for k, key := range s.brief.Keys {
		down, up, most := base[k], key.Values-1-base[k], mostSteps
		if s.brief.InTotal(k) {
			most = mostInTotal
			p.Mend = s.keepTotals
		}
		number := patch.Number{Column: k, Owner: patch.Everybody, Unordered: key.Words}
		var places []int
		for _, move := range patch.Moves(down, up, most) {
			step := patch.Step{Size: float64(move) / float64(max(down, up)), Cost: s.cost(k, base[k]+move) - s.cost(k, base[k])}
			if s.brief.Near[k] < 0 {
				step.Cost = freeCost
			}
			if key.Words {
				step.Size = 1
			}
			number.Steps = append(number.Steps, step)
			places = append(places, base[k]+move)
		}
		p.Numbers = append(p.Numbers, number)
		s.places = append(s.places, places)
	}
	s.search = patch.New(p, s.brief.Games, s.brief.Seed)
}

func (s *nearSearch) setting(changes patch.Patch) Setting {
	setting := slices.Clone(s.base)
	for _, c := range changes {
		setting[c.Number] = s.places[c.Number][c.Step]
	}
	return setting
}

// keepTotals makes up for a patch's moves with keys in a random order, each taking all that it can.
func (s *nearSearch) keepTotals(changes patch.Patch, random *rand.Rand) (mended patch.Patch) {
	setting := s.setting(changes)
	for _, t := range s.brief.Totals {
		for _, i := range random.Perm(len(t.Keys)) {
			key := t.Keys[i]
			place := min(max(setting[key]-t.excess(setting), 0), s.brief.Keys[key].Values-1)
			if place == s.base[key] || slices.Contains(s.places[key], place) {
				setting[key] = place
			}
		}
	}
	for key, place := range setting {
		if place != s.base[key] {
			mended = append(mended, patch.Change{Number: key, Step: slices.Index(s.places[key], place)})
		}
	}
	return mended
}

// played returns a patch's setting as it is played: with its idle keys rewritten.
func (s *nearSearch) played(changes patch.Patch) Setting {
	setting := s.setting(changes)
	s.brief.allows(setting)
	return setting
}

func (s *nearSearch) Next() (Batch, error) {
	if s.search == nil {
		base := s.findBase()
		if base == nil {
			return Batch{}, ErrNoSetting
		}
		s.begin(base)
	}
	batch := Batch{Base: s.base}
	for _, trial := range s.search.Ask().Trials {
		setting := s.played(trial.Patch)
		at := slices.IndexFunc(batch.Asks, func(a Ask) bool { return slices.Equal(a.Setting, setting) })
		if at < 0 {
			at = len(batch.Asks)
			batch.Asks = append(batch.Asks, Ask{Setting: setting, Patch: trial.Patch})
		}
		batch.Asks[at].Games += trial.Games
	}
	if len(s.trials) > 0 {
		if best := s.search.Findings()[0]; !best.Failed {
			batch.Best = s.played(best.Patch)
		}
	}
	return batch, nil
}

func (s *nearSearch) Tell(batch Batch, trials []Trial) {
	if s.search == nil {
		s.begin(batch.Base)
	}
	var results []patch.Result
	isScreen := len(s.trials) == 0
	for i, trial := range trials {
		if isScreen {
			s.screened = append(s.screened, batch.Asks[i].Patch)
		}
		result := patch.Result{Trial: patch.Trial{Patch: batch.Asks[i].Patch, Games: batch.Asks[i].Games}}
		trial.Failed = trial.Failed || slices.ContainsFunc(trial.Readings, func(r Reading) bool { return r.N == 0 })
		if !trial.Failed {
			result.Samples = added(s.trials[trial.Setting.ID()].Readings, trial.Readings, s.brief.Shares)
		}
		results = append(results, result)
		s.trials[trial.Setting.ID()] = trial
	}
	// The screen starts with the base, and any other batch has one ask.
	s.search.Tell(batch.Asks[0].Patch, results)
}

// added returns what the games since some earlier readings, which may be nil, have shown.
func added(earlier, now []Reading, shares []bool) []stats.Sample {
	samples := slices.Clone(now)
	for i, before := range earlier {
		n := now[i].N - before.N
		mean := now[i].Mean + (now[i].Mean-before.Mean)*float64(before.N)/float64(max(1, n))
		if shares[i] { // a reading may be the lowest of several, and so need not add up
			mean = min(max(mean, 0), 1)
		}
		samples[i] = stats.Sample{N: n, Mean: mean}
	}
	return samples
}

// Finalists keeps the search's order, and passes over settings that are like a better one for as
// long as others have some chance.
func (s *nearSearch) Finalists() []Setting {
	if len(s.trials) == 0 {
		return nil
	}
	var sound []Setting
	found := s.brief.gather()
	for _, f := range s.search.Findings(s.screened...) {
		setting := s.played(f.Patch)
		if f.Failed || s.trials[setting.ID()].Failed {
			continue
		}
		sound = append(sound, setting)
		isNew := !slices.ContainsFunc(found.settings, func(other Setting) bool { return !s.brief.apart(setting, other) })
		if len(sound) == 1 || isNew && f.Chance > 0.5 {
			found.add(setting)
		}
	}
	found.add(sound...)
	kept := found.settings[:min(s.brief.Keep, len(found.settings))]
	place := func(setting Setting) int {
		return slices.IndexFunc(sound, func(other Setting) bool { return slices.Equal(other, setting) })
	}
	slices.SortFunc(kept, func(a, b Setting) int { return place(a) - place(b) })
	return kept
}
