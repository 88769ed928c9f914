package parse

import (
	"cmp"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// grids returns the file's [grid], or each of its [[grid]] tables. One that is
// absent is nil, and so reads as empty.
func (f *File) grids() []*toml.Node {
	grid := f.Root.Get("grid")
	if grid.IsListOfTables() {
		return grid.Items
	}
	return []*toml.Node{grid}
}

// readSpace reads the grids, the variants and the agents, and puts them on axes.
func (f *File) readSpace() error {
	var grids [][]space.Declared
	for _, table := range f.grids() {
		keys, err := f.readGrid(table)
		if err != nil {
			return err
		}
		grids = append(grids, keys)
	}
	all := firstOfEachName(slices.Concat(grids...))
	if len(all) > maxKeys {
		return all[maxKeys].Node.Errorf("the grid has too many keys; the limit is %d", maxKeys)
	}
	if err := f.describeRules(all); err != nil {
		return err
	}
	if err := f.readVariants(); err != nil {
		return err
	}
	sides, err := f.readAgents()
	if err != nil {
		return err
	}
	order := f.fileOrder(slices.Concat(all, sides))
	var spaces []*space.Space
	for _, grid := range grids {
		s, err := space.New(slices.Concat(f.complete(grid, all), sides), order, f.Root.Get("zip"))
		if err != nil {
			return err
		}
		spaces = append(spaces, s)
	}
	f.Space, err = space.Join(spaces)
	if err != nil {
		return err
	}
	f.addParamAxes()
	return nil
}

func firstOfEachName(keys []space.Declared) (first []space.Declared) {
	seen := map[string]bool{}
	for _, key := range keys {
		if !seen[key.Name] {
			seen[key.Name] = true
			first = append(first, key)
		}
	}
	return first
}

// complete gives one of several grids all of their keys. One that it leaves out
// has its default, or no value where only the game knows that.
func (f *File) complete(grid, all []space.Declared) []space.Declared {
	keys := slices.Clone(all)
	for i := range keys {
		key := &keys[i]
		if own := slices.IndexFunc(grid, func(k space.Declared) bool { return k.Name == key.Name }); own >= 0 {
			*key = grid[own]
			continue
		}
		var value sim.Value
		for _, p := range f.Experiment.Game.Params {
			if p.Name == key.Name && p.Derive == nil && p.DefaultHelp == "" {
				value = p.Default
			}
		}
		key.Values = space.Listed([]sim.Value{value})
	}
	return keys
}

// gridEntry returns where the file first sets a key under [grid], or nil.
func (f *File) gridEntry(name string) *toml.Node {
	for _, table := range f.grids() {
		if entry := table.Get(name); entry != nil {
			return entry
		}
	}
	return nil
}

func (f *File) readGrid(table *toml.Node) (keys []space.Declared, err error) {
	entries, _ := table.Entries()
	game := &f.Experiment.Game
	for _, entry := range entries {
		key, inSheet, err := f.readSheetKey(entry)
		if err != nil {
			return nil, err
		}
		if inSheet {
			keys = append(keys, key)
			continue
		}
		key = space.Declared{Name: entry.Name, Node: entry}
		var param *sim.Param
		switch {
		case f.binding != nil:
			param, err = findParam(entry, game.Name, game.Params)
			if err != nil {
				return nil, cmp.Or(f.misplaced(entry, "[grid]"), err)
			}
			key.Name = param.Name
		case f.home(entry.Name) != "" || words.Find([]string{"games_per_cell", "max_games", "where"}, entry.Name) >= 0:
			// An external game takes any key, but these are surely not its own.
			return nil, f.misplaced(entry, "[grid]")
		}
		key.Values, err = space.Read(entry, param)
		if err != nil {
			return nil, err
		}
		keys = append(keys, key)
	}
	return keys, nil
}

// findParam returns the declaration of an entry's key.
func findParam(entry *toml.Node, owner string, params []sim.Param) (*sim.Param, error) {
	var names []string
	for _, p := range params {
		names = append(names, p.Name)
	}
	if i := words.Find(names, entry.Name); i >= 0 {
		return &params[i], nil
	}
	if dot := strings.LastIndex(entry.Name, "."); dot > 0 && words.Find(names, entry.Name[:dot]) >= 0 {
		return nil, entry.Errorf("a range is written %s = { from = 1, to = 6, step = 1 }", entry.Name[:dot])
	}
	return nil, entry.Errorf("%s has no such parameter; %s", owner, words.Suggest(entry.Name, names))
}

// fileOrder lists the keys as the file does, then the sides that it leaves out.
func (f *File) fileOrder(keys []space.Declared) (order []int) {
	add := func(node *toml.Node) {
		for i := range keys {
			if keys[i].Node == node {
				order = append(order, i)
			}
		}
	}
	for _, table := range f.Root.Items {
		if table != f.Root.Get("grid") && table != f.Root.Get("agents") {
			continue
		}
		for _, part := range table.Each() {
			for _, entry := range part.Items {
				add(entry)
			}
		}
	}
	add(nil)
	return order
}

// SideKey returns the index of a side among the keys of the space.
func (f *File) SideKey(side int) int { return len(f.Space.Keys) - len(f.Agents) + side }

// sideOf undoes [File.SideKey].
func (f *File) sideOf(key int) int { return max(experiment.NoSide, key-f.SideKey(0)) }

// Linked reads a list of keys, and returns their indexes, in order, with those
// of all that are zipped to them.
func (f *File) Linked(list *toml.Node) (keys []int, err error) {
	for _, item := range list.Each() {
		key, err := f.Space.Find(item)
		if err != nil {
			return nil, err
		}
		keys = append(keys, f.Space.Axes[f.Space.Keys[key].Axis].Keys...)
	}
	slices.Sort(keys)
	return slices.Compact(keys), nil
}
