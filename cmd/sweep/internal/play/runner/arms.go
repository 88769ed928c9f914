package runner

import (
	"errors"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/store/journal"
	"sweep/sim"
)

// An armTable holds each arm's value in each deal of a block, so that scenarios
// can be played one at a time and still be compared deal by deal.
type armTable struct {
	block  *Block
	values [][]int64         // by arm, then deal; nil for an arm in no pair
	feeds  map[int][]armTerm // by scenario
}

type armTerm struct {
	Term
	values []int64
}

func newArmTable(b *Block) *armTable {
	t := &armTable{block: b, values: make([][]int64, len(b.Arms)), feeds: map[int][]armTerm{}}
	for _, arm := range b.PairedArms() {
		t.values[arm] = make([]int64, b.Len())
		for _, term := range b.Arms[arm] {
			t.feeds[term.Scenario] = append(t.feeds[term.Scenario], armTerm{term, t.values[arm]})
		}
	}
	return t
}

// PairedArms returns the index of each arm that is in a pair, once.
func (b *Block) PairedArms() (arms []int) {
	seen := make([]bool, len(b.Arms))
	for _, pair := range b.Pairs {
		for _, arm := range [...]int{pair.A, pair.B} {
			if arm != Alone && !seen[arm] {
				seen[arm] = true
				arms = append(arms, arm)
			}
		}
	}
	return arms
}

// watcher returns nil if no arm draws on the scenario.
func (t *armTable) watcher(scenario int, teams tally.Teams) watcher {
	feeds := t.feeds[scenario]
	if feeds == nil {
		return nil
	}
	return func(deal int64, result engine.Outcome) {
		for _, term := range feeds {
			switch sum := &term.values[deal]; {
			case *sum == tally.Void:
			case term.Kind == Ended && term.Index == experiment.CrashEnd:
				if result.Crashed() {
					*sum++
				}
			case result.Crashed():
				*sum = tally.Void
			case term.Kind == Placed:
				*sum = int64(placing(result))
			case term.Kind == Points:
				*sum += teams.Points(uint8(result.Winners), term.Index)
			case term.Kind == Metric && (result.Metrics == nil || result.Metrics[term.Index] == sim.Null):
				*sum = tally.Void
			case term.Kind == Metric:
				// Saturating keeps the sum from wrapping; differences refuses it.
				*sum = max(-1<<61, min(1<<61, *sum+result.Metrics[term.Index]))
			case term.Kind == Won && teams.Won(uint8(result.Winners), term.Index),
				term.Kind == Ended && result.End == term.Index:
				*sum++
			}
		}
	}
}

// differences describes each pair over the first deals.
func (t *armTable) differences(deals int64) (pairs []tally.Paired, err error) {
	if len(t.block.Pairs) == 0 {
		return nil, nil
	}
	for _, values := range t.values {
		if values != nil && slices.ContainsFunc(values[:deals], tooLarge) {
			return nil, errors.New("the metric is too large to compare; declare fewer decimals, or use a larger unit")
		}
	}
	zeros := make([]int64, deals)
	for _, pair := range t.block.Pairs {
		a := t.values[pair.A][:deals]
		if pair.B != Alone {
			pairs = append(pairs, tally.Differences(a, t.values[pair.B]))
			continue
		}
		own := tally.Paired{Moments: tally.Differences(a, zeros).Moments}
		if pair.List {
			own.List = tally.NewList(a)
		}
		pairs = append(pairs, own)
	}
	return pairs, nil
}

// tooLarge reports whether the difference of two such values might not be summed exactly.
func tooLarge(value int64) bool { return value != tally.Void && max(value, -value) > tally.MaxValue/2 }

// A PairTotal answers a [Pair] of a need.
type PairTotal struct {
	// Deals were played. The Moments and Signs are of those that no arm voided.
	Deals int64
	tally.Moments
	Signs tally.Signs

	// These have an entry for each deal of the need, if the pair asked for a List.
	values []int64
	played []bool
}

// add takes in a record that lies within a need's span.
func (p *PairTotal) add(record *journal.Record, need tally.Span) {
	p.Deals += record.Len()
	p.Merge(record.Paired.Moments)
	p.Signs.Merge(record.Paired.Signs)
	if record.Paired.List == nil {
		return
	}
	if p.values == nil {
		p.values = slices.Repeat([]int64{tally.Void}, int(need.Len()))
		p.played = make([]bool, need.Len())
	}
	from, to := record.After-need.After, record.Last-need.After
	record.Paired.List.Unpack(p.values[from:to])
	for deal := from; deal < to; deal++ {
		p.played[deal] = true
	}
}

// Values returns the value in each deal of an arm that was listed, or nil if none was
// played. A deal that is void or missing has tally.Void.
func (p *PairTotal) Values() []int64 { return p.values }

// Less takes the difference of two arms that one need asked to have listed.
func (p *PairTotal) Less(other *PairTotal) *PairTotal {
	if p.values == nil || other.values == nil {
		return &PairTotal{}
	}
	difference := tally.Differences(p.values, other.values)
	total := &PairTotal{Moments: difference.Moments, Signs: difference.Signs}
	for deal, played := range p.played {
		if played && other.played[deal] {
			total.Deals++
		}
	}
	return total
}
