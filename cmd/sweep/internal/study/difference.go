package study

import (
	"math"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/stats"
)

// A Term is one figure of one scenario's game in each deal.
type Term struct {
	Total   *Total
	Measure experiment.Measure
	// Side is whose score or win it is.
	Side int
	// Cell has the settings from which a metric's limits follow.
	Cell *experiment.Cell

	// These say it to the runner, and are set by [NewArm].
	kind  runner.TermKind
	index int
}

// An Arm is what one agent, or one line-up, makes of a deal: the mean of some terms, such as
// its score from each seat.
type Arm struct {
	Terms []Term
	// unit is what a term's number is divided by, to give the measure.
	unit float64
	// least and most enclose every term. They are infinite for a metric with no limits.
	least, most float64
	// forfeitFall and forfeitRise say how far a forfeited game's figure may be from its own.
	forfeitFall, forfeitRise float64
}

// NewArm takes terms whose measures are of one kind, and in one unit.
func NewArm(e *experiment.Experiment, terms ...Term) *Arm {
	arm := &Arm{unit: 1, least: math.Inf(1), most: math.Inf(-1)}
	for _, t := range terms {
		t.kind, t.index = termKind(e, t)
		arm.Terms = append(arm.Terms, t)
		least, most := summary.Limits(e, t.Cell, t.Measure)
		arm.least = min(arm.least, least)
		arm.most = max(arm.most, most)
	}
	measure := terms[0].Measure
	arm.forfeitFall, arm.forfeitRise = summary.ForfeitDoubt(e, measure)
	switch measure.Stat {
	case experiment.Score:
		arm.unit = tally.WinPoints
	case experiment.Mean:
		arm.unit = summary.Unit(e.Game.Metrics[measure.Index])
	}
	return arm
}

func termKind(e *experiment.Experiment, t Term) (kind runner.TermKind, index int) {
	switch m := t.Measure; {
	case m.Stat == experiment.Score:
		return runner.Points, t.Side
	case m.Stat == experiment.WinRate:
		return runner.Won, t.Side
	case m.Stat == experiment.Mean:
		return runner.Metric, m.Index
	case m.Index == e.CrashEnd():
		return runner.Ended, experiment.CrashEnd
	}
	return runner.Ended, t.Measure.Index
}

// limits returns what encloses every term. Games that were stored before a metric's limits
// were declared may have passed them, and then nothing is known to.
func (a *Arm) limits() (least, most float64) {
	for _, t := range a.Terms {
		if t.kind != runner.Metric || t.index >= len(t.Total.Tally.Metrics) {
			continue
		}
		seen := &t.Total.Tally.Metrics[t.index]
		if seen.N > 0 && (float64(seen.Min)/a.unit < a.least || float64(seen.Max)/a.unit > a.most) {
			return math.Inf(-1), math.Inf(1)
		}
	}
	return a.least, a.most
}

// A Difference gathers arm A less arm B, deal by deal, over the spans for which it is in a
// batch. With no B it gathers A alone. Both arms have as many terms.
type Difference struct {
	A, B *Arm
	// Deals counts those that were played. Signs is of those in which both arms have a figure.
	Deals int64
	Signs tally.Signs

	moments tally.Moments
	// unknown counts the other deals, less those in which a metric applies to neither arm.
	unknown int64
	// forfeitsA and forfeitsB count the deals that any side forfeited in each arm's games.
	// A deal of several games may be forfeited in part.
	forfeitsA, forfeitsB float64
}

// Evidence returns what the deals so far show of the mean difference.
func (d *Difference) Evidence() stats.Evidence {
	a := d.A
	evidence := stats.Evidence{
		Sample: d.moments.Sample(a.unit * float64(len(a.Terms))), Unknown: d.unknown,
		Fall: a.forfeitFall * d.forfeitsA, Rise: a.forfeitRise * d.forfeitsA,
	}
	evidence.Min, evidence.Max = a.limits()
	if b := d.B; b != nil {
		evidence.Fall += b.forfeitRise * d.forfeitsB
		evidence.Rise += b.forfeitFall * d.forfeitsB
		least, most := b.limits()
		evidence.Max = max(evidence.Max, most) - min(evidence.Min, least)
		evidence.Min = -evidence.Max
	}
	return evidence
}

// extend adds a request's deals to a difference.
func (r *request) extend(e *experiment.Experiment, d *Difference, played *runner.Totals) {
	pair := func(a, b *Arm) *runner.PairTotal { return &played.Pairs[r.pairOf[[2]*Arm{a, b}]] }
	var added *runner.PairTotal
	if d.B != nil && r.listed {
		added = pair(d.A, nil).Less(pair(d.B, nil))
	} else {
		added = pair(d.A, d.B)
	}
	d.Deals += added.Deals
	d.moments.Merge(added.Moments)
	d.Signs.Merge(added.Signs)
	d.unknown += added.Deals - added.N

	forfeitedA, crashedA := r.failures(e, d.A, played)
	forfeitedB, crashedB := r.failures(e, d.B, played)
	d.forfeitsA += float64(forfeitedA) / float64(len(d.A.Terms))
	d.forfeitsB += float64(forfeitedB) / float64(len(d.A.Terms))

	// A deal in which a metric is null for every arm favours none, and is left out. Each
	// forfeit or crash is taken to have fallen among those.
	failures := forfeitedA + crashedA + forfeitedB + crashedB
	switch {
	case played.Missing:
	case d.B == nil:
		d.unknown -= max(0, added.Deals-added.N-failures)
	case r.batch.KeepDeals:
		inEither := pair(d.A, nil).N + pair(d.B, nil).N - added.N
		d.unknown -= max(0, added.Deals-inEither-failures)
	}
}

// failures counts the games of an arm, which may be nil, that were forfeited and that crashed.
func (r *request) failures(e *experiment.Experiment, arm *Arm, played *runner.Totals) (forfeited, crashed int64) {
	if arm == nil {
		return 0, 0
	}
	for _, t := range arm.Terms {
		games := &played.Tallies[r.scenarioOf[t.Total]]
		forfeited += summary.Forfeits(e, games.Ends)
		crashed += games.Crashes.Games
	}
	return forfeited, crashed
}
