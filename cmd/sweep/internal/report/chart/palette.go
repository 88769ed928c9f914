package chart

import (
	"fmt"

	"sweep/cmd/sweep/internal/model/answer"
)

// A Palette has the charts' colours as #rrggbb, so that the page can use the same.
type Palette struct {
	// Gradients has, by name, each shade of a heat map and the ink to write on it.
	Gradients map[string][][2]string `json:"gradients"`
	// Named has the colours of series that have no order. Ordered has those of series
	// that are numbers, by how many there are.
	Named   []string         `json:"named"`
	Ordered map[int][]string `json:"ordered"`
}

func hex(c colour) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// Colours returns the palette.
func Colours() Palette {
	p := Palette{Gradients: map[string][][2]string{}, Ordered: map[int][]string{}}
	for name, g := range gradients {
		for i := range shades + 1 {
			shade := g.at(float64(i) / shades)
			p.Gradients[name] = append(p.Gradients[name], [2]string{hex(shade), hex(inkOn(shade))})
		}
	}
	for _, c := range categories {
		p.Named = append(p.Named, hex(c))
	}
	for n := 1; n <= len(categories); n++ {
		for _, k := range seriesKeys(answer.Axis{Labels: make([]string, n), Numeric: true}) {
			p.Ordered[n] = append(p.Ordered[n], hex(k.pen.colour))
		}
	}
	return p
}

// A Ramp says how a heat map colours a measure.
type Ramp struct {
	Gradient string `json:"gradient"` // in the [Palette]
	// From and To are the values of its first and last shades. The colour bar runs from
	// Low to High.
	From  float64 `json:"from"`
	To    float64 `json:"to"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	Ticks []Tick  `json:"ticks"`
	// Relative says that a cell is coloured by its distance from its own fair score.
	Relative bool `json:"relative"`
	// Goal, if set, has two ends. A cell is then coloured by its distance from them.
	Goal []float64 `json:"goal"`
}

// A Tick is a label on a colour bar.
type Tick struct {
	At    float64 `json:"at"`
	Label string  `json:"label"`
}

// RampOf returns the ramp of a matrix whose tiles are coloured by values from low to high.
func RampOf(m *answer.Matrix, low, high float64) Ramp {
	r := newRamp(m, low, high)
	described := Ramp{Gradient: r.gradient, From: r.from, To: r.to, Low: r.low, High: r.high, Relative: m.Relative}
	if m.Goal != nil {
		described.Goal = []float64{r.clamp(m.Goal.Low), r.clamp(m.Goal.High)}
	}
	for _, t := range r.labels(0.1) {
		described.Ticks = append(described.Ticks, Tick{t.at, t.label})
	}
	return described
}
