package compare

import (
	"slices"

	"sweep/cmd/sweep/internal/model/summary"
	"sweep/stats"
)

// A Comparison is the contests of an experiment.
type Comparison struct {
	*Study
	*summary.Summary
	Contests    []*Contest
	CrossTables []*CrossTable
	// Rotated says that each deal was played from every seat, and counts once.
	Rotated bool
	Best    bool // --best

	stages      []*stage
	rotationsOf [][]rotation // by cell
	pairs       int          // the most differences that there can be
	alpha       float64      // each one's part of the error
}

// A Contest is the agents of one side, at one setting, against one opponent.
// With --best it is against all opponents, on average.
type Contest struct {
	Setting  string // the swept grid values; empty if there are none
	Cell     int    // any cell at that setting
	Side     int
	Opponent string
	// Standings has the agents, best first.
	Standings   []*Standing
	Differences []*Difference
	// Final is set by --best: the winner, on deals that did not choose it.
	Final *Standing
}

// A Standing is one agent's own figure in the compared measure. Its interval is
// that of a fixed sample; only those of differences carry the guarantee.
type Standing struct {
	Agent string
	Games int64 // the deals in which it has a figure
	stats.Interval
	// Under --best, a rival is Dropped once another agent is proved better, and is a
	// Threat while it could be better than the leader by more than the margin.
	Dropped, Threat bool
}

// A Difference is agent A's figure less agent B's, deal by deal. Its bounds hold
// for all pairs and looks at once.
type Difference struct {
	A, B string
	// Of the Deals that both played, Games counts those in which both have a figure, and
	// LeftOut those that the bounds must allow for.
	Deals, Games, LeftOut int64
	stats.Interval
	Verdict stats.Verdict // on A
	// Lead is nil if the deals are not true pairs, or were stored without it.
	Lead *Lead
	// Needed is roughly how many deals would settle an undecided pair, or 0.
	Needed int64
	// Fresh marks the deals on which --best measured its winner again.
	Fresh bool
	// Assumed says that the values seen so far stand in for the metric's limits, and
	// TooSoon that there are too few of them for any verdict.
	Assumed, TooSoon bool
	// OnForfeits says that A passes --check only if forfeited games are let stand.
	OnForfeits bool

	mayOutgrowForfeits bool
}

// A Lead is the share of deals in which each agent did better than the other.
type Lead struct{ A, B float64 }

// A CrossTable has the first side's score for every pairing at one setting of a
// game of two sides.
type CrossTable struct {
	Setting       string
	Cell          int          // any cell at that setting
	Rows, Columns []string     // the agents of the first side, and of the second
	Scores        [][]Standing // by row, then column
	// RowMix and ColumnMix are an equilibrium of the estimated scores, and Value
	// the first side's score under it.
	RowMix, ColumnMix []float64
	Value             float64
}

// Differences returns those of all contests.
func (c *Comparison) Differences() []*Difference { return differencesOf(c.Contests) }

func differencesOf(contests []*Contest) (all []*Difference) {
	for _, contest := range contests {
		all = append(all, contest.Differences...)
	}
	return all
}

// known reports whether any deal gave a difference.
func (d *Difference) known() bool { return d.Games > 0 }

// reversed returns the same comparison, seen from B.
func (d *Difference) reversed() *Difference {
	r := *d
	r.A, r.B = d.B, d.A
	r.Interval = d.Negated()
	r.Lead = d.Lead.reversed()
	switch d.Verdict {
	case stats.Better:
		r.Verdict = stats.Worse
	case stats.Worse:
		r.Verdict = stats.Better
	case NotWorse:
		r.Verdict = stats.Undecided
	}
	return &r
}

func (l *Lead) reversed() *Lead {
	if l == nil {
		return nil
	}
	return &Lead{A: l.B, B: l.A}
}

// Between returns the difference of agent a from agent b on the deals of the
// contest proper, or nil if they were not compared.
func (c *Contest) Between(a, b string) *Difference {
	for _, d := range c.Differences {
		switch {
		case d.Fresh:
		case d.A == a && d.B == b:
			return d
		case d.A == b && d.B == a:
			return d.reversed()
		}
	}
	return nil
}

// fresh returns the differences of the final of --best, the runner-up's first.
func (c *Contest) fresh() []*Difference {
	return slices.DeleteFunc(slices.Clone(c.Differences), func(d *Difference) bool { return !d.Fresh })
}

func countFunc[T any](items []T, counts func(T) bool) (n int) {
	for _, item := range items {
		if counts(item) {
			n++
		}
	}
	return n
}
