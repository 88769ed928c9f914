package parse

import (
	"cmp"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
)

func (f *File) readPlots() error {
	entries, err := f.Root.Get("plots").EntriesUpTo(maxPlots, "plots")
	if err != nil {
		return err
	}
	for _, node := range entries {
		if node.Kind != toml.Table {
			return node.Errorf("each plot needs a name: put its keys below a line such as [plots.overview]")
		}
		p, err := f.readPlot(node)
		if err != nil {
			return err
		}
		f.Experiment.Plots = append(f.Experiment.Plots, p)
	}
	return nil
}

func (f *File) readPlot(node *toml.Node) (experiment.Plot, error) {
	p := experiment.Plot{Name: node.Name, Measure: experiment.Measure{Stat: experiment.WinRate}}
	if f.Experiment.Game.NoWinners {
		p.Measure = f.Experiment.MainMeasure()
	}
	err := f.Only(node, "kind", "x", "y", "series", "facet", "metric", "where", "mark", "title", "labels", "size",
		"text_scale", "footer", "statistic", "sort", "limits", "log")
	if err != nil {
		return p, err
	}
	kinds := []string{string(experiment.Line), string(experiment.Heatmap), string(experiment.Bars), string(experiment.Histogram)}
	if node.Get("kind") == nil {
		return p, node.Errorf("kind is missing; %s", words.Suggest("", kinds))
	}
	kind, err := node.Get("kind").Choice("kind of plot", kinds)
	if err != nil {
		return p, err
	}
	p.Kind = experiment.PlotKind(kinds[kind])
	option := func(key string, read func(*toml.Node, *experiment.Plot) error) error {
		if node.Get(key) == nil {
			return nil
		}
		return read(node.Get(key), &p)
	}
	footer := true
	err = cmp.Or( // in this order, since most options depend on the measure, and some on each other
		f.readPlotMeasure(node, &p), f.readPlotKeys(node, &p),
		option("statistic", readStatistic), option("sort", readSort), option("log", readLog), option("limits", readPlotLimits),
		f.readPlotCells(node, &p), option("labels", f.readPlotLabels), option("size", readPlotSize),
		toml.Optional(node.Get("title"), &p.Title, toml.ShortText),
		toml.Optional(node.Get("text_scale"), &p.TextScale, func(n *toml.Node) (float64, error) { return n.Number(1, 3) }),
		toml.Optional(node.Get("footer"), &footer, (*toml.Node).Bool),
	)
	p.HideFoot = !footer
	return p, err
}

// readPlotMeasure also refuses the axes that the kind of plot does not have.
func (f *File) readPlotMeasure(node *toml.Node, p *experiment.Plot) error {
	x, y, series, metric := node.Get("x"), node.Get("y"), node.Get("series"), node.Get("metric")
	// The axis along which the figure runs may name it, in place of metric.
	var figure *toml.Node
	switch p.Kind {
	case experiment.Heatmap:
		if series != nil {
			return series.Errorf("a heat map has no series; use facet")
		}
	case experiment.Histogram:
		if y != nil {
			return y.Errorf("a histogram's y is the share of games; remove this")
		}
		figure = x
		p.Measure = experiment.Measure{Stat: experiment.Mean, Index: f.Experiment.Game.MetricIndex(f.Experiment.Game.Length)}
	default:
		figure = y
	}
	if figure != nil && metric != nil {
		return figure.Errorf("in a plot of kind %s this names the metric, which metric does already; remove one", p.Kind)
	}
	if err := toml.Optional(cmp.Or(metric, figure), &p.Measure, f.Measure); err != nil {
		return err
	}
	if p.Kind == experiment.Histogram && (p.Measure.Stat != experiment.Mean || p.Measure.Index < 0) {
		return cmp.Or(metric, figure, node).Errorf("a histogram needs one of the game's metrics; %s", words.Suggest("", f.metricNames()))
	}
	if m := p.Measure; m.Stat == experiment.Percentile {
		return cmp.Or(metric, figure).Errorf(`name the metric alone, and add statistic = "p%d"`, m.Percent)
	}
	return nil
}

// readPlotKeys reads the keys that a plot names, and checks that enough are left for its open axes.
func (f *File) readPlotKeys(node *toml.Node, p *experiment.Plot) error {
	var x, y *toml.Node // where they name keys, and not the measure
	if p.Kind != experiment.Histogram {
		x = node.Get("x")
	}
	if p.Kind == experiment.Heatmap {
		y = node.Get("y")
	}
	var used []string
	names := f.Experiment.KeyNames()
	key := func(n *toml.Node) (string, error) {
		i, err := n.Choice("grid key, side or swept parameter", names)
		if err != nil {
			return "", err
		}
		if slices.Contains(used, names[i]) {
			return "", n.Errorf("%s is already used in this plot; choose another key", names[i])
		}
		used = append(used, names[i])
		return names[i], nil
	}
	err := cmp.Or(
		toml.Optional(x, &p.X, key), toml.Optional(y, &p.Y, key), toml.Optional(node.Get("series"), &p.Series, key),
		toml.Optional(node.Get("facet"), &p.Facets, toml.ListOf(key)),
	)
	if err != nil {
		return err
	}
	open := 0 // axes to be chosen from what is swept and not yet used
	if (p.Kind == experiment.Line || p.Kind == experiment.Heatmap) && p.X == "" {
		open++
	}
	if p.Kind == experiment.Heatmap && p.Y == "" {
		open++
	}
	free := slices.DeleteFunc(f.Experiment.Swept(), func(d experiment.Key) bool { return slices.Contains(used, d.Name) })
	if open > len(free) {
		return node.Errorf("too little is swept for a plot of kind %s; name its axes with x and y, or sweep another key", p.Kind)
	}
	return nil
}

// readPlotCells reads which cells to show, and which of those to mark.
func (f *File) readPlotCells(node *toml.Node, p *experiment.Plot) error {
	where, mark := node.Get("where"), node.Get("mark")
	err := cmp.Or(
		toml.Optional(where, &p.Where, (*toml.Node).Text),
		toml.Optional(where, &p.Cells, f.cellsWhere), toml.Optional(mark, &p.Marked, f.cellsWhere),
	)
	shown := func(cell int32) bool {
		_, found := slices.BinarySearch(p.Cells, cell)
		return found || where == nil
	}
	switch {
	case err != nil:
		return err
	case where != nil && p.Cells == nil:
		return where.Errorf("this holds for no cell, so there is nothing to draw")
	case mark != nil && p.Kind == experiment.Histogram:
		return mark.Errorf("a histogram has no place for each cell; remove this")
	case mark != nil && !slices.ContainsFunc(p.Marked, shown):
		return mark.Errorf("this holds for none of the plot's cells, so there is nothing to mark")
	}
	return nil
}

// cellsWhere returns the indexes of the cells for which a condition holds.
func (f *File) cellsWhere(node *toml.Node) (cells []int32, err error) {
	e := f.Experiment
	where, err := readCondition(node, KeyVariables(e, func(c *experiment.Cell) *experiment.Cell { return c }))
	if err != nil {
		return nil, err
	}
	for i := range e.Cells {
		ok, err := where.Holds(&e.Cells[i])
		if err != nil {
			return nil, node.Errorf("%w", err)
		}
		if ok {
			cells = append(cells, int32(i))
		}
	}
	return cells, nil
}

func (f *File) readPlotLabels(node *toml.Node, p *experiment.Plot) error {
	if show, err := node.Bool(); err == nil {
		p.HideValues = !show
		return nil
	}
	if node.Kind != toml.Table {
		return node.Errorf(`use true or false for the figures on cells and bars, or a table of names such as { x = "Ammo" }`)
	}
	names := append([]string{"x", "y", "series", "metric"}, f.Experiment.KeyNames()...)
	if err := cmp.Or(node.Flatten(func(*toml.Node) bool { return false }), node.Only(names...)); err != nil {
		return err
	}
	p.Labels = map[string]string{}
	for _, entry := range node.Items {
		label, err := toml.ShortText(entry)
		if err != nil {
			return err
		}
		p.Labels[strings.ToLower(entry.Name)] = label
	}
	return nil
}

// readPlotSize takes inches or pixels, whose ranges do not overlap.
func readPlotSize(node *toml.Node, p *experiment.Plot) error {
	if size := node.Each(); len(size) == 2 {
		for _, unit := range []struct{ low, high, pixels float64 }{{3, 30, experiment.DPI}, {400, 4500, 1}} {
			w, errW := size[0].Number(unit.low, unit.high)
			h, errH := size[1].Number(unit.low*2/3, unit.high)
			if errW == nil && errH == nil {
				p.Width, p.Height = int(w*unit.pixels), int(h*unit.pixels)
				return nil
			}
		}
	}
	return node.Errorf("use [width, height], in inches from [3, 2] to [30, 30] or in pixels from [400, 267] to [4500, 4500]")
}
