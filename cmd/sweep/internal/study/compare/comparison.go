package compare

import (
	"sweep/cmd/sweep/internal/summary"
	"sweep/stats"
)

// A Comparison is the contests of an experiment.
type Comparison struct {
	*Study
	*summary.Summary
	Contests    []*Contest
	CrossTables []*CrossTable
	// BothSeats says that each deal was played from both seats, and counts once.
	BothSeats bool
	Best      bool // --best

	stages []*stage
	alpha  float64 // each difference's part of the error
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
	Games int64
	stats.Interval
	Dropped bool // by --best
}

// A Difference is agent A's figure less agent B's, deal by deal. Its bounds hold
// for all pairs and looks at once.
type Difference struct {
	A, B  string
	Games int64
	stats.Interval
	Verdict stats.Verdict // on A
	// Needed is roughly how many deals would settle an undecided pair, or 0.
	Needed int64
	// Fresh marks the deals on which --best measured its winner again.
	Fresh bool
}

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
func (c *Comparison) Differences() (all []*Difference) {
	for _, contest := range c.Contests {
		all = append(all, contest.Differences...)
	}
	return all
}

// reversed returns the same comparison, seen from B.
func (d *Difference) reversed() *Difference {
	r := *d
	r.A, r.B, r.Interval = d.B, d.A, d.Negated()
	switch d.Verdict {
	case stats.Better:
		r.Verdict = stats.Worse
	case stats.Worse:
		r.Verdict = stats.Better
	}
	return &r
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
