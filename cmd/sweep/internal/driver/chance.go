package driver

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/engine"
)

// This file finds out an external game that gives one game for every seed. Its games would
// otherwise count as a thousand, with an interval to match. It also finds out one that gives one
// game for every name of a roster.

// leastAlike is how many games of a cell must go alike before that means anything.
const leastAlike = 20

// checkChance looks at an answer whose every cell may be one game over and over. That is so
// if no cell has two results, and no replay tells two games apart. Host is nil if the game
// cannot be run here, which leaves only the results to go by.
//
// A game that the file says has no chance is passed over. So, with a note, is one that shows
// only who won and how: it may just be one-sided, or have a rare outcome.
func (d *Driver) checkChance(ctx context.Context, a *answer.Answer, host *engine.Host) {
	game := a.Experiment.External
	if game == nil || a.Experiment.Imported || game.NoChance || !a.HasCells() {
		return
	}
	if a.Experiment.Roster != nil {
		checkRoster(a)
	}
	rows := a.Cells.Rows
	largest := slices.MaxFunc(rows, func(a, b *summary.Row) int { return cmp.Compare(a.Finished, b.Finished) })
	if largest.Finished < leastAlike || slices.ContainsFunc(rows, hasTwoResults) {
		return
	}
	replays := engine.NoReplays
	if host != nil {
		replays = host.CompareDeals(ctx, a.Cells.Experiment.Scenario(largest.Cell))
	}
	cure := `Take all of its chance from the seed that it is given, or if it has none, write chance = false under [external].`
	if game.Command.Unrepeatable {
		cure = `Give it the seed, and take all of its chance from that, or if it has none, write chance = false under [external].`
	}
	switch {
	case replays == engine.ReplaysDiffer:
	case replays == engine.ReplaysAlike || slices.ContainsFunc(rows, hasTellingMetric):
		a.Warnf("In each cell, all games had the same result and the same metrics, so the game may ignore its seed, and each cell be one game. %s", cure)
		if a.Check.Claims > 0 {
			a.Check.Failures = append(a.Check.Failures, "each cell may be one game, played over and over")
		}
	default:
		d.Notify.Notef("in each cell, all games had the same result. If that is a surprise, see that the game uses its seed; a metric such as its length would show it.")
	}
}

// checkRoster warns of an external game that may never read the roster's key, as when that is
// misspelt. Every matchup would then be proved even.
func checkRoster(a *answer.Answer) {
	// A matchup's seatings follow each other, and share a seed.
	rows, compared := a.Cells.Rows, false
	seed := func(row *summary.Row) uint64 { return a.Cells.Experiment.Scenario(row.Cell).Seed }
	for i := 1; i < len(rows); i++ {
		if seed(rows[i-1]) != seed(rows[i]) {
			continue
		}
		if !wentAlike(rows[i-1], rows[i]) {
			return
		}
		compared = compared || rows[i].Finished >= leastAlike && hasTwoResults(rows[i])
	}
	if compared {
		a.Warnf("Swapping the names between the seats changed no result, so either all play exactly alike or the game ignores them. "+
			"See that it reads %q, the roster's key.", a.Experiment.Roster.Key)
	}
}

func wentAlike(a, b *summary.Row) bool {
	return slices.Equal(a.WinsOf, b.WinsOf) && reflect.DeepEqual(a.Deals, b.Deals) && reflect.DeepEqual(a.Metrics, b.Metrics)
}

// hasTwoResults reports whether a row's games differ in their winners, endings or metrics.
func hasTwoResults(row *summary.Row) bool {
	isSome := func(games int64) bool { return games > 0 && games < row.Finished }
	return row.Crashes.Games > 0 ||
		isSome(row.Draws) || slices.ContainsFunc(row.WinsOf, isSome) ||
		slices.ContainsFunc(row.Ends, func(end tally.End) bool { return isSome(end.Games) }) ||
		slices.ContainsFunc(row.Metrics, func(m summary.Metric) bool { return isSome(m.N) || m.N > 0 && m.Min() != m.Max() })
}

// hasTellingMetric reports whether a row has a metric that chance would be expected to move.
// One that is always 0 or 1 may only flag a rare outcome.
func hasTellingMetric(row *summary.Row) bool {
	return slices.ContainsFunc(row.Metrics, func(m summary.Metric) bool { return m.N > 0 && m.Min() != 0 && m.Min() != 1 })
}
