package imported

import (
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/sim"
)

// A game is one that has been read, or several that went alike and have no metrics.
type game struct {
	number, times int64
	winners       sim.Sides
	end           int
	metrics       []int64
	facts         []sim.FactValue // each once
}

// totals are a cell's games so far.
type totals struct {
	tally.Tally
	held []int // its games in the batch
}

// A batch holds some games until they can be counted a cell at a time. Cells come in any
// order, and a [tally.Counter] is too large for each to have its own.
type batch struct {
	e       *experiment.Experiment
	teams   tally.Teams
	counter *tally.Counter

	games   []heldGame
	metrics []int64
	facts   []sim.FactValue
	cells   []*totals // those that have any of the games
}

type heldGame struct {
	number  int64
	end     int
	facts   [2]int // where the batch's begin and end
	winners sim.Sides
}

// batchGames does not fall as metrics are added. Each batch costs a pass over every metric's
// counts in every cell, so time would then grow with the square of the metrics.
const batchGames = 1 << 16

// batchFacts ends a batch early if its games have long lists.
const batchFacts = 1 << 18

func newBatch(e *experiment.Experiment) *batch {
	info := &e.Game
	shape := tally.Shape{
		Sides: len(info.Sides), Ends: len(info.Ends), Metrics: len(info.Metrics), Length: info.MetricIndex(info.Length), Teams: tally.TeamsOf(info),
		WonAt: slices.ContainsFunc(info.Charts, func(c sim.Chart) bool { return c.Kind == sim.WonBy }),
	}
	return &batch{e: e, teams: shape.Teams, counter: tally.NewCounter(shape)}
}

func (b *batch) add(cell *totals, g *game) {
	if g.times > 1 {
		cell.Merge(b.tallyOfMany(g))
		return
	}
	if cell.held == nil {
		b.cells = append(b.cells, cell)
	}
	cell.held = append(cell.held, len(b.games))
	b.games = append(b.games, heldGame{number: g.number, end: g.end, winners: g.winners, facts: [2]int{len(b.facts), len(b.facts) + len(g.facts)}})
	b.metrics = append(b.metrics, g.metrics...)
	b.facts = append(b.facts, g.facts...)
	if len(b.games) >= batchGames || len(b.facts) >= batchFacts {
		b.flush()
	}
}

func (b *batch) flush() {
	for _, cell := range b.cells {
		cell.Merge(b.tally(cell.held))
		cell.held = nil
	}
	b.games, b.metrics, b.facts, b.cells = b.games[:0], b.metrics[:0], b.facts[:0], b.cells[:0]
}

// tally counts some of its games.
func (b *batch) tally(held []int) *tally.Tally {
	info := &b.e.Game
	metrics := len(info.Metrics)
	var story sim.Story
	var stories *tally.StoryCounter
	if info.Facts != nil {
		stories = tally.NewStoryCounter(info)
	}
	for _, at := range held {
		g := &b.games[at]
		if g.end == b.e.CrashEnd() {
			b.counter.AddCrash(g.number, "")
			continue
		}
		b.counter.Add(g.number, uint8(g.winners), g.end, b.metrics[at*metrics:(at+1)*metrics])
		if stories != nil {
			story.Facts = b.facts[g.facts[0]:g.facts[1]]
			stories.Add(g.number, uint8(g.winners), &story)
		}
	}
	t := b.counter.Take()
	if stories != nil {
		t.Story = stories.Story()
	}
	return t
}

// tallyOfMany is that of games that went alike.
func (b *batch) tallyOfMany(g *game) *tally.Tally {
	all := tally.End{Games: g.times, First: g.number}
	t := &tally.Tally{Games: g.times, Winners: map[uint8]int64{uint8(g.winners): g.times}, Ends: make([]tally.End, g.end+1), Teams: b.teams}
	t.Ends[g.end] = all
	if b.e.Game.Facts == nil {
		return t
	}
	t.Story = &tally.Story{Games: tally.Results{uint8(g.winners): all}}
	for range b.e.Game.Facts {
		t.Story.Facts = append(t.Story.Facts, tally.Fact{Values: map[string]tally.Results{}})
	}
	for _, told := range g.facts {
		t.Story.Facts[told.Fact].Values[told.Value] = t.Story.Games
	}
	return t
}
