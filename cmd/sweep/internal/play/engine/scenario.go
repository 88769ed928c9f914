package engine

import (
	"maps"
	"slices"
	"strconv"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/program"
	"sweep/sim"
)

// entrantsOf returns the agents as a game in Go sees them, without any bot.
func entrantsOf(m *experiment.Scenario) []sim.Entrant {
	entrants := make([]sim.Entrant, len(m.Agents))
	for side, a := range m.Agents {
		entrants[side] = sim.Entrant{Policy: a.Policy, Params: a.Params}
	}
	return entrants
}

// seatsOf returns the agents as an external game sees them, without any bot.
func seatsOf(m *experiment.Scenario) []program.Seat {
	seats := make([]program.Seat, len(m.Agents))
	for side, a := range m.Agents {
		seats[side] = program.Seat{Policy: a.Policy, Params: a.Params}
	}
	return seats
}

// gameCommand returns an external game's command. Any placeholders are filled in,
// since a cell's values may name files that its games depend on.
func gameCommand(m *experiment.Scenario) (*experiment.Command, error) {
	command := m.External.Command
	if !command.Once {
		return &command, nil
	}
	call, err := program.NewCall(m.External, m.Sheets, m.Settings, seatsOf(m))
	if err != nil {
		return nil, err
	}
	command.Words = call.Words(sim.Deal{})
	return &command, nil
}

// sheetsIdentity stands for what a program is given of its sheets: their rows, or if it is run
// once for each game, their whole files.
func sheetsIdentity(m *experiment.Scenario) (identity string) {
	for _, s := range m.Sheets {
		identity += s.Source.Name + s.Source.NameColumn + s.Hash
		if m.External.Command.Once {
			identity += s.Source.Digest
		}
	}
	return identity
}

// keyOf hashes the scenario, with the names that give its tallies their meaning.
// It is part of the stored format: to change it is to orphan stored blocks.
func keyOf(m *experiment.Scenario, info *sim.Info, settingNames []string) string {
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
	b = append(b, botSides(m), ';')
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
	return experiment.Hash(b)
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

func botSides(m *experiment.Scenario) (sides byte) {
	for side, a := range m.Agents {
		if a.Bot != nil {
			sides |= 1 << side
		}
	}
	return sides
}
