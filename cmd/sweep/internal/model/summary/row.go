package summary

import (
	"math"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/sim"
	"sweep/stats"
)

// A Row is what remains of a cell once its games are played. Wins, losses, draws
// and score are those of the experiment's side.
type Row struct {
	Index               int // into Experiment.Cells
	Cell                *experiment.Cell
	Games               int64 // with those that crashed
	Finished            int64 // the others, of which every rate is a share
	Crashes             tally.Crashes
	Wins, Losses, Draws int64
	WinRate, Score      stats.Interval
	WinsOf              []int64     // by side
	Ends                []tally.End // by end
	Metrics             []Metric
	// Stale says that other code than the experiment's played some of the games.
	Stale bool
	// Scores describes the side's score in each game.
	Scores stats.Sample
	// ScoreOf is the same for every side.
	ScoreOf []stats.Sample
	// Deals has who won each of the first games, or none.
	Deals tally.Deals

	wonAt     tally.Histogram
	crashEnd  int
	noWinners bool
	perDeal   float64 // the games that share each deal, or 0
}

// A Metric describes one metric in a cell, in the units that users see. Its N
// leaves out the games that had no value for it, and may be 0.
type Metric struct {
	stats.Sample
	// Range is its declared limits, if it has any.
	Range experiment.Range
	unit  float64

	// These are those of the tally.Metric, in its smallest unit.
	least, greatest, step int64
	minGame, maxGame      int64
	median                float64
	histogram             tally.Histogram
}

// A Bin counts the games with a value from Low to High, both included.
type Bin struct {
	Low, High float64
	Games     int64
}

// Min returns the least value.
func (m *Metric) Min() float64 { return float64(m.least) / m.unit }

// Max returns the greatest value.
func (m *Metric) Max() float64 { return float64(m.greatest) / m.unit }

// Median returns the middle value.
func (m *Metric) Median() float64 { return m.median / m.unit }

// Step returns the spacing of the values, such as 1 if all are whole, or 0 if
// all are 0.
func (m *Metric) Step() float64 { return float64(m.step) / m.unit }

// Bins returns the bins that are not empty, lowest first.
func (m *Metric) Bins() []Bin { return m.bins(m.histogram) }

func (m *Metric) bins(h tally.Histogram) (bins []Bin) {
	values := tally.Metric{Min: m.least, Max: m.greatest, Step: m.step}
	for bin := range h.Bins() {
		bin = values.Narrow(bin)
		bins = append(bins, Bin{float64(bin.Low) / m.unit, float64(bin.High) / m.unit, bin.Games})
	}
	return bins
}

// WonAt returns the lengths of the games that the side won in a row's cell, for
// a game that has a chart of kind sim.WonBy.
func (s *Summary) WonAt(row *Row) []Bin {
	game := &s.Experiment.Game
	return row.Metrics[game.MetricIndex(game.Length)].bins(row.wonAt)
}

// Unit returns how many of a metric's smallest unit make one.
func Unit(m sim.Metric) float64 { return math.Pow10(m.Decimals) }

// SetRow reduces a cell's tally. Jobs may call it at once for different cells.
func (s *Summary) SetRow(cell int, t *tally.Tally, stale bool) *Row {
	if t.Games == 0 {
		return nil
	}
	row := NewRow(s.Experiment, &s.Experiment.Cells[cell], t)
	row.Index = cell
	row.Stale = stale
	s.byCell[cell] = row
	return row
}

// dealBytes is the room that the Deals of all of an experiment's rows share.
const dealBytes = 16 << 20

// NewRow reduces a tally to a row that belongs to no Summary.
func NewRow(e *experiment.Experiment, cell *experiment.Cell, t *tally.Tally) *Row {
	row := blankRow(e, cell)
	row.Games = t.Games
	row.Crashes = t.Crashes
	row.Deals = t.Deals.First(dealBytes/max(1, len(e.Cells)), len(e.Game.Sides))
	row.Scores = t.Score(e.Side)
	row.Wins, row.Losses, row.Draws = t.Record(e.Side)
	for side := range e.Game.Sides {
		// An empty seat has no part in its team's results.
		if e.Agent(cell, side).Empty() {
			row.ScoreOf[side].N = t.Finished()
			continue
		}
		row.WinsOf[side], _, _ = t.Record(side)
		row.ScoreOf[side] = t.Score(side)
	}
	copy(row.Ends, t.Ends)
	if e.CountCrashes {
		row.Ends[e.CrashEnd()] = t.Crashes.End()
	}
	if e.Side < len(t.WonAt) {
		row.wonAt = t.WonAt[e.Side]
	}
	for i := range min(len(row.Metrics), len(t.Metrics)) {
		raw := &t.Metrics[i]
		row.Metrics[i] = Metric{
			Sample: raw.Sample(Unit(e.Game.Metrics[i])), median: raw.Median(), histogram: raw.Histogram,
			least: raw.Min, greatest: raw.Max, step: raw.Step, minGame: raw.MinGame, maxGame: raw.MaxGame,
		}
	}
	for i, limits := range e.Limits(cell) {
		row.Metrics[i].Range = limits
	}
	row.derive(e)
	return row
}

func blankRow(e *experiment.Experiment, cell *experiment.Cell) *Row {
	return &Row{
		Cell: cell, WinsOf: make([]int64, len(e.Game.Sides)), ScoreOf: make([]stats.Sample, len(e.Game.Sides)),
		Ends: make([]tally.End, len(e.Game.Ends)), Metrics: make([]Metric, len(e.Game.Metrics)),
		crashEnd: e.CrashEnd(), noWinners: e.Game.NoWinners, perDeal: e.Deals.InCell,
	}
}

// derive fills in what follows from the row's counts and the experiment.
func (row *Row) derive(e *experiment.Experiment) {
	row.Finished = row.Games - row.Crashes.Games
	row.WinRate = share(row.Wins, row.Finished, row.perDeal, e.Confidence)
	row.Score = stats.ScoreInterval(row.Scores.PerDeal(row.perDeal), e.Confidence)
	for i, declared := range e.Game.Metrics {
		row.Metrics[i].unit = Unit(declared)
	}
}

// HasScore reports whether the row's wins and scores mean anything. They do not if
// nobody wins the game, or if every game crashed.
func (row *Row) HasScore() bool { return !row.noWinners && row.Finished > 0 }

// Interval returns a figure with its interval at the experiment's confidence. It
// reports false if no game had that figure.
func (s *Summary) Interval(row *Row, m experiment.Measure) (stats.Interval, bool) {
	in, ok := row.Measure(m, s.Experiment.Confidence)
	if ok && m.Stat == experiment.Mean {
		in = in.Clip(row.Metrics[m.Index].possible())
	}
	return in, ok
}

// possible returns what a metric's mean can be: anything within its limits. Without
// those, a metric that has never been negative is taken to be a count or a size.
func (m *Metric) possible() (low, high float64) {
	switch {
	case m.Range.Strict:
		return min(m.Range.Low, m.Min()), max(m.Range.High, m.Max())
	case m.Min() >= 0:
		return 0, math.Inf(1)
	}
	return math.Inf(-1), math.Inf(1)
}

// SideScore is [Summary.Interval] for the score of any side.
func (s *Summary) SideScore(row *Row, side int) (stats.Interval, bool) {
	seated := !s.Experiment.Agent(row.Cell, side).Empty()
	return stats.ScoreInterval(row.ScoreOf[side].PerDeal(row.perDeal), s.Experiment.Confidence), seated && row.HasScore()
}

// Measure is [Summary.Interval] at any confidence, with a mean's bounds left unclipped.
func (row *Row) Measure(m experiment.Measure, confidence float64) (stats.Interval, bool) {
	switch {
	case m.Stat == experiment.WinRate:
		return share(row.Wins, row.Finished, row.perDeal, confidence), row.HasScore()
	case row.countsCrashes(m):
		return share(row.Crashes.Games, row.Games, row.perDeal, confidence), true
	case m.Stat == experiment.Ended:
		return share(row.Ends[m.Index].Games, row.Finished, row.perDeal, confidence), row.Finished > 0
	case m.Stat == experiment.Mean:
		sample := row.Metrics[m.Index].Sample.PerDeal(row.perDeal)
		return stats.MeanInterval(sample, confidence), sample.N > 0
	case m.Stat == experiment.Percentile:
		if row.Metrics[m.Index].N == 0 {
			return stats.Interval{}, false
		}
		return row.Metrics[m.Index].Percentile(float64(m.Percent), confidence)
	}
	return stats.ScoreInterval(row.Scores.PerDeal(row.perDeal), confidence), row.HasScore()
}
