package tally

import (
	"math"
	"math/bits"
)

// Paired describes one number from each deal of a block, such as the difference
// between two agents. Its Moments leave out the deals that have none.
type Paired struct {
	Moments
	Signs Signs `json:"signs,omitzero"`
	// List has every deal's number, if that was asked for.
	List *List `json:"list,omitempty"`
}

// Void stands for the number of a deal that has none.
const Void = math.MinInt64

// Signs counts the numbers above, at and below zero. Format 1 has none.
type Signs struct {
	Above int64 `json:"above,omitempty"`
	Zero  int64 `json:"zero,omitempty"`
	Below int64 `json:"below,omitempty"`
}

// Count returns how many numbers there are.
func (s Signs) Count() int64 { return s.Above + s.Zero + s.Below }

// Merge adds other's numbers.
func (s *Signs) Merge(other Signs) {
	s.Above += other.Above
	s.Zero += other.Zero
	s.Below += other.Below
}

// Differences describes a less b, over the deals in which neither is [Void].
func Differences(a, b []int64) Paired {
	var sums Sums
	var signs Signs
	for deal := range a {
		if a[deal] == Void || b[deal] == Void {
			continue
		}
		difference := a[deal] - b[deal]
		sums.Add(difference)
		if difference > 0 {
			signs.Above++
		}
		if difference < 0 {
			signs.Below++
		}
	}
	moments := sums.Moments()
	signs.Zero = moments.N - signs.Above - signs.Below
	return Paired{Moments: moments, Signs: signs}
}

// A List holds numbers of which few are distinct. Wins and losses take a bit each.
type List struct {
	Distinct []int64 `json:"distinct"`
	// Packed has each number's index in Distinct, in as few bits as hold any index,
	// the lowest bit first.
	Packed []byte `json:"packed,omitempty"`
}

// NewList packs some numbers.
func NewList(numbers []int64) *List {
	l, indexOf := &List{}, map[int64]int{}
	indexes := make([]int, len(numbers))
	for i, number := range numbers {
		index, seen := indexOf[number]
		if !seen {
			index = len(l.Distinct)
			indexOf[number] = index
			l.Distinct = append(l.Distinct, number)
		}
		indexes[i] = index
	}
	width := l.width()
	l.Packed = make([]byte, (len(numbers)*width+7)/8)
	for i, index := range indexes {
		for bit := range width {
			at := i*width + bit
			l.Packed[at/8] |= byte(index>>bit&1) << (at % 8)
		}
	}
	return l
}

func (l *List) width() int { return bits.Len(uint(max(1, len(l.Distinct)) - 1)) }

// Holds reports whether the list is a sound one of n numbers.
func (l *List) Holds(n int64) bool {
	if l == nil || n > MaxCount || int64(len(l.Packed)) != (n*int64(l.width())+7)/8 {
		return false
	}
	for i := range int(n) {
		if l.index(i) >= len(l.Distinct) {
			return false
		}
	}
	return true
}

// Unpack fills numbers from a list that holds that many.
func (l *List) Unpack(numbers []int64) {
	for i := range numbers {
		numbers[i] = l.Distinct[l.index(i)]
	}
}

// index returns where in Distinct the ith number is.
func (l *List) index(i int) (index int) {
	width := l.width()
	for bit := range width {
		at := i*width + bit
		index |= int(l.Packed[at/8]>>(at%8)&1) << bit
	}
	return index
}
