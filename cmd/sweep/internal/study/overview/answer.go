package overview

import (
	"cmp"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
)

// Begin starts an answer with all that any study says of its cells: the subtitle,
// the warnings, summary.csv and crashes.csv, and every cell in the appendix. The study's
// own tables go first. A study that wants more asks for it: see [View.DrawRates],
// [View.ListEffects] and [View.DrawEffects].
func (v *View) Begin(games *study.Evaluator, own ...answer.Table) *answer.Answer {
	a := games.NewAnswer()
	a.Subtitle = v.subtitle()
	a.Cells = &answer.Cells{Summary: v.Summary, Chief: v.Fairness(), OmitRates: true, OmitEffects: true}
	a.Tables = append(own, answer.CellsTable(v.Summary))
	a.Appendix = v.appendix
	if a.Unfinished {
		a.Warnings = append(a.Warnings, answer.Warning{Resume: true, Text: fmt.Sprintf(
			"This run is unfinished, so it shows only the games that are stored, in %s of %s. To finish it, "+
				"run its command again into this folder:",
			words.Count(len(v.Rows)), words.Plural(len(v.Experiment.Cells), "cell"))})
	}
	for _, caveat := range games.Caveats {
		a.Warnf("%s", caveat)
	}
	if n := v.Count(func(row *summary.Row) bool { return row.Stale }); n > 0 {
		a.Warnf("Code that has since changed played games in %s. Run without --reuse-stale to play them again.",
			words.Plural(n, "cell"))
	}
	v.warnOfForfeits(a)
	v.addCrashes(a)
	v.warnOfUndeclaredTeams(a)
	return a
}

// DrawRates asks for the usual charts of the win rate and the score.
func (v *View) DrawRates(a *answer.Answer) { a.Cells.OmitRates = false }

// ListEffects adds effects.csv, if the cells fill a grid.
func (v *View) ListEffects(a *answer.Answer) {
	if v.Effects != nil {
		a.Tables = append(a.Tables, answer.Table{File: "effects.csv", Field: "effects", Table: v.EffectsTable()})
	}
}

// DrawEffects asks for the chart of the effects.
func (v *View) DrawEffects(a *answer.Answer) { a.Cells.OmitEffects = false }

func (v *View) subtitle() string {
	e := v.Experiment
	cells := words.Plural(len(v.Rows), "cell")
	if e.Sampled {
		cells = "a sample of " + cells
	}
	return fmt.Sprintf("%s: %s, %s a cell, seed %d", e.Game.Name, cells, v.gamesEach(), e.Seed)
}

// gamesEach words how many games the rows have.
func (v *View) gamesEach() string {
	byGames := func(a, b *summary.Row) int { return cmp.Compare(a.Games, b.Games) }
	return words.Span(slices.MinFunc(v.Rows, byGames).Games, slices.MaxFunc(v.Rows, byGames).Games, "game")
}

// warnOfForfeits warns of each way in which a bot forfeited.
func (v *View) warnOfForfeits(a *answer.Answer) {
	e := v.Experiment
	for cause, end := range e.ForfeitEnds() {
		first := v.firstWith(end)
		if first == nil {
			continue
		}
		again := "Editing the bot, or --fresh, plays them again."
		switch {
		case cause == experiment.ByTimeout:
			again = "The next run plays those blocks again; move_timeout sets the limit."
		case experiment.MayPass(cause):
			again = "The next run plays those blocks again."
		}
		a.Warnings = append(a.Warnings, answer.Warning{
			Text: fmt.Sprintf("A bot forfeited %s (end_%s). Forfeits count as its losses, and have no metrics. "+
				"%s See the first:", words.Plural(v.gamesWith(end), "game"), e.Game.Ends[end], again),
			Replay: &answer.Game{Cell: first.Cell.Number, Number: first.Ends[end].First},
		})
	}
}

// gamesWith counts the games of all rows that had an ending.
func (v *View) gamesWith(end int) (games int64) {
	for _, row := range v.Rows {
		games += row.Ends[end].Games
	}
	return games
}

// LeadExtremes returns the rows with the least and the most of the metric that the
// game leads with, or nil.
func (v *View) LeadExtremes() (lowest, highest *summary.Row) {
	if v.Leads == nil {
		return nil, nil
	}
	rows := v.Ranked(v.Leads[0])
	if rows == nil {
		return nil, nil
	}
	return rows[0], rows[len(rows)-1]
}
