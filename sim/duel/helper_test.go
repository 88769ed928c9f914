package duel

import (
	"maps"
	"testing"

	"sweep/sim"
)

func named(name string) Weapon {
	w, ok := Lookup(name)
	if !ok {
		panic("no weapon " + name)
	}
	return w
}

func number(x float64) sim.Value { return sim.NumberValue(x) }

// dealt returns a fight before its first tick.
func dealt(t testing.TB, seed uint64, given sim.Values) *fight {
	t.Helper()
	settings, err := sim.Resolve(Game.Params, given)
	if err != nil {
		t.Fatal(err)
	}
	f := newFight(readRules(settings))
	var r sim.Rand
	r.Seed(sim.Deal{Seed: seed}.SetupSeed())
	f.setUp(&r, make([]int64, len(Game.Metrics)))
	return f
}

// A stage is a fight on a drawn map, in which bots aim perfectly, switch at once
// and stand still, unless a test says otherwise.
type stage struct{ *fight }

const stageHealth = 1_000_000

// staged lays out rows, in which R and B are the bots and # is wall. All else
// around them is wall too.
func staged(t testing.TB, given sim.Values, rows ...string) stage {
	t.Helper()
	settings := sim.Values{"aim_error": number(0), "switch_ticks": number(0), "damage_noise": number(0), "health": number(stageHealth)}
	maps.Copy(settings, given)
	s := stage{dealt(t, 1, settings)}
	s.arena.fill(0, s.boardSize+1, true)
	for y, row := range rows {
		for x, mark := range row {
			at := squareAt(x+1, y+1)
			s.arena.wall[at] = mark == '#'
			if side, ok := map[rune]int{'R': red, 'B': blue}[mark]; ok {
				s.bots[side].place(at)
				s.bots[side].ticksLeft = -1 // never reaches 0, so the bot never steers
			}
		}
	}
	s.arena.reindex()
	s.look()
	s.holdFire(blue)
	return s
}

func (s stage) holdFire(side int) { s.bots[side].reload = 1 << 30 }

func (s stage) lost(side int) int { return s.health - s.bots[side].health }

// run has red ask for a weapon for some ticks, and returns blue's loss in each.
func (s stage) run(weapon string, ticks int) (losses []int) {
	for range ticks {
		before := s.lost(blue)
		s.step(named(weapon), Weapon{})
		losses = append(losses, s.lost(blue)-before)
	}
	return losses
}

// eachMap calls visit on maps of every layout and size.
func eachMap(seeds uint64, visit func(a *arena, r *sim.Rand)) {
	var a arena
	for kind := range layout(len(layoutNames)) {
		for size := 5; size <= maxBoardSize; size++ {
			for seed := range seeds {
				var r sim.Rand
				r.Seed(seed<<16 + uint64(size))
				a.draw(kind, size, &r)
				visit(&a, &r)
			}
		}
	}
}

func floorOf(a *arena) (floor []square) {
	for row := 1; row <= a.size; row++ {
		for s := squareAt(1, row); s <= squareAt(a.size, row); s++ {
			if !a.wall[s] {
				floor = append(floor, s)
			}
		}
	}
	return floor
}
