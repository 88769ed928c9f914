package parse

import (
	"cmp"
	"slices"

	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// This file reads the keys of [external] that say what a game's results mean.

// readWinners reads `winners` and `teams`.
func (f *File) readWinners(table *toml.Node) error {
	info := &f.Experiment.Game
	winners := true
	if err := toml.Optional(table.Get("winners"), &winners, (*toml.Node).Bool); err != nil {
		return err
	}
	info.NoWinners = !winners
	if info.NoWinners && len(info.Metrics) == 0 {
		return table.Get("winners").Errorf(`a game that nobody wins needs something to measure; add metrics = ["..."]`)
	}
	return toml.Optional(table.Get("teams"), &info.Teams, f.readTeams)
}

func (f *File) readTeams(node *toml.Node) ([]sim.Team, error) {
	if node.Kind != toml.Table {
		return nil, node.Errorf(`give each team a name, as in teams = { us = ["north", "south"] }`)
	}
	var teams []sim.Team
	for _, entry := range node.Items {
		sides, err := toml.ListOf(nameAmong("side", f.sideNames()))(entry)
		if err != nil {
			return nil, err
		}
		teams = append(teams, sim.Team{Name: entry.Name, Sides: sides})
	}
	return teams, nil
}

// readLead marks the metrics that `lead` names.
func (f *File) readLead(node *toml.Node) error {
	e := f.Experiment
	names, err := toml.ListOf(f.metricName)(node)
	e.LeadOrder = words.Distinct(names)
	for _, name := range e.LeadOrder {
		e.Game.Metrics[e.Game.MetricIndex(name)].Lead = true
	}
	return err
}

func (f *File) readLimits(node *toml.Node) (map[string]sim.Limits, error) {
	names := f.metricNames()
	if err := node.Only(names...); err != nil {
		return nil, err
	}
	limits := map[string]sim.Limits{}
	for _, entry := range node.Items {
		if entry.Kind != toml.List || len(entry.Items) != 2 {
			return nil, entry.Errorf(`give the least and the greatest value, as numbers or keys of the grid: [0, "turn_limit"]`)
		}
		ends, err := toml.ListOf(readLimit)(entry)
		if err != nil {
			return nil, err
		}
		limits[names[words.Find(names, entry.Name)]] = sim.Limits{Low: ends[0], High: ends[1]}
	}
	return limits, nil
}

// readLimit reads one end of a metric's limits, or of a goal on it.
func readLimit(node *toml.Node) (sim.Value, error) {
	value, err := node.Value()
	return value, cmp.Or(node.CheckGrouping(false), err)
}

// readStory reads the facts and events that an external game declares.
func (f *File) readStory(table *toml.Node) error {
	var facts, dealt, events []string
	err := cmp.Or(
		toml.Optional(table.Get("facts"), &facts, namesOrNone),
		toml.Optional(table.Get("dealt"), &dealt, namesOrNone),
		toml.Optional(table.Get("events"), &events, namesOrNone),
	)
	if err != nil {
		return err
	}
	for _, name := range dealt {
		if !slices.Contains(facts, name) {
			return table.Get("dealt").Errorf("%q is not under facts; dealt names those of the facts that chance fixes before play", name)
		}
	}
	info := &f.Experiment.Game
	for _, name := range facts {
		info.Facts = append(info.Facts, sim.Fact{Name: name, Dealt: slices.Contains(dealt, name)})
	}
	for _, name := range events {
		info.Events = append(info.Events, sim.EventKind{Name: name})
	}
	return nil
}

func namesOrNone(n *toml.Node) ([]string, error) {
	if len(n.Each()) == 0 {
		return nil, nil
	}
	return distinctNames(maxExternalNames)(n)
}
