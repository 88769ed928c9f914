package run

import (
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
)

// A view words the answer.
type view struct{ *overview.View }

// Describe returns the answer for a finished summary that has rows, wherever its games
// were played.
func Describe(games *study.Evaluator, s *summary.Summary) *answer.Answer {
	v := &view{overview.NewView(s)}
	a := v.Begin(games)
	v.DrawRates(a)
	v.ListEffects(a)
	v.DrawEffects(a)
	a.Subtitle += v.FixedAgents()
	a.Findings = v.findings()
	a.Brief = []answer.Part{v.Brief()}
	a.Figures = v.SeatFigures()
	if v.Leads != nil {
		a.Cells.Chief = v.Leads[0]
	}
	const closest = 3
	a.Cells.Feature(v.LeadExtremes())
	nearest, _ := v.candidates()
	a.Cells.Feature(nearest[:min(closest, len(nearest))]...)
	v.advise(a)
	v.WarnOfIdleKeys(a)
	if !a.Unfinished {
		v.warnOfWidth(a)
	}
	return a
}

// wideInterval is the radius past which a win rate says little.
const wideInterval = 0.05

func (v *view) warnOfWidth(a *answer.Answer) {
	e := v.Experiment
	if e.Precision > 0 {
		if n := v.Count(func(row *summary.Row) bool { return !precise(e, row.WinRate) }); n > 0 {
			a.Warnf("At the cap of %s, %s fell short of the precision of ±%s. Raise max_games (--games).",
				words.Plural(e.MaxGames, "game"), words.Plural(n, "cell"), words.Rates.Amount(e.Precision))
		}
		return
	}
	if n := v.Count(func(row *summary.Row) bool { return row.HasScore() && row.WinRate.Radius() > wideInterval }); n > 0 {
		a.Warnf("In %s the win rate's interval is wider than ±%s. Four times the games would roughly halve it.",
			words.Plural(n, "cell"), words.Rates.Amount(wideInterval))
	}
}

func (v *view) findings() []string {
	var lead, winning []string
	if v.Leads != nil {
		lead = v.extremes(v.Leads[0])
	}
	if v.Contest() {
		winning = v.fairest()
	} else if v.Experiment.Game.Cooperative() {
		winning = v.extremes(overview.WinRate)
	}
	if lead == nil && winning == nil {
		return []string{fmt.Sprintf("No game gave a value for the %s.", v.Label(v.Fairness()))}
	}
	// With no number to tune, the question is which agent is best.
	if !slices.ContainsFunc(v.Swept, func(k experiment.Key) bool { return k.Numeric() }) {
		return slices.Concat(lead, v.bestAgents(), winning, v.MattersMost())
	}
	return slices.Concat(lead, winning, v.MattersMost(), v.bestAgents())
}

// everyCell claims no more than was played.
func (v *view) everyCell() string {
	if len(v.Rows) < len(v.Experiment.Cells) {
		return "every cell played so far"
	}
	return "every cell"
}

// result words a cell's figure, with its interval and the games that had it.
func (v *view) result(row *summary.Row, m experiment.Measure) string {
	return v.Figure(row, m, words.Scale.Full) + " in " + words.Plural(row.Sample(m).N, "game")
}

// extremes gives the range of a measure over the cells.
func (v *view) extremes(m experiment.Measure) []string {
	e, rows, label := v.Experiment, v.Ranked(m), v.Label(m)
	if len(rows) == 0 {
		return nil
	}
	lowest, highest := sharing(rows, m, rows[0]), sharing(rows, m, rows[len(rows)-1])
	var sentence string
	switch {
	case len(e.Cells) == 1:
		sentence = fmt.Sprintf("The %s is %s.", label, v.result(rows[0], m))
	case len(rows) == 1:
		sentence = fmt.Sprintf("Only %s has a %s: %s.", e.Label(rows[0].Cell), label, v.result(rows[0], m))
	case len(lowest) == len(e.Cells):
		sentence = fmt.Sprintf("The %s is the same in every cell: %s.", label, v.result(rows[0], m))
	case len(lowest) == len(rows):
		sentence = fmt.Sprintf("The %s is the same in the %s that have one: %s.", label, words.Plural(len(rows), "cell"), v.result(rows[0], m))
	default:
		sentence = fmt.Sprintf("The lowest %s is %s. The highest is %s.", label, v.resultWith(lowest, m), v.resultWith(highest, m))
	}
	return []string{sentence}
}

// sharing returns the rows that have the same figure as one.
func sharing(rows []*summary.Row, m experiment.Measure, one *summary.Row) []*summary.Row {
	return slices.DeleteFunc(slices.Clone(rows), func(row *summary.Row) bool { return !overview.Tied(row.Sample(m).Mean, one.Sample(m).Mean) })
}

// resultWith takes rows that have the same figure.
func (v *view) resultWith(tied []*summary.Row, m experiment.Measure) string {
	text := v.result(tied[0], m) + ", with " + v.Experiment.Label(tied[0].Cell)
	if len(tied) > 1 {
		text += " (tied with " + words.Plural(len(tied)-1, "other cell") + ")"
	}
	return text
}
