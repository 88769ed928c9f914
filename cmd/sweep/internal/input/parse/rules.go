package parse

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/kit"
	"sweep/cmd/sweep/internal/play/program"
	"sweep/sim"
)

// This file reads a game that a kit plays. It alone runs a command, since the rules themselves
// say what their policies and kinds of move are.

// surveyedSettings is how many settings are played at random, to find the kinds of move.
const surveyedSettings = 5

// readKit makes c the command of a table's rules, if it has any.
func readKit(table *toml.Node, c *experiment.Command) error {
	node := table.Get("rules")
	if node == nil {
		return nil
	}
	file, err := node.Text()
	if err != nil {
		return err
	}
	k := kit.ForFile(file)
	if k == nil {
		return node.Errorf(`name a file that ends in .py, .js or .mjs; a game in another language needs a command`)
	}
	if c.Words == nil {
		c.Words = []string{k.Interpreter}
	}
	c.Words, c.Kit = append(c.Words, file), k.Name
	return nil
}

func (f *File) hasKit() bool {
	return f.Experiment.External != nil && f.Experiment.External.Command.Kit != ""
}

// declaresParams reports whether a policy takes only the parameters that it lists.
func (f *File) declaresParams(policy *sim.PolicyInfo) bool {
	return f.binding != nil || f.hasKit() && policy.Params != nil
}

// describeRules gives a game with a kit its policies. It takes the keys of the grid.
func (f *File) describeRules(keys []space.Declared) error {
	if !f.hasKit() {
		return nil
	}
	game, table := f.Experiment.External, f.Root.Get("external")
	node := cmp.Or(table.Get("rules"), table.Get("command"))
	process := program.NewProgram(context.Background(), f.host.Dir, &game.Command, program.AsGame)
	defer process.Close()
	process.Sheets = f.Experiment.ScenarioOf(experiment.Setting{}, experiment.Identity{}).Sheets
	described, err := process.Describe()
	if err != nil {
		return node.Errorf("%w", err)
	}
	for i, name := range described.Policies {
		if words.Find(slices.Concat(described.Policies[:i], []string{kit.Search, experiment.Nobody, ""}), name) >= 0 {
			return node.Errorf("POLICIES has %q, but that name is taken; call the policy something else", name)
		}
	}
	info := &f.Experiment.Game
	info.Hides = described.Hides
	info.MoveKinds = map[string][]string{}
	game.Info.MoveKinds = info.MoveKinds
	if described.HasKinds {
		if err := f.findKinds(process, game, keys, info.MoveKinds); err != nil {
			return node.Errorf("%w", err)
		}
	}
	var policies []sim.PolicyInfo
	for _, name := range described.Policies {
		policies = append(policies, sim.PolicyInfo{Name: name, Help: "is in the file's POLICIES"})
	}
	if words.Find(described.Policies, kit.Random) < 0 {
		policies = append(policies, sim.PolicyInfo{Name: kit.Random, Help: "picks uniformly among the legal moves", Params: []sim.Param{}})
	}
	return f.seatPolicies(append(policies, kit.SearchPolicy(info, described.Effort)), table.Get("policies"))
}

// findKinds plays some settings from all through the grid.
func (f *File) findKinds(process *program.Program, game *experiment.ExternalGame, keys []space.Declared, kinds map[string][]string) error {
	seats := slices.Repeat([]program.Seat{{Policy: kit.Random}}, len(game.Info.Sides))
	var previous sim.Values
	for i := range int64(surveyedSettings) {
		settings := sim.Values{}
		for _, key := range keys {
			settings[key.Name] = key.Values.At((key.Values.Len - 1) * i / (surveyedSettings - 1))
		}
		if i > 0 && maps.Equal(settings, previous) {
			continue
		}
		previous = settings
		m := f.Experiment.ScenarioOf(experiment.Setting{Values: settings}, experiment.Identity{})
		if m.Refusal != nil {
			continue
		}
		found, err := program.NewTable(process, game, m.Settings, seats, nil).Kinds()
		if err != nil {
			return err
		}
		for _, side := range experiment.SideNames(&game.Info) {
			all := slices.DeleteFunc(append(kinds[side], found[side]...), func(kind string) bool { return kind == "none" })
			kinds[side] = slices.Compact(slices.Sorted(slices.Values(all)))
		}
	}
	return nil
}

// seatPolicies gives each side all of the policies. Where the file lists some for a side, those
// take the place of the rules' own.
func (f *File) seatPolicies(policies []sim.PolicyInfo, lists *toml.Node) error {
	var names []string
	for _, policy := range policies {
		names = append(names, policy.Name)
	}
	f.policies = nil
	for side := range f.Experiment.Game.Sides {
		s, list := &f.Experiment.Game.Sides[side], lists
		if lists != nil && lists.Kind == toml.Table {
			list = lists.Get(s.Name)
		}
		var listed []string
		for _, item := range list.Each() {
			i, err := item.Choice("policy of the rules", names)
			if err != nil {
				return err
			}
			listed = append(listed, names[i])
		}
		s.Default = slices.Concat(listed, names)[0]
		for _, policy := range policies {
			if listed == nil || policy.Params != nil || slices.Contains(listed, policy.Name) {
				policy.Sides = sim.Only(side)
				f.policies = append(f.policies, policy)
			}
		}
	}
	f.Experiment.External.Policies = f.policies
	return nil
}
