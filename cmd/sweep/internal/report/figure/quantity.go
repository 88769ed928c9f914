package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/report/chart"
	"sweep/stats"
)

// A Fairness says what the rates of some rows are drawn about.
type Fairness struct {
	Target   float64 // or 0 if there is not just one
	Relative bool    // whether each cell has its own
}

// FairnessOf returns the zero Fairness if no score is fair, as in a co-operative game.
func FairnessOf(s *summary.Summary) Fairness {
	target, shared := s.SharedTarget()
	switch {
	case !s.Experiment.HasTarget():
		return Fairness{}
	case shared:
		return Fairness{Target: target}
	}
	return Fairness{Relative: true}
}

// A quantity is the number that a chart shows for each row.
type quantity struct {
	name, label string
	scale       words.Scale
	of          func(*summary.Row) (stats.Interval, bool)
	fair        Fairness

	// plot has the options of a [plots.NAME] table, and is zero for any other chart.
	plot experiment.Plot

	// fromStudy says that the bounds are a study's own, and not those of a fixed sample.
	// together says that they hold all at once.
	fromStudy, together bool
	// These are for an [answer.CellMap].
	goal   *answer.Reference
	marks  map[*summary.Row]answer.Mark
	judged bool
}

func (c *chooser) quantity(measure experiment.Measure) *quantity {
	q := &quantity{
		scale: measure.Scale(), name: c.e.MeasureName(measure), label: c.e.MeasureLabel(c.e.Side, measure),
		of: func(row *summary.Row) (stats.Interval, bool) { return c.cells.Interval(row, measure) },
	}
	if measure == winRate || measure == score {
		q.fair = c.fair
	}
	return q
}

// interval takes a row that has a value.
func (q *quantity) interval(row *summary.Row) stats.Interval {
	in, _ := q.of(row)
	return in
}

// known returns the rows that have a value.
func (q *quantity) known(rows []*summary.Row) (kept []*summary.Row) {
	for _, row := range rows {
		if _, ok := q.of(row); ok {
			kept = append(kept, row)
		}
	}
	return kept
}

// entry returns a row's figure at a place.
func (c *chooser) entry(q *quantity, row *summary.Row, x, y int) answer.Entry {
	_, marked := slices.BinarySearch(q.plot.Marked, int32(row.Index))
	return answer.Entry{
		Interval: q.interval(row), X: x, Y: y, Target: c.e.Target(row.Cell),
		Verdict: q.marks[row].Verdict, Case: q.marks[row].Case, Marked: marked, Cell: row.Cell.Number,
	}
}

// tabulate returns a slice's panels, and its figure with all but the Data and the guarantee. The
// kind starts the alternative text.
func (c *chooser) tabulate(s slice, q *quantity, kind string) (*answer.Figure, []answer.Panel) {
	panels := s.panels(func(row *summary.Row) []answer.Entry {
		return []answer.Entry{c.entry(q, row, s.x.level(row), s.y.level(row))}
	})
	by := s.by()
	if by != "" && strings.Contains(q.label, " by ") {
		by = "," + by
	}
	f := c.start(s, q.name, q.label+by)
	f.Alt = describe(kind, s, q)
	return f, panels
}

// widest returns the greatest radius of any entry.
func widest(panels []answer.Panel) (radius float64) {
	for _, p := range panels {
		for _, e := range p.Entries {
			radius = max(radius, e.Radius())
		}
	}
	return radius
}

// guarantee says how far the intervals of some panels can be trusted.
func (c *chooser) guarantee(q *quantity, panels []answer.Panel) string {
	switch confidence := words.Percent(c.e.Confidence); {
	case widest(panels) == 0:
		return "Too few games differ in this for a " + confidence + " interval to have a width."
	case c.cells.Sequential && !q.fromStudy:
		return "Results decided when each cell stopped, so the " + confidence + " intervals are only a guide."
	}
	return answer.Guarantee{Confidence: c.e.Confidence, Together: q.together}.String()
}

// tileIntervals is for a heat map, whose tiles show their own intervals if they are few.
func (c *chooser) tileIntervals(q *quantity, panels []answer.Panel) string {
	tiles := 0
	for _, p := range panels {
		tiles += len(p.Entries)
	}
	if tiles <= chart.MostBounded && !q.plot.HideValues && q.plot.Width == 0 {
		return c.guarantee(q, panels)
	}
	return c.intervals(q, panels)
}

// intervals gives the guarantee and a bound on all the intervals, for the figures that have
// no room for their own.
func (c *chooser) intervals(q *quantity, panels []answer.Panel) string {
	radius, guarantee := widest(panels), c.guarantee(q, panels)
	if radius == 0 || math.IsInf(radius, 0) {
		return guarantee
	}
	unit := math.Pow(10, math.Floor(math.Log10(radius))-1) // of the second digit
	if q.scale.Rate && radius > 0.001 {
		unit = max(unit, 0.001) // as the figures have it
	}
	// The product has the noise of floating point, which two digits leave out.
	roundedUp, _ := strconv.ParseFloat(strconv.FormatFloat(math.Ceil(radius/unit)*unit, 'g', 2, 64), 64)
	return fmt.Sprintf("%s None is wider than ±%s.", guarantee, q.scale.Amount(roundedUp))
}

// describe returns a chart's alternative text.
func describe(kind string, s slice, q *quantity) string {
	byValue := func(a, b *summary.Row) int { return cmp.Compare(q.interval(a).Value, q.interval(b).Value) }
	low, high := slices.MinFunc(s.rows, byValue), slices.MaxFunc(s.rows, byValue)
	opening := fmt.Sprintf("%s of the %s%s", kind, q.label, s.by())
	if low == high {
		return fmt.Sprintf("%s: %s in %s.", opening, q.scale.Full(q.interval(low)), words.Plural(low.Games, "game"))
	}
	all := slices.Concat([]dimension{s.x, s.y}, s.facets)
	at := func(row *summary.Row) string { return q.scale.Full(q.interval(row)) + " at " + settings(row, all...) }
	return fmt.Sprintf("%s, from %s to %s.", opening, at(low), at(high))
}

// valueAxis shows the goal, or else the fair value and, where there are verdicts, its tolerance.
func (c *chooser) valueAxis(q *quantity) answer.Axis {
	a := answer.Axis{Title: q.label, Scale: q.scale, Limits: q.plot.Limits, Log: q.plot.Log, Reference: q.goal}
	target := q.fair.Target
	if q.goal != nil || target == 0 || a.Limits != nil && (target < a.Limits[0] || target > a.Limits[1]) {
		return a
	}
	a.Covers = []float64{target - 0.02, target + 0.02}
	a.Reference = &answer.Reference{Label: "fair: " + chart.Percent(target), Low: target, High: target}
	if tolerance := c.e.Fair.Tolerance; q.judged && tolerance > 0 {
		label := a.Reference.Label + " ±" + q.scale.Amount(tolerance)
		a.Reference = &answer.Reference{Label: label, Low: target - tolerance, High: target + tolerance, Target: target}
	}
	return a
}
