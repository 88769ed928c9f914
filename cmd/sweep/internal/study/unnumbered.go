package study

import (
	"errors"

	"sweep/cmd/sweep/internal/model/experiment"
)

// Unnumbered is [Evaluator.Invent] for settings that are too many to store, and that the study
// can make again. It keeps only their identities, under a name that must stand for the whole
// list, so their games cannot be replayed. A scenario that has a Refusal cannot be played.
func (ev *Evaluator) Unnumbered(name string, settings []experiment.Setting) ([]*experiment.Scenario, error) {
	name = "settings " + name
	notes := make([]identified, len(settings))
	if ev.backend.Host == nil {
		var stored []identified
		if _, err := ev.backend.Runner.Store.Get(noteKey(ev.backend.Run, name), &stored); err != nil {
			return nil, err
		}
		copy(notes, stored)
	}
	scenarios := make([]*experiment.Scenario, len(settings))
	for i, setting := range settings {
		m := ev.Experiment.ScenarioOf(setting, notes[i].Identity)
		if ev.backend.Host != nil {
			var err error
			notes[i].Identity, notes[i].Refusal, err = ev.identify(m)
			if err != nil {
				return nil, err
			}
		}
		if notes[i].Refusal != "" {
			m.Refusal = errors.New(notes[i].Refusal)
		}
		scenarios[i] = m
	}
	return scenarios, ev.writeNote(ev.backend.Run, name, notes)
}

// identified is what is stored of an unnumbered setting.
type identified struct {
	experiment.Identity
	Refusal string `json:"refusal,omitempty"`
}
