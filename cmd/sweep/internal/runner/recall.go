package runner

import (
	"fmt"

	"sweep/cmd/sweep/internal/engine"
	"sweep/cmd/sweep/internal/store"
	"sweep/cmd/sweep/internal/tally"
)

// recall adds what the store has to totals, and returns the gaps in each record.
func (r *Runner) recall(n *Need, labels []label, totals *Totals) ([][]store.Span, error) {
	gaps := make([][]store.Span, len(labels))
	var covered []store.Span // the games of earlier commands, a span for each block
	var matchups []int       // whose they are
	for i, l := range labels {
		var entries []store.Entry
		if n.PerGame == nil {
			var err error
			if entries, err = r.Store.Lookup(l.key, n.Span); err != nil {
				return nil, err
			}
		}
		var cover []store.Entry
		cover, gaps[i] = store.Cover(entries, l.code, n.Span, r.Reuse)
		for _, entry := range cover {
			record, err := r.Store.Read(entry)
			if err != nil {
				return nil, err
			}
			if record.Kind != l.kind {
				return nil, fmt.Errorf("the store has a %s record where a %s belongs; run again with --fresh", record.Kind, l.kind)
			}
			if l.kind == store.KindBlock && record.Tally.Crashes.Games > 0 && !n.Matchups[i].CountCrashes {
				return nil, storedCrash(n.Matchups[i], record.Tally.Crashes)
			}
			totals.add(i, record)
			if l.kind != store.KindBlock {
				continue
			}
			if !l.code.Played(entry) {
				totals.Stale[i] = true
			}
			if entry.Own {
				r.Counts.Spared.Add(entry.Len())
			} else {
				covered = append(covered, entry.Span)
				matchups = append(matchups, i)
			}
		}
		if l.kind == store.KindBlock && len(entries) > 0 {
			r.countUnused(entries, l.code, gaps[i])
		}
	}
	r.Counts.Reused.Add(n.reused(covered, matchups, gaps))
	return gaps, nil
}

// storedCrash stops a run as the game would have, had it been played again.
func storedCrash(m *engine.Matchup, crashes tally.Crashes) error {
	message := crashes.Cause + "\nThat was in an earlier run, which had on_error = \"count\"; put that back, or use --fresh."
	return &GameError{Key: m.Key, Game: crashes.End().First, Message: message}
}

// reused counts the games of stored blocks, less those that must be played again
// for the sake of a pair.
func (n *Need) reused(blocks []store.Span, matchups []int, gaps [][]store.Span) (games int64) {
	for _, span := range blocks {
		games += span.Len()
	}
	if len(n.Pairs) == 0 {
		return games
	}
	for _, p := range pieces(gaps) {
		b, _ := n.block(p)
		for i, span := range blocks {
			if b.Matchups[matchups[i]] != nil {
				games -= max(0, min(span.Last, p.Last)-max(span.After, p.After))
			}
		}
	}
	return games
}

// countUnused works out why stored games could not fill the gaps.
func (r *Runner) countUnused(entries []store.Entry, code store.Code, gaps []store.Span) {
	for _, gap := range gaps {
		retried, rest := store.Cover(entries, code, gap, store.Reuse{Retry: true})
		for _, entry := range retried {
			r.Counts.Retried.Add(entry.Len())
		}
		r.Counts.Stale.Add(store.Stale(entries, code, rest))
	}
}
