package answer

import (
	"math"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

// A Figure is a chart to draw: what it shows, and nothing of how it looks.
type Figure struct {
	Name    string   `json:"name,omitzero"`    // of its file; a repeat gets a number
	Title   string   `json:"title,omitzero"`   // a phrase that says what is drawn
	Details []string `json:"details,omitzero"` // sentences on games and bounds
	Omitted string   `json:"omitted,omitzero"` // a sentence that starts with "Shows", if something is left out
	Alt     string   `json:"alt,omitzero"`     // a sentence for those who cannot see it
	Data    Data     `json:"-"`
	// Guarantee is that of the intervals of a [Matrix] or a [CellMap], unless each holds on its own.
	Guarantee Guarantee `json:"guarantee,omitzero"`
	// BeyondCells says that it draws on other settings than the answer's Cells, so
	// the values that those share are not stated under it.
	BeyondCells bool `json:"beyond_cells,omitzero"`
	// Frame is not a study's to set. It is filled in when the figures of a report are chosen.
	Frame Frame `json:"-"`
}

// A Frame has what stands around a figure, and how much room it gets.
type Frame struct {
	Heading string // the user's own title, written above the figure's
	Caption string // stands for the title outside the picture, if set
	Foot    string // the game, the settings that its cells share, and the seed
	Columns int    // of panels, or 0 for as many as fit
	// Width and Height are in pixels, or 0 to suit the data.
	Width, Height int
	// TextScale enlarges text and marks. 0 stands for 1.
	TextScale float64
}

// DPI is the resolution of charts.
const DPI = experiment.DPI

// Data is what a figure draws. Its type is the kind of chart: [Curves], [Bars], [Matrix] or
// [Forest]. A [CellMap] is turned into one of those before it is painted.
type Data interface{ isData() }

// A CellMap draws a figure for each of some of the answer's rows, in the form that
// suits their keys. It brings its own title and alternative text.
type CellMap struct {
	Label string      `json:"label,omitzero"` // of the figure
	Scale words.Scale `json:"scale,omitzero"`
	// Fair says that the figures are scores, to be drawn about the fair one.
	Fair bool `json:"fair,omitzero"`
	// Goal, if set, is where they should lie.
	Goal  *Reference `json:"goal,omitzero"`
	Marks []Mark     `json:"marks,omitzero"` // at least one, in the order of their rows
	// Across has the keys over which each row is the worst case, if any.
	Across []experiment.Key `json:"across,omitzero"`
}

// A Mark is one row's figure. All of a map's marks have a Verdict, or none has.
type Mark struct {
	Row *summary.Row `json:"row,omitzero"`
	stats.Interval
	Verdict stats.Verdict `json:"verdict,omitzero"`
	// Case says which of several figures this is the worst of. Where neighbours
	// differ in it, nothing is said to cross between them.
	Case string `json:"case,omitzero"`
}

// A Forest draws intervals one below another: differences, or any labelled figures.
type Forest struct {
	Scale words.Scale `json:"scale,omitzero"`
	Axis  string      `json:"axis,omitzero"` // its title
	// Plain says that the figures are not differences. They are then drawn without
	// signs, and with no line at 0.
	Plain bool `json:"plain,omitzero"`
	// Margin, if not 0, is shaded on both sides of 0.
	Margin float64 `json:"margin,omitzero"`
	// Reference, if set, is what plain figures are judged by.
	Reference *Reference `json:"reference,omitzero"`
	// Legend starts a sentence that a verdict ends.
	Legend string        `json:"legend,omitzero"`
	Panels []ForestPanel `json:"panels,omitzero"`
}

// A ForestPanel is a group of intervals.
type ForestPanel struct {
	Title string      `json:"title,omitzero"`
	Rows  []ForestRow `json:"rows,omitzero"`
}

// A ForestRow is a figure that From names, less the one that Less names, if any.
type ForestRow struct {
	From string `json:"from,omitzero"`
	Less string `json:"less,omitzero"`
	// An infinite bound is drawn as an arrow, and an infinite value is not drawn.
	stats.Interval
	// Before, if set, is where the figure stood before some change.
	Before *float64 `json:"before,omitzero"`
	// Verdict is one that [stats.Interval.Difference] gives, one on a change, or empty.
	Verdict stats.Verdict `json:"verdict,omitzero"`
	Remark  string        `json:"remark,omitzero"` // written beside it
	Cell    int           `json:"cell,omitzero"`   // as in an [Entry]
}

// The verdicts on a change between two runs.
const Up, Down, NoChangeShown stats.Verdict = "up", "down", "no_change_shown"

// A Matrix draws a figure for each row and column as a heat map, the first row at
// the top.
type Matrix struct {
	Label string      `json:"label,omitzero"` // of the figure
	Scale words.Scale `json:"scale,omitzero"`
	// Target, if not 0, is the rate that gets a neutral colour.
	Target float64 `json:"target,omitzero"`
	// Board says that the tiles are the squares of a board, and must look it.
	Board       bool     `json:"board,omitzero"`
	RowTitle    string   `json:"row_title,omitzero"`
	ColumnTitle string   `json:"column_title,omitzero"`
	Rows        []string `json:"rows,omitzero"`
	Columns     []string `json:"columns,omitzero"`
	// Values is by row, then column. A Value that is NaN leaves a hole. Where no
	// interval has a width, the chart does not speak of intervals.
	Values [][]stats.Interval `json:"values,omitzero"`
	// Panels stands in place of Values, for several maps on one colour bar. An entry's X is
	// its column, and its Y its row.
	Panels []Panel `json:"panels,omitzero"`
	// These say that the labels are rising numbers. Such rows run upwards.
	NumericRows    bool `json:"numeric_rows,omitzero"`
	NumericColumns bool `json:"numeric_columns,omitzero"`

	// Totals says that the last column is of all the others, and stands apart from them.
	Totals bool `json:"totals,omitzero"`
	// Relative asks to colour each entry by its distance from its own Target.
	Relative bool `json:"relative,omitzero"`
	// Goal, if set, gets the neutral colour in place of Target.
	Goal *Reference `json:"goal,omitzero"`
	// Limits and Log are to the colours what they are to an [Axis].
	Limits []float64 `json:"limits,omitzero"`
	Log    bool      `json:"log,omitzero"`

	HideValues bool `json:"hide_values,omitzero"`
}

// AllPanels returns Panels, or else Values as one panel.
func (m *Matrix) AllPanels() []Panel {
	if m.Panels != nil {
		return m.Panels
	}
	var only Panel
	for y, row := range m.Values {
		for x, in := range row {
			if !math.IsNaN(in.Value) && !math.IsInf(in.Value, 0) {
				only.Entries = append(only.Entries, Entry{Interval: in, X: x, Y: y, Target: m.Target})
			}
		}
	}
	return []Panel{only}
}

// A Panel is one part of a [Matrix] or of [Bars].
type Panel struct {
	Title   string  `json:"title,omitzero"`
	Entries []Entry `json:"entries,omitzero"` // in the order of Y, then X
}

// An Entry is a tile or a bar. All of a figure's entries have a Verdict, or none has.
type Entry struct {
	stats.Interval
	// X and Y are indexes of labels.
	X       int           `json:"x,omitzero"`
	Y       int           `json:"y,omitzero"`
	Verdict stats.Verdict `json:"verdict,omitzero"`
	// Target is a tile's own fair rate. Case is as in a [Mark].
	Target float64 `json:"target,omitzero"`
	Case   string  `json:"case,omitzero"`
	// Remark is written beside a part of a stacked bar.
	Remark string `json:"remark,omitzero"`
	// Marked makes it stand out.
	Marked bool `json:"marked,omitzero"`
	// Cell, if not 0, is the number of the cell that the page links it to.
	Cell int `json:"cell,omitzero"`
}

// Bars draws a group of bars for each label of Groups, which an entry's X names. A group has
// a bar for each label of Series, which its Y names. An axis with no labels has one place.
type Bars struct {
	Form   BarForm `json:"form,omitzero"`
	Value  Axis    `json:"value,omitzero"`
	Groups Axis    `json:"groups,omitzero"`
	Series Axis    `json:"series,omitzero"` // shown as the legend
	// Colours, if set, has each series' place in the palette.
	Colours    []int   `json:"colours,omitzero"`
	Panels     []Panel `json:"panels,omitzero"`
	HideValues bool    `json:"hide_values,omitzero"`
}

// A BarForm says how bars lie.
type BarForm string

const (
	Level   BarForm = ""        // one below another, which leaves room for long names
	Upright BarForm = "upright" // side by side
	Stacked BarForm = "stacked" // level, with those of a group end to end, and no intervals
)

// Curves draws series of points, in one or more panels. Panels whose Y has the
// same title get the same range, so that their slopes can be compared.
type Curves struct {
	Panels []CurvePanel `json:"panels,omitzero"`
	// Legend, if it has labels, gives the title of the legend and the order of the series' names.
	Legend Axis `json:"legend,omitzero"`
	// Wide asks for wider panels, for curves of many points.
	Wide bool `json:"wide,omitzero"`
	// Filled asks for the area under each line, in place of its bounds and marks, as in a histogram.
	Filled bool `json:"filled,omitzero"`
}

// A CurvePanel is some series on one pair of axes.
type CurvePanel struct {
	Title  string   `json:"title,omitzero"`
	X      Axis     `json:"x,omitzero"`
	Y      Axis     `json:"y,omitzero"`
	Series []Series `json:"series,omitzero"`
}

// An Axis is one direction of a panel.
type Axis struct {
	Title string      `json:"title,omitzero"`
	Scale words.Scale `json:"scale,omitzero"`
	// Labels, if any, names the places 0, 1, 2 and so on.
	Labels []string `json:"labels,omitzero"`
	// Numeric says that the labels are rising numbers, so that some may be skipped.
	Numeric bool `json:"numeric,omitzero"`
	// Places, if set, has the rising numbers at which the labels stand instead. With no
	// labels, round ticks run from its first to its last, at least Step apart.
	Places []float64 `json:"places,omitzero"`
	Step   float64   `json:"step,omitzero"`
	// Covers has values that the axis must reach, besides those that are drawn.
	Covers []float64 `json:"covers,omitzero"`
	// Limits, if set, has its two ends. What lies beyond them is drawn at them.
	Limits []float64 `json:"limits,omitzero"`
	// Log asks for a logarithmic axis. With no Limits, one that must show a value of 0 or
	// less stays linear.
	Log       bool       `json:"log,omitzero"`
	Reference *Reference `json:"reference,omitzero"`
}

// A Reference is a band to judge points by, or a line if its ends are equal.
// Either end of a band may be infinite.
type Reference struct {
	Label string  `json:"label,omitzero"` // for the legend
	Low   float64 `json:"low,omitzero"`
	High  float64 `json:"high,omitzero"`
	// Target, if not 0, is drawn as a line within the band.
	Target float64 `json:"target,omitzero"`
}

// A Series is a line through points, in their order, within a band of their bounds.
type Series struct {
	// Name is for the legend, if set. One name looks the same in every panel.
	Name   string  `json:"name,omitzero"`
	Points []Point `json:"points,omitzero"`
	// Apart asks for no line: each point is a mark, with its bounds in both directions.
	Apart bool `json:"apart,omitzero"`
	// Cloud asks for the same with smaller, fainter marks, for hundreds of points.
	Cloud bool `json:"cloud,omitzero"`
}

// A Point is a pair of figures. One with a Value that is not finite is left out,
// and breaks the line.
type Point struct {
	X     stats.Interval `json:"x,omitzero"`
	Y     stats.Interval `json:"y,omitzero"`
	Label string         `json:"label,omitzero"` // written beside it, where there is room
	// Verdict, Marked and Cell are as in an [Entry].
	Verdict stats.Verdict `json:"verdict,omitzero"`
	Marked  bool          `json:"marked,omitzero"`
	Cell    int           `json:"cell,omitzero"`
}

// Exactly returns a figure that has no uncertainty.
func Exactly(x float64) stats.Interval { return stats.Interval{Value: x, Low: x, High: x} }

func (*CellMap) isData() {}
func (*Forest) isData()  {}
func (*Matrix) isData()  {}
func (*Curves) isData()  {}
func (*Bars) isData()    {}
