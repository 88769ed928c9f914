package experiment

// A Plot is a chart that the file asks for. X, Y, Series and Facets name entries
// of [Experiment.KeyColumns], and are empty where the file leaves the choice open.
// Cells are never pooled: whatever else varies among its cells must be faceted.
type Plot struct {
	Name    string   `json:"name"` // any text, so not yet safe as a file's name
	Kind    PlotKind `json:"kind"`
	X       string   `json:"x,omitempty"`
	Y       string   `json:"y,omitempty"` // of a heat map only
	Series  string   `json:"series,omitempty"`
	Facets  []string `json:"facets,omitempty"`
	Measure Measure  `json:"measure"` // for a histogram, a metric's Mean
	Title   string   `json:"title,omitempty"`

	PlotScale

	// Cells has the indexes of the cells to show, or is nil for all.
	Cells []int32 `json:"cells,omitempty"`
	Where string  `json:"where,omitempty"`

	// Labels renames things, by lower-case name: "x", "y", "series", "metric" or a key.
	Labels map[string]string `json:"labels,omitempty"`
	// HideValues leaves the figures off cells and bars.
	HideValues bool `json:"hide_values,omitempty"`
	// Width and Height are in pixels of the PNG, or 0 to suit the data.
	Width  int `json:"width,omitempty"`
	Height int `json:"height,omitempty"`

	// Marked has the indexes of the cells that are to stand out, in rising order.
	Marked []int32 `json:"marked,omitempty"`
	// TextScale enlarges the text. 0 stands for 1.
	TextScale float64 `json:"text_scale,omitempty"`
	HideFoot  bool    `json:"hide_foot,omitempty"`
}

// A PlotKind is a form of chart.
type PlotKind string

const (
	Line      PlotKind = "line"
	Heatmap   PlotKind = "heatmap"
	Bars      PlotKind = "bars"
	Histogram PlotKind = "histogram"
)

// DPI is the resolution of charts.
const DPI = 150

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
