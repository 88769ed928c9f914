package battleshipagent

import (
	"errors"
	"math"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"sweep/sim"
	"sweep/sim/battleship"
)

// wantEven requires that there are so many kinds, and that they are equally common.
func wantEven[K comparable](t *testing.T, counts map[K]float64, kinds int) {
	t.Helper()
	weights := map[K]float64{}
	for k := range counts {
		weights[k] = 1
	}
	if len(counts) != kinds {
		t.Errorf("%d kinds turned up, want %d", len(counts), kinds)
	}
	wantProportions(t, counts, weights)
}

// wantProportions is a chi-squared test, at five standard deviations.
func wantProportions[K comparable](t *testing.T, counts, weights map[K]float64) {
	t.Helper()
	var n, weight, chi float64
	for k := range counts {
		if weights[k] == 0 {
			t.Fatalf("%v should never turn up", k)
		}
		n += counts[k]
	}
	for k := range weights {
		weight += weights[k]
	}
	for k := range weights {
		want := n * weights[k] / weight
		chi += (counts[k] - want) * (counts[k] - want) / want
	}
	if free := float64(len(weights) - 1); chi > free+5*math.Sqrt(2*free) {
		t.Errorf("chi-squared is %.0f on %.0f degrees of freedom", chi, free)
	}
}

type layout [3]battleship.Ship

// plainLayouts lists the layouts whose ships are over gap squares from each other,
// with the weight that a placer should give each.
func plainLayouts(size int, fleet []int, gap int, border float64) map[layout]float64 {
	layouts := map[layout]float64{{}: 1}
	for n, length := range fleet {
		longer := map[layout]float64{}
		for l, weight := range layouts {
			for p := range 2 * size * size {
				at := battleship.Square{Row: p / 2 / size, Col: p / 2 % size}
				l[n] = battleship.Ship{At: at, Heading: battleship.Across + battleship.Heading(p%2), Length: length}
				end := l[n].Square(length - 1)
				if end.Row >= size || end.Col >= size || near(l[:n], l[n], gap) {
					continue
				}
				longer[l] = weight
				if end.Row == 0 || end.Col == 0 || at.Row == size-1 || at.Col == size-1 {
					longer[l] *= border
				}
			}
		}
		layouts = longer
	}
	return layouts
}

func near(others []battleship.Ship, ship battleship.Ship, gap int) bool {
	for _, other := range others {
		for k := range ship.Length * other.Length {
			a, b := ship.Square(k%ship.Length), other.Square(k/ship.Length)
			if max(a.Row-b.Row, b.Row-a.Row, a.Col-b.Col, b.Col-a.Col) <= gap {
				return true
			}
		}
	}
	return false
}

func TestPlacersDrawFairly(t *testing.T) {
	for _, c := range []struct {
		placer    policy
		size      int
		fleet     string
		gap       int
		border    float64
		published int // the number of layouts
	}{
		{RandomPlacer, 4, "3 2", 0, 1, 264},
		{RandomPlacer, 5, "4 3 2", 0, 1, 9024},
		{Apart, 5, "4 3 2", 1, 1, 0},
		{Edges, 4, "3 2", 0, 8, 264},
	} {
		settings := board(c.size, c.fleet)
		want := plainLayouts(c.size, battleship.Fleet(settings), c.gap, c.border)
		if c.published != 0 && len(want) != c.published {
			t.Fatalf("%s has %d layouts, want %d", c.fleet, len(want), c.published)
		}
		var drawn layout
		game := watched(c.placer, func(v *battleship.View, move battleship.Move) {
			drawn[len(v.Ships())] = battleship.Ship{At: move.At, Heading: move.Heading, Length: v.NextShip()}
		})
		counts := map[layout]float64{}
		m := open(t, game, with(settings, "ammo", sim.IntValue(1)), "smart", "watched")
		play(t, m, 250_000, func(sim.Result) { counts[drawn]++ })
		if len(counts) != len(want) {
			t.Errorf("%s drew %d layouts of %s, want %d", c.placer.Name, len(counts), c.fleet, len(want))
		}
		wantProportions(t, counts, want)
	}
}

func TestDrawsAgreeWithPlainOverlap(t *testing.T) {
	var rand sim.Rand
	for range 400 {
		size, gap := 3+rand.IntN(battleship.MaxSize-2), rand.IntN(2)
		fleet := []int{1 + rand.IntN(size), 1 + rand.IntN(size)}
		d := newDrawer(style{apart: gap == 1, borderWeight: 1 + rand.IntN(8)}, size, fleet)
		for range 100 {
			same := rand
			ok := d.try(&rand)
			var ships [2]battleship.Ship
			for i, b := range d.layout {
				ships[i] = battleship.Ship{At: b.move().At, Heading: b.move().Heading, Length: fleet[i]}
			}
			if ok == near(ships[:1], ships[1], gap) || ok != d.sample(&same) {
				t.Fatalf("%v with a gap of %d: accepted is %v", ships, gap, ok)
			}
		}
	}
}

func TestDenseFleets(t *testing.T) {
	for _, c := range []struct {
		placer   string
		settings sim.Values
		runs     bool
	}{
		// k ships of 1 fit with a chance of N!/(N-k)!/Nᵏ, and k that span a board
		// of n with 2·n!/(n-k)!/(2n)ᵏ.
		{"random", board(26, strings.Repeat("1 ", 121)), true}, // 1 in 93,000
		{"random", board(8, "8 8 8 8 8 8 8 8"), true},          // 1 in 53,000
		{"random", board(26, strings.Repeat("1 ", 676)), false},
		{"random", board(14, strings.Repeat("14 ", 14)), false}, // 1 in 10⁹
		{"edges", board(14, strings.Repeat("14 ", 14)), false},
		{"apart", board(3, "3 3"), true},
		{"apart", board(3, "3 3 1"), false},
		{"apart", with(board(3, "auto"), "layout", sim.TextValue("A0h3 B0h3 C0h3")), true},
	} {
		m, err := game.Open(c.settings, sim.Entrant{Policy: "smart"}, sim.Entrant{Policy: c.placer})
		blame, _ := errors.AsType[*sim.ParamError](err)
		switch {
		case c.runs && err == nil:
			play(t, m, 2, nil)
		case c.runs || blame == nil || blame.Name != "fleet" || !strings.Contains(err.Error(), "too dense for the "+c.placer):
			t.Errorf("%s at %v: %v", c.placer, c.settings, err)
		}
	}
}

func TestProbeCache(t *testing.T) {
	var cache probeCache
	var probes atomic.Int32
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() {
			for size := range 100 {
				if cache.get(probeKey{size: size}, func() bool { probes.Add(1); return size%2 == 0 }) != (size%2 == 0) {
					t.Errorf("the wrong verdict for %d", size)
				}
			}
		})
	}
	workers.Wait()
	if probes.Load() != 100 {
		t.Errorf("100 fleets took %d probes", probes.Load())
	}
	for size := range 2 * maxCachedProbes {
		cache.get(probeKey{size: size}, func() bool { return true })
	}
	if len(cache.probes) > maxCachedProbes {
		t.Errorf("the cache grew to %d", len(cache.probes))
	}
}
