package parse

import (
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/experiment"
)

// Measure reads the name of a measure.
func (f *File) Measure(n *toml.Node) (experiment.Measure, error) {
	name, err := n.Text()
	m, ok := f.Experiment.FindMeasure(name)
	if err == nil && !ok {
		names, _ := f.Experiment.Measures()
		_, err = n.Choice("metric", names)
	}
	return m, err
}
