package patch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/cmd/sweep/internal/study/roster"
	"sweep/stats"
)

// The most goals that one figure draws, and the most bytes in which it spells out the changes.
const mostGoals, mostSpelt = 24, 180

// figures draws the goals and a roster's matchups, before and after. The matchups come first if
// they are goals. With no patch there is only one stage.
func (r *run) figures(view roster.View, before, last *check) []answer.Figure {
	view.Guarantee = answer.AllAtOnce(view.Experiment.Confidence)
	stages, earlier := ", with no change", []*roster.Tournament(nil)
	if len(last.patch) > 0 {
		stages, earlier = ", before and after "+words.Plural(len(last.patch), "change"), before.tournaments
	}
	if last.all.Proof != stats.Proved { // a picture is passed on without its answer
		stages += " (not proved to meet the goals)"
	}
	var matrices []answer.Figure
	if last.tournaments[0].Pairs != nil {
		matrices = study.Filter(view.FiguresBeside(earlier, "before", "after"), func(f answer.Figure) bool { return f.Name == "matchups" })
	}
	for i := range matrices {
		matrices[i].Details = nil // the checks differ in their games
	}
	goals := r.goalFigures(before, last)
	figures := slices.Concat(goals, matrices)
	if slices.ContainsFunc(last.all.Goals, r.isPair) {
		figures = slices.Concat(matrices, goals)
	}
	outcome := r.outcome(last)
	for i := range figures {
		f := &figures[i]
		f.Title += stages
		f.Details = slices.Concat(outcome, f.Details)
		f.BeyondCells = true
	}
	return figures
}

// outcome names the changes, if they are few, and says if they are proved.
func (r *run) outcome(last *check) (sentences []string) {
	if changes := r.brief.narrate(last.patch); changes != "" && len(changes) <= mostSpelt {
		sentences = append(sentences, "The patch takes "+changes+".")
	}
	if last.all.Proof == stats.Proved {
		sentences = append(sentences, "Every goal is proved to be met, for the agents that played"+overview.FixedAgents(r.games.Experiment)+".")
	}
	if last.looksUnproved() {
		sentences = append(sentences, widerBounds)
	}
	return sentences
}

func (r *run) isPair(g *roster.Result) bool {
	return g.Goal == "matchup" && r.games.Experiment.Roster != nil
}

// goalFigures has one for each line of [goals] but a roster's pairs, which the matrix shows.
func (r *run) goalFigures(before, last *check) (figures []answer.Figure) {
	type line struct {
		goal string
		aim  stats.Claim
	}
	var lines []line
	members := map[line][]int{} // indexes of goals
	for i, g := range last.all.Goals {
		if !r.isPair(g) && g.Played {
			l := line{g.Goal, *g.Range}
			indexIn(&lines, l)
			members[l] = append(members[l], i)
		}
	}
	for _, l := range lines {
		figures = append(figures, r.goalFigure(members[l], before, last))
	}
	return figures
}

// goalFigure takes the indexes of some goals that have one measure and one range. If they are
// too many, it keeps those that were or are furthest from it.
func (r *run) goalFigure(goals []int, before, last *check) answer.Figure {
	strain := func(i int) float64 { return max(before.all.Goals[i].Strain(), last.all.Goals[i].Strain()) }
	slices.SortStableFunc(goals, func(a, b int) int { return cmp.Compare(strain(b), strain(a)) })
	shown := study.First(goals, mostGoals)
	slices.SortStableFunc(shown, func(a, b int) int {
		return cmp.Compare(before.all.Goals[b].Shown.Value, before.all.Goals[a].Shown.Value)
	})
	e, first := r.games.Experiment, last.all.Goals[goals[0]]
	scale, measure := first.Measure.Scale(), first.AsGoal().Label(e)
	ofAnotherSide := func(i int) bool { return last.all.Goals[i].AsGoal().Side != first.AsGoal().Side }
	if first.Goal == "field" {
		measure = "score against the field"
	} else if slices.ContainsFunc(goals, ofAnotherSide) {
		measure = first.Goal
	}
	var rows []answer.ForestRow
	for _, i := range shown {
		was, is := before.all.Goals[i], last.all.Goals[i]
		row := answer.ForestRow{From: r.brief.title(r.brief.goals[i]), Interval: is.Shown, Remark: is.Text(words.Scale.Short)}
		row.From = strings.Replace(row.From, " against the field", "", 1)
		if len(last.patch) > 0 && was.Played {
			row.Before = &was.Shown.Value
			row.Remark = scale.Rough(was.Shown.Value) + " → " + row.Remark
		}
		rows = append(rows, row)
	}
	f := answer.Figure{
		Name: "goal_" + first.Goal, Title: measure, Details: []string{answer.AllAtOnce(e.Confidence).String()},
		Alt: fmt.Sprintf("The %s and its bounds, which should be %s.", measure, first.Aim()),
		Data: &answer.Forest{
			Scale: scale, Axis: measure, Plain: true, Panels: []answer.ForestPanel{{Rows: rows}},
			Reference: &answer.Reference{Label: "goal: " + first.Aim(), Low: first.Range.Min, High: first.Range.Max},
		},
	}
	if len(goals) > mostGoals {
		f.Omitted = fmt.Sprintf("Shows the %d of %d goals that were or are furthest off.", mostGoals, len(goals))
	}
	return f
}
