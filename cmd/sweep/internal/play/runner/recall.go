package runner

import (
	"fmt"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/store/journal"
)

// recall adds what the store has to totals, and returns the gaps in each record.
func (r *Runner) recall(n *Need, labels []label, totals *Totals) ([][]tally.Span, error) {
	gaps := make([][]tally.Span, len(labels))
	var covered []tally.Span // the games of earlier commands, a span for each block
	var scenarios []int      // whose they are
	for i, l := range labels {
		var entries []journal.Entry
		if n.PerGame == nil {
			var err error
			entries, err = r.Store.Lookup(l.key, n.Span)
			if err != nil {
				return nil, err
			}
		}
		var cover []journal.Entry
		cover, gaps[i] = journal.Cover(entries, l.code, n.Span, r.Reuse)
		for _, entry := range cover {
			record, err := r.Store.Read(entry)
			if err != nil {
				return nil, err
			}
			if record.Kind != l.kind {
				return nil, fmt.Errorf("the store has a %s record where a %s belongs; run again with --fresh", record.Kind, l.kind)
			}
			if l.kind == journal.KindBlock && record.Tally.Crashes.Games > 0 && !n.Scenarios[i].CountCrashes {
				return nil, storedCrash(n.Scenarios[i], record.Tally.Crashes)
			}
			totals.add(i, record)
			if l.kind != journal.KindBlock {
				continue
			}
			if !l.code.Played(entry) {
				totals.Stale[i] = true
			}
			if entry.Own {
				r.Counts.Spared.Add(entry.Len())
			} else {
				covered = append(covered, entry.Span)
				scenarios = append(scenarios, i)
			}
		}
		if l.kind == journal.KindBlock && len(entries) > 0 {
			r.countUnused(entries, l.code, gaps[i])
		}
	}
	r.Counts.Reused.Add(n.reused(covered, scenarios, gaps))
	return gaps, nil
}

// storedCrash stops a run as the game would have, had it been played again.
func storedCrash(m *experiment.Scenario, crashes tally.Crashes) error {
	message := crashes.Cause + "\nThat was in an earlier run, which had on_error = \"count\"; put that back, or use --fresh."
	return &GameError{Key: m.Key, Game: crashes.End().First, Message: message}
}

// reused counts the games of stored blocks, less those that must be played again
// for the sake of a pair.
func (n *Need) reused(blocks []tally.Span, scenarios []int, gaps [][]tally.Span) (games int64) {
	for _, span := range blocks {
		games += span.Len()
	}
	if len(n.Pairs) == 0 {
		return games
	}
	for _, p := range pieces(gaps) {
		b, _ := n.block(p)
		for i, span := range blocks {
			if b.Scenarios[scenarios[i]] != nil {
				games -= max(0, min(span.Last, p.Last)-max(span.After, p.After))
			}
		}
	}
	return games
}

// countUnused works out why stored games could not fill the gaps.
func (r *Runner) countUnused(entries []journal.Entry, code journal.Code, gaps []tally.Span) {
	for _, gap := range gaps {
		retried, rest := journal.Cover(entries, code, gap, journal.Reuse{Retry: true})
		for _, entry := range retried {
			r.Counts.Retried.Add(entry.Len())
		}
		r.Counts.Stale.Add(journal.Stale(entries, code, rest))
	}
}
