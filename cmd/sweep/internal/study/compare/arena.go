package compare

import (
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/runner"
)

// An arena plays the cells of one setting on the same deals, each scenario once a
// deal however many comparisons draw on it.
type arena struct {
	*Comparison
	seatings []*seating
	byKey    map[string]*seating
	deals    int64 // of the series that has gone furthest
	// patience is the deals that a metric needs before the values seen so far may
	// stand in for its limits.
	patience int64
}

func (c *Comparison) newArena(patience int64) *arena {
	return &arena{Comparison: c, byKey: map[string]*seating{}, patience: patience}
}

// A seating is a scenario, with all that it has played.
type seating struct {
	rotation
	listed bool               // whether it has a row in the summary
	limits []experiment.Range // by metric
	tally  tally.Tally
	stale  bool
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
	deals   int64         // that were played
	moments tally.Moments // of the deals in which its arms have a figure
	signs   tally.Signs
	// leftOut counts the other deals, less those to which the metric applies for
	// neither agent.
	leftOut int64
	// forfeitsA and forfeitsB count the deals that were forfeited in each arm's games,
	// by any side. A deal of several games may be forfeited in part.
	forfeitsA, forfeitsB float64
}

// seat returns the seating of one of a cell's rotations.
func (a *arena) seat(cell int, r rotation) *seating {
	s := a.byKey[r.scenario.Key]
	if s == nil {
		s = &seating{rotation: r, limits: a.Experiment.Limits(&a.Experiment.Cells[cell])}
		a.byKey[r.scenario.Key] = s
		a.seatings = append(a.seatings, s)
	}
	return s
}

// newArm measures whoever has some places, in each rotation of their cells. A metric
// that is named after a side is always the agent's own.
func (a *arena) newArm(places []place, measure experiment.Measure) *arm {
	e := a.Experiment
	owner, _ := a.owner(e, measure)
	out := &arm{measure: measure}
	for _, p := range places {
		for _, r := range a.rotationsOf[p.cell] {
			m := measure
			if owner >= 0 {
				m = moved(e, moved(e, m, exchanged(e, owner, p.side)), r.seatOf)
			}
			kind, index := termFor(e, m, r.seatOf[p.side])
			out.terms = append(out.terms, term{a.seat(p.cell, r), kind, index})
		}
	}
	return out
}

func termFor(e *experiment.Experiment, m experiment.Measure, seat int) (kind runner.TermKind, index int) {
	switch {
	case m.Stat == experiment.Score:
		return runner.Points, seat
	case m.Stat == experiment.WinRate:
		return runner.Won, seat
	case m.Stat == experiment.Mean:
		return runner.Metric, m.Index
	case m.Index == e.CrashEnd():
		return runner.Ended, experiment.CrashEnd
	}
	return runner.Ended, m.Index
}

// unit returns what a term's number is divided by, to give the measure.
func (a *arena) unit(m experiment.Measure) float64 {
	switch m.Stat {
	case experiment.Score:
		return tally.WinPoints
	case experiment.Mean:
		return summary.Unit(a.Experiment.Game.Metrics[m.Index])
	}
	return 1
}

// listedDeals is how far the store keeps each agent's figure in every deal, so that
// an agent who joins later is compared without the others playing again. Past that it
// keeps each pair's sums alone, so that it does not grow with games.
const listedDeals = 10_000

// play extends some series, and some seatings that may be in none of them, by a
// span. It returns the number of games that this took.
func (a *arena) play(job *runner.Job, span tally.Span, all []*series, extra []*seating) (games int64, missing bool, err error) {
	r := newRound(span)
	r.listed = span.Last <= listedDeals
	for _, s := range all {
		r.addSeries(s)
	}
	for _, s := range extra {
		r.addSeating(s)
	}
	r.totals, err = job.Play(&r.need)
	if err != nil {
		return 0, false, err
	}
	for i, s := range r.seatings {
		s.tally.Merge(&r.totals.Tallies[i])
		s.stale = s.stale || r.totals.Stale[i]
	}
	r.countFailures(a.Experiment)
	for _, s := range all {
		r.extend(s)
		a.deals = max(a.deals, s.deals)
	}
	return span.Len() * int64(len(r.seatings)), r.totals.Missing, nil
}

// forfeits counts the games of a tally that a bot forfeited.
func forfeits(e *experiment.Experiment, t *tally.Tally) (games int64) {
	for _, end := range e.ForfeitEnds() {
		if end < len(t.Ends) {
			games += t.Ends[end].Games
		}
	}
	return games
}

// metricRange returns the least and the greatest value of some arms' metric that have
// been seen, and its declared limits, which are Strict if all of their terms have some.
func (a *arena) metricRange(arms ...*arm) (seen, declared experiment.Range) {
	var values, limits []float64
	strict := true
	for _, x := range arms {
		unit := a.unit(x.measure)
		for _, t := range x.terms {
			if metrics := t.seating.tally.Metrics; t.index < len(metrics) && metrics[t.index].N > 0 {
				values = append(values, float64(metrics[t.index].Min)/unit, float64(metrics[t.index].Max)/unit)
			}
			limit := t.seating.limits[t.index]
			limits = append(limits, limit.Low, limit.High)
			strict = strict && limit.Strict
		}
	}
	if values != nil {
		seen = experiment.Range{Low: slices.Min(values), High: slices.Max(values)}
	}
	return seen, experiment.Range{Low: slices.Min(limits), High: slices.Max(limits), Strict: strict}
}
