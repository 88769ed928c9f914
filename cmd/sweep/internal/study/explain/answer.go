package explain

import (
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/cmd/sweep/internal/study/splits"
)

const (
	pageHolders = 200 // so that each one that is drawn or named has a row
	pageListing = 20  // splits on the page, each of which has a game recorded
	mostShown   = 6   // cells whose events are described and drawn
	briefCells  = 3   // of those, in a terminal
)

// A view words the answer.
type view struct {
	e       *experiment.Experiment
	splits  *splits.Splits
	leads   []*splits.Split
	records []*record
	// told has the indexes of the cells that have a story, and shown of those whose events
	// people see, the chief first.
	told, shown []int
}

func describe(games *study.Evaluator, rows *summary.Summary, cells []splits.Cell) *answer.Answer {
	e := rows.Experiment
	v := &view{e: e, splits: splits.OfCells(e, cells), records: recordsOf(&e.Game, cells)}
	v.leads = v.splits.Leads()
	v.chooseCells(cells)

	whole := overview.NewView(rows)
	a := whole.Begin(games, append(v.splits.Tables(),
		v.binTable("timeline", timelineColumns, (*record).turnBins),
		v.binTable("squares", squaresColumns, (*record).squareBins))...)
	if e.Roster == nil { // whose cells are single seatings, which `run` makes into matchups
		whole.ListEffects(a)
		a.Brief = []answer.Part{whole.Brief()}
		if len(rows.Rows) > 1 {
			whole.DrawRates(a)
		}
	}
	a.Subtitle += overview.FixedAgents(whole.Experiment)
	a.Findings = v.findings()
	a.Guarantee = answer.EachOwn(e.Confidence)
	if len(v.splits.All) > 0 {
		a.Guarantee = v.splits.Guarantee()
	}
	if brief := v.sections(overview.ShortListing, overview.ShortListing, briefCells); brief != nil {
		a.Brief = append(a.Brief, answer.Plain(brief...))
	}
	a.Sections = v.sections(pageHolders, pageListing, mostShown)
	a.Figures = slices.Concat(v.splits.Figures(), v.timelineFigures(), v.boardFigures())
	for _, cell := range v.shown {
		a.Cells.Feature(rows.Row(cell))
	}
	if e.Repeatable() {
		for _, split := range words.Distinct(slices.Concat(v.leads, v.splits.Listed(pageListing))) {
			a.Cells.Examples = append(a.Cells.Examples, answer.Example{Game: v.splits.Game(split), Shows: split.Name()})
		}
	}
	v.warn(a)
	v.advise(a)
	return a
}

// chooseCells shows the cells of the leading splits, and then some from all over the grid.
func (v *view) chooseCells(cells []splits.Cell) {
	for i, cell := range cells {
		if cell.Story != nil {
			v.told = append(v.told, i)
		}
	}
	if v.told == nil {
		return
	}
	var chosen []int
	for _, split := range v.leads {
		chosen = append(chosen, split.Cell)
	}
	for i := range mostShown {
		chosen = append(chosen, v.told[i*(len(v.told)-1)/(mostShown-1)])
	}
	chosen = words.Distinct(chosen)
	v.shown = chosen[:min(mostShown, len(chosen))]
}

// shownRecords returns the records of the first few cells that are shown, in order.
func (v *view) shownRecords(cells int) []*record {
	shown := v.shown[:min(cells, len(v.shown))]
	return slices.DeleteFunc(slices.Clone(v.records), func(r *record) bool { return !slices.Contains(shown, r.cell) })
}

// findings tells of the splits, or of the events if no game had a fact.
func (v *view) findings() []string {
	findings := v.splits.Findings()
	if findings != nil {
		return findings
	}
	const most = 4
	for _, r := range v.shownRecords(1) {
		if r.total == 0 || len(findings) == most {
			continue
		}
		games := words.Plural(r.games, "finished game")
		if len(v.e.Cells) > 1 {
			games += " of " + v.e.Describe(r.cell)
		}
		findings = append(findings, fmt.Sprintf("In %s, the event %s happened at a rate of %s a game, and half of the time by turn %d.",
			games, r.name, r.rateText(), r.turnBy(50)))
	}
	if findings == nil {
		return []string{"There is nothing to explain, since no facts or events were told."}
	}
	return findings
}

func (v *view) sections(holdersListed, splitsListed, cellsListed int) (sections []answer.Section) {
	sections = v.splits.Sections(holdersListed, splitsListed, v.e.Repeatable())
	if len(v.records) > 0 {
		sections = append(sections, v.eventSection(min(cellsListed, len(v.shown))))
	}
	return sections
}

func (v *view) eventSection(cells int) answer.Section {
	type column = answer.Column[*record]
	turnBy := func(heading string, percent int64) column {
		return column{Heading: heading, Text: func(r *record) string {
			if r.total == 0 {
				return "-"
			}
			return words.Count(r.turnBy(percent))
		}}
	}
	records := v.shownRecords(cells)
	columns := []column{answer.TextColumn("event", func(r *record) string { return r.name })}
	if len(v.e.Cells) > 1 {
		columns = append(columns, answer.CellColumn(func(r *record) int { return v.e.Cells[r.cell].Number }))
	}
	columns = append(columns, column{Heading: "per game", Text: (*record).rateText},
		turnBy("10% by turn", 10), turnBy("half by", 50), turnBy("90% by", 90))
	if slices.ContainsFunc(records, (*record).placed) {
		columns = append(columns, column{Heading: "most seen on", Text: func(r *record) string { return r.busiest(&v.e.Game) }})
	}
	listing := answer.Listing{Heading: "Events", Notes: v.leftOut(cells, timelineFile+" and "+squaresFile+" have")}
	return answer.List(listing, records, columns...)
}

// leftOut returns a sentence if only some of the cells that have a story are shown.
func (v *view) leftOut(shown int, fileHas string) []string {
	if shown >= len(v.told) {
		return nil
	}
	return []string{fmt.Sprintf("Shows %d of %s; %s all.", shown, words.Plural(len(v.told), "cell"), fileHas)}
}

func (v *view) warn(a *answer.Answer) {
	a.Warnings = append(a.Warnings, v.splits.Warnings()...)
	// A game in Go cannot misspell an event, and it is no fault that one never happens.
	if v.e.External == nil {
		return
	}
	for _, event := range v.e.Game.Events {
		if !slices.ContainsFunc(v.records, func(r *record) bool { return r.name == event.Name && r.total > 0 }) {
			a.Warnf(`No game had the event %s. Check that results spell it so, under "events", when "explain" is true.`, event.Name)
		}
	}
}

func (v *view) advise(a *answer.Answer) {
	if len(v.leads) == 0 || !v.e.Repeatable() {
		a.SuggestMoreGames("Halve the intervals, keeping the games so far.", v.e.GamesPerCell)
		return
	}
	game := v.splits.Game(v.leads[0])
	a.Next = &answer.Step{
		Why:     fmt.Sprintf("Watch a game with %s.", v.leads[0].Name()),
		Command: words.Replay(answer.Inside, game.Cell, game.Number), Inside: true,
	}
}
