package tune

import (
	"fmt"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

func (t *tuning) answer() (*answer.Answer, error) {
	a := t.games.NewAnswer()
	a.Subtitle = t.subtitle()
	a.Findings = t.findings()
	a.Goals = t.aims()
	a.Figures = t.figures()
	a.Tables = t.tables()
	t.addClaims(&a.Check)
	t.warn(a)
	if len(t.firsts()) == 0 {
		return a, nil
	}
	a.Guarantee = t.guarantee("the final check")
	a.Brief = []answer.Part{answer.Plain(t.sections(true)...)}
	a.Sections = t.sections(false)
	a.Cells = t.checkedCells()
	a.Tables = append(a.Tables, answer.CellsTable(a.Cells.Summary))
	t.suggest(a)
	var cells []experiment.Setting
	for _, cell := range cellsOf(t.firsts()) {
		cells = append(cells, cell.invented.Setting)
	}
	// As many games as the check may give its first setting, so that a run is as sharp.
	games := (t.study.runBudget() - t.brief.Games) / 2
	return a, t.addTuned(a, cells, t.met() == len(t.firsts()), games)
}

func (t *tuning) subtitle() string {
	e := t.games.Experiment
	return fmt.Sprintf("%s: a search of %s, with a budget of %s, seed %d", e.Game.Name, t.study.Size, words.Plural(t.study.Budget, "game"), e.Seed)
}

func (t *tuning) guarantee(of string) answer.Guarantee {
	return answer.Guarantee{Confidence: t.games.Experiment.Confidence, Together: true, Of: of}
}

// aims words the goals and the objectives.
func (t *tuning) aims() (aims []string) {
	e := t.games.Experiment
	for i := range e.Cells { // which may differ in what is fair
		for _, g := range t.study.goalsAt(e, &e.Cells[i]) {
			aims = append(aims, g.Label(e)+": "+g.Range())
		}
	}
	for _, o := range t.study.Objectives {
		aim := ": as high as it goes"
		if o.Minimize {
			aim = ": as low as it goes"
		}
		aims = append(aims, t.subjectOf(o).Label(e)+aim)
	}
	return words.Distinct(aims)
}

// checkedCells returns the finalists' cells, with the games of the check.
func (t *tuning) checkedCells() *answer.Cells {
	checked := cellsOf(t.finalists())
	var invented []*experiment.Invented
	for _, cell := range checked {
		invented = append(invented, cell.invented)
	}
	rows := summary.New(t.games.Experiment.WithCells(invented))
	rows.Sequential = t.goals != nil
	for i, cell := range checked {
		rows.SetRow(i, &cell.total.Tally, cell.total.Stale)
	}
	rows.Finish()
	rows.Effects = nil // a few settings, chosen for being alike, say nothing of them
	cells := &answer.Cells{Summary: rows, Chief: t.subjects[0].Measure, OmitRates: true, OmitEffects: true, FoldExplorer: true}
	for _, f := range t.finalists() {
		group := answer.Group{Name: t.name(f)}
		for _, cell := range f.cells {
			group.Cells = append(group.Cells, cell.number())
		}
		cells.Groups = append(cells.Groups, group)
	}
	cells.Feature(rows.Rows[0])
	return cells
}

// addClaims claims that each case has a setting that meets the goals. An objective alone
// claims nothing.
func (t *tuning) addClaims(check *answer.Check) {
	if t.study.Unproved != "" {
		check.Add(stats.Open, t.study.Unproved)
	}
	switch {
	case t.goals == nil:
	case t.met() == len(t.study.Each):
		check.Add(stats.Proved, "")
	default: // a search that fails has disproved nothing
		check.Add(stats.Open, "tuned.toml is not proved to meet the goals")
	}
}

// gamesForAKey is the least with which a search can learn what a key does.
const gamesForAKey = 100

func (t *tuning) warn(a *answer.Answer) {
	if a.Unfinished {
		text := "This run is unfinished. To finish it, run its command again into this folder:"
		a.Warnings = append(a.Warnings, answer.Warning{Text: text, Resume: true})
	}
	for _, caveat := range t.games.Caveats {
		a.Warnf("%s", caveat)
	}
	for _, run := range t.runs {
		if len(run.finalists) == 0 && !a.Unfinished {
			a.Warnf("No setting that was tried could be played at %s. Remove that value, or mend what failed.",
				t.study.Each[run.each])
		}
	}
	if t.stale {
		a.Warnf("Code that has since changed played some of the games. Run without --reuse-stale to play them again.")
	}
	t.warnOfSearch(a)
}

// warnOfSearch says what the search left out, or was short of.
func (t *tuning) warnOfSearch(a *answer.Answer) {
	if t.study.Unproved != "" {
		a.Warnf("Part of [balance]'s require is not applied: %s.", t.study.Unproved)
	}
	if t.study.LeftOut != nil {
		a.Warnf("The file's where allowed no setting that was drawn at %s, so the answer leaves that out. "+
			"To have it, loosen where.", strings.Join(t.study.LeftOut, "; "))
	}
	if t.refusal != "" {
		a.Warnf("Some settings are refused, and were left out. To leave them out yourself, use where. The first: %s", t.refusal)
	}
	if t.failed != nil {
		first := t.failed[0].failure
		w := answer.Warning{Text: fmt.Sprintf("Play failed in %s. Mend them, or leave them out with where. The first: %s.",
			words.Plural(len(t.failed), "cell"), first.what)}
		if first.game > 0 {
			w.Text += " To see it:"
			w.Replay = &answer.Game{Cell: t.failed[0].invented.Number, Number: first.game}
		}
		a.Warnings = append(a.Warnings, w)
	}
	if t.brief.Games < gamesForAKey*int64(len(t.study.Dimensions)) {
		a.Warnf("The search had fewer than %d games for each key. Raise the budget (--games).", gamesForAKey)
	}
}
