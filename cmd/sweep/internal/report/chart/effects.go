package chart

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
)

// effects shows which dimension matters, unless none does or the study says it better.
func (m *maker) effects() *figure {
	const most = 20
	if m.OmitEffects || !slices.ContainsFunc(m.Effects, func(e summary.Effect) bool { return e.Direction != summary.Flat }) {
		return nil
	}
	label, effects := m.quantity(m.e.MainMeasure()).label, m.Effects[:min(most, len(m.Effects))]
	f := m.figure(slice{arrangement: arrangement{rows: m.Rows}}, "effects", "what moves the "+label)
	f.details = append(f.details, fmt.Sprintf("Shares of the variation among all %s. Those with interactions overlap, so they can add up to over 100%%.", words.Plural(len(m.Rows), "cell")))
	if len(effects) < len(m.Effects) {
		f.omitted = fmt.Sprintf("Shows the largest %d of %d.", most, len(m.Effects))
	}
	light := blend(blue, white, 0.65)
	f.legend = []key{{label: "alone", swatch: blue}, {label: "with interactions", swatch: light}}
	p := panel{x: valueAxis("share of the variation", words.Rates, 0, effects[0].Total), draw: func(p plane) {
		for i, e := range effects {
			p.fill(light, between(p.at(0, float64(i)-0.32), p.at(e.Total, float64(i)+0.32)))
			p.fill(blue, between(p.at(0, float64(i)-0.32), p.at(e.Alone, float64(i)+0.32)))
		}
	}}
	var names, said []string
	for i, e := range effects {
		shares := fmt.Sprintf("%.1f%% alone, %.1f%% with interactions", 100*e.Alone, 100*e.Total)
		p.aside = append(p.aside, tick{float64(i) - 0.16, shares}, tick{float64(i) + 0.16, m.direction(e)})
		names, said = append(names, e.Key.Name), append(said, fmt.Sprintf("%s %.0f%%", brief(e.Key.Name), 100*e.Alone))
	}
	p.y = slotAxis("", names).downwards()
	f.panels, f.panel = []panel{p}, point{640, 68 * float64(len(effects))}
	f.alt = fmt.Sprintf("Bar chart of the share of the variation in the %s that each key explains alone: %s.", label, strings.Join(said, ", "))
	return f
}

func (m *maker) direction(e summary.Effect) string {
	figure := "the score"
	if m.e.Game.NoWinners {
		figure = "the mean"
	}
	switch e.Direction {
	case summary.Up:
		return "↑ " + figure + " rises with it"
	case summary.Down:
		return "↓ " + figure + " falls as it rises"
	case summary.Flat:
		return "↔ " + figure + " hardly moves with it"
	}
	level := func(i int) string { return figureStyle.shorten(e.Key.Labels[i], 170) }
	return fmt.Sprintf("highest at %s, lowest at %s", level(e.Highest), level(e.Lowest))
}
