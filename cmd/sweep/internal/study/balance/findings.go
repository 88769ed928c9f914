package balance

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/stats"
)

func (v *view) findings() []string {
	best := v.b.Settings[0]
	var findings []string
	switch {
	case len(v.b.Settings)+v.b.Unplayed == 1:
		findings = []string{v.onlyVerdict(best)}
	case best.Verdict == stats.Balanced:
		findings = []string{v.bestBalanced(best), v.counts()}
	default:
		findings = []string{v.noneBalanced(best), v.counts()}
	}
	if slices.ContainsFunc(v.subjects, func(s goal.Subject) bool { return s.Measure == overview.Score }) {
		findings = append(findings, v.MattersMost()...)
	}
	return append(findings, v.whosePlay())
}

func (v *view) onlyVerdict(s *Setting) string {
	return fmt.Sprintf("The verdict is %s: %s, and the aim is to %s%s.%s", words.Verdict(s.Verdict), v.worstEstimates(s), v.aim(), v.everywhere(), v.fault(s))
}

func (v *view) bestBalanced(best *Setting) string {
	proved := "proved to " + v.aim() + v.everywhere()
	tied := v.tiedWith(best)
	switch {
	case tied > 0:
		return fmt.Sprintf("%s tie for the best of those %s. One is %s.", words.Plural(tied+1, "setting"), proved, v.settingResult(best))
	case !v.stated:
		return fmt.Sprintf("The fairest setting %s is %s.", proved, v.settingResult(best))
	case len(v.b.With(stats.Balanced)) == 1:
		return fmt.Sprintf("The only setting %s is %s.", proved, v.settingResult(best))
	}
	return fmt.Sprintf("Of the settings %s, the one with the most room to spare is %s.", proved, v.settingResult(best))
}

func (v *view) noneBalanced(best *Setting) string {
	among := ""
	if slices.ContainsFunc(v.b.Settings, func(s *Setting) bool { return v.nearerAndRuledOut(s, best) }) {
		among = " of those not ruled out"
	}
	nearest := "The nearest" + among + " is"
	if tied := v.tiedWith(best); tied > 0 {
		nearest = fmt.Sprintf("%s tie for the nearest%s. One is", words.Plural(tied+1, "setting"), among)
	}
	return fmt.Sprintf("No setting is proved to %s%s. %s %s.%s", v.aim(), v.everywhere(), nearest, v.settingResult(best), v.fault(best))
}

// nearerAndRuledOut reports whether s is at least as near as best, but ranks below it
// for its verdict.
func (v *view) nearerAndRuledOut(s, best *Setting) bool {
	return class(s) > class(best) && v.b.strain(s.Worst) <= v.b.strain(best.Worst)
}

// tiedWith counts the other settings that only the order of the grid puts behind one.
func (v *view) tiedWith(best *Setting) int {
	return len(v.b.where(func(s *Setting) bool {
		return s != best && class(s) == class(best) && overview.Tied(v.b.strain(s.Worst), v.b.strain(best.Worst))
	}))
}

// band words the default goal.
func (v *view) band() string {
	return fmt.Sprintf("within %s of %s", words.Rates.Amount(v.Experiment.Fair.Tolerance), v.Target())
}

// aim follows "to".
func (v *view) aim() string {
	switch {
	case v.stated:
		return "meet every goal"
	case v.several:
		return "be " + v.band() + " for every side"
	}
	return "be " + v.band()
}

// everywhere words what `across` adds to a claim. Zipped keys and `where` leave
// settings with only some combinations of its values.
func (v *view) everywhere() string {
	if v.b.Across == nil {
		return ""
	}
	var names []string
	combinations := 1.0
	for _, key := range v.b.Across {
		names = append(names, v.Experiment.Keys[key].Name)
		combinations *= float64(len(v.Experiment.Keys[key].Values))
	}
	switch {
	case !slices.ContainsFunc(v.b.Settings, func(s *Setting) bool { return float64(len(s.Cells)) < combinations }):
		return " at every " + words.List(names)
	case len(names) == 1:
		return " at each " + names[0] + " that was played with it"
	}
	return " at each combination of " + words.List(names) + " that was played"
}

func settingName(s *Setting) string { return cmp.Or(s.Label, "the file's setting") }

// acrossValues spells a row's values along `across`.
func (v *view) acrossValues(row *summary.Row) string {
	var parts []string
	for _, i := range v.b.Across {
		key := &v.Experiment.Keys[i]
		parts = append(parts, key.Name+"="+key.Value(row.Cell.At).String())
	}
	return strings.Join(parts, ", ")
}

func (v *view) settingResult(s *Setting) string {
	return settingName(s) + ", where " + v.worstEstimates(s)
}

func (v *view) worstEstimates(s *Setting) string {
	text := v.estimates(s.Worst)
	if v.b.Across != nil {
		text += " at its worst (" + v.acrossValues(s.Worst) + ")"
	}
	return text
}

// estimates words each goal's measure in a row. Of several sides it takes the furthest.
func (v *view) estimates(row *summary.Row) string {
	e := v.Experiment
	if row.Finished == 0 {
		return "every game crashed"
	}
	var parts []string
	for _, g := range goal.Listed(e, row.Cell) {
		sides := v.b.Results[row.Index].In(g.Measure)
		r := sides.Worst()
		label := r.Label(e)
		if len(sides) > 1 {
			label += ", the furthest of the sides',"
		}
		part := fmt.Sprintf("the %s is %s", label, r.Text(r.Measure.Scale(), words.Scale.Full))
		if r.Games != row.Finished {
			part += " over " + words.Plural(r.Games, "value")
		}
		parts = append(parts, part)
	}
	return words.List(parts) + " in " + words.Plural(row.Finished, "game")
}

// fault is a sentence on what rules a setting out, where its figures do not say.
func (v *view) fault(s *Setting) string {
	if s.Culprit == nil {
		return ""
	}
	at := ""
	if v.b.Across != nil {
		at = " at " + v.acrossValues(s.Culprit)
	}
	switch {
	case v.failsRequirement(s):
		return " It fails the requirement" + at + "."
	case v.several:
		return " It is proved to miss " + v.missed(s.Culprit) + at + "."
	}
	return ""
}

// failsRequirement reports whether `require` is what rules a setting out.
func (v *view) failsRequirement(s *Setting) bool {
	return s.Culprit != nil && v.b.Results[s.Culprit.Index].Verdict() != goal.Missed
}

// missed words the goals that a row is proved to miss, with what they ask.
func (v *view) missed(row *summary.Row) string {
	e := v.Experiment
	var parts []string
	for _, g := range goal.Listed(e, row.Cell) {
		results := v.b.Results[row.Index].In(g.Measure)
		var sides []string
		for _, r := range results {
			if r.Missed() {
				sides = append(sides, e.Game.Sides[r.Side].Name)
			}
		}
		if sides == nil {
			continue
		}
		asks := g.Range()
		if len(results) > 1 {
			asks += ", for " + words.List(sides)
		}
		parts = append(parts, fmt.Sprintf("%s (%s)", e.MeasureName(g.Measure), asks))
	}
	return words.List(parts)
}

// missedNames names the goals that any of a setting's cells is proved to miss.
func (v *view) missedNames(s *Setting) (names []string) {
	for _, cell := range s.Cells {
		for _, name := range v.b.Results[cell].Missed(v.Experiment) {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// counts says how many settings have each verdict, and what that cost.
func (v *view) counts() string {
	b, e := v.b, v.Experiment
	var parts []string
	add := func(n int, what string) {
		if n > 0 {
			parts = append(parts, words.Count(n)+" "+what)
		}
	}
	add(len(b.With(stats.Balanced)), "balanced")
	add(len(b.With(stats.Undecided)), "undecided")
	if v.several {
		add(len(b.where(func(s *Setting) bool { return s.Culprit != nil })), "ruled out"+v.missCounts())
	} else {
		add(len(b.With(stats.TooHigh)), "too high")
		add(len(b.With(stats.TooLow)), "too low")
		add(len(b.With(answer.Rejected)), "rejected")
	}
	add(b.Unplayed, "not yet played")

	spent := 100 * float64(v.Games()) / float64(e.MaxGames) / float64(len(e.Cells))
	share := fmt.Sprintf("%.1f%%", spent)
	if spent < 0.05 {
		share = "under 0.1%"
	}
	return fmt.Sprintf("Of %s: %s. That took %s, %s of what the cap allows.",
		words.Plural(len(b.Settings)+b.Unplayed, "setting"), strings.Join(parts, ", "), words.Plural(v.Games(), "game"), share)
}

// missCounts says how many settings each of the file's goals rules out.
func (v *view) missCounts() string {
	var parts []string
	for _, g := range v.Experiment.Goals {
		name := v.Experiment.MeasureName(g.Measure)
		missing := v.b.where(func(s *Setting) bool { return slices.Contains(v.missedNames(s), name) })
		if missing != nil {
			parts = append(parts, words.Count(len(missing))+" by "+name)
		}
	}
	if parts == nil {
		return ""
	}
	return " (" + strings.Join(parts, ", ") + ")"
}

// whosePlay warns against taking a verdict on some agents for one on the rules.
func (v *view) whosePlay() string {
	e := v.Experiment
	var players []string
	for side, s := range e.Game.Sides {
		switch names := v.AgentsPlayed(side); {
		case len(names) > 3:
			players = append(players, fmt.Sprintf("one of %d agents as %s", len(names), s.Name))
		case slices.Equal(names, []string{experiment.UnnamedPolicy}):
		case len(names) > 0:
			players = append(players, strings.Join(names, " or ")+" as "+s.Name)
		}
	}
	if players == nil {
		players = []string{"the game's own players"}
	}
	return fmt.Sprintf("This is about the play of %s; `sweep audit` tests whether it survives better play.", words.List(players))
}
