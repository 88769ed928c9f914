package experiment

import (
	"fmt"
	"strings"

	"sweep/cmd/sweep/internal/document"
)

// Overrides are flags that change the file, as they were typed.
type Overrides struct {
	Games, Seed string
	Set         []string // KEY=VALUE
	// PerGame says that the keys must also suit the columns of games.csv.
	PerGame bool
}

// flatten gives the grid and every variant's parameters dotted keys.
func (r *reader) flatten() error {
	variants, err := r.root.Get("variants").Entries()
	for _, v := range variants {
		err = firstError(err, v.Get("params").Flatten(isRange))
	}
	_, agentsErr := r.root.Get("agents").Entries()
	return firstError(err, agentsErr, r.root.Get("grid").Flatten(isRange))
}

func (r *reader) override(o Overrides) error {
	games := "games_per_cell"
	if r.purpose != ForRun || r.root.Get("precision") != nil {
		games = "max_games"
	}
	for _, option := range [][3]string{{"--games", games, o.Games}, {"--seed", "seed", o.Seed}} {
		if flag, key, text := option[0], option[1], option[2]; text != "" {
			if err := r.put(r.root, key, flag, text, text); err != nil {
				return err
			}
		}
	}
	for _, setting := range o.Set {
		key, text, ok := strings.Cut(setting, "=")
		if key = strings.TrimSpace(key); !ok || key == "" {
			return fmt.Errorf("--set %s: write KEY=VALUE, as in --set ammo=3", setting)
		}
		if document.Find(optionKeys, key) >= 0 && r.binding != nil && r.home(key) == "" {
			return fmt.Errorf("--set %s: --set takes a grid key, a side or VARIANT.PARAMETER; for %s, use --games or --seed, or edit the file", setting, key)
		}
		if err := r.checkVariantKey(key); err != nil {
			return fmt.Errorf("--set %s: %w", setting, err)
		}
		table, key := r.tableFor(key)
		if err := r.put(table, key, "--set", setting, text); err != nil {
			return err
		}
	}
	if r.e.Flags != nil {
		r.e.Source = r.root.TOML()
	}
	return nil
}

func (r *reader) put(table *document.Node, key, flag, argument, text string) error {
	node, err := document.ParseValue(flag+" "+argument, text)
	if err != nil {
		return err
	}
	if table.Kind != document.Table {
		_, err := table.Entries()
		return err
	}
	if old := table.Get(key); old != nil {
		key = old.Name
	}
	table.Put(key, node)
	r.e.Flags = append(r.e.Flags, flag, argument)
	return nil
}

// tableFor returns the table that --set writes a key to, and the key within it.
func (r *reader) tableFor(key string) (*document.Node, string) {
	switch r.home(key) {
	case "[agents]":
		return r.root.Subtable("agents"), key
	case "[grid]":
		return r.root.Subtable("grid"), key
	}
	for i, c := range key {
		if v := r.root.Get("variants").Get(key[:i]); c == '.' && v != nil && v.Kind == document.Table {
			return v.Subtable("params"), strings.TrimPrefix(key[i+1:], "params.")
		}
	}
	return r.root.Subtable("grid"), key
}

// checkVariantKey explains a dotted key that is meant for a variant, but names none.
func (r *reader) checkVariantKey(key string) error {
	owner, param, dotted := strings.Cut(key, ".")
	variants, _ := r.root.Get("variants").Entries()
	if !dotted || r.binding == nil || r.home(owner) != "" {
		return nil
	}
	var names []string
	for _, v := range variants {
		if names = append(names, v.Name); strings.HasPrefix(strings.ToLower(key), strings.ToLower(v.Name)+".") {
			return nil
		}
	}
	for _, policy := range r.policies {
		for _, p := range policy.Params {
			if strings.EqualFold(p.Name, param) {
				return fmt.Errorf("a policy's parameters are set through a [variants.NAME] table, and none is called %q; %s", owner, document.Suggest(owner, names))
			}
		}
	}
	return nil
}
