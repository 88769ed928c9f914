package ctf

import (
	"fmt"
	"slices"

	"sweep/sim"
)

const (
	maxBoard  = 64 // a line of the board fits in a word
	maxVision = 7  // a line of the act area fits in a byte, with a bit to spare
	maxStock  = 1000
)

// rules are one cell's parameters.
type rules struct {
	size, turnLimit, walls int
	randomStart            bool
	holder                 int // a Rank, or anyRank
	stocks                 [pieceCount]int
	ranges                 [rankCount]Range
}

const anyRank = -1

var defaultRanges = [rankCount]Range{
	Major:      {Vision: 3, Reach: 2, DiagonalReach: 2},
	Lieutenant: {Vision: 2, Reach: 1, DiagonalReach: 1},
	Private:    {Vision: 2, Reach: 1, DiagonalReach: 0},
}

// rankKeys holds the names of each rank's parameters.
var rankKeys = func() (keys [rankCount]struct{ ammo, shields, vision, reach, diagonal string }) {
	for rank, name := range rankNames {
		k := &keys[rank]
		k.ammo, k.shields, k.vision = name+".ammo", name+".shields", name+".vision"
		k.reach, k.diagonal = name+".reach", name+".diagonal_reach"
	}
	return keys
}()

// StockKeys returns the parameters that set ammo and shields, for sim.Policy.Ignoring.
// Each piece's own comes first, by [Piece].
func StockKeys() []string {
	var keys []string
	for _, k := range rankKeys {
		keys = append(keys, k.ammo, k.shields)
	}
	return append(keys, "ammo", "shields")
}

func params() []sim.Param {
	ammo := sim.Int("ammo", 3, 0, maxStock, "shots for each attacker")
	shields := sim.Int("shields", 2, 0, maxStock, "shots that each defender can block")
	list := []sim.Param{
		sim.Int("board_size", 10, 3, maxBoard, "squares along each edge of the board"),
		ammo,
		shields,
		sim.Int("turn_limit", 50, 1, 1_000_000, "turns that the defenders must last"),
		sim.Choice("start", []string{"sides", "random"}, "where the pieces start: on opposite edges, or anywhere"),
		sim.Choice("flag_holder", append([]string{"random"}, rankNames[:]...), "the defender who starts with the flag"),
		sim.Int("walls", 0, 0, maxWalls(maxBoard), "wall squares, up to a third of the board"),
	}
	for rank, name := range rankNames {
		k, def := rankKeys[rank], defaultRanges[rank]
		list = append(list,
			inherit(k.ammo, ammo, "shots for the attacking "+name),
			inherit(k.shields, shields, "shots that the defending "+name+" can block"),
			sim.Int(k.vision, def.Vision, 1, maxVision, "squares that a "+name+" sees each way"),
			reach(k.reach, def.Reach, 1, k.vision, "how far a "+name+" walks or shoots along a row or column"),
			reach(k.diagonal, def.DiagonalReach, 0, k.vision, "how far a "+name+" walks or shoots along a diagonal"),
		)
	}
	return list
}

// inherit declares a parameter that overrides common for one rank.
func inherit(name string, common sim.Param, help string) sim.Param {
	p := common
	p.Name = name
	p.Help = help
	return p.DerivedFrom(common.Name)
}

// reach declares a distance whose default shrinks to fit the rank's vision.
func reach(name string, def, low int, vision, help string) sim.Param {
	p := sim.Int(name, def, low, maxVision, help+", up to its vision")
	if def > 1 {
		p.DefaultHelp = fmt.Sprintf("%d, or %s if less", def, vision)
		p.Derive = func(earlier sim.Values) sim.Value { return sim.IntValue(min(def, earlier.Int(vision))) }
	}
	return p
}

func maxWalls(size int) int { return size * size / 3 }

func readRules(settings sim.Values) (rules, error) {
	r := rules{
		size:        settings.Int("board_size"),
		turnLimit:   settings.Int("turn_limit"),
		walls:       settings.Int("walls"),
		randomStart: settings.Text("start") == "random",
		holder:      slices.Index(rankNames[:], settings.Text("flag_holder")),
	}
	if most := maxWalls(r.size); r.walls > most {
		return r, sim.BadParam("walls", "%d is more than a third of a %d×%d board; use at most %d, or raise board_size",
			r.walls, r.size, r.size, most)
	}
	for rank, k := range rankKeys {
		r.stocks[pieceOf(Attacker, Rank(rank))] = settings.Int(k.ammo)
		r.stocks[pieceOf(Defender, Rank(rank))] = settings.Int(k.shields)
		vision := settings.Int(k.vision)
		r.ranges[rank] = Range{Vision: vision, Reach: settings.Int(k.reach), DiagonalReach: settings.Int(k.diagonal)}
		for _, key := range [...]string{k.reach, k.diagonal} {
			if n := settings.Int(key); n > vision {
				return r, sim.BadParam(key, "%d is farther than a %s can see; use at most %d, or raise %s to %d",
					n, Rank(rank), vision, k.vision, n)
			}
		}
	}
	return r, nil
}
