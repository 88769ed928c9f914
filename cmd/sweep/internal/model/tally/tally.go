// Package tally sums up the results of games.
//
// Tallies hold only integers, so they merge exactly, in any order.
package tally

import (
	"cmp"

	"sweep/stats"
)

// A Tally sums up a set of games. The zero Tally holds none.
type Tally struct {
	// Games includes those that crashed, which no field but Crashes does.
	Games int64 `json:"games"`
	// Winners counts games by their set of winners, in which bit i is side i.
	// A draw that nobody won is counted as shared by all who played.
	Winners map[uint8]int64 `json:"winners"`
	// Ends is indexed by ending. It may stop short of those that never occurred.
	Ends    []End    `json:"ends"`
	Metrics []Metric `json:"metrics,omitempty"`
	// WonAt has, for each side, the lengths of the games that it won. It is
	// empty unless [Shape.WonAt] asked for it.
	WonAt []Histogram `json:"won_at,omitempty"`
	// WonBy counts wins by ending and then by side, in one list, which may stop short as Ends
	// does. It is empty where games have one way to end, and lacks those of older stores.
	WonBy []int64 `json:"won_by,omitempty"`
	// Deals is empty unless [Shape.Deals] asked for it, and lacks those of older stores.
	Deals Deals `json:"deals,omitzero"`
	// Teams says how Winners is to be read.
	Teams   Teams   `json:"teams,omitzero"`
	Crashes Crashes `json:"crashes,omitzero"`
	// Story is nil unless the games were explained.
	Story *Story `json:"story,omitempty"`
}

// Finished returns the number of games that did not crash.
func (t *Tally) Finished() int64 { return t.Games - t.Crashes.Games }

// An End counts the games that ended in one way.
type End struct {
	Games int64 `json:"games,omitempty"`
	First int64 `json:"first,omitempty"` // the lowest game number, or 0
}

func (e End) plus(other End) End {
	if other.Games > 0 && (e.Games == 0 || other.First < e.First) {
		return End{Games: e.Games + other.Games, First: other.First}
	}
	return End{Games: e.Games + other.Games, First: e.First}
}

// A Metric sums up one metric, in its smallest unit, over the games that had it.
type Metric struct {
	Moments
	Min int64
	Max int64
	// MinGame and MaxGame are the lowest-numbered games with those values. They
	// are kept for the game's length alone.
	MinGame int64
	MaxGame int64
	// Step is the greatest common divisor of the values. It keeps whole numbers
	// exact in a metric that has room for fractions.
	Step      int64
	Histogram Histogram
}

// Merge adds other's games, none of which may be in t already.
func (t *Tally) Merge(other *Tally) {
	t.Games += other.Games
	t.Crashes.merge(other.Crashes)
	t.Deals = t.Deals.plus(other.Deals)
	if other.Games > 0 {
		t.Teams = other.Teams
	}
	if t.Winners == nil {
		t.Winners = make(map[uint8]int64, len(other.Winners))
	}
	for set, n := range other.Winners {
		t.Winners[set] += n
	}
	t.Ends = grow(t.Ends, len(other.Ends))
	for i, theirs := range other.Ends {
		t.Ends[i] = t.Ends[i].plus(theirs)
	}
	t.Metrics = grow(t.Metrics, len(other.Metrics))
	for i := range other.Metrics {
		t.Metrics[i].merge(&other.Metrics[i])
	}
	if other.Story != nil {
		t.Story = cmp.Or(t.Story, &Story{})
		t.Story.Merge(other.Story)
	}
	t.WonBy = grow(t.WonBy, len(other.WonBy))
	for i, n := range other.WonBy {
		t.WonBy[i] += n
	}
	t.WonAt = grow(t.WonAt, len(other.WonAt))
	for i, h := range other.WonAt {
		t.WonAt[i] = t.WonAt[i].merge(h)
	}
}

// Absorb is [Tally.Merge] for a tally that nobody will use again, and so need not be copied.
func (t *Tally) Absorb(other *Tally) {
	if t.Games == 0 {
		*t = *other
		return
	}
	t.Merge(other)
}

func grow[T any](s []T, n int) []T { return append(s, make([]T, max(0, n-len(s)))...) }

func (m *Metric) merge(other *Metric) {
	if other.N == 0 {
		return
	}
	if m.N == 0 || other.Min < m.Min || other.Min == m.Min && other.MinGame < m.MinGame {
		m.Min, m.MinGame = other.Min, other.MinGame
	}
	if m.N == 0 || other.Max > m.Max || other.Max == m.Max && other.MaxGame < m.MaxGame {
		m.Max, m.MaxGame = other.Max, other.MaxGame
	}
	m.Moments.Merge(other.Moments)
	m.Step = gcd(m.Step, other.Step)
	m.Histogram = m.Histogram.merge(other.Histogram)
}

func gcd(a, b int64) int64 {
	for a != 0 {
		a, b = b%a, a
	}
	return max(b, -b)
}

// Narrow returns a bin cut down to the values that this metric can have in it.
func (m *Metric) Narrow(bin Bin) Bin {
	step := max(1, m.Step)
	bin.Low = m.Min + (max(bin.Low, m.Min)-m.Min+step-1)/step*step
	bin.High = m.Min + (min(bin.High, m.Max)-m.Min)/step*step
	return bin
}

// Median returns the middle value, or the mean of the middle two. It is exact
// where the histogram is, and within 0.4% elsewhere.
func (m *Metric) Median() float64 {
	if m.N == 0 {
		return 0
	}
	bins, passed := binReader{rest: m.Histogram, last: lastBin}, int64(0)
	at := func(rank int64) float64 { // ranks must not fall
		for passed < rank {
			if !bins.next() {
				return 0
			}
			passed += bins.count
		}
		low, high := binRange(bins.bin)
		bin := m.Narrow(Bin{Low: low, High: high})
		return (float64(bin.Low) + float64(bin.High)) / 2
	}
	return (at((m.N+1)/2) + at(m.N/2+1)) / 2
}

// Record returns a side's results. A game that others shared is its loss.
func (t *Tally) Record(side int) (wins, losses, draws int64) {
	for set, n := range t.Winners {
		switch {
		case t.Teams.Won(set, side):
			wins += n
		case set&t.Teams.Of(side) == 0:
			losses += n
		default:
			draws += n
		}
	}
	return wins, losses, draws
}

// WinsByEnd returns a side's wins for each of a game's endings, or nil if WonBy lacks any.
func (t *Tally) WinsByEnd(side, sides, ends int) []int64 {
	byEnd := make([]int64, ends)
	missing, _, _ := t.Record(side)
	for end := range min(ends, len(t.WonBy)/sides) {
		byEnd[end] = t.WonBy[end*sides+side]
		missing -= byEnd[end]
	}
	if missing != 0 {
		return nil
	}
	return byEnd
}

// Score describes a side's scores in the games that finished: 1 for a win, shared
// equally in a draw.
func (t *Tally) Score(side int) stats.Sample {
	var sum, squares int64 // 840² × 10¹² games fits
	for set, n := range t.Winners {
		p := t.Teams.Points(set, side)
		sum += p * n
		squares += p * p * n
	}
	return wholeSample(t.Finished(), sum, squares, WinPoints)
}
