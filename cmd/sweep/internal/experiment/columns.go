package experiment

import (
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/document"
)

// A Column is one of the result columns of summary.csv, which follow the keys.
type Column struct {
	Name  string
	Stat  Stat
	Index int // of its side, metric or end
}

// A Stat says what a [Column] holds.
type Stat int

const (
	SideName Stat = iota
	Games
	Wins
	Losses
	Draws
	WinRate
	WinRateLow
	WinRateHigh
	Score
	ScoreLow
	ScoreHigh
	WinsOf
	Mean
	SD
	Min
	Median
	Max
	Ended
	ShortestGame
	LongestGame
	FirstGame
)

// fixedColumns is indexed by Stat.
var fixedColumns = []string{"side", "games", "wins", "losses", "draws", "win_rate", "win_rate_low", "win_rate_high", "score", "score_low", "score_high"}

// Columns returns the result columns, in order.
func (e *Experiment) Columns() (columns []Column) {
	for stat, name := range fixedColumns {
		columns = append(columns, Column{Name: name, Stat: Stat(stat)})
	}
	for i, side := range e.Game.Sides {
		columns = append(columns, Column{"wins_" + side.Name, WinsOf, i})
	}
	for i, metric := range e.Game.Metrics {
		for offset, suffix := range []string{"_mean", "_sd", "_min", "_median", "_max"} {
			columns = append(columns, Column{metric.Name + suffix, Mean + Stat(offset), i})
		}
	}
	for i, end := range e.Game.Ends {
		columns = append(columns, Column{"end_" + end, Ended, i})
	}
	if i := e.Game.MetricIndex(e.Game.Length); i >= 0 {
		columns = append(columns, Column{"shortest_game", ShortestGame, i}, Column{"longest_game", LongestGame, i})
	}
	for i, end := range e.Game.Ends {
		columns = append(columns, Column{"first_" + end, FirstGame, i})
	}
	return columns
}

// CompareColumns follow the grid keys in compare.csv.
var CompareColumns = []string{"side", "a", "b", "opponent", "games", "difference", "difference_low", "difference_high", "verdict", "games_needed", "deals"}

// EquilibriumColumns follow the grid keys in equilibrium.csv.
var EquilibriumColumns = []string{"side", "agent", "mix_weight"}

// checkColumns refuses a name that would stand twice in some output.
func (r *reader) checkColumns() error {
	e := r.e
	declared := func(key string) *document.Node {
		if n := r.root.Get("external").Get(key); n != nil {
			return n
		}
		return r.root.Get("game")
	}
	// These others are in balance.csv, games.csv and the last line of a transcript.
	reserved := slices.Concat(fixedColumns, []string{"cell", "verdict", "game", "winner", "reason", "event"})
	for _, metric := range e.Game.Metrics {
		if document.Find(reserved, metric.Name) >= 0 {
			return declared("metrics").Errorf("a metric cannot be called %q, since the output has a column of that name; rename it", metric.Name)
		}
	}
	taken := map[string]bool{"cell": true, "verdict": true}
	for _, c := range e.Columns() {
		if taken[strings.ToLower(c.Name)] {
			return declared("ends").Errorf("two columns of summary.csv would be called %q; rename the metric, side or end", c.Name)
		}
		taken[strings.ToLower(c.Name)] = true
	}
	for i, key := range e.Keys() {
		node := declared("sides")
		if i < len(e.GridAxes()) {
			node = e.Axes[i].node
		} else if i >= len(e.Axes) {
			node = r.root.Get("variants")
		}
		inCompare := r.purpose == ForCompare && i < len(e.GridAxes()) && document.Find(slices.Concat(CompareColumns, EquilibriumColumns), key.Name) >= 0
		inGames := r.perGame && document.Find(append(r.metricNames(), "game", "winner", "reason"), key.Name) >= 0
		if taken[strings.ToLower(key.Name)] || inGames || inCompare || key.Name == "" {
			return node.Errorf("the output already has a column called %q; give this another name", key.Name)
		}
		taken[strings.ToLower(key.Name)] = true
	}
	return nil
}

func (r *reader) metricNames() (names []string) {
	for _, m := range r.e.Game.Metrics {
		names = append(names, m.Name)
	}
	return names
}

func (r *reader) metricName(n *document.Node) (string, error) {
	i, err := n.Choice("metric", r.metricNames())
	if err != nil {
		return "", err
	}
	return r.e.Game.Metrics[i].Name, nil
}
