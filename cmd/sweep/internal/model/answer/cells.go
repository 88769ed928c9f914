package answer

import (
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/stats"
)

// Cells is the rows of an answer, with what the study says of how to show them.
// From it come the usual charts, and the page's explorer and sample games.
type Cells struct {
	*summary.Summary `json:"-"`
	// Chief is the measure in which the answer is given.
	Chief experiment.Measure `json:"chief,omitzero"`
	// Featured has the rows that the findings name, the chief first.
	Featured []*summary.Row `json:"featured,omitzero"`
	// Examples has the games that the answer names, which are the first to be recorded.
	Examples []Example `json:"examples,omitzero"`
	// Keep has the rows that a chart should show even if it cannot show all, the chief
	// first. Without any, that is the row nearest to fair.
	Keep []*summary.Row `json:"keep,omitzero"`
	// Verdicts is indexed like the experiment's cells, or nil if the study judges none.
	Verdicts []CellVerdict `json:"verdicts,omitzero"`
	// These leave out the usual charts where the study's figures say it better.
	OmitRates   bool `json:"omit_rates,omitzero"`
	OmitEffects bool `json:"omit_effects,omitzero"`
	// FoldExplorer keeps the page's grid of single cells from passing for the answer's picture.
	FoldExplorer bool `json:"fold_explorer,omitzero"`
	// From, if set, names the other run whose cells these are. They get no charts, and no
	// intervals, which would differ from the answer's own.
	From string `json:"from,omitzero"`
	// Groups has the cells that the answer speaks of as one, or under another name.
	Groups []Group `json:"groups,omitzero"`
}

// A Group is some cells, such as the seatings of a matchup. No cell is in two.
type Group struct {
	Name   string `json:"name,omitzero"`
	Remark string `json:"remark,omitzero"` // a sentence on all of them together
	Cells  []int  `json:"cells,omitzero"`  // their numbers
}

// An Example is a game, with a few words for what it shows.
type Example struct {
	Game
	Shows string `json:"shows,omitzero"`
}

// A CellVerdict is a study's verdict on one cell.
type CellVerdict struct {
	Verdict stats.Verdict `json:"verdict,omitzero"`
	// Score has the bounds behind the verdict, which hold for all cells at once.
	Score stats.Interval `json:"score,omitzero"`
	// Remark is a sentence on a verdict that the bounds do not explain.
	Remark string `json:"remark,omitzero"`
}

// Rejected is the verdict on a cell that is ruled out by something other than its
// own score.
const Rejected stats.Verdict = "rejected"

// The verdicts on a goal, for renderers.
const Met, Missed = goal.Met, goal.Missed

// Feature adds to the featured rows. It passes over nil, and those that are there.
func (c *Cells) Feature(rows ...*summary.Row) {
	for _, row := range rows {
		if row != nil && !slices.Contains(c.Featured, row) {
			c.Featured = append(c.Featured, row)
		}
	}
}

// HasCells reports whether there are cells to explore.
func (a *Answer) HasCells() bool { return a.Cells != nil && len(a.Cells.Rows) > 0 }

// Scattered reports whether the cells need not fill a grid: they are a sample, or
// the study invented them.
func (a *Answer) Scattered() bool {
	return a.HasCells() && (a.Cells.Experiment.Sampled || a.Cells.Experiment != a.Experiment)
}
