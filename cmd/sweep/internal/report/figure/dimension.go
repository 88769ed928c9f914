package figure

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/report/chart"
)

// A dimension has the levels of a key that a chart shows. Numbers are in rising
// order. The zero dimension stands for none: it has every row at level 0.
type dimension struct {
	name    string
	labels  []string
	numbers []float64 // nil unless all are numbers
	source  *experiment.Key
	levels  map[int]int     // by the source's level
	order   map[int]float64 // if set, what the source's levels are sorted by; they then count as names
}

// absent labels the cells in which a variant's parameter has no value.
const absent = "(none)"

// newDimension keeps the levels that the rows have.
func newDimension(source *experiment.Key, rows []*summary.Row) dimension {
	return dimension{name: source.Name, source: source}.among(rows)
}

// among returns the dimension with the levels that some rows have.
func (d dimension) among(rows []*summary.Row) dimension {
	if d.source == nil {
		return d
	}
	d.labels, d.numbers, d.levels = nil, nil, map[int]int{}
	for _, row := range rows {
		d.levels[d.source.Level(row.Cell.At)] = 0
	}
	present := slices.Sorted(maps.Keys(d.levels))
	number := func(level int) float64 { x, _ := d.source.Values[level].Number(); return x }
	numeric := d.source.Numeric() && !slices.Contains(present, -1) && d.order == nil
	slices.SortStableFunc(present, func(a, b int) int { return cmp.Compare(d.order[a], d.order[b]) })
	if numeric {
		slices.SortStableFunc(present, func(a, b int) int { return cmp.Compare(number(a), number(b)) })
	}
	for i, level := range present {
		label := absent
		if level >= 0 {
			label = d.source.Labels[level]
		}
		d.levels[level] = i
		d.labels = append(d.labels, label)
		if numeric {
			d.numbers = append(d.numbers, number(level))
		}
	}
	if !numeric && chart.Alike(d.labels) {
		d.labels = chart.TellApart(d.labels)
	}
	if !numeric && chart.Alike(d.labels) {
		for i, level := range present {
			d.labels[i] = fmt.Sprintf("%d. %s", level+1, d.labels[i])
		}
	}
	return d
}

func (d dimension) level(row *summary.Row) int {
	if d.source == nil {
		return 0
	}
	return d.levels[d.source.Level(row.Cell.At)]
}

func (d dimension) size() int     { return max(1, len(d.labels)) }
func (d dimension) numeric() bool { return d.numbers != nil }

// agents reports whether it tells apart the agents of a side by name.
func (d dimension) agents() bool { return d.source != nil && d.source.Side >= 0 && !d.numeric() }

// setting writes a level, as in "ammo=2".
func (d dimension) setting(level int) string {
	return chart.Brief(d.name) + "=" + chart.Brief(d.labels[level])
}

// axis has a slot for each level.
func (d dimension) axis() answer.Axis {
	return answer.Axis{Title: d.name, Labels: append([]string{}, d.labels...), Numeric: d.numeric()}
}

// scale returns an axis on which numbers stand in proportion, and where each
// level stands on it. Numbers that bunch at one end, as powers do, get even slots
// unless the axis is logarithmic.
func (d dimension) scale(log bool) (a answer.Axis, at []float64) {
	a = d.axis()
	for level := range d.size() {
		at = append(at, float64(level))
	}
	n := len(d.numbers)
	if n < 2 {
		return a, at
	}
	low, high := d.numbers[0], d.numbers[n-1]
	span := high - low
	bunched := n > 2 && d.numbers[n/2]-low < span/7
	if span > 1e300 || span < 1e-9*max(high, -low) || bunched && !log {
		return a, at
	}
	a.Places, a.Log = d.numbers, log
	if zipped := d.source.Labels[0] != d.source.Values[0].String(); n > 16 && !zipped {
		a.Labels = nil // round ticks read better than so many labels
	}
	return a, d.numbers
}

// varying returns those of the dimensions that have several levels among the rows.
func varying(dimensions []dimension, rows []*summary.Row) (kept []dimension) {
	for _, d := range dimensions {
		d = d.among(rows)
		if d.size() > 1 {
			kept = append(kept, d)
		}
	}
	return kept
}

// pick returns the first dimension that passes a test, or else the first of all, or the zero
// dimension if there are none.
func pick(dimensions []dimension, prefer func(dimension) bool) dimension {
	if len(dimensions) == 0 {
		return dimension{}
	}
	return dimensions[max(0, slices.IndexFunc(dimensions, prefer))]
}

func count[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

func (d dimension) named() bool { return !d.numeric() }

// few reports whether each level can have a colour.
func (d dimension) few() bool { return d.size() <= lineLimits.y }
