package imported

import (
	"cmp"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
	"sweep/stats/rating"
)

// finish gives the experiment its cells, and returns what is to be kept.
func (c *counting) finish() (*Games, error) {
	if !c.file.ours { // whose cells keep their order, and so their numbers
		slices.SortFunc(c.cells, func(a, b *cell) int {
			return cmp.Or(slices.Compare(a.levels, b.levels), slices.Compare(a.agents, b.agents))
		})
	}
	if err := c.listCells(); err != nil {
		return nil, err
	}
	games := &Games{}
	var crashes int64
	for _, cell := range c.cells {
		games.Tallies = append(games.Tallies, &cell.Tally)
		games.SameAgents = append(games.SameAgents, cell.lineups.Lifts())
		c.file.e.GamesPerCell = max(c.file.e.GamesPerCell, cell.Games)
		crashes += cell.Crashes.Games
	}
	c.file.e.MaxGames = c.file.e.GamesPerCell
	if c.file.unfinished > 0 {
		c.file.warnf("Left out %s with no winner, as unfinished; the first is on line %d. For a draw, write draw.", words.Plural(c.file.unfinished, "row"), c.file.firstUnfinished)
	}
	if crashes > 0 {
		c.file.warnf("No rate includes the %s that crashed.", words.Plural(crashes, "game"))
	}
	if c.file.ours && (len(c.file.cellNumbers.folded) > len(c.cells) || c.file.options.Agents != nil) {
		c.file.warnf("The cells of a games.csv share their deals, so figures that join several are less sure than their intervals say.")
	}
	games.Warnings = c.file.warnings
	if c.file.options.Agents == nil {
		return games, nil
	}
	var err error
	games.Leagues, err = c.leagues()
	return games, err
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
			return fmt.Errorf("%s: a side cannot be called %q, since the output has a column of that name; rename it", c.file.sheet.Path, side)
		}
	}
	taken = slices.Concat(taken, sides, c.file.options.ReservedByRatings)
	for _, key := range c.gridKeys {
		name := key.name
		for words.Find(taken, name) >= 0 {
			name += "_"
		}
		taken = append(taken, name)
		e.Keys = append(e.Keys, experiment.Key{Name: name, Side: experiment.NoSide})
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
	for _, agent := range cell.agents {
		var spec experiment.AgentSpec
		switch agent {
		case rating.Empty:
			spec.Name = experiment.Nobody
		case anyone:
			spec.Name, spec.Policy = "anyone", "anyone"
		default:
			spec.Name, spec.Policy = c.agents[agent], c.agents[agent]
		}
		if c.file.ours {
			c.file.addVariant(&spec)
		}
		s.Agents = append(s.Agents, spec)
	}
	return s
}
