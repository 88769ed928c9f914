// Package bins cuts a metric's range into the bars of a histogram, for the charts and
// the page alike.
package bins

import (
	"math"

	"sweep/cmd/sweep/internal/model/summary"
)

// Bins are equally wide, and each holds the same number of possible values. Only a bin
// at an end can be narrower, since none reaches past the values that were seen.
type Bins struct {
	N int
	// Fine says that a bin holds so many values that it is best named by its edges. It
	// then has its lower edge but not its upper, unless it is the last.
	Fine bool
	// Step is the spacing of the values.
	Step float64
	// These are whole numbers of steps: the least and the greatest value, where the
	// first bin would start if it were whole, and a bin's width.
	low, high, first, width float64
}

// fineWidth is the fewest values in a bin that is Fine.
const fineWidth = 100

// Most returns how many bins so many games can fill, up to a limit.
func Most(games int64, limit int) int { return max(12, min(limit, int(2*math.Sqrt(float64(games))))) }

// Of returns about the most bins, or fewer, that cover a metric in some cells. Each cell
// must have a value. The unit is [summary.Unit].
func Of(cells []*summary.Metric, unit float64, most int) Bins {
	low, high := math.Inf(1), math.Inf(-1)
	var stored []summary.Bin
	var divisor int64 // of all values, in the metric's smallest unit
	for _, m := range cells {
		low, high = min(low, m.Min()), max(high, m.Max())
		stored = append(stored, m.Bins()...)
		for other := int64(math.Round(m.Step() * unit)); other != 0; {
			divisor, other = other, divisor%other
		}
	}
	b := cut(stored, low, high, float64(max(1, divisor))/unit, most)
	if b.Fine {
		return cut(stored, low, high, 1/unit, most) // so that the edges are round
	}
	return b
}

func cut(stored []summary.Bin, low, high, step float64, most int) Bins {
	b := Bins{Step: step}
	b.low, b.high = b.steps(low), b.steps(high)
	values := b.high - b.low + 1
	// No bin is narrower than a stored one, which would leave gaps that the games do not have.
	least := values / float64(most)
	for _, bin := range stored {
		least = max(least, b.steps(bin.High)-b.steps(bin.Low)+1)
	}
	b.width = roundWidth(least)
	if b.width >= fineWidth {
		b.Fine, b.first = true, math.Floor(b.low/b.width)*b.width
		b.N = max(1, int(math.Ceil((b.high-b.first)/b.width)))
		return b
	}
	// A narrow bin has few games, and looks like a fall. So it goes at the quieter end.
	b.N, b.first = int(math.Ceil(values/b.width)), b.low
	if b.busierAtTheTop(stored) {
		b.first = b.high + 1 - float64(b.N)*b.width
	}
	return b
}

func (b Bins) steps(x float64) float64 { return math.Round(x / b.Step) }

func (b Bins) busierAtTheTop(stored []summary.Bin) bool {
	var bottom, top int64
	for _, bin := range stored {
		if b.steps(bin.Low) < b.low+b.width {
			bottom += bin.Games
		}
		if b.steps(bin.High) > b.high-b.width {
			top += bin.Games
		}
	}
	return top > bottom
}

// roundWidth returns the first of 1, 2, 3, 5, 10, 20 and so on that reaches least.
func roundWidth(least float64) float64 {
	for power := 1.0; ; power *= 10 {
		for _, digit := range [...]float64{1, 2, 3, 5} {
			if digit*power >= least {
				return digit * power
			}
		}
	}
}

// Width returns that of a whole bin.
func (b Bins) Width() float64 { return b.width * b.Step }

// start is [Bins.Start] in steps.
func (b Bins) start(i int) float64 {
	if i == b.N {
		return b.high + 1
	}
	return max(b.low, b.first+float64(i)*b.width)
}

// Start returns the least value in a bin.
func (b Bins) Start(i int) float64 { return b.start(i) * b.Step }

// Last returns the greatest value in a bin.
func (b Bins) Last(i int) float64 { return (b.start(i+1) - 1) * b.Step }

// Edge returns where to draw the start of a bin, or for N the end of the last: half a
// step below its least value.
func (b Bins) Edge(i int) float64 { return (b.start(i) - 0.5) * b.Step }

// Count returns the games in each bin. A stored bin that straddles an edge is shared
// out in proportion.
func (b Bins) Count(stored []summary.Bin) []int64 {
	index := func(x float64) int { return max(0, min(b.N-1, int((x-b.first)/b.width))) }
	games := make([]int64, b.N)
	for _, bin := range stored {
		low, high := b.steps(bin.Low), b.steps(bin.High)
		var given int64
		for i := index(low); i < index(high); i++ {
			below := int64(math.Round(float64(bin.Games) * (b.start(i+1) - low) / (high - low + 1)))
			games[i] += below - given
			given = below
		}
		games[index(high)] += bin.Games - given
	}
	return games
}
