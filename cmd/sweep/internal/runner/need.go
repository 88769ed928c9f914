package runner

import (
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/matchup"
	"sweep/cmd/sweep/internal/store"
	"sweep/cmd/sweep/internal/tally"
)

// A Need is a span of games in some matchups, and the pairs to compare on them.
type Need struct {
	store.Span
	Matchups []*matchup.Matchup
	Arms     []Arm
	Pairs    []Pair
	// PerGame, if set, gets the Outcome.Games of a need with one matchup, in any
	// order. The store does not hold them, so nothing is reused.
	PerGame func(span store.Span, games []int64) error
}

// Totals answers a [Need].
type Totals struct {
	Tallies []tally.Tally   // by matchup
	Stale   []bool          // by matchup: whether other code played some of it
	Pairs   []tally.Moments // by pair
	Missing bool            // whether some of it is absent, for want of a pool
}

// A piece is a stretch of a need in which the same records are missing. Records
// are numbered with the matchups first, and then the pairs.
type piece struct {
	store.Span
	missing []int
}

// headers names the records that would answer a need.
func (n *Need) headers(stored *store.Store) []store.Header {
	headers := make([]store.Header, 0, len(n.Matchups)+len(n.Pairs))
	for _, m := range n.Matchups {
		headers = append(headers, store.Header{Kind: store.KindBlock, Key: m.Key, Code: m.Code})
	}
	type name struct{ key, code string }
	arms := map[int]name{}
	for i, arm := range n.Arms {
		var key, code []byte
		for _, term := range arm {
			m := n.Matchups[term.Matchup]
			key, code = fmt.Appendf(key, "%s %d %d %d;", m.Key, stored.Generation(m.Key), term.Kind, term.Index), append(code, m.Code...)
		}
		arms[i] = name{matchup.Hash(key), matchup.Hash(code)}
	}
	for _, pair := range n.Pairs {
		a, b := arms[pair.A], arms[pair.B]
		headers = append(headers, store.Header{Kind: store.KindPair, Key: matchup.Hash([]byte(a.key + "-" + b.key)), Code: matchup.Hash([]byte(a.code + b.code))})
	}
	return headers
}

// recall adds what the store has to totals, and returns what it lacks.
func (r *Runner) recall(n *Need, headers []store.Header, totals *Totals) ([]piece, error) {
	gaps := make([][]store.Span, len(headers))
	for i, h := range headers {
		entries := r.Store.Entries(h.Key)
		if n.PerGame != nil {
			entries = nil
		}
		var cover []store.Entry
		cover, gaps[i] = store.Cover(entries, h.Code, n.Span, r.Reuse)
		for _, entry := range cover {
			record, err := r.Store.Read(entry)
			if err != nil {
				return nil, err
			}
			if record.Kind != h.Kind {
				return nil, fmt.Errorf("the store has a %s record where a %s belongs; run again with --fresh", record.Kind, h.Kind)
			}
			totals.add(i, record)
			if h.Kind == store.KindBlock {
				r.Counts.Reused.Add(entry.Len())
				if entry.Code() != h.Code {
					totals.Stale[i] = true
					r.Counts.ReusedStale.Add(entry.Len())
				}
			}
		}
		if h.Kind == store.KindBlock && len(entries) > 0 {
			r.countUnused(entries, h.Code, gaps[i])
		}
	}
	return pieces(gaps), nil
}

// countUnused works out why stored games could not fill the gaps.
func (r *Runner) countUnused(entries []store.Entry, code string, gaps []store.Span) {
	for _, gap := range gaps {
		retried, rest := store.Cover(entries, code, gap, store.Reuse{Retry: true})
		for _, entry := range retried {
			r.Counts.Retried.Add(entry.Len())
		}
		for _, gap := range rest {
			stale, _ := store.Cover(entries, code, gap, store.Reuse{Stale: true, Retry: true})
			for _, entry := range stale {
				r.Counts.Stale.Add(entry.Len())
			}
		}
	}
}

func (t *Totals) add(i int, record *store.Record) {
	if i < len(t.Tallies) {
		t.Tallies[i].Merge(record.Tally)
	} else {
		t.Pairs[i-len(t.Tallies)].Merge(*record.Moments)
	}
}

// pieces cuts the records' gaps wherever any of them starts or ends.
func pieces(gaps [][]store.Span) []piece {
	var cuts []int64
	for _, spans := range gaps {
		for _, gap := range spans {
			cuts = append(cuts, gap.After, gap.Last)
		}
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	all := make([]piece, max(0, len(cuts)-1))
	for record, spans := range gaps {
		for _, gap := range spans {
			for i, _ := slices.BinarySearch(cuts, gap.After); cuts[i] < gap.Last; i++ {
				all[i] = piece{store.Span{After: cuts[i], Last: cuts[i+1]}, append(all[i].missing, record)}
			}
		}
	}
	return slices.DeleteFunc(all, func(p piece) bool { return p.missing == nil })
}

// block asks for a piece's records. A missing pair needs its matchups played,
// although their own tallies may be stored.
func (n *Need) block(p piece) (b *Block, playing int) {
	b = &Block{Span: p.Span, Matchups: make([]*matchup.Matchup, len(n.Matchups)), Arms: n.Arms, PerGame: n.PerGame != nil}
	play := func(i int) {
		if b.Matchups[i] == nil {
			b.Matchups[i], playing = n.Matchups[i], playing+1
		}
	}
	seen := make([]bool, len(n.Arms))
	for _, i := range p.missing {
		if i < len(n.Matchups) {
			play(i)
			continue
		}
		pair := n.Pairs[i-len(n.Matchups)]
		b.Pairs = append(b.Pairs, pair)
		for _, arm := range []int{pair.A, pair.B} {
			if arm != Alone && !seen[arm] {
				seen[arm] = true
				for _, term := range n.Arms[arm] {
					play(term.Matchup)
				}
			}
		}
	}
	return b, playing
}

// records turns the outcome of [Need.block] into the piece's records.
func (n *Need) records(p piece, headers []store.Header, out *Outcome) (records []*store.Record) {
	pairs, anyRetry := out.Pairs, slices.Contains(out.Retry, true)
	for _, i := range p.missing {
		record := &store.Record{Header: headers[i]}
		if record.Span = out.Span; i < len(n.Matchups) {
			record.Tally, record.Retry = out.Tallies[i], out.Retry[i]
		} else {
			record.Moments, record.Retry, pairs = &pairs[0], anyRetry, pairs[1:]
		}
		records = append(records, record)
	}
	return records
}
