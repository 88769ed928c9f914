package program

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/sim"
)

// This file reads a game's result, from either kind of program. Its errors follow the
// quoted line in a sentence.

// A resultReader reads the results of one cell's games.
type resultReader struct {
	game    *experiment.ExternalGame
	seated  sim.Sides
	metrics []int64    // of the last game, each in units of its last decimal
	story   *sim.Story // of the last game; nil unless the games are explained
}

func newResultReader(game *experiment.ExternalGame, seats []Seat, story *sim.Story) *resultReader {
	r := &resultReader{game: game, metrics: make([]int64, len(game.Info.Metrics)), story: story}
	for side, seat := range seats {
		if seat.Policy != "" || seat.isAsked() {
			r.seated |= sim.Only(side)
		}
	}
	return r
}

func (r *resultReader) read(answer *playAnswer) (result sim.Result, err error) {
	info := &r.game.Info
	var winners []string
	placesAlone := answer.Winners == nil && textOf(answer.Places) != ""
	if !info.NoWinners && !placesAlone && json.Unmarshal(answer.Winners, &winners) != nil {
		return result, errors.New(`which needs "winners": an array of sides' names, empty if nobody won`)
	}
	for _, name := range winners {
		side := info.SideIndex(name)
		if side < 0 || !r.seated.Has(side) {
			return result, fmt.Errorf("but %.100q cannot win; the sides in this game are %q", name, sideNames(info, r.seated))
		}
		result.Winners |= sim.Only(side)
	}
	if r.game.Ranked || placesAlone {
		if err := addPlaces(&result, info, r.seated, answer.Places); err != nil {
			return result, err
		}
	}
	result.End = slices.Index(info.Ends, answer.End)
	if r.game.Command.Kit != "" && len(info.Ends) == 1 && (answer.End == "" || info.Ends[0] == experiment.DefaultEnd) {
		result.End = 0
	}
	if result.End < 0 {
		return result, fmt.Errorf(`whose "end" should be one of %q, as listed under [external]`, info.Ends)
	}
	for i, metric := range info.Metrics {
		r.metrics[i], err = readMetric(metric, answer.Metrics[metric.Name])
		if err != nil {
			return result, err
		}
	}
	if r.story != nil {
		return result, answer.storyAnswer.read(info, r.story)
	}
	return result, nil
}

// readMetric counts a value in units of the metric's last decimal.
func readMetric(metric sim.Metric, value json.RawMessage) (int64, error) {
	switch string(value) {
	case "":
		return 0, fmt.Errorf("which has no number for %q; every game must give every metric listed under [external], or null for it", metric.Name)
	case "null":
		return sim.Null, nil
	case "true":
		value = json.RawMessage("1")
	case "false":
		value = json.RawMessage("0")
	}
	x, err := strconv.ParseFloat(string(value), 64)
	if errors.Is(err, strconv.ErrSyntax) {
		return 0, fmt.Errorf("which has no number for %q, but %s; give one number with no quotes, true, false or null", metric.Name, quote(value))
	}
	if math.IsNaN(x) {
		return 0, fmt.Errorf("whose %q is not a number; give null for a metric that does not apply", metric.Name)
	}
	scale := math.Pow10(metric.Decimals)
	x = math.Round(x * scale)
	if math.Abs(x) > tally.MaxValue {
		return 0, fmt.Errorf("whose %q is beyond ±%.3g, the limit with %d decimals; scale it down, or give it fewer with metrics = { NAME = DECIMALS }",
			metric.Name, tally.MaxValue/scale, metric.Decimals)
	}
	return int64(x), nil
}
