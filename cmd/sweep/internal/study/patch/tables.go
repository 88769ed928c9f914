package patch

import (
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/roster"
	"sweep/sim"
	"sweep/stats"
	search "sweep/stats/patch"
)

const patchFile, stepsFile = "patch.csv", "steps.csv"

// mostListed is the most rows that a listing shows.
const mostListed = 30

// addPatch puts the patch and its steps ahead of an answer's other tables and sections.
func (r *run) addPatch(a *answer.Answer, patch search.Patch) {
	changeColumns, steps := r.brief.changeColumns(), r.steps(patch)
	stepColumns := r.brief.stepColumns(steps)
	a.Tables = slices.Insert(a.Tables, 0, answer.NewTable("patch", patch, changeColumns...), answer.NewTable("steps", steps, stepColumns...))
	if len(patch) > 0 {
		a.Sections = append(a.Sections, answer.List(answer.Listing{Heading: "The patch", Most: mostListed, File: patchFile}, patch, changeColumns...))
	}
	if len(patch) > 1 {
		listing := answer.Listing{
			Heading: "The best patch that was played of each size", Most: mostListed, File: stepsFile,
			Notes: []string{"These are estimates, and a smaller patch may exist. A + adds to the row above."},
		}
		a.Sections = slices.Insert(a.Sections, len(a.Sections)-1, answer.List(listing, steps, stepColumns...))
	}
	a.Brief = []answer.Part{answer.Plain(a.Sections...)}
}

func (b *brief) changeColumns() []answer.Column[search.Change] {
	value := func(name string, value func(search.Change) sim.Value) answer.Column[search.Change] {
		return answer.Column[search.Change]{Name: name, Heading: name, Value: value}
	}
	sheetName := answer.TextColumn("sheet", func(c search.Change) string { return b.numbers[c.Number].Sheet.Source.Name })
	if len(b.experiment.Sheets) == 1 {
		sheetName = sheetName.ForFiles()
	}
	return []answer.Column[search.Change]{
		sheetName,
		answer.TextColumn("row", func(c search.Change) string { return b.numbers[c.Number].Row.Name }),
		answer.TextColumn("column", func(c search.Change) string { return b.numbers[c.Number].Column }),
		value("old", func(c search.Change) sim.Value { return b.numbers[c.Number].Value }),
		value("new", func(c search.Change) sim.Value { return b.numbers[c.Number].values[c.Step] }),
	}
}

// steps leads from no change to a patch. The figures at both ends are the checks'.
func (r *run) steps(patch search.Patch) []step {
	checked := func(c *check) step {
		var means []float64
		for _, result := range c.results {
			means = append(means, result.estimate.Value)
		}
		return r.brief.stepOf(c.patch, means)
	}
	steps := []step{checked(r.checks[0])}
	steps = append(steps, study.Filter(r.opinion.Steps, func(s step) bool { return len(s.Patch) < len(patch) })...)
	if len(patch) > 0 && !r.games.Unfinished() {
		steps = append(steps, checked(r.final()))
	}
	return steps
}

func (b *brief) stepColumns(steps []step) []answer.Column[step] {
	patch := answer.TextColumn("patch", func(s step) string { return b.spell(s.Patch) })
	added := answer.Column[step]{Heading: "patch", Kind: answer.Words, Text: func(s step) string {
		above := steps[max(0, slices.IndexFunc(steps, func(other step) bool { return len(other.Patch) == len(s.Patch) })-1)].Patch
		more := study.Filter(s.Patch, func(c search.Change) bool { return !slices.Contains(above, c) })
		if len(above) > 0 && len(above)+len(more) == len(s.Patch) {
			return "+ " + b.spell(more)
		}
		return b.spell(s.Patch)
	}}
	value := answer.FigureColumn("value", func(s step) (float64, bool) { return s.Value, true })
	value.Heading = "is at"
	value.Text = func(s step) string { return b.goals[s.Worst].Measure.Scale().Rough(s.Value) }
	goal := answer.TextColumn("goal", func(s step) string { return b.title(&b.goals[s.Worst]) })
	goal.Heading = "worst goal"
	changes := answer.CountColumn("changes", func(s step) int64 { return int64(len(s.Patch)) })
	changes.Kind = answer.Words
	worst := answer.FigureColumn("worst", func(s step) (float64, bool) { return b.goals[s.Worst].miss(s.Value), true })
	outside := answer.CountColumn("outside", func(s step) int64 { return int64(s.Outside) })
	outside.Heading = "goals missed"
	return []answer.Column[step]{changes, patch.ForFiles(), worst, goal, value, outside, added}
}

// goalsTable is for a file with no roster. It has the columns of a roster's goals.csv.
func (r *run) goalsTable(before, last *check) (answer.Table, answer.Section) {
	type pair struct{ before, after result }
	var pairs []pair
	for i := range last.results {
		pairs = append(pairs, pair{before.results[i], last.results[i]})
	}
	figure := func(heading string, of func(pair) result) answer.Column[pair] {
		return answer.Column[pair]{Heading: heading, Text: func(p pair) string { return of(p).estimate.Text(p.after.Measure.Scale(), words.Scale.Short) }}
	}
	columns := slices.Concat(
		answer.KeyColumns(r.games.Experiment.KeyColumns(), func(p pair) *experiment.Cell { return r.brief.cases[p.after.at] }),
		[]answer.Column[pair]{
			answer.TextColumn("goal", func(p pair) string { return p.after.name }),
			answer.TextColumn("subject", func(p pair) string { return p.after.subject }),
			answer.TextColumn("aim", func(p pair) string { return p.after.Range() }),
			answer.CountColumn("games", func(p pair) int64 { return p.after.estimate.Games }),
			answer.FigureColumn("before", func(p pair) (float64, bool) { return p.before.estimate.Value, !p.before.estimate.Absent }),
			figure("before", func(p pair) result { return p.before }),
			figure("value", func(p pair) result { return p.after }),
		},
		answer.BoundsColumns("value", func(p pair) (stats.Interval, bool) { return p.after.estimate.Interval, !p.after.estimate.Absent }),
		[]answer.Column[pair]{answer.VerdictColumn(func(p pair) stats.Verdict { return p.after.verdict })},
	)
	listing := answer.Listing{Heading: "The final check", Most: mostListed, File: roster.GoalsFile}
	return answer.NewTable("goals", pairs, columns...), answer.List(listing, pairs, columns...)
}
