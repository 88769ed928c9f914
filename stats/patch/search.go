package patch

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"sweep/stats"
)

const (
	// screenShare is the screen's part of the games, and baseShare the unpatched matchups'.
	screenShare, baseShare = 0.33, 0.04
	// A trial of the screen has at least fewestGames. There are at most mostScreened of them in a
	// matchup, and mostInAll.
	fewestGames, mostScreened, mostInAll = 16, 600, 40_000
	// rounds is how many the rest of the games would last if each round took all that it may.
	// Most take less, up to mostRounds of them.
	rounds, mostRounds = 40, 120
	// likely is the doubt below which a patch is thought to be found, so that only smaller
	// ones are of interest.
	likely = 0.25
	// possible is the doubt below which a patch is worth recommending for its chance.
	possible = 1.5
	// Once one is, the search ends at a smaller patch whose doubt is above hopeless.
	hopeless = 15
	// If all that were played have more doubt than outOfReach, late in the search, it settles for
	// coming near to the goals. A change must then bring them nearer by nearPrice, in points.
	outOfReach, late, nearPrice = 6, 0.75, 0.5
	// The price of a change falls from the first to the last as the games are spent. It stays
	// high for long: at a low price, changes are added to mend what is only noise, and stay.
	firstPrice, lastPrice = 6.0, 1.0
)

// A Search alternates [Search.Ask] and [Search.Tell]. What it asks depends only on its seed and
// on what it has been told.
type Search struct {
	*Problem
	budget, spent int64 // in games
	seed          uint64
	round         int
	lastRound     int

	uses    [][]use // by matchup
	touched [][]int // the matchups of each number

	// These follow from the screen.
	scales  []scale
	rooms   []float64   // by goal
	beliefs [][]*belief // by matchup, then measure
	played  []Patch

	// failed has the hashes of the patches at which the game failed. blame counts each change's
	// failures, as shares of a proof of its guilt, and sound has those that were played without one.
	failed map[uint64]bool
	blame  map[Change]float64
	sound  map[Change]bool
}

// New returns a search that will ask for at most so many games.
func New(p *Problem, budget int64, seed uint64) *Search {
	s := &Search{
		Problem: p, budget: budget, seed: seed, lastRound: mostRounds, uses: make([][]use, len(p.Matchups)),
		failed: map[uint64]bool{}, blame: map[Change]float64{}, sound: map[Change]bool{},
	}
	for goal, g := range p.Goals {
		for _, t := range g.Terms {
			s.uses[t.Matchup] = append(s.uses[t.Matchup], use{goal, t})
		}
	}
	s.touched = make([][]int, len(p.Numbers))
	for number := range p.Numbers {
		for matchup := range p.Matchups {
			if p.touches(number, matchup) {
				s.touched[number] = append(s.touched[number], matchup)
			}
		}
	}
	return s
}

// Extend sets how many more games the search may ask for, even if it was over.
func (s *Search) Extend(games int64) {
	s.budget = s.spent + games
	s.lastRound = max(s.lastRound, s.round+rounds)
}

func (s *Search) allows(patch Patch) bool {
	if len(s.failed) > 0 && (s.failed[patch.hash()] || slices.ContainsFunc(patch, s.isGuilty)) {
		return false
	}
	return s.Allows == nil || s.Allows(patch)
}

func (s *Search) isGuilty(c Change) bool { return s.blame[c] >= 1 && !s.sound[c] }

// A Round is what to play next.
type Round struct {
	// Patch is the one that the trials test. It is empty in the screen.
	Patch  Patch
	Trials []Trial
}

// Ask returns a round with no trials once the search is over.
func (s *Search) Ask() Round {
	if s.round == 0 {
		return Round{Trials: s.screen()}
	}
	if s.round > s.lastRound || s.budget-s.spent < fewestGames {
		return Round{}
	}
	progress := max(float64(s.spent)/float64(s.budget)-screenShare, 0) / (1 - screenShare)
	progress = max(progress, float64(s.round)/float64(s.lastRound))
	most := min(max(float64(s.budget)*(1-screenShare)/rounds, fewestGames), float64(s.budget-s.spent))
	ask := func(p proposer, unsure faultFunc) Round {
		o := p.propose(func(o *outlook) bool { return s.trialsOf(o, unsure, most) != nil })
		if o == nil || o.fault > hopeless && !math.IsInf(p.below, 1) {
			return Round{}
		}
		return s.roundOf(o, unsure, most)
	}
	best := s.Findings()[0]
	if best.Chance > math.Exp(-likely) {
		// Of many patches, some look likely by luck. So the leader is played before a smaller one is sought.
		if trials := s.trialsOf(s.foresee(best.Patch, s.doubt), s.undecided, most); trials != nil {
			return Round{Patch: best.Patch, Trials: trials}
		}
		return ask(proposer{Search: s, fault: s.doubt, price: 2 * lastPrice, below: s.Cost(best.Patch) - 1e-9}, s.undecided)
	}
	isFar := best.Chance < math.Exp(-outOfReach)
	if !isFar || progress < late {
		// Where no further change is worth its price, the price falls early.
		for price := firstPrice * math.Pow(lastPrice/firstPrice, progress*progress*progress); price > lastPrice/10; price /= 3 {
			round := ask(proposer{Search: s, fault: s.doubt, price: price, below: math.Inf(1)}, s.undecided)
			if round.Trials != nil {
				return round
			}
		}
	}
	return ask(proposer{Search: s, fault: s.miss, price: nearPrice, below: math.Inf(1)}, s.unmet)
}

// AskWithin is for a search that is over. It returns a round of at most so many games, for the
// patch that should come nearest to the goals at no more than some cost.
func (s *Search) AskWithin(cost float64, games int64) Round {
	p := proposer{Search: s, fault: s.miss, price: nearPrice / 10, below: cost + 1e-9}
	o := p.propose(func(*outlook) bool { return true })
	if o == nil {
		return Round{}
	}
	return s.roundOf(o, s.unmet, float64(games))
}

// roundOf plays a new patch a little, even if nothing is unsure of it.
func (s *Search) roundOf(o *outlook, unsure faultFunc, most float64) Round {
	round := Round{Patch: o.patch, Trials: s.trialsOf(o, unsure, most)}
	if round.Trials == nil && !s.wasPlayed(o.patch) && most >= fewestGames {
		matchup := s.touched[o.patch[0].Number][0]
		round.Trials = []Trial{{Matchup: matchup, Patch: s.InPlay(o.patch, matchup), Games: fewestGames}}
	}
	return round
}

func (s *Search) wasPlayed(patch Patch) bool {
	return slices.ContainsFunc(s.played, func(p Patch) bool { return slices.Equal(p, patch) })
}

// screen returns the unpatched matchups, and random patches of each.
func (s *Search) screen() (trials []Trial) {
	each := float64(s.budget) / float64(len(s.Matchups))
	screened := int64(each * screenShare)
	for matchup := range s.Matchups {
		if s.allows(nil) {
			trials = append(trials, Trial{Matchup: matchup, Games: max(1, int64(each*baseShare))})
		}
		var numbers []int
		for number, n := range s.Numbers {
			if s.touches(number, matchup) && len(n.Steps) > 0 {
				numbers = append(numbers, number)
			}
		}
		if numbers == nil {
			continue
		}
		random := rand.New(rand.NewPCG(s.seed, 1<<32+uint64(matchup)))
		// Each of a few numbers needs no more trials than each of many.
		most := int64(min(mostScreened, max(1, mostInAll/len(s.Matchups)), 20*len(numbers)))
		games := max(1, min(fewestGames, screened), screened/most)
		for index := range int(min(most, screened/games)) {
			patch := s.mend(s.randomPatch(numbers, random), random)
			if len(patch) > 0 && s.allows(patch) {
				trials = append(trials, Trial{Matchup: matchup, Patch: patch, Games: games, Index: index + 1})
			}
		}
	}
	return trials
}

// randomPatch changes a fifth of some numbers.
func (s *Search) randomPatch(numbers []int, random *rand.Rand) (patch Patch) {
	picked := random.Perm(len(numbers))[:(len(numbers)+4)/5]
	slices.Sort(picked)
	for _, i := range picked {
		patch = append(patch, Change{Number: numbers[i], Step: random.IntN(len(s.Numbers[numbers[i]].Steps))})
	}
	return patch
}

// undecided says from 0 to 1 how much is left to learn of whether a goal is met.
func (s *Search) undecided(goal int, e estimate) float64 {
	met := math.Exp(-s.doubt(goal, e))
	return min(1, 8*met*(1-met))
}

// unmet is like [Search.undecided], where it also matters by how much a goal is missed.
func (s *Search) unmet(goal int, e estimate) float64 { return min(1, s.miss(goal, e)) }

// trialsOf plays a patch in the matchups whose goals are unsure, enough to halve their standard
// errors. If that is more than the most games, those that are known best go short.
func (s *Search) trialsOf(o *outlook, unsureOf faultFunc, most float64) (trials []Trial) {
	for matchup, uses := range s.uses {
		var wanted float64
		for _, u := range uses {
			units := s.beliefs[matchup][u.Measure].whole(o.predictions[matchup][u.Measure], nil)
			known := 1 / (max(units.variance, 0) * s.scales[u.Measure].precision(units.mean)) // in games
			unsure := unsureOf(u.goal, o.goals[u.goal])
			enough := max(min(s.rooms[u.goal], s.point(u.goal))/2, s.rooms[u.goal]/5) // a standard error
			if unsure > 0.04 && o.goals[u.goal].variance > enough*enough {
				wanted = max(wanted, 3*known*unsure, fewestGames)
			}
		}
		if wanted > 0 {
			trials = append(trials, Trial{Matchup: matchup, Patch: s.InPlay(o.patch, matchup), Games: int64(min(wanted, most))})
		}
	}
	slices.SortStableFunc(trials, func(a, b Trial) int { return cmp.Compare(a.Games, b.Games) })
	left, count := int64(most), min(len(trials), int(most)/fewestGames)
	for i := range count {
		trials[i].Games = min(trials[i].Games, left/int64(count-i))
		left -= trials[i].Games
	}
	if count == 0 {
		return nil
	}
	return trials[:count]
}

// Tell takes the results of a round. After the first, it may also take those of a patch that
// the search did not ask for, such as a check that failed.
func (s *Search) Tell(patch Patch, results []Result) {
	if s.round == 0 {
		s.learnFromScreen(slices.DeleteFunc(slices.Clone(results), func(r Result) bool { return r.Samples == nil }))
	}
	for _, r := range results {
		s.spent += r.Games
		s.judgeChanges(patch, r)
		// The fit has the screen. But trials of a change or two also show what its shape leaves out.
		if s.round == 0 && len(r.Patch) > 2 {
			continue
		}
		for measure, sample := range r.Samples {
			if sample.N > 0 {
				units := s.scales[measure].units(sample)
				variance := 1 / (float64(sample.N) * s.scales[measure].precision(units))
				s.beliefs[r.Matchup][measure].observe(r.Patch, estimate{units, variance})
			}
		}
	}
	if !s.wasPlayed(patch) {
		s.played = append(s.played, patch)
	}
	s.round++
}

// judgeChanges finds a change guilty once the game has failed at it alone, or twice among others.
func (s *Search) judgeChanges(patch Patch, r Result) {
	for _, c := range r.Patch {
		if r.Samples == nil {
			s.blame[c] += 1 / float64(min(2, len(r.Patch)))
		} else {
			s.sound[c] = true
		}
	}
	if r.Samples == nil {
		s.failed[r.Patch.hash()] = true
	}
	if r.Samples == nil && s.round > 0 {
		s.failed[patch.hash()] = true
	}
}

func (s *Search) learnFromScreen(results []Result) {
	s.beliefs = make([][]*belief, len(s.Matchups))
	for measure, m := range s.Measures {
		samples := make([]stats.Sample, len(results))
		for i, r := range results {
			samples[i] = r.Samples[measure]
		}
		s.scales = append(s.scales, newScale(m, samples))
		f := newFit(s.Problem, measure, s.scales[measure], results)
		for matchup := range s.Matchups {
			s.beliefs[matchup] = append(s.beliefs[matchup], newBelief(f, matchup))
		}
	}
	for goal := range s.Goals {
		s.rooms = append(s.rooms, s.room(goal))
	}
}

func (s *Search) outlooks(fault faultFunc) (all []*outlook) {
	for _, patch := range s.played {
		all = append(all, s.foresee(patch, fault))
	}
	return all
}

func (s *Search) byLoss(price float64) func(a, b *outlook) int {
	return func(a, b *outlook) int {
		return cmp.Compare(a.fault+price*s.Cost(a.patch), b.fault+price*s.Cost(b.patch))
	}
}

// A Finding is a patch that was played, with what the search believes of it.
type Finding struct {
	Patch Patch
	// Chance is that of its meeting every goal, with room to spare.
	Chance float64
	// Failed says that the game failed at it, or that it is not allowed.
	Failed bool
	// Means has the estimate of each goal's.
	Means []float64
}

// Findings returns the patches that were played, the most to be recommended first. Those that are
// likely come first, by their size; then those that are possible, by their chance; then the
// rest, by their miss. Any that the game failed at come last, with no chance.
// More has any others that are to be among them.
func (s *Search) Findings(more ...Patch) []Finding {
	type ranked struct {
		Finding
		class      int
		loss, ties float64
	}
	var all []ranked
	for _, patch := range slices.Concat(s.played, more) {
		o := s.foresee(patch, s.doubt)
		r, cost := ranked{Finding: Finding{Patch: o.patch, Chance: math.Exp(-o.fault)}, ties: o.fault}, s.Cost(o.patch)
		var miss float64 // in points, and at its worst, or luck would earn a place for idle changes
		for goal, e := range o.goals {
			r.Means = append(r.Means, e.mean)
			near, _, sd := s.margins(goal, e)
			miss = math.Hypot(miss, max(0, 2-near)*sd/s.point(goal))
		}
		switch {
		case !s.allows(o.patch):
			r.class, r.Chance, r.Failed = 3, 0, true
		case o.fault < likely:
			r.loss = cost
		case o.fault < possible:
			r.class, r.loss = 1, o.fault+likely*cost
		default:
			r.class, r.loss = 2, miss+nearPrice*cost
		}
		all = append(all, r)
	}
	slices.SortStableFunc(all, func(a, b ranked) int {
		return cmp.Or(a.class-b.class, cmp.Compare(a.loss, b.loss), cmp.Compare(a.ties, b.ties))
	})
	findings := make([]Finding, len(all))
	for i, r := range all {
		findings[i] = r.Finding
	}
	return findings
}
