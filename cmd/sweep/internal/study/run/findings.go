package run

import (
	"cmp"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
)

// A describer words the answer.
type describer struct {
	view *overview.View
	e    *experiment.Experiment
}

// Describe returns the answer for a finished summary that has rows, wherever its games
// were played.
func Describe(games *study.Evaluator, s *summary.Summary) *answer.Answer {
	v := overview.NewView(s)
	d := &describer{view: v, e: s.Experiment}
	a := v.Begin(games)
	v.ListEffects(a)
	v.DrawEffects(a)
	a.Subtitle += overview.FixedAgents(d.e)
	nearest := d.candidates()
	a.Findings = d.findings(nearest)
	a.Guarantee = answer.EachOwn(d.e.Confidence)
	a.Brief = []answer.Part{v.Brief()}
	a.Figures = v.SeatFigures(v.SideScore, a.Guarantee)
	if a.Figures == nil { // or else they have the reported side's score
		v.DrawRates(a)
	}
	if v.Leads != nil {
		a.Cells.Chief = v.Leads[0]
	}
	a.Cells.Feature(v.LeadExtremes())
	a.Cells.Feature(study.First(nearest, overview.Featured)...)
	d.advise(a)
	v.WarnOfIdleKeys(a)
	if !a.Unfinished {
		d.warnOfWidth(a)
	}
	return a
}

// wideInterval is the radius past which a win rate says little.
const wideInterval = 0.05

func (d *describer) warnOfWidth(a *answer.Answer) {
	e := d.e
	widest := cmp.Or(e.Precision, wideInterval)
	wide := d.view.Count(func(row *summary.Row) bool { return row.HasScore() && row.WinRate.Radius() > widest })
	switch {
	case wide > 0 && e.Precision > 0:
		a.Warnf("At the cap of %s, %s fell short of the precision of ±%s. Raise max_games (--games).",
			words.Plural(e.MaxGames, "game"), words.Plural(wide, "cell"), words.Rates.Amount(widest))
	case wide > 0:
		a.Warnf("In %s the win rate's interval is wider than ±%s. Four times the games would roughly halve it.",
			words.Plural(wide, "cell"), words.Rates.Amount(widest))
	}
}

// findings takes what [describer.candidates] returns.
func (d *describer) findings(nearest []*summary.Row) []string {
	var lead, winning []string
	if d.view.Leads != nil {
		lead = d.extremes(d.view.Leads[0])
	}
	if d.e.Contest() {
		winning = d.fairest(nearest)
	} else if d.e.Game.Cooperative() {
		winning = d.extremes(overview.WinRate)
	}
	if lead == nil && winning == nil {
		return []string{fmt.Sprintf("No game gave a value for %s.", d.view.Phrase(d.view.Fairness()))}
	}
	return slices.Concat(lead, winning, d.mattersMost())
}

// extremes gives the range of a measure over the cells that have it.
func (d *describer) extremes(m experiment.Measure) []string {
	rows := d.view.Ranked(m)
	if len(rows) == 0 {
		return nil
	}
	subject := d.view.Phrase(m)
	if m.Stat == experiment.Mean { // and so starts with no name of the user's
		subject = words.Capital(subject)
	}
	lowest, highest := rows[0], rows[len(rows)-1]
	if overview.Tied(lowest.Sample(m).Mean, highest.Sample(m).Mean) {
		return []string{fmt.Sprintf("%s is %s.", subject, d.result(lowest, m))}
	}
	return []string{fmt.Sprintf("%s runs from %s, to %s.", subject, d.result(lowest, m), d.result(highest, m))}
}

// result words a cell's figure. Among several cells it names it, and counts those that are level.
func (d *describer) result(row *summary.Row, m experiment.Measure) string {
	figure := d.view.Figure(row, m, words.Scale.Full) + " in " + words.Plural(row.Sample(m).N, "game")
	if len(d.e.Cells) == 1 {
		return figure
	}
	tied := d.view.Count(func(other *summary.Row) bool {
		return other != row && other.Sample(m).N > 0 && overview.Tied(other.Sample(m).Mean, row.Sample(m).Mean)
	})
	return figure + ", with " + d.e.Label(row.Cell) + words.TiedWith(tied, "cell")
}
