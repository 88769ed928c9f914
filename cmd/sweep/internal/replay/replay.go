// Package replay plays single games again, to be seen.
package replay

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/engine"
	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/external"
	"sweep/sim"
)

// A Game is one game of an experiment.
type Game struct {
	Experiment *experiment.Experiment
	Cell       int // index
	Number     int64
	Viewer     int  // a side, or sim.Everyone
	Swap       bool // whether the seats are exchanged
	Worker     *engine.Worker
}

// Heading names the game.
func (g *Game) Heading() string {
	return fmt.Sprintf("%s, %s, game %d", g.Experiment.Game.Name, g.Experiment.Describe(g.Cell), g.Number)
}

// Matchup returns what the game's cell plays.
func (g *Game) Matchup() *engine.Matchup {
	e := g.Experiment
	if g.Swap {
		return e.Mirror(&e.Cells[g.Cell])
	}
	return e.Matchup(&e.Cells[g.Cell])
}

// Play passes each frame to record, and then one that says how the game ended.
func (g *Game) Play(record func(sim.Frame)) error {
	e := g.Experiment
	game, err := g.Worker.Open(g.Matchup())
	if err != nil {
		return err
	}
	outcome, err := game.Play(sim.Deal{Seed: e.Seed, Game: g.Number}, record)
	if err != nil {
		return err
	}
	info := e.Game
	info.Ends = info.Ends[:e.OwnEnds]
	record(EndFrame(&info, outcome.Result, outcome.Metrics))
	return nil
}

// EndFrame reports a result. A forfeit, whose end lies past those of info, has
// no metrics.
func EndFrame(info *sim.Info, result sim.Result, metrics []int64) sim.Frame {
	winners := []string{}
	for side, s := range info.Sides {
		if result.Winners.Has(side) {
			winners = append(winners, s.Name)
		}
	}
	reason := slices.Concat(info.Ends, external.Forfeits)[result.End]
	var winner sim.Value
	var caption string
	switch {
	case len(winners) == 1:
		winner, caption = sim.TextValue(winners[0]), winners[0]+" wins"
	case len(info.Sides) == 1:
		caption = info.Sides[0].Name + " loses"
	case len(winners) == 0:
		caption = "a draw"
	default:
		caption = "a draw between " + strings.Join(winners, " and ")
	}
	caption = fmt.Sprintf("Game over: %s (%s)", caption, reason)

	event := fmt.Appendf(nil, `{"event":"end","winner":%s,"reason":%s`, encode(winner), encode(reason))
	if len(winners) > 1 && info.MetricIndex("winners") < 0 {
		event = fmt.Appendf(event, `,"winners":%s`, encode(winners))
	}
	for i, metric := range info.Metrics {
		if result.End >= len(info.Ends) {
			break
		}
		value := sim.NumberValue(float64(metrics[i]) / math.Pow10(metric.Decimals))
		event = fmt.Appendf(event, ",%s:%s", encode(metric.Name), value)
		if metric.Lead || metric.Name == info.Length {
			caption += fmt.Sprintf(", %s %s", metric.Name, value)
		}
	}
	return sim.Frame{
		Event: json.RawMessage(append(event, '}')),
		Show:  func(int) sim.Picture { return sim.Picture{Caption: caption + "."} },
	}
}

func encode[T sim.Value | string | []string](v T) []byte {
	data, _ := json.Marshal(v)
	return data
}
