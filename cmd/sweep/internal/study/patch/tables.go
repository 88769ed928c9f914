package patch

import (
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/study"
	"sweep/sim"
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
	if len(patch) > 1 {
		listing := answer.Listing{
			Heading: "The best patch that was played of each size", Most: mostListed, File: stepsFile,
			Notes: []string{"These are estimates, and a smaller patch may exist."},
		}
		a.Sections = append(a.Sections, answer.List(listing, steps, stepColumns...))
	}
	var changes []answer.Section
	if len(patch) > 0 {
		changes = append(changes, answer.List(answer.Listing{Heading: "The patch", Most: mostListed, File: patchFile}, patch, changeColumns...))
	}
	// A terminal is read from its foot, and a page from its head.
	a.Brief = []answer.Part{answer.Plain(slices.Concat(a.Sections, changes)...)}
	a.Sections = slices.Concat(changes, a.Sections)
}

func (b *brief) changeColumns() []answer.Column[search.Change] {
	value := func(name string, value func(search.Change) sim.Value) answer.Column[search.Change] {
		return answer.Column[search.Change]{Name: name, Heading: name, Value: value}
	}
	link := func(c search.Change) answer.Link { return answer.Link{Names: []string{b.numbers[c.Number].Key}} }
	sheetName := answer.TextColumn("sheet", func(c search.Change) string { return b.numbers[c.Number].Sheet.Source.Name })
	if len(b.experiment.Sheets) == 1 {
		sheetName = sheetName.ForFiles()
	}
	return []answer.Column[search.Change]{
		sheetName,
		answer.TextColumn("row", func(c search.Change) string { return b.numbers[c.Number].Row.Name }).Linked(link),
		answer.TextColumn("column", func(c search.Change) string { return b.numbers[c.Number].Column }),
		value("old", func(c search.Change) sim.Value { return b.numbers[c.Number].Value }),
		value("new", func(c search.Change) sim.Value { return b.numbers[c.Number].values[c.Step] }),
	}
}

// steps leads from no change to a patch. The figures at both ends are the checks'.
func (r *run) steps(patch search.Patch) []step {
	checked := func(c *check) step {
		var means []float64
		for _, result := range c.all.Goals {
			means = append(means, result.Shown.Value)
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
			return "the above, and " + b.spell(more)
		}
		return b.spell(s.Patch)
	}}
	value := answer.FigureColumn("value", func(s step) (float64, bool) { return s.Value, true })
	value.Heading = "value"
	value.Text = func(s step) string { return b.goals[s.Worst].Measure.Scale().Rough(s.Value) }
	goal := answer.TextColumn("goal", func(s step) string { return b.title(b.goals[s.Worst]) })
	goal.Heading = "worst goal"
	changes := answer.CountColumn("changes", func(s step) int64 { return int64(len(s.Patch)) })
	changes.Kind = answer.Words
	distance := answer.FigureColumn("outside_by", func(s step) (float64, bool) { return b.goals[s.Worst].Range.Distance(s.Value), true })
	outside := answer.CountColumn("goals_outside", func(s step) int64 { return int64(s.Outside) })
	outside.Heading = "goals outside"
	return []answer.Column[step]{changes, patch.ForFiles(), goal, value, distance, outside, added}
}
