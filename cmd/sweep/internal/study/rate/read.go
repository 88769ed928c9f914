package rate

import (
	"cmp"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/ratings"
	"sweep/stats/rating"
)

// Read lists cells that seat every agent.
func (s *Study) Read(f *parse.File, _ *study.Question) error {
	e := f.Experiment
	if err := s.readTable(f); err != nil {
		return err
	}
	if !e.Contest() || len(e.Game.Sides) < 2 {
		return f.Root.Get("game").Errorf("ratings need sides that play against each other, and %s has none; `sweep compare` ranks agents by any measure", e.Game.Name)
	}
	if e.External != nil {
		e.External.Ranked = true
	}
	list := f.Root.Get("rate").Get("agents")
	s.AnySeat = list != nil
	var err error
	if s.AnySeat {
		err = listForAnySeat(f, list)
	} else {
		err = listSettings(f)
	}
	if err != nil {
		return err
	}
	if err := f.ReserveColumns(e.GridKeys(), ratings.Columns()...); err != nil {
		return err
	}
	if f.Root.Get("games_per_cell") != nil && f.Root.Get("rate").Get("budget") == nil {
		f.Notef("a league plays the budget under [rate] (%s), and not games_per_cell", words.Plural(s.Budget, "game"))
	}
	return s.checkLeagues(f)
}

// readTable reads what needs no agents.
func (s *Study) readTable(f *parse.File) error {
	table := f.Root.Get("rate")
	if err := f.Only(table, "agents", "budget", "anchors"); err != nil {
		return err
	}
	return toml.Optional(table.Get("budget"), &s.Budget, toml.Count(experiment.MaxGames))
}

// listSettings lists the cells so that a sample has every agent at each setting.
func listSettings(f *parse.File) error {
	var sides []int
	for side := range f.Experiment.Game.Sides {
		sides = append(sides, f.SideKey(side))
	}
	return f.ListCells(sides...)
}

// listForAnySeat makes a cell of each agent at each setting. Of [agents] it keeps only
// which seats are empty.
func listForAnySeat(f *parse.File, list *toml.Node) error {
	e := f.Experiment
	bySide := make([][]experiment.AgentSpec, len(e.Game.Sides))
	for side := range bySide {
		if !slices.ContainsFunc(f.Agents[side], func(a experiment.AgentSpec) bool { return !a.Empty() }) {
			continue
		}
		var err error
		bySide[side], err = readAgents(f, side, list)
		if err != nil {
			return err
		}
	}
	if err := listSettings(f); err != nil {
		return err
	}
	agents := len(slices.MaxFunc(bySide, func(a, b []experiment.AgentSpec) int { return len(a) - len(b) }))
	var settings []experiment.Setting
	for _, group := range gridSettings(e) {
		for agent := range agents {
			setting := e.Setting(&e.Cells[group.Cells[0]])
			for side, seated := range setting.Agents {
				if !seated.Empty() {
					setting.Agents[side] = bySide[side][agent]
				}
			}
			settings = append(settings, setting)
		}
	}
	if settings == nil {
		return f.Root.Get("agents").Errorf("every seat is empty")
	}
	e.Keys = nil // they are listed anew
	return f.ListSettings(settings)
}

func readAgents(f *parse.File, side int, list *toml.Node) ([]experiment.AgentSpec, error) {
	agents, err := f.SideAgents(side, list)
	if err != nil {
		return nil, fmt.Errorf("%w\nEach of these agents must be able to take every seat. For unlike sides, remove that line and list each side's agents under [agents]", err)
	}
	seen := map[string]bool{}
	for _, agent := range agents {
		switch {
		case agent.Empty():
			return nil, list.Errorf("%q is no agent; to leave a seat empty, name it under [agents]", agent.Name)
		case seen[agent.Name]:
			return nil, list.Errorf("%.80q is listed twice", agent.Name)
		case agent.Bot != nil:
			f.AllowBots()
		}
		seen[agent.Name] = true
	}
	if len(agents) < 2 {
		return nil, list.Errorf("a league needs at least two agents")
	}
	return agents, nil
}

// gridSettings groups the cells by the keys under [grid].
func gridSettings(e *experiment.Experiment) []experiment.Group {
	return e.GroupBy(func(key int) bool { return key < len(e.GridKeys()) })
}

// checkLeagues also reads the anchors, which name their agents.
func (s *Study) checkLeagues(f *parse.File) error {
	table := f.Root.Get("rate")
	at := cmp.Or(table.Get("agents"), f.Root.Get("agents"), f.Root)
	var names []string
	for _, l := range s.leagues(f.Experiment) {
		switch {
		case len(l.games.Seats) < 2:
			return at.Errorf("ratings need two sides that play against each other; fill another seat under [agents]")
		case len(l.games.Agents) > rating.MaxAgents:
			return at.Errorf("a league has up to %s, and this has %s", words.Plural(rating.MaxAgents, "agent"), words.Count(len(l.games.Agents)))
		}
		for _, agent := range l.games.Agents {
			names = append(names, agent.Name)
		}
		if l.games.Sided && len(l.games.Agents) == len(l.games.Seats) {
			return at.Errorf(`no side has several agents, so there is nothing to rate; list some under [rate], as in agents = ["%s", "..."], or for each side under [agents]`, names[0])
		}
	}
	entries, err := table.Get("anchors").Entries()
	if err != nil {
		return err
	}
	names = words.Distinct(names)
	s.Anchors = map[string]float64{}
	for _, entry := range entries {
		i := words.Find(names, entry.Name)
		if i < 0 {
			return entry.Errorf("the league has no such agent; %s", words.Suggest(entry.Name, names))
		}
		s.Anchors[names[i]], err = entry.Number(-rating.MaxAnchor, rating.MaxAnchor)
		if err != nil {
			return err
		}
	}
	return nil
}
