// Package duel is a fight between two bots on a map with walls. The game moves
// and aims both; a policy decides only which weapon to hold.
//
// Distances are in units: a bot is 32 wide and a map square is 64. Time passes
// in ticks of 0.1 s.
package duel

import (
	"embed"

	"sweep/sim"
)

//go:embed *.go
var source embed.FS

// Game is the duel. Its move is the weapon that a side asks for, once a tick.
var Game = sim.Game[View, Weapon]{
	Info: sim.Info{
		Name:      "duel",
		Help:      "two bots fight on a map with walls; a policy chooses only the weapon",
		Sides:     []sim.Side{{Name: sideNames[red], Default: "voting"}, {Name: sideNames[blue], Default: "voting"}},
		Params:    params(),
		Ends:      []string{endKill: "kill", endDoubleKill: "double_kill", endTimeout: "timeout"},
		Metrics:   metrics(),
		Length:    "turns",
		Limits:    limits(),
		Symmetric: true,
		Facts:     facts,
		Events:    events,
		Charts: []sim.Chart{
			shares("weapon_use", "Each weapon's share of the time held", ticksSuffix),
			shares("weapon_damage", "Each weapon's share of the damage dealt", damageSuffix),
		},
		Ladders: map[string][]string{sideNames[red]: ladder, sideNames[blue]: ladder},
		Starter: `map = ["open", "rooms", "corridors"]
chaingun.ammo = [0, 200, 400]   # any WEAPON.PROPERTY can be swept; see each weapon's share of the damage
# Equal agents score 50% at any setting, so try blue = "learner" under [agents].
`,
	},
	New: func(settings sim.Values) (sim.Loop[View, Weapon], error) {
		return newFight(readRules(settings)).play, nil
	},
	Moves:   func(v *View, buf []Weapon) []Weapon { return append(buf, v.Available...) },
	AnyMove: true,
	Prompt:  prompt,
	Parse:   parse,
	Source:  source,
}.WithTurnLimit("turn_limit")

const (
	red = iota
	blue
)

var sideNames = [...]string{red: "red", blue: "blue"}

// ladder lists the policies from the weakest to the strongest, for either side.
var ladder = []string{"random", "favourite", "learner", "voting"}

const (
	endKill = iota
	endDoubleKill
	endTimeout
)

// Positions in Info.Metrics. Add a side or a weapon's id to all but the first.
const (
	metricTurns        = 0
	metricDamage       = 1
	metricSelfDamage   = metricDamage + len(sideNames)
	metricSwitches     = metricSelfDamage + len(sideNames)
	metricWeaponTicks  = metricSwitches + len(sideNames) - blaster
	metricWeaponDamage = metricWeaponTicks + weaponCount
)

const (
	ticksSuffix  = "_ticks"
	damageSuffix = "_damage"
)

func metrics() []sim.Metric {
	list := []sim.Metric{{Name: "turns", Help: "ticks of 0.1 s that the fight lasted"}}
	add := func(owners []string, suffix, before, after string) {
		for _, name := range owners {
			list = append(list, sim.Metric{Name: name + suffix, Help: before + name + after})
		}
	}
	add(sideNames[:], damageSuffix, "damage that ", " dealt to its enemy")
	add(sideNames[:], "_self_damage", "damage that ", " took from its own splash")
	add(sideNames[:], "_switches", "times that ", " changed weapon")
	add(Names(), ticksSuffix, "ticks for which the ", " was held, by both bots together")
	add(Names(), damageSuffix, "damage that the ", " dealt to enemies, by both bots together")
	return list
}

func shares(name, title, suffix string) sim.Chart {
	chart := sim.Chart{Kind: sim.Shares, Name: name, Title: title, Labels: Names()}
	for _, weapon := range chart.Labels {
		chart.Metrics = append(chart.Metrics, weapon+suffix)
	}
	return chart
}
