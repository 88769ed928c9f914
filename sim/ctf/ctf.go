// Package ctf is capture the flag, three against three. docs/games/ctf.md gives the
// rules.
//
// A policy is handed a [View] for each of its side's pieces in turn, and answers
// with a [Move].
package ctf

import (
	"embed"

	"sweep/sim"
)

//go:embed *.go
var source embed.FS

// The sides, as sim.Seat and [Piece.Side] number them.
const (
	Attacker = iota
	Defender
)

var sideNames = [...]string{Attacker: "attacker", Defender: "defender"}

// Indexes into Game.Ends.
const (
	captured = iota
	outOfAmmo
	timeout
)

// Indexes into Game.Metrics.
const (
	turnsMetric = iota
	shotsMetric
	blocksMetric
	killsMetric
)

// Formulas for the limits. Each attacker shoots at most once a turn.
const (
	mostShots  = "min(major.ammo + lieutenant.ammo + private.ammo, 3 * turn_limit)"
	allShields = "major.shields + lieutenant.shields + private.shields"
)

// Game is the game, for sim.Bind.
var Game = sim.Game[View, Move]{
	Info: sim.Info{
		Name: "ctf",
		Help: "capture the flag: three attackers with guns against three defenders with shields",
		Sides: []sim.Side{
			Attacker: {Name: sideNames[Attacker], Default: "textbook"},
			Defender: {Name: sideNames[Defender], Default: "textbook"},
		},
		Params: params(),
		Ends:   []string{captured: "captured", outOfAmmo: "out_of_ammo", timeout: "timeout"},
		Metrics: []sim.Metric{
			turnsMetric:  {Name: "turns", Help: "turns begun"},
			shotsMetric:  {Name: "shots", Help: "shots fired"},
			blocksMetric: {Name: "blocks", Help: "shots that a shield stopped"},
			killsMetric:  {Name: "kills", Help: "defenders killed"},
		},
		Length: "turns",
		Facts:  facts,
		Events: events,
		Limits: map[string]sim.Limits{
			"turns":  {Low: sim.IntValue(1), High: sim.TextValue("turn_limit")},
			"shots":  {Low: sim.IntValue(0), High: sim.TextValue(mostShots)},
			"blocks": {Low: sim.IntValue(0), High: sim.TextValue("min(" + allShields + ", " + mostShots + ")")},
			"kills":  {Low: sim.IntValue(0), High: sim.IntValue(int(rankCount))},
		},
		MoveKinds: map[string][]string{
			sideNames[Attacker]: {Walk.String(), Shoot.String()},
			sideNames[Defender]: {Walk.String(), Shield.String()},
		},
		Starter: `ammo       = { from = 1, to = 5 }  # shots for each attacker
shields    = [0, 1, 2, 3, 4]       # shots that each defender can block
board_size = 10
turn_limit = 60                    # the defenders win by lasting this long
`,
	},
	New: func(settings sim.Values) (sim.Loop[View, Move], error) {
		r, err := readRules(settings)
		if err != nil {
			return nil, err
		}
		return newPosition(r).play, nil
	},
	Moves:  legalMoves,
	Prompt: prompt,
	Parse:  parse,
	Source: source,
}.WithTurnLimit("turn_limit").WithStocks(StockKeys()...).Forkable()
