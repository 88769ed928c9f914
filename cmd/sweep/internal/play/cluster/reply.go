package cluster

import (
	"errors"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/sim"
)

// checkReply makes sure that r answers b and adds up, since whatever is stored
// is believed by every later run. It cannot tell that the games were played.
func checkReply(host *engine.Host, b *runner.Block, r *reply) error {
	if e := r.Error; e != nil {
		asked := slices.ContainsFunc(b.Scenarios, func(m *experiment.Scenario) bool { return m != nil && m.Key == e.Key })
		if !asked || !b.Has(e.Game) {
			return errors.New("it reports a fault in another game")
		}
	}
	out := r.Outcome
	switch {
	case out == nil:
		return nil
	case out.After != b.After || !b.Has(out.Last):
		return fmt.Errorf("it has games %d to %d", out.After+1, out.Last)
	case len(out.Tallies) != len(b.Scenarios) || len(out.Retry) != len(b.Scenarios) ||
		len(out.Prints) != len(b.Scenarios) || len(out.Pairs) != len(b.Pairs):
		return errors.New("it has other scenarios or pairs")
	case out.Elapsed < 0 || !b.PerGame && out.Games != nil:
		return errors.New("it has what was not asked for")
	}
	for i, pair := range out.Pairs {
		if !pair.Fits(out.Len()) || b.Pairs[i].List != (pair.List != nil) {
			return errors.New("a pair's sums do not add up")
		}
	}
	for i, m := range b.Scenarios {
		if m == nil {
			continue
		}
		if err := checkScenario(host, b, out, i); err != nil {
			return err
		}
	}
	return nil
}

// checkScenario checks what an outcome has of the block's ith scenario.
func checkScenario(host *engine.Host, b *runner.Block, out *runner.Outcome, i int) error {
	m, t := b.Scenarios[i], out.Tallies[i]
	info, err := host.Info(m)
	if err != nil {
		return err
	}
	ends := len(info.Ends)
	if len(m.Commands()) > 0 {
		ends += len(experiment.Forfeits)
	}
	if err := t.Check(out.Span, info, ends); err != nil {
		return err
	}
	switch {
	case out.Prints[i].Games() > runner.PrintedGames, t.Crashes.Games > 0 && !m.CountCrashes:
		return errors.New("it has what was not asked for")
	case m.Explain != (t.Story != nil), m.Explain && !eventsFit(out, info):
		return errors.New("its facts and events do not fit")
	case b.PerGame && !m.Explain && !gamesFit(out, info, ends):
		return errors.New("its list of games does not fit")
	}
	return nil
}

// gamesFit checks the list of a scenario's games.
func gamesFit(out *runner.Outcome, info *sim.Info, ends int) bool {
	width := 2 + len(info.Metrics)
	if int64(len(out.Games)) != out.Len()*int64(width) {
		return false
	}
	var crashed int64
	for game := range slices.Chunk(out.Games, width) {
		winners, end := game[0], game[1]
		if end == experiment.CrashEnd {
			crashed++
		} else if min(winners, end) < 0 || winners >= 1<<len(info.Sides) || end >= int64(ends) {
			return false
		}
	}
	return crashed == out.Tallies[0].Crashes.Games
}

// eventsFit checks the list of an explained scenario's events.
func eventsFit(out *runner.Outcome, info *sim.Info) bool {
	if len(out.Games)%runner.EventWidth != 0 {
		return false
	}
	var story sim.Story
	for game, event := range runner.Events(out.Games) {
		story.Events = append(story.Events[:0], event)
		if !out.Has(game) || story.Check(info) != nil {
			return false
		}
	}
	return true
}
