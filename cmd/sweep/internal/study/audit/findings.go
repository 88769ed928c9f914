package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/stats"
)

// findings gives the verdicts, and then all about the cell that holds least.
func (a *Audit) findings(chief *Cell, unfinished bool) []string {
	sentences := []string{a.verdictSentence(chief)}
	if len(a.Cells) > 1 {
		sentences = []string{a.countSentence(), sentences[0]}
	}
	if !unfinished {
		sentences = append(sentences, a.adviceSentence())
	}
	var details []string
	if !a.foregone(chief) {
		details = []string{a.responseSentence(chief), a.skillSentence(chief), a.movesSentence(chief)}
	}
	for _, sentence := range details {
		if sentence != "" && len(a.Cells) > 1 {
			sentence = fmt.Sprintf("in cell %d, %s", chief.Number, sentence)
		}
		sentences = append(sentences, words.Capital(sentence))
	}
	return slices.DeleteFunc(sentences, func(s string) bool { return s == "" })
}

var verdictPhrases = map[stats.Verdict]string{Holds: "holds", Fragile: "is fragile", stats.Undecided: "is undecided"}

func (a *Audit) countSentence() string {
	var parts []string
	for _, verdict := range []stats.Verdict{Holds, Fragile, stats.Undecided} {
		if n := a.count(verdict); n > 0 {
			parts = append(parts, verdictPhrases[verdict]+" in "+words.Count(n))
		}
	}
	return fmt.Sprintf("Of %s, the result %s.", words.Plural(len(a.Cells), "cell"), words.List(parts))
}

func (a *Audit) verdictSentence(c *Cell) string {
	opening := "The result " + verdictPhrases[c.Verdict]
	if len(a.Cells) > 1 {
		opening += " in " + a.name(c)
	}
	change, known := a.change(c.top)
	if !known {
		return opening + ": no deal was finished both as given and on the top rung."
	}
	if change.same {
		return fmt.Sprintf("%s only because the agents given are the top rung (%s), so no better play was tried.", opening, agentNames(c.top.setting))
	}
	given, top := a.judgedScore(c, c.given, change.side), a.judgedScore(c, c.top, change.side)
	against := map[stats.Verdict]string{Holds: "within", Fragile: "beyond", stats.Undecided: "proved neither within nor beyond"}[c.Verdict]
	sentence := fmt.Sprintf("%s: the %s is %.1f%% as given (%s) and %.1f%% on the top rung (%s). The change, in points, is %s over %s, which is %s the tolerance of %s.",
		opening, a.e.MeasureLabel(change.side, overview.Score), 100*given, agentNames(c.given.setting), 100*top, agentNames(c.top.setting),
		words.Rates.Difference(change.Interval), words.Plural(change.evidence.Count(), "deal"), against, words.Rates.Amount(a.Tolerance))
	if c.Verdict == Holds && len(c.top.sides) > 1 {
		sentence += " So is that of every other side."
	}
	return sentence
}

// outlook returns a budget that would settle some undecided cells, how many, and
// whether games crashed in any that is undecided.
func (a *Audit) outlook() (budget int64, settled int, crashes bool) {
	for _, c := range a.Cells {
		if c.Verdict != stats.Undecided {
			continue
		}
		if needed := budgetToSettle(c.top.changes, a.Tolerance, a.Budget); needed > 0 {
			budget = max(budget, needed)
			settled++
		}
		crashes = crashes || !c.top.changes[0].evidence.IsWhole()
	}
	return budget, settled, crashes
}

// adviceSentence says what would settle the undecided cells, if there are any.
func (a *Audit) adviceSentence() string {
	switch budget, settled, crashes := a.outlook(); {
	case settled > 0:
		what := "it"
		if len(a.Cells) > 1 {
			what = words.Plural(settled, "more cell")
		}
		return fmt.Sprintf("If further games go as these did, --games %d would settle %s.", budget, what)
	case crashes:
		return "More games are unlikely to settle it, since those that crashed could have gone either way."
	}
	return ""
}

// gain words a change as a verb with its object.
func gain(c change) string {
	switch {
	case c.Low > 0:
		return "gains " + words.Rates.Gap(c.Interval)
	case c.High < 0:
		return "loses " + words.Rates.Gap(c.Interval)
	}
	return "has no proved change, at " + words.Rates.Difference(c.Interval)
}

// climb words a test in which one side takes another agent.
func (a *Audit) climb(t *test) string {
	c := t.changes[0]
	return fmt.Sprintf("%s %s by going from %s to %s", a.sideName(c.side), gain(c), t.base.setting.Agents[c.side].Name, t.setting.Agents[c.side].Name)
}

// responseSentence says how far each side can exploit the others as given.
func (a *Audit) responseSentence(c *Cell) string {
	var parts []string
	proved := false
	for _, t := range a.measured(c, bestResponse) {
		if change := t.changes[0]; !change.same {
			parts = append(parts, a.sideName(change.side)+" "+gain(change))
			proved = proved || change.proved()
		}
	}
	if parts == nil {
		return ""
	}
	if !proved {
		return "no side is proved to gain by being alone on the top rung."
	}
	return "alone on the top rung, " + strings.Join(parts, "; ") + "."
}

// skillSentence says how much a step up the ladder is worth.
func (a *Audit) skillSentence(c *Cell) string {
	steps := a.measured(c, step)
	if steps == nil {
		return ""
	}
	var paying []*test
	small := true
	for _, t := range steps {
		if t.changes[0].Low > 0 {
			paying = append(paying, t)
		}
		small = small && t.changes[0].verdict(a.Tolerance) == Holds
	}
	switch {
	case small:
		return fmt.Sprintf("skill pays little: no step up the ladder changes a side's score by more than %s.", words.Rates.Amount(a.Tolerance))
	case paying == nil:
		return "no step up the ladder is proved to pay."
	}
	return fmt.Sprintf("skill is proved to pay in %d of %s up the ladder. At best, %s.",
		len(paying), words.Plural(len(steps), "step"), a.climb(slices.MaxFunc(paying, byChange)))
}

func byChange(x, y *test) int { return cmp.Compare(x.changes[0].Value, y.changes[0].Value) }

// movesSentence names the kinds of move that are proved to matter, the dearest first.
func (a *Audit) movesSentence(c *Cell) string {
	denials := a.measured(c, without)
	if denials == nil {
		return ""
	}
	slices.SortStableFunc(denials, byChange)
	var parts []string
	for _, t := range denials {
		if change := t.changes[0]; change.proved() {
			parts = append(parts, fmt.Sprintf("without %s, %s %s", t.denied, a.sideName(change.side), gain(change)))
		}
	}
	if parts == nil {
		return "no kind of move is proved to matter."
	}
	sentence := "these moves matter: " + strings.Join(parts, "; ") + "."
	if len(parts) < len(denials) {
		sentence += " No other is proved to."
	}
	return sentence
}
