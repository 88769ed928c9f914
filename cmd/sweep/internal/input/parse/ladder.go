package parse

import (
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/play/kit"
	"sweep/sim"
)

// Policy returns a side's policy, or nil if it has none of that name whose parameters are known.
func (f *File) Policy(side int, name string) *sim.PolicyInfo {
	if f.hasKit() && name == kit.Search {
		return f.policyNamed(side, name)
	}
	if f.binding == nil {
		return nil
	}
	return f.binding.Policy(side, name)
}

// Ladder returns the game's own ladder for a side, if it has one.
func (f *File) Ladder(side int) (agents []experiment.AgentSpec, err error) {
	if f.binding == nil {
		return nil, nil
	}
	for _, name := range f.binding.Ladder(side) {
		agent, err := f.policyAgent(f.Policy(side, name), f.Root)
		if err != nil {
			return nil, err
		}
		agents = append(agents, agent)
	}
	return agents, nil
}

// AllowBots gives the game the endings of forfeits, for a study that seats bots
// which [agents] does not name. It must come before [File.ListCells].
func (f *File) AllowBots() {
	e := f.Experiment
	if len(e.ForfeitEnds()) > 0 {
		return
	}
	e.Game.Ends = slices.Concat(e.Game.Ends[:e.OwnEnds], experiment.Forfeits, e.Game.Ends[e.OwnEnds:])
}
