package cluster

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/sim"
)

// These bound what a block may cost a worker. Each is well above what the
// runner asks for.
const (
	maxGame      = 1 << 50
	maxArmValues = 1 << 24 // deals × arms
	maxPerGame   = 1 << 14 // games that are reported one by one
	maxBudget    = time.Hour
)

var errOtherFiles = errors.New("its code or files differ from the coordinator's")

// admit returns the reason why this worker must not play a block, if there is one.
func (rw *runWorker) admit(block *blockMessage) error {
	rw.host.Files.AddWrites(block.Writes)
	err := rw.admitBlock(&block.Block, block.Trial)
	for i := 0; i < len(block.Controls) && err == nil; i++ {
		err = rw.admitBlock(runner.NewBlock(block.Controls[i], 0, 1, block.Budget), block.Trial)
	}
	if errors.Is(err, errOtherFiles) && block.Files != nil {
		if names := words.Differences(block.Files, rw.host.Files.Hashes()); names != nil {
			return fmt.Errorf("%w (%s, for one)", err, names[0])
		}
	}
	return err
}

func (rw *runWorker) admitBlock(b *runner.Block, trial bool) error {
	infos := make([]*sim.Info, len(b.Scenarios))
	for i, m := range b.Scenarios {
		if m == nil {
			continue
		}
		// This comes first, since to name a command is to read its files.
		if err := rw.allow(m); err != nil {
			return err
		}
		info, err := recognise(rw.host, m, trial)
		if err != nil {
			return err
		}
		infos[i] = info
	}
	if err := checkBlock(b, infos); err != nil {
		return fmt.Errorf("a block is not valid: %w", err)
	}
	return nil
}

// allow refuses a scenario with any command that no experiment file in the worker's folder names.
func (rw *runWorker) allow(m *experiment.Scenario) error {
	if len(m.Commands()) == 0 {
		return nil
	}
	if rw.worker.config.Allowances == nil {
		return fmt.Errorf("it needs the command %q, and the worker was started without --allow-commands", m.Commands()[0].Words)
	}
	if err := engine.Allow(m, rw.allowances()); err != nil {
		return fmt.Errorf("no experiment file in the worker's --dir has %w; copy the experiment file there", err)
	}
	return nil
}

// recognise checks that m means to this worker what it means to its sender.
func recognise(host *engine.Host, m *experiment.Scenario, trial bool) (*sim.Info, error) {
	info, err := host.Info(m)
	if err == nil && m.External != nil {
		err = info.Check()
	}
	if err != nil {
		return nil, err
	}
	if len(m.Agents) != len(info.Sides) {
		return nil, fmt.Errorf("%s has %d sides here, not %d", m.Game, len(info.Sides), len(m.Agents))
	}
	if slices.ContainsFunc(m.Commands(), func(c *experiment.Command) bool { return len(c.Words) == 0 }) {
		return nil, errors.New("a command is empty")
	}
	ours := *m
	err = host.Name(&ours)
	switch {
	case err != nil && len(m.Commands()) > 0:
		return nil, fmt.Errorf("the worker's --dir must be a copy of the experiment's folder, with all that its commands name: %w", err)
	case err != nil:
		return nil, err
	case trial:
	case ours.Code != m.Code && len(m.Commands()) > 0:
		return nil, fmt.Errorf("the command %s needs the same sweep, and as --dir an exact copy of the experiment's folder, less what it lists under ignore; %w",
			m.Commands()[0], errOtherFiles)
	case ours.Code != m.Code:
		return nil, fmt.Errorf("the worker's code for %s or its policies differs from the coordinator's; build both from the same source", m.Game)
	case ours.Key != m.Key:
		return nil, fmt.Errorf("the worker's %s has other parameters or defaults than the coordinator's; build both from the same source", m.Game)
	}
	return info, nil
}

// checkBlock takes the game of each scenario that is to be played.
func checkBlock(b *runner.Block, infos []*sim.Info) error {
	switch {
	case b.After < 0 || b.Last <= b.After || b.Last > maxGame || b.Len() > tally.MaxCount:
		return fmt.Errorf("it asks for games %d to %d", b.After+1, b.Last)
	case !slices.ContainsFunc(infos, func(info *sim.Info) bool { return info != nil }):
		return errors.New("it has no scenario")
	case b.Budget <= 0 || b.Budget > maxBudget:
		return fmt.Errorf("its budget is %v", b.Budget)
	case b.Len()*int64(len(b.Arms)) > maxArmValues,
		b.PerGame && (b.Len() > maxPerGame || len(infos) > 1 || len(b.Pairs) > 0):
		return errors.New("it is too large")
	}
	for _, pair := range b.Pairs {
		if pair.A < 0 || pair.B < runner.Alone || max(pair.A, pair.B) >= len(b.Arms) {
			return errors.New("a pair names an arm that is not there")
		}
	}
	for _, arm := range b.PairedArms() {
		if slices.ContainsFunc(b.Arms[arm], func(term runner.Term) bool { return !termFits(term, infos) }) {
			return errors.New("an arm names a number that is not there")
		}
	}
	return nil
}

// termFits reports whether a term names a number of a scenario that is played.
func termFits(term runner.Term, infos []*sim.Info) bool {
	if term.Scenario < 0 || term.Scenario >= len(infos) || infos[term.Scenario] == nil {
		return false
	}
	info := infos[term.Scenario]
	if term.Index < 0 {
		return term.Kind == runner.Ended && term.Index == experiment.CrashEnd
	}
	switch term.Kind {
	case runner.Points, runner.Won, runner.Placed:
		return term.Index < len(info.Sides)
	case runner.Ended:
		return term.Index < len(info.Ends)+len(experiment.Forfeits)
	case runner.Metric:
		return term.Index < len(info.Metrics)
	}
	return false
}
