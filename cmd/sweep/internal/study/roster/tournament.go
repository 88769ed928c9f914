package roster

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/stats"
)

// A Tournament is all the matchups of one setting, and what they show.
type Tournament struct {
	// Cell is one that has the setting's keys.
	Cell     *experiment.Cell
	Matchups []*Matchup

	// Pairs is like Matchups, and has the first name's score. With three or more sides it is empty.
	Pairs []*Result
	// Fields has each name's score against all the others alike, and Seats each side's.
	Fields, Seats []*Result
	// Goals has every result that has a Range. A goal on a measure holds in each matchup.
	Goals []*Result
	// Proof is that of the claim that all of the Goals hold.
	Proof stats.Proof

	results []*Result
	fair    float64 // the score of an equal share
}

// A Result is one figure: the plain average of something over some matchups.
type Result struct {
	Tournament *Tournament
	Matchups   []*Matchup
	// Goal is what [goals] calls it, and Subject says which it is: "fire v water", or "fire".
	Goal, Subject string
	Measure       experiment.Measure
	// Range is where it should lie, or nil.
	Range *stats.Claim

	// Bounds hold together with all the others, at every look, and whichever way forfeits and
	// crashes would have gone. Claims rest on them. Shown is what tables and figures give.
	Bounds, Shown stats.Interval
	Games         int64
	// Played says that each of its matchups has a figure.
	Played bool
	// Verdict is empty without a Range.
	Verdict stats.Verdict

	side int // whose Measure it is, unless that is the score of a name
	part func(*Matchup) stats.Evidence
	// aimedAt is the claim that its bounds are made to prove soonest, if any.
	aimedAt stats.Claim
	// pooled is from the last look at which its matchups had equally many deals.
	pooled stats.Evidence
	// provedAlone says that its own bounds, with no share of the error, lie in its Range.
	provedAlone bool
}

// NewTournament takes a matchup for each of the roster's tables. If the file has no goals, each
// matchup is to be fair, or each name's score where there are no pairs.
func NewTournament(e *experiment.Experiment, cell *experiment.Cell, matchups []*Matchup) *Tournament {
	t := &Tournament{Cell: cell, Matchups: matchups, fair: 1 / float64(max(2, e.Rivals(cell)))}
	if e.Roster == nil {
		t.Require(goal.For(e, cell))
		return t
	}
	r := *e.Roster
	if !r.HasGoals() && e.Goals == nil {
		fair := stats.Within(t.fair-e.Fair.Tolerance, t.fair+e.Fair.Tolerance)
		if len(r.Sides) == 2 {
			r.Matchup = &fair
		} else {
			r.Field = &fair
		}
	}
	for _, m := range matchups {
		if len(r.Sides) == 2 {
			pair := &Result{Goal: "matchup", Subject: title(&r, m), Measure: score, Range: pairRange(&r, m)}
			t.Pairs = append(t.Pairs, t.add(pair, []*Matchup{m}, func(m *Matchup) stats.Evidence { return m.Scores[0] }))
		}
	}
	for i, name := range r.Names {
		own := study.Filter(matchups, func(m *Matchup) bool { return !m.isMirror() && slices.Contains(m.Names, i) })
		field := &Result{Goal: "field", Subject: name, Measure: score, Range: r.Field}
		t.Fields = append(t.Fields, t.add(field, own, func(m *Matchup) stats.Evidence { return m.Scores[slices.Index(m.Names, i)] }))
	}
	for i, side := range r.Sides {
		seat := &Result{Subject: e.Game.Sides[side].Name, Measure: score}
		t.Seats = append(t.Seats, t.add(seat, matchups, func(m *Matchup) stats.Evidence { return m.Seats[i] }))
	}
	for i, g := range goal.Stated(e, e.Goals) {
		claim := stats.Within(g.Min, g.Max)
		for _, m := range matchups {
			measure := &Result{Goal: e.MeasureName(g.Measure), Subject: title(&r, m), Measure: g.Measure, Range: &claim, side: g.Side}
			t.add(measure, []*Matchup{m}, func(m *Matchup) stats.Evidence { return m.Measures[i] })
		}
	}
	return t
}

// Require adds goals to the tournament of a file that has no roster.
func (t *Tournament) Require(goals []goal.Goal) {
	for _, g := range goals {
		e, claim := t.Matchups[0].e, stats.Within(g.Min, g.Max)
		r := &Result{Goal: e.MeasureName(g.Measure), Measure: g.Measure, Range: &claim, side: g.Side, aimedAt: claim}
		if g.Measure == score || g.Measure == overview.WinRate {
			r.Subject = e.Game.Sides[g.Side].Name
		}
		t.add(r, t.Matchups, func(m *Matchup) stats.Evidence { return g.Evidence(e, m.together) })
	}
}

// Join returns a tournament that judges the results of several as one claim. It is not for a [View].
func Join(tournaments []*Tournament) *Tournament {
	all := &Tournament{Matchups: Matchups(tournaments)}
	for _, t := range tournaments {
		all.Fields = append(all.Fields, t.Fields...)
		all.Seats = append(all.Seats, t.Seats...)
		all.Goals = append(all.Goals, t.Goals...)
		all.results = append(all.results, t.results...)
	}
	return all
}

func (t *Tournament) add(r *Result, matchups []*Matchup, part func(*Matchup) stats.Evidence) *Result {
	r.Tournament = t
	r.Matchups = matchups
	r.part = part
	t.results = append(t.results, r)
	if r.Range != nil {
		t.Goals = append(t.Goals, r)
	}
	return r
}

// title names a matchup: "fire v water".
func title(r *experiment.Roster, m *Matchup) string {
	var names []string
	for _, name := range m.Names {
		names = append(names, r.Names[name])
	}
	return strings.Join(names, " v ")
}

func pairRange(r *experiment.Roster, m *Matchup) *stats.Claim {
	for _, g := range r.Pairs {
		if g.A == m.Names[0] && g.B == m.Names[1] {
			return &g.Range
		}
	}
	if m.isMirror() {
		return nil
	}
	return r.Matchup
}

// Judge bounds every result, and judges the goals. The chance that any bounds ever miss the
// truth is at most alpha, and so is the chance that the Proof is ever wrong.
//
// To prove all goals takes no share of alpha for each (an intersection-union test): the proof is
// wrong only if some goal fails, and then only if that one's own bounds miss. So a tournament
// can be proved while the bounds that hold together still reach outside a range.
func (t *Tournament) Judge(alpha float64) {
	// An average is bounded in one of two ways, and each has its share.
	share := alpha / float64(len(t.results)+len(t.Fields)+len(t.Seats))
	for _, r := range t.results {
		r.bound(share)
	}
	var proofs []stats.Proof
	for _, r := range t.Goals {
		r.Verdict = r.Bounds.Band(r.Range.Min, r.Range.Max)
		r.provedAlone = r.Played && r.pooled.Count() > 0 && r.boundAlone(alpha).Proves(*r.Range)
		proof := r.Range.Judge(r.Bounds)
		if r.provedAlone {
			proof = stats.Proved
		}
		proofs = append(proofs, proof)
	}
	t.Proof = stats.All(proofs...)
	for _, r := range t.Goals {
		if t.Proof == stats.Proved {
			r.Verdict = stats.Balanced
		}
	}
}

// bound pools the matchups if they have equally many deals. If not, a result with a goal keeps
// its last pool, which decided it, and any other takes the average of their bounds.
func (r *Result) bound(alpha float64) {
	parts := r.parts()
	if parts == nil { // as for a name that met no other, among imported games
		return
	}
	average := r.average()
	r.Played = average.N > 0
	isEven := !slices.ContainsFunc(parts, func(part stats.Evidence) bool { return part.Count() != parts[0].Count() })
	switch {
	case r.Measure.Stat == experiment.Percentile:
		r.pooled = parts[0]
		r.Bounds, r.Played = r.Matchups[0].boundPercentile(r.Measure, alpha)
		average.Mean = r.Bounds.Value
	case isEven:
		r.pooled = stats.Pool(parts...)
		r.Bounds = r.pooled.BoundFor(r.aimedAt, alpha)
	case r.Range != nil && r.pooled.Count() > 0:
		return
	default:
		r.Bounds = stats.Interval{}
		for _, part := range parts {
			bounds := part.Bound(alpha / float64(len(parts)))
			r.Bounds.Low += bounds.Low / float64(len(parts))
			r.Bounds.High += bounds.High / float64(len(parts))
		}
	}
	r.Bounds.Value = average.Mean
	r.Shown = r.Bounds
	r.Games = Games(r.Matchups)
}

// boundAlone gives a result with a goal all of the error.
func (r *Result) boundAlone(alpha float64) stats.Interval {
	if r.Measure.Stat != experiment.Percentile {
		return r.pooled.BoundFor(r.aimedAt, alpha)
	}
	in, _ := r.Matchups[0].boundPercentile(r.Measure, alpha)
	return in
}

func (r *Result) parts() (parts []stats.Evidence) {
	for _, m := range r.Matchups {
		parts = append(parts, r.part(m))
	}
	return parts
}

func (r *Result) average() stats.Sample {
	var samples []stats.Sample
	for _, m := range r.Matchups {
		samples = append(samples, r.part(m).Sample)
	}
	return stats.Average(samples...)
}

// Sample describes the figure, for a search. It needs no judging, and proves nothing.
func (r *Result) Sample() stats.Sample {
	if r.Measure.Stat == experiment.Percentile {
		return r.Matchups[0].together.Sample(r.Measure)
	}
	return r.average()
}

// Estimate is [Tournament.Judge] for games whose number was fixed beforehand. It shows each
// score with an interval that holds on its own, as summary.csv does.
func (t *Tournament) Estimate(confidence, alpha float64) {
	t.Judge(alpha)
	for _, r := range slices.Concat(t.Pairs, t.Fields, t.Seats) {
		if r.Played {
			r.Shown = stats.ScoreInterval(r.average(), confidence)
		}
	}
}

// SeatScore pools the score of one of the roster's sides. The matchups must have equally many deals.
func (t *Tournament) SeatScore(seat int) stats.Evidence { return stats.Pool(t.Seats[seat].parts()...) }

// Side is 1 if a score is proved above an equal share, −1 if it is proved below, and otherwise 0.
func (r *Result) Side() int {
	switch {
	case r.Bounds.Proves(stats.Above(r.Tournament.fair)):
		return 1
	case r.Bounds.Proves(stats.Below(r.Tournament.fair)):
		return -1
	}
	return 0
}

// lead is how far a score is above an equal share.
func (r *Result) lead() float64 { return r.Shown.Value - r.Tournament.fair }

func byLead(a, b *Result) int { return cmp.Compare(a.lead(), b.lead()) }

func byDistance(a, b *Result) int { return cmp.Compare(math.Abs(a.lead()), math.Abs(b.lead())) }

// Aim words the Range: "from 45% to 55%".
func (r *Result) Aim() string { return r.AsGoal().Range() }

// AgainstAim words a goal's figure beside its range, as a clause.
func (r *Result) AgainstAim() string {
	return fmt.Sprintf("%s is at %s, and the goal for %s is %s", r.Subject, r.Text(words.Scale.Full), r.Goal, r.Aim())
}

// Strain says how far a result is from its Range: it is 1 at a limit, and more outside.
func (r *Result) Strain() float64 {
	if !r.Played {
		return math.Inf(1)
	}
	return r.AsGoal().Strain(r.Shown.Value)
}

// AsGoal needs a Range.
func (r *Result) AsGoal() goal.Goal {
	return goal.Goal{Subject: goal.Subject{Measure: r.Measure, Side: r.side}, Min: r.Range.Min, Max: r.Range.Max}
}

// Worst returns one of the Goals that is missed, or else one that is undecided: the furthest off.
func (t *Tournament) Worst() *Result { return slices.MaxFunc(t.Goals, worse) }

// NearerToGoals puts the proved first, then the open, and then goes by each one's worst goal.
func NearerToGoals(a, b *Tournament) int {
	return cmp.Or(a.Proof.Doubt()-b.Proof.Doubt(), cmp.Compare(a.Worst().Strain(), b.Worst().Strain()))
}

func worse(a, b *Result) int {
	return cmp.Or(a.Verdict.Doubt()-b.Verdict.Doubt(), cmp.Compare(a.Strain(), b.Strain()))
}

// ranking returns the indexes of the names, the strongest first.
func (t *Tournament) ranking() []int {
	order := make([]int, len(t.Fields))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return byLead(t.Fields[b], t.Fields[a]) })
	return order
}

// against returns each name's score against each other one. It is NaN where there is none.
func (t *Tournament) against() [][]stats.Interval {
	scores := make([][]stats.Interval, len(t.Fields))
	for a := range scores {
		scores[a] = slices.Repeat([]stats.Interval{{Value: math.NaN()}}, len(scores))
	}
	for _, pair := range t.Pairs {
		if m := pair.Matchups[0]; pair.Played && !m.isMirror() {
			scores[m.Names[0]][m.Names[1]] = pair.Shown
			scores[m.Names[1]][m.Names[0]] = rivalScore(pair.Shown)
		}
	}
	return scores
}

func rivalScore(in stats.Interval) stats.Interval {
	return stats.Interval{Value: 1 - in.Value, Low: 1 - in.High, High: 1 - in.Low}
}
