package cluster

import (
	"fmt"
	"slices"
	"sync"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/runner"
)

// controls makes sure that all workers play the same games. Equal identities do not
// show that, since a game may read files that they leave out. So for each code, every
// worker plays the first games of one scenario. It is safe for concurrent use.
type controls struct {
	mu     sync.Mutex
	byCode map[string]*control
}

type control struct {
	scenario *experiment.Scenario
	prints   tally.Prints // the most that any worker has sent
	worker   string
}

// forBlock returns the control scenario of each of a block's codes.
func (c *controls) forBlock(b *runner.Block) (scenarios []*experiment.Scenario) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, m := range b.Scenarios {
		if m == nil {
			continue
		}
		if c.byCode[m.Code] == nil {
			c.byCode[m.Code] = &control{scenario: m}
		}
		if first := c.byCode[m.Code].scenario; !slices.Contains(scenarios, first) {
			scenarios = append(scenarios, first)
		}
	}
	return scenarios
}

// compare returns an error if a reply's worker plays otherwise than those before it.
// Nothing tells which of them is right, so the run cannot go on.
func (c *controls) compare(host *engine.Host, r *reply) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	for code, prints := range r.Controls {
		known := c.byCode[code]
		if known == nil || !host.Repeats(known.scenario) {
			continue
		}
		if game, differ := known.prints.Differ(prints); differ {
			return fmt.Errorf("workers %s and %s play game %d of %s differently, so their games cannot be mixed; "+
				"give them the same data files, libraries and environment, "+
				"or set repeatable = false if a command has randomness of its own",
				known.worker, r.Worker, game+1, known.scenario.Game)
		}
		if prints.Games() > known.prints.Games() {
			known.prints = prints
			known.worker = r.Worker
		}
	}
	return nil
}
