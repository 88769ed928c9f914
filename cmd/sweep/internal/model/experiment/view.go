package experiment

import (
	"fmt"
	"strings"
)

// DescribeFor is [Experiment.Describe] with only what a side is told: no setting that
// is hidden from it, and no agent but its own.
func (e *Experiment) DescribeFor(cell, side int) string {
	c := &e.Cells[cell]
	known := e.Game.KnownTo(side, e.Setting(c).Values)
	parts := e.labelParts(c, func(i int) bool {
		key := &e.Keys[i]
		if key.Side != NoSide {
			return key.Side == side
		}
		_, isKnown := known[key.Name]
		return isKnown
	})
	if len(parts) == 0 {
		return fmt.Sprintf("cell %d", c.Number)
	}
	return fmt.Sprintf("cell %d (%s)", c.Number, strings.Join(parts, ", "))
}
