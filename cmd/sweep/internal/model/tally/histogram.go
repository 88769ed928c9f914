package tally

import (
	"encoding/binary"
	"iter"
	"math/bits"
)

// A Histogram counts values in fixed bins. Each whole number within ±1023 has
// its own; beyond that each doubling is cut into 128, so that no bin is wider
// than 1% of its values.
//
// It is packed, since a run keeps one for every metric of every cell: for each
// bin that is not empty, in order, a signed varint step from the bin before
// (from 0 at first) and an unsigned varint count. It is never changed in place.
type Histogram []byte

// A Bin counts the values from Low to High, both included.
type Bin struct{ Low, High, Games int64 }

const (
	exactBits = 10
	exactBins = 1 << exactBits
	fineBits  = 7
	lastBin   = exactBins + (53-exactBits)<<fineBits // the bin of MaxValue
)

// binOf returns a bin's number. Negative values mirror the positive ones.
func binOf(v int64) int {
	switch {
	case v < 0:
		return -binOf(-v)
	case v < exactBins:
		return int(v)
	}
	octave := bits.Len64(uint64(v)) - 1
	return exactBins + (octave-exactBits)<<fineBits + int(v>>(octave-fineBits))&(1<<fineBits-1)
}

func binRange(bin int) (low, high int64) {
	switch {
	case bin < 0:
		low, high = binRange(-bin)
		return -high, -low
	case bin < exactBins:
		return int64(bin), int64(bin)
	}
	shift := (bin-exactBins)>>fineBits + exactBits - fineBits
	low = int64(1<<fineBits+bin&(1<<fineBits-1)) << shift
	return low, low + 1<<shift - 1
}

// Bins yields the bins that are not empty, lowest first.
func (h Histogram) Bins() iter.Seq[Bin] {
	return func(yield func(Bin) bool) {
		for r := (binReader{rest: h, last: lastBin}); r.next(); {
			low, high := binRange(r.bin)
			if !yield(Bin{low, high, r.count}) {
				return
			}
		}
	}
}

func (h Histogram) merge(other Histogram) Histogram { return mergeBins(h, other, lastBin) }

// mergeBins adds up two packed lists, whose bins go no further from 0 than last.
func mergeBins(h, other []byte, last int) []byte {
	if len(h) == 0 {
		return other
	}
	w := binWriter{out: make(Histogram, 0, max(len(h), len(other))+8)}
	a, b := binReader{rest: h, last: last}, binReader{rest: other, last: last}
	for moreA, moreB := a.next(), b.next(); moreA || moreB; {
		switch {
		case !moreB || moreA && a.bin < b.bin:
			w.add(a.bin, a.count)
			moreA = a.next()
		case !moreA || b.bin < a.bin:
			w.add(b.bin, b.count)
			moreB = b.next()
		default:
			w.add(a.bin, a.count+b.count)
			moreA, moreB = a.next(), b.next()
		}
	}
	return w.out
}

type binWriter struct {
	out  Histogram
	last int
}

func (w *binWriter) add(bin int, count int64) {
	w.out = binary.AppendUvarint(binary.AppendVarint(w.out, int64(bin-w.last)), uint64(count))
	w.last = bin
}

type binReader struct {
	rest  Histogram
	last  int // the furthest bin from 0
	bin   int
	count int64
}

// next reports false at the end, and at bytes that are not a bin.
func (r *binReader) next() bool {
	step, n := binary.Varint(r.rest)
	if n <= 0 {
		return false
	}
	count, m := binary.Uvarint(r.rest[n:])
	r.bin += int(step)
	if m <= 0 || r.bin < -r.last || r.bin > r.last {
		return false
	}
	r.rest, r.count = r.rest[n+m:], int64(count)
	return true
}
