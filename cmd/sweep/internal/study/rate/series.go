package rate

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/study"
	"sweep/sim"
	"sweep/stats/rating"
)

// A series is one lineup's games. It plays each deal in every rotation.
type series struct {
	league    *league
	rotations []lineup
	cells     []*experiment.Invented // by rotation, as are the totals
	totals    []*study.Total

	after int64 // its deals are those that follow this one
	deals int64 // asked for so far
	// evenDeals is how many of its first deals belong to the design.
	evenDeals int64
	// These count its deals, and those of the design, by how they went.
	all, even map[outcome]int64
}

// An outcome has the places of the seats in each rotation of a deal, or none for a
// game that crashed.
type outcome [sim.MaxSides]sim.Places

// firstDeals is the range from which series draw their first deal. It leaves their
// numbers within 32 bits, for the sake of other programs.
const firstDeals = 1_000_000_000

// dealsAfter gives each lineup deals of its own, so that one lucky deal does not count
// once for every lineup. It depends on nothing but the agents' names, and so stays the
// same as others join.
func (l *league) dealsAfter(seated lineup) int64 {
	hash := sha256.Sum256([]byte(strings.Join(l.names(seated), "\x00")))
	return int64(binary.BigEndian.Uint64(hash[:]) % firstDeals)
}

// seriesFor returns that of a canonical lineup, and makes it on first use.
func (l *league) seriesFor(games *study.Evaluator, seated lineup) (*series, error) {
	if s := l.seriesOf[seated.key()]; s != nil {
		return s, nil
	}
	s := &series{league: l, rotations: l.rotations(seated), after: l.dealsAfter(seated), all: map[outcome]int64{}, even: map[outcome]int64{}}
	for _, rotation := range s.rotations {
		cell, err := games.Invent(l.setting(rotation))
		if err != nil {
			return nil, err
		}
		if cell.Refusal != "" {
			return nil, fmt.Errorf("%s cannot be seated together: %s", strings.Join(l.names(rotation), ", "), cell.Refusal)
		}
		s.cells = append(s.cells, cell)
		s.totals = append(s.totals, &study.Total{Scenario: games.Scenario(cell)})
	}
	l.series = append(l.series, s)
	l.seriesOf[seated.key()] = s
	return s, nil
}

// mostDeals is the most deals whose results are held at once.
const mostDeals = 1 << 16

// playUpTo plays on until the series has so many deals.
func (s *series) playUpTo(task *study.Task, deals int64) error {
	batch := &study.Batch{Totals: s.totals, EachDeal: s.add}
	for s.deals < deals {
		// Every run cuts at the same multiples, since a stored block cannot be split.
		last := min(deals, (s.deals/mostDeals+1)*mostDeals)
		if _, err := task.Play(batch, tally.Span{After: s.after + s.deals, Last: s.after + last}); err != nil {
			return err
		}
		s.deals = last
	}
	return nil
}

// add takes the places of the sides in each rotation of a deal.
func (s *series) add(deal int64, places []sim.Places) {
	var went outcome
	for i := range places {
		went[i] = s.league.bySeat(places[i])
	}
	if went == (outcome{}) {
		return
	}
	s.all[went]++
	if deal-s.after <= s.evenDeals {
		s.even[went]++
	}
}

// bySeat gives each seat the best place of its sides.
func (l *league) bySeat(bySide sim.Places) (places sim.Places) {
	for seat, sides := range l.sidesOf {
		for _, side := range sides {
			if place := bySide.Of(side); place != 0 && (places.Of(seat) == 0 || place < places.Of(seat)) {
				places.Set(seat, place)
			}
		}
	}
	return places
}

// dealsOf lists counted outcomes in a fixed order, so that sums over them are the same
// to the last bit.
func (s *series) dealsOf(counts map[outcome]int64) (deals []rating.Deal) {
	for _, went := range slices.SortedFunc(maps.Keys(counts), func(a, b outcome) int { return slices.Compare(a[:], b[:]) }) {
		deal := rating.Deal{Count: counts[went]}
		for i, rotation := range s.rotations {
			if went[i] != 0 {
				deal.Games = append(deal.Games, rating.Game{Agents: rotation, Places: rating.Places(went[i])})
			}
		}
		deals = append(deals, deal)
	}
	return deals
}

// gather brings the league's Deals and Doubts up to date.
func (l *league) gather() {
	l.games.Deals, l.games.Doubts = nil, nil
	for _, s := range l.series {
		l.games.Deals = append(l.games.Deals, s.dealsOf(s.all)...)
		for i, total := range s.totals {
			doubtful := summary.Forfeits(l.e, total.Tally.Ends) + total.Tally.Crashes.Games
			if doubtful > 0 {
				l.games.Doubts = append(l.games.Doubts, rating.Doubt{Agents: s.rotations[i], Games: doubtful, PerDeal: len(s.rotations)})
			}
		}
	}
}

// score gives the agents their Scores in the design. Where that is only a sample of the
// lineups, the choice of rivals is luck too, so each lineup counts as one value.
func (l *league) score() {
	for _, s := range l.series {
		deals := s.dealsOf(s.even)
		if l.design.complete {
			for _, deal := range deals {
				l.games.AddScore(deal.Count, deal)
			}
		} else {
			l.games.AddScore(1, deals...)
		}
	}
}
