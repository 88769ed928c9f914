package runner

import (
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/store/journal"
)

// A Need is a span of games in some scenarios, and the pairs to compare on them.
type Need struct {
	tally.Span
	Scenarios []*experiment.Scenario
	Arms      []Arm
	Pairs     []Pair
	// PerGame, if set, gets the Outcome.Games of a need with one scenario, in any
	// order. The store does not hold them, so nothing is reused.
	PerGame func(span tally.Span, games []int64) error
}

// Totals answers a [Need].
type Totals struct {
	Tallies []tally.Tally // by scenario
	Stale   []bool        // by scenario: whether other code played some of it
	Pairs   []PairTotal   // by pair
	Missing bool          // whether some of it is absent, for want of a pool

	span tally.Span // of the need
}

func newTotals(n *Need) *Totals {
	return &Totals{
		Tallies: make([]tally.Tally, len(n.Scenarios)), Stale: make([]bool, len(n.Scenarios)),
		Pairs: make([]PairTotal, len(n.Pairs)), span: n.Span,
	}
}

// A piece is a stretch of a need in which the same records are missing. Records
// are numbered with the scenarios first, and then the pairs.
type piece struct {
	tally.Span
	missing []int
}

// A label says under what a record that answers a need is stored.
type label struct {
	kind, key string
	code      journal.Code
}

// labels names the records that would answer a need.
func (n *Need) labels(stored *journal.Store) []label {
	labels := make([]label, 0, len(n.Scenarios)+len(n.Pairs))
	for _, m := range n.Scenarios {
		labels = append(labels, label{journal.KindBlock, m.Key, stored.Code(m.Code)})
	}
	arms := map[int]label{} // Alone has the zero label
	for i, arm := range n.Arms {
		arms[i] = armLabel(arm, labels, stored)
	}
	for _, pair := range n.Pairs {
		a, b := arms[pair.A], arms[pair.B]
		code := journal.Code{
			Name:    experiment.Hash([]byte(a.code.Name + b.code.Name)),
			Retired: slices.Concat(a.code.Retired, b.code.Retired),
			Aside:   slices.Concat(a.code.Aside, b.code.Aside),
		}
		key := a.key + "-" + b.key
		if pair.List {
			key += " listed"
		}
		labels = append(labels, label{journal.KindPair, experiment.Hash([]byte(key)), code})
	}
	return labels
}

// armLabel is part of the stored format: to change it is to orphan stored pairs.
func armLabel(arm Arm, scenarios []label, stored *journal.Store) label {
	var key, names []byte
	var code journal.Code
	for _, term := range arm {
		m := scenarios[term.Scenario]
		key = fmt.Appendf(key, "%s %d %d %d;", m.key, stored.Generation(m.key), term.Kind, term.Index)
		names = append(names, m.code.Name...)
		code.Retired = append(code.Retired, m.code.Retired...)
		code.Aside = append(code.Aside, m.code.Aside...)
	}
	code.Name = experiment.Hash(names)
	return label{key: experiment.Hash(key), code: code}
}

// add may keep parts of the record, and change them later.
func (t *Totals) add(i int, record *journal.Record) {
	if i < len(t.Tallies) {
		t.Tallies[i].Absorb(record.Tally)
	} else {
		t.Pairs[i-len(t.Tallies)].add(record, t.span)
	}
}

// pieces cuts the records' gaps wherever any of them starts or ends.
func pieces(gaps [][]tally.Span) []piece {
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
				all[i] = piece{tally.Span{After: cuts[i], Last: cuts[i+1]}, append(all[i].missing, record)}
			}
		}
	}
	return slices.DeleteFunc(all, func(p piece) bool { return p.missing == nil })
}

// block asks for a piece's records. A missing pair needs its scenarios played,
// although their own tallies may be stored.
func (n *Need) block(p piece) (b *Block, playing int) {
	b = &Block{
		Span: p.Span, Scenarios: make([]*experiment.Scenario, len(n.Scenarios)),
		Arms: n.Arms, PerGame: n.PerGame != nil,
	}
	for _, i := range p.missing {
		if i < len(n.Scenarios) {
			b.Scenarios[i] = n.Scenarios[i]
		} else {
			b.Pairs = append(b.Pairs, n.Pairs[i-len(n.Scenarios)])
		}
	}
	for _, arm := range b.PairedArms() {
		for _, term := range n.Arms[arm] {
			b.Scenarios[term.Scenario] = n.Scenarios[term.Scenario]
		}
	}
	for _, m := range b.Scenarios {
		if m != nil {
			playing++
		}
	}
	return b, playing
}

// games returns the number of games that it takes to play some pieces.
func (n *Need) games(todo []piece) (games int64) {
	for _, p := range todo {
		_, playing := n.block(p)
		games += p.Len() * int64(playing)
	}
	return games
}

// records turns the outcome of [Need.block] into the piece's records.
func (n *Need) records(p piece, labels []label, out *Outcome) (records []*journal.Record) {
	pairs := out.Pairs
	for _, i := range p.missing {
		l := labels[i]
		record := &journal.Record{Header: journal.Header{Kind: l.kind, Key: l.key, Code: l.code.Name, Span: out.Span}}
		if i < len(n.Scenarios) {
			record.Tally = out.Tallies[i]
			record.Prints = out.Prints[i]
			record.Retry = out.Retry[i]
		} else {
			record.Paired = &pairs[0]
			record.Retry = slices.Contains(out.Retry, true)
			pairs = pairs[1:]
		}
		records = append(records, record)
	}
	return records
}
