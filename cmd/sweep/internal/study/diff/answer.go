package diff

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
)

// Answer describes what moved. Unfinished says that either run is.
func (d *Diff) Answer(unfinished bool) *answer.Answer {
	e := d.New.Experiment
	a := &answer.Answer{
		Study: "diff", Experiment: e, Unfinished: unfinished,
		Title: "What moved: " + e.Heading(), Subtitle: d.subtitle(), Findings: d.findings(), Headline: true,
		Guarantee: d.guarantee(), Tables: []answer.Table{d.table()}, Figures: d.figures(),
	}
	d.list(a)
	d.showMatchups(a)
	d.check(&a.Check)
	d.doubt(a)
	d.warn(a)
	return a
}

// Cells returns the new run's, so that a page can lead from a change to its games.
func (d *Diff) Cells(from *answer.Cells) *answer.Cells {
	cells := &answer.Cells{Summary: d.New, Chief: from.Chief, Featured: from.Featured, Examples: from.Examples, From: "the new run", FoldExplorer: true}
	for _, m := range d.matchups {
		remark := fmt.Sprintf("From both seats, %s scored %s in the old run, and %s in the new.",
			m.a, words.Rates.Rough(m.Before.Value), words.Rates.Rough(m.After.Value))
		cells.Groups = append(cells.Groups, answer.Group{Name: m.name(), Remark: remark, Cells: m.cells})
	}
	return cells
}

func (d *Diff) subtitle() string {
	subtitle := words.Plural(len(d.Pairs), "cell") + " in both runs"
	if d.Keys != nil {
		subtitle += ", matched on " + strings.Join(d.Keys, ", ")
	}
	return strings.Join(append([]string{subtitle}, d.Fixed...), "; ")
}

// compared returns the measures that have a change in some cell.
func (d *Diff) compared() []*Comparison {
	return study.Filter(d.all(), func(c *Comparison) bool { return c.Changes != nil })
}

func (d *Diff) guarantee() answer.Guarantee {
	g := answer.AllAtOnce(d.New.Experiment.Confidence)
	if slices.ContainsFunc(d.compared(), func(c *Comparison) bool { return c.unlimited }) {
		g.Of = "rates and metrics with limits"
	}
	return g
}

// listEach lists the phrase for each measure that has one. It returns "" if none has.
func (d *Diff) listEach(phrase func(*Comparison) string) string {
	const most = 4
	var phrases []string
	for _, c := range d.all() {
		if text := phrase(c); text != "" {
			phrases = append(phrases, text)
		}
	}
	if more := len(phrases) - most; more > 0 {
		phrases = append(phrases[:most], "likewise "+words.Plural(more, "other measure"))
	}
	return words.List(phrases)
}

// count returns how many of the measure's changes pass a test.
func (c *Comparison) count(passes func(*Change) bool) int {
	return len(study.Filter(c.Changes, passes))
}

// moved follows the measure's phrase. Nothing is proved of a metric with no limits.
func (c *Comparison) moved() string {
	if c.unlimited {
		return " seems to have moved"
	}
	return " moved"
}

// inCells returns a phrase on the measure and the count of its cells, or "" if that is 0.
func (c *Comparison) inCells(phrase string, cells int) string {
	if cells == 0 {
		return ""
	}
	all := len(c.Changes) + c.scant + c.unbounded
	return fmt.Sprintf("%s%s in %s of %s", c.Phrase, phrase, words.Count(cells), words.Plural(all, "cell"))
}

func (d *Diff) findings() []string {
	findings := []string{d.headline()}
	// provedIn lists the cells in which a claim to be within tolerance has some proof.
	provedIn := func(proof stats.Proof, amount string) string {
		return d.listEach(func(c *Comparison) string {
			cells := c.count(func(change *Change) bool { return c.Tolerance > 0 && change.within(c.Tolerance) == proof })
			return c.inCells(" moved by "+amount+" "+c.Scale.Amount(c.Tolerance), cells)
		})
	}
	for _, proved := range []string{provedIn(stats.Disproved, "at least"), provedIn(stats.Proved, "less than")} {
		if proved != "" {
			findings = append(findings, "It is proved that "+proved+".")
		}
	}
	if d.Ignored != nil {
		findings = append(findings, fmt.Sprintf("Not looked at: %s. --metric chooses others, and --check alone compares them all.", words.List(d.Ignored)))
	}
	return findings
}

func (d *Diff) headline() string {
	moved := d.listEach(func(c *Comparison) string { return c.inCells(c.moved(), c.count((*Change).Moved)) })
	compared := d.compared()
	switch {
	case moved != "":
		return "Between the runs, " + moved + "."
	case compared == nil:
		return "Nothing could be compared in any cell."
	}
	c := compared[0]
	return fmt.Sprintf("No move is shown in any cell, for the %s compared. The largest change in %s is %s%s.",
		words.Plural(len(compared), "measure"), c.Phrase, c.Scale.Difference(c.Changes[0].Bounds), c.Scale.Points())
}

// warn says where more games are needed.
func (d *Diff) warn(a *answer.Answer) {
	if a.Unfinished {
		a.Warnf("A run is unfinished, so only its stored games are compared. Run its command again to finish it.")
	}
	wide := d.listEach(func(c *Comparison) string {
		return c.inCells(" moved by "+c.Scale.Amount(c.allowed()), c.count(c.tooWide))
	})
	if wide != "" {
		a.Warnf("The bounds are too wide to rule out that %s. Play more games, with `sweep run`, which stops no cell early.", wide)
	}
}
