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
	// A trial of the screen has at least fewestGames, and a matchup at most mostScreened trials.
	fewestGames, mostScreened = 16, 600
	// rounds is how many the rest of the games would last if each round took all that it may.
	// Most take less, up to mostRounds of them.
	rounds, mostRounds = 40, 120
	// likely is the doubt below which a patch is thought to be found, so that only smaller
	// ones are of interest.
	likely = 0.25
	// Once one is, the search ends at a smaller patch whose doubt is above hopeless.
	hopeless = 15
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

	uses    [][]use // by matchup
	touched [][]int // the matchups of each number

	// These follow from the screen.
	scales  []scale
	rooms   []float64   // by goal
	beliefs [][]*belief // by matchup, then measure
	played  []Patch
}

// New returns a search that will ask for at most so many games.
func New(p *Problem, budget int64, seed uint64) *Search {
	s := &Search{Problem: p, budget: budget, seed: seed, uses: make([][]use, len(p.Matchups))}
	for goal, g := range p.Goals {
		for _, t := range g.Terms {
			s.uses[t.Matchup] = append(s.uses[t.Matchup], use{goal: goal, flip: t.Flip})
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
	if s.round > mostRounds || s.budget-s.spent < fewestGames {
		return Round{}
	}
	progress := max(float64(s.spent)/float64(s.budget)-screenShare, 0) / (1 - screenShare)
	progress = max(progress, float64(s.round)/mostRounds)
	p := &proposer{
		Search: s, random: rand.New(rand.NewPCG(s.seed, uint64(s.round))),
		price: firstPrice * math.Pow(lastPrice/firstPrice, progress*progress*progress), below: math.Inf(1),
	}
	outlooks := s.outlooks()
	found := s.smallestLikely(outlooks)
	if found != nil {
		p.below = s.Cost(found.patch) - 1e-9
		p.price = 2 * lastPrice
	}
	slices.SortStableFunc(outlooks, func(a, b *outlook) int {
		return cmp.Compare(a.doubt+p.price*s.Cost(a.patch), b.doubt+p.price*s.Cost(b.patch))
	})
	o := p.propose(outlooks[:min(8, len(outlooks))])
	if o == nil || found != nil && o.doubt > hopeless {
		return Round{}
	}
	return Round{Patch: o.patch, Trials: s.trialsOf(o)}
}

// screen returns the unpatched matchups, and random patches of each.
func (s *Search) screen() (trials []Trial) {
	each := float64(s.budget) / float64(len(s.Matchups))
	count := max(1, min(mostScreened, int64(each*screenShare)/fewestGames))
	for matchup := range s.Matchups {
		trials = append(trials, Trial{Matchup: matchup, Games: max(1, int64(each*baseShare))})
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
		count := min(count, 20*int64(len(numbers)))
		for range count {
			if patch := s.randomPatch(numbers, random); s.allows(patch) {
				trials = append(trials, Trial{Matchup: matchup, Patch: patch, Games: max(1, int64(each*screenShare)/count)})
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

// trialsOf plays a patch in the matchups whose goals are unsure, enough to halve their
// standard errors if the round can afford it.
func (s *Search) trialsOf(o *outlook) (trials []Trial) {
	wanted, total := make([]float64, len(s.Matchups)), 0.0
	for matchup, uses := range s.uses {
		for _, u := range uses {
			measure := s.Goals[u.goal].Measure
			units := s.beliefs[matchup][measure].whole(o.predictions[matchup][measure], nil)
			known := 1 / (units.variance * s.scales[measure].precision(units.mean)) // in games
			met := math.Exp(-o.doubts[u.goal])
			unsure := min(1, 8*met*(1-met))
			if unsure > 0.04 && o.goals[u.goal].variance > s.rooms[u.goal]*s.rooms[u.goal]/4 {
				wanted[matchup] = max(wanted[matchup], 3*known*unsure)
			}
		}
		total += wanted[matchup]
	}
	most := min(float64(s.budget)*(1-screenShare)/rounds, float64(s.budget-s.spent))
	for matchup, games := range wanted {
		if games *= min(1, most/total); games >= fewestGames {
			trials = append(trials, Trial{Matchup: matchup, Patch: s.InPlay(o.patch, matchup), Games: int64(games)})
		}
	}
	return trials
}

// Tell takes the results of a round. After the first, it may also take those of a patch that
// the search did not ask for, such as a check that failed.
func (s *Search) Tell(patch Patch, results []Result) {
	if s.round == 0 {
		s.learnFromScreen(results)
	}
	for _, r := range results {
		s.spent += r.Games
		if s.round == 0 && len(r.Patch) > 0 { // the fit has it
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
	if !slices.ContainsFunc(s.played, func(p Patch) bool { return slices.Equal(p, patch) }) {
		s.played = append(s.played, patch)
	}
	s.round++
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

func (s *Search) outlooks() (all []*outlook) {
	for _, patch := range s.played {
		all = append(all, s.foresee(patch))
	}
	return all
}

func (s *Search) smallestLikely(outlooks []*outlook) (found *outlook) {
	for _, o := range outlooks {
		if o.doubt < likely && (found == nil || cmp.Or(cmp.Compare(s.Cost(o.patch), s.Cost(found.patch)), cmp.Compare(o.doubt, found.doubt)) < 0) {
			found = o
		}
	}
	return found
}

// A Finding is a patch that was played, with what the search believes of it.
type Finding struct {
	Patch Patch
	// Chance is that of its meeting every goal, with room to spare.
	Chance float64
	// Means has the estimate of each goal's.
	Means []float64
}

// Findings returns the likeliest patch of each size that was played, smallest first, and the
// index of the one to recommend: the smallest that is likely, or else the likeliest.
func (s *Search) Findings() (findings []Finding, pick int) {
	outlooks := s.outlooks()
	best := s.smallestLikely(outlooks)
	if best == nil {
		best = slices.MinFunc(outlooks, func(a, b *outlook) int {
			return cmp.Compare(a.doubt+likely*s.Cost(a.patch), b.doubt+likely*s.Cost(b.patch))
		})
	}
	slices.SortStableFunc(outlooks, func(a, b *outlook) int {
		return cmp.Or(cmp.Compare(s.Cost(a.patch), s.Cost(b.patch)), cmp.Compare(a.doubt, b.doubt))
	})
	outlooks = slices.CompactFunc(outlooks, func(a, b *outlook) bool { return s.Cost(a.patch) == s.Cost(b.patch) })
	for _, o := range outlooks {
		f := Finding{Patch: o.patch, Chance: math.Exp(-o.doubt)}
		for _, e := range o.goals {
			f.Means = append(f.Means, e.mean)
		}
		findings = append(findings, f)
	}
	return findings, max(0, slices.Index(outlooks, best))
}
