package tune

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

func (t *tuning) describe() (*answer.Answer, error) {
	e := t.games.Experiment
	a := t.games.NewAnswer()
	a.Subtitle = fmt.Sprintf("%s: a search of %s, with a budget of %s, seed %d", e.Game.Name, t.Size, words.Plural(t.Budget, "game"), e.Seed)
	s := t.newSheet()
	a.Tables = []answer.Table{
		{File: "tune.csv", Field: "tune", Table: t.tuneTable(s)},
		{File: "trials.csv", Field: "trials", Table: t.trialsTable(s)},
	}
	a.Findings, a.Figures = t.findings(), t.figures()
	a.Brief, a.Sections = []answer.Part{answer.Plain(t.sections(true)...)}, t.sections(false)
	t.addClaims(&a.Check)
	t.advise(a)
	t.warn(a)
	if len(t.firsts()) == 0 {
		return a, nil
	}
	a.Cells = t.checkedCells()
	a.Tables = append(a.Tables, answer.CellsTable(a.Cells.Summary))
	tuned, err := t.tunedFile()
	if err != nil {
		return nil, err
	}
	a.Texts = map[string]string{"tuned.toml": tuned}
	return a, nil
}

// checkedCells returns the finalists' cells, with the games of the check.
func (t *tuning) checkedCells() *answer.Cells {
	var checked []*trialCell
	var invented []*experiment.Invented
	for _, q := range t.quests {
		for _, f := range q.finalists {
			for _, cell := range f.cells {
				if cell != nil {
					checked, invented = append(checked, cell), append(invented, cell.Invented)
				}
			}
		}
	}
	rows := summary.New(t.games.Experiment.WithCells(invented))
	rows.Sequential = t.goals != nil
	for i, cell := range checked {
		rows.SetRow(i, &cell.total.Tally, cell.total.Stale)
	}
	rows.Finish()
	rows.Effects = nil // a few settings, chosen for being alike, say nothing of them
	cells := &answer.Cells{Summary: rows, Chief: t.subjects[0].Measure, OmitRates: true, OmitEffects: true}
	cells.Feature(rows.Rows[0])
	return cells
}

// addClaims claims that each case has a setting that meets the goals.
func (t *tuning) addClaims(check *answer.Check) {
	proofs := make([]stats.Proof, len(t.Each))
	unmet := len(t.Each)
	for i, f := range t.firsts() {
		if f.verdict == goal.Met {
			proofs[i] = stats.Proved
			unmet--
		}
	}
	failure := "no setting is proved to meet the goals"
	if len(t.Each) > 1 {
		failure += fmt.Sprintf(" in %s of %s", words.Count(unmet), words.Plural(len(t.Each), "case"))
	}
	check.Add(stats.All(proofs...), failure)
}

func (t *tuning) warn(a *answer.Answer) {
	if a.Unfinished {
		a.Warnings = append(a.Warnings, answer.Warning{Resume: true, Text: "This run is unfinished. To finish it, run its command again into this folder:"})
	}
	for _, caveat := range t.games.Caveats {
		a.Warnf("%s", caveat)
	}
	if slices.ContainsFunc(t.cells, func(c *trialCell) bool { return c.total.Stale }) {
		a.Warnf("Code that has since changed played some of the games. Run without --reuse-stale to play them again.")
	}
	if t.Requires {
		a.Warnf("The search does not apply [balance]'s require, so the answer may fail it. State it under [goals].")
	}
	if t.LeftOut != nil {
		a.Warnf("The file's where seems to allow no setting at %s, so the answer leaves that out.", strings.Join(t.LeftOut, "; "))
	}
	if t.refusal != "" {
		a.Warnf("Some settings are refused, and were left out. The first: %s", t.refusal)
	}
	if failed := t.failures(); failed != nil {
		first := t.failure(failed[0])
		w := answer.Warning{Text: fmt.Sprintf("Play failed in %s, so none of those is the answer. The first: %s.", words.Plural(len(failed), "cell"), first.what)}
		if first.game > 0 {
			w.Text += " To see it:"
			w.Replay = &answer.Game{Cell: failed[0].Number, Number: first.game}
		}
		a.Warnings = append(a.Warnings, w)
	}
	for _, q := range t.quests {
		if len(q.finalists) == 0 && !a.Unfinished {
			a.Warnf("No setting could be played at %s.", t.Each[q.each])
		}
	}
	undecided := slices.ContainsFunc(t.firsts(), func(f *finalist) bool { return f.verdict == stats.Undecided })
	switch {
	case t.starved():
		a.Warnf("With so few games, the search is little better than a guess. Raise the budget (--games).")
	case undecided && !a.Unfinished:
		advice := "Raise it (--games), which keeps the games so far, or widen the goals."
		if budget := t.budgetToProve(); budget > 0 {
			advice = fmt.Sprintf("If further games go as these did, --games %d would prove them.", budget)
		}
		a.Warnf("The budget ran out with the goals undecided. %s", advice)
	}
}
