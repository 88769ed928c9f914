package sim

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Info declares a game. Validation, help, tables and charts all derive from it.
type Info struct {
	Name    string   `json:"name"`
	Help    string   `json:"help,omitempty"` // one line
	Sides   []Side   `json:"sides"`          // one to MaxSides
	Params  []Param  `json:"params,omitempty"`
	Ends    []string `json:"ends"` // the ways in which a game can end
	Metrics []Metric `json:"metrics,omitempty"`

	// Length names the metric that says how long a game lasted. Each cell
	// keeps the numbers of its shortest and longest game by it.
	Length string `json:"length,omitempty"`

	// Symmetric says that two sides take the same policies, so that a
	// comparison can play each deal from both seats. Metrics that belong to a
	// side should then carry its name as a word, like red_damage.
	Symmetric bool `json:"symmetric,omitempty"`

	// Teams lists the sides that win together. A game whose winners are all in one
	// team is a win for every side of that team. A side in no team plays for itself.
	Teams []Team `json:"teams,omitempty"`

	// NoWinners says that the game is played for its metrics alone, so that no win
	// rate is shown. Unless a metric is marked to lead, the first does.
	NoWinners bool `json:"no_winners,omitempty"`

	// Limits has, by the name of a metric, the values that it cannot pass. Nothing
	// can be proved of its mean without them. A game that passes them stops the run.
	Limits map[string]Limits `json:"limits,omitempty"`

	// Charts are drawn in addition to those of the win rate.
	Charts []Chart `json:"charts,omitempty"`

	// Facts and Events declare what a game tells its [Story].
	Facts  []Fact      `json:"facts,omitempty"`
	Events []EventKind `json:"events,omitempty"`

	// LetteredRows says that the rows of the board are called A, B, C and so on.
	LetteredRows bool `json:"lettered_rows,omitempty"`

	// Ladders lists, by the name of a side, policies for it from the weakest to
	// the strongest. An audit climbs them unless it is given others.
	Ladders map[string][]string `json:"-"`

	// MoveKinds lists, by the name of a side, the kinds of move that the
	// "search" policy can be denied there through its parameter "without".
	MoveKinds map[string][]string `json:"-"`

	// Hides says that a side may not see the whole state. The "search" policy is no
	// sound player there, which an audit allows for.
	Hides bool `json:"-"`

	// Starter is the TOML that a new experiment file gets under [grid].
	Starter string `json:"-"`
}

// A Side is one seat in a game.
type Side struct {
	Name     string `json:"name"`
	Default  string `json:"default,omitempty"`  // a policy; otherwise the first that can play here
	Optional bool   `json:"optional,omitempty"` // whether a cell may leave the seat empty
}

// A Metric is a number that a game reports, unless it gives [Null].
type Metric struct {
	Name     string `json:"name"`
	Help     string `json:"help,omitempty"`
	Decimals int    `json:"decimals,omitempty"` // 0 to 6
	Lead     bool   `json:"lead,omitempty"`     // tables and charts show its mean ahead of the win rate
}

// A Chart asks for a picture that suits a game.
type Chart struct {
	Kind    ChartKind `json:"kind"`
	Name    string    `json:"name"` // of the file
	Title   string    `json:"title"`
	Metrics []string  `json:"metrics,omitempty"`
	Labels  []string  `json:"labels,omitempty"` // one for each metric, in place of its name
}

// A ChartKind says what a [Chart] shows.
type ChartKind string

const (
	Distribution ChartKind = "distribution" // the histogram of one metric
	WonBy        ChartKind = "won_by"       // the chance of having won by each value of Info.Length
	Shares       ChartKind = "shares"       // each metric's share of their total
)

// SideIndex returns the position of the named side, or -1.
func (in *Info) SideIndex(name string) int {
	return slices.IndexFunc(in.Sides, func(s Side) bool { return s.Name == name })
}

// MetricIndex returns the position of the named metric, or -1.
func (in *Info) MetricIndex(name string) int {
	return slices.IndexFunc(in.Metrics, func(m Metric) bool { return m.Name == name })
}

// KnownTo returns a copy of settings without those that are hidden from side.
func (in *Info) KnownTo(side int, settings Values) Values {
	known := maps.Clone(settings)
	for i := range in.Params {
		if p := &in.Params[i]; slices.Contains(p.HiddenFrom, in.Sides[side].Name) {
			delete(known, p.Name)
		}
	}
	return known
}

// Check reports the first fault in the declaration.
func (in *Info) Check() error {
	switch {
	case in.Name == "":
		return errors.New("a game needs a name")
	case len(in.Sides) < 1 || len(in.Sides) > MaxSides:
		return fmt.Errorf("a game has 1 to %d sides, not %d", MaxSides, len(in.Sides))
	case len(in.Ends) == 0:
		return errors.New("a game needs at least one way to end")
	case in.Symmetric && len(in.Sides) != 2:
		return errors.New("only a game of two sides can be symmetric")
	case in.NoWinners && len(in.Metrics) == 0:
		return errors.New("a game that nobody wins needs a metric")
	case in.Length != "" && in.MetricIndex(in.Length) < 0:
		return fmt.Errorf("the length %q is not a metric", in.Length)
	}
	var keys, metrics []string
	for _, s := range in.Sides {
		keys = append(keys, s.Name)
	}
	for _, p := range in.Params {
		keys = append(keys, p.Name)
		for _, side := range p.HiddenFrom {
			if in.SideIndex(side) < 0 {
				return fmt.Errorf("%s is hidden from %q, which is not a side", p.Name, side)
			}
		}
	}
	for _, m := range in.Metrics {
		if m.Decimals < 0 || m.Decimals > 6 {
			return fmt.Errorf("metric %s has %d decimals; use 0 to 6", m.Name, m.Decimals)
		}
		metrics = append(metrics, m.Name)
	}
	return errors.Join(distinct("side or parameter", keys), distinct("end", in.Ends),
		distinct("metric", metrics), in.checkCharts(), in.checkTeams(), in.checkLimits(), in.checkStory(),
		in.checkBySide("ladder", in.Ladders), in.checkBySide("list of move kinds", in.MoveKinds))
}

// checkBySide checks lists of names that are keyed by side.
func (in *Info) checkBySide(what string, lists map[string][]string) error {
	for _, side := range slices.Sorted(maps.Keys(lists)) {
		if in.SideIndex(side) < 0 {
			return fmt.Errorf("there is a %s for %q, which is not a side", what, side)
		}
		if err := distinct("entry", lists[side]); err != nil {
			return fmt.Errorf("the %s for %s: %w", what, side, err)
		}
	}
	return nil
}

func (in *Info) checkCharts() error {
	for _, c := range in.Charts {
		switch {
		case c.Kind == Distribution && len(c.Metrics) == 1:
		case c.Kind == WonBy && in.Length != "":
		case c.Kind == Shares && len(c.Metrics) > 0 && (c.Labels == nil || len(c.Labels) == len(c.Metrics)):
		default:
			return fmt.Errorf("chart %q: its metrics and labels do not suit the kind %q", c.Name, c.Kind)
		}
		for _, m := range c.Metrics {
			if in.MetricIndex(m) < 0 {
				return fmt.Errorf("chart %q: %q is not a metric", c.Name, m)
			}
		}
	}
	return nil
}

func distinct(what string, names []string) error {
	seen := map[string]bool{}
	for _, name := range names {
		if name == "" {
			return fmt.Errorf("every %s needs a name", what)
		}
		if seen[name] {
			return fmt.Errorf("the %s name %q is used twice", what, name)
		}
		seen[name] = true
	}
	return nil
}
