package parse

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
	"sweep/stats"
)

// This file reads [roster] and its goals, and turns each cell of the grid into a cell for
// each seating of the names.

// RosterTable names the table.
const RosterTable = "roster"

// readRoster comes before the grid and the agents are read, since it adds to them.
func (f *File) readRoster() error {
	table := f.Root.Get(RosterTable)
	if table == nil {
		return nil
	}
	r := &experiment.Roster{}
	f.Experiment.Roster = r
	err := cmp.Or(
		f.Only(table, "key", "names", "mirrors"),
		toml.Optional(table.Get("key"), &r.Key, toml.ShortText),
		toml.Optional(table.Get("mirrors"), &r.Mirrors, (*toml.Node).Bool),
	)
	switch {
	case err != nil:
		return err
	case r.Key == "":
		return table.Errorf(`say what gives a side its name, as in key = "deck"`)
	case !f.Experiment.Contest():
		return table.Errorf("a roster's names play against each other, and in this game no side beats another; " +
			"sweep them under [grid] instead")
	}
	for side, s := range f.Experiment.Game.Sides {
		agents, _ := f.Root.Get("agents").Get(s.Name).Texts()
		if len(agents) != 1 || !strings.EqualFold(agents[0], experiment.Nobody) {
			r.Sides = append(r.Sides, side)
		}
	}
	if variant, param := f.cutVariant(r.Key); variant != nil {
		return f.readRosterVariant(variant, strings.TrimPrefix(param, "params."))
	}
	if err := f.readNames(table.Get("names")); err != nil {
		return err
	}
	for _, side := range r.Sides {
		if err := f.addRosterKey(f.Experiment.RosterKey(side)); err != nil {
			return err
		}
	}
	return nil
}

// readRosterVariant takes the names from the variant if it lists them.
func (f *File) readRosterVariant(variant *toml.Node, param string) error {
	r := f.Experiment.Roster
	r.Variant = variant.Name
	r.Key = param
	for _, side := range f.sideNames() {
		if agents := f.Root.Subtable("agents"); agents.Get(side) == nil {
			agents.Put(side, toml.NewText(variant.Name))
		}
	}
	names, own := f.Root.Get(RosterTable).Get("names"), variant.Get("params").Get(param)
	if own != nil && names != nil {
		return own.Errorf(rosterSetsThis)
	}
	if own != nil {
		variant.Get("params").Remove(param)
	}
	return f.readNames(cmp.Or(names, own))
}

const rosterSetsThis = "[roster] sets this, so remove it; to play fewer names, shorten roster.names"

func (f *File) readNames(list *toml.Node) error {
	r := f.Experiment.Roster
	if list == nil {
		r.Names = f.Experiment.Sheets.Owners()
	}
	count, least := len(r.Names)+len(list.Each()), max(2, len(r.Sides))
	switch blamed := cmp.Or(list, f.Root.Get(RosterTable)); {
	case count > experiment.MaxNames:
		return blamed.Errorf("there are %s; the limit is %d", words.Plural(count, "name"), experiment.MaxNames)
	case count < least || len(r.Sides) < least:
		return blamed.Errorf(`this needs %d sides and at least as many names; list them, as in names = ["fire", "water"], `+
			"or give a sheet an owner", least)
	}
	for _, item := range list.Each() {
		name, err := toml.ShortText(item)
		if err != nil {
			return err
		}
		if strings.TrimSpace(name) == "" || words.Find(r.Names, name) >= 0 {
			return item.Errorf("%q is blank or is there twice; give each name once", name)
		}
		r.Names = append(r.Names, name)
	}
	return nil
}

// addRosterKey gives the grid a key that holds a place for a side's name.
func (f *File) addRosterKey(name string) error {
	if entry := f.gridEntry(name); entry != nil {
		return entry.Errorf(rosterSetsThis)
	}
	if where, _ := f.Root.Get("where").Texts(); strings.Contains(strings.Join(where, " "), name) {
		return f.Root.Get("where").Errorf("all of a roster's names meet, so this cannot use %s; shorten roster.names instead", name)
	}
	f.Root.Subtable("grid")
	for _, grid := range f.grids() {
		grid.Put(name, toml.NewText(f.Experiment.Roster.Names[0]))
	}
	if f.binding == nil {
		return nil
	}
	return f.checkRosterParam(name, f.Experiment.Game.Name, f.Experiment.Game.Params)
}

// checkRosterAgents comes after they have been read.
func (f *File) checkRosterAgents() error {
	r := f.Experiment.Roster
	if r == nil {
		return nil
	}
	for _, side := range r.Sides {
		list := f.Root.Get("agents").Get(f.Experiment.Game.Sides[side].Name)
		if slices.ContainsFunc(f.choices[side], func(c choice) bool { return c.agent.Empty() }) {
			return list.Errorf("a roster has the same seats taken in every cell; fill this one, or leave it empty")
		}
		if r.Variant == "" {
			continue
		}
		if err := f.checkRosterVariant(f.choices[side], list); err != nil {
			return err
		}
	}
	return nil
}

// checkRosterVariant takes one side's choices, and where the file lists them.
func (f *File) checkRosterVariant(choices []choice, list *toml.Node) error {
	r, c := f.Experiment.Roster, choices[0]
	isSwept := func(values space.Values) bool { return values.Len > 1 }
	if len(choices) > 1 || c.agent.Variant != r.Variant || c.params == nil || slices.ContainsFunc(c.params.values, isSwept) {
		return list.Errorf("the roster's names are those of %s, so it alone must play each side, and sweep nothing else", r.Variant)
	}
	if f.binding == nil || c.params.policy == nil {
		return nil
	}
	return f.checkRosterParam(r.Key, c.params.policy.Name, c.params.policy.Params)
}

// checkRosterParam holds the key and the names against what a game or a policy in Go declares.
func (f *File) checkRosterParam(name, owner string, params []sim.Param) error {
	table := f.Root.Get(RosterTable)
	var declared []string
	for _, p := range params {
		declared = append(declared, p.Name)
	}
	i := slices.Index(declared, name)
	if i < 0 {
		return table.Get("key").Errorf("%s has no parameter %s; %s", owner, name, words.Suggest(name, declared))
	}
	if table.Get("names") == nil {
		return nil // each cell is offered to the game in the end
	}
	_, err := space.Read(table.Get("names"), &params[i])
	return err
}

// seatRoster replaces each cell by its seatings.
func (f *File) seatRoster() error {
	e := f.Experiment
	if e.Roster == nil {
		return nil
	}
	if each := e.Roster.Cells(); each*len(e.Cells) > space.MaxCells {
		return f.Root.Get(RosterTable).Errorf("this takes %s at each of %s, and the limit is %s in all; sweep fewer settings",
			words.Plural(each, "cell"), words.Plural(len(e.Cells), "setting"), words.Count(space.MaxCells))
	}
	list := experiment.NewCellList(e)
	for i := range e.Cells {
		for _, setting := range e.SeatAll(e.Setting(&e.Cells[i])) {
			list.Add(&experiment.Invented{Number: len(list.Experiment.Cells) + 1, Setting: setting})
		}
	}
	list.Experiment.Sampled = e.Sampled
	*e = *list.Experiment
	return nil
}

// isRosterGoal takes the key of a line of [goals]. A metric of that name comes first.
func (f *File) isRosterGoal(name string) bool {
	_, isMeasure := f.Experiment.FindMeasure(name)
	name = strings.ToLower(name)
	return !isMeasure && (name == "matchup" || name == "field" || strings.Contains(name, " v "))
}

func (f *File) readRosterGoal(entry *toml.Node) error {
	r, name := f.Experiment.Roster, strings.ToLower(entry.Name)
	if r == nil {
		return entry.Errorf("this goal needs a [roster], which names the decks or factions that meet")
	}
	if name != "field" && len(r.Sides) > 2 {
		return entry.Errorf("with three or more sides there are no matchups; use field")
	}
	limits, err := readRange(entry, experiment.Measure{Stat: experiment.Score})
	if err != nil {
		return err
	}
	least, most := 0.0, 1.0
	claim := stats.Within(*cmp.Or(limits.Min, &least), *cmp.Or(limits.Max, &most))
	switch name {
	case "field":
		r.Field = &claim
	case "matchup":
		if claim.Min >= 0.5 || claim.Max <= 0.5 {
			return entry.Errorf(`one name's score is the other's loss, so this must have 0.5 inside it; ` +
				`a single pair's goal is written "a v b"`)
		}
		other := otherSide(claim)
		r.Matchup = &stats.Claim{Min: max(claim.Min, other.Min), Max: min(claim.Max, other.Max)}
	default:
		return f.addPairGoal(entry, claim)
	}
	return nil
}

// otherSide returns the same claim, made of the rival's score. Rounding keeps 1 − 0.55 at 0.45.
func otherSide(c stats.Claim) stats.Claim {
	const digits = 1e12
	return stats.Within(math.Round((1-c.Max)*digits)/digits, math.Round((1-c.Min)*digits)/digits)
}

func (f *File) addPairGoal(entry *toml.Node, claim stats.Claim) error {
	r := f.Experiment.Roster
	for a, first := range r.Names {
		b := slices.IndexFunc(r.Names, func(second string) bool { return strings.EqualFold(first+" v "+second, entry.Name) })
		if b < 0 || a == b {
			continue
		}
		goal := experiment.PairGoal{A: a, B: b, Range: claim}
		if a > b {
			goal = experiment.PairGoal{A: b, B: a, Range: otherSide(claim)}
		}
		if slices.ContainsFunc(r.Pairs, func(g experiment.PairGoal) bool { return g.A == goal.A && g.B == goal.B }) {
			return entry.Errorf("this pair has a goal already, with its names the other way round")
		}
		r.Pairs = append(r.Pairs, goal)
		return nil
	}
	return entry.Errorf("this must be two different names of the roster, which has %.300s", words.List(r.Names))
}
