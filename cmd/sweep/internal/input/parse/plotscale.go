package parse

import (
	"math"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/experiment"
)

// This file reads the options of a plot that say which figure it draws, and on what scale.

func readStatistic(node *toml.Node, p *experiment.Plot) error {
	text, _ := node.Text() // any other value gets the same advice
	text = strings.ToLower(text)
	digits, isPercentile := strings.CutPrefix(text, "p")
	percentile, err := strconv.ParseFloat(digits, 64)
	switch {
	case text == "mean":
		return nil
	case text == "median":
		p.Percentile = 50
	case isPercentile && err == nil && percentile > 0 && percentile < 100:
		p.Percentile = percentile
	default:
		return node.Errorf(`use "mean", "median", or a percentile between 0 and 100 such as "p90"`)
	}
	if p.Kind == experiment.Histogram {
		return node.Errorf("a histogram shows every value; remove this")
	}
	if p.Measure.Stat != experiment.Mean {
		return node.Errorf("a share of games has no %s; set metric to one of the game's metrics", text)
	}
	return nil
}

func readSort(node *toml.Node, p *experiment.Plot) error {
	sorted, notBool := node.Bool()
	text, _ := node.Text()
	switch {
	case notBool == nil && !sorted:
		return nil
	case sorted || strings.EqualFold(text, "descending"):
		p.Sort = -1
	case strings.EqualFold(text, "ascending"):
		p.Sort = 1
	default:
		return node.Errorf(`use true or "descending" for the greatest value first, or "ascending"`)
	}
	if p.Kind == experiment.Histogram {
		return node.Errorf("a histogram's bins keep their order; remove this")
	}
	return nil
}

func readLog(node *toml.Node, p *experiment.Plot) error {
	if log, err := node.Bool(); err == nil {
		p.Log = log
		return nil
	}
	for _, item := range node.Each() {
		axis, _ := item.Text() // any other value gets the same advice
		switch {
		case axis != "x" && axis != "y":
			return item.Errorf(`use true for the axis of the figure, or "x", "y" or both in a list`)
		case p.Kind == experiment.Heatmap:
			return item.Errorf("a heat map's tiles are evenly spaced; use true for logarithmic colours")
		case axis == "y":
			p.Log = true
		case p.Kind != experiment.Line || p.Sort != 0:
			return item.Errorf("only a line that is not sorted can have a logarithmic x")
		default:
			p.LogX = true
		}
	}
	return nil
}

func readPlotLimits(node *toml.Node, p *experiment.Plot) error {
	const largest = 1e15
	for _, item := range node.Each() {
		limit, err := item.Number(-largest, largest)
		if err != nil {
			return err
		}
		if p.Measure.Stat != experiment.Mean && (limit < 0 || limit > 1) {
			return item.Errorf("a share of games runs from 0 to 1, so 40%% is 0.4")
		}
		p.Limits = append(p.Limits, limit)
	}
	if len(p.Limits) != 2 || p.Limits[1]-p.Limits[0] <= 1e-9*max(1, math.Abs(p.Limits[1])) {
		return node.Errorf("use [low, high], with low below high")
	}
	if p.Log && p.Kind != experiment.Histogram && p.Limits[0] <= 0 {
		return node.Errorf("a logarithmic axis must start above 0")
	}
	return nil
}
