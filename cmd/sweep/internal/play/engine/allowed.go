package engine

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/sim"
)

// An Allowance is what one of the user's own experiment files has sweep run. A scenario
// that comes from a run folder or over the network is a stranger's word, and gets its
// commands from one of these or not at all.
type Allowance struct {
	Commands []*experiment.Command
	// Game is the external game, with only its Command and Values, or nil.
	Game *experiment.ExternalGame
	// Texts has every name and text in the file. A command that is run once for each game
	// takes a cell's values as its arguments, and no other text may be among them.
	Texts map[string]bool
}

// Allow gives m's commands the variables that the user's files have for them. It fails,
// having read and run nothing, if any is not in those files.
func Allow(m *experiment.Scenario, files []Allowance) error {
	for _, c := range m.Commands() {
		if err := allowCommand(m, c, files); err != nil {
			return err
		}
	}
	return nil
}

func allowCommand(m *experiment.Scenario, c *experiment.Command, files []Allowance) error {
	refusal := fmt.Errorf("the command %s, with the same dir, env and files", c)
	for _, file := range files {
		for _, own := range file.Commands {
			if own.Key() != c.Key() || !slices.Equal(own.Files, c.Files) {
				continue
			}
			if text, found := file.strangeArgument(m); found && c.Once {
				refusal = fmt.Errorf("the value %.80q for the command %s", text, c)
				continue
			}
			c.Env = own.Env
			return nil
		}
	}
	return refusal
}

// strangeArgument returns a text of m's that the file does not have.
func (a *Allowance) strangeArgument(m *experiment.Scenario) (text string, found bool) {
	values := slices.Collect(maps.Values(m.Settings))
	for _, s := range m.Sheets {
		values = append(values, sim.TextValue(s.Source.File))
	}
	for _, agent := range m.Agents {
		if agent.Policy != "" {
			values = append(values, sim.TextValue(agent.Policy))
		}
		values = slices.AppendSeq(values, maps.Values(agent.Params))
	}
	for _, value := range values {
		theirs, _ := m.External.Named(value)
		ours, _ := a.Game.Named(value)
		if value.Kind() == sim.KindText && !a.Texts[value.String()] || !bytes.Equal(theirs, ours) {
			return value.String(), true
		}
	}
	return "", false
}
