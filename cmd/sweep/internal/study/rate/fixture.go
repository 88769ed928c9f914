package rate

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/ratings"
	"sweep/sim"
)

// A fixture is one lineup's games. It plays each deal in every rotation.
type fixture struct {
	*league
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

// firstDeals is the range from which fixtures draw their first deal. It leaves their
// numbers within 32 bits, for the sake of other programs.
const firstDeals = 1_000_000_000

// dealsAfter gives each lineup deals of its own, so that one lucky deal does not count
// once for every lineup. It depends on nothing but the agents' names, and so stays the
// same as others join.
func (l *league) dealsAfter(seated lineup) int64 {
	hash := sha256.Sum256([]byte(strings.Join(l.names(seated), "\x00")))
	return int64(binary.BigEndian.Uint64(hash[:]) % firstDeals)
}

// fixture returns that of a canonical lineup, and makes it on first use.
func (l *league) fixture(games *study.Evaluator, seated lineup) (*fixture, error) {
	if f := l.fixtureOf[seated.key()]; f != nil {
		return f, nil
	}
	f := &fixture{league: l, rotations: l.rotations(seated), after: l.dealsAfter(seated), all: map[outcome]int64{}, even: map[outcome]int64{}}
	for _, rotation := range f.rotations {
		cell, err := games.Invent(l.setting(rotation))
		if err != nil {
			return nil, err
		}
		if cell.Refusal != "" {
			return nil, fmt.Errorf("%s cannot be seated together: %s", strings.Join(l.names(rotation), ", "), cell.Refusal)
		}
		f.cells = append(f.cells, cell)
		f.totals = append(f.totals, &study.Total{Scenario: games.Scenario(cell)})
	}
	l.fixtures, l.fixtureOf[seated.key()] = append(l.fixtures, f), f
	return f, nil
}

// stretch is the most deals whose results are held at once.
const stretch = 1 << 16

// playUpTo plays on until the fixture has so many deals.
func (f *fixture) playUpTo(task *study.Task, deals int64) error {
	batch := &study.Batch{Totals: f.totals, EachDeal: f.add}
	for f.deals < deals {
		// Every run cuts at the same multiples, since a stored block cannot be split.
		last := min(deals, (f.deals/stretch+1)*stretch)
		if _, err := task.Play(batch, tally.Span{After: f.after + f.deals, Last: f.after + last}); err != nil {
			return err
		}
		f.deals = last
	}
	return nil
}

// add takes the places of the sides in each rotation of a deal.
func (f *fixture) add(deal int64, places []sim.Places) {
	var went outcome
	for i := range places {
		went[i] = f.bySeat(places[i])
	}
	if went == (outcome{}) {
		return
	}
	f.all[went]++
	if deal-f.after <= f.evenDeals {
		f.even[went]++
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
func (f *fixture) dealsOf(counts map[outcome]int64) (deals []ratings.Deal) {
	for _, went := range slices.SortedFunc(maps.Keys(counts), func(a, b outcome) int { return slices.Compare(a[:], b[:]) }) {
		deal := ratings.Deal{Count: counts[went]}
		for i, rotation := range f.rotations {
			if went[i] != 0 {
				deal.Games = append(deal.Games, ratings.Game{Agents: rotation, Places: went[i]})
			}
		}
		deals = append(deals, deal)
	}
	return deals
}

// gather brings the league's Deals up to date.
func (l *league) gather() {
	l.Deals = nil
	for _, f := range l.fixtures {
		l.Deals = append(l.Deals, f.dealsOf(f.all)...)
	}
}

// score gives the agents their Scores in the design. Where that is only a sample of the
// lineups, the choice of rivals is luck too, so each lineup counts as one value.
func (l *league) score() {
	for _, f := range l.fixtures {
		deals := f.dealsOf(f.even)
		if l.design.complete {
			for _, deal := range deals {
				l.AddScore(deal.Count, deal)
			}
		} else {
			l.AddScore(1, deals...)
		}
	}
}
