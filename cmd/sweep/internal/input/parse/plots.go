package parse

import (
	"cmp"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/input/condition"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
)

func (f *File) readPlots() error {
	entries, err := f.Root.Get("plots").Entries()
	if err != nil {
		return err
	}
	if len(entries) > maxPlots {
		return entries[maxPlots].Errorf("there are too many plots; the limit is %d", maxPlots)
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
	if err := f.Only(node, "kind", "x", "y", "series", "facet", "metric", "where", "title", "labels", "size", "statistic", "sort", "limits", "log"); err != nil {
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
	return p, cmp.Or(
		f.readPlotAxes(node, &p), readPlotScale(node, &p), f.readPlotWhere(node.Get("where"), &p), f.readPlotLabels(node.Get("labels"), &p),
		readPlotSize(node.Get("size"), &p), toml.Optional(node.Get("title"), &p.Title, toml.ShortText),
	)
}

func (f *File) readPlotAxes(node *toml.Node, p *experiment.Plot) error {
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
		figure, x = x, nil
		p.Measure = experiment.Measure{Stat: experiment.Mean, Index: f.Experiment.Game.MetricIndex(f.Experiment.Game.Length)}
	default:
		figure, y = y, nil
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

	keys := f.Experiment.KeyColumns()
	var names, used []string
	for _, k := range keys {
		names = append(names, k.Name)
	}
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
	err := cmp.Or(toml.Optional(x, &p.X, key), toml.Optional(y, &p.Y, key), toml.Optional(series, &p.Series, key))
	for _, item := range node.Get("facet").Each() {
		name, facetErr := key(item)
		p.Facets, err = append(p.Facets, name), cmp.Or(err, facetErr)
	}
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

func (f *File) readPlotWhere(node *toml.Node, p *experiment.Plot) (err error) {
	if node == nil {
		return nil
	}
	p.Where, err = node.Text()
	if err != nil {
		return err
	}
	e := f.Experiment
	where, err := condition.Compile(p.Where, KeyVariables(e, func(c *experiment.Cell) *experiment.Cell { return c }))
	if err != nil {
		return node.Errorf("%w", err)
	}
	for i := range e.Cells {
		ok, err := where.Holds(&e.Cells[i])
		if err != nil {
			return node.Errorf("%w", err)
		}
		if ok {
			p.Cells = append(p.Cells, int32(i))
		}
	}
	if p.Cells == nil {
		return node.Errorf("this holds for no cell, so there is nothing to draw")
	}
	return nil
}

func (f *File) readPlotLabels(node *toml.Node, p *experiment.Plot) error {
	if node == nil {
		return nil
	}
	if show, err := node.Bool(); err == nil {
		p.HideValues = !show
		return nil
	}
	if node.Kind != toml.Table {
		return node.Errorf(`use true or false for the figures on cells and bars, or a table of names such as { x = "Ammo" }`)
	}
	names := []string{"x", "y", "series", "metric"}
	for _, k := range f.Experiment.KeyColumns() {
		names = append(names, strings.ToLower(k.Name))
	}
	err := node.Flatten(func(*toml.Node) bool { return false })
	if err = cmp.Or(err, node.Only(names...)); err != nil {
		return err
	}
	p.Labels = map[string]string{}
	for _, entry := range node.Items {
		if p.Labels[strings.ToLower(entry.Name)], err = toml.ShortText(entry); err != nil {
			return err
		}
	}
	return nil
}

// readPlotSize takes inches or pixels, whose ranges do not overlap.
func readPlotSize(node *toml.Node, p *experiment.Plot) error {
	if node == nil {
		return nil
	}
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
