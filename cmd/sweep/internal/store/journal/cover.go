package journal

import (
	"cmp"
	"slices"
	"sort"

	"sweep/cmd/sweep/internal/model/tally"
)

// Reuse says which records will do, beyond clean ones by the current code.
type Reuse struct {
	Stale bool // those played by other code
	Retry bool // those in which a bot timed out or crashed
}

// Cover picks entries that lie within span, do not overlap, and hold as many
// games as possible; tallies cannot be cut, so the rest is returned as gaps.
// Between equals it prefers the current code, then no retry, then the newer.
func Cover(entries []Entry, code Code, span tally.Span, reuse Reuse) (cover []Entry, gaps []tally.Span) {
	var usable []Entry
	for _, e := range entries {
		isInside := e.After >= span.After && e.Last <= span.Last && e.Len() > 0
		if isInside && (reuse.Stale || code.Played(e)) && (reuse.Retry || !e.Retry) {
			usable = append(usable, e)
		}
	}
	slices.SortStableFunc(usable, func(a, b Entry) int { return cmp.Compare(a.Last, b.Last) })

	// Weighted interval scheduling: best[i] is the most that the first i can hold.
	// A worth is compared in order: all games, those by the current code, those with no
	// retry, and games weighted by the number of their journal.
	type worth [4]int64
	best := make([]worth, len(usable)+1)
	before := make([]int, len(usable)) // how many end before each starts; -1 if it is not worth taking
	for i, e := range usable {
		before[i] = sort.Search(i, func(j int) bool { return usable[j].Last > e.After })
		with := best[before[i]]
		for rank, counts := range [...]bool{true, code.Played(e), !e.Retry} {
			if counts {
				with[rank] += e.Len()
			}
		}
		with[3] += e.Len() * int64(e.Journal())
		best[i+1] = with
		if slices.Compare(with[:], best[i][:]) < 0 {
			best[i+1] = best[i]
			before[i] = -1
		}
	}
	for i := len(usable) - 1; i >= 0; i-- {
		if before[i] >= 0 {
			cover = append(cover, usable[i])
			i = before[i] // the loop then steps to the last that ends before it
		}
	}
	slices.Reverse(cover)

	at := span.After
	for _, e := range cover {
		if at < e.After {
			gaps = append(gaps, tally.Span{After: at, Last: e.After})
		}
		at = e.Last
	}
	if at < span.Last {
		gaps = append(gaps, tally.Span{After: at, Last: span.Last})
	}
	return cover, gaps
}

// Stale counts the games of a span that only other code has played. It leaves out a
// key whose games were set aside, since those are why it has gaps.
func Stale(entries []Entry, code Code, span tally.Span) (games int64) {
	isStale := func(e Entry) bool { return !code.Played(e) }
	isAside := func(e Entry) bool { return code.Names(e) && inAny(code.Aside, e.Journal()) }
	if !slices.ContainsFunc(entries, isStale) || slices.ContainsFunc(entries, isAside) {
		return 0
	}
	_, gaps := Cover(entries, code, span, Reuse{Retry: true})
	for _, gap := range gaps {
		stale, _ := Cover(entries, code, gap, Reuse{Stale: true, Retry: true})
		for _, entry := range stale {
			games += entry.Len()
		}
	}
	return games
}
