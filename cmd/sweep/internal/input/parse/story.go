package parse

import (
	"cmp"
	"slices"

	"sweep/cmd/sweep/internal/input/toml"
	"sweep/sim"
)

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
