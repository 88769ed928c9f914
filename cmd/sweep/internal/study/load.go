package study

import (
	"fmt"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/engine"
)

// A Catalog is the studies that a program has.
type Catalog []*Kind

// Find returns the study with this name, or an error that lists the others.
func (c Catalog) Find(name string) (*Kind, error) {
	var names []string
	for _, kind := range c {
		if kind.Name == name {
			return kind, nil
		}
		names = append(names, kind.Name)
	}
	return nil, fmt.Errorf("this program has no study called %q; %s", name, words.Suggest(name, names))
}

func (c Catalog) refuseRoster(f *parse.File, asked *Kind) error {
	var names []string
	for _, kind := range c {
		if kind.Roster {
			names = append(names, kind.Name)
		}
	}
	return f.Root.Get(parse.RosterTable).Errorf("%s takes no roster; the studies that do are %s. "+
		"For %[1]s, remove this table, and give each side its name under [grid] or [agents]", asked.Name, words.List(names))
}

// Files names all that the studies may write.
func (c Catalog) Files() (names []string) {
	for _, kind := range c {
		names = append(names, kind.Files...)
	}
	return names
}

// A Source is the text of an experiment file, with what changes it.
type Source struct {
	Path, Text string
	parse.Overrides
}

// Load reads an experiment for q's Kind, and fills in q's Experiment and Digest.
// Its notes are for the user. It runs no command and writes nothing.
func (c Catalog) Load(q *Question, source Source, host *engine.Host) (_ Study, notes []string, err error) {
	reading := parse.Reading{Overrides: source.Overrides, GamesKey: q.Kind.GamesKey, SearchesSheets: q.Kind.SearchesSheets}
	reading.Tables = []string{parse.GoalsTable}
	for _, kind := range c {
		if kind.Table != "" {
			reading.Tables = append(reading.Tables, kind.Table)
		}
	}
	f, err := parse.Open(source.Path, source.Text, host, reading)
	if err != nil {
		return nil, nil, err
	}
	if f.Experiment.Roster != nil && !q.Kind.Roster {
		return nil, nil, c.refuseRoster(f, q.Kind)
	}
	if err := f.ReadGoals(); err != nil {
		return nil, nil, err
	}
	q.Experiment, q.Digest = f.Experiment, f.Digest
	s := q.Kind.New()
	if err := s.Read(f, q); err != nil {
		return nil, nil, err
	}
	for _, other := range c {
		if other == q.Kind || other.CheckTable == nil {
			continue
		}
		if err := other.CheckTable(f); err != nil {
			return nil, nil, err
		}
	}
	if err := f.NameCells(); err != nil {
		return nil, nil, err
	}
	f.NoteUnusedVariants()
	return s, f.Notes, nil
}
