package diff

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

// mostNamed is how many measures a sentence names.
const mostNamed = 4

// Answer describes what moved. Unfinished says that either run is.
func (d *Diff) Answer(unfinished bool) *answer.Answer {
	e := d.New.Experiment
	a := &answer.Answer{
		Study: "diff", Experiment: e, Unfinished: unfinished,
		Title: "What moved: " + e.Heading(), Subtitle: d.subtitle(), Findings: d.findings(), Headline: true,
		Guarantee: d.guarantee(), Tables: []answer.Table{d.table()}, Figures: d.figures(),
	}
	d.list(a)
	d.warn(a)
	d.check(&a.Check)
	return a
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
	return slices.DeleteFunc(slices.Concat(d.Chosen, d.Others), func(c *Comparison) bool { return c.Changes == nil })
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
	var phrases []string
	for _, c := range slices.Concat(d.Chosen, d.Others) {
		if text := phrase(c); text != "" {
			phrases = append(phrases, text)
		}
	}
	if more := len(phrases) - mostNamed; more > 0 {
		phrases = append(phrases[:mostNamed], "likewise "+words.Plural(more, "other measure"))
	}
	if phrases == nil {
		return ""
	}
	return words.List(phrases)
}

// inCells returns a phrase on the measure and the count of its cells, or "" if that is 0.
func (c *Comparison) inCells(phrase string, cells int) string {
	if cells == 0 {
		return ""
	}
	all := len(c.Changes) + c.scant + c.unbounded
	return fmt.Sprintf("the %s%s in %s of %s", c.Label, phrase, words.Count(cells), words.Plural(all, "cell"))
}

func (d *Diff) findings() []string {
	findings := []string{d.headline()}
	// provedIn lists the cells in which a claim to be within tolerance has some proof.
	provedIn := func(proof stats.Proof, amount string) string {
		return d.listEach(func(c *Comparison) string {
			cells := c.where(func(change *Change) bool { return c.Tolerance > 0 && change.within(c.Tolerance) == proof })
			return c.inCells(" moved by "+amount+" "+c.Scale.Amount(c.Tolerance), len(cells))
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
	moved := d.listEach(func(c *Comparison) string { return c.inCells(" moved", len(c.where((*Change).Moved))) })
	compared := d.compared()
	switch {
	case moved != "":
		return words.Capital(moved) + "."
	case len(compared) == 0:
		return "Nothing could be compared in any cell."
	}
	c := compared[0]
	others, unit := "", ""
	if c.Scale.Rate {
		unit = " in points"
	}
	if len(compared) > 1 {
		others = fmt.Sprintf(", nor is any other of the %d measures compared", len(compared))
	}
	return fmt.Sprintf("The %s is not shown to have moved in any cell%s. Its largest change%s is %s.",
		c.Label, others, unit, c.Scale.Difference(c.Changes[0].Bounds))
}

// warn says what should have been compared and was not, or not closely. No check passes on that.
func (d *Diff) warn(a *answer.Answer) {
	if a.Unfinished {
		a.Warnf("A run is unfinished, so only its stored games are compared. Run its command again to finish it.")
	}
	if onlyOld, onlyNew := d.unmatched(); onlyOld+onlyNew > 0 {
		a.Warnf("Not compared: %s played only in the old run, and %s only in the new. Give both runs the same cells.",
			words.Plural(onlyOld, "cell"), words.Count(onlyNew))
	}
	if d.Unshared != nil {
		a.Warnf("Not compared, since only one run has it: %s. Name the measures that matter with --metric.", words.List(d.Unshared))
	}
	warn := func(format string, phrase func(*Comparison) string) {
		if listed := d.listEach(phrase); listed != "" {
			a.Warnf(format, listed)
		}
	}
	warn("Not compared, since a run has too few values: %s. Play more games, or name other measures with --metric.",
		func(c *Comparison) string { return c.inCells("", c.scant) })
	warn("Not compared, since a forfeited or crashed game could have had any value: %s. Declare limits, or name other measures with --metric.",
		func(c *Comparison) string { return c.inCells("", c.unbounded) })
	warn("Forfeits or crashes could be hiding a move in %s. Mend their cause, or allow for them with --tolerance.",
		func(c *Comparison) string { return c.inCells("", len(c.where(c.hides))) })
	warn("The bounds are too wide to rule out a move of %s. Play more games, with `sweep run`, which stops no cell early.",
		func(c *Comparison) string {
			if cells := c.inCells("", len(c.where(c.tooWide))); cells != "" {
				return c.Scale.Amount(c.allowed()) + " in " + cells
			}
			return ""
		})
}
