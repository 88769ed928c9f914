package imported

import (
	"bytes"
	"cmp"
	"encoding/binary"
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

// A pairing is all that the ratings need of a game: its setting, the agent of each team, the teams
// that won, and whether it was forfeited or crashed, as only a game of a games.csv can be. It is
// packed so that pairings sort in that order.
type pairing [pairingBytes]byte

const (
	agentsAt     = numberBytes
	winnersAt    = agentsAt + 2*sim.MaxSides
	doubtfulAt   = winnersAt + 1
	pairingBytes = doubtfulAt + 1
)

func (p *pairing) setting() int { return int(binary.BigEndian.Uint32(p[:])) }

func (p *pairing) agent(team int) int {
	return int(binary.BigEndian.Uint16(p[agentsAt+2*team:])) + rating.Empty
}

func (p *pairing) setAgent(team, agent int) {
	binary.BigEndian.PutUint16(p[agentsAt+2*team:], uint16(agent-rating.Empty))
}

// winners has none for a game that crashed.
func (p *pairing) winners() sim.Sides { return sim.Sides(p[winnersAt]) }

// A deal is the pairings of some games at one setting, in order. Most have only the first.
type deal struct {
	first pairing
	rest  string // packed end to end
}

func (d deal) pairings() []pairing {
	pairings := []pairing{d.first}
	for packed := range slices.Chunk([]byte(d.rest), pairingBytes) {
		pairings = append(pairings, pairing(packed))
	}
	return pairings
}

func compareDeals(a, b deal) int {
	return cmp.Or(bytes.Compare(a.first[:], b.first[:]), strings.Compare(a.rest, b.rest))
}

// deals counts together those that went alike, so that memory grows with the agents and not with the rows.
type deals struct {
	counts map[deal]int64
	most   int64 // the games of the largest

	// These are of the deal that is being read.
	games    int64
	cells    []*cell
	pairings []pairing
}

const maxDeals = 1_000_000

// addToDeal takes c.game. A game between teams is rated as several: between their first sides,
// their second, and so on.
func (c *counting) addToDeal(cell *cell) {
	r, d, g := c.file, &c.deals, &c.game
	d.games++
	if cell.inDeal == 0 {
		d.cells = append(d.cells, cell)
	}
	cell.inDeal++
	crashed := g.end == r.e.CrashEnd()
	doubtful := crashed || r.ours && slices.Contains(experiment.Forfeits, r.e.Game.Ends[g.end])
	if !r.options.rated() || g.winners == 0 && !doubtful {
		return
	}
	for member := 0; slices.ContainsFunc(c.teams, func(t team) bool { return member < len(t.sides) }); member++ {
		var p pairing
		binary.BigEndian.PutUint32(p[:], uint32(cell.setting))
		var seated int
		for i, t := range c.teams {
			agent := c.seating.agents[t.sides[member%len(t.sides)]]
			p.setAgent(i, agent)
			if agent != rating.Empty {
				seated++
			}
			if agent != rating.Empty && g.winners&t.set != 0 && !crashed {
				p[winnersAt] |= 1 << i
			}
		}
		if doubtful {
			p[doubtfulAt] = 1
		}
		if seated > 1 || member == 0 {
			d.pairings = append(d.pairings, p)
		}
	}
}

// endDeal follows the last game of each.
func (c *counting) endDeal() error {
	d := &c.deals
	for _, cell := range d.cells {
		cell.sharing += cell.inDeal * cell.inDeal
		cell.inDeal = 0
	}
	slices.SortFunc(d.pairings, func(a, b pairing) int { return bytes.Compare(a[:], b[:]) })
	for rest := d.pairings; len(rest) > 0; {
		first, packed := rest[0], c.name[:0]
		for rest = rest[1:]; len(rest) > 0 && rest[0].setting() == first.setting(); rest = rest[1:] {
			packed = append(packed, rest[0][:]...)
		}
		d.counts[deal{first, string(packed)}] += c.game.times
	}
	*d = deals{counts: d.counts, most: max(d.most, d.games), cells: d.cells[:0], pairings: d.pairings[:0]}
	if len(d.counts) > maxDeals {
		return fmt.Errorf("the games differ in more than %s ways by who sat where and who won, which is the limit for ratings; import fewer at a time", words.Count(maxDeals))
	}
	return nil
}

// leagues returns one for each setting that has a finished game, in the order of the cells.
// Its deals are sorted, so that the order of the rows changes nothing.
func (c *counting) leagues() (leagues []League, err error) {
	anchors, err := c.readAnchors()
	if err != nil {
		return nil, err
	}
	bySetting := map[int][]deal{}
	for d := range c.deals.counts {
		bySetting[d.first.setting()] = append(bySetting[d.first.setting()], d)
	}
	for i, cell := range c.cells {
		deals := bySetting[cell.setting]
		delete(bySetting, cell.setting)
		slices.SortFunc(deals, compareDeals)
		if league := c.league(deals, anchors); len(league.Deals) > 0 {
			leagues = append(leagues, League{Cell: i, League: league})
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
		agent, known := c.agents.numbers[tablefile.Fold(name)]
		if !known {
			return nil, fmt.Errorf("--anchor %s: %s has no such agent; %s", anchor, c.file.path, words.Suggest(name, c.agents.names))
		}
		anchors[agent] = elo
	}
	return anchors, nil
}

// league has a seat for each team that played.
func (c *counting) league(deals []deal, anchors map[int]float64) rating.League {
	seatsOf, taken := map[int]sim.Sides{}, sim.Sides(0) // by agent, and by any
	for _, d := range deals {
		for _, p := range d.pairings() {
			for team := range c.teams {
				if agent := p.agent(team); agent != rating.Empty {
					seatsOf[agent] |= sim.Only(team)
					taken |= sim.Only(team)
				}
			}
		}
	}
	l := rating.League{Seatless: c.file.isSeatless(), Deals: make([]rating.Deal, 0, len(deals))}
	l.Sided = !l.Seatless && unlikeSides(seatsOf, taken)
	var teams []int // by seat
	for i, t := range c.teams {
		if taken.Has(i) {
			teams, l.Seats = append(teams, i), append(l.Seats, t.name)
		}
	}
	number := map[int]int{rating.Empty: rating.Empty} // within this league
	for _, agent := range slices.Sorted(maps.Keys(seatsOf)) {
		a := rating.Agent{Name: c.agents.names[agent]}
		if l.Sided {
			a.Seat = slices.IndexFunc(teams, seatsOf[agent].Has)
		}
		if elo, anchored := anchors[agent]; anchored {
			a.Anchor = &elo
		}
		number[agent] = len(l.Agents)
		l.Agents = append(l.Agents, a)
	}
	for _, d := range deals {
		deal, pairings := rating.Deal{Count: c.deals.counts[d]}, d.pairings()
		for _, p := range pairings {
			agents := make([]int, len(teams))
			var places sim.Places
			for seat, team := range teams {
				agents[seat] = number[p.agent(team)]
				if p.winners().Has(team) {
					places.Set(seat, 1)
				}
			}
			if p[doubtfulAt] != 0 {
				l.Doubts = append(l.Doubts, rating.Doubt{Agents: agents, Games: deal.Count, PerDeal: len(pairings)})
			}
			if places != 0 {
				deal.Games = append(deal.Games, rating.Game{Agents: agents, Places: rating.Places(places)})
			}
		}
		if deal.Games != nil {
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
