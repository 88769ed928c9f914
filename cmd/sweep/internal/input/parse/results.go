package parse

import (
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
		team := sim.Team{Name: entry.Name}
		for _, member := range entry.Each() {
			side, err := f.Side(member)
			if err != nil {
				return nil, err
			}
			team.Sides = append(team.Sides, f.Experiment.Game.Sides[side].Name)
		}
		teams = append(teams, team)
	}
	return teams, nil
}

// readLead marks the metrics that `lead` names.
func (f *File) readLead(node *toml.Node) error {
	if node == nil {
		return nil
	}
	info := &f.Experiment.Game
	for _, item := range node.Each() {
		name, err := f.metricName(item)
		if err != nil {
			return err
		}
		info.Metrics[info.MetricIndex(name)].Lead = true
		if !slices.Contains(f.Experiment.LeadOrder, name) {
			f.Experiment.LeadOrder = append(f.Experiment.LeadOrder, name)
		}
	}
	return nil
}

func (f *File) readLimits(node *toml.Node) (map[string]sim.Limits, error) {
	entries, err := node.Entries()
	if err != nil {
		return nil, err
	}
	names := f.metricNames()
	limits := map[string]sim.Limits{}
	for _, entry := range entries {
		metric := words.Find(names, entry.Name)
		if metric < 0 {
			return nil, entry.Errorf("there is no such metric; %s", words.Suggest(entry.Name, names))
		}
		if entry.Kind != toml.List || len(entry.Items) != 2 {
			return nil, entry.Errorf(`give the least and the greatest value, as numbers or keys of the grid: [0, "turn_limit"]`)
		}
		low, err := readLimit(entry.Items[0])
		if err != nil {
			return nil, err
		}
		high, err := readLimit(entry.Items[1])
		if err != nil {
			return nil, err
		}
		limits[names[metric]] = sim.Limits{Low: low, High: high}
	}
	return limits, nil
}

func readLimit(node *toml.Node) (sim.Value, error) {
	if err := node.CheckGrouping(false); err != nil {
		return sim.Value{}, err
	}
	return node.Value()
}
