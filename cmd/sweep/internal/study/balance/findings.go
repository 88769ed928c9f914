package balance

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/stats"
)

func (d *describer) findings() []string {
	best := d.b.Settings[0]
	aim := d.aim() + d.everywhere()
	var findings []string
	switch {
	case len(d.b.Settings)+d.b.Unplayed == 1:
		headline := fmt.Sprintf("The verdict is %s: %s, and the goal is to %s.", words.Verdict(best.Verdict),
			d.estimates(best), aim)
		findings = append([]string{headline}, d.fault(best)...)
	case best.Verdict == stats.Balanced:
		findings = []string{fmt.Sprintf("Proved to %s: %s, where %s.", aim, best.Label, d.estimates(best)), d.counts()}
	default:
		headline := fmt.Sprintf("No setting is proved balanced. %s, where %s, and the goal is to %s.", d.nearest(best),
			d.estimates(best), aim)
		findings = slices.Concat([]string{headline}, d.fault(best), []string{d.counts()})
	}
	if best.Verdict == stats.Balanced && !d.e.Game.NoWinners {
		return append(findings, overview.OnlyForTheseAgents)
	}
	return findings
}

// nearest names the first setting, which is not balanced.
func (d *describer) nearest(best *Setting) string {
	among := ""
	if slices.ContainsFunc(d.b.Settings, func(s *Setting) bool { return s.Verdict.Doubt() != best.Verdict.Doubt() }) {
		among = " of those not ruled out"
	}
	tied := study.Filter(d.b.Settings, func(s *Setting) bool {
		return s != best && s.Verdict.Doubt() == best.Verdict.Doubt() && overview.Tied(d.b.strain(s.Worst), d.b.strain(best.Worst))
	})
	return "By its estimates, the nearest" + among + " is " + best.Label + words.TiedWith(len(tied), "setting")
}

// aim follows "to". It names `require` only if all of that can be proved.
func (d *describer) aim() string {
	aim := fmt.Sprintf("be within %s of %s", words.Rates.Amount(d.e.Fair.Tolerance), d.view.Target())
	if d.stated {
		aim = "meet every goal"
	} else if d.everySeat {
		aim += " for every side"
	}
	if d.b.require.goals != nil && d.b.require.rest == nil {
		aim += " and meet the requirement"
	}
	return aim
}

// everywhere words what `across` adds to a claim. Zipped keys and `where` may leave a
// setting with only some combinations of its values.
func (d *describer) everywhere() string {
	var names []string
	for _, key := range d.b.across {
		names = append(names, d.e.Keys[key].Name)
	}
	if names == nil {
		return ""
	}
	return " at each " + words.List(names) + " that it was played with"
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
		r := d.b.results[row.Index].goals.In(g.Measure).Worst()
		parts = append(parts, r.Phrase(d.e)+" is "+r.Text(r.Measure.Scale(), words.Scale.Full))
	}
	return words.List(parts) + " after " + words.Plural(row.Finished, "game") + worst
}

// fault says what rules a setting out, where its verdict does not.
func (d *describer) fault(s *Setting) []string {
	if s.Culprit == nil || s.Verdict != answer.Rejected && !d.hasSeveralGoals() {
		return nil
	}
	if d.b.across == nil {
		return []string{d.reason(s.Culprit, "the cell")}
	}
	return []string{d.reason(s.Culprit, "this setting's cell at "+d.acrossValues(s.Culprit))}
}

// reason says in a sentence why a cell, which is called name, is ruled out.
func (d *describer) reason(row *summary.Row, name string) string {
	results, require := d.b.results[row.Index], d.b.require
	var missed []string
	for _, r := range study.Filter(results.goals, goal.Result.Missed) {
		missed = append(missed, fmt.Sprintf("%s (%s)", r.Subject.Heading(d.e), r.Range()))
	}
	// A cell may have stopped with no verdict of its own, or before it has a figure that the rest needs.
	outside := func(r goal.Result) bool { return !r.Absent && (r.Value < r.Min || r.Value > r.Max) }
	holds, err := require.restHolds(row)
	switch {
	case missed != nil:
		return fmt.Sprintf("It is proved that %s misses %s.", name, words.List(missed))
	case results.required.Proof() == stats.Disproved:
		return fmt.Sprintf("It is proved that %s fails the requirement %s.", name, require.text)
	case slices.ContainsFunc(results.required, outside) || err == nil && !holds:
		return fmt.Sprintf("On its games so far, %s fails the requirement %s.", name, require.text)
	}
	return "Its setting is ruled out by another of its cells."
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
