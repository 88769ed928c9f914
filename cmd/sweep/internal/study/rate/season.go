package rate

import (
	"context"
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/ratings"
)

// rounds is how many times the results so far choose the next games.
const rounds = 8

// An order asks for some deals of a canonical lineup.
type order struct {
	League int    `json:"league,omitempty"`
	Lineup lineup `json:"lineup"`
	Deals  int64  `json:"deals"`
}

// A season plays every league, a round at a time.
type season struct {
	games   *study.Evaluator
	leagues []*league
	history *history
}

// playSeason takes up what earlier runs stored, completes each design, and then steers
// the rest of the budget. It stops early if games are missing.
func playSeason(ctx context.Context, games *study.Evaluator, leagues []*league) error {
	s := &season{games: games, leagues: leagues}
	var err error
	s.history, err = readHistory(games)
	if err != nil {
		return err
	}
	stored, ok, err := study.Remember(games, "stored", func() ([]order, error) { return s.history.stored(leagues) })
	if err != nil || !ok {
		return err
	}
	if err := s.play(ctx, s.opening(stored)); err != nil {
		return err
	}
	for round := 1; round <= rounds; round++ {
		if games.Unfinished() {
			for _, l := range leagues {
				games.Lacks(max(0, l.toSteer) * int64(rounds-round+1) / rounds)
			}
			return nil
		}
		orders, _, err := study.Remember(games, fmt.Sprint("round ", round), func() ([]order, error) { return s.steer(ctx, round) })
		if err != nil {
			return err
		}
		if err := s.play(ctx, orders); err != nil {
			return err
		}
	}
	return nil
}

// opening returns the orders for the designs and for all that is stored.
func (s *season) opening(stored []order) (orders []order) {
	for i, l := range s.leagues {
		own := slices.DeleteFunc(slices.Clone(stored), func(o order) bool { return o.League != i })
		l.design = l.newDesign()
		lacking := l.lacking(own)
		for _, o := range lacking {
			o.League = i
			own = append(own, o)
		}
		l.allot(own, own[:len(own)-len(lacking)])
		orders = append(orders, own...)
	}
	return orders
}

// lacking returns what the design needs beyond what is stored.
func (l *league) lacking(stored []order) (orders []order) {
	has := map[string]int64{}
	for _, o := range stored {
		has[o.Lineup.key()] = o.Deals
	}
	for _, seated := range l.design.lineups {
		if more := l.design.deals - has[seated.key()]; more > 0 {
			orders = append(orders, order{Lineup: seated, Deals: more})
		}
	}
	return orders
}

// allot decides how many games to steer. Stored games count against the budget, but
// agents that have none still get the share that they would have had from the start.
func (l *league) allot(opening, stored []order) {
	l.toSteer = l.budget
	for _, o := range opening {
		l.toSteer -= o.Deals * int64(len(l.rotations(o.Lineup)))
	}
	newcomers := map[int]bool{}
	for agent := range l.Agents {
		newcomers[agent] = true
	}
	for _, o := range stored {
		for _, agent := range o.Lineup {
			delete(newcomers, agent)
		}
	}
	all := int64(len(l.design.lineups))
	steered := l.budget - all*l.design.deals*int64(l.gamesADeal())
	share := steered / all * int64(len(seating(l.design.lineups, newcomers)))
	if share > max(0, l.toSteer) {
		l.toSteer, l.newcomers = share, newcomers
	}
}

// seating returns the lineups that have any of some agents.
func seating(lineups []lineup, agents map[int]bool) []lineup {
	return slices.DeleteFunc(slices.Clone(lineups), func(seated lineup) bool {
		return !slices.ContainsFunc(seated, func(agent int) bool { return agents[agent] })
	})
}

// steer chooses a round's games from the results so far.
func (s *season) steer(ctx context.Context, round int) (orders []order, err error) {
	for i, l := range s.leagues {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		own, err := l.steer(round)
		if err != nil {
			return nil, err
		}
		for _, o := range own {
			o.League = i
			orders = append(orders, o)
		}
	}
	return orders, nil
}

func (l *league) steer(round int) (orders []order, err error) {
	all := l.toSteer / int64(l.gamesADeal())
	deals := all*int64(round)/rounds - all*int64(round-1)/rounds
	if deals <= 0 {
		return nil, nil
	}
	l.gather()
	guide, err := ratings.NewGuide(&l.League)
	if err != nil {
		return nil, err
	}
	candidates, shares, err := l.shares(guide, round, deals)
	if err != nil {
		return nil, err
	}
	// Rounding the running total gives out every deal, however small the shares.
	total, given := 0.0, int64(0)
	for i, share := range shares {
		total += share
		if more := min(deals, int64(math.Round(total*float64(deals)))) - given; more > 0 {
			orders = append(orders, order{Lineup: candidates[i], Deals: more})
			given += more
		}
	}
	return orders, nil
}

// shares returns the lineups that are to play a round's deals, and the part of each.
func (l *league) shares(guide *ratings.Guide, round int, deals int64) ([]lineup, []float64, error) {
	even := guide.Saturated(l.dealsAPairing())
	lineups := l.design.lineups
	switch {
	case even:
	case l.Sided:
		lineups = l.listed
	case len(l.Agents) > len(l.Seats):
		lineups = l.nearby(guide.Order(), l.random(round))
	}
	if l.newcomers != nil {
		lineups = seating(lineups, l.newcomers)
	}
	if even {
		return lineups, slices.Repeat([]float64{1 / float64(len(lineups))}, len(lineups)), nil
	}
	var agents [][]int
	for _, seated := range lineups {
		agents = append(agents, slices.DeleteFunc(slices.Clone(seated), func(agent int) bool { return agent == ratings.Empty }))
	}
	shares, err := guide.Shares(agents, float64(deals)*float64(l.gamesADeal()))
	return lineups, shares, err
}

// dealsAPairing returns how often two agents would meet if all of the budget were even.
func (l *league) dealsAPairing() float64 {
	seats, agents := float64(len(l.Seats)), float64(len(l.Agents))
	pairings := agents * (agents - 1) / 2
	if l.Sided { // those of one side never meet
		pairings = agents * (agents - agents/seats) / 2
	}
	return float64(l.budget) / float64(l.gamesADeal()) * min(1, seats*(seats-1)/2/pairings)
}

// play fills some orders, all at once.
func (s *season) play(ctx context.Context, orders []order) error {
	var fixtures []*fixture
	wanted := map[*fixture]int64{}
	for _, o := range orders {
		f, err := s.leagues[o.League].fixture(s.games, o.Lineup)
		if err != nil {
			return err
		}
		if wanted[f] == 0 {
			fixtures = append(fixtures, f)
		}
		wanted[f] += o.Deals
	}
	for _, l := range s.leagues {
		for _, seated := range l.design.lineups {
			l.fixtureOf[seated.key()].evenDeals = l.design.deals
		}
	}
	if err := s.history.add(fixtures); err != nil {
		return err
	}
	return s.games.Run(ctx, len(fixtures), nil, func(task *study.Task, i int) error {
		f := fixtures[i]
		return f.playUpTo(task, f.deals+wanted[f])
	})
}
