package tune

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/sim"
)

const tunedFile = "tuned.toml"

// A rewrite makes tuned.toml: the experiment file with only the answer's cells.
// There are several under across or each, and the keys that tell them apart are zipped.
type rewrite struct {
	from, to *toml.Node
	zip      []sim.Value
}

// addTuned gives an answer tuned.toml, with these cells, and so many games for each unless
// the file says how many. Met says whether they are proved to meet the goals.
func (t *tuning) addTuned(a *answer.Answer, cells []experiment.Setting, met bool, games int64) error {
	e := t.games.Experiment
	source, err := toml.Parse(e.File, e.Source)
	if err != nil {
		return err
	}
	r := &rewrite{from: source, to: &toml.Node{Kind: toml.Table}}
	r.copyOptions()
	if source.Get("games_per_cell") == nil {
		r.to.Put("games_per_cell", toml.NewValue(sim.IntValue(int(max(1, games)))))
	}
	keys := e.GridKeys()
	if e.Roster != nil {
		keys = study.Filter(keys, func(k experiment.Key) bool { return !e.IsRosterKey(k) })
		r.putRoster(e.Roster)
	}
	for _, k := range keys {
		var values []sim.Value
		for _, cell := range cells {
			values = append(values, cell.Values[k.Name])
		}
		if values[0] != (sim.Value{}) { // one of several grids may leave a key out
			r.putKey("grid", k.Name, values)
		}
	}
	r.putAgents(e, cells)
	r.putRungs(source.Get("audit").Get("ladder"))
	if len(r.zip) > 1 {
		r.to.Put("zip", toml.NewList(r.zip))
	}
	r.putDirs(t.study.Dir)
	for _, s := range e.Sheets {
		r.to.Get("sheets").Get(s.Source.Name).Put("file", toml.NewText(s.Source.Path(t.study.Dir)))
	}
	head := "# Setting #1 of those that sweep tune checked."
	if !met {
		head += " It is not proved to meet the goals."
	}
	tuned := head + "\n" + r.to.TOML()
	a.Texts = map[string]string{tunedFile: tuned}
	if parse.HasEnv(tuned) {
		a.Warnf("tuned.toml names the variables under env, but lacks their values. Write them in before you run it.")
		if a.Next != nil && a.Next.Inside { // no command would take the file as it is
			a.Next = nil
		}
	}
	return nil
}

// putRoster moves the names to [roster], if it is a variant that lists them.
func (r *rewrite) putRoster(roster *experiment.Roster) {
	params := r.from.Get("variants").Get(roster.Variant).Get("params")
	if names := params.Get(roster.Key); names != nil {
		r.to.Get(parse.RosterTable).Put("names", names)
		params.Remove(roster.Key)
	}
}

// copyOptions keeps all that does not speak of the space that was searched.
func (r *rewrite) copyOptions() {
	dropped := []string{"where", "zip", "sample", "sampler"}
	keptTables := []string{"external", "sheets", "goals", "balance", "audit", parse.RosterTable}
	for _, entry := range r.from.Items {
		option := entry.Kind == toml.Scalar && words.Find(dropped, entry.Name) < 0
		if option || words.Find(keptTables, entry.Name) >= 0 {
			r.to.Put(entry.Name, entry)
		}
	}
}

// putKey takes a key's value in each cell.
func (r *rewrite) putKey(table, name string, values []sim.Value) {
	node := toml.NewValue(values[0])
	if len(words.Distinct(slices.Clone(values))) > 1 {
		node = toml.NewList(values)
		r.zip = append(r.zip, sim.TextValue(name))
	}
	r.to.Subtable(table).Put(name, node)
}

// putAgents keeps a variant's name, unless the cells have several of its settings.
func (r *rewrite) putAgents(e *experiment.Experiment, cells []experiment.Setting) {
	var agents []experiment.AgentSpec
	for _, cell := range cells {
		agents = append(agents, cell.Agents...)
	}
	nameOf := func(agent experiment.AgentSpec) string {
		rival := func(other experiment.AgentSpec) bool {
			return other.Variant == agent.Variant && other.Name != agent.Name
		}
		if agent.Variant == "" || slices.ContainsFunc(agents, rival) {
			return agent.Name
		}
		return agent.Variant
	}
	for side, s := range e.Game.Sides {
		// A side that the file leaves out plays its default policy, even if a variant has that name.
		if r.from.Get("agents").Get(s.Name) == nil {
			continue
		}
		var names []sim.Value
		for _, cell := range cells {
			names = append(names, sim.TextValue(nameOf(cell.Agents[side])))
		}
		r.putKey("agents", s.Name, names)
	}
	for _, agent := range agents {
		if agent.Variant != "" && r.to.Get("variants").Get(nameOf(agent)) == nil {
			r.putVariant(nameOf(agent), agent)
		}
	}
}

func (r *rewrite) putVariant(name string, agent experiment.AgentSpec) {
	from, to := r.from.Get("variants").Get(agent.Variant), r.to.Subtable("variants").Subtable(name)
	for _, entry := range from.Items {
		if entry != from.Get("params") {
			to.Put(entry.Name, entry)
		}
	}
	_ = from.Get("params").Flatten(space.IsRange) // it had no fault when the file was read
	given, _ := from.Get("params").Entries()
	names := slices.Sorted(maps.Keys(agent.Params))
	for _, entry := range given {
		param := names[words.Find(names, entry.Name)]
		to.Subtable("params").Put(param, toml.NewValue(agent.Params[param]))
	}
}

// putRungs keeps the variants on the audit's ladders that the answer does not seat.
func (r *rewrite) putRungs(ladder *toml.Node) {
	if ladder != nil && ladder.Kind == toml.Table {
		for _, list := range ladder.Items {
			r.putRungs(list)
		}
		return
	}
	for _, rung := range ladder.Each() {
		name, _ := rung.Text() // audit reports a rung that is no name
		variant := r.from.Get("variants").Get(name)
		if variant != nil && r.to.Get("variants").Get(name) == nil {
			r.to.Subtable("variants").Put(variant.Name, variant)
		}
	}
}

// putDirs makes each command start where it did, though the file is in another folder.
func (r *rewrite) putDirs(from string) {
	variants, _ := r.to.Get("variants").Entries()
	for _, table := range slices.Concat(r.to.Get("external").Each(), variants) {
		own, _ := table.Get("dir").Texts() // one or none, or the file would have been refused
		if dir := strings.Join(own, ""); table.Get("policy") == nil && !filepath.IsAbs(dir) {
			table.Put("dir", toml.NewText(filepath.Join(from, dir)))
		}
	}
}
