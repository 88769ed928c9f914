package rate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats/rating"
)

// A league is the agents at one setting of the grid, and their games. A seat is a
// side, or all the sides of a team.
type league struct {
	index  int // among the leagues
	games  rating.League
	e      *experiment.Experiment
	budget int64

	cell    *experiment.Cell   // any that has its setting
	sidesOf [][]int            // by seat
	cellOf  []*experiment.Cell // by agent: one in which it plays
	listed  []lineup           // those of the file's cells, if it is Sided

	series   []*series // in the order of their first games
	seriesOf map[string]*series
	design   design
	// toSteer is the games that follow the design's. If they are for newcomers alone, served
	// has the other agents.
	toSteer int64
	served  map[int]bool
}

// A lineup is an agent for each seat.
type lineup []int

// leagues shares the budget equally among the settings.
func (s *Study) leagues(e *experiment.Experiment) (leagues []*league) {
	groups := gridSettings(e)
	for index, group := range groups {
		l := &league{
			index: index, games: rating.League{Sided: !s.AnySeat, Extendable: true},
			e: e, budget: s.Budget / int64(len(groups)), cell: &e.Cells[group.Cells[0]], seriesOf: map[string]*series{},
		}
		l.findSeats(group.Cells)
		l.findAgents(group.Cells)
		for i, agent := range l.games.Agents {
			if elo, anchored := s.Anchors[agent.Name]; anchored {
				l.games.Agents[i].Anchor = &elo
			}
		}
		leagues = append(leagues, l)
	}
	return leagues
}

// findSeats leaves out the sides that are empty in every cell.
func (l *league) findSeats(cells []int) {
	for side := range l.e.Game.Sides {
		if !slices.ContainsFunc(cells, func(cell int) bool { return !l.e.Agent(&l.e.Cells[cell], side).Empty() }) {
			continue
		}
		seat := slices.Index(l.games.Seats, l.e.TeamName(side))
		if seat < 0 {
			seat = len(l.games.Seats)
			l.games.Seats = append(l.games.Seats, l.e.TeamName(side))
			l.sidesOf = append(l.sidesOf, nil)
		}
		l.sidesOf[seat] = append(l.sidesOf[seat], side)
	}
}

// findAgents sorts them by name, so that the order of the file's lists changes nothing.
func (l *league) findAgents(cells []int) {
	cellOf := map[rating.Agent]*experiment.Cell{}
	for _, cell := range cells {
		for seat := range l.games.Seats {
			if agent := l.agentIn(&l.e.Cells[cell], seat); agent.Name != "" {
				cellOf[agent] = &l.e.Cells[cell]
			}
		}
	}
	l.games.Agents = slices.SortedFunc(maps.Keys(cellOf), bySeatAndName)
	for _, agent := range l.games.Agents {
		l.cellOf = append(l.cellOf, cellOf[agent])
	}
	if !l.games.Sided {
		return
	}
	for _, cell := range cells {
		var names []string
		for seat := range l.games.Seats {
			names = append(names, l.agentIn(&l.e.Cells[cell], seat).Name)
		}
		seated, _ := l.lineupOf(names)
		l.listed = append(l.listed, seated)
	}
	slices.SortFunc(l.listed, slices.Compare)
	l.listed = slices.CompactFunc(l.listed, slices.Equal)
}

func bySeatAndName(a, b rating.Agent) int { return cmp.Or(a.Seat-b.Seat, cmp.Compare(a.Name, b.Name)) }

// agentIn returns who takes a seat in a cell, with no name if nobody does. Partners
// who differ are rated together, as "one + another".
func (l *league) agentIn(c *experiment.Cell, seat int) rating.Agent {
	var names []string
	for _, side := range l.sidesOf[seat] {
		names = append(names, l.e.Agent(c, side).Name)
	}
	if len(words.Distinct(slices.Clone(names))) == 1 {
		names = names[:1]
	}
	if len(names) == 1 && l.e.Agent(c, l.sidesOf[seat][0]).Empty() {
		names = nil
	}
	return l.agentCalled(strings.Join(names, " + "), seat)
}

func (l *league) agentCalled(name string, seat int) rating.Agent {
	if !l.games.Sided {
		seat = 0
	}
	return rating.Agent{Name: name, Seat: seat}
}

// names spells a lineup, with "" for an empty seat.
func (l *league) names(seated lineup) []string {
	names := make([]string, len(seated))
	for seat, agent := range seated {
		if agent != rating.Empty {
			names[seat] = l.games.Agents[agent].Name
		}
	}
	return names
}

// lineupOf undoes names. It reports false if the league has no such agents or seats.
func (l *league) lineupOf(names []string) (lineup, bool) {
	seated := make(lineup, len(names))
	for seat, name := range names {
		agent, found := slices.BinarySearchFunc(l.games.Agents, l.agentCalled(name, seat), bySeatAndName)
		switch {
		case found:
			seated[seat] = agent
		case name == "" && l.games.Sided:
			seated[seat] = rating.Empty
		default:
			return nil, false
		}
	}
	return seated, len(seated) == len(l.games.Seats)
}

// rotations returns the ways in which a lineup plays each deal, its own first.
func (l *league) rotations(seated lineup) []lineup {
	all := []lineup{seated}
	for steps := 1; steps < l.gamesADeal(); steps++ {
		turned := study.Rotate(seated, len(seated)-steps)
		if slices.Equal(turned, seated) { // an agent has several seats
			break
		}
		all = append(all, turned)
	}
	return all
}

// gamesADeal is the most rotations that a lineup has.
func (l *league) gamesADeal() int {
	if l.games.Sided {
		return 1
	}
	return len(l.games.Seats)
}

// setting returns what a lineup plays.
func (l *league) setting(seated lineup) experiment.Setting {
	setting := l.e.Setting(l.cell)
	for seat, agent := range seated {
		for _, side := range l.sidesOf[seat] {
			setting.Agents[side] = experiment.AgentSpec{Name: experiment.Nobody}
			if agent != rating.Empty {
				setting.Agents[side] = *l.e.Agent(l.cellOf[agent], side)
			}
		}
	}
	return setting
}
