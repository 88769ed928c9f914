package run

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study/overview"
)

// fairest names the cells that are nearest to fair.
func (v *view) fairest() []string {
	nearest, mirrors := v.candidates()
	switch {
	case nearest == nil:
		return nil
	case len(v.Experiment.Cells) == 1:
		return []string{words.Capital(v.scores(nearest[0])) + "."}
	case v.AlwaysWon():
		return []string{fmt.Sprintf("The %s won every game in %s.", v.Experiment.SideName(), v.everyCell())}
	}
	best := nearest[0]
	tied := 1
	for tied < len(nearest) && overview.Tied(v.Unfairness(nearest[tied]), v.Unfairness(best)) {
		tied++
	}
	first := v.noneClose(nearest, mirrors) + v.nearestOf(nearest[:tied])
	if v.isMirror(best) {
		first += " Each cell here is a mirror match, so this measures only the advantage of a seat."
	}
	sentences := append([]string{first}, v.alsoClose(best, nearest[tied:])...)
	if mirrors != nil && v.Unfairness(mirrors[0]) <= v.Unfairness(best) {
		sentences = append(sentences, fmt.Sprintf("That leaves out mirror matches, in which an agent plays itself, such as %s.", v.cellAt(mirrors[0])))
	}
	return sentences
}

// nearestOf takes rows that are equally near.
func (v *view) nearestOf(tied []*summary.Row) string {
	cell := v.Experiment.Label(tied[0].Cell) + ", where " + v.scores(tied[0])
	if len(tied) == 1 {
		return fmt.Sprintf("Nearest to fair (%s): %s.", v.Target(), cell)
	}
	return fmt.Sprintf("%s tie for nearest to fair (%s). One is %s.", words.Plural(len(tied), "cell"), v.Target(), cell)
}

// closeToFair is how far from fair a score may be, and be called close.
func (v *view) closeToFair() float64 { return max(0.1, v.Experiment.Fair.Tolerance) }

// noneClose starts a finding if every cell was played, and none is close even
// allowing for chance.
func (v *view) noneClose(nearest, mirrors []*summary.Row) string {
	e := v.Experiment
	couldBeClose := func(row *summary.Row) bool {
		in, _ := v.SideScore(row, v.FurthestSide(row))
		target := e.Target(row.Cell)
		return in.Low <= target+v.closeToFair() && in.High >= target-v.closeToFair()
	}
	switch {
	case len(nearest)+len(mirrors) < len(e.Cells) || slices.ContainsFunc(nearest, couldBeClose):
		return ""
	case mirrors != nil:
		return "No cell with unlike agents is close to fair. "
	}
	return "No cell is close to fair. "
}

// alsoClose names up to two of the rest that are as good as the best, or nearly.
func (v *view) alsoClose(best *summary.Row, rest []*summary.Row) []string {
	reach := max(v.Experiment.Fair.Tolerance, v.Unfairness(best)+best.Score.Radius())
	var next []string
	for _, row := range rest[:min(2, len(rest))] {
		if v.Unfairness(row) <= min(reach, v.closeToFair()) {
			next = append(next, v.cellAt(row))
		}
	}
	if next == nil {
		return nil
	}
	return []string{"Also close: " + strings.Join(next, "; ") + "."}
}

// cellAt names a cell, with the one figure by which it is fair or not.
func (v *view) cellAt(row *summary.Row) string {
	e := v.Experiment
	figure := v.Figure(row, v.Fairness(), words.Scale.Full)
	if e.JudgesEverySeat(row.Cell) {
		figure = v.sideScore(row, v.FurthestSide(row))
	}
	return fmt.Sprintf("%s, at %s%s", e.Label(row.Cell), figure, v.inGames(row))
}

// scores words how the reported side did, or every side where all are judged.
func (v *view) scores(row *summary.Row) string {
	e := v.Experiment
	if !e.JudgesEverySeat(row.Cell) {
		return fmt.Sprintf("the %s is %s%s", v.Label(v.Fairness()), v.Figure(row, v.Fairness(), words.Scale.Full), v.inGames(row))
	}
	var sides []string
	for side := range e.Game.Sides {
		if !e.Agent(row.Cell, side).Empty() {
			sides = append(sides, v.sideScore(row, side))
		}
	}
	return "the scores are " + strings.Join(sides, ", ") + v.inGames(row)
}

func (v *view) sideScore(row *summary.Row, side int) string {
	in, _ := v.SideScore(row, side)
	return words.Rates.Full(in) + " for " + v.Experiment.Game.Sides[side].Name
}

// inGames follows a score with its games, and its fair value if cells differ in that.
func (v *view) inGames(row *summary.Row) string {
	text := " in " + words.Plural(row.Finished, "game")
	if _, shared := v.SharedTarget(); !shared {
		text += ", against a fair " + v.OwnTarget(row)
	}
	return text
}

// candidates returns the rows that may be offered as fair, and apart from them the
// mirror matches, each the fairest first. If there are only mirror matches, they are
// the candidates.
func (v *view) candidates() (nearest, mirrors []*summary.Row) {
	for _, row := range v.Nearest() {
		if !row.HasScore() {
			continue
		}
		if v.isMirror(row) {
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
func (v *view) isMirror(row *summary.Row) bool {
	e := v.Experiment
	if !e.Game.Symmetric || len(e.Agents[0]) == 1 && len(e.Agents[1]) == 1 {
		return false
	}
	return e.Agent(row.Cell, 0).Name == e.Agent(row.Cell, 1).Name
}
