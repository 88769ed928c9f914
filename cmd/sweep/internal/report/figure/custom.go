package figure

import (
	"cmp"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/report/chart"
)

// custom makes the figure of a [plots.NAME] table, or returns nil with a note.
func (c *chooser) custom(p experiment.Plot) (f *answer.Figure) {
	q := c.plotted(p)
	own := q.label
	rows := slices.DeleteFunc(q.known(c.cells.Rows), func(row *summary.Row) bool {
		_, chosen := slices.BinarySearch(p.Cells, int32(row.Index))
		return p.Cells != nil && !chosen
	})
	if len(rows) == 0 {
		c.note("the plot %s is not drawn, since none of its cells has a %s", chart.Brief(p.Name), q.label)
		return nil
	}
	a := c.arrange(p, rows)
	remarks := c.checkScale(q, a)
	if p.Sort != 0 {
		a.x = a.x.sortedBy(q, rows, p.Sort)
	}
	if p.Sort != 0 && p.Kind == experiment.Heatmap {
		a.y = a.y.sortedBy(q, rows, p.Sort)
	}
	switch p.Kind {
	case experiment.Heatmap:
		q.label = cmp.Or(p.Labels["metric"], q.label)
		f = c.heatMap(a, q)
	case experiment.Histogram:
		f = c.histogram(a, p.Measure.Index, cmp.Or(p.Labels["x"], p.Labels["metric"], q.name), p)
	case experiment.Line:
		q.label = cmp.Or(p.Labels["y"], p.Labels["metric"], q.label)
		if a.x.size() > 1 && p.Series == "" && p.Facets == nil && c.sparse(rows, varying(c.dimensions, rows)) {
			f = c.scatter(rows, []dimension{a.x}, q)
		} else {
			f = c.lines(a, q)
		}
	default:
		q.label = cmp.Or(p.Labels["y"], p.Labels["metric"], q.label)
		f = c.bars(a, q, answer.Upright)
	}
	// However the figure is renamed, the chart says whose it is.
	if q.label != own {
		f.Details = slices.Insert(f.Details, 0, "Shows the "+own+".")
	}
	f.Details = append(f.Details, remarks...)
	f.Name = p.Name
	f.Frame = answer.Frame{
		Heading: cmp.Or(p.Title, f.Frame.Heading), Caption: p.Title, Foot: f.Frame.Foot, Columns: f.Frame.Columns,
		Width: p.Width, Height: p.Height, TextScale: p.TextScale,
	}
	if p.HideFoot {
		f.Frame.Foot = ""
	}
	if !chart.Legible(*f) {
		c.note("the plot %s is too small for its text to be read; give it a larger size, or fewer cells with where",
			chart.Brief(p.Name))
	}
	return f
}

// arrange places the keys that a plot names, fills the places that it leaves
// open, and facets whatever else tells its rows apart.
func (c *chooser) arrange(p experiment.Plot, rows []*summary.Row) arrangement {
	keys := c.e.KeyColumns()
	var used []dimension
	use := func(name string) dimension {
		if name == "" {
			return dimension{}
		}
		d := newDimension(&keys[slices.IndexFunc(keys, func(k experiment.Key) bool { return k.Name == name })], rows)
		used = append(used, d)
		return d
	}
	a := arrangement{rows: rows, x: use(p.X), y: use(cmp.Or(p.Y, p.Series))}
	for _, name := range p.Facets {
		a.facets = append(a.facets, use(name))
	}
	rest := slices.DeleteFunc(varying(c.dimensions, rows), func(d dimension) bool { return determined(d, used, rows) })
	fill := func(place *dimension, prefer func(dimension) bool) {
		if place.source == nil {
			*place = pick(longestFirst(rest), prefer)
			rest = without(rest, *place)
		}
	}
	switch p.Kind {
	case experiment.Line, experiment.Heatmap:
		fill(&a.x, dimension.numeric)
	case experiment.Bars:
		fill(&a.x, dimension.named)
	}
	yPlace := "series"
	if p.Kind == experiment.Heatmap {
		yPlace = "y"
		fill(&a.y, dimension.numeric)
	} else if slices.ContainsFunc(rest, dimension.few) {
		fill(&a.y, dimension.few)
	}
	a.facets = append(a.facets, rest...)

	rename := func(d *dimension, place string) {
		if d.source != nil {
			d.name = cmp.Or(p.Labels[place], p.Labels[strings.ToLower(d.name)], d.name)
		}
	}
	rename(&a.x, "x")
	rename(&a.y, yPlace)
	for i := range a.facets {
		rename(&a.facets[i], "")
	}
	return a
}

// determined reports whether a row's level in d follows from those in the keys
// that are linked to it, as when one of two zipped keys is already an axis.
func determined(d dimension, used []dimension, rows []*summary.Row) bool {
	linked := slices.DeleteFunc(slices.Clone(used), func(u dimension) bool { return !u.source.Linked(d.source) })
	return len(group(rows, linked, len(rows))) == len(group(rows, append(linked, d), len(rows)))
}
