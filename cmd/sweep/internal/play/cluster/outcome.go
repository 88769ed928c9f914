package cluster

import (
	"errors"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/sim"
)

// checkReply makes sure that r answers b and adds up, since whatever is stored
// is believed by every later run. It cannot tell that the games were played.
func checkReply(host *engine.Host, b *runner.Block, r *reply) error {
	if e := r.Error; e != nil {
		asked := slices.ContainsFunc(b.Scenarios, func(m *experiment.Scenario) bool { return m != nil && m.Key == e.Key })
		if !asked || !within(e.Game, b.Span) {
			return errors.New("it reports a fault in another game")
		}
	}
	out := r.Outcome
	switch {
	case out == nil:
		return nil
	case out.After != b.After || !within(out.Last, b.Span):
		return fmt.Errorf("it has games %d to %d", out.After+1, out.Last)
	case len(out.Tallies) != len(b.Scenarios) || len(out.Retry) != len(b.Scenarios) || len(out.Prints) != len(b.Scenarios) || len(out.Pairs) != len(b.Pairs):
		return errors.New("it has other scenarios or pairs")
	case out.Elapsed < 0 || !b.PerGame && out.Games != nil:
		return errors.New("it has what was not asked for")
	case !pairsFit(b, out):
		return errors.New("a pair's sums do not add up")
	}
	for i, m := range b.Scenarios {
		if m == nil {
			continue
		}
		info, err := host.Info(m)
		if err != nil {
			return err
		}
		ends := len(info.Ends)
		if len(m.Commands()) > 0 {
			ends += len(experiment.Forfeits)
		}
		if out.Prints[i].Games() > runner.PrintedGames || !tallyFits(out.Tallies[i], out.Span, info, ends) || !crashesFit(out.Tallies[i], out.Span, m) {
			return errors.New("a tally does not add up")
		}
		if !storyFits(out.Tallies[i].Story, out.Span, m, info) || m.Explain && !eventsFit(out, info) {
			return errors.New("its facts and events do not fit")
		}
		if b.PerGame && !m.Explain && !gamesFit(out, info, ends) {
			return errors.New("its list of games does not fit")
		}
	}
	return nil
}

func within(game int64, span tally.Span) bool { return game > span.After && game <= span.Last }

func pairsFit(b *runner.Block, out *runner.Outcome) bool {
	for i, got := range out.Pairs {
		if !plausible(got.Moments, out.Len()) || got.Signs.Count() != 0 && got.Signs.Count() != got.N {
			return false
		}
		if b.Pairs[i].List != (got.List != nil) || got.List != nil && !got.List.Holds(out.Len()) {
			return false
		}
	}
	return true
}

// plausible reports whether m could describe at most n values.
func plausible(m tally.Moments, n int64) bool {
	return m.N == 0 && (m.Sum == nil || m.Sum.Sign() == 0) && (m.Squares == nil || m.Squares.Sign() == 0) ||
		m.N > 0 && m.N <= n && m.Sum != nil && m.Squares != nil && m.Sum.BitLen() <= 128 && m.Squares.BitLen() <= 128 && m.Squares.Sign() >= 0
}

func tallyFits(t *tally.Tally, span tally.Span, info *sim.Info, ends int) bool {
	if t == nil || t.Games != span.Len() || len(t.Ends) > ends || len(t.Metrics) != len(info.Metrics) || len(t.WonAt) > len(info.Sides) {
		return false
	}
	if t.Teams != tally.TeamsOf(info) {
		return false
	}
	var won, ended int64
	for set, n := range t.Winners {
		won += n
		if int(set) >= 1<<len(info.Sides) || outside(n, t.Games+1) {
			return false
		}
	}
	for _, end := range t.Ends {
		ended += end.Games
		if outside(end.Games, t.Games+1) || end.Games > 0 && !within(end.First, span) {
			return false
		}
	}
	for _, m := range t.Metrics {
		if !plausible(m.Moments, t.Games) || binned(m.Histogram) != m.N || m.Min > m.Max || m.Min < -tally.MaxValue || m.Max > tally.MaxValue ||
			m.MinGame != 0 && !within(m.MinGame, span) || m.MaxGame != 0 && !within(m.MaxGame, span) {
			return false
		}
	}
	return won == t.Finished() && ended == t.Finished() && !slices.ContainsFunc(t.WonAt, func(h tally.Histogram) bool { return outside(binned(h), t.Games+1) })
}

func crashesFit(t *tally.Tally, span tally.Span, m *experiment.Scenario) bool {
	crashes := t.Crashes
	if outside(crashes.Games, t.Games+1) || crashes.Games > 0 && !m.CountCrashes {
		return false
	}
	if int64(len(crashes.Numbers)) != min(crashes.Games, tally.MaxCrashNumbers) || !slices.IsSorted(crashes.Numbers) {
		return false
	}
	return !slices.ContainsFunc(crashes.Numbers, func(game int64) bool { return !within(game, span) })
}

// binned returns the number of values in h, or -1 if no block could have them.
func binned(h tally.Histogram) (n int64) {
	for bin := range h.Bins() {
		n += bin.Games
		if outside(bin.Games, tally.MaxCount+1) {
			return -1
		}
	}
	return n
}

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
		} else if outside(winners, 1<<len(info.Sides)) || outside(end, int64(ends)) {
			return false
		}
	}
	return crashed == out.Tallies[0].Crashes.Games
}
