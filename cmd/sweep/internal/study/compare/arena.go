package compare

import (
	"math"
	"slices"

	"sweep/cmd/sweep/internal/engine"
	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/runner"
	"sweep/cmd/sweep/internal/store"
	"sweep/cmd/sweep/internal/summary"
	"sweep/cmd/sweep/internal/tally"
	"sweep/stats"
)

// An arena plays the cells of one setting on the same deals, each matchup once a
// deal however many comparisons draw on it.
type arena struct {
	e       *experiment.Experiment
	options *Study
	seating map[string]*seating // by matchup key
}

func newArena(e *experiment.Experiment, options *Study) *arena {
	return &arena{e: e, options: options, seating: map[string]*seating{}}
}

// A seating is a matchup, with all that it has played.
type seating struct {
	matchup *engine.Matchup
	tally   tally.Tally
	stale   bool
}

// An arm is one agent's figure in a deal: the mean of its terms.
type arm struct {
	measure experiment.Measure
	terms   []term
}

type term struct {
	seating *seating
	kind    runner.TermKind
	index   int
}

// A series gathers arm a less arm b, over the deals for which it is asked for.
// With no b it gathers a alone.
type series struct {
	a, b    *arm
	moments tally.Moments
}

func (a *arena) seat(m *engine.Matchup) *seating {
	if a.seating[m.Key] == nil {
		a.seating[m.Key] = &seating{matchup: m}
	}
	return a.seating[m.Key]
}

// newArm measures whoever plays side in the cells. In a symmetric game each is
// also played with the seats exchanged, and a metric that is named after a side
// is always the agent's own.
func (a *arena) newArm(cells []int, side int, measure experiment.Measure) *arm {
	if owner, _ := a.e.Owner(measure); owner >= 0 && owner != side {
		measure = a.e.MirrorMeasure(measure)
	}
	out := &arm{measure: measure}
	add := func(m *engine.Matchup, side int, measure experiment.Measure) {
		t := term{seating: a.seat(m), kind: runner.Points, index: side}
		switch measure.Stat {
		case experiment.WinRate:
			t.kind = runner.Won
		case experiment.Ended:
			t.kind, t.index = runner.Ended, measure.Index
		case experiment.Mean:
			t.kind, t.index = runner.Metric, measure.Index
		}
		out.terms = append(out.terms, t)
	}
	for _, i := range cells {
		c := &a.e.Cells[i]
		add(a.e.Matchup(c), side, measure)
		if a.e.Game.Symmetric {
			add(a.e.Mirror(c), 1-side, a.e.MirrorMeasure(measure))
		}
	}
	return out
}

func (a *arena) unit(m experiment.Measure) float64 {
	switch m.Stat {
	case experiment.Score:
		return tally.WinPoints
	case experiment.Mean:
		return summary.Unit(a.e.Game.Metrics[m.Index])
	}
	return 1
}

// play extends some series, and some seatings that may be in none of them, by a
// span. It returns the number of games that this took.
func (a *arena) play(job *runner.Job, span store.Span, all []*series, extra []*seating) (games int64, missing bool, err error) {
	need := &runner.Need{Span: span}
	var seatings []*seating
	seatingIndex, armIndex := map[*seating]int{}, map[*arm]int{nil: runner.Alone}
	addSeating := func(s *seating) int {
		if _, ok := seatingIndex[s]; !ok {
			seatingIndex[s], seatings, need.Matchups = len(seatings), append(seatings, s), append(need.Matchups, s.matchup)
		}
		return seatingIndex[s]
	}
	addArm := func(x *arm) int {
		if _, ok := armIndex[x]; !ok {
			var terms runner.Arm
			for _, t := range x.terms {
				terms = append(terms, runner.Term{Matchup: addSeating(t.seating), Kind: t.kind, Index: t.index})
			}
			armIndex[x], need.Arms = len(need.Arms), append(need.Arms, terms)
		}
		return armIndex[x]
	}
	for _, s := range all {
		need.Pairs = append(need.Pairs, runner.Pair{A: addArm(s.a), B: addArm(s.b)})
	}
	for _, s := range extra {
		addSeating(s)
	}
	totals, err := job.Play(need)
	if err != nil {
		return 0, false, err
	}
	for i, s := range seatings {
		s.tally.Merge(&totals.Tallies[i])
		s.stale = s.stale || totals.Stale[i]
	}
	for i, s := range all {
		s.moments.Merge(totals.Pairs[i])
	}
	return span.Len() * int64(len(seatings)), totals.Missing, nil
}

func (a *arena) sample(s *series) stats.Sample {
	return s.moments.Sample(a.unit(s.a.measure) * float64(len(s.a.terms)))
}

// standing describes a series of one arm.
func (a *arena) standing(agent string, s *series) *Standing {
	sample, interval := a.sample(s), stats.ScoreInterval
	if s.a.measure.Stat == experiment.Mean {
		interval = stats.MeanInterval
	}
	return &Standing{Agent: agent, Games: sample.N, Interval: interval(sample, a.e.Confidence)}
}

// width returns the length of the span in which a series' differences lie. A
// metric has no declared limits, so the extremes seen so far stand in for them.
func (a *arena) width(s *series) float64 {
	const bounded = 2 // from -1 to 1
	if s.a.measure.Stat != experiment.Mean {
		return bounded
	}
	low, high := math.Inf(1), math.Inf(-1)
	for _, t := range slices.Concat(s.a.terms, s.b.terms) {
		if metrics := t.seating.tally.Metrics; t.index < len(metrics) && metrics[t.index].N > 0 {
			low, high = min(low, float64(metrics[t.index].Min)), max(high, float64(metrics[t.index].Max))
		}
	}
	if high <= low {
		return bounded // it may yet turn out to count something rare
	}
	return 2 * (high - low) / a.unit(s.a.measure)
}

// difference judges a series of two arms, with a chance of at most alpha of ever
// being wrong.
func (a *arena) difference(nameA, nameB string, s *series, alpha float64) *Difference {
	sample, width, options := a.sample(s), a.width(s), a.options
	d := &Difference{A: nameA, B: nameB, Games: sample.N, Interval: stats.Sequence(sample, width, alpha).Clip(-width/2, width/2)}
	if d.Verdict = a.oriented(d.Interval).Difference(options.Margin); sample.N == 0 {
		d.Verdict = stats.Undecided
	}
	return d
}

// estimateNeed says how many deals would settle d, if its estimate were the truth.
func (a *arena) estimateNeed(d *Difference, s *series, alpha float64) {
	if gap := math.Abs(d.Value); d.Verdict == stats.Undecided {
		d.Needed = stats.GamesToReach(a.sample(s), a.width(s), alpha, max(gap, a.options.Margin-gap))
	}
}

// oriented turns an interval so that more is better.
func (a *arena) oriented(in stats.Interval) stats.Interval {
	if a.options.LowerIsBetter {
		return in.Negated()
	}
	return in
}
