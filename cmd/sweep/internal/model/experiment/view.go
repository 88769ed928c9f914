package experiment

import (
	"fmt"
	"slices"
	"strings"

	"sweep/sim"
)

// DescribeFor is [Experiment.Describe] with only what a side is told: no setting that
// is hidden from it, and no agent but its own. Nor has it a key that fixes a dealt fact, such
// as who holds a flag, since the game's own view says who sees a deal.
func (e *Experiment) DescribeFor(cell, side int) string {
	c := &e.Cells[cell]
	known := e.Game.KnownTo(side, e.Setting(c).Values)
	parts := e.labelParts(c, func(i int) bool {
		key := &e.Keys[i]
		if key.Side != NoSide {
			return key.Side == side
		}
		_, isKnown := known[key.Name]
		fixesDeal := slices.ContainsFunc(e.Game.Facts, func(f sim.Fact) bool { return f.Dealt && f.Name == key.Name })
		return isKnown && !fixesDeal
	})
	if len(parts) == 0 {
		return fmt.Sprintf("cell %d", c.Number)
	}
	return fmt.Sprintf("cell %d (%s)", c.Number, strings.Join(parts, ", "))
}
