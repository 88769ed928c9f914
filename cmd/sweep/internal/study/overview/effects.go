package overview

import (
	"fmt"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/summary"
)

func trend(e summary.Effect) string {
	switch e.Direction {
	case summary.Up:
		return "rises with it"
	case summary.Down:
		return "falls as it rises"
	case summary.Flat:
		return "hardly moves with it"
	}
	return fmt.Sprintf("is highest at %s=%s and lowest at %[1]s=%[3]s", e.Key.Name, e.Key.Labels[e.Highest],
		e.Key.Labels[e.Lowest])
}

func (v *View) effects() []answer.Section {
	if !v.listsEffects {
		return nil
	}
	share := func(heading string, of func(summary.Effect) float64) answer.Column[summary.Effect] {
		text := func(e summary.Effect) string { return fmt.Sprintf("%.1f%%", 100*of(e)) }
		return answer.Column[summary.Effect]{Heading: heading, Text: text}
	}
	heading := "Shares of the variation in " + v.Phrase(v.Experiment.MainMeasure())
	return []answer.Section{answer.List(answer.Listing{Heading: heading}, v.Effects,
		answer.TextColumn("parameter", func(e summary.Effect) string { return e.Key.Name }),
		share("alone", func(e summary.Effect) float64 { return e.Alone }),
		share("with interactions", func(e summary.Effect) float64 { return e.Total }),
		answer.TextColumn("on average, the figure", trend),
	)}
}
