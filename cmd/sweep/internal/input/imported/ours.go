package imported

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tablefile"
	"sweep/sim"
)

// This file lets a games.csv stand in for the flags. Its columns are cell, the keys,
// game, winner, reason and the metrics. The keys are the grid's, then the sides, and then
// the parameters of variants, which have a dot in their names.

const (
	crashed   = "error"                 // the reason of a game that had no result
	lengthIn  = "turns"                 // the metric that is a game's length, unless the run says otherwise
	winnersIn = tablefile.ListSeparator // between those that share a win
)

// ourColumns are in every games.csv. Each of its cells numbers its own games.
var ourColumns = []string{"cell", "game", "reason"}

func (r *reading) recogniseOurs() {
	header, at := r.table.Header, r.winner.index
	called := func(column int, name string) bool {
		return column >= 0 && column < len(header) && strings.EqualFold(header[column], name)
	}
	r.ours = !r.options.byPlayer() && at > 2 && called(0, "cell") && called(at-1, "game") && called(at, "winner") && called(at+1, "reason")
	r.number = at - 1
	if !r.ours && r.options.By == nil && tablefile.HasAll(header, ourColumns) {
		r.warnf("The columns are not in the order of a games.csv, so all rows are taken for one cell. Name the settings with --by, and the numbers with --metrics.")
	}
	if r.ours && !r.wroteIt() {
		r.options.Origin = nil
	}
}

// wroteIt reports whether the file has the columns of the run in whose folder it lies.
func (r *reading) wroteIt() bool {
	if r.options.Origin == nil {
		return false
	}
	var keys, metrics []string
	for _, key := range r.options.Origin.KeyColumns() {
		keys = append(keys, key.Name)
	}
	for _, metric := range r.options.Origin.Game.Metrics {
		metrics = append(metrics, metric.Name)
	}
	return slices.Equal(keys, r.ourKeys()) && slices.Equal(metrics, r.ourMetrics())
}

func (r *reading) ourKeys() []string { return r.table.Header[1:r.number] }

func (r *reading) ourMetrics() []string {
	return slices.DeleteFunc(slices.Clone(r.table.Header[r.winner.index+2:]), func(name string) bool { return name == "" })
}

func (r *reading) reasonName() string {
	if r.ours && r.options.Reason == "" {
		return r.table.Header[r.winner.index+1]
	}
	return r.options.Reason
}

func (r *reading) byNames() []string {
	if r.ours && r.options.By == nil {
		return r.ourKeys()
	}
	return r.options.By
}

// metricNames leaves out any column that was added to a games.csv for another flag.
func (r *reading) metricNames() []string {
	if !r.ours || r.options.Metrics != nil {
		return r.options.Metrics
	}
	return slices.DeleteFunc(r.ourMetrics(), func(name string) bool {
		return tablefile.Matches(slices.Concat(r.options.By, r.options.Facts), name) != nil
	})
}

// dropRemarks leaves out the columns of words that were added to a games.csv.
func (r *reading) dropRemarks() {
	r.metrics = slices.DeleteFunc(r.metrics, func(m *metric) bool {
		if m.remarks {
			r.warnf("%s has words, so it is not taken for a metric. To split by it, give it to --facts.", m.name)
		}
		return m.remarks
	})
}

// ourSides picks the sides from among the keys. Those that won are known by name.
func (r *reading) ourSides() []string {
	if r.options.Origin != nil {
		return experiment.SideNames(&r.options.Origin.Game)
	}
	keys := r.ourKeys()
	first, last, drawn := len(keys), -1, false
	for _, s := range r.winner.spellings {
		drawn = drawn || isDraw(s.field)
		for name := range strings.SplitSeq(s.field, winnersIn) {
			for _, at := range tablefile.Matches(keys, name) {
				first, last = min(first, at), max(last, at)
			}
		}
	}
	for at, name := range keys {
		if !strings.Contains(name, ".") && r.holdsNames(name) {
			last = max(last, at)
		}
	}
	last = max(0, last)
	first = min(first, last)
	// A lone side has a rival that never won, unless it lost games that nobody won.
	_, lostAlone := r.winner.spellingOf[""]
	if first == last && first > 0 && (drawn || !lostAlone) && r.holdsNames(keys[first-1]) {
		first--
	}
	return keys[first : last+1]
}

// holdsNames reports whether a key could be a side, since it has no numbers.
func (r *reading) holdsNames(key string) bool {
	c := r.columnCalled(key)
	return c != nil && !slices.ContainsFunc(c.spellings, func(s spelling) bool { return new(tablefile.Numbers).See(s.line, s.field) })
}

// ourTeams finds the sides that won all of their games together.
func (r *reading) ourTeams(sides []string) []sim.Team {
	var winners []sim.Sides
	for _, s := range r.winner.spellings {
		var set sim.Sides
		for name := range strings.SplitSeq(s.field, winnersIn) {
			for _, side := range tablefile.Matches(sides, name) {
				set |= sim.Only(side)
			}
		}
		winners = append(winners, set)
	}
	return alliesIn(sides, winners)
}

// isVariantParam reports whether a key only repeats what the name of an agent says.
func (r *reading) isVariantParam(key *column) bool {
	last := r.sides[len(r.sides)-1].agent
	return r.ours && r.options.By == nil && last != nil && key.index > last.index && strings.Contains(key.name, ".")
}

// addVariant reads "hunter(depth=2)" as a variant and what it sweeps, from which come
// the columns that follow the sides.
func (r *reading) addVariant(agent *experiment.AgentSpec) {
	variant, params, swept := strings.Cut(strings.TrimSuffix(agent.Name, ")"), "(")
	if !swept {
		return
	}
	agent.Params = sim.Values{}
	for param := range strings.SplitSeq(params, ", ") {
		name, text, _ := strings.Cut(param, "=")
		if !slices.ContainsFunc(r.ourKeys(), func(key string) bool { return strings.HasSuffix(key, variant+"."+name) }) {
			continue
		}
		value := sim.TextValue(text)
		var typed sim.Value
		if json.Unmarshal([]byte(text), &typed) == nil { // a number or a truth value
			value = cmp.Or(typed, value)
		}
		agent.Variant, agent.Params[name] = variant, value
		agent.Swept = append(agent.Swept, experiment.NamedValue{Name: name, Value: value})
	}
}
