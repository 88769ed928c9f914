package run

import (
	"fmt"

	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/stats"
)

// mattersMost names the key with the largest share of the variation, if no other is level
// with it and it moves the main measure by more than chance does.
func (d *describer) mattersMost() []string {
	const indistinct = 0.01 // of the variation
	effects := d.view.Effects
	if len(effects) < 2 || effects[0].Total-effects[1].Total < indistinct {
		return nil
	}
	top := &effects[0]
	low, high := d.meanAt(top, top.Lowest), d.meanAt(top, top.Highest)
	if !high.Proves(stats.Above(low.High)) {
		return nil
	}
	m := d.e.MainMeasure()
	if m == overview.Score {
		m = d.view.Fairness()
	}
	at := func(in stats.Interval, level int) string {
		return fmt.Sprintf("%s at %s=%s", m.Scale().Rough(in.Value), top.Key.Name, top.Key.Labels[level])
	}
	return []string{fmt.Sprintf("%s matters most in these games: averaged over the other keys, %s goes from %s to %s.",
		top.Key.Name, d.view.Phrase(m), at(low, top.Lowest), at(high, top.Highest))}
}

// meanAt bounds the mean over the cells at one level of a key. Cells share their deals, so it
// is taken to be no surer than one cell. The bounds allow for the choice of key and level, and
// for the games that crashed or were forfeited.
func (d *describer) meanAt(effect *summary.Effect, level int) (mean stats.Interval) {
	levels := 0
	for _, other := range d.view.Effects {
		levels += len(other.Means)
	}
	confidence := 1 - stats.ErrorShare(d.e.Confidence, levels)
	cells := float64(len(d.view.Rows) / len(effect.Means))
	for _, row := range d.view.Rows {
		if effect.Key.Level(row.Cell.At) != level {
			continue
		}
		in, _ := row.Measure(d.e.MainMeasure(), confidence)
		possible := row.Evidence(d.e, d.e.MainMeasure(), d.e.Side).Possible()
		mean.Low += (in.Low + possible.Low - in.Value) / cells
		mean.High += (in.High + possible.High - in.Value) / cells
	}
	mean.Value = effect.Means[level]
	return mean
}
