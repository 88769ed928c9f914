package run

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/stats"
)

// fairest names the cell whose estimate is nearest to fair.
func (d *describer) fairest(nearest, mirrors []*summary.Row) []string {
	v := d.view
	switch {
	case nearest == nil:
		return nil
	case len(d.e.Cells) == 1:
		return []string{fmt.Sprintf("In %s, %s.", words.Plural(nearest[0].Finished, "game"), d.scores(nearest[0]))}
	case v.AlwaysWon():
		return []string{fmt.Sprintf("In %s, %s won every game.", words.Plural(len(v.Rows), "cell"), d.e.SideName())}
	}
	best := nearest[0]
	tied := 0
	for tied+1 < len(nearest) && overview.Tied(v.Unfairness(nearest[tied+1]), v.Unfairness(best)) {
		tied++
	}
	target := v.Target()
	if _, shared := v.SharedTarget(); !shared {
		target = v.OwnTarget(best) + " for its seats"
	}
	aside := ""
	if mirrors != nil {
		aside = ", mirror matches aside"
	}
	sentences := []string{fmt.Sprintf("Nearest to fair (%s)%s: %s%s, where %s in %s.",
		target, aside, d.e.Label(best.Cell), words.TiedWith(tied, "cell"), d.scores(best), words.Plural(best.Finished, "game"))}
	if d.isMirror(best) {
		sentences = append(sentences, "In each cell an agent plays itself, so this measures only the advantage of a seat.")
	}
	reach := max(closeToFair, d.e.Fair.Tolerance)
	couldBeClose := func(row *summary.Row) bool { return d.within(row, reach) != stats.Disproved }
	if len(nearest)+len(mirrors) == len(d.e.Cells) && !slices.ContainsFunc(nearest, couldBeClose) {
		sentences = append(sentences, fmt.Sprintf("No cell is within %s of fair%s.", words.Rates.Amount(reach), aside))
	}
	return sentences
}

// closeToFair is how far from fair a score may be and count as close, unless the file allows more.
const closeToFair = 0.1

// within says what a row shows of the claim that its scores are so near to fair. To say that
// no cell's are takes no share of the error for each: it is wrong only if a cell that is near
// has bounds that miss.
func (d *describer) within(row *summary.Row, reach float64) stats.Proof {
	target := d.e.Target(row.Cell)
	alpha := stats.ErrorShare(d.e.Confidence, len(d.e.Game.Sides)) // any of which may be the furthest
	bounds := row.Evidence(d.e, overview.Score, d.view.FurthestSide(row)).Bound(alpha)
	return stats.Within(target-reach, target+reach).Judge(bounds)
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

// candidates returns the rows that may be offered as fair, and apart from them the
// mirror matches, each the fairest first. If there are only mirror matches, they are
// the candidates.
func (d *describer) candidates() (nearest, mirrors []*summary.Row) {
	for _, row := range d.view.Nearest() {
		if !row.HasScore() {
			continue
		}
		if d.isMirror(row) {
			mirrors = append(mirrors, row)
		} else {
			nearest = append(nearest, row)
		}
	}
	if nearest == nil {
		return mirrors, nil
	}
	return nearest, mirrors
}

// isMirror reports whether an agent plays itself in a symmetric game whose agents are
// swept. That is as fair as the seats are, however good the agent.
func (d *describer) isMirror(row *summary.Row) bool {
	e := d.e
	if !e.Game.Symmetric || len(e.Agents[0]) == 1 && len(e.Agents[1]) == 1 {
		return false
	}
	return e.Agent(row.Cell, 0).Name == e.Agent(row.Cell, 1).Name
}
