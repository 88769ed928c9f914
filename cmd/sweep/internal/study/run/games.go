package run

import (
	"slices"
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

// add takes a block's games, as runner.Outcome holds them.
func (l *gameList) add(cell int, span tally.Span, games []int64) error {
	c := &l.e.Cells[cell]
	keys := []sim.Value{sim.IntValue(c.Number)}
	for i := range l.keys {
		keys = append(keys, l.keys[i].Value(c.At))
	}
	return l.spool.Add(cell, span.After, span.Last, keys, func(yield func([]sim.Value) bool) {
		number := span.After
		var row []sim.Value
		for game := range slices.Chunk(games, 2+len(l.e.Game.Metrics)) {
			number++
			row = l.appendGame(append(row[:0], table.Count(number)), c, game)
			if !yield(row) {
				return
			}
		}
	})
}

func (l *gameList) appendGame(row []sim.Value, c *experiment.Cell, game []int64) []sim.Value {
	info := &l.e.Game
	winners, end, metrics := sim.Sides(game[0]), l.e.EndIndex(int(game[1])), game[2:]
	row = append(row, sim.TextValue(l.winner(c, winners)), sim.TextValue(info.Ends[end]))
	for i, metric := range info.Metrics {
		var value sim.Value
		if metrics[i] != sim.Null {
			value = sim.NumberValue(float64(metrics[i]) / summary.Unit(metric))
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
