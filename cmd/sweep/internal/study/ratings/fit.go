package ratings

import (
	"cmp"
	"math"
	"slices"

	"sweep/stats"
)

// A Fit is what a league's games say.
type Fit struct {
	*League
	// Standings has every agent, the best first. A Sided league goes seat by seat.
	Standings []Standing
	// Advantages has each seat's, in points over the last. It is nil if the games
	// cannot fix them.
	Advantages []stats.Interval

	confidence float64
	spread     *spread
	main       int       // the group that has ratings
	origins    []*origin // by pool; nil for one with no rating
	// adrift has the anchors that are outside the main group, and so hold nothing.
	adrift   []int
	strain   *strain // nil unless the games contradict the anchors
	meetings meetings
}

// A Standing is one agent's row.
type Standing struct {
	Agent      int
	Rank, Tier int // from 1, within its pool
	Games      int64
	// Rating is in points. It is meaningless unless Rated, but for one bound that an
	// agent may have if it won or lost every game. A bound that it lacks is infinite.
	Rating stats.Interval
	Rated  bool
	Score  stats.Interval // if the agent has any Scores
}

// New fits a league, with intervals at a level of confidence.
func New(l *League, confidence float64) (*Fit, error) {
	games, deals := l.played()
	groupOf := l.groups()
	m := newModel(l, groupOf, !l.Sided)
	err := m.solve()
	seatsFixed := err == nil && m.fixesSeats()
	if !seatsFixed {
		m = newModel(l, groupOf, false)
		err = m.solve()
	}
	if err != nil {
		return nil, err
	}
	f := &Fit{League: l, confidence: confidence, main: l.mainGroup(groupOf, games), meetings: newMeetings(m)}
	if quirk := f.meetings.quirk(); quirk > 0 {
		m.weigh(f.meetings, quirk)
		if err := m.solve(); err != nil {
			return nil, err
		}
		f.meetings = newMeetings(m)
	}
	f.spread = newSpread(m, deals)
	f.findOrigins()
	if seatsFixed {
		f.measureSeats()
	}
	for agent := range l.Agents {
		f.Standings = append(f.Standings, f.standing(agent, games[agent]))
	}
	f.boundTheUnrated()
	if err := f.sort(); err != nil {
		return nil, err
	}
	f.rank()
	if err := f.findStrain(); err != nil {
		return nil, err
	}
	return f, nil
}

func (f *Fit) rated(agent int) bool { return f.spread.groupOf[agent] == f.main }

// findOrigins puts each pool's 0 where its anchors say, or else at its mean.
func (f *Fit) findOrigins() {
	members := make([][]int, len(f.Seats))
	f.origins = make([]*origin, len(f.Seats))
	for agent, a := range f.Agents {
		pool := f.pool(agent)
		switch {
		case f.rated(agent) && a.Anchor != nil:
			zero := f.spread.origin(f.spread.meanOf(agent))
			zero.constant -= *a.Anchor / points
			f.origins[pool] = &zero
		case f.rated(agent):
			members[pool] = append(members[pool], agent)
		case a.Anchor != nil:
			f.adrift = append(f.adrift, agent)
		}
	}
	for pool, agents := range members {
		if f.origins[pool] == nil && agents != nil {
			zero := f.spread.origin(f.spread.meanOf(agents...))
			f.origins[pool] = &zero
		}
	}
}

func (f *Fit) z() float64 { return zFor(1 - f.confidence) }

func (f *Fit) measureSeats() {
	if f.Sided && slices.Contains(f.origins, nil) {
		return
	}
	for seat := range f.Seats {
		f.Advantages = append(f.Advantages, f.seatGap(seat, len(f.Seats)-1, f.z()))
	}
}

// seatGap returns one seat's advantage over another.
func (f *Fit) seatGap(seat, other int, z float64) stats.Interval {
	if f.Sided { // a side's origin is all of its advantage
		return f.spread.measure(f.origins[seat].blend, *f.origins[other], z)
	}
	var own, theirs blend
	own.add(f.spread.seatAt[seat], 1)
	theirs.add(f.spread.seatAt[other], 1)
	return f.spread.measure(own, f.spread.origin(theirs), z)
}

func (f *Fit) standing(agent int, games int64) Standing {
	a := f.Agents[agent]
	s := Standing{Agent: agent, Games: games, Rated: f.rated(agent), Score: stats.ScoreInterval(a.Scores, f.confidence)}
	switch {
	case !s.Rated:
		s.Rating = stats.Interval{Low: math.Inf(-1), High: math.Inf(1)}
	case a.Anchor != nil:
		s.Rating = stats.Interval{Value: *a.Anchor, Low: *a.Anchor, High: *a.Anchor}
	default:
		s.Rating = f.spread.measure(f.spread.meanOf(agent), *f.origins[f.pool(agent)], f.z())
	}
	return s
}

// sort orders the rated by their ratings, and the others by the rough model. That
// puts one who won a thousand games first, but not one who won its only game.
func (f *Fit) sort() error {
	keys := make([]float64, len(f.Agents))
	for _, s := range f.Standings {
		keys[s.Agent] = s.Rating.Value / points
	}
	if slices.ContainsFunc(f.Standings, func(s Standing) bool { return !s.Rated }) {
		if err := f.placeTheUnrated(keys); err != nil {
			return err
		}
	}
	slices.SortFunc(f.Standings, func(a, b Standing) int {
		// Rounding lets names, and not the noise of arithmetic, order those who are equal.
		first, second := math.Round(keys[a.Agent]*1e7), math.Round(keys[b.Agent]*1e7)
		return cmp.Or(f.pool(a.Agent)-f.pool(b.Agent), cmp.Compare(second, first), cmp.Compare(f.Agents[a.Agent].Name, f.Agents[b.Agent].Name))
	})
	return nil
}

// placeTheUnrated gives them rough strengths, moved to the scale of the rated.
func (f *Fit) placeTheUnrated(keys []float64) error {
	rough := newRoughModel(f.League)
	if err := rough.solve(); err != nil {
		return err
	}
	shift, rated := make([]float64, len(f.Seats)), make([]float64, len(f.Seats)) // by pool
	for agent, key := range keys {
		if f.rated(agent) {
			shift[f.pool(agent)] += key - rough.strength(agent)
			rated[f.pool(agent)]++
		}
	}
	for agent := range keys {
		if pool := f.pool(agent); !f.rated(agent) {
			keys[agent] = rough.strength(agent) + shift[pool]/max(1, rated[pool])
		}
	}
	return nil
}

// rank starts a new tier at each agent that is proved weaker than one in the tier so far.
func (f *Fit) rank() {
	for _, pool := range f.pools() {
		tier, start, alpha := 1, 0, f.alphaForPairs(len(pool))
		for i := range pool {
			if slices.ContainsFunc(pool[start:i], func(above Standing) bool { return f.provedAhead(above, pool[i], alpha) }) {
				tier, start = tier+1, i
			}
			pool[i].Rank, pool[i].Tier = i+1, tier
		}
	}
}

// pools cuts the standings into those that are ranked together.
func (f *Fit) pools() (pools [][]Standing) {
	start := 0
	for i := range f.Standings {
		if i+1 == len(f.Standings) || f.pool(f.Standings[i+1].Agent) != f.pool(f.Standings[i].Agent) {
			pools, start = append(pools, f.Standings[start:i+1]), i+1
		}
	}
	return pools
}

// alphaForPairs shares the chance of error among all pairs of some agents.
func (f *Fit) alphaForPairs(agents int) float64 {
	return (1 - f.confidence) / float64(max(1, agents*(agents-1)/2))
}

// gap returns one agent's rating less that of another in its group.
func (f *Fit) gap(agent, other int, z float64) stats.Interval {
	return f.spread.measure(f.spread.meanOf(agent), f.spread.origin(f.spread.meanOf(other)), z)
}

func (f *Fit) provedAhead(a, b Standing, alpha float64) bool {
	const rounding = 1e-6
	if f.spread.groupOf[a.Agent] == f.spread.groupOf[b.Agent] {
		return f.gap(a.Agent, b.Agent, zFor(alpha)).Low > rounding
	}
	return a.Rating.Low > b.Rating.High || f.meetings.beats(a.Agent, b.Agent, alpha)
}
