package experiment

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"sweep/cmd/sweep/internal/model/sheet"
	"sweep/sim"
)

// CrashEnd is the End of a game that crashed.
const CrashEnd = -1

// A Scenario is a game with its settings, agents and seed. It is plain data, so
// that it can be sent to a worker elsewhere.
type Scenario struct {
	Game     string        `json:"game"`
	External *ExternalGame `json:"external,omitempty"`
	Settings sim.Values    `json:"settings"` // with defaults filled in
	Agents   []AgentSpec   `json:"agents"`   // one for each side
	Seed     uint64        `json:"seed"`
	// Sheets has the experiment's. Only a program that answers messages gets their rows.
	Sheets []sheet.Handout `json:"sheets,omitempty"`
	// Refusal, unless it is nil, says why a sheet's formulas cannot be worked out at these settings.
	Refusal error `json:"-"`
	// KnownLimits is that of its cell, and may be nil.
	KnownLimits []Range `json:"-"`
	// CountCrashes lets play go on after a game that crashes, and after any number
	// of forfeits. It changes no game, so it is no part of the identity.
	CountCrashes bool `json:"count_crashes,omitempty"`
	// Explain asks each game for its facts and events. Their tallies hold more, and
	// so are stored under another key.
	Explain bool `json:"explain,omitempty"`

	Identity // set by [Host.Name]
}

// An Identity is what a scenario's games are stored under.
type Identity struct {
	Key  string `json:"key"`  // names the game, settings, agents and seed
	Code string `json:"code"` // names the code that plays them
}

// Nobody is the agent that leaves a seat empty.
const Nobody = "none"

// Anyone is the agent of a side whose imported games are not told apart by who played them.
const Anyone = "anyone"

// IsAnyone reports whether a key is a side that only [Anyone] plays, and so is not worth showing.
func (e *Experiment) IsAnyone(key *Key) bool {
	return e.Imported && key.Side != NoSide && len(key.Labels) == 1 && key.Labels[0] == Anyone
}

// An AgentSpec says who plays a side: a policy or a bot, with its parameters. One
// with neither leaves its seat empty.
type AgentSpec struct {
	Policy string     `json:"policy,omitempty"`
	Bot    *Command   `json:"bot,omitempty"`
	Params sim.Values `json:"params,omitempty"`

	// These say what it is called, and change no game.
	Name    string       `json:"name"`
	Variant string       `json:"variant,omitempty"`
	Swept   []NamedValue `json:"swept,omitempty"` // what tells it from the others of its variant
}

// A NamedValue is one parameter of an agent.
type NamedValue struct {
	Name  string    `json:"name"`
	Value sim.Value `json:"value"`
}

// Empty reports whether nobody takes the seat.
func (a *AgentSpec) Empty() bool { return a.Policy == "" && a.Bot == nil }

// Seated returns the sides that have an agent.
func (m *Scenario) Seated() (seated sim.Sides) {
	for side := range m.Agents {
		if !m.Agents[side].Empty() {
			seated |= sim.Only(side)
		}
	}
	return seated
}

// Commands returns the programs that playing would run.
func (m *Scenario) Commands() (commands []*Command) {
	if m.External != nil {
		commands = append(commands, &m.External.Command)
	}
	for _, a := range m.Agents {
		if a.Bot != nil {
			commands = append(commands, a.Bot)
		}
	}
	return commands
}

// IsKitAlone reports whether the game's rules run in a kit, and no other program plays.
func (m *Scenario) IsKitAlone() bool {
	return m.External != nil && m.External.Command.Kit != "" && len(m.Commands()) == 1
}

// Repeatable reports whether none of the commands says that it has randomness of
// its own.
func (m *Scenario) Repeatable() bool {
	return !slices.ContainsFunc(m.Commands(), func(c *Command) bool { return c.Unrepeatable })
}

// Hash returns a name for data that is short, and safe from collisions.
func Hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:12])
}

// SideNames returns the names of a game's sides, in order.
func SideNames(info *sim.Info) (names []string) {
	for _, side := range info.Sides {
		names = append(names, side.Name)
	}
	return names
}

// UnnamedPolicy plays each side of an external game that lists no policies.
const UnnamedPolicy = "default"
