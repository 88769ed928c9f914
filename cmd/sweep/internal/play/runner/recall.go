package runner

import (
	"fmt"

	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/store/journal"
)

// recall adds what the store has to totals, and returns the gaps in each record.
func (r *Runner) recall(n *Need, labels []label, totals *Totals) ([][]tally.Span, error) {
	gaps := make([][]tally.Span, len(labels))
	var reused []storedBlock
	for i, l := range labels {
		entries, err := r.Store.Lookup(l.key, n.Span)
		if err != nil {
			return nil, err
		}
		if n.PerGame != nil {
			entries = nil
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
			totals.add(i, record)
			if l.kind != journal.KindBlock {
				continue
			}
			// A stored crash stops a run as the game would have, had it been played again.
			if crashes := record.Tally.Crashes; crashes.Games > 0 && !n.Scenarios[i].CountCrashes {
				return nil, &GameError{Key: l.key, Game: crashes.End().First, Message: crashes.Cause + storedCrashAdvice}
			}
			totals.Stale[i] = totals.Stale[i] || !l.code.Played(entry)
			if entry.Own {
				r.Counts.Spared.Add(entry.Len())
			} else {
				reused = append(reused, storedBlock{span: entry.Span, scenario: i})
			}
		}
	}
	r.Counts.Reused.Add(n.reused(reused, gaps))
	return gaps, nil
}

const storedCrashAdvice = "\nThat was in an earlier run, which had on_error = \"count\"; put that back, or use --fresh."

// A storedBlock is one that an earlier command played.
type storedBlock struct {
	span     tally.Span
	scenario int
}

// reused counts the games of stored blocks, less those that must be played again
// for the sake of a pair.
func (n *Need) reused(blocks []storedBlock, gaps [][]tally.Span) (games int64) {
	for _, stored := range blocks {
		games += stored.span.Len()
	}
	if len(n.Pairs) == 0 {
		return games
	}
	for _, p := range pieces(gaps) {
		b, _ := n.block(p)
		for _, stored := range blocks {
			if b.Scenarios[stored.scenario] != nil {
				games -= max(0, min(stored.span.Last, p.Last)-max(stored.span.After, p.After))
			}
		}
	}
	return games
}
