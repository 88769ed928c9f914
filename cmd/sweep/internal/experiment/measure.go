package experiment

import (
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/document"
)

// A Measure is a figure that each cell has, with an interval.
type Measure struct {
	Stat  Stat `json:"stat"` // WinRate, Score, Mean or Ended
	Index int  `json:"index,omitempty"`
}

// Measures lists what can be charted, compared or diffed, with the names by
// which users ask for them.
func (e *Experiment) Measures() (names []string, measures []Measure) {
	names, measures = []string{"win_rate", "score"}, []Measure{{Stat: WinRate}, {Stat: Score}}
	for i, m := range e.Game.Metrics {
		names, measures = append(names, m.Name), append(measures, Measure{Mean, i})
	}
	for i, end := range e.Game.Ends {
		names, measures = append(names, "end_"+end), append(measures, Measure{Ended, i})
	}
	return names, measures
}

// MeasureName returns the name by which users ask for a measure.
func (e *Experiment) MeasureName(m Measure) string {
	names, measures := e.Measures()
	return names[slices.Index(measures, m)]
}

// FindMeasure looks a measure up by name. A metric may have its column's _mean.
func (e *Experiment) FindMeasure(name string) (Measure, bool) {
	names, measures := e.Measures()
	for _, spelling := range []string{name, strings.TrimSuffix(strings.ToLower(name), "_mean")} {
		if i := document.Find(names, spelling); i >= 0 {
			return measures[i], true
		}
	}
	return Measure{}, false
}

func (r *reader) measure(n *document.Node) (Measure, error) {
	name, err := n.Text()
	m, ok := r.e.FindMeasure(name)
	if err == nil && !ok {
		names, _ := r.e.Measures()
		_, err = n.Choice("metric", names)
	}
	return m, err
}

// Owner returns the side that a measure of a symmetric game is named after, and
// the name without it: 0 and "damage" for red_damage. Otherwise the side is -1.
func (e *Experiment) Owner(m Measure) (side int, rest string) {
	name, side, first := "_"+e.MeasureName(m)+"_", -1, 0
	for i, s := range e.Game.Sides {
		if at := strings.Index(name, "_"+s.Name+"_"); at >= 0 && (side < 0 || at < first) && e.Game.Symmetric && e.MirrorMeasure(m) != m {
			side, first, rest = i, at, strings.Trim(strings.Replace(name, "_"+s.Name+"_", "_", 1), "_")
		}
	}
	return side, rest
}

// MirrorMeasure returns the measure that means the same once the seats of a
// symmetric game are exchanged: blue_damage for red_damage.
func (e *Experiment) MirrorMeasure(m Measure) Measure {
	first, second := "_"+e.Game.Sides[0].Name+"_", "_"+e.Game.Sides[1].Name+"_"
	name := strings.NewReplacer(first, second, second, first).Replace("_" + e.MeasureName(m) + "_")
	mirrored, ok := e.FindMeasure(name[1 : len(name)-1])
	if !ok || mirrored.Stat != m.Stat || m.Stat == Mean && e.Game.Metrics[m.Index].Decimals != e.Game.Metrics[mirrored.Index].Decimals {
		return m
	}
	return mirrored
}
