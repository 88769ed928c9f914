package experiment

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
