package experiment

import (
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/config"
	"sweep/cmd/sweep/internal/space"
	"sweep/sim"
)

// readSpace reads the grid, the variants and the agents, and puts them on axes.
func (f *File) readSpace() error {
	grid, err := f.readGrid()
	if err != nil {
		return err
	}
	if err := f.readVariants(); err != nil {
		return err
	}
	sides, err := f.readAgents()
	if err != nil {
		return err
	}
	keys := slices.Concat(grid, sides)
	f.Space, err = space.New(keys, f.fileOrder(keys), f.Root.Get("zip"))
	return err
}

func (f *File) readGrid() (keys []space.Declared, err error) {
	entries, _ := f.Root.Get("grid").Entries()
	if len(entries) > maxKeys {
		return nil, entries[maxKeys].Errorf("the grid has too many keys; the limit is %d", maxKeys)
	}
	game := &f.Experiment.Game
	for _, entry := range entries {
		key := space.Declared{Name: entry.Name, Node: entry}
		var param *sim.Param
		switch {
		case f.binding != nil:
			param, err = findParam(entry, game.Name, game.Params)
			if err != nil {
				return nil, config.FirstError(f.misplaced(entry, "[grid]"), err)
			}
			key.Name = param.Name
		case f.home(entry.Name) != "" || config.Find([]string{"games_per_cell", "max_games", "where"}, entry.Name) >= 0:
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
func findParam(entry *config.Node, owner string, params []sim.Param) (*sim.Param, error) {
	var names []string
	for _, p := range params {
		names = append(names, p.Name)
	}
	if i := config.Find(names, entry.Name); i >= 0 {
		return &params[i], nil
	}
	if dot := strings.LastIndex(entry.Name, "."); dot > 0 && config.Find(names, entry.Name[:dot]) >= 0 {
		return nil, entry.Errorf("a range is written %s = { from = 1, to = 6, step = 1 }", entry.Name[:dot])
	}
	return nil, entry.Errorf("%s has no such parameter; %s", owner, config.Suggest(entry.Name, names))
}

// fileOrder lists the keys as the file does, then the sides that it leaves out.
func (f *File) fileOrder(keys []space.Declared) (order []int) {
	add := func(node *config.Node) {
		for i := range keys {
			if keys[i].Node == node {
				order = append(order, i)
			}
		}
	}
	for _, table := range f.Root.Items {
		if table == f.Root.Get("grid") || table == f.Root.Get("agents") {
			for _, entry := range table.Items {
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
func (f *File) sideOf(key int) int { return max(space.NoSide, key-f.SideKey(0)) }

// Linked reads a list of keys, and returns their indexes, in order, with those
// of all that are zipped to them.
func (f *File) Linked(list *config.Node) (keys []int, err error) {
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
