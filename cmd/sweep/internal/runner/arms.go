package runner

import (
	"errors"
	"math"

	"sweep/cmd/sweep/internal/engine"
	"sweep/cmd/sweep/internal/tally"
)

// An armTable holds each arm's value in each deal of a block, so that matchups
// can be played one at a time and still be compared deal by deal.
type armTable struct {
	block  *Block
	values [][]int64         // by arm, then deal; nil for an arm in no pair
	feeds  map[int][]armTerm // by matchup
}

type armTerm struct {
	Term
	values []int64
}

const void = math.MinInt64 // an arm's value in a deal that does not count

func newArmTable(b *Block) *armTable {
	t := &armTable{block: b, values: make([][]int64, len(b.Arms)), feeds: map[int][]armTerm{}}
	for _, pair := range b.Pairs {
		for _, arm := range []int{pair.A, pair.B} {
			if arm == Alone || t.values[arm] != nil {
				continue
			}
			t.values[arm] = make([]int64, b.Len())
			for _, term := range b.Arms[arm] {
				t.feeds[term.Matchup] = append(t.feeds[term.Matchup], armTerm{term, t.values[arm]})
			}
		}
	}
	return t
}

// watcher returns nil if no arm draws on the matchup.
func (t *armTable) watcher(matchup int, teams tally.Teams) watcher {
	feeds := t.feeds[matchup]
	if feeds == nil {
		return nil
	}
	return func(deal int64, result engine.Outcome) {
		for _, term := range feeds {
			switch sum := &term.values[deal]; {
			case *sum == void:
			case term.Kind == Ended && term.Index == engine.CrashEnd:
				if result.Crashed() {
					*sum++
				}
			case result.Crashed():
				*sum = void
			case term.Kind == Points:
				*sum += teams.Points(uint8(result.Winners), term.Index)
			case term.Kind == Metric && !hasMetric(result, term.Index):
				*sum = void
			case term.Kind == Metric:
				// Saturating keeps the sum from wrapping; differences refuses it.
				*sum = max(-1<<61, min(1<<61, *sum+result.Metrics[term.Index]))
			case term.Kind == Won && teams.Won(uint8(result.Winners), term.Index), term.Kind == Ended && result.End == term.Index:
				*sum++
			}
		}
	}
}

func hasMetric(game engine.Outcome, metric int) bool {
	_, ok := game.Metric(metric)
	return ok
}

// differences sums up each pair over the first deals.
func (t *armTable) differences(deals int64) (pairs []tally.Moments, err error) {
	for _, pair := range t.block.Pairs {
		var sums tally.Sums
		for deal, a := range t.values[pair.A][:deals] {
			var b int64
			if pair.B != Alone {
				b = t.values[pair.B][deal]
			}
			if a == void || b == void {
				continue
			}
			if max(a, -a, b, -b) > tally.MaxValue/2 {
				return nil, errors.New("the metric is too large to compare; declare fewer decimals, or use a larger unit")
			}
			sums.Add(a - b)
		}
		pairs = append(pairs, sums.Moments())
	}
	return pairs, nil
}
