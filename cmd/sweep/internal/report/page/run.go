package page

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/replay"
	"sweep/cmd/sweep/internal/report/table"
	"sweep/cmd/sweep/internal/study"
	"sweep/sim"
	"sweep/stats"
)

// A run tells the scripts what summary.csv does not. Its rows are those of that
// file, counted from 0.
type run struct {
	// Columns has the names of that file's columns, as the user spelled them.
	Columns    []string `json:"columns"`
	Game       sim.Info `json:"game"`
	OwnEnds    int      `json:"ownEnds"`
	Side       int      `json:"side"`
	Confidence float64  `json:"confidence"`
	// Z is the normal quantile behind Wilson's interval. Radii has, for each
	// number of games behind a mean, its interval's radius in standard deviations.
	Z     float64           `json:"z"`
	Radii map[int64]float64 `json:"radii"`
	// Target is the fair score, if all cells have the same.
	Target *float64 `json:"target"`
	Draws  bool     `json:"draws"`

	// Dimensions has the swept ones, in the order of the table's columns, and
	// Telling their positions, those that matter most first.
	Dimensions []dimension `json:"dimensions"`
	Telling    []int       `json:"telling"`
	Fixed      [][2]string `json:"fixed"` // the name and value of each other key
	Sampled    bool        `json:"sampled"`

	First int   `json:"first"` // the row to open with
	Stale []int `json:"stale"` // rows
	// Vacant has the empty seats, as bits, of each row that has any.
	Vacant  map[int]int     `json:"vacant"`
	Samples map[int][]int64 `json:"samples"` // games, by cell number
	Balance *balance        `json:"balance"`
	Measure string          `json:"measure"` // the one to open with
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

// A balance has each row's verdict, and the bounds of the score behind it.
type balance struct {
	Verdicts []stats.Verdict `json:"verdicts"`
	Lows     []sim.Value     `json:"lows"`
	Highs    []sim.Value     `json:"highs"`
	Unmet    []bool          `json:"unmet"` // whether the row itself fails Require
	Require  string          `json:"require"`
}

func describe(r *study.Results, samples []replay.Sample) *run {
	e := r.Experiment
	d := &run{
		Columns: table.Summary(r).Columns, Game: e.Game, OwnEnds: e.OwnEnds, Side: e.Side, Confidence: e.Confidence, Sampled: e.Sampled,
		Z: rounded(-distuv.UnitNormal.Quantile((1 - e.Confidence) / 2)), Radii: radii(r), Target: target(r),
		Draws: slices.ContainsFunc(r.Rows, func(row *study.Row) bool { return row.Draws > 0 }),
		Fixed: [][2]string{}, Stale: []int{}, Vacant: map[int]int{}, Samples: map[int][]int64{},
		Balance: verdicts(r), Drawn: drawnMetrics(r), BlockRows: blockRows,
	}
	d.Dimensions, d.Telling = dimensions(r)
	d.Measure = e.MeasureName(chiefMeasure(r, d.Draws))
	for _, key := range e.Keys() {
		if len(key.Labels) == 1 && key.Labels[0] != "" {
			d.Fixed = append(d.Fixed, [2]string{key.Name, key.Labels[0]})
		}
	}
	if featured := replay.Featured(r); len(featured) > 0 {
		d.First = slices.Index(r.Rows, featured[0])
	}
	for i, row := range r.Rows {
		if row.Stale {
			d.Stale = append(d.Stale, i)
		}
		for side := range e.Game.Sides {
			if e.Agent(row.Cell, side).Empty() {
				d.Vacant[i] |= 1 << side
			}
		}
	}
	for _, s := range samples {
		d.Samples[s.Cell+1] = append(d.Samples[s.Cell+1], s.Game)
	}
	return d
}

// rounded drops the last bits, in which processors differ.
func rounded(x float64) float64 { return float64(float32(x)) }

func radii(r *study.Results) map[int64]float64 {
	byGames := map[int64]float64{}
	for _, row := range r.Rows {
		if len(row.Metrics) == 0 {
			break
		}
		n := row.Metrics[0].N
		if _, seen := byGames[n]; !seen {
			byGames[n] = rounded(stats.MeanInterval(stats.Sample{N: n, Spread: float64(n - 1)}, r.Experiment.Confidence).High)
		}
	}
	return byGames
}

func target(r *study.Results) *float64 {
	if target, shared := r.SharedTarget(); shared {
		return &target
	}
	return nil
}

// chiefMeasure returns the measure in which the answer is given.
func chiefMeasure(r *study.Results, draws bool) experiment.Measure {
	e := r.Experiment
	switch lead := slices.IndexFunc(e.Game.Metrics, func(m sim.Metric) bool { return m.Lead }); {
	case r.Comparison != nil && e.Compare.Measure.Stat != experiment.Score:
		return e.Compare.Measure
	case r.Purpose == experiment.ForRun && lead >= 0:
		return experiment.Measure{Stat: experiment.Mean, Index: lead}
	case r.Balance != nil || draws:
		return experiment.Measure{Stat: experiment.Score}
	}
	return experiment.Measure{Stat: experiment.WinRate}
}

func dimensions(r *study.Results) (all []dimension, telling []int) {
	all, telling = []dimension{}, []int{}
	for i, swept := range r.Experiment.Swept() {
		d := dimension{Name: swept.Name, Labels: swept.Labels, Levels: make([]int32, len(r.Rows))}
		if swept.Numeric() {
			d.Numbers = swept.Values
		}
		for j, row := range r.Rows {
			d.Levels[j] = int32(swept.Level(row.Cell))
		}
		all, telling = append(all, d), append(telling, i)
	}
	weights := make([]float64, len(all))
	for i := range all {
		weights[i] = weigh(r, &all[i])
	}
	slices.SortStableFunc(telling, func(a, b int) int {
		return cmp.Or(cmp.Compare(weights[b], weights[a]), len(all[b].Labels)-len(all[a].Labels))
	})
	return all, telling
}

// weigh says how much a dimension moves the score. Only a full grid has effects;
// elsewhere its correlation is enough to choose the first axes by.
func weigh(r *study.Results, d *dimension) float64 {
	if i := slices.IndexFunc(r.Effects, func(e study.Effect) bool { return e.Dimension.Name == d.Name }); i >= 0 {
		return rounded(r.Effects[i].Total)
	}
	levels, scores := make([]float64, len(r.Rows)), make([]float64, len(r.Rows))
	for i, row := range r.Rows {
		levels[i], scores[i] = float64(d.Levels[i]), row.Score.Value
	}
	return math.Round(1000 * math.Abs(stat.Correlation(levels, scores, nil)))
}

func verdicts(r *study.Results) *balance {
	if r.Balance == nil {
		return nil
	}
	b := &balance{Require: r.Experiment.Balance.Require}
	for _, row := range r.Rows {
		cell := &r.Balance.Cells[row.Index]
		b.Verdicts, b.Unmet = append(b.Verdicts, cell.Verdict), append(b.Unmet, cell.Unmet)
		b.Lows, b.Highs = append(b.Lows, study.Figure(cell.Score.Low)), append(b.Highs, study.Figure(cell.Score.High))
	}
	return b
}
