package tally

import (
	"math"
	"slices"

	"sweep/sim"
)

// A Shape says what a [Counter] keeps.
type Shape struct {
	Sides, Ends, Metrics int
	Length               int  // the metric that measures a game's length, or -1
	WonAt                bool // whether to keep Tally.WonAt, which needs a Length
	Deals                bool // whether to keep Tally.Deals
	Teams                Teams
}

// A Counter builds the tally of a block of games, without allocating for a
// game. Games must come in rising order, and within [MaxCount] and [MaxValue].
type Counter struct {
	shape    Shape
	games    int64
	results  []int64 // by ending, and then by set of winners
	ends     []End
	metrics  []metricCounter
	wonAt    []metricCounter
	min, max extreme
	crashes  Crashes
	deals    Deals
}

type extreme struct{ value, game int64 }

// NewCounter returns an empty Counter.
func NewCounter(shape Shape) *Counter {
	c := &Counter{shape: shape, ends: make([]End, shape.Ends), metrics: make([]metricCounter, shape.Metrics)}
	c.results = make([]int64, shape.Ends<<shape.Sides)
	if shape.WonAt {
		c.wonAt = make([]metricCounter, shape.Sides)
	}
	c.deals.Bits = make([]byte, 0, MaxDealBytes)
	c.reset()
	return c
}

func (c *Counter) reset() {
	c.games = 0
	c.min, c.max = extreme{value: math.MaxInt64}, extreme{value: math.MinInt64}
	clear(c.results)
	clear(c.ends)
	c.crashes = Crashes{}
	c.deals = Deals{Bits: c.deals.Bits[:0]}
}

// Add counts a game. Its metrics are nil if it was not played to its end, and any
// of them may be [sim.Null].
func (c *Counter) Add(game int64, winners uint8, end int, metrics []int64) {
	c.count(game, winners)
	c.results[end<<c.shape.Sides+int(winners)]++
	if e := &c.ends[end]; e.Games == 0 {
		*e = End{Games: 1, First: game}
	} else {
		e.Games++
	}
	for i, v := range metrics {
		c.metrics[i].add(v)
	}
	if c.shape.Length < 0 || metrics == nil {
		return
	}
	length := metrics[c.shape.Length]
	if length == sim.Null {
		return
	}
	if length < c.min.value {
		c.min = extreme{length, game}
	}
	if length > c.max.value {
		c.max = extreme{length, game}
	}
	for side := range c.wonAt {
		if c.shape.Teams.Won(winners, side) {
			c.wonAt[side].add(length)
		}
	}
}

func (c *Counter) count(game int64, winners uint8) {
	c.games++
	if c.shape.Deals {
		c.deals.add(game, winners, dealWidth(c.shape.Sides))
	}
}

// AddCrash counts a game that had no result.
func (c *Counter) AddCrash(game int64, cause string) {
	c.count(game, 0)
	c.crashes.Games++
	if c.crashes.Games == 1 {
		c.crashes.Cause = cause
	}
	if c.crashes.Games <= MaxCrashNumbers {
		c.crashes.Numbers = append(c.crashes.Numbers, game)
	}
}

// Take returns the tally of the games added, and empties the Counter.
func (c *Counter) Take() *Tally {
	t := &Tally{Games: c.games, Winners: map[uint8]int64{}, Metrics: make([]Metric, len(c.metrics))}
	t.Teams, t.Crashes = c.shape.Teams, c.crashes
	if c.deals.Games > 0 {
		t.Deals = c.deals
		t.Deals.Bits = slices.Clone(c.deals.Bits)
	}
	used := len(c.ends)
	for used > 0 && c.ends[used-1].Games == 0 {
		used--
	}
	t.Ends = append(t.Ends, c.ends[:used]...)
	c.takeResults(t)
	for i := range c.metrics {
		t.Metrics[i] = c.metrics[i].take()
	}
	if i := c.shape.Length; i >= 0 {
		t.Metrics[i].MinGame, t.Metrics[i].MaxGame = c.min.game, c.max.game
	}
	for i := range c.wonAt {
		t.WonAt = append(t.WonAt, c.wonAt[i].take().Histogram)
	}
	c.reset()
	return t
}

// takeResults fills in Winners and WonBy, for a tally that has its Ends.
func (c *Counter) takeResults(t *Tally) {
	sides := c.shape.Sides
	t.WonBy = make([]int64, len(t.Ends)*sides)
	for i, n := range c.results[:len(t.Ends)<<sides] {
		if n == 0 {
			continue
		}
		end, set := i>>sides, uint8(i%(1<<sides))
		t.Winners[set] += n
		for side := range sides {
			if c.shape.Teams.Won(set, side) {
				t.WonBy[end*sides+side] += n
			}
		}
	}
	if c.shape.Ends == 1 || len(t.WonBy) == 0 {
		t.WonBy = nil
	}
}

// smallValues takes in most counts, and percentages with two decimals.
const smallValues = 1 << 14

// A metricCounter costs one increment for a small value, since the sums, bins
// and extremes of those can be read off their counts afterwards.
type metricCounter struct {
	ceiling int64 // no small value is above it

	// These are for all other values.
	bins     *[2*lastBin + 1]uint32 // made on first use; bin 0 is in the middle
	sums     Sums
	min, max int64
	step     int64

	small [smallValues]uint32
}

func (m *metricCounter) add(v int64) {
	if uint64(v) < smallValues {
		m.small[v]++
		m.ceiling |= v
	} else {
		m.addLarge(v)
	}
}

func (m *metricCounter) addLarge(v int64) {
	if v == sim.Null {
		return
	}
	if m.bins == nil {
		m.bins = new([2*lastBin + 1]uint32)
	}
	if m.sums.n == 0 {
		m.min, m.max, m.step = v, v, 0
	}
	if m.step != 1 {
		m.step = gcd(m.step, v)
	}
	m.min, m.max = min(m.min, v), max(m.max, v)
	m.bins[lastBin+binOf(v)]++
	m.sums.Add(v)
}

func (m *metricCounter) take() Metric {
	all := m.takeSmall()
	if m.sums.n == 0 {
		return all
	}
	var w binWriter
	for bin, last := binOf(m.min), binOf(m.max); bin <= last; bin++ {
		if n := &m.bins[lastBin+bin]; *n > 0 {
			w.add(bin, int64(*n))
			*n = 0
		}
	}
	all.merge(&Metric{Moments: m.sums.Moments(), Min: m.min, Max: m.max, Step: m.step, Histogram: w.out})
	m.sums = Sums{}
	return all
}

func (m *metricCounter) takeSmall() (small Metric) {
	var w binWriter
	var sum, squares, inBin int64
	counts := m.small[:m.ceiling+1]
	for i, count := range counts {
		if count == 0 {
			continue
		}
		v, n := int64(i), int64(count)
		if small.N == 0 {
			small.Min = v
		} else if binOf(v) != binOf(small.Max) {
			w.add(binOf(small.Max), inBin)
			inBin = 0
		}
		if small.Step != 1 {
			small.Step = gcd(small.Step, v)
		}
		small.N += n
		small.Max = v
		inBin += n
		sum += n * v
		squares += n * v * v
	}
	if small.N > 0 {
		w.add(binOf(small.Max), inBin)
	}
	clear(counts)
	m.ceiling = 0
	small.Moments, small.Histogram = wholeMoments(small.N, sum, squares), w.out
	return small
}
