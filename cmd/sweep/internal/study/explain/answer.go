package explain

import (
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/cmd/sweep/internal/study/splits"
)

const (
	pageListing = 20 // splits on the page, each of which has a game recorded
	mostShown   = 6  // cells whose events are described and drawn
	briefCells  = 3  // of those, in a terminal
)

// A view words the answer.
type view struct {
	*overview.View
	stories []*tally.Story // by cell
	splits  *splits.Splits
	leads   []*splits.Split
	records []*record
	// shown has the indexes of the cells whose events people see, the chief first.
	shown []int
}

func describe(games *study.Evaluator, s *summary.Summary, stories []*tally.Story) *answer.Answer {
	v := &view{View: overview.NewView(s), stories: stories, splits: splits.New(s.Experiment, stories), records: recordsOf(stories)}
	v.leads = v.splits.Leads()
	v.chooseCells()

	a := v.Begin(games, v.splits.Table(), v.timeline(), v.squares())
	a.Subtitle += v.FixedAgents()
	a.Findings = v.findings()
	a.Brief = []answer.Part{v.Brief()}
	if brief := v.sections(overview.ShortListing, briefCells); brief != nil {
		a.Brief = append(a.Brief, answer.Plain(brief...))
	}
	a.Sections = v.sections(pageListing, mostShown)
	a.Figures = slices.Concat(v.splits.Figures(), v.timelineFigures(), v.boardFigures())
	a.Cells.OmitRates, a.Cells.OmitEffects = len(s.Rows) == 1, true
	for _, cell := range v.shown {
		a.Cells.Feature(v.Row(cell))
	}
	if v.replayable() {
		for _, split := range words.Distinct(slices.Concat(v.leads, v.splits.Listed(pageListing))) {
			a.Cells.Examples = append(a.Cells.Examples, answer.Example{Game: v.example(split), Shows: split.Name()})
		}
	}
	v.warn(a)
	v.advise(a)
	return a
}

// chooseCells shows the cells of the leading splits, and then some from all over the grid.
func (v *view) chooseCells() {
	show := func(cell int) {
		if len(v.shown) < mostShown && v.stories[cell] != nil && !slices.Contains(v.shown, cell) {
			v.shown = append(v.shown, cell)
		}
	}
	for _, split := range v.leads {
		show(split.Cell)
	}
	for i := range mostShown {
		show(v.Rows[i*(len(v.Rows)-1)/(mostShown-1)].Index)
	}
	for _, row := range v.Rows {
		show(row.Index)
	}
}

// shownRecords returns the records of the first few cells that are shown, in order.
func (v *view) shownRecords(cells int) []*record {
	shown := v.shown[:min(cells, len(v.shown))]
	return slices.DeleteFunc(slices.Clone(v.records), func(r *record) bool { return !slices.Contains(shown, r.cell) })
}

func (v *view) eventName(r *record) string { return v.Experiment.Game.Events[r.kind].Name }

// replayable reports whether a game's number is enough to see it again.
func (v *view) replayable() bool { return v.Experiment.Repeatable() }

func (v *view) example(split *splits.Split) answer.Game {
	return answer.Game{Cell: v.Experiment.Cells[split.Cell].Number, Number: split.Example}
}

// findings tells of the splits, or of the events if no game had a fact.
func (v *view) findings() []string {
	if findings := v.splits.Findings(); findings != nil {
		return findings
	}
	const most = 4
	var findings []string
	for _, r := range v.shownRecords(1) {
		if r.Total() == 0 || len(findings) == most {
			continue
		}
		text := fmt.Sprintf("the event %s happens at a rate of %s a game, and half of the time by turn %d.", v.eventName(r), perGame.Rough(r.perGame(r.Total())), r.turnBy(50))
		if len(v.Experiment.Cells) > 1 {
			text = fmt.Sprintf("in %s, %s", v.Experiment.Describe(r.cell), text)
		}
		findings = append(findings, words.Capital(text))
	}
	if findings == nil {
		return []string{"There is nothing to explain, since no facts or events were told."}
	}
	return findings
}

// perGame is the scale of how often an event happens.
var perGame words.Scale

func (v *view) sections(splitsListed, cellsListed int) (sections []answer.Section) {
	if len(v.splits.All) > 0 {
		sections = append(sections, v.splits.Section(splitsListed, v.replayable()))
	}
	if len(v.records) > 0 {
		sections = append(sections, v.eventSection(min(cellsListed, len(v.shown))))
	}
	return sections
}

func (v *view) eventSection(cells int) answer.Section {
	e := v.Experiment
	records, manyCells := v.shownRecords(cells), len(e.Cells) > 1
	placed := slices.ContainsFunc(records, func(r *record) bool { return len(r.Squares) > 0 })
	g := &answer.Grid{Header: []string{"event"}, Text: 1, CellNumbers: manyCells}
	if manyCells {
		g.Header = append(g.Header, "cell")
	}
	g.Header = append(g.Header, "per game", "10% by turn", "half by", "90% by")
	if placed {
		g.Header = append(g.Header, "most seen on")
	}
	for _, r := range records {
		row := []string{v.eventName(r)}
		if manyCells {
			row = append(row, fmt.Sprint(e.Cells[r.cell].Number))
		}
		row = append(row, perGame.Rough(r.perGame(r.Total())))
		if r.Total() > 0 {
			row = append(row, words.Count(r.turnBy(10)), words.Count(r.turnBy(50)), words.Count(r.turnBy(90)))
		}
		if len(r.Squares) > 0 {
			busiestRow, busiestCol := r.busiest()
			row = append(row, squareName(&e.Game, busiestRow, busiestCol))
		}
		for len(row) < len(g.Header) {
			row = append(row, "-")
		}
		g.Rows = append(g.Rows, row)
	}
	return answer.Section{Heading: "Events", Grid: g, Notes: v.leftOut(cells, timelineFile+" and "+squaresFile+" have")}
}

// leftOut returns a sentence if only some of the cells that have a story are shown.
func (v *view) leftOut(shown int, fileHas string) []string {
	cells := v.Count(func(row *summary.Row) bool { return v.stories[row.Index] != nil })
	if shown >= cells {
		return nil
	}
	return []string{fmt.Sprintf("Shows %d of %s; %s all.", shown, words.Plural(cells, "cell"), fileHas)}
}

func (v *view) warn(a *answer.Answer) {
	a.Warnings = append(a.Warnings, v.splits.Warnings()...)
	happened := make([]bool, len(v.Experiment.Game.Events))
	for _, r := range v.records {
		happened[r.kind] = happened[r.kind] || len(r.Turns) > 0
	}
	// A game in Go cannot misspell an event, and it is no fault that one never happens.
	for kind, event := range v.Experiment.Game.Events {
		if !happened[kind] && v.Experiment.External != nil {
			a.Warnf(`No game had the event %s. Check that results spell it so, under "events", when "explain" is true.`, event.Name)
		}
	}
	if untold := v.Games() - v.told(); untold > 0 {
		a.Warnf("The splits and events leave out %s that crashed or ended in a forfeit. If some fact brings that about, its lift is biased.", words.Plural(untold, "game"))
	}
}

// told counts the games that were played to their end.
func (v *view) told() (games int64) {
	for _, story := range v.stories {
		if story != nil {
			games += story.Games.Count()
		}
	}
	return games
}

// advise says how sure the answer is, and what to do next.
func (v *view) advise(a *answer.Answer) {
	e := v.Experiment
	a.Certainty = fmt.Sprintf("These figures come from %s.", words.Plural(v.told(), "game"))
	if len(v.splits.All) > 0 {
		a.Certainty += fmt.Sprintf(" With %s confidence the bounds of all splits hold at once, so a value does not stand out merely for being the best of many.", words.Percent(e.Confidence))
	}
	if len(v.leads) == 0 || !v.replayable() {
		a.SuggestMoreGames("Halve the intervals, keeping the games so far.", e.GamesPerCell)
		return
	}
	game := v.example(v.leads[0])
	a.Next = &answer.Step{Why: fmt.Sprintf("Watch a game with %s.", v.leads[0].Name()), Command: words.Replay(answer.Inside, game.Cell, game.Number), Inside: true}
}
