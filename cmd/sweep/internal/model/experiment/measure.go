package experiment

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// A Measure is a figure that each cell has, with an interval.
type Measure struct {
	Stat  Stat // WinRate, Score, Mean, Ended or Percentile
	Index int  // of the metric or end
	// Percent is from 1 to 99 for a Percentile: the least value of the metric that so many
	// games in a hundred do not exceed.
	Percent int
}

// A storedMeasure is a Measure in a run's manifest.
type storedMeasure struct {
	Stat    string `json:"stat"`
	Index   int    `json:"index,omitempty"`
	Percent int    `json:"percent,omitempty"`
}

var statNames = []string{WinRate: "win_rate", Score: "score", Mean: "mean", Ended: "ended", Percentile: "percentile"}

// MarshalJSON writes the Stat by name.
func (m Measure) MarshalJSON() ([]byte, error) {
	if !within(int(m.Stat), len(statNames)) || statNames[m.Stat] == "" {
		return nil, fmt.Errorf("statistic %d is not a measure", m.Stat)
	}
	return json.Marshal(storedMeasure{statNames[m.Stat], m.Index, m.Percent})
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
	*m = Measure{Stat(stat), stored.Index, stored.Percent}
	return nil
}

// Scale says how the measure's figures are written.
func (m Measure) Scale() words.Scale {
	return words.Scale{Rate: m.Stat != Mean && m.Stat != Percentile}
}

// OrMean returns the measure itself, or for a percentile the mean of its metric.
func (m Measure) OrMean() Measure {
	if m.Stat == Percentile {
		return Measure{Stat: Mean, Index: m.Index}
	}
	return m
}

// MeasureLabel names a measure for a heading or an axis, saying whose it is.
func (e *Experiment) MeasureLabel(side int, m Measure) string {
	switch m.Stat {
	case WinRate:
		return e.Game.Sides[side].Name + " win rate"
	case Score:
		return e.Game.Sides[side].Name + " score"
	case Ended:
		return "share of games that end by " + e.Game.Ends[m.Index]
	case Percentile:
		return words.Percentile(float64(m.Percent), e.Game.Metrics[m.Index].Name)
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
		leads = append(leads, Measure{Stat: Mean, Index: e.Game.MetricIndex(name)})
	}
	for i, metric := range e.Game.Metrics {
		if metric.Lead && !slices.Contains(e.LeadOrder, metric.Name) {
			leads = append(leads, Measure{Stat: Mean, Index: i})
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
	if m.Stat == Percentile {
		return within(m.Index, len(e.Game.Metrics)) && m.Percent >= 1 && m.Percent <= 99
	}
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
		measures = append(measures, Measure{Stat: Mean, Index: i})
	}
	for i := range e.Game.Ends {
		measures = append(measures, Measure{Stat: Ended, Index: i})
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
	case Percentile:
		if m.Percent == 50 {
			return e.Game.Metrics[m.Index].Name + "_median"
		}
		return fmt.Sprint(e.Game.Metrics[m.Index].Name, "_p", m.Percent)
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

var percentileName = regexp.MustCompile(`(?i)^(.+)_(?:median|p([1-9][0-9]?))$`)

// FindWithPercentiles is [Experiment.FindMeasure] for goals and objectives, which may also be
// METRIC_median, or METRIC_p1 to METRIC_p99. A metric that has such a name comes first.
func (e *Experiment) FindWithPercentiles(name string) (Measure, bool) {
	m, found := e.FindMeasure(name)
	parts := percentileName.FindStringSubmatch(name)
	if found || parts == nil {
		return m, found
	}
	percent, _ := strconv.Atoi(cmp.Or(parts[2], "50"))
	metric := slices.IndexFunc(e.Game.Metrics, func(metric sim.Metric) bool { return strings.EqualFold(metric.Name, parts[1]) })
	return Measure{Stat: Percentile, Index: metric, Percent: percent}, metric >= 0
}
