package parse

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/sim"
)

// This file reads an experiment file as a document, with the files that it includes, and
// says what can be known of it without a game or a study.

const (
	includeKey      = "include"
	maxIncludeDepth = 8
)

// readDocument parses a file's text, and lays it over the files that it includes. Within
// has the files that include this one.
func readDocument(path, text string, within []string) (root *toml.Node, included bool, err error) {
	top, err := toml.Parse(path, text)
	if err != nil || top.Get(includeKey) == nil {
		return top, false, err
	}
	within = append(slices.Clip(within), filepath.Clean(path))
	root = &toml.Node{Kind: toml.Table}
	for _, item := range top.Get(includeKey).Each() {
		part, err := readIncluded(item, within)
		if err != nil {
			return nil, false, err
		}
		root.Overlay(part, space.IsRange)
	}
	top.Remove(includeKey)
	supplyEnv(top, root)
	root.Overlay(top, space.IsRange)
	return root, true, nil
}

// readIncluded reads the file that an item of include names, in the last file of within.
func readIncluded(item *toml.Node, within []string) (*toml.Node, error) {
	name, err := item.Text()
	if err != nil {
		return nil, err
	}
	path := name
	if !filepath.IsAbs(name) {
		path = filepath.Join(filepath.Dir(within[len(within)-1]), name)
	}
	if slices.Contains(within, path) || len(within) > maxIncludeDepth {
		return nil, item.Errorf("%s includes itself, or includes go more than %d deep", name, maxIncludeDepth)
	}
	text, err := ReadText(path)
	if err != nil {
		return nil, item.Errorf("%w", err)
	}
	part, _, err := readDocument(path, text, within)
	if err != nil {
		return nil, err
	}
	rebaseSheets(part, filepath.Dir(name))
	return part, rebaseCommands(part, filepath.Dir(name))
}

// rebaseCommands makes the commands of a file in dir start where they would if it were run.
func rebaseCommands(root *toml.Node, dir string) error {
	for _, table := range commandTables(root) {
		if dir == "." || table.Get("command") == nil && table.Get("dir") == nil {
			continue
		}
		own := ""
		if err := toml.Optional(table.Get("dir"), &own, (*toml.Node).Text); err != nil {
			return err
		}
		if !filepath.IsAbs(own) {
			table.Put("dir", toml.NewText(filepath.ToSlash(filepath.Join(dir, own))))
		}
	}
	return nil
}

// supplyEnv gives each env that is only a list of names the values that an included table
// has: the one of the same name, or else one with the same command.
func supplyEnv(top, included *toml.Node) {
	sources := commandTables(included)
	for _, table := range commandTables(top) {
		wanted := table.Get("env")
		if wanted == nil || wanted.Kind != toml.List {
			continue
		}
		names, _ := wanted.Texts()
		words, _ := table.Get("command").Texts()
		i := slices.IndexFunc(sources, func(source *toml.Node) bool { return source.Path() == table.Path() })
		if i < 0 {
			i = slices.IndexFunc(sources, func(source *toml.Node) bool {
				theirs, _ := source.Get("command").Texts()
				return slices.Equal(words, theirs)
			})
		}
		if i < 0 {
			continue
		}
		env := sources[i].Get("env")
		if env != nil && !slices.ContainsFunc(names, func(name string) bool { return env.Get(name) == nil }) {
			table.Put(wanted.Name, env)
		}
	}
}

func readDocumentAt(path string) (*toml.Node, error) {
	text, err := ReadText(path)
	if err != nil {
		return nil, err
	}
	root, _, err := readDocument(path, text, nil)
	return root, err
}

// DigestFile returns a hash of what an experiment file says, whatever its comments and layout.
func DigestFile(path string) (string, error) {
	root, err := readDocumentAt(path)
	if err != nil {
		return "", err
	}
	return digestOf(root), nil
}

func digestOf(root *toml.Node) string { return experiment.Hash([]byte(root.TOML())) }

// IsFile reports whether a TOML file is an experiment file, or a part of one: whether it
// names a command, or one of these games. Any other may be a program's data.
func IsFile(path string, games []*sim.Binding) bool {
	root, err := readDocumentAt(path)
	if err != nil {
		return false
	}
	if slices.ContainsFunc(commandTables(root), hasCommand) {
		return true
	}
	names, _ := root.Get("game").Texts()
	return len(names) == 1 && slices.ContainsFunc(games, func(b *sim.Binding) bool { return b.Info.Name == names[0] })
}

func hasCommand(table *toml.Node) bool {
	return table.Get("command") != nil || table.Get("rules") != nil
}

// ReadAllowance returns what an experiment file has sweep run.
func ReadAllowance(path string) (engine.Allowance, error) {
	allowance := engine.Allowance{Texts: map[string]bool{experiment.UnnamedPolicy: true}}
	root, err := readDocumentAt(path)
	if err != nil {
		return allowance, err
	}
	for _, table := range commandTables(root) {
		if !hasCommand(table) {
			continue
		}
		command, err := readGameCommand(table) // a bot's table has no key that this reads otherwise
		if err != nil {
			return allowance, err
		}
		allowance.Commands = append(allowance.Commands, command)
		if table != root.Get("external") {
			continue
		}
		allowance.Game = &experiment.ExternalGame{}
		if err := toml.Optional(table.Get("values"), &allowance.Game.Values, readValues); err != nil {
			return allowance, err
		}
	}
	rebaseSheets(root, ".") // which spells their files as scenarios do
	root.Walk(func(node *toml.Node) {
		allowance.Texts[node.Name] = true
		if text, err := node.Texts(); err == nil && len(text) == 1 {
			allowance.Texts[text[0]] = true
		}
	})
	return allowance, nil
}

// Keys returns the text of each value in an experiment's text, by its dotted key.
func Keys(source string) map[string]string {
	keys := map[string]string{}
	var collect func(table *toml.Node)
	collect = func(table *toml.Node) {
		for _, entry := range table.Items {
			if entry.Kind == toml.Table && !space.IsRange(entry) {
				collect(entry)
			} else {
				keys[entry.Path()] = entry.Inline()
			}
		}
	}
	if root, err := toml.Parse("", source); err == nil {
		collect(root)
	}
	return keys
}

// ReadAllowances reads the experiment files in a folder. Any other file, or one
// with a fault, allows nothing.
func ReadAllowances(dir string) (allowances []engine.Allowance) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !strings.EqualFold(filepath.Ext(entry.Name()), ".toml") {
			continue
		}
		if allowance, err := ReadAllowance(filepath.Join(dir, entry.Name())); err == nil {
			allowances = append(allowances, allowance)
		}
	}
	return allowances
}
