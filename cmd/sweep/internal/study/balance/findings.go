package balance

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/stats"
)

func (d *describer) findings() []string {
	best := d.b.Settings[0]
	aim := d.aim() + d.everywhere()
	var findings []string
	switch {
	case len(d.b.Settings)+d.b.Unplayed == 1:
		headline := fmt.Sprintf("The verdict is %s: %s, and the aim is to %s.", words.Verdict(best.Verdict),
			d.estimates(best), aim)
		findings = append([]string{headline}, d.fault(best)...)
	case best.Verdict == stats.Balanced:
		findings = []string{fmt.Sprintf("Proved to %s: %s, where %s.", aim, best.Label, d.estimates(best)), d.counts()}
	default:
		headline := fmt.Sprintf("No setting is proved balanced. %s, where %s, and the aim is to %s.", d.nearest(best),
			d.estimates(best), aim)
		findings = slices.Concat([]string{headline}, d.fault(best), []string{d.counts()})
	}
	if best.Verdict == stats.Balanced && !d.e.Game.NoWinners {
		findings = append(findings, "That is for the agents that played; `sweep audit` tests whether it survives better play.")
	}
	return findings
}

// nearest names the first setting, which is not balanced.
func (d *describer) nearest(best *Setting) string {
	among := ""
	if slices.ContainsFunc(d.b.Settings, func(s *Setting) bool { return class(s) != class(best) }) {
		among = " of those not ruled out"
	}
	tied := d.b.where(func(s *Setting) bool {
		return s != best && class(s) == class(best) && overview.Tied(d.b.strain(s.Worst), d.b.strain(best.Worst))
	})
	return "By its estimates, the nearest" + among + " is " + best.Label + words.TiedWith(len(tied), "setting")
}

// band words the default goal.
func (d *describer) band() string {
	band := fmt.Sprintf("within %s of %s", words.Rates.Amount(d.e.Fair.Tolerance), d.view.Target())
	if d.everySeat {
		band += " for every side"
	}
	return band
}

// aim follows "to". It names `require` only if all of that can be proved.
func (d *describer) aim() string {
	aim := "be " + d.band()
	if d.stated {
		aim = "meet every goal"
	}
	if d.b.require.goals != nil && d.b.require.rest == nil {
		aim += " and meet the requirement"
	}
	return aim
}

// everywhere words what `across` adds to a claim. Zipped keys and `where` leave
// settings with only some combinations of its values.
func (d *describer) everywhere() string {
	var names []string
	combinations := 1.0
	for _, key := range d.b.across {
		names = append(names, d.e.Keys[key].Name)
		combinations *= float64(len(d.e.Keys[key].Values))
	}
	switch {
	case names == nil:
		return ""
	case slices.ContainsFunc(d.b.Settings, func(s *Setting) bool { return float64(len(s.Cells)) < combinations }):
		return " at each " + words.List(names) + " that it was played with"
	}
	return " at every " + words.List(names)
}

// acrossValues words a row's values along `across`.
func (d *describer) acrossValues(row *summary.Row) string {
	var parts []string
	for _, i := range d.b.across {
		key := &d.e.Keys[i]
		parts = append(parts, key.Name+"="+key.Value(row.Cell.At).String())
	}
	return strings.Join(parts, ", ")
}

// estimates words each goal's measure in a setting's worst cell. Of several sides it takes the furthest.
func (d *describer) estimates(s *Setting) string {
	row := s.Worst
	worst := ""
	if d.b.across != nil {
		worst = " at its worst (" + d.acrossValues(row) + ")"
	}
	if row.Finished == 0 {
		return "every game crashed" + worst
	}
	var parts []string
	for _, g := range goal.Listed(d.e, row.Cell) {
		sides := d.b.results[row.Index].goals.In(g.Measure)
		r := sides.Worst()
		part := r.Phrase(d.e)
		if len(sides) > 1 {
			part += ", the furthest of the sides',"
		}
		part += " is " + r.Text(r.Measure.Scale(), words.Scale.Full)
		if r.Games != row.Finished {
			part += " over " + words.Plural(r.Games, "value")
		}
		parts = append(parts, part)
	}
	return words.List(parts) + " in " + words.Plural(row.Finished, "game") + worst
}

// fault says what rules a setting out, where its figures do not.
func (d *describer) fault(s *Setting) []string {
	if s.Culprit == nil {
		return nil
	}
	at := ""
	if d.b.across != nil {
		at = " at " + d.acrossValues(s.Culprit)
	}
	switch {
	case d.failsRequirement(s) && d.b.results[s.Culprit.Index].required.Proof() == stats.Disproved:
		return []string{"It is proved to fail the requirement" + at + "."}
	case d.failsRequirement(s):
		return []string{"Its figures fail the requirement" + at + "."}
	case d.hasSeveralGoals():
		return []string{"It is proved to miss " + d.missed(s.Culprit) + at + "."}
	}
	return nil
}

// failsRequirement reports whether `require` is what rules a setting out.
func (d *describer) failsRequirement(s *Setting) bool {
	return s.Culprit != nil && d.b.results[s.Culprit.Index].goals.Proof() != stats.Disproved
}

// missed words the goals that a row is proved to miss, with what they ask.
func (d *describer) missed(row *summary.Row) string {
	var parts []string
	for _, r := range d.b.results[row.Index].goals {
		name := d.e.MeasureName(r.Measure)
		if r.Measure == overview.Score && d.everySeat {
			name += " for " + d.e.Game.Sides[r.Side].Name
		}
		if r.Missed() {
			parts = append(parts, fmt.Sprintf("%s (%s)", name, r.Range()))
		}
	}
	return words.List(parts)
}

// counts says how many settings have each verdict, and what that cost.
func (d *describer) counts() string {
	b := d.b
	var tally words.Tally
	for _, verdict := range []stats.Verdict{stats.Balanced, stats.Undecided, stats.TooHigh, stats.TooLow, answer.Rejected} {
		tally.Add(len(b.with(verdict)), words.Verdict(verdict))
	}
	tally.Add(b.Unplayed, "not yet played")
	return fmt.Sprintf("Of %s: %s. That took %s.",
		words.Plural(len(b.Settings)+b.Unplayed, "setting"), tally, words.Plural(b.Summary.Games(), "game"))
}
