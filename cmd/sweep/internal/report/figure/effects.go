package figure

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/report/chart"
)

// effects shows which dimension matters, unless none does or the study says it better.
func (c *chooser) effects() *answer.Figure {
	const most = 20
	const blue, lightBlue = 0, 4 // in the palette
	all := c.cells.Effects
	if c.cells.OmitEffects || !slices.ContainsFunc(all, func(e summary.Effect) bool { return e.Direction != summary.Flat }) {
		return nil
	}
	label := c.quantity(c.e.MainMeasure()).label
	f := c.start(slice{arrangement: arrangement{rows: c.cells.Rows}}, "effects", "what moves the "+label)
	f.Details = append(f.Details, "Shares of the variation among all "+words.Plural(len(c.cells.Rows), "cell")+".",
		"Those with interactions overlap, so they can add up to over 100%.")
	if len(all) > most {
		f.Omitted = fmt.Sprintf("Shows the largest %d of %d.", most, len(all))
	}
	var names, said []string
	var entries []answer.Entry
	for i, e := range all[:min(most, len(all))] {
		shares := fmt.Sprintf("%.1f%% alone, %.1f%% with interactions", 100*e.Alone, 100*e.Total)
		entries = append(entries,
			answer.Entry{Interval: answer.Exactly(e.Alone), X: i, Remark: shares},
			answer.Entry{Interval: answer.Exactly(max(0, e.Total-e.Alone)), X: i, Y: 1, Remark: direction(e)})
		names = append(names, e.Key.Name)
		said = append(said, fmt.Sprintf("%s %.0f%%", chart.Brief(e.Key.Name), 100*e.Alone))
	}
	f.Data = &answer.Bars{
		Form: answer.Stacked, Value: answer.Axis{Title: "share of the variation", Scale: words.Rates},
		Groups: answer.Axis{Labels: names}, Series: answer.Axis{Labels: []string{"alone", "added by interactions"}},
		Colours: []int{blue, lightBlue}, Panels: []answer.Panel{{Entries: entries}}, HideValues: true,
	}
	f.Alt = fmt.Sprintf("Bar chart of the share of the variation in the %s that each key explains alone: %s.",
		label, strings.Join(said, ", "))
	return f
}

func direction(e summary.Effect) string {
	switch e.Direction {
	case summary.Up:
		return "↑ rises with the key"
	case summary.Down:
		return "↓ falls as the key rises"
	case summary.Flat:
		return "↔ no trend of its own"
	}
	const room = 170 // pixels
	highest, lowest := e.Key.Labels[e.Highest], e.Key.Labels[e.Lowest]
	return fmt.Sprintf("highest at %s, lowest at %s", chart.Shorten(highest, room), chart.Shorten(lowest, room))
}
