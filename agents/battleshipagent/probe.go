package battleshipagent

import (
	"sync"

	"sweep/sim"
)

// A fleet is accepted if probeDraws draws give probeLayouts layouts. One that a
// draw in 100,000 places gives 20 on average, and under 3 with a chance of 5 in
// ten million. One that is a hundred times rarer, and would stall a run, passes
// once in a thousand.
const (
	probeDraws   = 2_000_000
	probeLayouts = 3
)

// canPlace reports whether rejection places a fleet in reasonable time. It draws
// from a stream of its own, so no run's seed has a say.
func (s style) canPlace(size int, fleet []int) bool {
	if s.borderWeight == 1 && tooManySingles(size, fleet) {
		return false
	}
	d := newDrawer(s, size, fleet)
	var rand sim.Rand
	layouts := 0
	for range probeDraws {
		if d.try(&rand) {
			if layouts++; layouts == probeLayouts {
				return true
			}
		}
	}
	return false
}

// tooManySingles reports whether the ships of length 1, drawn uniformly, would by
// themselves spoil all but one draw in 100,000. They collide so seldom that each
// draw is long, and the probe would be slow to refuse them.
func tooManySingles(size int, fleet []int) bool {
	const certain = 1 << 50
	squares := int64(size * size)
	chance, free := int64(certain), squares
	for _, length := range fleet {
		if length == 1 {
			chance = (chance*free + squares - 1) / squares
		}
		free = max(0, free-int64(length))
	}
	return chance < certain/100_000
}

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
