package parse

import (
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
	for i, key := range e.KeyColumns() {
		if taken[strings.ToLower(key.Name)] || key.Name == "" {
			return f.columnClash(i, key.Name)
		}
		taken[strings.ToLower(key.Name)] = true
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
	if n := f.Root.Get("external").Get(key); n != nil {
		return n
	}
	return f.Root.Get("game")
}

func (f *File) metricNames() (names []string) {
	for _, m := range f.Experiment.Game.Metrics {
		names = append(names, m.Name)
	}
	return names
}

func (f *File) metricName(n *toml.Node) (string, error) {
	i, err := n.Choice("metric", f.metricNames())
	if err != nil {
		return "", err
	}
	return f.Experiment.Game.Metrics[i].Name, nil
}
