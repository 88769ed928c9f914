package overview

import (
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
)

// MattersMost names the key that moves the score most, if any does.
func (v *View) MattersMost() []string {
	if len(v.Effects) == 0 || v.Effects[0].Direction == summary.Flat {
		return nil
	}
	top, label := v.Effects[0], v.Label(v.Fairness())
	var leaders []string
	for _, effect := range v.Effects {
		const indistinct = 0.005 // of the variation; the sentence shows whole percents
		if top.Total-effect.Total < indistinct {
			leaders = append(leaders, effect.Key.Name)
		}
	}
	switch {
	case len(leaders) > 1:
		return []string{fmt.Sprintf("%s matter about equally to the %s.", words.List(leaders), label)}
	case slices.ContainsFunc(v.Effects, func(e summary.Effect) bool { return e.Alone > top.Alone }):
		return []string{fmt.Sprintf("%s matters most once its interactions are counted: with them it explains %.0f%% of the variation in the %s.",
			top.Key.Name, 100*top.Total, label)}
	}
	return []string{fmt.Sprintf("%s matters most: alone it explains %.0f%% of the variation in the %s, which on average %s.",
		top.Key.Name, 100*top.Alone, label, trend(top))}
}

func trend(e summary.Effect) string {
	switch e.Direction {
	case summary.Up:
		return "rises with it"
	case summary.Down:
		return "falls as it rises"
	case summary.Flat:
		return "hardly moves with it"
	}
	return fmt.Sprintf("is highest at %s=%s and lowest at %[1]s=%[3]s", e.Key.Name, e.Key.Labels[e.Highest], e.Key.Labels[e.Lowest])
}

func (v *View) effects() []answer.Section {
	if !v.listsEffects {
		return nil
	}
	g := &answer.Grid{Header: []string{"parameter", "alone", "with interactions", "on average, the figure"}, Text: 1, Remarks: true}
	for _, e := range v.Effects {
		g.Rows = append(g.Rows, []string{e.Key.Name, fmt.Sprintf("%.1f%%", 100*e.Alone), fmt.Sprintf("%.1f%%", 100*e.Total), trend(e)})
	}
	return []answer.Section{{Heading: "Shares of the variation in the " + v.Label(v.Experiment.MainMeasure()), Grid: g}}
}
