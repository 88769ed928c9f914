package balance

import (
	"fmt"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/stats"
)

// A view words the answer.
type view struct {
	*overview.View
	b        *Balance
	subjects []goal.Subject
	// stated says that the file has [goals], and several that it has those or that
	// every seat is judged. Otherwise there is one goal, a fair score for one side.
	stated, several bool
}

func describe(games *study.Evaluator, b *Balance) *answer.Answer {
	e := b.Experiment
	v := &view{View: overview.NewView(b.Summary), b: b, subjects: goal.Subjects(e), stated: e.Goals != nil}
	v.several = v.stated || len(v.subjects) > 1

	a := v.Begin(games, answer.Table{File: "balance.csv", Field: "balance", Table: v.table()})
	v.ListEffects(a)
	v.DrawEffects(a)
	a.Subtitle += v.FixedAgents()
	a.Findings = v.findings()
	a.Brief = []answer.Part{{Layouts: [][]answer.Section{
		v.sections(overview.ShortListing, words.Scale.Full),
		v.sections(overview.ShortListing, words.Scale.Short),
	}}}
	a.Sections = append(v.sections(overview.LongListing, words.Scale.Full), v.worstCases()...)
	a.Figures = v.figures()
	v.showCells(a.Cells)
	v.advise(a)
	v.WarnOfIdleKeys(a)
	if !a.Unfinished {
		v.warnOfUndecided(a)
	}
	all := len(b.Settings) + b.Unplayed
	failure := fmt.Sprintf("%s of %s not proved balanced", words.Count(all-len(b.With(stats.Balanced))), words.Plural(all, "setting"))
	for _, s := range b.Settings {
		a.Check.Add(s.Verdict.Proof(stats.Balanced), failure)
	}
	return a
}

// everySeat reports whether a goal on the score is judged for more than one side.
func (v *view) everySeat() bool { return len(v.subjects) > max(1, len(v.Experiment.Goals)) }

// showCells says how the page and the usual charts are to show the cells.
func (v *view) showCells(c *answer.Cells) {
	b := v.b
	c.Chief, c.Verdicts, c.OmitRates = v.subjects[0].Measure, b.Cells, true
	const closest = 3
	for _, s := range b.Settings[:min(closest, len(b.Settings))] {
		c.Feature(s.Worst)
	}
	c.Feature(v.LeadExtremes())
	for _, row := range v.Rows {
		if missed := v.missed(row); v.several && missed != "" {
			b.Cells[row.Index].Remark = "The cell is proved to miss " + missed + "."
		}
	}
}

// warnOfUndecided says what would settle the settings that reached the cap.
func (v *view) warnOfUndecided(a *answer.Answer) {
	undecided := v.b.With(stats.Undecided)
	if undecided == nil {
		return
	}
	var leftOut, tooRare bool
	for _, s := range undecided {
		for _, cell := range s.Cells {
			for _, r := range v.b.Results[cell] {
				if r.Verdict == stats.Undecided {
					leftOut = leftOut || v.blurredByGamesLeftOut(r, v.Row(cell))
					tooRare = tooRare || r.Absent || r.Unbounded
				}
			}
		}
	}
	widen := "the tolerance"
	if v.stated {
		widen = "the goals"
	}
	text := fmt.Sprintf("At the cap of %s a cell, %s stayed undecided. Raise max_games (--games), or widen %s.",
		words.Plural(v.Experiment.MaxGames, "game"), words.Plural(len(undecided), "setting"), widen)
	if leftOut {
		text += " More games may not be enough: those that were left out could put a setting on either side of a limit."
	}
	if tooRare {
		text += " In some cell too few games had a value to bound it."
	}
	a.Warnf("%s", text)
}

// blurredByGamesLeftOut reports whether those games alone, with no chance to allow
// for, keep a goal from being decided.
func (v *view) blurredByGamesLeftOut(r goal.Result, row *summary.Row) bool {
	return r.Evidence(v.Experiment, row).Possible().Band(r.Min, r.Max) == stats.Undecided
}
