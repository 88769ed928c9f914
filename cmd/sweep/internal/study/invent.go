package study

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/play/program"
	"sweep/cmd/sweep/internal/store/journal"
)

// Invent makes a cell of any setting, and stores it, so that the run can be
// reported and replayed without the game. Cells are numbered in the order that they
// are first asked for, after the file's own. One that has no Refusal is played
// through [Evaluator.Scenario].
func (ev *Evaluator) Invent(setting experiment.Setting) (*experiment.Invented, error) {
	name, err := nameOf(setting)
	if err != nil {
		return nil, err
	}
	if known := ev.invented[name]; known != nil {
		return known, nil
	}
	cell := &experiment.Invented{Number: len(ev.Experiment.Cells) + len(ev.invented) + 1, Setting: setting}
	if ev.backend.Host == nil {
		err = ev.recallCell(cell, name)
	} else {
		err = ev.nameCell(cell)
	}
	if err != nil {
		return nil, err
	}
	ev.invented[name] = cell
	return cell, nil
}

// Scenario returns what an invented cell plays.
func (ev *Evaluator) Scenario(cell *experiment.Invented) *experiment.Scenario {
	return ev.Experiment.ScenarioOf(cell.Setting, cell.Identity)
}

// Invented returns the cells that have been invented, in order.
func (ev *Evaluator) Invented() []*experiment.Invented {
	return slices.SortedFunc(maps.Values(ev.invented), func(a, b *experiment.Invented) int { return a.Number - b.Number })
}

// nameOf tells settings apart. An agent's name stands for its command.
func nameOf(setting experiment.Setting) (string, error) {
	setting.Agents = slices.Clone(setting.Agents)
	for i := range setting.Agents {
		setting.Agents[i].Bot = nil
	}
	data, err := json.Marshal(setting)
	return experiment.Hash(data), err
}

func (ev *Evaluator) nameCell(cell *experiment.Invented) (err error) {
	cell.Identity, cell.Refusal, err = ev.identify(ev.Scenario(cell))
	if err != nil {
		return err
	}
	return ev.writeNote(ev.backend.Run, cellNote(cell.Number), cell)
}

// identify makes a new scenario ready to be played, or says why the game refuses it.
func (ev *Evaluator) identify(m *experiment.Scenario) (_ experiment.Identity, refusal string, err error) {
	identity, err := ev.backend.Host.Accept(m)
	switch {
	case errors.Is(err, program.ErrCommand):
		return experiment.Identity{}, "", err
	case err != nil:
		return experiment.Identity{}, err.Error(), nil
	}
	return identity, "", errors.Join(ev.retire(identity.Key), ev.admit(m))
}

// recallCell leaves a cell that the run never reached with no identity, and so
// with no games.
func (ev *Evaluator) recallCell(cell *experiment.Invented, name string) error {
	stored, err := StoredCell(ev.backend.Runner.Store, ev.backend.Run, cell.Number)
	if err != nil || stored == nil {
		return err
	}
	storedName, err := nameOf(stored.Setting)
	if err == nil && storedName == name {
		*cell = *stored
	}
	return err
}

// StoredCell returns the cell that a run invented under a number, or nil.
func StoredCell(stored *journal.Store, run string, number int) (*experiment.Invented, error) {
	var cell *experiment.Invented
	_, err := stored.Get(noteKey(run, cellNote(number)), &cell)
	return cell, err
}

func cellNote(number int) string { return fmt.Sprint("cell ", number) }

// Remember returns a decision that is slow to make, or that processors may make
// differently. The first command of a run calls decide, and stores the result as
// JSON under the name. Later ones read it. It reports false if the run is only being
// reported and never got this far.
func Remember[T any](ev *Evaluator, name string, decide func() (T, error)) (decision T, ok bool, err error) {
	name = "decision " + name
	if !ev.backend.Fresh {
		ok, err = ev.backend.Runner.Store.Get(noteKey(ev.backend.Run, name), &decision)
		if ok || err != nil {
			return decision, ok, err
		}
	}
	if ev.backend.Host == nil {
		ev.backend.Runner.Counts.Missing.Add(1)
		return decision, false, nil
	}
	decision, err = decide()
	if err != nil {
		return decision, false, err
	}
	return decision, true, ev.writeNote(ev.backend.Run, name, decision)
}

func noteKey(run, name string) string { return experiment.Hash([]byte(run + " " + name)) }

// writeNote stores a value for the owner, which is a run or a study. It does nothing in a
// command that plays nothing, since that holds no lock.
func (ev *Evaluator) writeNote(owner, name string, value any) error {
	if !ev.plays() {
		return nil
	}
	return ev.backend.Runner.Store.Put(noteKey(owner, name), value)
}
