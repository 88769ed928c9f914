package balance

import (
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/stats"
)

// A describer words the answer.
type describer struct {
	b    *Balance
	e    *experiment.Experiment
	view *overview.View
	// subjects has all that has bounds: for a goal, and then for `require`.
	subjects []goal.Subject
	// stated says that the file has [goals], and everySeat that a goal on the score is judged
	// for more than one side. With neither there is one goal, a fair score for one side.
	stated, everySeat bool
}

func describe(games *study.Evaluator, b *Balance) *answer.Answer {
	e := b.e
	d := &describer{b: b, e: e, view: overview.NewView(b.Summary), subjects: goal.Subjects(e), stated: e.Goals != nil}
	d.everySeat = len(d.subjects) > max(1, len(e.Goals))
	for _, g := range b.require.goals {
		if !slices.Contains(d.subjects, g.Subject) {
			d.subjects = append(d.subjects, g.Subject)
		}
	}

	a := d.view.Begin(games, d.table())
	d.view.ListEffects(a)
	a.Subtitle += overview.FixedAgents(d.view.Experiment) + d.goals()
	a.Findings = d.findings()
	a.Guarantee = answer.AllAtOnce(e.Confidence)
	a.Brief = []answer.Part{{Layouts: [][]answer.Section{
		d.sections(overview.ShortListing, words.Scale.Full),
		d.sections(overview.ShortListing, words.Scale.Short),
	}}}
	a.Sections = append(d.sections(overview.LongListing, words.Scale.Full), d.worstCases()...)
	a.Figures = d.figures()
	d.showCells(a.Cells)
	d.view.WarnOfIdleKeys(a)
	d.advise(a)

	all := len(b.Settings) + b.Unplayed
	failure := fmt.Sprintf("%s of %s not proved balanced", words.Count(all-len(b.with(stats.Balanced))),
		words.Plural(all, "setting"))
	claimed := b.Settings
	if b.hasFound() {
		claimed = b.with(stats.Balanced)
	}
	for _, s := range claimed {
		a.Check.Add(s.Verdict.Proof(stats.Balanced), failure)
	}
	if b.wanted > all {
		a.Check.Add(stats.Open, fmt.Sprintf("find asks for %d settings, and there are only %d", b.wanted, all))
	}
	if b.require.rest != nil {
		a.Check.Add(stats.Open, b.require.advice)
		a.Warnf("The requirement was tested only on the figures seen, since %s.", b.require.advice)
	}
	return a
}

// hasSeveralGoals reports whether a verdict alone does not say which goal a cell misses.
func (d *describer) hasSeveralGoals() bool { return d.stated || d.everySeat }

// showCells says how the page and the usual charts are to show the cells.
func (d *describer) showCells(c *answer.Cells) {
	c.Chief = d.subjects[0].Measure
	c.Verdicts = d.b.Cells
	for _, s := range study.First(d.b.Settings, overview.Featured) {
		c.Feature(s.Worst)
	}
	c.Feature(d.view.LeadExtremes())
	for _, row := range c.Rows {
		if v := &c.Verdicts[row.Index]; v.Verdict == answer.Rejected {
			v.Remark = d.reason(row, "the cell")
		}
	}
}
