package page

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"sweep/cmd/sweep/internal/answer"
	"sweep/cmd/sweep/internal/replay"
	"sweep/cmd/sweep/internal/summary"
	"sweep/cmd/sweep/internal/table"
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
	Judged  *judged         `json:"judged"`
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

// judged has each row's verdict, and the bounds of the score behind it.
type judged struct {
	Verdicts []stats.Verdict `json:"verdicts"`
	Lows     []sim.Value     `json:"lows"`
	Highs    []sim.Value     `json:"highs"`
	Remarks  map[int]string  `json:"remarks"` // by row
}

func describe(cells *answer.Cells, samples []replay.Sample) *run {
	r, e := cells.Summary, cells.Experiment
	d := &run{
		Columns: r.Table().Columns, Game: e.Game, OwnEnds: e.OwnEnds, Side: e.Side, Confidence: e.Confidence, Sampled: e.Sampled,
		Z: rounded(-distuv.UnitNormal.Quantile((1 - e.Confidence) / 2)), Radii: radii(r), Target: target(r),
		Draws: r.HasDraws(),
		Fixed: [][2]string{}, Stale: []int{}, Vacant: map[int]int{}, Samples: map[int][]int64{},
		Judged: judge(cells), Drawn: drawnMetrics(r), BlockRows: blockRows,
	}
	d.Dimensions, d.Telling = dimensions(r)
	d.Measure = e.MeasureName(cells.Chief)
	for _, key := range e.KeyColumns() {
		if len(key.Labels) == 1 && key.Labels[0] != "" {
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
		for side := range e.Game.Sides {
			if e.Agent(row.Cell, side).Empty() {
				d.Vacant[i] |= 1 << side
			}
		}
	}
	for _, s := range samples {
		d.Samples[s.Cell] = append(d.Samples[s.Cell], s.Game)
	}
	return d
}

// rounded drops the last bits, in which processors differ.
func rounded(x float64) float64 { return float64(float32(x)) }

func radii(r *summary.Summary) map[int64]float64 {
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

func target(r *summary.Summary) *float64 {
	if target, shared := r.SharedTarget(); shared {
		return &target
	}
	return nil
}

func dimensions(r *summary.Summary) (all []dimension, telling []int) {
	all, telling = []dimension{}, []int{}
	for i, swept := range r.Experiment.Swept() {
		d := dimension{Name: swept.Name, Labels: swept.Labels, Levels: make([]int32, len(r.Rows))}
		if swept.Numeric() {
			d.Numbers = swept.Values
		}
		for j, row := range r.Rows {
			d.Levels[j] = int32(swept.Level(row.Cell.At))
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
func weigh(r *summary.Summary, d *dimension) float64 {
	if i := slices.IndexFunc(r.Effects, func(e summary.Effect) bool { return e.Key.Name == d.Name }); i >= 0 {
		return rounded(r.Effects[i].Total)
	}
	levels, scores := make([]float64, len(r.Rows)), make([]float64, len(r.Rows))
	for i, row := range r.Rows {
		levels[i], scores[i] = float64(d.Levels[i]), row.Score.Value
	}
	return math.Round(1000 * math.Abs(stat.Correlation(levels, scores, nil)))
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
