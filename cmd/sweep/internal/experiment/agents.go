package experiment

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/document"
	"sweep/cmd/sweep/internal/external"
	"sweep/cmd/sweep/internal/matchup"
	"sweep/sim"
)

// Nobody is the agent that leaves a seat empty.
const Nobody = "none"

// A variant is a [variants.NAME] table. Its agents are listed side by side,
// since one name can stand for different policies on different sides.
type variant struct {
	node *document.Node
	bot  *external.Command
	used bool
}

func (r *reader) readVariants() error {
	entries, _ := r.root.Get("variants").Entries()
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
		case strings.TrimSpace(node.Name) == "" || strings.EqualFold(node.Name, Nobody):
			err = node.Errorf("a variant cannot be called %q; choose another name", node.Name)
		case policy != nil && command != nil:
			err = command.Errorf("a variant has a policy or a command, not both")
		case policy != nil:
			err = r.checkPolicyVariant(node)
		case command == nil:
			err = firstError(r.only(node, botKeys...), node.Errorf(`a variant needs policy = "NAME" or command = ["PROGRAM", ...]`))
		case r.binding != nil && !r.binding.Remote:
			err = command.Errorf("bots cannot play %s, since it does not list its legal moves", r.e.Game.Name)
		default:
			if err = r.only(node, botKeys...); err != nil {
				err = fmt.Errorf("%w. A parameter for the bot is written params.NAME", err)
			} else {
				v.bot, err = readCommand(node, "move_timeout", defaultMoveTimeout)
			}
		}
		if err != nil {
			return err
		}
		r.variants = append(r.variants, v)
	}
	return nil
}

var botKeys = []string{"policy", "command", "dir", "files", "move_timeout", "start_timeout", "params"}

func (r *reader) checkPolicyVariant(node *document.Node) error {
	names := r.policyNames(^sim.Sides(0))
	i, err := node.Get("policy").Choice("policy", names)
	if err != nil {
		return err
	}
	for _, entry := range node.Items {
		for _, p := range r.policies {
			if _, err := findParam(entry, "", p.Params); p.Name == names[i] && err == nil && document.Find(botKeys, entry.Name) < 0 {
				return entry.Errorf("a policy's parameters go under params: write params.%s", entry.Name)
			}
		}
	}
	return r.only(node, "policy", "params")
}

// policyNames lists the policies that play any of the sides.
func (r *reader) policyNames(sides sim.Sides) (names []string) {
	for _, p := range r.policies {
		if p.Sides&sides != 0 && !slices.Contains(names, p.Name) {
			names = append(names, p.Name)
		}
	}
	return names
}

func (r *reader) policy(side int, node *document.Node) (*sim.PolicyInfo, error) {
	name, err := node.Text()
	if err != nil {
		return nil, err
	}
	names := r.policyNames(sim.Only(side))
	if i := document.Find(names, name); i >= 0 {
		return r.policyNamed(side, names[i]), nil
	}
	return nil, node.Errorf("%.80q does not play %s; %s", name, r.e.Game.Sides[side].Name, document.Suggest(name, names))
}

func (r *reader) policyNamed(side int, name string) *sim.PolicyInfo {
	return &r.policies[slices.IndexFunc(r.policies, func(p sim.PolicyInfo) bool { return p.Name == name && p.Sides.Has(side) })]
}

func (r *reader) readAgents() error {
	table := r.root.Get("agents")
	entries, _ := table.Entries()
	for _, entry := range entries {
		if document.Find(r.sideNames(), entry.Name) < 0 {
			return firstError(r.misplaced(entry, "[agents]"),
				entry.Errorf("%s has no such side; %s", r.e.Game.Name, document.Suggest(entry.Name, r.sideNames())))
		}
	}
	bots := false
	for side, s := range r.e.Game.Sides {
		axis := Axis{Name: s.Name, node: table.Get(s.Name)}
		var err error
		if axis.Agents, err = r.sideAgents(side, axis.node); err != nil {
			return err
		}
		var names []sim.Value
		for _, a := range axis.Agents {
			names, bots = append(names, sim.TextValue(a.Name)), bots || a.Bot != nil
		}
		r.e.Axes, r.sources = append(r.e.Axes, axis), append(r.sources, listed(names))
	}
	if bots {
		r.e.Game.Ends = slices.Concat(r.e.Game.Ends, external.Forfeits)
	}
	return r.checkUnusedVariants()
}

// checkUnusedVariants finds their faults now, and not on the day they are used.
func (r *reader) checkUnusedVariants() error {
	var unused []string
	for i := range r.variants {
		v := &r.variants[i]
		if v.used {
			continue
		}
		side := 0
		for v.bot == nil && side < len(r.e.Game.Sides)-1 {
			if name, _ := v.node.Get("policy").Text(); document.Find(r.policyNames(sim.Only(side)), name) >= 0 {
				break
			}
			side++
		}
		if _, _, _, err := r.variantParams(side, v); err != nil {
			return err
		}
		unused = append(unused, v.node.Name)
	}
	if unused != nil {
		r.e.Notes = append(r.e.Notes, fmt.Sprintf("[agents] does not name these variants, so they do not play: %.300s", strings.Join(unused, ", ")))
	}
	return nil
}

func (r *reader) sideAgents(side int, node *document.Node) ([]Agent, error) {
	s := r.e.Game.Sides[side]
	if node == nil {
		agent, err := r.policyAgent(r.policyNamed(side, s.Default), r.root)
		return []Agent{agent}, err
	}
	// A variant hides a policy of the same name.
	var names []string
	for _, v := range r.variants {
		names = append(names, v.node.Name)
	}
	names = append(names, r.policyNames(sim.Only(side))...)
	if s.Optional {
		names = append(names, Nobody)
	}
	var agents []Agent
	for _, item := range node.Each() {
		i, err := item.Choice("policy or variant for "+s.Name, names)
		more := make([]Agent, 1)
		switch {
		case err != nil:
		case i < len(r.variants):
			more, err = r.variantAgents(side, &r.variants[i])
		case s.Optional && i == len(names)-1:
			more[0].Name = Nobody
		default:
			more[0], err = r.policyAgent(r.policyNamed(side, names[i]), node)
		}
		if err != nil {
			return nil, err
		}
		if agents = append(agents, more...); len(agents) > maxAgents {
			return nil, node.Errorf("this side has too many agents; the limit is %d", maxAgents)
		}
	}
	if len(agents) == 0 {
		return nil, node.Errorf("the list is empty; %s", document.Suggest("", names))
	}
	return agents, nil
}

func (r *reader) policyAgent(policy *sim.PolicyInfo, node *document.Node) (Agent, error) {
	params, err := sim.Resolve(policy.Params, nil)
	if err != nil {
		err = node.Errorf("%s: %w", policy.Name, err)
	}
	return Agent{Name: policy.Name, Agent: matchup.Agent{Policy: policy.Name, Params: params}, node: node}, err
}

// variantParams reads a variant's parameters. The policy is nil for a bot.
func (r *reader) variantParams(side int, v *variant) (policy *sim.PolicyInfo, names []string, sources []source, err error) {
	if v.bot == nil {
		if policy, err = r.policy(side, v.node.Get("policy")); err != nil {
			return nil, nil, nil, err
		}
	}
	entries, _ := v.node.Get("params").Entries()
	if len(entries) > maxKeys {
		return nil, nil, nil, entries[maxKeys].Errorf("the variant has too many parameters; the limit is %d", maxKeys)
	}
	total := 1.0
	for _, entry := range entries {
		name := entry.Name
		var param *sim.Param
		if policy != nil && r.binding != nil {
			if param, err = findParam(entry, policy.Name, policy.Params); err != nil {
				return nil, nil, nil, err
			}
			name = param.Name
		}
		s, err := readValues(entry, param)
		if err != nil {
			return nil, nil, nil, err
		}
		if total *= float64(s.length); total > maxAgents {
			return nil, nil, nil, entry.Errorf("this variant sweeps too many agents; the limit is %d", maxAgents)
		}
		if err := checkDistinct(entry, []source{s}); err != nil {
			return nil, nil, nil, err
		}
		names, sources = append(names, name), append(sources, s)
	}
	return policy, names, sources, nil
}

// variantAgents lists every setting of a variant, its last key varying fastest.
func (r *reader) variantAgents(side int, v *variant) (agents []Agent, err error) {
	v.used = true
	policy, names, sources, err := r.variantParams(side, v)
	if err != nil {
		return nil, err
	}
	lengths := make([]int64, len(sources))
	for i, s := range sources {
		lengths[i] = s.length
	}
	for at := range combinations(lengths) {
		a := Agent{Name: v.node.Name, Variant: v.node.Name, Agent: matchup.Agent{Bot: v.bot, Params: sim.Values{}}, node: v.node}
		var labels []string
		for i, name := range names {
			a.Params[name] = sources[i].at(at[i])
			if sources[i].length > 1 {
				a.Swept = append(a.Swept, SweptParam{name, a.Params[name]})
				labels = append(labels, name+"="+a.Params[name].String())
			}
		}
		if labels != nil {
			a.Name += "(" + strings.Join(labels, ", ") + ")"
		}
		if policy != nil {
			a.Policy = policy.Name
		}
		if policy != nil && r.binding != nil {
			if a.Params, err = sim.Resolve(policy.Params, a.Params); err != nil {
				return nil, a.blame(err).Errorf("%w", err)
			}
		}
		agents = append(agents, a)
	}
	return agents, nil
}

// blame returns the node of the agent's parameter that err is about, or else
// that of the agent.
func (a *Agent) blame(err error) *document.Node {
	if bad, ok := errors.AsType[*sim.ParamError](err); ok && a.node.Get("params").Get(bad.Name) != nil {
		return a.node.Get("params").Get(bad.Name)
	}
	return a.node
}
