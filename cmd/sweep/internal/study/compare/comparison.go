package compare

import (
	"math"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
)

// A Comparison is the contests of an experiment.
type Comparison struct {
	Summary     *summary.Summary
	Contests    []*Contest // those that have played
	CrossTables []*CrossTable

	study      *Study
	experiment *experiment.Experiment
	best       bool        // --best
	own        *ownMeasure // nil unless the measure is the compared agent's own
	scale      words.Scale
	alpha      float64 // each pair's share of the error

	settings  []*setting
	rotations [][]study.Rotation // by cell
}

// A Contest is the agents of one side, at one setting, against one opponent.
// With --best it is against all opponents, on average.
type Contest struct {
	Setting  string // the swept grid values; empty if there are none
	Cell     int    // any cell at that setting
	Side     int
	Opponent string

	agents []string
	places [][]place // by agent; each has as many

	// The rest is filled in by its procedure.

	// Standings has the agents, best first.
	Standings []*Standing
	Pairs     []*Pair
	// Chosen is the pick of --best on the deals that chose it, once it has fresh ones too.
	Chosen *Standing

	proved []string // the agents that are proved to be what [Comparison.goal] says
	// result is a clause that says what was found, and support has sentences to follow it.
	result  string
	support []string
	drawn   []*Pair // in the order in which a figure shows them
	// unsettled has the pairs of which something that was asked is not known.
	unsettled []*Pair
}

// A place is a side in a cell.
type place struct{ cell, side int }

// A Standing is one agent's own figure in the compared measure. Its interval is that of a
// fixed sample; only those of pairs carry the guarantee.
type Standing struct {
	Agent  string
	Games  int64 // the deals in which it has a figure
	Figure stats.Interval
	// Fresh says that the deals are those of the final of --best.
	Fresh bool
	// Beside is the pair that is listed with it, which may be nil, and Remark the verdict.
	Beside *Pair
	Remark string
}

// A Pair is agent A's figure less agent B's, deal by deal.
type Pair struct {
	A, B string
	// Of the Deals that both played, Games counts those in which both have a figure, and
	// LeftOut those that the bounds must allow for. In the rest a metric applies to neither.
	Deals, Games, LeftOut int64
	Bounds                stats.Interval
	Verdict               stats.Verdict // on A
	// Lead is nil if the deals are not true pairs, or were stored without it.
	Lead *Lead
	// Needed is roughly how many deals would settle an undecided pair, or 0.
	Needed int64
	// Fresh says that the deals are those of the final of --best.
	Fresh bool

	// blocked says that forfeits, crashes or nulls would leave it unsettled if all further
	// deals went as these have, and hopeless that more deals are proved to be of no use.
	blocked, hopeless bool

	// These serve while it plays. a and b index the contest's agents, and figures has their own.
	a, b       int
	difference *study.Difference
	figures    []*study.Difference
	gate       *stats.Gate // nil without --check
}

// newPair takes the figure of each of the contest's agents.
func newPair(contest *Contest, figures []*study.Difference, a, b int) *Pair {
	return &Pair{
		A: contest.agents[a], B: contest.agents[b], Verdict: stats.Undecided, a: a, b: b,
		difference: &study.Difference{A: figures[a].A, B: figures[b].A}, figures: []*study.Difference{figures[a], figures[b]},
	}
}

// A Lead is the share of deals in which each agent did better than the other.
type Lead struct{ A, B float64 }

// known reports whether the pair has bounds. That takes a deal that gave a difference, and limits.
func (p *Pair) known() bool { return p.Games > 0 && !math.IsInf(p.Bounds.High, 1) }

// reversed returns the same pair, seen from B. Its verdict must not be [NotWorse].
func (p *Pair) reversed() *Pair {
	r := *p
	r.A, r.B = p.B, p.A
	r.a, r.b = p.b, p.a
	r.Bounds = p.Bounds.Negated()
	if p.Lead != nil {
		r.Lead = &Lead{A: p.Lead.B, B: p.Lead.A}
	}
	switch p.Verdict {
	case stats.Better:
		r.Verdict = stats.Worse
	case stats.Worse:
		r.Verdict = stats.Better
	}
	return &r
}

// indexes returns 0 to n − 1.
func indexes(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}
