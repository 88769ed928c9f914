package tune

import (
	"cmp"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
	"sweep/stats/search"
)

const (
	mostPanels      = 12
	mostSliceCharts = 6
	modelsGuess     = "the model's guess"
	finalCheck      = "the final check"
	guessDetail     = "A guess has a band of two standard errors. It comes from the search's games, and proves nothing."
)

func (t *tuning) figures() (figures []answer.Figure) {
	firsts := t.firsts()
	if len(firsts) > 1 {
		figures = append(figures, t.eachFigure())
	}
	if len(firsts) > 0 && t.tradeOff() {
		figures = append(figures, t.tradeOffFigure())
	}
	// With `each`, the other charts are of its first value that has an answer.
	q := t.quests[0]
	if len(firsts) > 0 {
		q = firsts[0].quest
		for track := range min(len(t.tracks), mostSliceCharts) {
			figures = append(figures, t.sliceFigures(q, track)...)
		}
	}
	if len(q.progress) > 0 {
		figures = append(figures, t.progressFigure(q))
	}
	for i := range figures {
		figures[i].BeyondCells = true
	}
	return figures
}

func (t *tuning) trackAxis(tr track) answer.Axis {
	axis := answer.Axis{Title: t.label(tr), Scale: tr.Measure.Scale()}
	if tr.goal != nil {
		axis.Reference = &answer.Reference{Label: "goal", Low: tr.goal.Min, High: tr.goal.Max}
	}
	return axis
}

// titled ends a chart's title with a quest's value of `each`.
func (t *tuning) titled(title string, q *quest) string {
	if len(t.Each) == 1 {
		return title
	}
	return title + ", at " + t.Each[q.each]
}

func (t *tuning) progressFigure(q *quest) answer.Figure {
	data := &answer.Curves{}
	for i, tr := range t.tracks[:min(len(t.tracks), mostPanels)] {
		line := answer.Series{Name: modelsGuess}
		for _, m := range q.progress {
			line.Points = append(line.Points, answer.Point{X: answer.Exactly(float64(m.games)), Y: stats.Interval(m.guesses[i])})
		}
		panel := answer.CurvePanel{X: answer.Axis{Title: "games", Log: true}, Y: t.trackAxis(tr), Series: []answer.Series{line}}
		if len(t.tracks) > 1 {
			panel.Title = panel.Y.Title
		}
		data.Panels = append(data.Panels, panel)
	}
	followed := "the best setting so far"
	if t.tradeOff() {
		followed = "one setting on the trade-off" // which has no best
	}
	return answer.Figure{
		Name: "progress", Title: t.titled(followed+", as the search went on", q), Details: []string{guessDetail}, Data: data,
		Alt: "Line chart of each measure at the search's best setting, against the games played.",
	}
}

// sliceFigures returns a chart of one track along each key that moves it, if any does.
func (t *tuning) sliceFigures(q *quest, track int) []answer.Figure {
	effects := slices.DeleteFunc(slices.Clone(q.ending.Effects), func(e search.Effect) bool { return e.Measure != track })
	if len(effects) == 0 {
		return nil
	}
	slices.SortStableFunc(effects, func(a, b search.Effect) int { return cmp.Compare(b.Swing, a.Swing) })
	tr, data := t.tracks[track], &answer.Curves{}
	for _, effect := range effects[:min(len(effects), mostPanels)] {
		data.Panels = append(data.Panels, t.slicePanel(q, effect))
	}
	figure := answer.Figure{
		Name: "slices " + t.label(tr), Title: t.titled(t.label(tr)+", as one key at a time moves from "+q.sliced(), q),
		Details: []string{guessDetail}, Data: data,
		Alt: fmt.Sprintf("Line charts of the %s along each of %s, with the others held.", t.label(tr), words.Plural(len(data.Panels), "key")),
	}
	if len(effects) > mostPanels {
		figure.Details = append(figure.Details, fmt.Sprintf("These are the %d of %d keys that matter most.", mostPanels, len(effects)))
	}
	return []answer.Figure{figure}
}

// sliced names the setting that a quest's slices pass through. That is the search's
// best, which the check may have moved down or thrown out.
func (q *quest) sliced() string {
	i := slices.IndexFunc(q.finalists, func(f *finalist) bool { return slices.Equal(f.setting, q.ending.Finalists[0]) })
	if i < 0 {
		return "the search's best"
	}
	return fmt.Sprint("setting #", i+1)
}

func (t *tuning) slicePanel(q *quest, effect search.Effect) answer.CurvePanel {
	end := q.ending
	i := slices.IndexFunc(end.Slices, func(s search.Slice) bool { return s.Key == effect.Key })
	slice, d := end.Slices[i], t.Dimensions[effect.Key]
	panel := answer.CurvePanel{X: answer.Axis{Title: d.Name}, Y: t.trackAxis(t.tracks[effect.Measure])}
	line := answer.Series{Name: modelsGuess, Apart: d.Words}
	best := answer.Series{Name: q.sliced(), Apart: true}
	for j, l := range end.Along[i] {
		point := answer.Point{X: answer.Exactly(l.Number), Y: stats.Interval(slice.Curves[effect.Measure][j])}
		if d.Words {
			point.X, panel.X.Labels = answer.Exactly(float64(j)), append(panel.X.Labels, l.Text)
		}
		line.Points = append(line.Points, point)
		if slice.Places[j] == end.Finalists[0][effect.Key] {
			best.Points = []answer.Point{point}
		}
	}
	panel.Series = []answer.Series{line, best}
	return panel
}

func (t *tuning) tradeOffFigure() answer.Figure {
	x, y := t.tracks[t.brief.Objectives[0].Measure], t.tracks[t.brief.Objectives[1].Measure]
	data := &answer.Curves{}
	for _, first := range t.firsts()[:min(len(t.firsts()), mostPanels)] {
		panel := answer.CurvePanel{Title: t.Each[first.quest.each], X: t.trackAxis(x), Y: t.trackAxis(y)}
		for rank, f := range first.quest.finalists {
			across, up := t.estimate(f, slices.Index(t.subjects, x.Subject)), t.estimate(f, slices.Index(t.subjects, y.Subject))
			if !across.Absent && !up.Absent {
				panel.Series = t.addMark(panel.Series, f, answer.Point{X: drawn(across), Y: drawn(up), Label: fmt.Sprint("#", rank+1)})
			}
		}
		data.Panels = append(data.Panels, panel)
	}
	return answer.Figure{
		Name: "trade_off", Title: t.label(y) + " against " + t.label(x), Data: data,
		Details: []string{
			"Better is towards the " + betterCorner(t.brief.Objectives[0], t.brief.Objectives[1]) + ". Each number is a setting's rank in tune.csv.",
			"The figures are those of the final check, and all of their bounds hold at once.",
		},
		Alt: fmt.Sprintf("Scatter chart of the finalists' %s against their %s.", t.label(y), t.label(x)),
	}
}

// betterCorner names the corner of a chart in which both objectives are best.
func betterCorner(x, y search.Objective) string {
	edge, side := "top", "right"
	if y.Minimize {
		edge = "bottom"
	}
	if x.Minimize {
		side = "left"
	}
	return edge + " " + side
}

// drawn returns an estimate's interval, or its value alone if it has no bounds.
func drawn(estimate goal.Estimate) stats.Interval {
	if estimate.Unbounded {
		return answer.Exactly(estimate.Value)
	}
	return estimate.Interval
}

// addMark puts a finalist's point in the series for its verdict.
func (t *tuning) addMark(series []answer.Series, f *finalist, point answer.Point) []answer.Series {
	name := finalCheck
	if t.goals != nil {
		name = string(f.verdict)
	}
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
	for d, dimension := range t.Dimensions[:min(len(t.Dimensions), mostPanels)] {
		panel := answer.CurvePanel{X: answer.Axis{Labels: t.Each}, Y: answer.Axis{Title: dimension.Name}}
		for _, f := range t.firsts() {
			l := f.levels[d]
			if l == nil {
				continue
			}
			y := l.Number
			if dimension.Words {
				if !slices.Contains(panel.Y.Labels, l.Text) {
					panel.Y.Labels = append(panel.Y.Labels, l.Text)
				}
				y = float64(slices.Index(panel.Y.Labels, l.Text))
			}
			panel.Series = t.addMark(panel.Series, f, answer.Point{X: answer.Exactly(float64(f.quest.each)), Y: answer.Exactly(y)})
		}
		if panel.Series != nil {
			data.Panels = append(data.Panels, panel)
		}
	}
	return answer.Figure{Name: "each", Title: "the best setting found in each case", Data: data, Alt: "Chart of the value chosen for each key, in each case."}
}
