package experiment

import (
	"math"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/config"
)

// A PlotScale says which figure of its measure a plot draws, and how it lays that out.
type PlotScale struct {
	// Percentile is from 0 to 100, both excluded, or 0 for the mean.
	Percentile float64 `json:"percentile,omitempty"`
	// Sort is 1 to put the least value first, -1 for the greatest, or 0.
	Sort int `json:"sort,omitempty"`
	// Limits has the two ends of the measure's axis or colours, or is nil.
	Limits []float64 `json:"limits,omitempty"`
	// LogX is for a line's key. Log is for the figure's axis or colours, which in a
	// histogram is the share of games.
	Log  bool `json:"log,omitempty"`
	LogX bool `json:"log_x,omitempty"`
}

// suits reports whether a scale that was decoded can be drawn.
func (s PlotScale) suits(m Measure) bool {
	limited := s.Limits == nil || len(s.Limits) == 2 && s.Limits[0] < s.Limits[1]
	return limited && (s.Percentile == 0 || m.Stat == Mean && s.Percentile > 0 && s.Percentile < 100)
}

// readPlotScale needs the plot's kind and measure.
func readPlotScale(node *config.Node, p *Plot) error {
	return config.FirstError(
		readStatistic(node.Get("statistic"), p), readSort(node.Get("sort"), p),
		readLog(node.Get("log"), p), readPlotLimits(node.Get("limits"), p),
	)
}

func readStatistic(node *config.Node, p *Plot) error {
	if node == nil {
		return nil
	}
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
	if p.Kind == Histogram {
		return node.Errorf("a histogram shows every value; remove this")
	}
	if p.Measure.Stat != Mean {
		return node.Errorf("a share of games has no %s; set metric to one of the game's metrics", text)
	}
	return nil
}

func readSort(node *config.Node, p *Plot) error {
	if node == nil {
		return nil
	}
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
	if p.Kind == Histogram {
		return node.Errorf("a histogram's bins keep their order; remove this")
	}
	return nil
}

func readLog(node *config.Node, p *Plot) error {
	if node == nil {
		return nil
	}
	if log, err := node.Bool(); err == nil {
		p.Log = log
		return nil
	}
	for _, item := range node.Each() {
		switch axis, _ := item.Text(); {
		case axis != "x" && axis != "y":
			return item.Errorf(`use true for the axis of the figure, or "x", "y" or both in a list`)
		case p.Kind == Heatmap:
			return item.Errorf("a heat map's tiles are evenly spaced; use true for logarithmic colours")
		case axis == "y":
			p.Log = true
		case p.Kind != Line || p.Sort != 0:
			return item.Errorf("only a line that is not sorted can have a logarithmic x")
		default:
			p.LogX = true
		}
	}
	return nil
}

func readPlotLimits(node *config.Node, p *Plot) error {
	if node == nil {
		return nil
	}
	const largest = 1e15
	for _, item := range node.Each() {
		limit, err := item.Number(-largest, largest)
		if err != nil {
			return err
		}
		if p.Measure.Stat != Mean && (limit < 0 || limit > 1) {
			return item.Errorf("a share of games runs from 0 to 1, so 40%% is 0.4")
		}
		p.Limits = append(p.Limits, limit)
	}
	if len(p.Limits) != 2 || p.Limits[1]-p.Limits[0] <= 1e-9*max(1, math.Abs(p.Limits[1])) {
		return node.Errorf("use [low, high], with low below high")
	}
	if p.Log && p.Kind != Histogram && p.Limits[0] <= 0 {
		return node.Errorf("a logarithmic axis must start above 0")
	}
	return nil
}
