package duel

import "sweep/sim"

// A gun is how a weapon behaves. Policies never see one.
type gun struct {
	damage       int // of one pellet's direct hit
	extraDamage  int // the most that chance adds to it
	pellets      int // in a shot
	burst        int // shots in a firing, once spun up
	refire       int // ms between firings
	spinUp       int // ms
	spread       int // hundredths of a degree, either way
	speed        int // units a second; 0 is instant
	splash       int // damage at the centre of the blast
	splashRadius int // units
	ammo         int // shots

	scatter int // spread as a slope, in 1/one
}

// catalogue has the default guns, by id. Most figures are those of Quake 2's
// deathmatch; the stocks and the bfg's splash are our own.
var catalogue = [weaponCount + 1]struct {
	name string
	gun
}{
	blaster: {"blaster", gun{damage: 15, pellets: 1, burst: 1, refire: 500, speed: 1000}},
	{"shotgun", gun{damage: 4, pellets: 12, burst: 1, refire: 1200, spread: 350, ammo: 100}},
	{"super_shotgun", gun{damage: 6, pellets: 20, burst: 1, refire: 1200, spread: 1200, ammo: 60}},
	{"machinegun", gun{damage: 8, pellets: 1, burst: 1, refire: 100, spread: 210, ammo: 600}},
	{"chaingun", gun{damage: 6, pellets: 1, burst: 3, refire: 100, spinUp: 900, spread: 210, ammo: 400}},
	{"grenade_launcher", gun{damage: 120, pellets: 1, burst: 1, refire: 1200, speed: 600, splash: 120, splashRadius: 160, ammo: 50}},
	{"rocket_launcher", gun{damage: 100, extraDamage: 20, pellets: 1, burst: 1, refire: 900, speed: 650, splash: 120, splashRadius: 120, ammo: 50}},
	{"hyperblaster", gun{damage: 15, pellets: 1, burst: 1, refire: 100, speed: 1000, ammo: 400}},
	{"railgun", gun{damage: 100, pellets: 1, burst: 1, refire: 1600, ammo: 50}},
	{"bfg", gun{damage: 200, pellets: 1, burst: 1, refire: 2500, speed: 400, splash: 200, splashRadius: 300, ammo: 25}},
}

// properties are the parameters of each gun. A field holds its parameter times
// scale, and a scale of 1 makes the parameter a whole number.
var properties = [...]struct {
	name      string
	field     func(*gun) *int
	scale     int
	low, high float64
	help      string
}{
	{"damage", func(g *gun) *int { return &g.damage }, 1, 0, 10_000, "damage of a direct hit by one pellet"},
	{"extra_damage", func(g *gun) *int { return &g.extraDamage }, 1, 0, 10_000, "the most that chance adds to a direct hit"},
	{"pellets", func(g *gun) *int { return &g.pellets }, 1, 1, 40, "pellets in a shot"},
	{"burst", func(g *gun) *int { return &g.burst }, 1, 1, 5, "shots fired at once, when spun up"},
	{"refire", func(g *gun) *int { return &g.refire }, 1000, 0.1, 60, "seconds between firings"},
	{"spin_up", func(g *gun) *int { return &g.spinUp }, 1000, 0, 60, "seconds on target before the full burst"},
	{"spread", func(g *gun) *int { return &g.spread }, 100, 0, maxAngle, "degrees that a pellet can stray either way"},
	{"speed", func(g *gun) *int { return &g.speed }, 1, 0, 10_000, "units a second in flight; 0 is instant"},
	{"splash", func(g *gun) *int { return &g.splash }, 1, 0, 10_000, "damage at the centre of the blast"},
	{"splash_radius", func(g *gun) *int { return &g.splashRadius }, 1, 0, 2000, "units that the blast reaches, by which it has faded to half"},
	{"ammo", func(g *gun) *int { return &g.ammo }, 1, 0, 100_000, "shots in stock, before the game's ammo scales it"},
}

// propertyKeys has the parameter's name for each id and property, or "" where
// there is none.
var propertyKeys = func() (keys [weaponCount + 1][len(properties)]string) {
	for id := blaster; id <= weaponCount; id++ {
		for i, p := range properties {
			if id != blaster || p.name != "ammo" {
				keys[id][i] = catalogue[id].name + "." + p.name
			}
		}
	}
	return keys
}()

func gunParams() (list []sim.Param) {
	for id := range catalogue {
		for i, p := range properties {
			key, def := propertyKeys[id][i], *p.field(&catalogue[id].gun)
			switch {
			case key == "":
			case p.scale == 1:
				list = append(list, secret(sim.Int(key, def, int(p.low), int(p.high), p.help)))
			default:
				list = append(list, secret(sim.Number(key, float64(def)/float64(p.scale), p.low, p.high, p.help)))
			}
		}
	}
	return list
}

func readGun(settings sim.Values, id int, g *gun) {
	for i, key := range &propertyKeys[id] {
		if key != "" {
			*properties[i].field(g) = settings.Scaled(key, properties[i].scale)
		}
	}
	g.scatter = slopeOf(g.spread)
}

func (g *gun) explodes() bool { return g.splash > 0 && g.splashRadius > 0 }
