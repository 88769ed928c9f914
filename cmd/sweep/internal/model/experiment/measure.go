package experiment

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/words"
)

// A Measure is a figure that each cell has, with an interval.
type Measure struct {
	Stat  Stat // WinRate, Score, Mean or Ended
	Index int  // of the metric or end
}

// A storedMeasure is a Measure in a run's manifest.
type storedMeasure struct {
	Stat  string `json:"stat"`
	Index int    `json:"index,omitempty"`
}

var statNames = []string{WinRate: "win_rate", Score: "score", Mean: "mean", Ended: "ended"}

// MarshalJSON writes the Stat by name.
func (m Measure) MarshalJSON() ([]byte, error) {
	if !within(int(m.Stat), len(statNames)) || statNames[m.Stat] == "" {
		return nil, fmt.Errorf("statistic %d is not a measure", m.Stat)
	}
	return json.Marshal(storedMeasure{statNames[m.Stat], m.Index})
}

// UnmarshalJSON reads what MarshalJSON writes.
func (m *Measure) UnmarshalJSON(data []byte) error {
	var stored storedMeasure
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	stat := slices.Index(statNames, stored.Stat)
	if stat < 0 || stored.Stat == "" {
		return fmt.Errorf("%q is not a measure", stored.Stat)
	}
	*m = Measure{Stat(stat), stored.Index}
	return nil
}

// Scale says how the measure's figures are written.
func (m Measure) Scale() words.Scale { return words.Scale{Rate: m.Stat != Mean} }

// MeasureLabel names a measure for a heading or an axis, saying whose it is.
func (e *Experiment) MeasureLabel(side int, m Measure) string {
	switch m.Stat {
	case WinRate:
		return e.Game.Sides[side].Name + " win rate"
	case Score:
		return e.Game.Sides[side].Name + " score"
	case Ended:
		return "share of games that end by " + e.Game.Ends[m.Index]
	}
	return "mean " + e.Game.Metrics[m.Index].Name
}

// MeasurePhrase names a measure within a sentence, so that it reads well whatever a side is
// called: "a's score", or "the mean turns". It takes no article before it.
func (e *Experiment) MeasurePhrase(side int, m Measure) string {
	switch m.Stat {
	case WinRate:
		return e.Game.Sides[side].Name + "'s win rate"
	case Score:
		return e.Game.Sides[side].Name + "'s score"
	}
	return "the " + e.MeasureLabel(side, m)
}

// Leads returns the means of the metrics that the game leads with. A game that
// nobody wins has at least one.
func (e *Experiment) Leads() (leads []Measure) {
	for _, name := range e.LeadOrder {
		leads = append(leads, Measure{Mean, e.Game.MetricIndex(name)})
	}
	for i, metric := range e.Game.Metrics {
		if metric.Lead && !slices.Contains(e.LeadOrder, metric.Name) {
			leads = append(leads, Measure{Mean, i})
		}
	}
	if leads == nil && e.Game.NoWinners {
		leads = []Measure{{Stat: Mean}}
	}
	return leads
}

// MainMeasure returns what a study judges unless it is told otherwise: the score,
// or the leading metric of a game that nobody wins.
func (e *Experiment) MainMeasure() Measure {
	if e.Game.NoWinners {
		return e.Leads()[0]
	}
	return Measure{Stat: Score}
}

// HasMeasure reports whether a measure that was decoded is one of the game's.
func (e *Experiment) HasMeasure(m Measure) bool {
	_, measures := e.Measures()
	return slices.Contains(measures, m)
}

// Measures lists what can be charted, compared or diffed, with the names by
// which users ask for them.
func (e *Experiment) Measures() (names []string, measures []Measure) {
	if !e.Game.NoWinners {
		measures = []Measure{{Stat: WinRate}, {Stat: Score}}
	}
	for i := range e.Game.Metrics {
		measures = append(measures, Measure{Mean, i})
	}
	for i := range e.Game.Ends {
		measures = append(measures, Measure{Ended, i})
	}
	for _, m := range measures {
		names = append(names, e.MeasureName(m))
	}
	return names, measures
}

// MeasureName returns the name by which users ask for a measure.
func (e *Experiment) MeasureName(m Measure) string {
	switch m.Stat {
	case WinRate:
		return "win_rate"
	case Score:
		return "score"
	case Ended:
		return "end_" + e.Game.Ends[m.Index]
	}
	return e.Game.Metrics[m.Index].Name
}

// FindMeasure looks a measure up by name. A metric may have its column's _mean.
func (e *Experiment) FindMeasure(name string) (Measure, bool) {
	names, measures := e.Measures()
	for _, spelling := range []string{name, strings.TrimSuffix(strings.ToLower(name), "_mean")} {
		if i := words.Find(names, spelling); i >= 0 {
			return measures[i], true
		}
	}
	return Measure{}, false
}
