package rating

import (
	"cmp"
	"context"
	"math"
	"slices"

	"sweep/stats"
)

// A Fit is what a league's games say.
type Fit struct {
	League     *League
	Confidence float64
	// Standings has every agent, the best first. A Sided league goes seat by seat.
	Standings []Standing
	// Advantages has each seat's, in Elo over the last. It is nil if the games cannot fix
	// them, as when no agent changes seats.
	Advantages []stats.Interval

	model      *model
	covariance *covariance
	meetings   meetings
	main       int       // the group that has ratings
	origins    []*origin // by pool; nil for one with no rating
	// joint has, by agent, bounds on the ratings that all hold at once.
	joint []stats.Interval
	// unanchored is the fit from which claims are drawn. Several anchors hold gaps that the
	// games may not show, so it has none of them. With fewer it is this one.
	unanchored *Fit
}

// A Standing is one agent's row.
type Standing struct {
	Agent      int
	Rank, Tier int // from 1, within its pool
	Games      int64
	// Rating is in Elo. It is meaningless unless Rated, but for one bound that an
	// agent may have if it won or lost every game. A bound that it lacks is infinite.
	Rating stats.Interval
	Rated  bool
	Score  stats.Interval // if the agent has any Scores
}

// New fits a league, with intervals at a level of confidence. It stops if ctx is cancelled.
func New(ctx context.Context, l *League, confidence float64) (*Fit, error) {
	games, deals := l.played()
	groupOf := l.groups()
	m, seatsFixed, err := solveLeague(ctx, l, groupOf)
	if err != nil {
		return nil, err
	}
	f := &Fit{League: l, Confidence: confidence, model: m, main: l.mainGroup(groupOf, games)}
	f.covariance, err = newCovariance(ctx, m, deals)
	if err != nil {
		return nil, err
	}
	f.findOrigins()
	f.meetings = newMeetings(m, f.measureSeats(seatsFixed))
	for agent := range l.Agents {
		f.addStanding(agent, games[agent])
	}
	f.boundTheUnrated()
	if err := f.sort(ctx); err != nil {
		return nil, err
	}
	f.unanchored = f
	if len(l.anchorsByPool()) > 0 {
		f.unanchored, err = New(ctx, l.withoutAnchors(), confidence)
		if err != nil {
			return nil, err
		}
	}
	f.rank()
	return f, nil
}

// solveLeague gives the seats advantages only if the games fix them.
func solveLeague(ctx context.Context, l *League, groupOf []int) (m *model, seatsFixed bool, err error) {
	if !l.Sided && !l.Seatless {
		m = newModel(l, groupOf, true)
		seatsFixed = m.solve(ctx) == nil && m.fixesSeats()
	}
	if !seatsFixed {
		m = newModel(l, groupOf, false)
		if err := m.solve(ctx); err != nil {
			return nil, false, err
		}
	}
	met := newMeetings(m, nil)
	if correlation := met.correlation(); correlation > 0 {
		m.weigh(met, correlation)
		err = m.solve(ctx)
	}
	return m, seatsFixed, err
}

func (f *Fit) rated(agent int) bool { return f.model.groupOf[agent] == f.main }

// IgnoresSeats reports whether agents took different seats, for which the ratings could make
// no allowance.
func (f *Fit) IgnoresSeats() bool {
	return f.Advantages == nil && !f.League.Sided && !f.League.Seatless
}

// findOrigins puts each pool's 0 where its anchors say, or else at its mean.
func (f *Fit) findOrigins() {
	members := make([][]int, len(f.League.Seats))
	f.origins = make([]*origin, len(f.League.Seats))
	for agent, a := range f.League.Agents {
		pool := f.League.Pool(agent)
		switch {
		case f.rated(agent) && a.Anchor != nil:
			f.origins[pool] = f.covariance.meanOf(agent)
			f.origins[pool].strength -= *a.Anchor / elo
		case f.rated(agent):
			members[pool] = append(members[pool], agent)
		}
	}
	for pool, agents := range members {
		if f.origins[pool] == nil && agents != nil {
			f.origins[pool] = f.covariance.meanOf(agents...)
		}
	}
}

func (f *Fit) z() float64 { return zFor(1 - f.Confidence) }

// measureSeats sets the Advantages if the games fix them, and returns the range in which
// they may lie in any case.
func (f *Fit) measureSeats(fixed bool) []stats.Interval {
	last := len(f.League.Seats) - 1
	if f.League.Seatless {
		return nil
	}
	if !fixed {
		return append(slices.Repeat([]stats.Interval{{Low: -MaxAnchor, High: MaxAnchor}}, last), stats.Interval{})
	}
	for seat := range f.League.Seats {
		f.Advantages = append(f.Advantages, f.seatGap(seat, last).within(f.z()))
	}
	return f.Advantages
}

func (f *Fit) addStanding(agent int, games int64) {
	a := f.League.Agents[agent]
	s := Standing{Agent: agent, Games: games, Rated: f.rated(agent), Score: stats.ScoreInterval(a.Scores, f.Confidence)}
	var rating estimate
	switch {
	case !s.Rated:
		rating.standardError = math.Inf(1)
	case a.Anchor != nil:
		rating.value = *a.Anchor
	default:
		rating = f.covariance.measure(agent, f.origins[f.League.Pool(agent)])
	}
	s.Rating = rating.within(f.z())
	f.Standings = append(f.Standings, s)
	f.joint = append(f.joint, f.claimBounds(rating, stats.ErrorShare(f.Confidence, len(f.League.Agents))))
}

// sort orders the rated by their ratings, and the others by the rough model. That
// puts one who won a thousand games first, but not one who won its only game.
func (f *Fit) sort(ctx context.Context) error {
	keys := make([]float64, len(f.League.Agents))
	for _, s := range f.Standings {
		keys[s.Agent] = s.Rating.Value / elo
	}
	if slices.ContainsFunc(f.Standings, func(s Standing) bool { return !s.Rated }) {
		if err := f.placeTheUnrated(ctx, keys); err != nil {
			return err
		}
	}
	slices.SortFunc(f.Standings, func(a, b Standing) int {
		// Rounding lets names, and not the noise of arithmetic, order those who are equal.
		first, second := math.Round(keys[a.Agent]*1e7), math.Round(keys[b.Agent]*1e7)
		byName := cmp.Compare(f.League.Agents[a.Agent].Name, f.League.Agents[b.Agent].Name)
		return cmp.Or(f.League.Pool(a.Agent)-f.League.Pool(b.Agent), cmp.Compare(second, first), byName)
	})
	return nil
}

// placeTheUnrated gives them rough strengths, moved to the scale of the rated.
func (f *Fit) placeTheUnrated(ctx context.Context, keys []float64) error {
	rough := newRoughModel(f.League)
	if err := rough.solve(ctx); err != nil {
		return err
	}
	shift, rated := make([]float64, len(f.League.Seats)), make([]float64, len(f.League.Seats)) // by pool
	for agent, key := range keys {
		if f.rated(agent) {
			shift[f.League.Pool(agent)] += key - rough.strength(agent)
			rated[f.League.Pool(agent)]++
		}
	}
	for agent := range keys {
		if pool := f.League.Pool(agent); !f.rated(agent) {
			keys[agent] = rough.strength(agent) + shift[pool]/max(1, rated[pool])
		}
	}
	return nil
}

// Pools cuts the standings into those that are ranked together.
func (f *Fit) Pools() (pools [][]Standing) {
	start := 0
	for i := range f.Standings {
		if i+1 == len(f.Standings) || f.League.Pool(f.Standings[i+1].Agent) != f.League.Pool(f.Standings[i].Agent) {
			pools, start = append(pools, f.Standings[start:i+1]), i+1
		}
	}
	return pools
}
