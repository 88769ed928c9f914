package main

import (
	"fmt"

	"sweep/sim"
)

// A View is all that a side may know. Bots are sent it as JSON.
type View struct {
	Score int `json:"score"`
	Rival int `json:"rival"`
	Pot   int `json:"pot"` // rolled this turn, and lost on a 1
}

// A Move is "roll" or "hold".
type Move string

// Game is pig: roll a die as often as you dare, and hold to bank the pot.
var Game = sim.Game[View, Move]{
	Info: sim.Info{
		Name:  "pig",
		Help:  "roll a die as often as you dare; a 1 loses the turn's pot",
		Sides: []sim.Side{{Name: "first"}, {Name: "second"}},
		Params: []sim.Param{
			sim.Int("goal", 100, 2, 1000, "the score that wins"),
			sim.Int("head_start", 0, 0, 999, "the second side's score at the start"),
			sim.Int("turn_limit", 10_000, 1, 10_000, "ends a game between sides that never bank"),
		},
		Ends:      []string{"goal", "timeout"},
		Metrics:   []sim.Metric{{Name: "turns", Help: "turns taken by both sides"}},
		Length:    "turns",
		Limits:    map[string]sim.Limits{"turns": {Low: sim.IntValue(1), High: sim.TextValue("turn_limit")}},
		Symmetric: true,
	},
	New:   newLoop,
	Moves: func(_ *View, buf []Move) []Move { return append(buf, "roll", "hold") },
}.WithTurnLimit("turn_limit")

const endGoal, endTimeout = 0, 1

func newLoop(settings sim.Values) (sim.Loop[View, Move], error) {
	goal, headStart, turnLimit := settings.Int("goal"), settings.Int("head_start"), settings.Int("turn_limit")
	if headStart >= goal {
		return nil, sim.BadParam("head_start", "it must be below the goal of %d", goal)
	}
	var view View
	return func(p *sim.Play[View, Move]) sim.Result {
		scores := [2]int{0, headStart}
		for turn := range turnLimit {
			p.CouldEnd(turn, sim.Result{End: endTimeout})
			side, pot := turn%2, 0
			for scores[side]+pot < goal {
				view = View{Score: scores[side], Rival: scores[1-side], Pot: pot}
				move := p.Agents[side].Act(&view)
				if move == "hold" {
					break
				}
				if move != "roll" {
					p.Illegal(side, move)
				}
				die := 1 + p.Rand.IntN(6)
				if die == 1 {
					pot = 0
					break
				}
				pot += die
			}
			scores[side] += pot
			p.Metrics[0]++
			if p.Recording() {
				p.Record(frame(side, pot, scores))
			}
			if scores[side] >= goal {
				return sim.Result{End: endGoal, Winners: sim.Only(side)}
			}
		}
		return sim.Result{End: endTimeout}
	}, nil
}

func frame(side, pot int, scores [2]int) sim.Frame {
	name := [...]string{"first", "second"}[side]
	return sim.Frame{
		Event: map[string]any{"event": "turn", "side": name, "banked": pot},
		Show: func(int) sim.Picture {
			return sim.Picture{
				Caption: fmt.Sprintf("%s banks %d.", name, pot),
				Text:    fmt.Sprintf("first  %4d\nsecond %4d", scores[0], scores[1]),
			}
		},
	}
}
