package experiment

import (
	"fmt"
	"strings"

	"sweep/cmd/sweep/internal/config"
	"sweep/cmd/sweep/internal/space"
)

// Overrides are flags that change the file, as they were typed.
type Overrides struct {
	Games, Seed string
	Set         []string // KEY=VALUE
}

// flatten gives the grid and every variant's parameters dotted keys.
func (f *File) flatten() error {
	variants, err := f.Root.Get("variants").Entries()
	for _, v := range variants {
		err = config.FirstError(err, v.Get("params").Flatten(space.IsRange))
	}
	_, agentsErr := f.Root.Get("agents").Entries()
	return config.FirstError(err, agentsErr, f.Root.Get("grid").Flatten(space.IsRange))
}

func (f *File) override() error {
	o := f.reading.Overrides
	if o.Games != "" {
		table, key := f.Root, f.reading.GamesKey(f.Root)
		if name, inner, dotted := strings.Cut(key, "."); dotted {
			table, key = f.Root.Subtable(name), inner
		}
		if err := f.put(table, key, "--games", o.Games, o.Games); err != nil {
			return err
		}
	}
	if o.Seed != "" {
		if err := f.put(f.Root, "seed", "--seed", o.Seed, o.Seed); err != nil {
			return err
		}
	}
	for _, setting := range o.Set {
		key, text, ok := strings.Cut(setting, "=")
		if key = strings.TrimSpace(key); !ok || key == "" {
			return fmt.Errorf("--set %s: write KEY=VALUE, as in --set ammo=3", setting)
		}
		if config.Find(optionKeys, key) >= 0 && f.binding != nil && f.home(key) == "" {
			return fmt.Errorf("--set %s: --set takes a grid key, a side or VARIANT.PARAMETER; for %s, use --games or --seed, or edit the file", setting, key)
		}
		if err := f.checkVariantKey(key); err != nil {
			return fmt.Errorf("--set %s: %w", setting, err)
		}
		table, key := f.tableFor(key)
		if err := f.put(table, key, "--set", setting, text); err != nil {
			return err
		}
	}
	if f.Experiment.Flags != nil {
		f.Experiment.Source = f.Root.TOML()
	}
	return nil
}

func (f *File) put(table *config.Node, key, flag, argument, text string) error {
	node, err := config.ParseValue(flag+" "+argument, text)
	if err != nil {
		return err
	}
	if table.Kind != config.Table {
		_, err := table.Entries()
		return err
	}
	if old := table.Get(key); old != nil {
		key = old.Name
	}
	table.Put(key, node)
	f.Experiment.Flags = append(f.Experiment.Flags, flag, argument)
	return nil
}

// tableFor returns the table that --set writes a key to, and the key within it.
func (f *File) tableFor(key string) (*config.Node, string) {
	switch f.home(key) {
	case "[agents]":
		return f.Root.Subtable("agents"), key
	case "[grid]":
		return f.Root.Subtable("grid"), key
	}
	for i, c := range key {
		if v := f.Root.Get("variants").Get(key[:i]); c == '.' && v != nil && v.Kind == config.Table {
			return v.Subtable("params"), strings.TrimPrefix(key[i+1:], "params.")
		}
	}
	return f.Root.Subtable("grid"), key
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
		if names = append(names, v.Name); strings.HasPrefix(strings.ToLower(key), strings.ToLower(v.Name)+".") {
			return nil
		}
	}
	for _, policy := range f.policies {
		for _, p := range policy.Params {
			if strings.EqualFold(p.Name, param) {
				return fmt.Errorf("a policy's parameters are set through a [variants.NAME] table, and none is called %q; %s", owner, config.Suggest(owner, names))
			}
		}
	}
	return nil
}
