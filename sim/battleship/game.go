// Package battleship asks how fast a shooter sinks a hidden fleet.
//
// The placer lays its ships one a move, longest first. The shooter then fires
// until they are all sunk or its ammo is spent. Both sides see a [View] and
// answer with a [Move].
package battleship

import (
	"embed"

	"sweep/sim"
)

//go:embed *.go
var source embed.FS

// MaxSize is the most rows, and columns, that a board can have.
const MaxSize = 26

// Indexes into Game's sides, ends and metrics.
const (
	shooter, placer = 0, 1

	endSunk, endOutOfAmmo = 0, 1

	metricShots, metricWasted, metricKills, metricBoardPct = 0, 1, 2, 3
)

// Game is the rules, to be joined to policies by [sim.Bind].
var Game = sim.Game[View, Move]{
	Info: sim.Info{
		Name:   "battleship",
		Help:   "how fast a shooter sinks a hidden fleet",
		Sides:  []sim.Side{{Name: "shooter", Default: "smart"}, {Name: "placer", Default: "random"}},
		Params: params(),
		Ends:   []string{"sunk", "out_of_ammo"},
		Metrics: []sim.Metric{
			{Name: "shots", Help: "shots fired", Lead: true},
			{Name: "wasted", Help: "shots off the board, or at a square shot before"},
			{Name: "kills", Help: "ships sunk"},
			{Name: "board_pct", Help: "shots as a percentage of the board's squares", Decimals: 2, Lead: true},
		},
		Length:       "shots",
		Facts:        facts,
		Events:       events,
		LetteredRows: true,
		Limits: map[string]sim.Limits{
			"shots":  {Low: sim.IntValue(0), High: sim.TextValue("ammo")},
			"wasted": {Low: sim.IntValue(0), High: sim.TextValue("ammo")},
			// A fleet that is given by its name has at most six ships.
			"kills": {Low: sim.IntValue(0), High: sim.TextValue("min(ammo, max(6, count(fleet), count(layout)))")},
			// The metric is rounded to the nearest hundredth.
			"board_pct": {Low: sim.IntValue(0), High: sim.TextValue("100 * ammo / (board_size * board_size) + 0.005")},
		},
		Charts: []sim.Chart{
			{Kind: sim.Distribution, Name: "shots", Title: "Shots fired in a game", Metrics: []string{"shots"}},
			{Kind: sim.WonBy, Name: "won_by_shot", Title: "Chance of having won by each shot"},
		},
		Ladders: map[string][]string{
			"shooter": {"clean", "smart", "density"},
			"placer":  {"random", "apart", "edges"},
		},
		Starter: `board_size = [8, 10, 12]
fleet = "classic"   # or the ships' lengths, as one string: "5 4 3 3 2"
ammo = [40, 50, 60] # the shooter loses if a ship outlasts this many shots
`,
	},
	New:     newLoop,
	Moves:   legalMoves,
	AnyMove: true,
	Prompt:  prompt,
	Parse:   parseTyped,
	Source:  source,
}.WithTurnLimit("ammo") // each shot is a turn

func params() []sim.Param {
	// The layout comes before the fleet so that it can replace the fleet: the
	// shooter is then told the lengths of the ships that it really faces.
	layout := sim.Text("layout", NoLayout, "pins every ship, in place of the fleet and the placer: A0v4 is a ship of 4 down from A0, and C3h4 one across from C3")
	layout.Example = exampleLayout
	layout.HiddenFrom = []string{"shooter"}
	layout.Normalize = normalizeLayout

	fleet := sim.Text("fleet", "auto", "the ships' lengths; classic is "+classicFleet+", and auto is the first board_size - 2 of "+spellFleet(autoFleet))
	fleet.Example = classicFleet
	fleet.Normalize = normalizeFleet

	ammo := sim.Int("ammo", 0, 1, 100_000, "the shots that the shooter may fire").DerivedFrom("2 * board_size * board_size")
	ammo.Default = sim.Value{}
	ammo.DefaultHelp = "2 × board_size²"

	return []sim.Param{sim.Int("board_size", 10, 3, MaxSize, "the board's rows, and its columns"), layout, fleet, ammo}
}
