package page

import (
	"cmp"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/cmd/sweep/internal/play/replay"
	"sweep/cmd/sweep/internal/report/chart"
	"sweep/cmd/sweep/internal/report/figure"
	"sweep/sim"
	"sweep/stats"
)

// A run tells the scripts what summary.csv does not. Its rows are those of that
// file, counted from 0.
type run struct {
	// Columns has the names of that file's columns, as the user spelled them.
	Columns []string `json:"columns"`
	Game    sim.Info `json:"game"`
	OwnEnds int      `json:"ownEnds"`
	// CountsCrashes says that the last ending is that of games which crashed.
	CountsCrashes bool `json:"countsCrashes"`
	// Leads has the metrics that come first, and Teams the name of each side's team.
	Leads      []int    `json:"leads"`
	Teams      []string `json:"teams"`
	Side       int      `json:"side"`
	Confidence float64  `json:"confidence"`
	// Sequential says that results decided when cells stopped, so that no plain interval holds.
	Sequential bool `json:"sequential"`
	// From is as in [answer.Cells].
	From string `json:"from"`
	// Targets has each row's fair score, if they differ.
	Targets []float64 `json:"targets"`
	Draws   bool      `json:"draws"`

	measures
	Palette chart.Palette `json:"palette"`

	// Dimensions has the swept ones, in the order of the table's columns, and
	// Telling their positions, those that matter most first.
	Dimensions []dimension `json:"dimensions"`
	Telling    []int       `json:"telling"`
	// Agents has the sides that no dimension names, since their parameters stand for them.
	Agents  []dimension `json:"agents"`
	Fixed   [][2]string `json:"fixed"`   // the name and value of each other key
	Sampled bool        `json:"sampled"` // whether the cells may be scattered

	First    int              `json:"first"`   // the row to open with
	Stale    []int            `json:"stale"`   // rows
	Samples  map[int][]int64  `json:"samples"` // games, by cell number
	Examples []answer.Example `json:"examples,omitempty"`
	Groups   []answer.Group   `json:"groups,omitempty"`
	Judged   *judged          `json:"judged"`
	Measure  string           `json:"measure"` // the one to open with
	// Drawn has the metrics with histograms, and BlockRows the rows in a block of them.
	Drawn     []int `json:"drawn"`
	BlockRows int   `json:"blockRows"`
}

type dimension struct {
	Name    string      `json:"name"`
	Labels  []string    `json:"labels"`
	Numbers []sim.Value `json:"numbers"` // nil unless all values are numbers
	Levels  []int32     `json:"levels"`  // by row
}

// judged has each row's verdict, and the bounds of the score behind it.
type judged struct {
	Verdicts []stats.Verdict `json:"verdicts"`
	Lows     []sim.Value     `json:"lows"`
	Highs    []sim.Value     `json:"highs"`
	Remarks  map[int]string  `json:"remarks"` // by row
}

func describe(a *answer.Answer, samples []replay.Sample) *run {
	cells := a.Cells
	r, e := cells.Summary, cells.Experiment
	d := &run{
		Columns: r.Table().Columns, Game: e.Game, OwnEnds: e.OwnEnds, Side: e.Side, Confidence: e.Confidence, Sampled: a.Scattered(),
		Targets: targets(r), measures: describeMeasures(cells), Palette: chart.Colours(),
		Draws: r.HasDraws(), CountsCrashes: e.CountCrashes, Sequential: r.Sequential, From: cells.From,
		Measure: e.MeasureName(cells.Chief.OrMean()), Examples: cells.Examples, Groups: cells.Groups,
		Leads: []int{}, Fixed: [][2]string{}, Stale: []int{}, Samples: map[int][]int64{},
		Judged: judge(cells), Drawn: drawnMetrics(r), BlockRows: blockRows,
	}
	for _, lead := range e.Leads() {
		d.Leads = append(d.Leads, lead.Index)
	}
	for side := range e.Game.Sides {
		d.Teams = append(d.Teams, e.TeamName(side))
	}
	d.Dimensions, d.Telling = dimensions(r)
	d.Agents = unnamedSides(r, d.Dimensions)
	for _, key := range e.KeyColumns() {
		if len(key.Labels) == 1 && key.Labels[0] != "" && !e.IsAnyone(&key) {
			d.Fixed = append(d.Fixed, [2]string{key.Name, key.Labels[0]})
		}
	}
	if len(cells.Featured) > 0 {
		d.First = slices.Index(r.Rows, cells.Featured[0])
	}
	for i, row := range r.Rows {
		if row.Stale {
			d.Stale = append(d.Stale, i)
		}
	}
	for _, s := range samples {
		d.Samples[s.Cell] = append(d.Samples[s.Cell], s.Game)
	}
	return d
}

func targets(r *summary.Summary) (all []float64) {
	if !figure.FairnessOf(r).Relative {
		return nil
	}
	for _, row := range r.Rows {
		all = append(all, r.Experiment.Target(row.Cell))
	}
	return all
}

func newDimension(key *experiment.Key, rows []*summary.Row) dimension {
	d := dimension{Name: key.Name, Labels: key.Labels, Levels: make([]int32, len(rows))}
	if key.Numeric() {
		d.Numbers = key.Values
	}
	for i, row := range rows {
		d.Levels[i] = int32(key.Level(row.Cell.At))
	}
	return d
}

func unnamedSides(r *summary.Summary, named []dimension) []dimension {
	sides := []dimension{}
	for side := range r.Experiment.Game.Sides {
		key := r.Experiment.SideKey(side)
		if key.Varies() && !slices.ContainsFunc(named, func(d dimension) bool { return d.Name == key.Name }) {
			sides = append(sides, newDimension(key, r.Rows))
		}
	}
	return sides
}

func dimensions(r *summary.Summary) (all []dimension, telling []int) {
	all, telling = []dimension{}, []int{}
	var weights []float64
	for i, swept := range r.Experiment.Swept() {
		all, telling = append(all, newDimension(&swept, r.Rows)), append(telling, i)
		weights = append(weights, r.Influence(&swept))
	}
	slices.SortStableFunc(telling, func(a, b int) int {
		return cmp.Or(cmp.Compare(weights[b], weights[a]), len(all[b].Labels)-len(all[a].Labels))
	})
	return all, telling
}

func judge(cells *answer.Cells) *judged {
	if cells.Verdicts == nil {
		return nil
	}
	j := &judged{Remarks: map[int]string{}}
	for i, row := range cells.Rows {
		v := &cells.Verdicts[row.Index]
		j.Verdicts = append(j.Verdicts, v.Verdict)
		j.Lows = append(j.Lows, table.Statistic(v.Score.Low))
		j.Highs = append(j.Highs, table.Statistic(v.Score.High))
		if v.Remark != "" {
			j.Remarks[i] = v.Remark
		}
	}
	return j
}
