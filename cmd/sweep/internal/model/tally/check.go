package tally

import (
	"errors"
	"math/big"
	"slices"

	"sweep/sim"
)

// Check returns an error unless a tally, which may be nil, could be that of a block of
// games. Ends is the number of ways in which those can end. It is for tallies from other
// machines, since whatever is stored is believed by every later run.
func (t *Tally) Check(span Span, info *sim.Info, ends int) error {
	switch {
	case t == nil || t.Games != span.Len() || t.Teams != TeamsOf(info):
		return errors.New("a tally is of other games")
	case len(t.Ends) > ends || len(t.Metrics) != len(info.Metrics) || len(t.WonAt) > len(info.Sides),
		len(t.WonBy) > ends*len(info.Sides):
		return errors.New("a tally has other ends, metrics or sides")
	case !t.Crashes.fit(span) || !t.Deals.fit(span) || !t.resultsFit(span, len(info.Sides)),
		slices.ContainsFunc(t.Metrics, func(m Metric) bool { return !m.fits(span) }),
		slices.ContainsFunc(t.WonBy, func(wins int64) bool { return !isCount(wins, t.Games) }),
		slices.ContainsFunc(t.WonAt, func(h Histogram) bool { return !isCount(h.count(), t.Games) }):
		return errors.New("a tally does not add up")
	case t.Story != nil && !t.Story.fits(span, info):
		return errors.New("its facts and events do not fit")
	}
	return nil
}

// isCount reports whether n is from 0 to most.
func isCount[T int | int64](n, most T) bool { return n >= 0 && n <= most }

// resultsFit reports whether each game that finished has one set of winners and one end.
func (t *Tally) resultsFit(span Span, sides int) bool {
	var won, ended int64
	for set, games := range t.Winners {
		won += games
		if int(set) >= 1<<sides || !isCount(games, t.Games) {
			return false
		}
	}
	for _, end := range t.Ends {
		ended += end.Games
		if !isCount(end.Games, t.Games) || end.Games > 0 && !span.Has(end.First) {
			return false
		}
	}
	return won == t.Finished() && ended == t.Finished()
}

func (c *Crashes) fit(span Span) bool {
	return isCount(c.Games, span.Len()) && int64(len(c.Numbers)) == min(c.Games, MaxCrashNumbers) &&
		slices.IsSorted(c.Numbers) && !slices.ContainsFunc(c.Numbers, func(game int64) bool { return !span.Has(game) })
}

func (m *Metric) fits(span Span) bool {
	extremesFit := -MaxValue <= m.Min && m.Min <= m.Max && m.Max <= MaxValue
	gamesFit := (m.MinGame == 0 || span.Has(m.MinGame)) && (m.MaxGame == 0 || span.Has(m.MaxGame))
	return extremesFit && gamesFit && m.Moments.fit(span.Len()) && m.Histogram.count() == m.N
}

// fit reports whether the moments could be of at most that many values.
func (m Moments) fit(most int64) bool {
	if m.N == 0 {
		isZero := func(sum *big.Int) bool { return sum == nil || sum.Sign() == 0 }
		return isZero(m.Sum) && isZero(m.Squares)
	}
	fitsSums := func(sum *big.Int) bool { return sum != nil && sum.BitLen() <= 128 }
	return isCount(m.N, most) && fitsSums(m.Sum) && fitsSums(m.Squares) && m.Squares.Sign() >= 0
}

// count returns the number of values, or -1 if no block could have them.
func (h Histogram) count() (n int64) {
	for bin := range h.Bins() {
		n += bin.Games
		if !isCount(bin.Games, MaxCount) {
			return -1
		}
	}
	return n
}

// Fits reports whether p could be of a block with that many deals.
func (p *Paired) Fits(deals int64) bool {
	signsFit := p.Signs.Count() == 0 || p.Signs.Count() == p.N
	return signsFit && p.Moments.fit(deals) && (p.List == nil || p.List.Holds(deals))
}

func (s *Story) fits(span Span, info *sim.Info) bool {
	if len(s.Facts) != len(info.Facts) || len(s.Events) != len(info.Events) {
		return false
	}
	for _, fact := range append([]Fact{s.Deals}, s.Facts...) {
		for _, results := range fact.Values {
			if len(results) == 0 || !results.fitAmong(s.Games, span) {
				return false
			}
		}
	}
	for _, event := range s.Events {
		if !event.Turns.fitUpTo(sim.MaxTurn) || !event.Squares.fitUpTo(Square(s.Rows, 0)-1) {
			return false
		}
	}
	boardFits := isCount(s.Rows, sim.MaxBoard) && isCount(s.Cols, sim.MaxBoard)
	return boardFits && s.Games.Count() <= span.Len() && s.Games.fitAmong(s.Games, span)
}

// fitAmong reports whether some results could be among all of a span's.
func (r Results) fitAmong(all Results, span Span) bool {
	for set, result := range r {
		if result.Games < 1 || result.Games > min(all[set].Games, span.Len()) || !span.Has(result.First) {
			return false
		}
	}
	return true
}

func (c Counts) fitUpTo(last int) bool {
	for key, n := range c.All() {
		if !isCount(key, last) || n < 1 {
			return false
		}
	}
	return true
}
