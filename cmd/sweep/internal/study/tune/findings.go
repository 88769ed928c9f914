package tune

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

func (t *tuning) findings() []string {
	firsts := t.firsts()
	switch {
	case len(firsts) == 0 && t.runs[0].leader == nil:
		return []string{"The search has only begun, and has no setting to suggest."}
	case len(firsts) == 0:
		return []string{fmt.Sprintf("No setting has been checked yet. The search's best so far, which is unproved, is %s.",
			t.nameSetting(t.runs[0].leader))}
	case len(t.study.Each) > 1:
		return []string{t.eachCase()}
	}
	first := firsts[0]
	findings := []string{t.headline(first), t.standings(first) + t.proof(first), t.changes(first), t.greatestEffect(first.run)}
	return slices.DeleteFunc(findings, func(text string) bool { return text == "" })
}

// listAll is [words.List] with nothing left out.
func listAll(items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// nameSetting returns "ammo=3, shields=2".
func (t *tuning) nameSetting(levels []*level) string {
	var parts []string
	for d, l := range levels {
		if l != nil {
			parts = append(parts, t.study.Dimensions[d].Name+"="+l.Text)
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "the file's setting")
}

// headline says what tuned.toml holds. A search tries few settings, so it calls none the
// best, and its failure proves nothing of the others.
func (t *tuning) headline(f *candidate) string {
	setting := t.nameSetting(f.levels)
	if f.verdict != goal.Met {
		return fmt.Sprintf("The search found no setting that is proved to meet the goals, though there may be one. "+
			"tuned.toml holds #1, %s.", setting)
	}
	if t.study.Objectives == nil {
		return fmt.Sprintf("To meet the goals, set %s.", setting)
	}
	var aims []string
	for _, o := range t.study.Objectives {
		verb := "maximize "
		if o.Minimize {
			verb = "minimize "
		}
		aims = append(aims, verb+t.subjects[t.subjectOf(o)].Phrase(t.games.Experiment))
	}
	aim := listAll(aims)
	if t.goals != nil {
		aim += " within the goals"
	}
	if t.study.tradeOff() {
		return fmt.Sprintf("To %s, choose from the settings of the final check. tuned.toml holds #1, %s.", aim, setting)
	}
	return fmt.Sprintf("To %s, the search recommends %s.", aim, setting)
}

// standings gives a finalist's figures.
func (t *tuning) standings(f *candidate) string {
	var figures []string
	for i, subject := range t.subjects {
		figures = append(figures, fmt.Sprintf("%s is %s", subject.Phrase(t.games.Experiment), t.standing(f, i)))
	}
	return fmt.Sprintf("There, in %s that the search never saw, %s.", words.Plural(f.total(), "game"), listAll(figures))
}

// standing words what the check found of a subject, over the values of across.
func (t *tuning) standing(f *candidate, subject int) string {
	estimate, cases := t.estimate(f, subject), f.cases(subject)
	text := figure(t.subjects[subject], estimate)
	switch {
	case len(cases) == 1 || estimate.Absent:
		return text
	case t.isObjective(subject):
		return text + " on average"
	}
	byValue := func(a, b goal.Result) int { return cmp.Compare(a.Value, b.Value) }
	low, high := slices.MinFunc(cases, byValue), slices.MaxFunc(cases, byValue)
	if low.Value == high.Value {
		return text + " in every case"
	}
	return fmt.Sprintf("between %s and %s", figure(low.Subject, low.Estimate), figure(high.Subject, high.Estimate))
}

// proof says what a finalist's figures show of the goals, after a space.
func (t *tuning) proof(f *candidate) string {
	cases := len(present(f.cells))
	switch {
	case t.goals == nil:
		return ""
	case f.verdict == goal.Met && cases > 1:
		return fmt.Sprintf(" That proves every goal in each of the %d cases.", cases)
	case f.verdict == goal.Met:
		return " That proves every goal."
	}
	var unmet []string
	for _, r := range f.judged() {
		if r.Missed() || f.verdict == stats.Undecided && r.Verdict == stats.Undecided {
			unmet = append(unmet, fmt.Sprintf("%s is %s", r.Phrase(t.games.Experiment), r.Range()))
		}
	}
	unmet = words.Distinct(unmet)
	const most = 3
	others := ""
	if len(unmet) > most {
		others = fmt.Sprintf(" The same goes for %s.", words.Plural(len(unmet)-most, "other goal"))
		unmet = unmet[:most]
	}
	if f.verdict == goal.Missed {
		return fmt.Sprintf(" So it misses the goal that %s.%s", strings.Join(unmet, ", and that "), others)
	}
	return fmt.Sprintf(" That leaves open whether %s.%s", strings.Join(unmet, ", and whether "), others)
}

// eachCase is the headline for several values of `each`.
func (t *tuning) eachCase() string {
	const most = 12
	var parts []string
	for _, f := range t.firsts() {
		part := fmt.Sprintf("at %s, %s", t.study.Each[f.run.each], t.nameSetting(f.levels))
		if f.verdict != goal.Met {
			part += " (" + string(f.verdict) + ")"
		}
		parts = append(parts, part)
	}
	if len(parts) > most {
		parts = append(parts[:most], fmt.Sprintf("and %d more, in tune.csv", len(parts)-most))
	}
	return "The settings in tuned.toml are: " + strings.Join(parts, "; ") + "."
}

// changes says how a finalist differs from `near`.
func (t *tuning) changes(f *candidate) string {
	if t.study.Near == nil {
		return ""
	}
	var changes []string
	for d, from := range f.run.near {
		if to := f.levels[d]; from != nil && to != nil && *from != *to {
			changes = append(changes, fmt.Sprintf("%s from %s to %s", t.study.Dimensions[d].Name, from.Text, to.Text))
		}
	}
	if changes == nil {
		return "That keeps every value under near."
	}
	return "Of the keys under near, that changes " + listAll(changes) + "."
}

// greatestEffect gives the largest change that the slices prove, in the first subject that has one.
func (t *tuning) greatestEffect(run *searchRun) string {
	for i, subject := range t.subjects {
		effects := t.rankedEffects(run, i)
		if len(effects) == 0 || !effects[0].proved {
			continue
		}
		e := effects[0]
		return fmt.Sprintf("With the other keys held, %s%s goes from %s at %s to %s at %s.",
			subject.Phrase(t.games.Experiment), t.inCase(e.at),
			figure(subject, e.of(e.low)), t.nameMove(e.low, e.dimension),
			figure(subject, e.of(e.high)), t.nameMove(e.high, e.dimension))
	}
	return ""
}

// nameMove names a slice's setting by its dimension, and by the parameters of any variant
// that this brings into play.
func (t *tuning) nameMove(c *candidate, d int) string {
	moved := slices.Clone(c.levels)
	for other, held := range c.run.slices[0].levels {
		if other != d && held != nil {
			moved[other] = nil
		}
	}
	return t.nameSetting(moved)
}

// inCase names a value of across, after a space, if there are several.
func (t *tuning) inCase(at int) string {
	if len(t.study.Across) == 1 {
		return ""
	}
	return " (" + t.study.Across[at] + ")"
}
