package kit

import (
	"embed"
	"sync"

	"sweep/agents/search"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/sim"
)

// These are the policies that every game with a kit has.
const (
	Random = "random"
	Search = search.Name
)

// A Description is a kit's answer to hello.
type Description struct {
	// Policies has the names of the file's own, in its order.
	Policies []string `json:"policies"`
	// HasKinds says that the kit can be asked for its kinds of move.
	HasKinds bool `json:"has_kinds"`
	// Hides says that a side may not see the whole state.
	Hides bool `json:"hides"`
	// Effort is the search's default, or 0 for the usual one.
	Effort int `json:"effort"`
}

// SearchPolicy describes the search in a game.
func SearchPolicy(info *sim.Info, effort int) sim.PolicyInfo {
	return sim.PolicyInfo{Name: Search, Help: search.Help, Params: search.Params(info, effort)}
}

// Aim returns the name of the metric that the search plays for, or "" if it plays to win.
func Aim(info *sim.Info) string {
	if !info.NoWinners {
		return ""
	}
	return info.Metrics[search.LeadingMetric(info)].Name
}

// Accept returns the reason why the search refuses a seat of an external game's scenario, or nil.
func Accept(m *experiment.Scenario) error {
	for side, agent := range m.Agents {
		if m.External.Command.Kit != "" && agent.Policy == Search {
			if _, err := NewSearcher(&m.External.Info, m.Settings, m.Seated(), side, agent.Params); err != nil {
				return &sim.SideError{Side: side, Err: err}
			}
		}
	}
	return nil
}

//go:embed stepper.go
var stepperSource embed.FS

var searchHash = sync.OnceValue(func() string {
	hash, _ := sim.HashSource(sim.JoinSources(search.Source, stepperSource)) // embedded files can be read
	return hash
})

// Identity stands for the code of sweep's own that plays an external game's scenario. It is empty
// for a game with no kit.
func Identity(m *experiment.Scenario) (identity string) {
	name := m.External.Command.Kit
	if k := Named(name); k != nil {
		identity = k.hash()
	}
	for _, agent := range m.Agents {
		if name != "" && agent.Policy == Search {
			return identity + searchHash()
		}
	}
	return identity
}
