package chart

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

func about(value, radius float64) stats.Interval {
	return stats.Interval{Value: value, Low: value - radius, High: value + radius}
}

// rising returns a series with a point at each x.
func rising(name string, from float64, xs ...float64) answer.Series {
	s := answer.Series{Name: name}
	for i, x := range xs {
		s.Points = append(s.Points, answer.Point{X: answer.Exactly(x), Y: about(from+0.05*float64(i), 0.02)})
	}
	return s
}

func board(rows, columns int, value func(row, column int) stats.Interval) *answer.Matrix {
	m := &answer.Matrix{Label: "kills a game", Board: true, RowTitle: "row", ColumnTitle: "column"}
	for column := range columns {
		m.Columns = append(m.Columns, strconv.Itoa(column))
	}
	for row := range rows {
		m.Rows = append(m.Rows, strconv.Itoa(row))
		m.Values = append(m.Values, nil)
		for column := range columns {
			m.Values[row] = append(m.Values[row], value(row, column))
		}
	}
	return m
}

var (
	scoreAxis = answer.Axis{Title: "score", Scale: words.Rates, Reference: &answer.Reference{Label: "goal", Low: 0.48, High: 0.52}}
	infinity  = math.Inf(1)
)

func onePanel(x, y answer.Axis, series ...answer.Series) *answer.Curves {
	return &answer.Curves{Panels: []answer.CurvePanel{{X: x, Y: y, Series: series}}}
}

var kinds = map[string]answer.Data{
	"log": onePanel(answer.Axis{Title: "effort", Log: true}, scoreAxis, rising("level", 0.4, 10, 100, 1000), rising("alone", 0.6, 10, 100, 1000)),
	"panels": &answer.Curves{Panels: []answer.CurvePanel{
		{Title: "first", X: answer.Axis{Title: "ammo"}, Y: scoreAxis, Series: []answer.Series{rising("model", 0.3, 1, 2, math.NaN(), 4, 5)}},
		{Title: "second", X: answer.Axis{Title: "agent", Labels: []string{"weak", "plain", long}}, Y: scoreAxis, Series: []answer.Series{rising("model", 0.7, 0, 1, 2)}},
		{Title: "empty", X: answer.Axis{Title: "walls", Log: true}, Y: answer.Axis{Title: "turns", Reference: &answer.Reference{Label: "now", Low: 3, High: 3}}},
	}},
	"trade_off": onePanel(
		answer.Axis{Title: "turns", Reference: &answer.Reference{Label: "short enough", Low: -infinity, High: 22}}, answer.Axis{Title: "score", Scale: words.Rates},
		answer.Series{Name: "best", Apart: true, Points: []answer.Point{
			{X: about(20, 1), Y: about(0.4, 0.03), Label: "ammo=1"},
			{X: about(20.1, 1), Y: about(0.402, 0.03), Label: "ammo=2"},
			{X: about(30, 2), Y: stats.Interval{Value: 0.7, Low: 0.6, High: infinity}, Label: long},
		}}),
	"ratings": &answer.Forest{Plain: true, Axis: "rating", Panels: []answer.ForestPanel{{Rows: []answer.ForestRow{
		{From: "hunter", Interval: about(1620, 30), Remark: "tier 1"},
		{From: "textbook", Interval: about(1500, 25), Remark: "tier 2"},
		{From: "random", Interval: stats.Interval{Value: -infinity, Low: -infinity, High: 1400}, Remark: "lost every game"},
	}}}},
	"lifts": &answer.Forest{Scale: words.Rates, Axis: "lift, in points", Panels: []answer.ForestPanel{{Rows: []answer.ForestRow{
		{From: "card=ace", Interval: about(0.05, 0.01)},
		{From: "card=two", Interval: about(0.02, 0.01)},
	}}}},
	"board": board(6, 9, func(row, column int) stats.Interval {
		if row == 2 && column == 4 {
			return answer.Exactly(math.NaN())
		}
		return answer.Exactly(float64(row*column) / 70)
	}),
	"large_board": board(60, 60, func(row, column int) stats.Interval { return about(float64(row+column), 1) }),
}

// drawKind draws a figure of an answer that has no cells.
func drawKind(t *testing.T, name string) *picture {
	t.Helper()
	a := run(t, few)
	a.Cells = nil
	a.Figures = []answer.Figure{{Name: name, Title: name, Details: []string{"From 100 games, with 95% intervals."}, Data: kinds[name]}}
	if *gallery != "" {
		exhibit(t, a, "kind")
	}
	return only(t, a, name)
}

func texts(f *picture) (all []string) {
	for _, l := range f.draw().labels {
		all = append(all, l.text)
	}
	return all
}

func TestEveryKindFitsItsCanvas(t *testing.T) {
	for name := range kinds {
		checkFigure(t, drawKind(t, name))
	}
}

func TestKindsSayWhatTheyShowAndNoMore(t *testing.T) {
	for _, c := range []struct{ kind, has, lacks string }{
		{"log", "10|100|1,000|level|alone|goal", "400"},
		{"panels", "first|weak|model|now|score|turns", ""},
		{"trade_off", "ammo=1|ammo=2|short enough", ""},
		{"ratings", "hunter|1,500|lost every game", "0|+1,500|margin: ±0"},
		{"lifts", "card=ace|0|+5", "margin: ±0 points"},
		{"board", "0.571|no result", "±0.000"},
	} {
		written := texts(drawKind(t, c.kind))
		for want := range strings.SplitSeq(c.has, "|") {
			if !slices.Contains(written, want) {
				t.Errorf("%s lacks %q among %q", c.kind, want, written)
			}
		}
		for unwanted := range strings.SplitSeq(c.lacks, "|") {
			if slices.Contains(written, unwanted) {
				t.Errorf("%s shows %q", c.kind, unwanted)
			}
		}
	}
}

func TestLogAxisGivesEqualRatiosEqualLengths(t *testing.T) {
	x := drawKind(t, "log").panels[0].x
	first, second := x.fraction(100)-x.fraction(10), x.fraction(1000)-x.fraction(100)
	if math.Abs(first-second) > 1e-9 || first < 0.4 {
		t.Errorf("the two decades take %v and %v of the axis", first, second)
	}
}

func TestPanelsOfOneMeasureShareItsRangeAndLegend(t *testing.T) {
	f := drawKind(t, "panels")
	if !f.panels[0].y.equal(&f.panels[1].y) || f.panels[0].y.high < 0.82 || f.panels[2].y.high < 3 {
		t.Errorf("the axes are %v, %v and %v", f.panels[0].y, f.panels[1].y, f.panels[2].y)
	}
	var labels []string
	for _, k := range f.legend {
		labels = append(labels, k.label)
	}
	if got := fmt.Sprint(labels); got != "[model goal now]" {
		t.Errorf("the legend is %s", got)
	}
}

func TestBoardsTilesAreSquare(t *testing.T) {
	f := drawKind(t, "board")
	var tile box
	f.panels[0].draw = func(p plane) { tile = p.tile(0, 0) }
	f.draw()
	if math.Abs(tile.width()-tile.height()) > 0.5 {
		t.Errorf("a tile is %v by %v", tile.width(), tile.height())
	}
}
