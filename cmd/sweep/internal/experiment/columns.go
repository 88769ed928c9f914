package experiment

import (
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/config"
	"sweep/cmd/sweep/internal/space"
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
	ScoreOf
)

// fixedColumns is indexed by Stat.
var fixedColumns = []string{"side", "games", "wins", "losses", "draws", "win_rate", "win_rate_low", "win_rate_high", "score", "score_low", "score_high"}

// Columns returns the result columns, in order.
func (e *Experiment) Columns() []Column {
	columns := e.reservedColumns()
	for i, side := range e.Game.Sides {
		columns = append(columns, Column{e.FreeColumn("score_" + side.Name), ScoreOf, i})
	}
	return columns
}

// FreeColumn returns a name for a column that gives way to the user's names: the
// one asked for, with underscores after it for as long as a key or a reserved
// column has that.
func (e *Experiment) FreeColumn(name string) string {
	var taken []string
	for _, key := range e.KeyColumns() {
		taken = append(taken, key.Name)
	}
	for _, c := range e.reservedColumns() {
		taken = append(taken, c.Name)
	}
	for config.Find(taken, name) >= 0 {
		name += "_"
	}
	return name
}

// reservedColumns returns the result columns whose names no key may have.
func (e *Experiment) reservedColumns() (columns []Column) {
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
	ends := e.Game.Ends
	if e.CountCrashes {
		ends = ends[:e.CrashEnd()]
	}
	for i, end := range ends {
		columns = append(columns, Column{"end_" + end, Ended, i})
	}
	if i := e.Game.MetricIndex(e.Game.Length); i >= 0 {
		columns = append(columns, Column{"shortest_game", ShortestGame, i}, Column{"longest_game", LongestGame, i})
	}
	for i, end := range ends {
		columns = append(columns, Column{"first_" + end, FirstGame, i})
	}
	if i := e.CrashEnd(); i >= 0 {
		name := e.Game.Ends[i]
		columns = append(columns, Column{"end_" + name, Ended, i}, Column{"first_" + name, FirstGame, i})
	}
	return columns
}

// checkColumns refuses a name that would stand twice in some output.
func (f *File) checkColumns() error {
	e := f.Experiment
	// These others are in balance.csv, games.csv and the last line of a transcript.
	reserved := slices.Concat(fixedColumns, []string{"cell", "verdict", "game", "winner", "reason", "event"})
	for _, metric := range e.Game.Metrics {
		if config.Find(reserved, metric.Name) >= 0 {
			return f.declaration("metrics").Errorf("a metric cannot be called %q, since the output has a column of that name; rename it", metric.Name)
		}
	}
	taken := map[string]bool{"cell": true, "verdict": true}
	for _, c := range e.reservedColumns() {
		if taken[strings.ToLower(c.Name)] {
			return f.declaration("ends").Errorf("two columns of summary.csv would be called %q; rename the metric, side or end", c.Name)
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
func (f *File) ReserveColumns(keys []space.Key, columns ...string) error {
	for i, key := range keys {
		if config.Find(columns, key.Name) >= 0 {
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
func (f *File) declaration(key string) *config.Node {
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

func (f *File) metricName(n *config.Node) (string, error) {
	i, err := n.Choice("metric", f.metricNames())
	if err != nil {
		return "", err
	}
	return f.Experiment.Game.Metrics[i].Name, nil
}
