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
	open map[int]*variantSpace // by side, where its agents are not listed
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
			err = command.Errorf(`a bot cannot play a game with protocol = "once", which never asks for a move; pass the bot to the game as a policy's name`)
		default:
			if err = f.Only(node, botKeys...); err != nil {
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

var botKeys = []string{"policy", "command", "dir", "files", "ignore", "reuse", "move_timeout", "start_timeout", "env", "repeatable", "params"}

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
		agents, err := f.SideAgents(side, table.Get(s.Name))
		if err != nil {
			return nil, err
		}
		var names []sim.Value
		for _, a := range agents {
			names = append(names, sim.TextValue(a.Name))
			bots = bots || a.Bot != nil
		}
		f.Agents = append(f.Agents, agents)
		keys = append(keys, space.Declared{Name: s.Name, Values: space.Listed(names), Node: table.Get(s.Name)})
	}
	if bots {
		game.Ends = slices.Concat(game.Ends, experiment.Forfeits)
	}
	return keys, f.checkUnusedVariants()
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

// SideAgents reads a list of policies and variants for a side. With no list, it
// returns the side's default.
func (f *File) SideAgents(side int, node *toml.Node) ([]experiment.AgentSpec, error) {
	s := f.Experiment.Game.Sides[side]
	if node == nil {
		agent, err := f.policyAgent(f.policyNamed(side, s.Default), f.Root)
		return []experiment.AgentSpec{agent}, err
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
	var agents []experiment.AgentSpec
	for _, item := range node.Each() {
		i, err := item.Choice("policy or variant for "+s.Name, names)
		more := make([]experiment.AgentSpec, 1)
		switch {
		case err != nil:
		case i < len(f.variants):
			more, err = f.variantAgents(side, &f.variants[i])
		case s.Optional && i == len(names)-1:
			more[0].Name = experiment.Nobody
		default:
			more[0], err = f.policyAgent(f.policyNamed(side, names[i]), node)
		}
		if err != nil {
			return nil, err
		}
		if agents = append(agents, more...); len(agents) > maxAgents {
			return nil, node.Errorf("this side has too many agents; the limit is %d", maxAgents)
		}
	}
	if len(agents) == 0 {
		return nil, node.Errorf("the list is empty; %s", words.Suggest("", names))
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
	policy *sim.PolicyInfo // nil for a bot
	names  []string
	values []space.Values // for each name
}

// variantParams reads a variant's parameters.
func (f *File) variantParams(side int, v *variant) (_ *variantSpace, err error) {
	params := &variantSpace{}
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
	total := 1.0
	for _, entry := range entries {
		name := entry.Name
		var param *sim.Param
		if params.policy != nil && f.binding != nil {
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
		total *= float64(values.Len)
		if total > maxAgents && f.listsAgents(side) {
			return nil, entry.Errorf("this variant sweeps too many agents; the limit is %d", maxAgents)
		}
		if entry.Kind == toml.List {
			if err := space.CheckDistinct(entry, values); err != nil {
				return nil, err
			}
		}
		params.names, params.values = append(params.names, name), append(params.values, values)
	}
	return params, nil
}

// variantAgents lists every setting of a variant, its last key varying fastest.
func (f *File) variantAgents(side int, v *variant) (agents []experiment.AgentSpec, err error) {
	v.used = true
	params, err := f.variantParams(side, v)
	if err != nil {
		return nil, err
	}
	if !f.listsAgents(side) {
		return []experiment.AgentSpec{f.openAgent(side, v, params)}, nil
	}
	lengths := make([]int64, len(params.values))
	for i, values := range params.values {
		lengths[i] = values.Len
	}
	for at := range space.Combinations(lengths) {
		agent, err := f.variantAgent(v, params, at)
		if err != nil {
			return nil, blameParam(v.node, err).Errorf("%w", err)
		}
		agents = append(agents, agent)
	}
	return agents, nil
}

// variantAgent returns a variant's agent at a position for each of its parameters.
func (f *File) variantAgent(v *variant, params *variantSpace, at space.Point) (a experiment.AgentSpec, err error) {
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
	if f.binding != nil {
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
