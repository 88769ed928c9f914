package parse

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// Overrides are flags that change the file, as they were typed.
type Overrides struct {
	Games, Seed string
	Set         []string // KEY=VALUE
	Entries     []Entry
}

// An Entry is a study's own flag, whose Argument is a NAME=VALUE for a table of the file.
type Entry struct {
	Flag, Argument string
	Table          []string // its path from the top of the file
}

// flatten gives the grids and every variant's parameters dotted keys.
func (f *File) flatten() error {
	variants, err := f.Root.Get("variants").Entries()
	if err != nil {
		return err
	}
	if _, err := f.Root.Get("agents").Entries(); err != nil {
		return err
	}
	tables := slices.Clone(f.grids())
	for _, v := range variants {
		tables = append(tables, v.Get("params"))
	}
	for _, table := range tables {
		if err := table.Flatten(space.IsRange); err != nil {
			return err
		}
	}
	return nil
}

// override writes the flags into the file's tables.
func (f *File) override() error {
	o := f.reading.Overrides
	// These come first, since they may decide which key --games sets.
	for _, setting := range o.Set {
		if err := f.set(setting); err != nil {
			return err
		}
	}
	if o.Games != "" {
		path := strings.Split(f.reading.GamesKey(f.Root), ".")
		if err := f.putAt(path, "--games "+o.Games, o.Games); err != nil {
			return err
		}
	}
	if o.Seed != "" {
		if err := f.putAt([]string{"seed"}, "--seed "+o.Seed, o.Seed); err != nil {
			return err
		}
	}
	for _, entry := range o.Entries {
		if err := f.putEntry(entry); err != nil {
			return err
		}
	}
	f.Experiment.Flags = o.arguments()
	if f.Experiment.Flags != nil {
		f.Experiment.Source = f.Root.TOML()
	}
	return nil
}

// arguments returns the flags in pairs, as they would be typed again.
func (o Overrides) arguments() (arguments []string) {
	if o.Games != "" {
		arguments = append(arguments, "--games", o.Games)
	}
	if o.Seed != "" {
		arguments = append(arguments, "--seed", o.Seed)
	}
	for _, setting := range o.Set {
		arguments = append(arguments, "--set", setting)
	}
	for _, entry := range o.Entries {
		arguments = append(arguments, entry.Flag, entry.Argument)
	}
	return arguments
}

// set carries out one --set. Its key is, by preference, a side, a key of the grid, a
// variant's parameter, or any other key of the file. Failing those, it is new to the grid.
func (f *File) set(setting string) error {
	flag := "--set " + setting
	key, text, ok := strings.Cut(setting, "=")
	key = strings.TrimSpace(key)
	if !ok || key == "" {
		return fmt.Errorf("%s: write KEY=VALUE, as in --set ammo=3", flag)
	}
	if f.home(key) == "[agents]" {
		return f.putAt([]string{"agents", key}, flag, text)
	}
	if f.isGridKey(key) {
		return f.setInGrids(key, flag, text)
	}
	if variant, param := f.cutVariant(key); variant != nil {
		return f.setParam(variant, strings.TrimPrefix(param, "params."), flag, text)
	}
	table, _, _ := strings.Cut(key, ".")
	if words.Find(f.topKeys(), table) >= 0 {
		return f.setFileKey(key, flag, text)
	}
	if err := f.checkVariantKey(key); err != nil {
		return fmt.Errorf("%s: %w", flag, err)
	}
	if f.binding == nil {
		f.Notef("%s is no key of the file, so the game is sent it as a further setting", key)
	}
	return f.setInGrids(key, flag, text)
}

func (f *File) isGridKey(key string) bool {
	_, inSheet := f.Experiment.Sheets.Find(key)
	return inSheet || f.home(key) == "[grid]" || slices.ContainsFunc(f.grids(), func(grid *toml.Node) bool { return grid.Get(key) != nil })
}

// cutVariant returns the variant whose name starts a dotted key, or nil, and the rest of the key.
func (f *File) cutVariant(key string) (variant *toml.Node, rest string) {
	for i, c := range key {
		if v := f.Root.Get("variants").Get(key[:i]); c == '.' && v != nil && v.Kind == toml.Table {
			return v, key[i+1:]
		}
	}
	return nil, ""
}

func (f *File) setInGrids(key, flag, text string) error {
	f.Root.Subtable("grid")
	for _, grid := range f.grids() {
		if err := put(grid, key, flag, text); err != nil {
			return err
		}
	}
	f.noteNumbersAsText(flag, f.grids()[0].Get(key))
	return nil
}

func (f *File) setParam(variant *toml.Node, param, flag, text string) error {
	params := variant.Subtable("params")
	if err := put(params, param, flag, text); err != nil {
		return err
	}
	f.noteNumbersAsText(flag, params.Get(param))
	return nil
}

// setFileKey sets a key by its whole path from the top of the file.
func (f *File) setFileKey(key, flag, text string) error {
	table, inner, _ := strings.Cut(key, ".")
	table = strings.ToLower(table)
	path := strings.Split(key, ".")
	switch table {
	case includeKey:
		return fmt.Errorf("--set %s: a file's includes are read before any flag; edit the file", key)
	case "grid":
		if inner == "" {
			return oneKeyError(key)
		}
		return f.setInGrids(inner, flag, text)
	case "external":
		if inner == "" {
			return oneKeyError(key)
		}
	case "variants":
		variant, rest := f.cutVariant(inner)
		if variant == nil && len(path) > 2 {
			variant, rest = f.Root.Subtable("variants").Subtable(path[1]), strings.Join(path[2:], ".")
		}
		if variant == nil || strings.EqualFold(rest, "params") {
			return oneKeyError(key)
		}
		if param, isParam := strings.CutPrefix(rest, "params."); isParam {
			return f.setParam(variant, param, flag, text)
		}
		path = append([]string{"variants", variant.Name}, strings.Split(rest, ".")...)
		inner = rest
	}
	isEnv := strings.EqualFold(strings.Split(inner, ".")[0], "env")
	if isEnv && (table == "external" || table == "variants") {
		return fmt.Errorf("--set %s: flags are kept in the run folder, and the values of env must not be; set it in the file, or in sweep's own environment", key)
	}
	if err := f.putAt(path, flag, text); err != nil {
		return err
	}
	if table != "game" && table != "external" {
		return nil
	}
	// The game was read first, since it says what the other keys mean.
	e := f.Experiment
	e.Game, e.External, e.LeadOrder = sim.Info{}, nil, nil
	f.binding, f.policies = nil, nil
	return f.readGame()
}

func oneKeyError(table string) error {
	return fmt.Errorf("--set %s: set one key of this table at a time, as in --set %[1]s.KEY=VALUE", table)
}

// noteNumbersAsText is for a value such as 0,5 that --set gives to an external game.
// It is no error, since nothing says that the program does not want that text.
func (f *File) noteNumbersAsText(flag string, node *toml.Node) {
	if f.binding != nil {
		return
	}
	for _, item := range node.Each() {
		if advice := item.MeantAsNumber(); advice != "" {
			f.Notef("%s sends text, not a number; %s. If text is meant, put it in quotes", flag, advice)
			return
		}
	}
}

func (f *File) putEntry(entry Entry) error {
	equals := strings.LastIndex(entry.Argument, "=") // an agent's name may have one too
	if equals < 1 {
		return fmt.Errorf("%s %s: write NAME=VALUE, as in %[1]s random=0", entry.Flag, entry.Argument)
	}
	name, text := strings.TrimSpace(entry.Argument[:equals]), entry.Argument[equals+1:]
	return f.putAt(append(slices.Clone(entry.Table), name), entry.Flag+" "+entry.Argument, text)
}

// putAt sets the key at a path from the top of the file, adding any tables on the way.
func (f *File) putAt(path []string, flag, text string) error {
	table := f.Root
	// The file may have the rest of the path as one key, in quotes.
	for len(path) > 1 && table.Get(strings.Join(path, ".")) == nil {
		if _, err := table.Entries(); err != nil {
			return err
		}
		table, path = table.Subtable(path[0]), path[1:]
	}
	return put(table, strings.Join(path, "."), flag, text)
}

// put sets a key in a table. Errors in the value point at the flag.
func put(table *toml.Node, key, flag, text string) error {
	node, err := toml.ParseValue(flag, text)
	if err != nil {
		return err
	}
	if _, err := table.Entries(); err != nil {
		return err
	}
	if old := table.Get(key); old != nil {
		key = old.Name
	}
	table.Put(key, node)
	return nil
}

// checkVariantKey explains a dotted key that is meant for a variant, but names none.
func (f *File) checkVariantKey(key string) error {
	owner, param, dotted := strings.Cut(key, ".")
	variants, _ := f.Root.Get("variants").Entries()
	if !dotted || f.binding == nil || f.home(owner) != "" {
		return nil
	}
	var names []string
	for _, v := range variants {
		names = append(names, v.Name)
	}
	for _, policy := range f.policies {
		for _, p := range policy.Params {
			if strings.EqualFold(p.Name, param) {
				return fmt.Errorf("a policy's parameters are set through a [variants.NAME] table, and none is called %q; %s", owner, words.Suggest(owner, names))
			}
		}
	}
	return nil
}
