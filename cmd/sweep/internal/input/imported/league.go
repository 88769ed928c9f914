package imported

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tablefile"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
	"sweep/stats/rating"
)

// A pairing is all that the ratings need of a game. Those that are alike are counted
// together, so memory grows with the agents and not with the rows.
type pairing struct {
	setting int32
	agents  [sim.MaxSides]int16
	winners sim.Sides // none, for a game that crashed
	// doubtful says that the game was forfeited or crashed, as only a games.csv can.
	doubtful bool
}

const maxPairings = 1_000_000

func (c *counting) addPairing(setting int) error {
	p := pairing{setting: int32(setting), winners: c.game.winners}
	if c.game.end == c.file.e.CrashEnd() {
		p.winners = 0
	}
	p.doubtful = c.game.end == c.file.e.CrashEnd() || c.file.ours && slices.Contains(experiment.Forfeits, c.file.e.Game.Ends[c.game.end])
	if p.winners == 0 && !p.doubtful {
		return nil
	}
	for side, agent := range c.seated {
		p.agents[side] = int16(agent)
	}
	c.pairings[p]++
	if len(c.pairings) > maxPairings {
		return fmt.Errorf("the games differ in more than %s ways by who sat where and who won, which is the limit for ratings; import fewer at a time", words.Count(maxPairings))
	}
	return nil
}

// leagues returns one for each setting that has a finished game, in the order of the cells.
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
		pairings := bySetting[cell.setting]
		if slices.ContainsFunc(pairings, func(p pairing) bool { return p.winners != 0 }) {
			leagues = append(leagues, League{Cell: i, League: c.league(pairings, anchors)})
			delete(bySetting, cell.setting)
		}
	}
	return leagues, nil
}

// readAnchors returns their ratings by the agents' numbers.
func (c *counting) readAnchors() (map[int]float64, error) {
	anchors := map[int]float64{}
	for _, anchor := range c.file.options.Anchors {
		equals := strings.LastIndex(anchor, "=") // an agent's name may have one too
		elo, err := strconv.ParseFloat(strings.TrimSpace(anchor[equals+1:]), 64)
		if equals < 0 || err != nil || !(math.Abs(elo) <= rating.MaxAnchor) {
			return nil, fmt.Errorf("--anchor %s: write NAME=RATING, as in --anchor random=0, with a rating within ±%s", anchor, words.Count(rating.MaxAnchor))
		}
		name := anchor[:equals]
		agent := slices.IndexFunc(c.agents, func(own string) bool { return tablefile.Fold(own) == tablefile.Fold(name) })
		if agent < 0 {
			return nil, fmt.Errorf("--anchor %s: %s has no such agent; %s", anchor, c.file.sheet.Path, words.Suggest(name, c.agents))
		}
		anchors[agent] = elo
	}
	return anchors, nil
}

// league sorts the games, so that the order of the rows changes nothing.
func (c *counting) league(pairings []pairing, anchors map[int]float64) rating.League {
	slices.SortFunc(pairings, func(a, b pairing) int {
		order := cmp.Or(slices.Compare(a.agents[:], b.agents[:]), cmp.Compare(a.winners, b.winners))
		return cmp.Or(order, cmp.Compare(c.pairings[a], c.pairings[b]))
	})
	seatsOf, taken := map[int]sim.Sides{}, sim.Sides(0) // by agent, and by any
	for _, p := range pairings {
		for side, agent := range p.agents[:len(c.file.seats)] {
			if agent != rating.Empty {
				seatsOf[int(agent)] |= sim.Only(side)
				taken |= sim.Only(side)
			}
		}
	}
	l := rating.League{Sided: unlikeSides(seatsOf, taken)}
	var sides []int // by seat
	for side, seat := range c.file.seats {
		if taken.Has(side) {
			sides, l.Seats = append(sides, side), append(l.Seats, seat.name)
		}
	}
	l.Seatless = tablefile.Fold(strings.Join(l.Seats, ",")) == "winner,loser"
	number := map[int]int{rating.Empty: rating.Empty} // within this league
	for _, agent := range slices.Sorted(maps.Keys(seatsOf)) {
		a := rating.Agent{Name: c.agents[agent]}
		if l.Sided {
			a.Seat = slices.IndexFunc(sides, seatsOf[agent].Has)
		}
		if elo, anchored := anchors[agent]; anchored {
			a.Anchor = &elo
		}
		number[agent] = len(l.Agents)
		l.Agents = append(l.Agents, a)
	}
	for _, p := range pairings {
		agents := make([]int, len(sides))
		var places sim.Places
		for seat, side := range sides {
			agents[seat] = number[int(p.agents[side])]
			if p.winners.Has(side) {
				places.Set(seat, 1)
			}
		}
		if p.doubtful {
			l.Doubts = append(l.Doubts, rating.Doubt{Agents: agents, Games: c.pairings[p], PerDeal: 1})
		}
		if places != 0 {
			deal := rating.Deal{Games: []rating.Game{{Agents: agents, Places: rating.Places(places)}}, Count: c.pairings[p]}
			l.Deals = append(l.Deals, deal)
			l.AddScore(deal.Count, deal)
		}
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
