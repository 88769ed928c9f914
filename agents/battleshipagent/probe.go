package battleshipagent

import (
	"sync"

	"sweep/sim"
)

// A fleet is accepted if it gives a layout within firstDraws draws, and
// probeLayouts of them within probeDraws. One that a draw in 100,000 places fails
// this with a chance of about one in a million. One that is a hundred times rarer,
// and would stall a run, passes once in a thousand.
const (
	firstDraws   = 1_400_000
	probeDraws   = 2_000_000
	probeLayouts = 3
)

// canPlace reports whether rejection places a fleet in reasonable time. It draws
// from a stream of its own, so no run's seed has a say.
func (s style) canPlace(size int, fleet []int) bool {
	d := newDrawer(s, size, fleet)
	var rand sim.Rand
	layouts := 0
	for draws := 0; draws < firstDraws || layouts > 0 && draws < probeDraws; draws++ {
		if d.sample(&rand) {
			if layouts++; layouts == probeLayouts {
				return true
			}
		}
	}
	return false
}

// sample gives the same answer as [drawer.try], and keeps no layout. It is slower
// for a few ships, but its time does not grow with the square of their number,
// which a hopeless fleet of hundreds needs.
func (d *drawer) sample(rand *sim.Rand) bool {
	var barred [32]uint32 // a bit for each square; rows and columns count from 1
	gap := int(d.margin & 1)
	for _, choices := range d.choices {
		top, left, bottom, right := choices[rand.IntN(len(choices))].edges()
		var clash uint32
		covers, bars := columns(left, right), columns(left-gap, right+gap)
		for row := top + 1; row <= bottom+1; row++ {
			clash |= barred[row&31] & covers
			barred[row&31] |= bars
		}
		if clash != 0 {
			return false
		}
		if gap != 0 {
			barred[top&31] |= bars
			barred[(bottom+2)&31] |= bars
		}
	}
	return true
}

func columns(left, right int) uint32 { return 1<<((right+2)&31) - 1<<((left+1)&31) }

type probeKey struct {
	style
	size  int
	fleet string
}

// A probeCache runs each probe once, however many workers ask. It starts afresh
// when it is full.
type probeCache struct {
	mu     sync.Mutex
	probes map[probeKey]func() bool
}

const maxCachedProbes = 4096

var verdicts probeCache

func (c *probeCache) get(key probeKey, probe func() bool) bool {
	c.mu.Lock()
	once := c.probes[key]
	if once == nil {
		if c.probes == nil || len(c.probes) == maxCachedProbes {
			c.probes = map[probeKey]func() bool{}
		}
		once = sync.OnceValue(probe)
		c.probes[key] = once
	}
	c.mu.Unlock()
	return once()
}
