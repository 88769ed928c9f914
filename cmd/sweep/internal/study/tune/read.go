package tune

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats/search"
)

// Read lists only a few cells, enough to seat every agent.
func (s *Study) Read(f *parse.File, q *study.Question) (err error) {
	if err := s.readOptions(f); err != nil {
		return err
	}
	e := f.Experiment
	if e.Game.NoWinners && e.Goals == nil && s.Objectives == nil {
		return f.Root.Errorf("nobody wins this game, so say what to look for: add [goals], or maximize or minimize under [tune]")
	}
	s.Lenient = e.CountCrashes
	s.hasLadder = hasLadder(f)
	f.CountCrashes()
	s.space, err = readSpace(f)
	if err != nil {
		return err
	}
	s.describeSpace()
	if err := toml.Optional(f.Root.Get("tune").Get("near"), &s.Near, s.space.readNear); err != nil {
		return err
	}
	if start := f.Root.Get("tune").Get("start"); start != nil || s.Near == nil {
		s.Start, err = s.space.readStart(start)
	}
	if err != nil {
		return err
	}
	samples, err := s.space.samples()
	if err == nil && e.Roster != nil {
		samples, err = seatSamples(f, samples)
	}
	if err != nil {
		return err
	}
	if err := f.ListSettings(samples); err != nil {
		return err
	}
	required, err := f.ReadRequire(q.Check)
	if err != nil {
		return err
	}
	s.Required = required.Goals
	s.Unproved = required.Advice
	if e.RunsCommands() || e.Sheets != nil || f.Root.Get("audit") != nil { // a rung may be a bot
		s.Dir, err = f.Dir()
	}
	return err
}

// readOptions reads all of the table that does not depend on the space.
func (s *Study) readOptions(f *parse.File) error {
	table := f.Root.Get("tune")
	err := cmp.Or(
		f.Only(table, "budget", "maximize", "minimize", "across", "each", "near", "start", "total", "keep"),
		toml.Optional(table.Get("budget"), &s.Budget, toml.Count(maxBudget)),
		toml.Optional(table.Get("keep"), &s.Keep, toml.Count(maxKeep)),
	)
	if err != nil {
		return err
	}
	entries, _ := table.Entries()
	for _, entry := range entries {
		if entry == table.Get("maximize") || entry == table.Get("minimize") {
			if err := s.readObjectives(f, entry, entry == table.Get("minimize")); err != nil {
				return err
			}
		}
	}
	if near := table.Get("near"); near != nil && s.Objectives != nil {
		return near.Errorf("this chooses among the settings that meet the goals, and so does an objective; remove one of them")
	}
	return nil
}

func (s *Study) readObjectives(f *parse.File, list *toml.Node, minimize bool) error {
	if len(list.Each()) == 0 {
		return list.Errorf(`the list is empty; name a measure, such as "score"`)
	}
	for _, item := range list.Each() {
		measure, err := f.Measure(item)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(s.Objectives, func(o Objective) bool { return o.Measure == measure }) {
			return list.Errorf("%s is an objective already", f.Experiment.MeasureName(measure))
		}
		if len(s.Objectives) == 2 {
			return list.Errorf("a trade-off is between two measures; hold any others within [goals]")
		}
		s.Objectives = append(s.Objectives, Objective{Measure: measure, Minimize: minimize})
	}
	return nil
}

// describeSpace copies what a report needs, since that has no file to read.
func (s *Study) describeSpace() {
	size := s.space.shape.Size()
	for d, ranking := range s.space.searched {
		key := s.space.shape.Keys[d]
		s.Dimensions = append(s.Dimensions, Dimension{Name: strings.Join(space.Names(ranking.Keys), zipJoiner), Key: key})
	}
	s.Size = fmt.Sprintf("%.2g settings", size)
	if size < 1e15 {
		s.Size = words.Plural(int64(size), "setting")
	}
	s.Totals = s.space.shape.Totals
	s.Across = s.space.across.Labels()
	s.Each = s.space.each.Labels()
	s.LeftOut = s.space.leftOut
}

func (s *searchSpace) readNear(table *toml.Node) (search.Setting, error) {
	if table.Kind != toml.Table || len(table.Items) == 0 {
		return nil, table.Errorf("give the values to stay close to, as in near = { ammo = 3 }")
	}
	return s.readPlaces(table)
}

// readPlaces reads a value for some keys. The others get the place -1.
func (s *searchSpace) readPlaces(table *toml.Node) (search.Setting, error) {
	if err := table.Flatten(func(*toml.Node) bool { return false }); err != nil {
		return nil, err
	}
	places := slices.Repeat(search.Setting{-1}, len(s.searched))
	for _, entry := range table.Items {
		k, err := s.findKey(entry.Name)
		if err != nil {
			return nil, entry.Errorf("%w", err)
		}
		value, err := entry.Value()
		if err != nil {
			return nil, err
		}
		position := k.Values.Find(value)
		if position < 0 {
			return nil, entry.Errorf("%s is not one of this key's values; choose one that is, or add it to them", toml.Format(value))
		}
		d := s.dimensionOf(k)
		switch {
		case d >= 0:
			places[d] = s.searched[d].Place(position)
		case k.Values.Len > 1:
			return nil, entry.Errorf("this key is under across or each, so the search does not choose it")
		}
	}
	return places, nil
}
