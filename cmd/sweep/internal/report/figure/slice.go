package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/report/chart"
)

// An arrangement says where each dimension goes. Together they tell the rows
// apart, so that no two cells are ever pooled.
type arrangement struct {
	rows   []*summary.Row
	x, y   dimension   // y is the series, where the figure takes an axis
	facets []dimension // the most important first
}

// limits bound what one chart shows.
type limits struct{ x, y, panels, cells int }

// A slice is as much of an arrangement as fits.
type slice struct {
	arrangement
	groups  [][]*summary.Row // one for each panel
	omitted string
}

// fit builds a figure from as much of an arrangement as fits its limits and the page.
func (c *chooser) fit(a arrangement, most limits, build func(slice) *answer.Figure) *answer.Figure {
	for {
		s := c.cut(a, most)
		f := build(s)
		height := chart.Height(*f)
		if height <= chart.Tallest || len(s.groups) == 1 {
			return f
		}
		most.panels = max(1, int(float64(len(s.groups))*chart.Tallest/height))
	}
}

// whole returns nil for a figure that leaves something out. Only the main charts, and those
// that a file asks for, are worth drawing in part.
func whole(f *answer.Figure) *answer.Figure {
	if f == nil || f.Omitted != "" {
		return nil
	}
	return f
}

// cut thins crowded axes evenly, and then thins or fixes facets, the least
// important first. One row always stays.
func (c *chooser) cut(a arrangement, most limits) slice {
	all := len(a.rows)
	kept := c.kept(a.rows)
	var cuts []string
	thin := func(d dimension, n int) {
		d = d.among(a.rows)
		if d.size() <= n {
			return
		}
		levels := spread(d.size(), n, d.level(kept))
		a.rows = slices.DeleteFunc(slices.Clone(a.rows), func(row *summary.Row) bool { return !slices.Contains(levels, d.level(row)) })
		if len(levels) == 1 {
			cuts = append(cuts, d.setting(d.level(kept)))
		} else {
			cuts = append(cuts, fmt.Sprintf("%d of the %s values of %s", len(levels), words.Count(d.size()), chart.Brief(d.name)))
		}
	}
	thin(a.x, most.x)
	thin(a.y, most.y)
	panels := max(1, min(most.panels, most.cells/(a.x.among(a.rows).size()*a.y.among(a.rows).size())))
	for i, d := range slices.Backward(a.facets) {
		if len(group(a.rows, a.facets[:i+1], panels)) <= panels {
			break
		}
		thin(d, max(1, panels/len(group(a.rows, a.facets[:i], panels))))
	}
	a = arrangement{a.rows, a.x.among(a.rows), a.y.among(a.rows), varying(a.facets, a.rows)}
	s := slice{arrangement: a, groups: group(a.rows, a.facets, len(a.rows))}
	if cuts != nil {
		s.omitted = fmt.Sprintf("Shows %s of %s: %s.", words.Count(len(a.rows)), words.Plural(all, "cell"), strings.Join(cuts, ", "))
	}
	return s
}

// kept returns the row that a chart of some rows must not leave out.
func (c *chooser) kept(rows []*summary.Row) *summary.Row {
	for _, row := range c.cells.Keep {
		if slices.Contains(rows, row) {
			return row
		}
	}
	return slices.MinFunc(rows, c.byUnfairness)
}

func (c *chooser) byUnfairness(a, b *summary.Row) int {
	return cmp.Compare(c.cells.Unfairness(a), c.cells.Unfairness(b))
}

// spread picks up to n of size levels, among them the one to keep. A few reach
// from end to end. Many go in equal strides, so that an axis stays true.
func spread(size, n, keep int) (levels []int) {
	if n > 40 {
		stride := (size + n - 1) / n
		for level := keep % stride; level < size; level += stride {
			levels = append(levels, level)
		}
		return levels
	}
	for i := range n {
		levels = append(levels, i*(size-1)/max(1, n-1))
	}
	nearest := math.Round(float64(keep*(n-1)) / float64(size-1))
	levels[int(nearest)] = keep
	return words.Distinct(levels)
}

// group sorts rows by their levels. It gives up once there are more groups than most.
func group(rows []*summary.Row, by []dimension, most int) (groups [][]*summary.Row) {
	for _, row := range rows {
		i, found := slices.BinarySearchFunc(groups, row, func(g []*summary.Row, row *summary.Row) int {
			for _, d := range by {
				if order := d.level(g[0]) - d.level(row); order != 0 {
					return order
				}
			}
			return 0
		})
		if !found {
			groups = slices.Insert(groups, i, nil)
		}
		groups[i] = append(groups[i], row)
		if len(groups) > most {
			break
		}
	}
	return groups
}

// panels returns one for each group, with the entries of its rows.
func (s *slice) panels(entries func(*summary.Row) []answer.Entry) (all []answer.Panel) {
	for _, rows := range s.groups {
		p := answer.Panel{Title: settings(rows[0], s.facets...)}
		for _, row := range rows {
			p.Entries = append(p.Entries, entries(row)...)
		}
		slices.SortFunc(p.Entries, func(a, b answer.Entry) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
		all = append(all, p)
	}
	return all
}

// settings writes a row's levels.
func settings(row *summary.Row, dimensions ...dimension) string {
	var parts []string
	for _, d := range dimensions {
		if d.source != nil {
			parts = append(parts, d.setting(d.level(row)))
		}
	}
	return strings.Join(parts, ", ")
}

// columns lines panels up by the last facet, if they make a full table.
func (s *slice) columns() int {
	product := 1
	for _, d := range s.facets {
		product *= d.size()
	}
	if len(s.facets) < 2 || product != len(s.groups) {
		return 0
	}
	return s.facets[len(s.facets)-1].size()
}

// by words the dimensions, as in " by ammo and shields".
func (a *arrangement) by() string {
	var names []string
	for _, d := range slices.Concat([]dimension{a.x, a.y}, a.facets) {
		if d.source != nil {
			names = append(names, chart.Brief(d.name))
		}
	}
	if names == nil {
		return ""
	}
	return " by " + words.List(names)
}
