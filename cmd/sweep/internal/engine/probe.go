package engine

import (
	"context"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"sweep/cmd/sweep/internal/external"
)

// probeTime is how long [Host.Probe] goes on starting further commands.
const probeTime = 10 * time.Second

var probeExtent = Extent{Games: 8, Time: 100 * time.Millisecond, Limit: 3 * time.Second}

// Probe finds every command of the matchups, and starts as many as it has time
// for, reporting the first that does not work. Its warnings are for the user.
// A game that refuses its very first deal has been given bad settings. Other
// faults in play are left to the run, which can count them and replay them.
func (h *Host) Probe(ctx context.Context, matchups []*Matchup) (warnings []string, err error) {
	var chosen []*Matchup
	found := map[string]bool{}
	for _, m := range matchups {
		known := len(found)
		for _, c := range m.Commands() {
			if key := c.Key(); !found[key] {
				if _, err := c.Find(h.Dir); err != nil {
					return nil, &external.Fault{Command: c, Starting: true, What: err.Error()}
				}
				found[key] = true
			}
		}
		if len(found) > known {
			chosen = append(chosen, m)
		}
	}
	inspections, start := make([]*Inspection, len(chosen)), time.Now()
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; i < len(chosen) && ctx.Err() == nil && time.Since(start) < probeTime; i++ {
		group.Go(func() error {
			inspections[i], _ = h.Inspect(ctx, chosen[i], probeExtent)
			fault, game := inspections[i].Fault, chosen[i].External
			if fault != nil && (fault.Starting || fault.Refused && inspections[i].Games == 0 && game != nil && fault.Command.Key() == game.Command.Key()) {
				return fault
			}
			return nil
		})
	}
	err = group.Wait()
	for _, inspection := range inspections {
		if inspection != nil && inspection.Unrepeatable {
			if warning := inspection.Fault.Error() + ". Until then its results cannot be repeated, nor its games replayed."; !slices.Contains(warnings, warning) {
				warnings = append(warnings, warning)
			}
		}
	}
	return warnings, err
}
