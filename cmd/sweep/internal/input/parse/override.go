package parse

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/words"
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

func (f *File) override() error {
	o := f.reading.Overrides
	if o.Games != "" {
		table, key := f.Root, f.reading.GamesKey(f.Root)
		if name, inner, dotted := strings.Cut(key, "."); dotted {
			table, key = f.Root.Subtable(name), inner
		}
		if err := f.put([]*toml.Node{table}, key, "--games", o.Games, o.Games); err != nil {
			return err
		}
	}
	if o.Seed != "" {
		if err := f.put([]*toml.Node{f.Root}, "seed", "--seed", o.Seed, o.Seed); err != nil {
			return err
		}
	}
	for _, setting := range o.Set {
		key, text, ok := strings.Cut(setting, "=")
		key = strings.TrimSpace(key)
		if !ok || key == "" {
			return fmt.Errorf("--set %s: write KEY=VALUE, as in --set ammo=3", setting)
		}
		if words.Find(optionKeys, key) >= 0 && f.binding != nil && f.home(key) == "" {
			return fmt.Errorf("--set %s: --set takes a grid key, a side or VARIANT.PARAMETER; for %s, use --games or --seed, or edit the file", setting, key)
		}
		if err := f.checkVariantKey(key); err != nil {
			return fmt.Errorf("--set %s: %w", setting, err)
		}
		tables, key := f.tablesFor(key)
		if err := f.put(tables, key, "--set", setting, text); err != nil {
			return err
		}
		if f.binding == nil && f.home(key) != "[agents]" {
			f.noteNumbersAsText(setting, tables[0].Get(key))
		}
	}
	for _, entry := range o.Entries {
		if err := f.putEntry(entry); err != nil {
			return err
		}
	}
	if f.Experiment.Flags != nil {
		f.Experiment.Source = f.Root.TOML()
	}
	return nil
}

// noteNumbersAsText is for a value such as 0,5 that --set gives to an external game.
// It is no error, since nothing says that the program does not want that text.
func (f *File) noteNumbersAsText(setting string, node *toml.Node) {
	for _, item := range node.Each() {
		if advice := item.MeantAsNumber(); advice != "" {
			f.Notef("--set %s sends text, not a number; %s. If text is meant, put it in quotes", setting, advice)
			return
		}
	}
}

func (f *File) putEntry(entry Entry) error {
	equals := strings.LastIndex(entry.Argument, "=") // an agent's name may have one too
	if equals < 1 {
		return fmt.Errorf("%s %s: write NAME=VALUE, as in %[1]s random=0", entry.Flag, entry.Argument)
	}
	table := f.Root
	for _, name := range entry.Table {
		if _, err := table.Entries(); err != nil {
			return err
		}
		table = table.Subtable(name)
	}
	name, text := strings.TrimSpace(entry.Argument[:equals]), entry.Argument[equals+1:]
	return f.put([]*toml.Node{table}, name, entry.Flag, entry.Argument, text)
}

// put sets a key in some tables, as a flag with this argument asks.
func (f *File) put(tables []*toml.Node, key, flag, argument, text string) error {
	for _, table := range tables {
		node, err := toml.ParseValue(flag+" "+argument, text)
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
	}
	f.Experiment.Flags = append(f.Experiment.Flags, flag, argument)
	return nil
}

// tablesFor returns the tables that --set writes a key to, and the key within them.
func (f *File) tablesFor(key string) ([]*toml.Node, string) {
	home := f.home(key)
	if home == "[agents]" {
		return []*toml.Node{f.Root.Subtable("agents")}, key
	}
	for i, c := range key {
		if v := f.Root.Get("variants").Get(key[:i]); home == "" && c == '.' && v != nil && v.Kind == toml.Table {
			return []*toml.Node{v.Subtable("params")}, strings.TrimPrefix(key[i+1:], "params.")
		}
	}
	f.Root.Subtable("grid")
	return f.grids(), key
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
		if strings.HasPrefix(strings.ToLower(key), strings.ToLower(v.Name)+".") {
			return nil
		}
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
