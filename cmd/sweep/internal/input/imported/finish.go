package imported

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
	"sweep/stats/rating"
)

// finish gives the experiment its cells, and returns what is to be kept.
func (c *counting) finish() (*Games, error) {
	r := c.file
	if !r.ours { // whose cells keep their order, and so their numbers
		slices.SortFunc(c.cells, func(a, b *cell) int {
			return cmp.Or(slices.Compare(a.levels, b.levels), slices.Compare(a.decks, b.decks), slices.Compare(a.agents, b.agents))
		})
	}
	c.describeDeals()
	if err := cmp.Or(c.askOfTeams(), c.askOfBothSides(), c.listCells()); err != nil {
		return nil, err
	}
	games := &Games{Reading: c.describe(), Seatless: r.isSeatless()}
	var crashes int64
	for _, cell := range c.cells {
		games.Tallies = append(games.Tallies, new(cell.Tally))
		games.SameAgents = append(games.SameAgents, cell.lineups.Lifts())
		if r.facts != nil {
			games.SameHolder = append(games.SameHolder, cell.holdersLifts())
		}
		cell.lineups = tally.Lineups{} // to make room for the leagues
		r.e.GamesPerCell = max(r.e.GamesPerCell, cell.Games)
		crashes += cell.Crashes.Games
	}
	r.e.MaxGames = r.e.GamesPerCell
	c.warnOfLeftOut()
	if crashes > 0 {
		r.warnf("No rate includes the %s that crashed.", words.Plural(crashes, "game"))
	}
	if r.ours && r.deal == nil && (len(r.cellNumbers.folded) > len(c.cells) || r.options.rated()) {
		r.warnf("The cells of a games.csv share their deals, so figures that join several are less sure than their intervals say. Add --deal game.")
	}
	games.Warnings = r.warnings
	if !r.options.rated() {
		return games, nil
	}
	var err error
	games.Leagues, err = c.leagues()
	return games, err
}

func (c *cell) holdersLifts() (bySide []tally.Lifts) {
	for _, lineups := range c.byHolder {
		bySide = append(bySide, lineups.Lifts())
	}
	return bySide
}

// describe says who played and what counted as a win.
func (c *counting) describe() string {
	r, teams := c.file, c.file.teamNames()
	who := "the sides are " + words.List(teams)
	switch {
	case r.options.NoWinner:
		return r.describeWin()
	case r.isSeatless():
		who = "there are no seats"
	case r.options.byPlayer() && r.seat == nil:
		who += ", in the order of a game's rows"
	}
	if r.options.rated() {
		who += ", with " + words.Plural(len(c.agents.names), "agent") + " in " + words.List(columnNames(r.agents))
		who = strings.TrimSuffix(who, " in "+words.List(teams))
	}
	if r.deal != nil {
		who += fmt.Sprintf(", and a deal has up to %s", words.Plural(c.deals.most, "game"))
	}
	return who + "; " + r.describeWin()
}

func (c *counting) warnOfLeftOut() {
	r, noun := c.file, "row"
	if r.options.byPlayer() {
		noun = "game"
	}
	for _, kind := range []struct {
		leftOut
		noun, format string
	}{
		{r.unfinished, noun, "Left out %s with no winner, as unfinished; the first is on line %d. For a draw, write draw, or add --outcomes draw= if it is left empty."},
		{r.byes, "bye", "Left out %s; the first is on line %d. If BYE is a player, change the name."},
		{r.short, "row", "Left out %s with too few fields; the first is on line %d. Fill them in to have them counted."},
		{r.totals, "row", "Left out %s of totals; the first is on line %d. If that is a name, change it."},
		{c.mirrors, "game", "Left out %s in which both sides had the winner's name; the first is on line %d. Name the side that won to have them counted."},
		{c.twice, "game", "In %s, an agent has several rows; the first is on line %d. If those are several games, give --game all the columns that tell them apart."},
		{c.unwon, "game", "Took %s in which no player won for a draw; the first is on line %d. For an unfinished game, leave the results empty."},
	} {
		if kind.count > 0 {
			r.warnf(kind.format, words.Plural(kind.count, kind.noun), kind.line)
		}
	}
}

// describeDeals tells the experiment how much its games share.
func (c *counting) describeDeals() {
	if c.deals.most < 2 {
		return
	}
	deals := &c.file.e.Deals
	deals.Most = c.deals.most
	for _, cell := range c.cells {
		deals.InCell = max(deals.InCell, float64(cell.sharing)/float64(cell.Games))
	}
}

func (c *counting) listCells() error {
	e, sides := c.file.e, experiment.SideNames(&c.file.e.Game)
	// With no keys yet, the columns are those that any file with this game would have.
	bare := *e
	bare.Agents = make([][]experiment.AgentSpec, len(sides))
	bare.Keys = make([]experiment.Key, len(sides))
	taken := append([]string{"cell"}, c.file.options.ReservedBySplits...)
	for _, column := range bare.Columns() {
		taken = append(taken, column.Name)
	}
	for _, side := range sides {
		if words.Find(taken, side) >= 0 {
			return fmt.Errorf("%s: a side cannot be called %q, since the output has a column of that name; rename it", c.file.path, side)
		}
	}
	taken = slices.Concat(taken, sides, c.file.options.ReservedByOthers)
	for _, key := range c.gridKeys {
		name := key.name
		for words.Find(taken, name) >= 0 {
			name += "_"
		}
		taken = append(taken, name)
		e.Keys = append(e.Keys, experiment.Key{Name: name, Side: experiment.NoSide})
	}
	if c.file.roster != nil {
		key, _ := splitNames(columnNames(c.file.roster))
		e.Roster = &experiment.Roster{Key: cmp.Or(key, "deck"), Names: c.decks.names, Sides: []int{0, 1}}
		for side := range sides {
			e.Keys = append(e.Keys, experiment.Key{Name: e.RosterKey(side), Side: experiment.NoSide})
		}
	}
	for side, name := range sides {
		e.Keys = append(e.Keys, experiment.Key{Name: name, Side: side})
	}
	var cells []*experiment.Invented
	for i, cell := range c.cells {
		cells = append(cells, &experiment.Invented{Number: i + 1, Setting: c.settingOf(cell)})
	}
	*e = *e.WithCells(cells)
	return nil
}

func (c *counting) settingOf(cell *cell) experiment.Setting {
	s := experiment.Setting{Values: sim.Values{}}
	for i, key := range c.gridKeys {
		s.Values[c.file.e.Keys[i].Name] = key.values[cell.levels[i]]
	}
	for side, agent := range cell.agents {
		if c.file.roster != nil {
			s.Values[c.file.e.RosterKey(side)] = sim.TextValue(c.decks.names[cell.decks[side]])
		}
		var spec experiment.AgentSpec
		switch agent {
		case rating.Empty:
			spec.Name = experiment.Nobody
		case anyone:
			spec.Name, spec.Policy = experiment.Anyone, experiment.Anyone
		default:
			spec.Name, spec.Policy = c.agents.names[agent], c.agents.names[agent]
		}
		if c.file.ours {
			c.file.addVariant(&spec)
		}
		s.Agents = append(s.Agents, spec)
	}
	return s
}
