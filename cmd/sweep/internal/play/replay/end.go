package replay

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/sim"
)

// EndFrame reports a result. A forfeit, whose end lies past those of info, has
// no metrics.
func EndFrame(info *sim.Info, result sim.Result, metrics []int64) sim.Frame {
	var winners, teams []string
	if !info.NoWinners {
		winners, teams = winnerNames(info, result.Winners)
	}
	reason := slices.Concat(info.Ends, experiment.Forfeits)[result.End]
	caption := fmt.Sprintf("Game over%s (%s)", whoWon(info, teams), reason)

	var winner sim.Value
	if len(teams) == 1 {
		winner = sim.TextValue(teams[0])
	}
	event := fmt.Appendf(nil, `{"event":"end","winner":%s,"reason":%s`, encode(winner), encode(reason))
	if len(winners) > 1 && info.MetricIndex("winners") < 0 {
		event = fmt.Appendf(event, `,"winners":%s`, encode(winners))
	}
	if result.End >= len(info.Ends) {
		metrics = nil
	}
	for i, raw := range metrics {
		metric := info.Metrics[i]
		var value sim.Value
		if raw != sim.Null {
			value = sim.NumberValue(float64(raw) / math.Pow10(metric.Decimals))
		}
		event = fmt.Appendf(event, ",%s:%s", encode(metric.Name), encode(value))
		leads := metric.Lead || info.NoWinners && i == 0
		if raw != sim.Null && (leads || metric.Name == info.Length) {
			caption += fmt.Sprintf(", %s %s", metric.Name, value)
		}
	}
	return sim.Frame{
		Event: json.RawMessage(append(event, '}')),
		Show:  func(int) sim.Picture { return sim.Picture{Caption: caption + "."} },
	}
}

// winnerNames returns the sides that won, and their teams. A side that is in no
// team stands for one.
func winnerNames(info *sim.Info, winners sim.Sides) (sides, teams []string) {
	mates := tally.TeamsOf(info)
	for side, s := range info.Sides {
		if uint8(winners)&mates.Of(side) == 0 {
			continue
		}
		sides = append(sides, s.Name)
		name := s.Name
		for _, team := range info.Teams {
			if slices.Contains(team.Sides, s.Name) {
				name = team.Name
			}
		}
		// A team is named once, at its first side.
		if mates.Of(side)&(1<<side-1) == 0 {
			teams = append(teams, name)
		}
	}
	return sides, teams
}

// whoWon returns the words that follow "Game over".
func whoWon(info *sim.Info, teams []string) string {
	switch {
	case info.NoWinners:
		return ""
	case len(teams) == 1:
		return ": " + teams[0] + " wins"
	case info.Cooperative():
		return ": " + info.Teams[0].Name + " loses"
	case len(info.Sides) == 1:
		return ": " + info.Sides[0].Name + " loses"
	case len(teams) == 0:
		return ": a draw"
	}
	return ": a draw between " + strings.Join(teams, " and ")
}

func encode[T sim.Value | string | []string](v T) []byte {
	data, _ := json.Marshal(v)
	return data
}
