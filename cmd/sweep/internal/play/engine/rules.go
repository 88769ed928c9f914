package engine

import (
	"maps"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/play/kit"
	"sweep/cmd/sweep/internal/play/program"
	"sweep/sim"
)

// trialEffort is enough for a search to branch its tree.
const trialEffort = 20

// withLittleEffort returns a scenario for trial games. A search that steps a process takes
// seconds for a game, and shows its faults as well with less.
func withLittleEffort(m *experiment.Scenario) *experiment.Scenario {
	if m.External == nil || m.External.Command.Kit == "" {
		return m
	}
	trial := *m
	trial.Agents = slices.Clone(m.Agents)
	for i, agent := range m.Agents {
		if effort, _ := agent.Params["effort"].Number(); agent.Policy == kit.Search && effort > trialEffort {
			trial.Agents[i].Params = maps.Clone(agent.Params)
			trial.Agents[i].Params["effort"] = sim.IntValue(trialEffort)
		}
	}
	return &trial
}

// checkRules has a kit test its rules' copies, views and guesses.
func (in *inspector) checkRules() error {
	m := in.scenario
	if m.External == nil || m.External.Command.Kit == "" {
		return nil
	}
	seats := make([]program.Seat, len(m.Agents))
	for side := range seats {
		if m.Seated().Has(side) {
			seats[side].Policy = kit.Random
		}
	}
	process := in.worker.program(m, &m.External.Command, program.AsGame, 0).Program
	notes, err := program.NewTable(process, m.External, m.Settings, seats, nil).CheckRules(m.Seed)
	for _, note := range notes {
		in.Remarks = append(in.Remarks, Remark{&m.External.Command, note})
	}
	return err
}
