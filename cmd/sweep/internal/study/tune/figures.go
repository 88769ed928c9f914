package tune

import (
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
)

const (
	mostPanels      = 12
	mostSliceCharts = 6
)

// The series of a slice.
const moved, chosen = "one key moved", "setting #1"

func (t *tuning) figures() (figures []answer.Figure) {
	firsts := t.firsts()
	run := t.runs[0] // with `each`, most charts are of its first value that has an answer
	if len(firsts) > 0 {
		run = firsts[0].run
	}
	if len(firsts) > 1 {
		figures = append(figures, t.eachFigure())
	}
	if len(firsts) > 0 && t.study.tradeOff() {
		figures = append(figures, t.tradeOffFigure())
	}
	for _, subject := range t.subjects[:min(len(t.subjects), mostSliceCharts)] {
		if figure, measured := t.sliceFigure(run, subject); measured {
			figures = append(figures, figure)
		}
	}
	hasRivals := len(firsts) == 1 && len(run.finalists) > 1 && !t.study.tradeOff()
	if hasRivals || figures == nil {
		figures = append(figures, t.finalistsFigure(run)...)
	}
	for i := range figures {
		figures[i].BeyondCells = true
	}
	return figures
}

func (t *tuning) subjectAxis(subject goal.Subject) answer.Axis {
	axis := answer.Axis{Title: subject.Label(t.games.Experiment), Scale: subject.Measure.Scale()}
	if g := findGoal(t.goals, subject); g != nil {
		axis.Reference = &answer.Reference{Label: "goal", Low: g.Min, High: g.Max}
	}
	return axis
}

// titled ends a chart's title with a run's value of `each`.
func (t *tuning) titled(title string, run *searchRun) string {
	if len(t.study.Each) == 1 {
		return title
	}
	return title + ", at " + t.study.Each[run.each]
}

// finalistsFigure has a panel for each subject, with every finalist's figure in the final check.
func (t *tuning) finalistsFigure(run *searchRun) []answer.Figure {
	data := &answer.Curves{}
	for _, subject := range study.First(t.subjects, mostPanels) {
		panel := answer.CurvePanel{X: answer.Axis{Title: "setting"}, Y: t.subjectAxis(subject)}
		panel.Title = panel.Y.Title
		if r := panel.Y.Reference; r != nil { // so that the goal's edges show
			margin := func(edge float64) float64 { return min(r.High-r.Low, math.Abs(edge)) / 8 }
			panel.Y.Covers = []float64{r.Low - margin(r.Low), r.High + margin(r.High)}
		}
		for i, f := range run.finalists {
			panel.X.Labels = append(panel.X.Labels, fmt.Sprint("#", f.rank()))
			if estimate := t.estimate(f, subject); !estimate.Absent {
				panel.Series = addMark(panel.Series, t.seriesOf(f), answer.Point{X: answer.Exactly(float64(i)), Y: drawn(estimate)})
			}
		}
		if panel.Series != nil {
			data.Panels = append(data.Panels, panel)
		}
	}
	if data.Panels == nil {
		return nil
	}
	figure := answer.Figure{
		Name: "finalists", Title: t.titled("the settings in the final check", run), Data: data,
		Details: []string{"Each number is a setting's rank in tune.csv.", t.guarantee("the final check").String()},
		Alt:     "Chart of each finalist's figures and their bounds.",
	}
	if len(t.study.Across) > 1 {
		figure.Details = append(figure.Details, "A goal is shown in its worst case, and an objective as the mean of all.")
	}
	if len(t.subjects) > mostPanels {
		figure.Omitted = fmt.Sprintf("Shows %d of %d measures; tune.csv has all.", mostPanels, len(t.subjects))
	}
	return []answer.Figure{figure}
}

// sliceFigure draws a subject along each key, those with the greatest effects first. It reports
// false if the subject was measured along none.
func (t *tuning) sliceFigure(run *searchRun, subject goal.Subject) (answer.Figure, bool) {
	var effects []effect
	for d := range t.study.Dimensions {
		if e, measured := t.greatestEffect(run, d, subject); measured {
			effects = append(effects, e)
		}
	}
	if effects == nil {
		return answer.Figure{}, false
	}
	slices.SortStableFunc(effects, greaterFirst)
	name, data := subject.Label(t.games.Experiment), &answer.Curves{Legend: answer.Axis{Labels: []string{moved, chosen}}}
	for _, e := range effects[:min(len(effects), mostPanels)] {
		data.Panels = append(data.Panels, t.slicePanel(run, subject, e))
	}
	figure := answer.Figure{
		Name: "slices " + name, Title: t.titled(name+", as one key at a time moves from setting #1", run), Data: data,
		Details: []string{fmt.Sprintf("Each point has %s.", words.Plural(run.slices[0].games, "game"))},
		Alt:     fmt.Sprintf("Charts of the %s along each key, with the others held.", name),
	}
	if !effects[0].low.Unbounded {
		figure.Details = append(figure.Details, t.guarantee("the slices").String())
	}
	if len(effects) > mostPanels {
		figure.Omitted = fmt.Sprintf("Shows %d of %d keys; slices.csv has all.", mostPanels, len(effects))
	}
	return figure, true
}

// slicePanel draws an effect. Nothing is known between the values that were played, so no line
// joins them.
func (t *tuning) slicePanel(run *searchRun, subject goal.Subject, e effect) answer.CurvePanel {
	dimension := t.study.Dimensions[e.dimension]
	panel := answer.CurvePanel{X: answer.Axis{Title: dimension.Name + t.inCase(e.at)}, Y: t.subjectAxis(subject)}
	for _, cell := range e.cells {
		name := moved
		if cell.candidate == run.slices[0] {
			name = chosen
		}
		x := dimension.placeOn(&panel.X, cell.candidate.levels[e.dimension])
		panel.Series = addMark(panel.Series, name, answer.Point{X: x, Y: drawn(cell.estimate(subject))})
		if !dimension.Words {
			panel.X.Places = append(panel.X.Places, x.Value) // so that the axis ends where the values do
		}
	}
	slices.Sort(panel.X.Places)
	if !slices.ContainsFunc(panel.X.Places, func(x float64) bool { return x != math.Round(x) }) {
		panel.X.Step = 1
	}
	return panel
}

// placeOn returns where a level lies on an axis. A word gets a label there, if it has none.
func (d Dimension) placeOn(axis *answer.Axis, l *level) stats.Interval {
	if !d.Words {
		return answer.Exactly(l.Number)
	}
	axis.Labels = words.Distinct(append(axis.Labels, l.Text))
	return answer.Exactly(float64(slices.Index(axis.Labels, l.Text)))
}

func (t *tuning) tradeOffFigure() answer.Figure {
	firsts := t.firsts()
	x, y := t.subjectOf(t.study.Objectives[0]), t.subjectOf(t.study.Objectives[1])
	xAxis, yAxis := t.subjectAxis(x), t.subjectAxis(y)
	data := &answer.Curves{}
	for _, first := range firsts[:min(len(firsts), mostPanels)] {
		panel := answer.CurvePanel{Title: t.study.Each[first.run.each], X: xAxis, Y: yAxis}
		for _, f := range first.run.finalists {
			across, up := t.estimate(f, x), t.estimate(f, y)
			if !across.Absent && !up.Absent {
				point := answer.Point{X: drawn(across), Y: drawn(up), Label: fmt.Sprint("#", f.rank())}
				panel.Series = addMark(panel.Series, t.seriesOf(f), point)
			}
		}
		data.Panels = append(data.Panels, panel)
	}
	return answer.Figure{
		Name: "trade_off", Title: yAxis.Title + " against " + xAxis.Title, Data: data,
		Details: []string{
			"The aim is to " + t.aim() + ".",
			"Each number is a setting's rank in tune.csv.",
			t.guarantee("the final check").String(),
		},
		Alt: fmt.Sprintf("Scatter chart of the finalists' %s against their %s.", yAxis.Title, xAxis.Title),
	}
}

// drawn returns an estimate's interval, or its value alone if it has no bounds.
func drawn(estimate goal.Estimate) stats.Interval {
	if estimate.Unbounded {
		return answer.Exactly(estimate.Value)
	}
	return estimate.Interval
}

// seriesOf names a finalist's series by its verdict.
func (t *tuning) seriesOf(f *candidate) string {
	if t.goals == nil {
		return "the final check"
	}
	return string(f.verdict)
}

// addMark puts a point in the series with a name.
func addMark(series []answer.Series, name string, point answer.Point) []answer.Series {
	i := slices.IndexFunc(series, func(s answer.Series) bool { return s.Name == name })
	if i < 0 {
		return append(series, answer.Series{Name: name, Apart: true, Points: []answer.Point{point}})
	}
	series[i].Points = append(series[i].Points, point)
	return series
}

// eachFigure shows how the answer moves with `each`.
func (t *tuning) eachFigure() answer.Figure {
	data := &answer.Curves{}
	for d, dimension := range t.study.Dimensions[:min(len(t.study.Dimensions), mostPanels)] {
		panel := answer.CurvePanel{X: answer.Axis{Labels: t.study.Each}, Y: answer.Axis{Title: dimension.Name}}
		for _, f := range t.firsts() {
			if l := f.levels[d]; l != nil {
				point := answer.Point{X: answer.Exactly(float64(f.run.each)), Y: dimension.placeOn(&panel.Y, l), Label: l.Text}
				panel.Series = addMark(panel.Series, t.seriesOf(f), point)
			}
		}
		if panel.Series != nil {
			data.Panels = append(data.Panels, panel)
		}
	}
	return answer.Figure{
		Name: "each", Title: "setting #1 in each case", Data: data,
		Alt: "Chart of the value chosen for each key, in each case.",
	}
}
