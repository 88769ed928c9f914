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
	findings := []string{t.headline(first), t.standings(first) + t.proof(first), t.changes(first), t.againstStart(first)}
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

func (t *tuning) phrase(subject goal.Subject) string {
	return t.games.Experiment.MeasurePhrase(subject.Side, subject.Measure)
}

// aim words the objectives, as in "maximize a's score and minimize the mean turns".
func (t *tuning) aim() string {
	var aims []string
	for _, o := range t.study.Objectives {
		verb := "maximize "
		if o.Minimize {
			verb = "minimize "
		}
		aims = append(aims, verb+t.phrase(t.subjectOf(o)))
	}
	if t.goals != nil {
		return listAll(aims) + " within the goals"
	}
	return listAll(aims)
}

// headline says what tuned.toml holds. A search tries few settings, so it calls none the
// best, and its failure proves nothing of the others.
func (t *tuning) headline(f *candidate) string {
	setting := t.nameSetting(f.levels)
	switch {
	case f.verdict != goal.Met:
		return fmt.Sprintf("The search found no setting that is proved to meet the goals, though there may be one. "+
			"tuned.toml holds #1, %s.", setting)
	case t.study.Objectives == nil:
		return fmt.Sprintf("To meet the goals, set %s.", setting)
	case t.study.tradeOff():
		return fmt.Sprintf("To %s, choose from the settings of the final check. tuned.toml holds #1, %s.", t.aim(), setting)
	}
	return fmt.Sprintf("To %s, the search recommends %s.", t.aim(), setting)
}

// figuresOf gives a finalist's figures, as tune.csv has them.
func (t *tuning) figuresOf(f *candidate) string {
	var figures []string
	for _, subject := range t.subjects {
		figures = append(figures, t.phrase(subject)+" is "+figure(subject, t.estimate(f, subject)))
	}
	return listAll(figures)
}

func (t *tuning) standings(f *candidate) string {
	text := fmt.Sprintf("There, in %s that the search never saw, %s.", words.Plural(f.total(), "game"), t.figuresOf(f))
	if len(f.cells) > 1 {
		text += fmt.Sprintf(" Over the %d cases, a goal is given at its worst, and an objective on average.", len(f.cells))
	}
	return text
}

// proof says what a finalist's figures show of the goals, after a space.
func (t *tuning) proof(f *candidate) string {
	var unmet []string
	for _, r := range f.results {
		if r.Missed() || f.verdict == stats.Undecided && r.Verdict == stats.Undecided {
			unmet = append(unmet, fmt.Sprintf("%s (%s)", t.phrase(r.Subject), r.Range()))
		}
	}
	switch {
	case t.goals == nil:
		return ""
	case f.verdict == goal.Met:
		return " That proves every goal."
	case f.verdict == goal.Missed:
		return " So it misses the goal for " + words.List(words.Distinct(unmet)) + "."
	}
	return " The goal is undecided for " + words.List(words.Distinct(unmet)) + "."
}

// eachCase is the headline for several values of `each`, whose settings are in a table.
func (t *tuning) eachCase() string {
	text := fmt.Sprintf("tuned.toml holds a setting, #1, for %d of the %d cases.", len(t.firsts()), len(t.study.Each))
	if t.goals != nil {
		text += fmt.Sprintf(" It is proved to meet the goals in %d.", t.met())
	}
	return text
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

// inCase names a value of across, after a space, if there are several.
func (t *tuning) inCase(at int) string {
	if len(t.study.Across) == 1 {
		return ""
	}
	return " (" + t.study.Across[at] + ")"
}
