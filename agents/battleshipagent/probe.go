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

// checkDensity refuses a fleet that rejection would take too long to place, or
// never would. It draws from a stream of its own, so no run's seed has a say.
func (d *drawer) checkDensity(spelling string) error {
	if verdicts.get(probeKey{d.style, d.size, spelling}, d.probe) {
		return nil
	}
	fix := "use fewer or shorter ships, a larger board_size, or a layout"
	if d.apart {
		fix = "use fewer or shorter ships, a larger board_size, or a placer that lets ships touch"
	}
	return sim.BadParam("fleet", "too dense for the %s placer on a board of %d, where under one draw in 100,000 places it; %s", d.name, d.size, fix)
}

func (d *drawer) probe() bool {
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
