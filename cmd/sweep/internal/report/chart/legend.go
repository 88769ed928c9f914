package chart

import (
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

// A key is an entry in the legend. It shows whichever of its parts are set.
type key struct {
	label  string
	swatch colour
	pen    pen
	symbol symbol // in the pen's colour
}

// category returns how the nth of some series looks, where they have no order.
func category(n int) key {
	return key{pen: pen{colour: categories[n%len(categories)], width: 3}, symbol: disc + symbol(n%4)}
}

// seriesKeys returns a key for each label. Numbers get the colours of a gradient.
func seriesKeys(series answer.Axis) (keys []key) {
	for i, label := range series.Labels {
		k := category(i)
		k.label = label
		if n := len(series.Labels); series.Numeric && n > 2 {
			k.pen.colour = ordered.at(float64(i) / float64(n-1))
		}
		keys = append(keys, k)
	}
	return keys
}

func referenceKey(r *answer.Reference) key {
	switch {
	case r == nil:
		return key{}
	case r.Low == r.High:
		return key{label: r.Label, pen: targetPen}
	case r.Target != 0:
		return key{label: r.Label, pen: targetPen, swatch: bandColour}
	}
	return key{label: r.Label, swatch: bandColour}
}

// verdictKeys says how a figure with each verdict looks. One that is not here has no mark.
var verdictKeys = map[stats.Verdict]key{
	stats.Better:         {pen: pen{colour: blue, width: 3}, symbol: triangle},
	stats.Worse:          {pen: pen{colour: orange, width: 3}, symbol: diamond},
	answer.Up:            {pen: pen{colour: blue, width: 3}, symbol: triangle},
	answer.Down:          {pen: pen{colour: orange, width: 3}, symbol: diamond},
	answer.NoChangeShown: {pen: pen{colour: grey}, symbol: ring},
	stats.Equivalent:     {pen: pen{colour: green, width: 3}, symbol: square},
	stats.Balanced:       {pen: pen{colour: ink}, symbol: disc},
	answer.Met:           {pen: pen{colour: ink}, symbol: disc},
	stats.Undecided:      {pen: pen{colour: grey}, symbol: ring},
	answer.Rejected:      {pen: pen{colour: ink}, symbol: cross},
	answer.Missed:        {pen: pen{colour: ink}, symbol: cross},
}

// addVerdicts explains the marks of the verdicts that were seen.
func (f *picture) addVerdicts(seen map[stats.Verdict]bool) {
	for _, v := range []stats.Verdict{
		stats.Better, stats.Worse, stats.Equivalent, stats.Balanced, answer.Met, stats.Undecided, answer.Rejected, answer.Missed,
		answer.Up, answer.Down, answer.NoChangeShown,
	} {
		if seen[v] {
			f.addKeys(key{label: words.Verdict(v), pen: verdictKeys[v].pen, symbol: verdictKeys[v].symbol})
		}
	}
}
