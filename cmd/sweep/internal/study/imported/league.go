package imported

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/input/csvfile"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study/ratings"
	"sweep/sim"
)

// A pairing is all that the ratings need of a game. Those that are alike are counted
// together, so memory grows with the agents and not with the rows.
type pairing struct {
	setting int32
	agents  [sim.MaxSides]int16
	winners sim.Sides
}

const maxPairings = 1_000_000

func (c *counting) addPairing(setting int) error {
	p := pairing{setting: int32(setting), winners: c.game.winners}
	for side, agent := range c.seated {
		p.agents[side] = int16(agent)
	}
	c.pairings[p]++
	if len(c.pairings) > maxPairings {
		return fmt.Errorf("the games differ in more than %s ways by who sat where and who won, which is the limit for ratings; import fewer at a time", words.Count(maxPairings))
	}
	return nil
}

// leagues returns one for each setting, in the order of the cells.
func (c *counting) leagues() (leagues []League, err error) {
	anchors, err := c.readAnchors()
	if err != nil {
		return nil, err
	}
	bySetting := map[int][]pairing{}
	for p := range c.pairings {
		bySetting[int(p.setting)] = append(bySetting[int(p.setting)], p)
	}
	for i, cell := range c.cells {
		if pairings := bySetting[cell.setting]; pairings != nil {
			leagues = append(leagues, League{Cell: i, League: c.league(pairings, anchors)})
			delete(bySetting, cell.setting)
		}
	}
	return leagues, nil
}

// readAnchors returns their ratings by the agents' numbers.
func (c *counting) readAnchors() (map[int]float64, error) {
	anchors := map[int]float64{}
	for _, anchor := range c.Anchors {
		equals := strings.LastIndex(anchor, "=") // an agent's name may have one too
		rating, err := strconv.ParseFloat(strings.TrimSpace(anchor[equals+1:]), 64)
		if equals < 0 || err != nil || !(math.Abs(rating) <= ratings.MaxAnchor) {
			return nil, fmt.Errorf("--anchor %s: write NAME=RATING, as in --anchor random=0, with a rating within ±%s", anchor, words.Count(ratings.MaxAnchor))
		}
		name := anchor[:equals]
		agent := slices.IndexFunc(c.agents, func(own string) bool { return csvfile.Fold(own) == csvfile.Fold(name) })
		if agent < 0 {
			return nil, fmt.Errorf("--anchor %s: %s has no such agent; %s", anchor, c.sheet.Path, words.Suggest(name, c.agents))
		}
		anchors[agent] = rating
	}
	return anchors, nil
}

// league sorts the games, so that the order of the rows changes nothing.
func (c *counting) league(pairings []pairing, anchors map[int]float64) ratings.League {
	slices.SortFunc(pairings, func(a, b pairing) int {
		return cmp.Or(slices.Compare(a.agents[:], b.agents[:]), cmp.Compare(a.winners, b.winners))
	})
	seatsOf, taken := map[int]sim.Sides{}, sim.Sides(0) // by agent, and by any
	for _, p := range pairings {
		for side, agent := range p.agents[:len(c.seats)] {
			if agent != ratings.Empty {
				seatsOf[int(agent)] |= sim.Only(side)
				taken |= sim.Only(side)
			}
		}
	}
	l := ratings.League{Sided: unlikeSides(seatsOf, taken)}
	var sides []int // by seat
	for side, seat := range c.seats {
		if taken.Has(side) {
			sides, l.Seats = append(sides, side), append(l.Seats, seat.name)
		}
	}
	number := map[int]int{ratings.Empty: ratings.Empty} // within this league
	for _, agent := range slices.Sorted(maps.Keys(seatsOf)) {
		a := ratings.Agent{Name: c.agents[agent]}
		if l.Sided {
			a.Seat = slices.IndexFunc(sides, seatsOf[agent].Has)
		}
		if rating, anchored := anchors[agent]; anchored {
			a.Anchor = &rating
		}
		number[agent], l.Agents = len(l.Agents), append(l.Agents, a)
	}
	l.Deals = make([]ratings.Deal, len(pairings))
	for i, p := range pairings {
		g := ratings.Game{Agents: make([]int, len(sides))}
		for seat, side := range sides {
			g.Agents[seat] = number[int(p.agents[side])]
			if p.winners.Has(side) {
				g.Places.Set(seat, 1)
			}
		}
		l.Deals[i] = ratings.Deal{Games: []ratings.Game{g}, Count: c.pairings[p]}
		l.AddScore(l.Deals[i].Count, l.Deals[i])
	}
	return l
}

// unlikeSides reports whether each side has several agents, none of which plays another.
func unlikeSides(seatsOf map[int]sim.Sides, taken sim.Sides) bool {
	var once, several sim.Sides
	for _, seats := range seatsOf {
		if seats.Len() > 1 {
			return false
		}
		several |= once & seats
		once |= seats
	}
	return several == taken
}
