package run

import (
	"iter"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/study"
	"sweep/sim"
)

const gamesFile = "games.csv"

// gameColumns follow the keys in games.csv.
func gameColumns(e *experiment.Experiment) []string {
	columns := []string{"game", "winner", "reason"}
	for _, metric := range e.Game.Metrics {
		columns = append(columns, metric.Name)
	}
	return columns
}

// A gameList gathers games.csv. It is safe for concurrent use.
type gameList struct {
	e     *experiment.Experiment
	keys  []experiment.Key
	teams tally.Teams
	spool *table.Spool
}

func newGameList(games *study.Evaluator) *gameList {
	list := &gameList{e: games.Experiment, keys: games.Experiment.KeyColumns(), teams: tally.TeamsOf(&games.Experiment.Game)}
	columns := []string{"cell"}
	for _, key := range list.keys {
		columns = append(columns, key.Name)
	}
	list.spool = games.Spool(gamesFile, append(columns, gameColumns(list.e)...))
	return list
}

// add takes a block's games.
func (l *gameList) add(cell int, span tally.Span, games iter.Seq[study.Game]) error {
	c := &l.e.Cells[cell]
	keys := []sim.Value{sim.IntValue(c.Number)}
	for i := range l.keys {
		keys = append(keys, l.keys[i].Value(c.At))
	}
	return l.spool.Add(cell, span.After, span.Last, keys, func(yield func([]sim.Value) bool) {
		var row []sim.Value
		for game := range games {
			row = l.appendGame(append(row[:0], table.Count(game.Number)), c, game)
			if !yield(row) {
				return
			}
		}
	})
}

func (l *gameList) appendGame(row []sim.Value, c *experiment.Cell, game study.Game) []sim.Value {
	info := &l.e.Game
	row = append(row, sim.TextValue(l.winner(c, game.Winners)), sim.TextValue(info.Ends[l.e.EndIndex(game.End)]))
	for i, metric := range info.Metrics {
		var value sim.Value
		if game.Metrics[i] != sim.Null {
			value = sim.NumberValue(float64(game.Metrics[i]) / summary.Unit(metric))
		}
		row = append(row, value)
	}
	return row
}

func (l *gameList) winner(c *experiment.Cell, winners sim.Sides) string {
	if l.e.Game.NoWinners {
		return ""
	}
	teams := l.teams.Count(uint8(winners))
	if teams > 1 && teams == l.e.Rivals(c) {
		return "draw"
	}
	var names []string
	for side, s := range l.e.Game.Sides {
		if uint8(winners)&l.teams.Of(side) != 0 && !l.e.Agent(c, side).Empty() {
			names = append(names, s.Name)
		}
	}
	return strings.Join(names, " + ")
}
