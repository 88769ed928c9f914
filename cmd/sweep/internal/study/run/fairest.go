package run

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
)

// fairest names the cell whose estimate is nearest to fair. It takes [describer.candidates].
func (d *describer) fairest(nearest []*summary.Row) []string {
	v := d.view
	if nearest == nil {
		return nil
	}
	if key := d.rosterKey(); key != "" {
		return []string{fmt.Sprintf("This grid sets each %s against each, one seat at a time. To see which are strong, and their "+
			"worst matchups, list them under [roster] instead, with key = %[1]q.", key)}
	}
	best := nearest[0]
	games := words.Plural(best.Finished, "game")
	switch {
	case len(d.e.Cells) == 1:
		return []string{fmt.Sprintf("In %s, %s.", games, d.scores(best))}
	case v.AlwaysWon():
		return []string{fmt.Sprintf("In %s, %s won every game.", words.Plural(len(v.Rows), "cell"), d.e.SideName())}
	}
	tied := 0
	for tied+1 < len(nearest) && overview.Tied(v.Unfairness(nearest[tied+1]), v.Unfairness(best)) {
		tied++
	}
	aside := ""
	if !d.isMirror(best) && slices.ContainsFunc(v.Rows, d.isMirror) {
		aside = ", mirror matches aside"
	}
	sentence := fmt.Sprintf("Nearest to fair (%s)%s: %s%s, where %s in %s.",
		v.Target(), aside, d.e.Label(best.Cell), words.TiedWith(tied, "cell"), d.scores(best), games)
	if d.isMirror(best) {
		return []string{sentence, "In each cell an agent plays itself, so this measures only the advantage of a seat."}
	}
	return []string{sentence}
}

// scores words how the reported side did, or every side where all are judged.
func (d *describer) scores(row *summary.Row) string {
	v := d.view
	if !d.e.JudgesEverySeat(row.Cell) {
		return v.Phrase(v.Fairness()) + " is " + v.Figure(row, v.Fairness(), words.Scale.Full)
	}
	var sides []string
	for side, s := range d.e.Game.Sides {
		if in, seated := v.SideScore(row, side); seated {
			sides = append(sides, words.Rates.Full(in)+" for "+s.Name)
		}
	}
	return "the scores are " + strings.Join(sides, ", ")
}

// candidates returns the rows that may be offered as fair, the fairest first. Mirror matches
// are among them only if there are no others.
func (d *describer) candidates() []*summary.Row {
	scored := study.Filter(d.view.Nearest(), (*summary.Row).HasScore)
	if others := study.Filter(scored, func(row *summary.Row) bool { return !d.isMirror(row) }); others != nil {
		return others
	}
	return scored
}

// isMirror reports whether an agent plays itself in a symmetric game whose agents are
// swept. That is as fair as the seats are, however good the agent.
func (d *describer) isMirror(row *summary.Row) bool {
	e := d.e
	swept := e.Game.Symmetric && len(e.Agents[0])+len(e.Agents[1]) > 2
	return swept && e.Agent(row.Cell, 0).Name == e.Agent(row.Cell, 1).Name
}
