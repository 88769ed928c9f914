package tune

import (
	"cmp"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats/search"
)

// Read lists only a few cells, enough to seat every agent.
func (s *Study) Read(f *parse.File, _ *study.Question) (err error) {
	if err := s.readOptions(f); err != nil {
		return err
	}
	e := f.Experiment
	if e.Game.NoWinners && e.Goals == nil && s.Objectives == nil {
		return f.Root.Errorf("nobody wins this game, so say what to look for: add [goals], or maximize or minimize under [tune]")
	}
	s.Lenient = e.CountCrashes
	s.Requires = f.Root.Get("balance").Get("require") != nil
	f.CountCrashes()
	s.ground, err = newGround(f)
	if err != nil {
		return err
	}
	s.describeGround()
	if err := toml.Optional(f.Root.Get("tune").Get("near"), &s.Near, s.ground.readNear); err != nil {
		return err
	}
	samples, err := s.ground.samples()
	if err != nil {
		return err
	}
	if err := f.ListSettings(samples); err != nil {
		return err
	}
	if e.RunsCommands() || f.Root.Get("audit") != nil { // a rung may be a bot
		s.Dir, err = f.Dir()
	}
	return err
}

// readOptions reads all of the table that does not depend on the space.
func (s *Study) readOptions(f *parse.File) error {
	table := f.Root.Get("tune")
	err := cmp.Or(
		f.Only(table, "budget", "maximize", "minimize", "across", "each", "near", "keep"),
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

// describeGround copies what a report needs, since that has no file to read.
func (s *Study) describeGround() {
	g := s.ground
	size := 1.0
	for _, a := range g.searched {
		s.Dimensions = append(s.Dimensions, Dimension{Name: a.name(), Key: search.Key{Values: int(a.length), Words: a.words}})
		size *= float64(a.length)
	}
	s.Size = fmt.Sprintf("%.2g settings", size)
	if size < 1e15 {
		s.Size = words.Plural(int64(size), "setting")
	}
	s.Across, s.Each = g.labels(g.across), g.labels(g.each)
	s.LeftOut = g.leftOut
}

// readCases reads `across` or `each`. A side brings its variants' parameters with it.
func (g *ground) readCases(list *toml.Node) (c cases, err error) {
	for _, item := range list.Each() {
		i, err := item.Choice("grid key, side or VARIANT.PARAMETER", g.keyNames())
		if err != nil {
			return cases{}, err
		}
		named := g.keys[i]
		for _, k := range g.keys {
			belongs := k.axis == named.axis || k.open != nil && g.sideAxis(k.open.Side) == named.axis
			if belongs && !slices.Contains(c.axes, k.axis) {
				c.axes = append(c.axes, k.axis)
			}
		}
	}
	slices.Sort(c.axes)
	var lengths []int64
	count := 1.0
	for _, axis := range c.axes {
		lengths = append(lengths, g.file.Space.Axes[axis].Len)
		count *= float64(g.file.Space.Axes[axis].Len)
	}
	if count > maxCases {
		return cases{}, list.Errorf("this makes %.15g combinations of values, and the limit is %d; name fewer keys, or give them fewer values", count, maxCases)
	}
	for at := range space.Combinations(lengths) {
		if !g.movesIdleParam(c.axes, at) {
			c.positions = append(c.positions, slices.Clone(at))
		}
	}
	return c, nil
}

// movesIdleParam reports whether a case only repeats another, but for a parameter
// of a variant that the case does not seat.
func (g *ground) movesIdleParam(axes []int, at space.Point) bool {
	point := g.origin()
	place(point, axes, at)
	return slices.ContainsFunc(g.keys, func(k key) bool {
		return k.open != nil && point[k.axis] != 0 && slices.Contains(axes, g.sideAxis(k.open.Side)) && !g.file.Plays(k.open, point)
	})
}

func (g *ground) readNear(table *toml.Node) (search.Setting, error) {
	if table.Kind != toml.Table || len(table.Items) == 0 {
		return nil, table.Errorf("give the values to stay close to, as in near = { ammo = 3 }")
	}
	if err := table.Flatten(func(*toml.Node) bool { return false }); err != nil {
		return nil, err
	}
	near := slices.Repeat(search.Setting{-1}, len(g.searched))
	for _, entry := range table.Items {
		i := words.Find(g.keyNames(), entry.Name)
		if i < 0 {
			return nil, entry.Errorf("the file sweeps no such key; %s", words.Suggest(entry.Name, g.keyNames()))
		}
		value, err := entry.Value()
		if err != nil {
			return nil, err
		}
		k := g.keys[i]
		position := k.find(value)
		if position < 0 {
			return nil, entry.Errorf("%s is not one of this key's values; choose one that is, or add it to them", toml.Spell(value))
		}
		d := slices.IndexFunc(g.searched, func(a axis) bool { return a.index == k.axis })
		switch {
		case d >= 0:
			near[d] = g.searched[d].placeOf(position)
		case k.values.Len > 1:
			return nil, entry.Errorf("this key is under across or each, so the search does not choose it")
		}
	}
	return near, nil
}
