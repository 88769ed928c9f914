package overview

import (
	"encoding/binary"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
)

// WarnOfIdleKeys warns of each swept key of the grid that made no difference to any
// total. Cells share their deals, so that is what a misspelt key looks like.
func (v *View) WarnOfIdleKeys(a *answer.Answer) {
	if v.Experiment.Imported {
		return // no game was asked to read them, and they share no deals
	}
	advice := " Sweep a wider range, or leave it out."
	if v.Experiment.External != nil {
		advice = " Check that the game reads it."
	}
	for i, key := range v.Swept {
		if key.Side == experiment.NoSide && v.idle(i) {
			a.Warnf("%s changed no game, as far as the totals show: they are identical at all of its values.%s", key.Name,
				advice)
		}
	}
}

// idle reports whether some rows differ only in one of the swept keys, and all that
// do have the same totals.
func (v *View) idle(swept int) bool {
	const enough = 20 // games; fewer may well come out the same by chance
	firsts := map[string]*summary.Row{}
	compared := false
	for _, row := range v.Rows {
		var others []byte
		for i := range v.Swept {
			if i != swept {
				others = binary.AppendVarint(others, int64(v.Swept[i].Level(row.Cell.At)))
			}
		}
		first := firsts[string(others)]
		switch {
		case first == nil:
			firsts[string(others)] = row
		case !sameTotals(first, row):
			return false
		case row.Finished >= enough:
			compared = true
		}
	}
	return compared
}

func sameTotals(a, b *summary.Row) bool {
	sameMetric := func(x, y summary.Metric) bool { return x.Sample == y.Sample }
	return slices.Equal(a.ScoreOf, b.ScoreOf) && slices.Equal(a.Ends, b.Ends) &&
		slices.EqualFunc(a.Metrics, b.Metrics, sameMetric)
}
