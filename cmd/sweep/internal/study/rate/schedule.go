package rate

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/study"
	"sweep/stats/rating"
)

// rounds is how many times the results so far choose the next games.
const rounds = 8

// A request asks for some deals of a canonical lineup.
type request struct {
	League int    `json:"league,omitempty"`
	Lineup lineup `json:"lineup"`
	Deals  int64  `json:"deals"`
}

// A scheduler plays every league, a round at a time.
type scheduler struct {
	games   *study.Evaluator
	leagues []*league
	history *history
}

// playLeagues takes up what earlier runs stored, completes each design, and then steers
// the rest of the budget. It stops early if games are missing.
//
// Each decision is remembered under all that it rests on: the first under the state of the
// store, and each round's under the games so far. So a run that is resumed, or has lost a
// note, makes the same ones, and never follows those that were made for other games.
func playLeagues(ctx context.Context, games *study.Evaluator, leagues []*league) error {
	s := &scheduler{games: games, leagues: leagues}
	var err error
	s.history, err = readHistory(games)
	if err != nil {
		return err
	}
	stored, ok, err := study.RememberGiven(games, "stored", games.Start(), func() ([]request, error) {
		return s.history.stored(leagues)
	})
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
		requests, _, err := study.RememberGiven(games, fmt.Sprint("round ", round), s.played(), func() ([]request, error) {
			return s.steer(ctx, round)
		})
		if err != nil {
			return err
		}
		if err := s.play(ctx, requests); err != nil {
			return err
		}
	}
	return nil
}

// played spells how many deals each lineup has.
func (s *scheduler) played() string {
	var text strings.Builder
	for i, l := range s.leagues {
		for _, own := range l.series {
			fmt.Fprintln(&text, i, own.rotations[0], own.deals)
		}
	}
	return text.String()
}

// opening returns the requests for all that is stored, and for what the designs need beyond that.
func (s *scheduler) opening(stored []request) (requests []request) {
	for _, l := range s.leagues {
		own := slices.DeleteFunc(slices.Clone(stored), func(r request) bool { return r.League != l.index })
		l.design = l.newDesign()
		opening := slices.Concat(own, l.lacking(own))
		l.allot(opening, own)
		requests = append(requests, opening...)
	}
	return requests
}

// lacking returns what the design needs beyond what is stored.
func (l *league) lacking(stored []request) (requests []request) {
	has := map[string]int64{}
	for _, r := range stored {
		has[r.Lineup.key()] = r.Deals
	}
	for _, seated := range l.design.lineups {
		if more := l.design.deals - has[seated.key()]; more > 0 {
			requests = append(requests, request{League: l.index, Lineup: seated, Deals: more})
		}
	}
	return requests
}

// allot decides how many games to steer. Stored games count against the budget, but
// agents that have none still get the share that they would have had from the start.
func (l *league) allot(opening, stored []request) {
	l.toSteer = l.budget
	for _, r := range opening {
		l.toSteer -= r.Deals * int64(len(l.rotations(r.Lineup)))
	}
	played := map[int]bool{rating.Empty: true}
	for _, r := range stored {
		for _, agent := range r.Lineup {
			played[agent] = true
		}
	}
	all := int64(len(l.design.lineups))
	steered := l.budget - all*l.design.deals*int64(l.gamesADeal())
	share := steered / all * int64(len(withOthers(l.design.lineups, played)))
	if share > max(0, l.toSteer) {
		l.toSteer = share
		l.served = played
	}
}

// withOthers returns the lineups that seat someone besides these agents.
func withOthers(lineups []lineup, agents map[int]bool) []lineup {
	return slices.DeleteFunc(slices.Clone(lineups), func(seated lineup) bool {
		return !slices.ContainsFunc(seated, func(agent int) bool { return !agents[agent] })
	})
}

// steer chooses a round's games from the results so far.
func (s *scheduler) steer(ctx context.Context, round int) (requests []request, err error) {
	for _, l := range s.leagues {
		own, err := l.steer(ctx, round)
		if err != nil {
			return nil, err
		}
		requests = append(requests, own...)
	}
	return requests, nil
}

func (l *league) steer(ctx context.Context, round int) (requests []request, err error) {
	all := l.toSteer / int64(l.gamesADeal())
	deals := all*int64(round)/rounds - all*int64(round-1)/rounds
	if deals <= 0 {
		return nil, nil
	}
	candidates, shares, err := l.shares(ctx, round, deals)
	if err != nil {
		return nil, err
	}
	// Rounding the running total gives out every deal, however small the shares.
	total, given := 0.0, int64(0)
	for i, share := range shares {
		total += share
		if more := min(deals, int64(math.Round(total*float64(deals)))) - given; more > 0 {
			requests = append(requests, request{League: l.index, Lineup: candidates[i], Deals: more})
			given += more
		}
	}
	return requests, nil
}

// leastToSteer is the deals that the budget must give each agent. Steering pairs the lucky
// with the lucky, which stretches the ratings: by a fifth, at 65 deals each.
const leastToSteer = 500

// shares returns the lineups that are to play a round's deals, and the part of each.
func (l *league) shares(ctx context.Context, round int, deals int64) ([]lineup, []float64, error) {
	seatsFilled := l.budget / int64(l.gamesADeal()) * int64(len(l.games.Seats))
	if seatsFilled < leastToSteer*int64(len(l.games.Agents)) {
		// A round may have too few deals to reach every lineup, so each takes them in another order.
		return l.evenly(shuffled(l.design.lineups, l.random(round)))
	}
	l.gather()
	schedule, err := rating.NewSchedule(ctx, &l.games)
	if err != nil {
		return nil, nil, err
	}
	lineups := l.design.lineups
	switch {
	case schedule.Saturated(l.dealsAPairing()):
		return l.evenly(lineups)
	case l.games.Sided:
		lineups = l.listed
	case len(l.games.Agents) > len(l.games.Seats):
		lineups = l.nearby(schedule.Order(), l.random(round))
	}
	lineups = withOthers(lineups, l.served)
	var agents [][]int
	for _, seated := range lineups {
		agents = append(agents, slices.DeleteFunc(slices.Clone(seated), func(agent int) bool { return agent == rating.Empty }))
	}
	shares, err := schedule.Shares(agents, float64(deals)*float64(l.gamesADeal()))
	return lineups, shares, err
}

func (l *league) evenly(lineups []lineup) ([]lineup, []float64, error) {
	lineups = withOthers(lineups, l.served)
	return lineups, slices.Repeat([]float64{1 / float64(len(lineups))}, len(lineups)), nil
}

// dealsAPairing returns how often two agents would meet if all of the budget were even.
func (l *league) dealsAPairing() float64 {
	seats, agents := float64(len(l.games.Seats)), float64(len(l.games.Agents))
	pairings := agents * (agents - 1) / 2
	if l.games.Sided { // those of one side never meet
		pairings = agents * (agents - agents/seats) / 2
	}
	return float64(l.budget) / float64(l.gamesADeal()) * min(1, seats*(seats-1)/2/pairings)
}

// play fills some requests, all at once.
func (s *scheduler) play(ctx context.Context, requests []request) error {
	var asked []*series
	wanted := map[*series]int64{}
	for _, r := range requests {
		own, err := s.leagues[r.League].seriesFor(s.games, r.Lineup)
		if err != nil {
			return err
		}
		if wanted[own] == 0 {
			asked = append(asked, own)
		}
		wanted[own] += r.Deals
	}
	for _, l := range s.leagues {
		for _, seated := range l.design.lineups {
			l.seriesOf[seated.key()].evenDeals = l.design.deals
		}
	}
	if err := s.history.add(asked); err != nil {
		return err
	}
	return s.games.Run(ctx, len(asked), nil, func(task *study.Task, i int) error {
		own := asked[i]
		return own.playUpTo(task, own.deals+wanted[own])
	})
}
