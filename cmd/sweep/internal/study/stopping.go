package study

import (
	"iter"

	"sweep/cmd/sweep/internal/store"
	"sweep/stats"
)

// A Stopping is a way to stop play once a question is answered: the counts of games
// at which to look, and bounds that hold at all of those looks at once.
type Stopping int

const (
	// Early first looks after 20 games, and has bounds that can decide by then. Its
	// looks include all of those of Late, so the two share stored blocks.
	Early Stopping = iota
	// Late first looks after 1,000 games.
	Late
)

// earlyLooks are few, since each costs a record for every matchup and pair.
var earlyLooks = []int64{20, 50, 100, 200, 500}

// Stopping returns the way of a study whose method 1 was [Late].
func (q *Question) Stopping() Stopping {
	if q.Method == 1 {
		return Late
	}
	return Early
}

// NextLook returns the first look after a number of games.
func (s Stopping) NextLook(games int64) int64 {
	if s == Early {
		for _, look := range earlyLooks {
			if look > games {
				return look
			}
		}
	}
	return stats.NextLook(games)
}

// Looks yields the spans between one look and the next, up to a cap.
func (s Stopping) Looks(limit int64) iter.Seq[store.Span] {
	return func(yield func(store.Span) bool) {
		for after := int64(0); after < limit; {
			last := min(limit, s.NextLook(after))
			if !yield(store.Span{After: after, Last: last}) {
				return
			}
			after = last
		}
	}
}

// Bounds returns the mean of values that lie from low to high. The chance that its
// bounds miss the true mean at any look is at most alpha.
func (s Stopping) Bounds(sample stats.Sample, low, high, alpha float64) stats.Interval {
	if s == Late {
		return stats.Sequence(sample, high-low, alpha).Clip(low, high)
	}
	return stats.Bounded(sample, low, high, alpha)
}
