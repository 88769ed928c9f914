package engine

import (
	"context"
	"maps"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/program"
)

// probeTime is how long [Host.Probe] goes on starting further commands.
const probeTime = 10 * time.Second

var probeExtent = Extent{Games: 8, Time: 100 * time.Millisecond, Limit: 3 * time.Second}

// Probe finds every command of the scenarios, and starts as many as it has time
// for, reporting the first that does not work. Its warnings are the [Host.Warnings].
// A game that refuses its very first deal has been given bad settings, and rules that keep
// something from one game to the next would give wrong results. Other
// faults in play are left to the run, which can count them and replay them.
//
// These trial games may change the host's Files, so the scenarios need their Code again.
func (h *Host) Probe(ctx context.Context, scenarios []*experiment.Scenario) (warnings []string, err error) {
	chosen := WithNewCommands(scenarios)
	for _, m := range chosen {
		for _, c := range m.Commands() {
			if _, err := program.Find(c, h.Dir); err != nil {
				return nil, &program.Fault{Command: c, Starting: true, What: err.Error()}
			}
		}
	}
	inspections, err := h.inspectAll(ctx, chosen)
	if err != nil {
		return nil, err
	}
	if err := h.findWrites(ctx, chosen); err != nil {
		return nil, err
	}
	h.takeFindings(chosen, inspections)
	return h.Warnings(), nil
}

// findWrites follows the trial games. What changed in them may be a cache, or an edit that was
// saved just now, and counts as it now is. What changes again is the programs' own writing.
func (h *Host) findWrites(ctx context.Context, chosen []*experiment.Scenario) error {
	first := h.Files.Refresh()
	if len(first) == 0 {
		return nil
	}
	if h.Copy {
		h.Files.TakeAsWritten(first)
		return nil
	}
	if _, err := h.inspectAll(ctx, chosen); err != nil {
		return err
	}
	again := h.Files.Refresh()
	var existing []string
	for name := range again {
		again[name] = max(again[name], min(first[name], program.Altered))
		if first[name] == program.Altered {
			existing = append(existing, name)
		}
	}
	h.Files.TakeAsWritten(again)
	if existing != nil {
		h.Notify.Notef("a program writes %s, so an edit to that goes unseen. If it reads it too, name it under files.", slices.Min(existing))
	}
	return nil
}

func (h *Host) inspectAll(ctx context.Context, chosen []*experiment.Scenario) ([]*Inspection, error) {
	inspections := slices.Repeat([]*Inspection{{OutOfTime: true}}, len(chosen)) // until each has begun
	start := time.Now()
	group, probing := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, m := range chosen {
		if probing.Err() != nil || time.Since(start) > probeTime {
			break
		}
		group.Go(func() error {
			inspections[i], _ = h.Inspect(probing, m, probeExtent) // the run will meet any error again
			return fatalFault(m, inspections[i])
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return inspections, context.Cause(ctx)
}

// WithNewCommands returns the scenarios that have a command which none before them has.
func WithNewCommands(scenarios []*experiment.Scenario) (chosen []*experiment.Scenario) {
	seen := map[string]bool{}
	for _, m := range scenarios {
		known := len(seen)
		for _, c := range m.Commands() {
			seen[c.Key()] = true
		}
		if len(seen) > known {
			chosen = append(chosen, m)
		}
	}
	return chosen
}

// fatalFault returns an inspection's fault if no run should start with it.
func fatalFault(m *experiment.Scenario, inspection *Inspection) error {
	fault := inspection.Fault
	if fault == nil {
		return nil
	}
	byGame := m.External != nil && fault.Command.Key() == m.External.Command.Key()
	if fault.Starting || inspection.Remembers || fault.Refused && byGame && inspection.Games == 0 && !m.CountCrashes {
		return fault
	}
	return nil
}

// takeFindings notes the commands that do not repeat, and tells of those that there
// was no time to check.
func (h *Host) takeFindings(scenarios []*experiment.Scenario, inspections []*Inspection) {
	checked := map[string]bool{} // by a command's name
	for i, inspection := range inspections {
		if inspection.Unrepeatable {
			fault := inspection.Fault
			h.Doubt(fault.Command.Key(), fault.Error()+". Until then its results cannot be repeated, nor its games replayed.")
		}
		if inspection.Fault != nil && inspection.Games == 0 && scenarios[i].CountCrashes {
			h.Notify.Warnf("the very first game failed, but the run goes on: %v", inspection.Fault)
		}
		if inspection.UnlistedEnd != "" {
			h.Notify.Notef("the game printed the ending %q, which is not counted; list every ending under [external], as in ends = [%[1]q, \"...\"]", inspection.UnlistedEnd)
		}
		for _, c := range scenarios[i].Commands() {
			checked[c.String()] = checked[c.String()] || c.Unrepeatable || !inspection.OutOfTime
		}
	}
	maps.DeleteFunc(checked, func(_ string, isChecked bool) bool { return isChecked })
	if unchecked := slices.Sorted(maps.Keys(checked)); unchecked != nil {
		h.Notify.Notef("the check that games repeat on the same seed ran out of time for %s; `sweep check` has no such limit.",
			words.Some(unchecked, "command"))
	}
}

// Doubt records that the command with this key has played one game in two ways,
// and reports whether that is news.
func (h *Host) Doubt(command, warning string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	isNews := h.doubts[command] == ""
	remembered(&h.doubts, command, func() string { return warning })
	return isNews
}

// Doubts returns what [Host.Doubt] has recorded, by command.
func (h *Host) Doubts() map[string]string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return maps.Clone(h.doubts)
}

// Warnings returns the [Host.Doubts] in order.
func (h *Host) Warnings() []string { return slices.Sorted(maps.Values(h.Doubts())) }

// Repeats reports whether m's games are the same each time, as far as is known.
func (h *Host) Repeats(m *experiment.Scenario) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return m.Repeatable() && !slices.ContainsFunc(m.Commands(), func(c *experiment.Command) bool { return h.doubts[c.Key()] != "" })
}
