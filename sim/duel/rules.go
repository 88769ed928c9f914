package duel

import (
	"slices"

	"sweep/sim"
)

const (
	tickMillis     = 100
	ticksPerSecond = 1000 / tickMillis
	maxAngle       = 30 // degrees, for spread and aim error
)

// rules are one cell's settings, as integers.
type rules struct {
	layout    layout
	boardSize int
	health    int
	turnLimit int
	loadout   int
	aimError  int // a slope, in 1/one
	switching int // ticks
	noise     int // thousandths
	scramble  bool
	guns      [weaponCount + 1]gun // by id
}

func params() []sim.Param {
	layout := sim.Choice("map", layoutNames, "the kind of map, drawn anew for each game")
	layout.Default = sim.TextValue(layoutNames[rooms])
	return append([]sim.Param{
		layout,
		sim.Int("board_size", 21, 5, maxBoardSize, "squares of 64 units along each side of the map"),
		sim.Int("health", 2500, 1, 1_000_000, "each bot's health at the start"),
		sim.Int("turn_limit", 3000, 1, 100_000, "ticks of 0.1 s before the fight is a draw"),
		sim.Number("ammo", 1, 0, 100, "scales every weapon's stock"),
		sim.Int("loadout", weaponCount, 1, weaponCount, "weapons dealt to each bot, the blaster always among them"),
		sim.Number("aim_error", 4, 0, maxAngle, "degrees that a bot's aim can stray either way"),
		sim.Int("switch_ticks", 3, 0, 100, "ticks that raising another weapon takes"),
		sim.Number("damage_noise", 0.25, 0, 1, "the share by which an estimate of damage can be out either way"),
		secret(sim.Bool("scramble", false, "shuffle the properties of all weapons but the blaster for each game")),
	}, gunParams()...)
}

func secret(p sim.Param) sim.Param {
	p.HiddenFrom = sideNames[:]
	return p
}

func readRules(settings sim.Values) *rules {
	r := &rules{
		layout:    layout(slices.Index(layoutNames, settings.Text("map"))),
		boardSize: settings.Int("board_size"),
		health:    settings.Int("health"),
		turnLimit: settings.Int("turn_limit"),
		loadout:   settings.Int("loadout"),
		aimError:  slopeOf(settings.Scaled("aim_error", 100)),
		switching: settings.Int("switch_ticks"),
		noise:     settings.Scaled("damage_noise", 1000),
		scramble:  settings.Bool("scramble"),
	}
	supply := int64(settings.Scaled("ammo", 1000))
	for id := blaster; id <= weaponCount; id++ {
		g := &r.guns[id]
		readGun(settings, id, g)
		g.ammo = int((int64(g.ammo)*supply + 500) / 1000)
	}
	return r
}

// mostPellets returns the most pellets that one bot can send in a tick, counting
// only those that are tracked one by one.
func (r *rules) mostPellets() (most int) {
	for i := range r.guns {
		if g := &r.guns[i]; g.speed > 0 || g.explodes() {
			most = max(most, g.pellets*g.burst)
		}
	}
	return most
}
