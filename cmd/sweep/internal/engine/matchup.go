package engine

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strconv"

	"sweep/cmd/sweep/internal/external"
	"sweep/cmd/sweep/internal/tally"
	"sweep/sim"
)

// A Matchup is a game with its settings, agents and seed. It is plain data, so
// that it can be sent to a worker elsewhere.
type Matchup struct {
	Game     string         `json:"game"`
	External *external.Game `json:"external,omitempty"`
	Settings sim.Values     `json:"settings"` // with defaults filled in
	Agents   []AgentSpec    `json:"agents"`   // one for each side
	Seed     uint64         `json:"seed"`
	// CountCrashes lets play go on after a game that crashes, and after any number
	// of forfeits. It changes no game, so it is no part of the identity.
	CountCrashes bool `json:"count_crashes,omitempty"`
	// Explain asks each game for its facts and events. Their tallies hold more, and
	// so are stored under another key.
	Explain bool `json:"explain,omitempty"`

	Identity // set by [Host.Name]
}

// An Identity is what a matchup's games are stored under.
type Identity struct {
	Key  string `json:"key"`  // names the game, settings, agents and seed
	Code string `json:"code"` // names the code that plays them
}

// An AgentSpec says who plays a side: a policy or a bot, with its parameters. One
// with neither leaves its seat empty.
type AgentSpec struct {
	Policy string            `json:"policy,omitempty"`
	Bot    *external.Command `json:"bot,omitempty"`
	Params sim.Values        `json:"params,omitempty"`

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
func (m *Matchup) Seated() (seated sim.Sides) {
	for side := range m.Agents {
		if !m.Agents[side].Empty() {
			seated |= sim.Only(side)
		}
	}
	return seated
}

// Commands returns the programs that playing would run.
func (m *Matchup) Commands() (commands []*external.Command) {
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

// Repeatable reports whether none of the commands says that it has randomness of
// its own.
func (m *Matchup) Repeatable() bool {
	return !slices.ContainsFunc(m.Commands(), func(c *external.Command) bool { return c.Unrepeatable })
}

// entrants returns the agents as a game in Go sees them, without any bot.
func (m *Matchup) entrants() []sim.Entrant {
	entrants := make([]sim.Entrant, len(m.Agents))
	for side, a := range m.Agents {
		entrants[side] = sim.Entrant{Policy: a.Policy, Params: a.Params}
	}
	return entrants
}

// seats returns the agents as an external game sees them, without any bot.
func (m *Matchup) seats() []external.Seat {
	seats := make([]external.Seat, len(m.Agents))
	for side, a := range m.Agents {
		seats[side] = external.Seat{Policy: a.Policy, Params: a.Params}
	}
	return seats
}

// gameCommand returns an external game's command. Any placeholders are filled in,
// since a cell's values may name files that its games depend on.
func (m *Matchup) gameCommand() (*external.Command, error) {
	command := m.External.Command
	if !command.Once {
		return &command, nil
	}
	call, err := external.NewCall(m.External, m.Settings, m.seats())
	if err != nil {
		return nil, err
	}
	command.Words = call.Words(sim.Deal{})
	return &command, nil
}

// key hashes the matchup, with the names that give its tallies their meaning.
// It is part of the stored format: to change it is to orphan stored blocks.
func (m *Matchup) key(info *sim.Info, settingNames []string) string {
	b := make([]byte, 0, 1024)
	word := func(s string) { b = appendWord(b, s) }
	word(m.Game)
	word(strconv.FormatUint(m.Seed, 10))
	for _, name := range settingNames {
		b = appendValue(b, name, m.Settings[name])
	}
	b = append(b, ';')
	for side, a := range m.Agents {
		word(info.Sides[side].Name)
		word(a.Policy)
		b = appendValues(b, a.Params)
	}
	for _, c := range m.Commands() {
		word(c.SecretKey())
	}
	b = append(b, m.bots(), ';')
	for _, end := range info.Ends {
		word(end)
	}
	for _, metric := range info.Metrics {
		b = append(b, '.', byte('0'+metric.Decimals))
		word(metric.Name)
	}
	word(info.Length)
	// Each of these is absent unless it is used.
	if teams := tally.TeamsOf(info); teams != (tally.Teams{}) {
		b = append(b, "teams"...)
		b = append(b, teams[:]...)
	}
	for _, key := range settingNames {
		if named, ok := m.External.Named(m.Settings[key]); ok {
			word(key)
			word(string(named))
		}
	}
	if m.External != nil && m.External.Ranked {
		b = append(b, "ranked"...)
	}
	if m.Explain {
		b = append(b, storyKey(info)...)
	}
	return Hash(b)
}

func appendWord(b []byte, word string) []byte {
	return append(append(strconv.AppendInt(b, int64(len(word)), 10), ':'), word...)
}

func appendValue(b []byte, name string, v sim.Value) []byte {
	return appendWord(appendWord(appendWord(b, name), string(v.Kind())), v.String())
}

func appendValues(b []byte, values sim.Values) []byte {
	if len(values) == 0 {
		return append(b, ';')
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		b = appendValue(b, name, values[name])
	}
	return append(b, ';')
}

func (m *Matchup) bots() (sides byte) {
	for side, a := range m.Agents {
		if a.Bot != nil {
			sides |= 1 << side
		}
	}
	return sides
}

// Hash returns a name for data that is short, and safe from collisions.
func Hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:12])
}
