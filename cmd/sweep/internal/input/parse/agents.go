package parse

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// A variant is a [variants.NAME] table. Its agents are listed side by side,
// since one name can stand for different policies on different sides.
type variant struct {
	node *toml.Node
	bot  *experiment.Command
	used bool
}

func (f *File) readVariants() error {
	entries, _ := f.Root.Get("variants").Entries()
	if len(entries) > maxAgents {
		return entries[maxAgents].Errorf("there are too many variants; the limit is %d", maxAgents)
	}
	for _, node := range entries {
		v := variant{node: node}
		if _, err := node.Entries(); err != nil {
			return err
		}
		var err error
		switch policy, command := node.Get("policy"), node.Get("command"); {
		case strings.TrimSpace(node.Name) == "" || strings.EqualFold(node.Name, experiment.Nobody):
			err = node.Errorf("a variant cannot be called %q; choose another name", node.Name)
		case policy != nil && command != nil:
			err = command.Errorf("a variant has a policy or a command, not both")
		case policy != nil:
			err = f.checkPolicyVariant(node)
		case command == nil:
			err = cmp.Or(f.Only(node, botKeys...), node.Errorf(`a variant needs policy = "NAME" or command = ["PROGRAM", ...]`))
		case f.binding != nil && !f.binding.Remote:
			err = command.Errorf("bots cannot play %s, since it does not list its legal moves", f.Experiment.Game.Name)
		case f.binding == nil && f.Experiment.External.Command.Once:
			err = command.Errorf(`a bot cannot play a game with protocol = "once", which never asks for a move; ` +
				`pass the bot to the game as a policy's name`)
		default:
			err = f.Only(node, botKeys...)
			if err != nil {
				err = fmt.Errorf("%w. A parameter for the bot is written params.NAME", err)
			} else {
				v.bot, err = readCommand(node, "move_timeout", defaultMoveTimeout)
			}
		}
		if err != nil {
			return err
		}
		f.variants = append(f.variants, v)
	}
	return nil
}

var botKeys = []string{
	"policy", "command", "dir", "files", "ignore", "reuse", "move_timeout", "start_timeout", "env", "repeatable", "params",
}

func (f *File) checkPolicyVariant(node *toml.Node) error {
	names := f.policyNames(^sim.Sides(0))
	i, err := node.Get("policy").Choice("policy", names)
	if err != nil {
		return err
	}
	for _, entry := range node.Items {
		for _, p := range f.policies {
			if _, err := findParam(entry, "", p.Params); p.Name == names[i] && err == nil && words.Find(botKeys, entry.Name) < 0 {
				return entry.Errorf("a policy's parameters go under params: write params.%s", entry.Name)
			}
		}
	}
	return f.Only(node, "policy", "params")
}

// policyNames lists the policies that play any of the sides.
func (f *File) policyNames(sides sim.Sides) (names []string) {
	for _, p := range f.policies {
		if p.Sides&sides != 0 && !slices.Contains(names, p.Name) {
			names = append(names, p.Name)
		}
	}
	return names
}

func (f *File) policy(side int, node *toml.Node) (*sim.PolicyInfo, error) {
	name, err := node.Text()
	if err != nil {
		return nil, err
	}
	names := f.policyNames(sim.Only(side))
	if i := words.Find(names, name); i >= 0 {
		return f.policyNamed(side, names[i]), nil
	}
	return nil, node.Errorf("%.80q does not play %s; %s", name, f.Experiment.Game.Sides[side].Name, words.Suggest(name, names))
}

func (f *File) policyNamed(side int, name string) *sim.PolicyInfo {
	return &f.policies[slices.IndexFunc(f.policies, func(p sim.PolicyInfo) bool { return p.Name == name && p.Sides.Has(side) })]
}

// readAgents returns a key for each side, whose values are the names of its agents.
func (f *File) readAgents() (keys []space.Declared, err error) {
	game := &f.Experiment.Game
	table := f.Root.Get("agents")
	entries, _ := table.Entries()
	for _, entry := range entries {
		if words.Find(f.sideNames(), entry.Name) >= 0 {
			continue
		}
		if err := f.misplaced(entry, "[agents]"); err != nil {
			return nil, err
		}
		return nil, entry.Errorf("%s has no such side; %s", game.Name, words.Suggest(entry.Name, f.sideNames()))
	}
	bots := false
	for side, s := range game.Sides {
		node := table.Get(s.Name)
		choices, err := f.readChoices(side, node)
		if err != nil {
			return nil, err
		}
		if f.isZipped(s.Name) { // zip pairs agents off by position, so each setting needs one
			agents, err := f.listAgents(choices, node)
			if err != nil {
				return nil, err
			}
			choices = fixedChoices(agents)
		}
		var agents []experiment.AgentSpec
		for _, c := range choices {
			agents = append(agents, c.agent)
			bots = bots || c.agent.Bot != nil
		}
		f.choices = append(f.choices, choices)
		f.Agents = append(f.Agents, agents)
		keys = append(keys, space.Declared{Name: s.Name, Values: agentNames(agents), Node: node})
	}
	if bots {
		game.Ends = slices.Concat(game.Ends, experiment.Forfeits)
	}
	return keys, f.checkUnusedVariants()
}

func (f *File) isZipped(name string) bool {
	return slices.ContainsFunc(f.Root.Get("zip").Each(), func(group *toml.Node) bool {
		names, _ := group.Texts() // the space reports a fault in zip
		return words.Find(names, name) >= 0
	})
}

func agentNames(agents []experiment.AgentSpec) space.Values {
	var names []sim.Value
	for _, a := range agents {
		names = append(names, sim.TextValue(a.Name))
	}
	return space.Listed(names)
}

// checkUnusedVariants finds their faults now, and not on the day they are used.
func (f *File) checkUnusedVariants() error {
	for i := range f.variants {
		v := &f.variants[i]
		if v.used {
			continue
		}
		side := 0
		for v.bot == nil && side < len(f.Experiment.Game.Sides)-1 {
			if name, _ := v.node.Get("policy").Text(); words.Find(f.policyNames(sim.Only(side)), name) >= 0 {
				break
			}
			side++
		}
		if _, err := f.variantParams(side, v); err != nil {
			return err
		}
	}
	return nil
}

// NoteUnusedVariants comes after the study has read its table, which may seat some.
func (f *File) NoteUnusedVariants() {
	var unused []string
	for _, v := range f.variants {
		if !v.used {
			unused = append(unused, v.node.Name)
		}
	}
	if unused != nil {
		f.Notef("[agents] does not name these variants, so they do not play: %.300s", strings.Join(unused, ", "))
	}
}

// A choice is one of a side's values in the space: a policy, an empty seat or a variant.
type choice struct {
	agent experiment.AgentSpec
	// params is nil unless the agent stands for all the settings of a variant.
	params *variantSpace
}

func fixedChoices(agents []experiment.AgentSpec) (choices []choice) {
	for _, a := range agents {
		choices = append(choices, choice{agent: a})
	}
	return choices
}

// SideAgents reads a list of policies and variants for a side, and returns an agent for
// each of their settings. With no list, it returns the side's default.
func (f *File) SideAgents(side int, node *toml.Node) ([]experiment.AgentSpec, error) {
	choices, err := f.readChoices(side, node)
	if err != nil {
		return nil, err
	}
	return f.listAgents(choices, node)
}

func (f *File) readChoices(side int, node *toml.Node) ([]choice, error) {
	s := f.Experiment.Game.Sides[side]
	if node == nil {
		agent, err := f.policyAgent(f.policyNamed(side, s.Default), f.Root)
		return []choice{{agent: agent}}, err
	}
	// A variant hides a policy of the same name.
	var names []string
	for _, v := range f.variants {
		names = append(names, v.node.Name)
	}
	names = append(names, f.policyNames(sim.Only(side))...)
	if s.Optional {
		names = append(names, experiment.Nobody)
	}
	var choices []choice
	for _, item := range node.Each() {
		i, err := item.Choice("policy or variant for "+s.Name, names)
		var c choice
		switch {
		case err != nil:
		case i < len(f.variants):
			c, err = f.variantChoice(side, &f.variants[i])
		case s.Optional && i == len(names)-1:
			c.agent.Name = experiment.Nobody
		default:
			c.agent, err = f.policyAgent(f.policyNamed(side, names[i]), node)
		}
		if err != nil {
			return nil, err
		}
		choices = append(choices, c)
	}
	if len(choices) == 0 {
		return nil, node.Errorf("the list is empty; %s", words.Suggest("", names))
	}
	return choices, nil
}

// listAgents returns every setting of the choices in a list.
func (f *File) listAgents(choices []choice, list *toml.Node) (agents []experiment.AgentSpec, err error) {
	for _, c := range choices {
		more := []experiment.AgentSpec{c.agent}
		if c.params != nil {
			more, err = f.variantAgents(c.params)
			if err != nil {
				return nil, err
			}
		}
		agents = append(agents, more...)
		if len(agents) > maxAgents {
			return nil, list.Errorf("this side has too many agents; the limit is %d", maxAgents)
		}
	}
	return agents, nil
}

func (f *File) policyAgent(policy *sim.PolicyInfo, node *toml.Node) (experiment.AgentSpec, error) {
	params, err := sim.Resolve(policy.Params, nil)
	if err != nil {
		return experiment.AgentSpec{}, node.Errorf("%s: %w", policy.Name, err)
	}
	return experiment.AgentSpec{Name: policy.Name, Policy: policy.Name, Params: params}, nil
}

// A variantSpace is what a variant's parameters may be, on one side.
type variantSpace struct {
	variant *variant
	policy  *sim.PolicyInfo // nil for a bot
	names   []string
	values  []space.Values // for each name
	axes    map[int]int    // in the file's space, by index, of those that are swept
}

// variantParams reads a variant's parameters.
func (f *File) variantParams(side int, v *variant) (_ *variantSpace, err error) {
	params := &variantSpace{variant: v, axes: map[int]int{}}
	if v.bot == nil {
		params.policy, err = f.policy(side, v.node.Get("policy"))
		if err != nil {
			return nil, err
		}
	}
	entries, _ := v.node.Get("params").Entries()
	if len(entries) > maxKeys {
		return nil, entries[maxKeys].Errorf("the variant has too many parameters; the limit is %d", maxKeys)
	}
	for _, entry := range entries {
		name := entry.Name
		var param *sim.Param
		if params.policy != nil && f.declaresParams(params.policy) {
			param, err = findParam(entry, params.policy.Name, params.policy.Params)
			if err != nil {
				return nil, err
			}
			name = param.Name
		}
		values, err := space.Read(entry, param)
		if err != nil {
			return nil, err
		}
		if entry.Kind == toml.List {
			if err := space.CheckDistinct(entry, values); err != nil {
				return nil, err
			}
		}
		params.names = append(params.names, name)
		params.values = append(params.values, values)
	}
	return params, nil
}

// variantChoice returns the choice of a variant. Its agent has each parameter's first value,
// so that a condition can name any of them.
func (f *File) variantChoice(side int, v *variant) (choice, error) {
	v.used = true
	params, err := f.variantParams(side, v)
	if err != nil {
		return choice{}, err
	}
	agent := experiment.AgentSpec{Name: v.node.Name, Variant: v.node.Name, Bot: v.bot, Params: sim.Values{}}
	if params.policy != nil {
		agent.Policy = params.policy.Name
		for _, p := range params.policy.Params {
			agent.Params[p.Name] = p.Default
		}
	}
	for i, name := range params.names {
		agent.Params[name] = params.values[i].At(0)
	}
	return choice{agent: agent, params: params}, nil
}

// variantAgents lists every setting of a variant, its last key varying fastest.
func (f *File) variantAgents(params *variantSpace) (agents []experiment.AgentSpec, err error) {
	node := params.variant.node
	lengths := make([]int64, len(params.values))
	total := 1.0
	for i, values := range params.values {
		lengths[i] = values.Len
		total *= float64(values.Len)
		if total > maxAgents {
			return nil, node.Get("params").Items[i].Errorf("this variant sweeps too many agents; the limit is %d", maxAgents)
		}
	}
	for at := range space.Combinations(lengths) {
		agent, err := f.variantAgent(params, at)
		if err != nil {
			return nil, blameParam(node, err).Errorf("%w", err)
		}
		agents = append(agents, agent)
	}
	return agents, nil
}

// variantAgent returns a variant's agent at a position for each of its parameters.
func (f *File) variantAgent(params *variantSpace, at space.Point) (a experiment.AgentSpec, err error) {
	v := params.variant
	a = experiment.AgentSpec{Name: v.node.Name, Variant: v.node.Name, Bot: v.bot, Params: sim.Values{}}
	var labels []string
	for i, name := range params.names {
		a.Params[name] = params.values[i].At(at[i])
		if params.values[i].Len > 1 {
			a.Swept = append(a.Swept, experiment.NamedValue{Name: name, Value: a.Params[name]})
			labels = append(labels, name+"="+a.Params[name].String())
		}
	}
	if labels != nil {
		a.Name += "(" + strings.Join(labels, ", ") + ")"
	}
	if params.policy == nil {
		return a, nil
	}
	a.Policy = params.policy.Name
	if f.declaresParams(params.policy) {
		a.Params, err = sim.Resolve(params.policy.Params, a.Params)
	}
	return a, err
}

// blameParam returns the node of the agent's parameter that err is about, or else
// that of the agent.
func blameParam(agent *toml.Node, err error) *toml.Node {
	if bad, ok := errors.AsType[*sim.ParamError](err); ok && agent.Get("params").Get(bad.Name) != nil {
		return agent.Get("params").Get(bad.Name)
	}
	return agent
}
