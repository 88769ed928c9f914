package runner

import (
	"errors"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/program"
	"sweep/sim"
)

// playSpan plays at least one game unless that fails. With an error it returns
// the tally of the games before.
func (a *blockAttempt) playSpan(m *experiment.Scenario, info *sim.Info, stopOn uint32, watch watcher) (_ *tally.Tally, retry bool, err error) {
	w, span := a.worker, a.out.Span
	check, err := engine.NewMetricCheck(info, m)
	if err != nil {
		return nil, false, err
	}
	game, err := w.scenarios.Open(m)
	if err != nil {
		return nil, false, err
	}
	engine.Expect(game, span.Last)
	w.tracer.Start(w.scenarios, PrintedGames)
	counter := w.counterFor(info)
	// A game that nobody wins is shared, unless there is nobody to share it with.
	nobody := m.Seated()
	if w.shape.Teams.Count(uint8(nobody)) == 1 {
		nobody = 0
	}
	for number := span.After + 1; number <= span.Last; number++ {
		outcome, err := game.Play(sim.Deal{Seed: m.Seed, Game: number}, nil)
		if err == nil {
			if i := check.Refused(outcome.Metrics); i >= 0 {
				return counter.Take(), retry, gameError(m, info, number, check.Explain(i, outcome.Metrics[i]))
			}
			if outcome.Winners == 0 {
				outcome.Winners = nobody
			}
			if outcome.Forfeit != nil && experiment.MayPass(outcome.Forfeit.Cause) {
				retry = true
			}
			counter.Add(number, uint8(outcome.Winners), outcome.End, outcome.Metrics)
		} else {
			crash, isCrash := engine.AsCrash(blame(m, info, err))
			if !m.CountCrashes || !isCrash || a.ctx.Err() != nil {
				return counter.Take(), retry, gameError(m, info, number, err)
			}
			game, err = w.reopen(m)
			if err != nil {
				return counter.Take(), retry, err
			}
			engine.Expect(game, span.Last)
			retry = retry || crash.MayPass
			counter.AddCrash(number, crash.Cause)
			outcome = engine.Outcome{Result: sim.Result{End: experiment.CrashEnd}}
		}
		w.tracer.Add(&outcome)
		if watch != nil {
			watch(number-span.After-1, outcome)
		}
		if a.stop.Load()&stopOn != 0 {
			break
		}
	}
	return counter.Take(), retry, nil
}

// reopen starts a scenario afresh after a crash, which may have left the game or any
// of its agents in the middle of a move. A kit that plays alone has either dropped that game,
// or been killed.
func (w *worker) reopen(m *experiment.Scenario) (engine.Engine, error) {
	if !m.IsKitAlone() {
		w.scenarios.Close()
	}
	return w.scenarios.Open(m)
}

func gameError(m *experiment.Scenario, info *sim.Info, game int64, err error) *GameError {
	fault, isFault := errors.AsType[*program.Fault](err)
	refused := isFault && fault.Refused && m.External != nil && fault.Command.Key() == m.External.Command.Key()
	return &GameError{Key: m.Key, Game: game, Message: blame(m, info, err).Error(), Refused: refused}
}

// blame names the policy that caused an error, if one did.
func blame(m *experiment.Scenario, info *sim.Info, err error) error {
	blamed, ok := errors.AsType[*sim.SideError](err)
	if !ok || !m.Seated().Has(blamed.Side) || m.Agents[blamed.Side].Bot != nil {
		return err
	}
	return fmt.Errorf("%s, as %s: %w", m.Agents[blamed.Side].Policy, info.Sides[blamed.Side].Name, err)
}

func (w *worker) counterFor(info *sim.Info) *tally.Counter {
	shape := tally.Shape{
		Sides: len(info.Sides), Ends: len(info.Ends) + len(experiment.Forfeits), Metrics: len(info.Metrics),
		Length: info.MetricIndex(info.Length),
		WonAt:  slices.ContainsFunc(info.Charts, func(c sim.Chart) bool { return c.Kind == sim.WonBy }),
		Deals:  !info.NoWinners,
		Teams:  tally.TeamsOf(info),
	}
	if w.counter == nil || shape != w.shape {
		w.shape, w.counter = shape, tally.NewCounter(shape)
	}
	return w.counter
}
