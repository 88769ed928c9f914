package tune

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
	"sweep/stats/search"
)

func (t *tuning) findings() []string {
	firsts := t.firsts()
	if len(firsts) == 0 {
		return []string{t.soFar(), t.effort()}
	}
	var findings []string
	if len(t.Each) > 1 {
		findings = append(findings, t.overview())
	}
	for _, f := range firsts {
		if len(t.Each) == 1 {
			findings = append(findings, t.advice(f), t.changes(f), t.proof(f))
		}
		findings = append(findings, t.in(f, t.conflict(f)))
	}
	if !t.starved() {
		findings = slices.Concat(findings, t.whatMatters(), t.edges())
	}
	findings = append(findings, t.effort())
	return slices.DeleteFunc(findings, func(text string) bool { return text == "" })
}

// starved reports whether the search had too few games to learn what the keys do.
func (t *tuning) starved() bool {
	const gamesForAKey = 100
	return t.brief.Games < gamesForAKey*int64(len(t.Dimensions))
}

// in starts a sentence with a finalist's value of `each`, if there are several.
func (t *tuning) in(f *finalist, sentence string) string {
	if sentence == "" || len(t.Each) == 1 {
		return words.Capital(sentence)
	}
	return "At " + t.Each[f.quest.each] + ", " + sentence
}

// all is [words.List] with nothing left out.
func all(items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// spell returns "ammo=3, shields=2".
func (t *tuning) spell(levels []*level) string {
	var parts []string
	for d, l := range levels {
		if l != nil {
			parts = append(parts, t.Dimensions[d].Name+"="+l.Text)
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "the file's setting")
}

func (t *tuning) soFar() string {
	q := t.quests[0]
	if q.leader == nil {
		return "The search has only begun, and has no setting to suggest."
	}
	return fmt.Sprintf("No setting has been checked yet. The search's best so far, which is unproved, is %s.", t.spell(q.leader))
}

// aim words an objective: "the highest attacker score".
func (t *tuning) aim(o search.Objective) string {
	if o.Minimize {
		return "the lowest " + t.tracks[o.Measure].Label(t.games.Experiment)
	}
	return "the highest " + t.tracks[o.Measure].Label(t.games.Experiment)
}

// advice says what to set.
func (t *tuning) advice(f *finalist) string {
	setting, objectives := t.spell(f.levels), t.brief.Objectives
	within := ""
	if t.goals != nil {
		within = " within the goals"
	}
	switch {
	case f.verdict != goal.Met:
		return fmt.Sprintf("No setting is proved to meet the goals. The nearest is %s.", setting)
	case len(objectives) == 0:
		return fmt.Sprintf("To meet the goals, set %s.", setting)
	case len(objectives) == 1:
		return fmt.Sprintf("For %s%s, the best setting found is %s.", t.aim(objectives[0]), within, setting)
	}
	front := slices.DeleteFunc(slices.Clone(f.quest.finalists), func(other *finalist) bool { return other.verdict != goal.Met })
	if len(front) == 1 {
		return fmt.Sprintf("For %s and %s%s, the one setting to recommend is %s.", t.aim(objectives[0]), t.aim(objectives[1]), within, setting)
	}
	return fmt.Sprintf("The trade-off%s runs from %s, for %s, to %s, for %s.",
		within, setting, t.aim(objectives[0]), t.spell(front[len(front)-1].levels), t.aim(objectives[1]))
}

// proof says how sure the advice is.
func (t *tuning) proof(f *finalist) string {
	e := t.games.Experiment
	var figures []string
	for i, subject := range t.subjects {
		figures = append(figures, fmt.Sprintf("the %s is %s", subject.Label(e), t.standing(f, i)))
	}
	text := fmt.Sprintf("In %s that had no part in the choice, %s.", words.Plural(f.total(), "game"), all(figures))
	if t.tradeOff() {
		text = "At the first of these, i" + text[1:]
	}
	confidence := words.Percent(e.Confidence)
	switch {
	case t.goals == nil:
		return text
	case f.verdict == goal.Met && f.casesPlayed() > 1:
		return fmt.Sprintf("%s That proves every goal in each of the %d cases, with %s confidence.", text, f.casesPlayed(), confidence)
	case f.verdict == goal.Met:
		return fmt.Sprintf("%s That proves every goal, with %s confidence.", text, confidence)
	}
	var unmet []string
	for _, r := range slices.Concat(f.results...) {
		wanted := fmt.Sprintf("the %s is %s", r.Label(e), r.Range())
		decisive := r.Missed() || f.verdict == stats.Undecided && r.Verdict == stats.Undecided
		if decisive && !slices.Contains(unmet, wanted) {
			unmet = append(unmet, wanted)
		}
	}
	const most = 3
	others := ""
	if len(unmet) > most {
		others = fmt.Sprintf(" The same goes for %s.", words.Plural(len(unmet)-most, "other goal"))
		unmet = unmet[:most]
	}
	if f.verdict == goal.Missed {
		return fmt.Sprintf("%s So it misses the goal that %s.%s", text, strings.Join(unmet, ", and that "), others)
	}
	return fmt.Sprintf("%s That leaves open whether %s.%s", text, strings.Join(unmet, ", and whether "), others)
}

// standing words what the check found of a subject, over the values of across.
func (t *tuning) standing(f *finalist, subject int) string {
	estimate := t.estimate(f, subject)
	text := figure(t.subjects[subject], estimate)
	switch {
	case len(t.Across) == 1 || estimate.Absent:
		return text
	case t.pushes(t.subjects[subject]):
		return text + " on average"
	}
	cases := f.cases(subject)
	if len(cases) == 1 {
		return text
	}
	byValue := func(a, b goal.Result) int { return cmp.Compare(a.Value, b.Value) }
	low, high := slices.MinFunc(cases, byValue), slices.MaxFunc(cases, byValue)
	if low.Value == high.Value {
		return text + " in every case"
	}
	return fmt.Sprintf("between %s and %s", figure(low.Subject, low.Estimate), figure(high.Subject, high.Estimate))
}

// overview is the advice for every value of `each`.
func (t *tuning) overview() string {
	const most = 12
	var parts []string
	for _, f := range t.firsts() {
		part := fmt.Sprintf("at %s, %s", t.Each[f.quest.each], t.spell(f.levels))
		if f.verdict != goal.Met {
			part += " (" + string(f.verdict) + ")"
		}
		parts = append(parts, part)
	}
	if len(parts) > most {
		parts = append(parts[:most], fmt.Sprintf("and %d more, in tune.csv", len(parts)-most))
	}
	return "The best settings found are: " + strings.Join(parts, "; ") + "."
}

// conflict says which goals stand in each other's way. The check has the last word.
func (t *tuning) conflict(f *finalist) string {
	if f.verdict != goal.Missed {
		return ""
	}
	var goals []string
	for _, g := range f.quest.ending.Conflict {
		tr := t.tracks[t.brief.Goals[g].Measure]
		goals = append(goals, fmt.Sprintf("the %s %s", t.label(tr), tr.goal.Range()))
	}
	switch len(goals) {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("one goal seems out of reach, whatever the others: the search found no setting with %s.", goals[0])
	}
	return fmt.Sprintf("these goals conflict: %s. The search found no setting that meets them together, but does if one is dropped.", all(goals))
}

// changes says how a finalist differs from `near`.
func (t *tuning) changes(f *finalist) string {
	if t.Near == nil {
		return ""
	}
	var changes []string
	for d, from := range f.quest.ending.Near {
		if to := f.levels[d]; from != nil && to != nil && *from != *to {
			changes = append(changes, fmt.Sprintf("%s from %s to %s", t.Dimensions[d].Name, from.Text, to.Text))
		}
	}
	if changes == nil {
		return "That keeps every value under near."
	}
	return "Of the keys under near, that changes " + all(changes) + "."
}

// swings returns, for each dimension that moves a subject, the most that it does.
func (t *tuning) swings(subject goal.Subject) map[int]float64 {
	swings := map[int]float64{}
	for _, f := range t.firsts() {
		for _, effect := range f.quest.ending.Effects {
			if t.tracks[effect.Measure].Subject == subject {
				swings[effect.Key] = max(swings[effect.Key], effect.Swing)
			}
		}
	}
	return swings
}

func (t *tuning) whatMatters() (findings []string) {
	matters := map[int]bool{}
	for _, subject := range t.subjects {
		swings := t.swings(subject)
		keys := slices.Sorted(maps.Keys(swings))
		slices.SortStableFunc(keys, func(a, b int) int { return cmp.Compare(swings[b], swings[a]) })
		var parts []string
		for _, d := range keys {
			matters[d] = true
			parts = append(parts, fmt.Sprintf("%s (%s)", t.Dimensions[d].Name, roughly(subject, swings[d])))
		}
		if parts != nil {
			findings = append(findings, fmt.Sprintf("The %s is moved by %s.", subject.Label(t.games.Experiment), words.List(parts)))
		}
	}
	if len(matters) == 0 {
		return []string{"No key matters: none made more difference than chance would."}
	}
	var idle []string
	for d, dimension := range t.Dimensions {
		if !matters[d] {
			idle = append(idle, dimension.Name)
		}
	}
	if idle != nil {
		findings = append(findings, fmt.Sprintf("No clear difference was made by %s.", words.List(idle)))
	}
	return findings
}

// roughly words a swing, which is a model's guess.
func roughly(subject goal.Subject, swing float64) string {
	if subject.Measure.Scale().Rate {
		return fmt.Sprintf("about %s points", twoFigures(100*swing))
	}
	return "about " + twoFigures(swing)
}

func twoFigures(x float64) string {
	if x >= 9.95 {
		return words.Count(int64(x + 0.5))
	}
	return fmt.Sprintf("%#.2g", x)
}

// edges says which of the keys that matter are at an end of their values. The ends
// of a trade-off always are.
func (t *tuning) edges() (findings []string) {
	if t.tradeOff() {
		return nil
	}
	for _, f := range t.firsts() {
		ends, inside := t.ends(f)
		if ends == nil {
			if inside && len(t.Each) == 1 {
				findings = append(findings, "The best lies inside the range of every key that matters.")
			}
			continue
		}
		text := "the best is at the edge of the range: " + strings.Join(ends, "; ") + "."
		if t.Objectives != nil || f.verdict != goal.Met {
			text += " A wider range may do better."
		}
		findings = append(findings, t.in(f, text))
	}
	return findings
}

// ends words each key that matters and is at an end, and reports whether there are
// some that matter and all lie inside. A key that `near` keeps at an end is neither,
// nor is one that `where` or a refusal lets go no further.
func (t *tuning) ends(f *finalist) (ends []string, inside bool) {
	ranges, within := 0, 0
	for _, slice := range f.quest.ending.Slices {
		d, place, value := t.Dimensions[slice.Key], f.setting[slice.Key], f.levels[slice.Key]
		if d.Words || value == nil {
			continue
		}
		ranges++
		switch {
		case place > slice.Places[0] && place < slice.Places[len(slice.Places)-1]:
			within++
		case place > 0 && place < d.Values-1:
		case t.Near != nil && t.Near[slice.Key] == place:
		case place == 0:
			ends = append(ends, fmt.Sprintf("%s is at its lowest, %s", d.Name, value.Text))
		default:
			ends = append(ends, fmt.Sprintf("%s is at its highest, %s", d.Name, value.Text))
		}
	}
	return ends, ranges > 0 && within == ranges
}

func (t *tuning) effort() string {
	var settings int
	var searched, checked int64
	for _, cell := range t.cells {
		searched += cell.total.Tally.Games
	}
	for _, q := range t.quests {
		settings += q.settings
		for _, f := range q.finalists {
			checked += f.total()
		}
	}
	if checked == 0 {
		return fmt.Sprintf("The search has played %s.", words.Plural(searched, "game"))
	}
	kept := "The answer is in tuned.toml, ready for sweep run."
	if !t.allMet() {
		kept = "The nearest that it came is in tuned.toml."
	}
	return fmt.Sprintf("The search tried %s in %s, and the check played %s. %s",
		words.Plural(settings, "setting"), words.Plural(searched, "game"), words.Count(checked), kept)
}
