package search

import (
	"fmt"
	"math"
	"slices"

	"sweep/sim"
)

const (
	// win is the reward for winning alone. Up to eight teams can share it exactly.
	win = 840 * 64

	// Each move of a simulation, up to longGame of them, draws its rewards towards
	// a half by 1/haste of the way. So of two wins the quicker is better, and of
	// two losses the slower.
	haste    = 4096
	longGame = 256
)

// An outcome is what a game gave: a reward for some sides, and nothing for the others.
type outcome struct {
	gain    int32
	scorers sim.Sides
}

// A goal says what the sides play for.
type goal struct {
	teams teams
	// forPoints says that nobody wins. Every side then plays for one metric, whose worst and
	// best values these are, in units of its last decimal.
	forPoints   bool
	worst, best float64
}

// LeadingMetric returns the index of the metric that is played for if nobody wins.
func LeadingMetric(info *sim.Info) int {
	return max(0, slices.IndexFunc(info.Metrics, func(m sim.Metric) bool { return m.Lead }))
}

func newGoal(info *sim.Info, seat sim.Seat, seated sim.Sides) (goal, error) {
	if !info.NoWinners {
		return goal{teams: teamsOf(info, seated)}, nil
	}
	metric := info.Metrics[LeadingMetric(info)]
	limits, declared := info.Limits[metric.Name]
	if !declared {
		return goal{}, fmt.Errorf("nobody wins this game, so search plays for %s, which needs limits", metric.Name)
	}
	low, high, err := limits.At(seat.Settings)
	if err != nil {
		return goal{}, fmt.Errorf("the limits of %s: %w", metric.Name, err)
	}
	scale := math.Pow10(metric.Decimals)
	if seat.Params.Text("aim") == aimLow {
		low, high = high, low
	}
	return goal{forPoints: true, worst: math.Round(low * scale), best: math.Round(high * scale)}, nil
}

// outcome scores a finished game. A team gets 1 for a win, shared equally in a draw. A game
// with no winner is a draw, or a loss for a team with no rival. A null metric is the worst.
func (g *goal) outcome(winners sim.Sides, metric int64) outcome {
	if g.forPoints {
		if metric == sim.Null || g.best == g.worst {
			return outcome{}
		}
		share := (float64(metric) - g.worst) / (g.best - g.worst)
		return outcome{gain: int32(win * max(0, min(1, share))), scorers: math.MaxUint8}
	}
	var o outcome
	var count int32
	for _, team := range g.teams {
		if team&winners != 0 || winners == 0 && len(g.teams) > 1 {
			o.scorers |= team
			count++
		}
	}
	o.gain = win / max(count, 1)
	return o
}

// reward returns what an outcome is worth to a side, after so many moves.
func (g *goal) reward(o outcome, side, length int) int32 {
	var reward int32
	if o.scorers.Has(side) {
		reward = o.gain
	}
	if g.forPoints { // where haste would cost points
		return reward
	}
	pull := int32(min(length, longGame))
	return reward*(haste-pull)/haste + win/2*pull/haste
}

// teams divides the seated sides into those who win together. A side in no team
// is a team of one.
type teams []sim.Sides

func teamsOf(info *sim.Info, seated sim.Sides) teams {
	var all teams
	for side := range info.Sides {
		members := sim.Only(side)
		for _, team := range info.Teams {
			if slices.Contains(team.Sides, info.Sides[side].Name) {
				for _, name := range team.Sides {
					members |= sim.Only(info.SideIndex(name))
				}
			}
		}
		if seated.Has(side) && !slices.Contains(all, members) {
			all = append(all, members)
		}
	}
	return all
}
