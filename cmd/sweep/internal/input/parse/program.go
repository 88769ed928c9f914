package parse

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/program"
	"sweep/sim"
)

func readEnv(node *toml.Node) (experiment.Env, error) {
	if node.Kind == toml.List {
		return experiment.Env{}, node.Errorf(`these variables have no values, since a run folder keeps none; write env = { NAME = "value" }, or put include = ["FILE"] at the top, naming the file that has them`)
	}
	entries, err := node.Entries()
	if err != nil {
		return experiment.Env{}, err
	}
	values := map[string]string{}
	for _, entry := range entries {
		value, err := entry.Value()
		if err != nil {
			return experiment.Env{}, err
		}
		if entry.Name == "" || strings.ContainsAny(entry.Name, "=\x00") || strings.Contains(value.String(), "\x00") {
			return experiment.Env{}, entry.Errorf("a variable needs a name with no =, and can hold no zero byte")
		}
		values[entry.Name] = value.String()
	}
	return experiment.NewEnv(values), nil
}

// HasEnv reports whether an experiment's text gives any command an env.
func HasEnv(text string) bool {
	root, err := toml.Parse("", text)
	return err == nil && hasEnv(root)
}

func hasEnv(root *toml.Node) bool {
	return slices.ContainsFunc(commandTables(root), func(table *toml.Node) bool { return table.Get("env") != nil })
}

// HideEnv returns an experiment's text with a list of names for each env.
func HideEnv(text string) (string, error) {
	root, err := toml.Parse("the experiment", text)
	if err != nil {
		return "", err
	}
	for _, table := range commandTables(root) {
		env := table.Get("env")
		if env == nil || env.Kind != toml.Table || len(env.Items) == 0 {
			continue
		}
		names := &toml.Node{Kind: toml.List}
		for _, variable := range env.Items {
			names.Items = append(names.Items, toml.NewText(variable.Name))
		}
		table.Put(env.Name, names)
	}
	return root.TOML(), nil
}

// commandTables returns the tables that may describe a command.
func commandTables(root *toml.Node) (tables []*toml.Node) {
	variants, _ := root.Get("variants").Entries()
	for _, table := range append([]*toml.Node{root.Get("external")}, variants...) {
		if table != nil && table.Kind == toml.Table {
			tables = append(tables, table)
		}
	}
	return tables
}

func readReuse(node *toml.Node) (experiment.Reuse, error) {
	i, err := node.Choice("kind of reuse", []string{"never", "folder", "files"})
	if err != nil {
		return "", err
	}
	return []experiment.Reuse{experiment.ReuseNever, experiment.ReuseFolder, experiment.ReuseFiles}[i], nil
}

// readValues reads [external.values].
func readValues(node *toml.Node) (map[string]json.RawMessage, error) {
	entries, err := node.Entries()
	if err != nil {
		return nil, err
	}
	values := map[string]json.RawMessage{}
	for _, entry := range entries {
		values[entry.Name], err = asJSON(entry)
		if err != nil {
			return nil, err
		}
	}
	return values, nil
}

// asJSON keeps a table's keys in the file's order.
func asJSON(node *toml.Node) (json.RawMessage, error) {
	if node.Kind == toml.Scalar {
		value, err := node.Value()
		if err != nil {
			return nil, err
		}
		return value.MarshalJSON()
	}
	var parts []string
	for _, item := range node.Items {
		part, err := asJSON(item)
		if err != nil {
			return nil, err
		}
		if node.Kind == toml.Table {
			name, _ := sim.TextValue(item.Name).MarshalJSON() // text always has a spelling
			part = slices.Concat(name, []byte(":"), part)
		}
		parts = append(parts, string(part))
	}
	if node.Kind == toml.Table {
		return json.RawMessage("{" + strings.Join(parts, ",") + "}"), nil
	}
	return json.RawMessage("[" + strings.Join(parts, ",") + "]"), nil
}

// checkPlaceholders holds the command of a game that is run once against the grid.
func (f *File) checkPlaceholders() error {
	game := f.Experiment.External
	if game == nil || !game.Command.Once {
		return nil
	}
	node := f.declaration("command")
	template, err := program.ParseTemplate(game.Command.Words)
	if err != nil {
		return node.Errorf("%w", err)
	}
	if len(template[:1].Placeholders()) > 0 {
		return node.Errorf("the first word names the program, and can have no placeholder")
	}
	perGame := []string{program.SeedPlaceholder, program.NumberPlaceholder}
	known := slices.Clone(perGame)
	for _, key := range f.Space.Keys {
		if slices.Contains(perGame, key.Name) {
			return f.keyNode(key).Errorf("{%s} stands for the game's own %[1]s; give this another name", key.Name)
		}
		if _, inSheet := f.Experiment.Sheets.Find(key.Name); !inSheet {
			known = append(known, key.Name)
		}
	}
	used := template.Placeholders()
	for _, s := range f.Experiment.Sheets {
		if !slices.Contains(used, s.Source.Name) {
			return f.sheetNode(s).Errorf("the command has no {%s}, so no game would get this sheet; add that where it takes the file", s.Source.Name)
		}
		known = append(known, s.Source.Name)
	}
	for _, name := range used {
		isParam := slices.ContainsFunc(f.sideNames(), func(side string) bool { return strings.HasPrefix(name, side+".") })
		if !isParam && !slices.Contains(known, name) {
			return node.Errorf("{%.80s} is no key of the grid, and no side (for a brace itself, write {{); %s", name, words.Suggest(name, known))
		}
	}
	if err := f.checkAllPassed(used); err != nil {
		return err
	}
	isSeeded := slices.ContainsFunc(perGame, func(name string) bool { return slices.Contains(used, name) })
	if !isSeeded && !game.Command.Unrepeatable && !game.NoChance {
		return node.Errorf("the command has no {seed}, so it may play one game over and over; pass it, " +
			"or write repeatable = false if the program has randomness of its own, or chance = false if it has none")
	}
	return nil
}

// checkAllPassed refuses a key, policy or parameter that the command is not given, since the
// results would name it although no game had it.
func (f *File) checkAllPassed(used []string) error {
	info := &f.Experiment.Game
	for _, key := range f.Space.Keys {
		var needed []string
		_, inSheet := f.Experiment.Sheets.Find(key.Name)
		if side := info.SideIndex(key.Name); side >= 0 {
			needed = placeholdersOf(info.Sides[side], f.Agents[side])
		} else if !inSheet && !namedInLimits(info, key.Name) {
			needed = []string{key.Name}
		}
		for _, name := range needed {
			if !slices.Contains(used, name) {
				return f.keyNode(key).Errorf("the command has no {%s}, so no game would get this; add that to the command, or leave this out", name)
			}
		}
	}
	return nil
}

// placeholdersOf returns those that tell a program how a side's agents differ from its default.
func placeholdersOf(side sim.Side, agents []experiment.AgentSpec) (names []string) {
	for _, agent := range agents {
		if agent.Policy != side.Default {
			names = append(names, side.Name)
		}
		for _, param := range slices.Sorted(maps.Keys(agent.Params)) {
			names = append(names, side.Name+"."+param)
		}
	}
	return names
}

// namedInLimits reports whether a metric's limits rest on a key.
func namedInLimits(info *sim.Info, key string) bool {
	name := regexp.MustCompile(`(^|[^\w.])` + regexp.QuoteMeta(key) + `($|[^\w.])`)
	for _, limits := range info.Limits {
		for _, limit := range []sim.Value{limits.Low, limits.High} {
			if limit.Kind() == sim.KindText && name.MatchString(limit.String()) {
				return true
			}
		}
	}
	return false
}

// keyNode returns where the file declares a key or a side.
func (f *File) keyNode(key space.Declared) *toml.Node {
	if key.Node != nil {
		return key.Node
	}
	return f.declaration("sides")
}
