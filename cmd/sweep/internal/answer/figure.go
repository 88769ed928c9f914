package answer

import (
	"sweep/cmd/sweep/internal/space"
	"sweep/cmd/sweep/internal/summary"
	"sweep/cmd/sweep/internal/words"
	"sweep/stats"
)

// A Figure is a chart to draw: what it shows, and nothing of how it looks.
type Figure struct {
	Name    string   // of its file; a repeat gets a number
	Title   string   // a phrase that says what is drawn
	Details []string // sentences on games and bounds
	Omitted string   // a sentence that starts with "Shows", if something is left out
	Alt     string   // a sentence for those who cannot see it
	Data    Data
}

// Data is what a figure draws. Its type is the kind of chart.
type Data interface{ isData() }

// A VerdictMap draws the score of rows, with their verdicts and the fair band, in
// the form that suits their keys. It brings its own title and alternative text.
type VerdictMap struct {
	Rows []*summary.Row
	// Across has the keys over which each row is the worst case, if any.
	Across []space.Key
}

// A Forest draws differences as intervals, one below another, about a line at 0.
type Forest struct {
	Scale  words.Scale
	Axis   string // its title
	Margin float64
	// Legend starts a sentence that a verdict ends.
	Legend string
	Panels []ForestPanel
}

// A ForestPanel is a group of differences.
type ForestPanel struct {
	Title string
	Rows  []ForestRow
}

// A ForestRow is one figure less another.
type ForestRow struct {
	From, Less string
	stats.Interval
	Verdict stats.Verdict
	Remark  string // written beside it
}

// A Matrix draws a rate for each row and column, as a heat map.
type Matrix struct {
	Label                 string  // of the rate
	Target                float64 // the rate that gets a neutral colour
	RowTitle, ColumnTitle string
	Rows, Columns         []string
	Rates                 [][]stats.Interval // by row, then column
}

func (*VerdictMap) isData() {}
func (*Forest) isData()     {}
func (*Matrix) isData()     {}
