package tally

import (
	"iter"
	"math/bits"
	"slices"
)

// MaxDealBytes is the most room that [Deals] take: 4,096 deals of two sides, 2,048 of up to
// four, and 1,024 of more.
const MaxDealBytes = 1024

// Deals says who won each of a scenario's first games, so that two runs can be compared deal
// by deal. Each game has a fixed place, so blocks merge in any order.
type Deals struct {
	// Games counts those that it has, and Last is the highest of their numbers.
	Games int64 `json:"games"`
	Last  int64 `json:"last"`
	// Bits has each game's set of winners, the lowest bit first, less the Skipped bytes of
	// earlier games. A crash has no winners. It is never changed in place.
	Skipped int    `json:"skipped"`
	Bits    []byte `json:"bits"`
}

// dealWidth returns the bits that a game takes. It divides a byte.
func dealWidth(sides int) int64 { return 1 << bits.Len(uint(sides-1)) }

// add takes games in rising order, and passes over those for which there is no room.
func (d *Deals) add(game int64, winners uint8, width int64) {
	bit := (game - 1) * width
	if bit >= 8*MaxDealBytes {
		return
	}
	if d.Games == 0 {
		d.Skipped = int(bit / 8)
	}
	at := int(bit/8) - d.Skipped
	for len(d.Bits) <= at {
		d.Bits = append(d.Bits, 0)
	}
	d.Bits[at] |= winners << (bit % 8)
	d.Games++
	d.Last = game
}

func (d Deals) plus(other Deals) Deals {
	if other.Games == 0 {
		return d
	}
	if d.Games == 0 {
		return other
	}
	sum := Deals{Games: d.Games + other.Games, Last: max(d.Last, other.Last), Skipped: min(d.Skipped, other.Skipped)}
	sum.Bits = make([]byte, max(d.Skipped+len(d.Bits), other.Skipped+len(other.Bits))-sum.Skipped)
	copy(sum.Bits[d.Skipped-sum.Skipped:], d.Bits)
	for i, b := range other.Bits {
		sum.Bits[other.Skipped-sum.Skipped+i] |= b
	}
	return sum
}

// First returns as many of the deals as fit in some bytes. It returns none unless they run from
// the first game with no gap, as those of a stopped run or an older store may not.
func (d Deals) First(bytes, sides int) Deals {
	if d.Games != d.Last {
		return Deals{}
	}
	if len(d.Bits) <= bytes {
		return d
	}
	games := int64(8*bytes) / dealWidth(sides)
	return Deals{Games: games, Last: games, Bits: slices.Clone(d.Bits[:bytes])}
}

// Winners yields each game's index and its set of winners, for deals from [Deals.First].
func (d Deals) Winners(sides int) iter.Seq2[int64, uint8] {
	width := dealWidth(sides)
	return func(yield func(int64, uint8) bool) {
		for i := range min(d.Games, 8*int64(len(d.Bits))/width) {
			if !yield(i, d.Bits[i*width/8]>>(i*width%8)&(1<<width-1)) {
				return
			}
		}
	}
}

func (d Deals) fit(span Span) bool {
	hasRoom := isCount(d.Skipped, MaxDealBytes-len(d.Bits))
	return hasRoom && (d.Games == 0 || span.Has(d.Last) && d.Games == d.Last-span.After)
}
