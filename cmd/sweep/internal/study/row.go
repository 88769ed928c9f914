package study

import (
	"math"
	"slices"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/tally"
	"sweep/sim"
	"sweep/stats"
)

// A Row is what remains of a cell once its games are played. Wins, losses, draws
// and score are those of the experiment's side.
type Row struct {
	Index               int // into Experiment.Cells
	Cell                *experiment.Cell
	Games               int64
	Wins, Losses, Draws int64
	WinRate, Score      stats.Interval
	WinsOf              []int64     // by side
	Ends                []tally.End // by end
	Metrics             []Metric
	// Stale says that other code than the experiment's played some of the games.
	Stale bool

	scores stats.Sample
	wonAt  tally.Histogram
}

// A Metric describes one metric in a cell, in the units that users see. Its N
// leaves out forfeited games, and may be 0.
type Metric struct {
	stats.Sample
	unit float64
	raw  tally.Metric // without its sums
}

// A Bin counts the games with a value from Low to High, both included.
type Bin struct {
	Low, High float64
	Games     int64
}

// Min returns the least value.
func (m *Metric) Min() float64 { return float64(m.raw.Min) / m.unit }

// Max returns the greatest value.
func (m *Metric) Max() float64 { return float64(m.raw.Max) / m.unit }

// Median returns the middle value.
func (m *Metric) Median() float64 { return m.raw.Median() / m.unit }

// Step returns the spacing of the values, such as 1 if all are whole, or 0 if
// all are 0.
func (m *Metric) Step() float64 { return float64(m.raw.Step) / m.unit }

// Bins returns the bins that are not empty, lowest first.
func (m *Metric) Bins() []Bin { return m.bins(m.raw.Histogram) }

func (m *Metric) bins(h tally.Histogram) (bins []Bin) {
	for bin := range h.Bins() {
		bin = m.raw.Narrow(bin)
		bins = append(bins, Bin{float64(bin.Low) / m.unit, float64(bin.High) / m.unit, bin.Games})
	}
	return bins
}

// WonAt returns the lengths of the games that the side won in a row's cell, for
// a game that has a chart of kind sim.WonBy.
func (r *Results) WonAt(row *Row) []Bin {
	game := &r.Experiment.Game
	return row.Metrics[game.MetricIndex(game.Length)].bins(row.wonAt)
}

func unitOf(m sim.Metric) float64 { return math.Pow10(m.Decimals) }

// setRow reduces a cell's tally. Jobs may call it at once for different cells.
func (r *Results) setRow(cell int, t *tally.Tally, stale bool) *Row {
	if t.Games == 0 {
		return nil
	}
	e := r.Experiment
	row := &Row{
		Index: cell, Cell: &e.Cells[cell], Games: t.Games, Stale: stale, scores: t.Score(e.Side),
		WinsOf: make([]int64, len(e.Game.Sides)), Ends: make([]tally.End, len(e.Game.Ends)), Metrics: make([]Metric, len(e.Game.Metrics)),
	}
	row.Wins, row.Losses, row.Draws = t.Record(e.Side)
	row.WinRate, row.Score = stats.Wilson(row.Wins, t.Games, e.Confidence), stats.ScoreInterval(row.scores, e.Confidence)
	for side := range row.WinsOf {
		row.WinsOf[side] = t.Winners[1<<side]
	}
	copy(row.Ends, t.Ends)
	for i, declared := range e.Game.Metrics {
		m := &row.Metrics[i]
		if m.unit = unitOf(declared); i < len(t.Metrics) {
			m.Sample, m.raw = t.Metrics[i].Sample(m.unit), t.Metrics[i]
			m.raw.Sum, m.raw.Squares = nil, nil
		}
	}
	if e.Side < len(t.WonAt) {
		row.wonAt = t.WonAt[e.Side]
	}
	r.byCell[cell] = row
	return row
}

// Measure returns a figure with its interval at the experiment's confidence. It
// reports false for a metric that no game had.
func (r *Results) Measure(row *Row, m experiment.Measure) (stats.Interval, bool) {
	return row.measure(m, r.Experiment.Confidence)
}

func (row *Row) measure(m experiment.Measure, confidence float64) (stats.Interval, bool) {
	switch m.Stat {
	case experiment.WinRate:
		return stats.Wilson(row.Wins, row.Games, confidence), true
	case experiment.Ended:
		return stats.Wilson(row.Ends[m.Index].Games, row.Games, confidence), true
	case experiment.Mean:
		sample := row.Metrics[m.Index].Sample
		return stats.MeanInterval(sample, confidence), sample.N > 0
	}
	return stats.ScoreInterval(row.scores, confidence), true
}

// Figure returns a statistic as files hold it: to six decimals.
func Figure(x float64) sim.Value {
	if math.Abs(x) < 1e9 {
		x = math.Round(x*1e6) / 1e6
	}
	return sim.NumberValue(x)
}

// Count returns a number of games as files hold it.
func Count(n int64) sim.Value { return sim.NumberValue(float64(n)) }

// CountOrBlank returns the zero Value for 0, where that stands for no such game.
func CountOrBlank(game int64) sim.Value {
	if game == 0 {
		return sim.Value{}
	}
	return Count(game)
}

// Value returns a row's entry in a column of summary.csv. It is the zero Value
// where there is nothing to report.
func (r *Results) Value(row *Row, c experiment.Column) sim.Value {
	switch c.Stat {
	case experiment.SideName:
		return sim.TextValue(r.Experiment.SideName())
	case experiment.Games, experiment.Wins, experiment.Losses, experiment.Draws:
		return Count([...]int64{row.Games, row.Wins, row.Losses, row.Draws}[c.Stat-experiment.Games])
	case experiment.WinRate, experiment.WinRateLow, experiment.WinRateHigh:
		return Figure([...]float64{row.WinRate.Value, row.WinRate.Low, row.WinRate.High}[c.Stat-experiment.WinRate])
	case experiment.Score, experiment.ScoreLow, experiment.ScoreHigh:
		return Figure([...]float64{row.Score.Value, row.Score.Low, row.Score.High}[c.Stat-experiment.Score])
	case experiment.WinsOf:
		return Count(row.WinsOf[c.Index])
	case experiment.Ended:
		return Count(row.Ends[c.Index].Games)
	case experiment.FirstGame:
		return CountOrBlank(row.Ends[c.Index].First)
	}
	switch m := &row.Metrics[c.Index]; {
	case m.N == 0:
		return sim.Value{}
	case c.Stat == experiment.Mean:
		return Figure(m.Mean)
	case c.Stat == experiment.SD:
		return Figure(m.SD())
	case c.Stat == experiment.Min:
		return Figure(m.Min())
	case c.Stat == experiment.Median:
		return Figure(m.Median())
	case c.Stat == experiment.Max:
		return Figure(m.Max())
	case c.Stat == experiment.ShortestGame:
		return CountOrBlank(m.raw.MinGame)
	default:
		return CountOrBlank(m.raw.MaxGame)
	}
}

// SharedTarget returns the fair score, and whether all cells have that one. It
// may differ with the number of seats.
func (r *Results) SharedTarget() (target float64, shared bool) {
	e := r.Experiment
	target = e.Target(&e.Cells[0])
	return target, !slices.ContainsFunc(r.Rows, func(row *Row) bool { return e.Target(row.Cell) != target })
}

// Unfairness returns how far a row's score is from its target.
func (r *Results) Unfairness(row *Row) float64 {
	return math.Abs(row.Score.Value - r.Experiment.Target(row.Cell))
}
