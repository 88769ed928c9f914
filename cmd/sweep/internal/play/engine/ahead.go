package engine

import (
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/sim"
)

// gamesAhead holds the games that a Worker has played for a whole family.
type gamesAhead struct {
	family      sim.Family
	scenarios   []*experiment.Scenario       // that it is open for
	cells       map[*experiment.Scenario]int // each one's place in the family
	played      bool                         // whether its games may be used
	after, last int64                        // the numbers of the games
}

// maxToldAhead bounds the facts and events that a Worker holds, to about 20 MB.
const maxToldAhead = 1 << 19

// PlayAhead plays the games after one number and up to another for all scenarios of one
// of the [Host.Families]. Until [Worker.Forget], their engines then give those games
// without playing. It stops early if halted, which it asks after each deal, or if
// their stories fill its memory, and returns the last game's number. If the scenarios
// cannot share games after all, it plays none and returns false.
func (w *Worker) PlayAhead(family []*experiment.Scenario, after, last int64, halted func() bool) (int64, bool) {
	w.Forget()
	ahead, first := &w.ahead, family[0]
	if !slices.Equal(family, ahead.scenarios) && ahead.open(w.host.Binding(first.Game), family) != nil {
		return after, false
	}
	ahead.family.Reset()
	if first.Explain {
		ahead.family.Explain()
	}
	ahead.played, ahead.after, ahead.last = true, after, after
	for ahead.last < last {
		ahead.last++
		ahead.family.Play(sim.Deal{Seed: first.Seed, Game: ahead.last})
		if halted() || ahead.family.Told() >= maxToldAhead {
			break
		}
	}
	return ahead.last, true
}

// open takes up another family. One stays open from block to block, since checking the
// settings of its cells and opening their matches costs as much as dozens of deals.
func (a *gamesAhead) open(game *sim.Binding, family []*experiment.Scenario) error {
	a.scenarios, a.cells = nil, make(map[*experiment.Scenario]int, len(family))
	settings := make([]sim.Values, len(family))
	for i, m := range family {
		settings[i], a.cells[m] = m.Settings, i
	}
	if err := a.family.Open(game, settings, entrantsOf(family[0])...); err != nil {
		return err
	}
	a.scenarios = slices.Clone(family)
	return nil
}

// Forget drops the games that were played ahead.
func (w *Worker) Forget() { w.ahead.played = false }

// An aheadEngine looks up the games that were played ahead. Any other it plays in the
// plain way, so that a failure is met in just the cells that have it.
type aheadEngine struct {
	worker   *Worker
	scenario *experiment.Scenario
	cell     int
	plain    Engine // opened on first use
}

func (e *aheadEngine) Play(deal sim.Deal, record func(sim.Frame)) (Outcome, error) {
	ahead := &e.worker.ahead
	if record == nil && ahead.after < deal.Game && deal.Game <= ahead.last {
		nth := int(deal.Game - ahead.after - 1)
		if result, metrics, ok := ahead.family.Game(nth, e.cell); ok {
			if e.scenario.Explain {
				ahead.family.Story(nth, e.cell, &e.worker.story)
			}
			return Outcome{Result: result, Metrics: metrics}, nil
		}
	}
	if e.plain == nil {
		plain, err := e.worker.openBuiltIn(e.scenario, nil)
		if err != nil {
			return Outcome{}, err
		}
		e.plain = plain
	}
	return e.plain.Play(deal, record)
}
