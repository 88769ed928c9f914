package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

// findings gives the verdicts, and then what is proved of the cell that holds least. A test
// that proves nothing gets no sentence, since it may only have had too few games.
func (a *Audit) findings(ranked []*Cell, advice string) []string {
	const most = 4
	worst := ranked[0]
	sentences := []string{a.countSentence(ranked), a.verdictSentence(worst), advice}
	for _, detail := range []string{a.responseSentence(worst), a.movesSentence(worst), a.stepSentence(worst)} {
		if detail != "" && len(ranked) > 1 {
			detail = fmt.Sprintf("in cell %d, %s", worst.Number, detail)
		}
		sentences = append(sentences, words.Capital(detail))
	}
	sentences = slices.DeleteFunc(sentences, func(s string) bool { return s == "" })
	return sentences[:min(most, len(sentences))]
}

// verdictPhrase follows "the result". It never says "holds" without saying how far up, which
// is what top names, and whether the ladder was still rising there.
func (a *Audit) verdictPhrase(c *Cell, top string) string {
	if c.Verdict != Holds {
		return "is " + string(c.Verdict)
	}
	skill := "skill may still pay"
	if last := changesOf(c.lastSteps); anyGains(last) {
		skill = "skill still pays"
	} else if proveAll(last, a.gainsLittle()) == stats.Proved {
		skill = "the last step gains at most " + words.Rates.Amount(a.Tolerance)
	}
	if c.lapse != nil {
		return fmt.Sprintf("holds at %s, where %s, but not on rung %d", top, skill, c.lapse.rung)
	}
	return fmt.Sprintf("holds only as far as %s, where %s", top, skill)
}

func (a *Audit) countSentence(ranked []*Cell) string {
	if len(ranked) == 1 {
		return ""
	}
	var phrases []string
	counts := map[string]int{}
	for _, c := range ranked {
		phrase := a.verdictPhrase(c, "the top rung")
		phrases = append(phrases, phrase)
		counts[phrase]++
	}
	var parts []string
	for _, phrase := range words.Distinct(phrases) {
		parts = append(parts, fmt.Sprintf("in %s it %s", words.Count(counts[phrase]), phrase))
	}
	return fmt.Sprintf("The result was audited in %s: %s.", words.Plural(len(ranked), "cell"), strings.Join(parts, "; "))
}

func (a *Audit) verdictSentence(c *Cell) string {
	sentence := fmt.Sprintf("the result %s: %s.", a.verdictPhrase(c, agentNames(c.top.setting)), a.reason(c))
	if len(a.Cells) > 1 {
		sentence = fmt.Sprintf("in %s, %s", a.name(c), sentence)
	}
	return words.Capital(sentence)
}

// reason gives the figures behind a verdict.
func (a *Audit) reason(c *Cell) string {
	top, tolerance := agentNames(c.top.setting), words.Rates.Amount(a.Tolerance)
	weaker := proving(c.testsOf(bestResponse), stats.Below(-a.Tolerance))
	change, known := a.decisive(c.deciding)
	switch {
	case !known:
		return "no deal was finished both as given and on the top rung"
	case change.same:
		return fmt.Sprintf("the agents given are the top rung (%s)", top)
	case c.Verdict == Untested && weaker != nil:
		return "the top rung is weaker, since " + a.climb(weaker[0])
	case c.Verdict == Untested:
		return fmt.Sprintf("no side gains more than %s by going alone to the top rung (%s)", tolerance, top)
	case c.Verdict == stats.Undecided && proveAll(c.top.changes, a.stays()) == stats.Proved:
		return fmt.Sprintf("the top rung (%s) keeps the score within %s, but is not yet proved better play", top, tolerance)
	}
	rung := "the top rung"
	if c.deciding != c.top {
		rung = fmt.Sprint("rung ", c.deciding.rung)
	}
	// These are over the same deals as the change between them.
	percent := func(t *test) float64 { return 100 * c.judged.total(t.lineup).Tally.Score(change.side).Mean }
	return fmt.Sprintf("%s scores %.1f%% as given (%s) and %.1f%% on %s (%s), "+
		"a change of %s over %s against a tolerance of %s",
		a.sideName(change.side), percent(c.given), agentNames(c.given.setting),
		percent(c.deciding), rung, agentNames(c.deciding.setting),
		words.Rates.Difference(change.bounds), words.Plural(change.evidence.Count(), "deal"), tolerance)
}

// proving returns those of some tests of one side whose change proves a claim, the largest first.
func proving(tests []*test, claim stats.Claim) (found []*test) {
	for _, t := range tests {
		if proveAll(t.changes, claim) == stats.Proved {
			found = append(found, t)
		}
	}
	size := func(t *test) float64 { return math.Abs(t.changes[0].bounds.Value) }
	slices.SortStableFunc(found, func(x, y *test) int { return cmp.Compare(size(y), size(x)) })
	return found
}

// effect words the change in a test of one side, which must be proved a gain or a loss.
func (a *Audit) effect(t *test) string {
	c := t.changes[0]
	if c.bounds.Proves(gains) {
		return a.sideName(c.side) + " gains " + words.Rates.Gap(c.bounds)
	}
	return a.sideName(c.side) + " loses " + words.Rates.Gap(c.bounds)
}

func (a *Audit) climb(t *test) string { return a.effect(t) + " by going from " + t.agentChange() }

// responseSentence says how far each side can exploit the others as given.
func (a *Audit) responseSentence(c *Cell) string {
	var parts []string
	for _, t := range proving(c.testsOf(bestResponse), gains) {
		parts = append(parts, a.effect(t))
	}
	if parts == nil {
		return ""
	}
	return "alone on the top rung, " + words.List(parts) + "."
}

// stepSentence gives the step that gained most, unless that is also a best response.
func (a *Audit) stepSentence(c *Cell) string {
	paying := proving(c.testsOf(step), gains)
	if paying == nil || !slices.Contains(c.distinctTests(), paying[0]) {
		return ""
	}
	return "in one step up the ladder, " + a.climb(paying[0]) + "."
}

// movesSentence names the kinds of move that are proved to matter, the dearest first.
func (a *Audit) movesSentence(c *Cell) string {
	var parts []string
	for _, t := range proving(c.testsOf(without), loses) {
		parts = append(parts, fmt.Sprintf("without %s, %s", t.denied, a.effect(t)))
	}
	if parts == nil {
		return ""
	}
	return strings.Join(parts, "; ") + "."
}
