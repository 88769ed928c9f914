package parse

import (
	"cmp"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
)

// checkColumns refuses a name that would stand twice in some output.
func (f *File) checkColumns() error {
	e := f.Experiment
	// These others are in balance.csv, games.csv and the last line of a transcript.
	reserved := slices.Concat(experiment.FixedColumns, []string{"cell", "verdict", "game", "winner", "reason", "event"})
	for _, metric := range e.Game.Metrics {
		if words.Find(reserved, metric.Name) >= 0 {
			return f.declaration("metrics").Errorf("a metric cannot be called %q, "+
				"since the output has a column of that name; rename it", metric.Name)
		}
	}
	taken := map[string]bool{"cell": true, "verdict": true}
	for _, c := range e.ReservedColumns() {
		if taken[strings.ToLower(c.Name)] {
			return f.declaration("ends").Errorf("two columns of summary.csv would be called %q; rename the metric, "+
				"side or end", c.Name)
		}
		taken[strings.ToLower(c.Name)] = true
	}
	for i, name := range e.KeyNames() {
		if taken[strings.ToLower(name)] || name == "" {
			return f.columnClash(i, name)
		}
		taken[strings.ToLower(name)] = true
	}
	return nil
}

// ReserveColumns refuses a key that has the name of one of a study's own columns.
// The keys are the first few of [Experiment.KeyColumns].
func (f *File) ReserveColumns(keys []experiment.Key, columns ...string) error {
	for i, key := range keys {
		if words.Find(columns, key.Name) >= 0 {
			return f.columnClash(i, key.Name)
		}
	}
	return nil
}

// columnClash blames one of [Experiment.KeyColumns].
func (f *File) columnClash(key int, name string) error {
	node := f.Root.Get("variants")
	if key < f.SideKey(0) {
		node = f.Space.Keys[key].Node
	} else if key < len(f.Space.Keys) {
		node = f.declaration("sides")
	}
	return node.Errorf("the output already has a column called %q; give this another name", name)
}

// declaration returns a key of [external], or else the line that names the game.
func (f *File) declaration(key string) *toml.Node {
	return cmp.Or(f.Root.Get("external").Get(key), f.Root.Get("game"))
}

func (f *File) metricNames() (names []string) {
	for _, m := range f.Experiment.Game.Metrics {
		names = append(names, m.Name)
	}
	return names
}

func (f *File) metricName(n *toml.Node) (string, error) {
	return nameAmong("metric", f.metricNames())(n)
}

// nameAmong reads one of some names in any case, and returns it as it was declared.
func nameAmong(what string, names []string) toml.Reader[string] {
	return func(n *toml.Node) (string, error) {
		i, err := n.Choice(what, names)
		if err != nil {
			return "", err
		}
		return names[i], nil
	}
}
