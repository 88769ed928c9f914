package patch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/roster"
	"sweep/stats"
	search "sweep/stats/patch"
)

// errorShares has each check's part of the chance of error, so there are no more checks than
// these. The first is of the sheets as they are.
var errorShares = [...]float64{0.2, 0.55, 0.15, 0.1}

// checkDeals returns the deals of a check. No trial reaches them, and no other check, since which
// patch it is given depends on those before. All have numbers that fit in 31 bits.
func checkDeals(index int) tally.Span {
	const each = maxBudget / 4
	after := int64(searchDeals + maxBudget/5 + index*each)
	return tally.Span{After: after, Last: after + each}
}

// thoroughDeals is how many are worth playing for the other goals' verdicts, once one is missed.
const thoroughDeals = 10_000

// A check is one patch in every matchup, on deals of its own.
type check struct {
	patch   search.Patch
	results []result // like the brief's goals
	proof   stats.Proof
	games   int64
	// quit says that it failed in time for the search to pick again.
	quit bool

	tournaments []*roster.Tournament // for each case, if there is a roster
	rows        *summary.Summary
	// samples is for the search, whose budget they do not count against.
	samples []search.Result
}

// A result is what a check shows of one goal.
type result struct {
	*aim
	estimate goal.Estimate
	verdict  stats.Verdict
}

// check plays a patch until it is decided, or would take more than the most games. If it may quit,
// it also stops once a proof is out of reach.
func (r *run) check(ctx context.Context, patch search.Patch, most int64, mayQuit bool) (*check, error) {
	e, index := r.games.Experiment, len(r.checks)
	r.games.Status("checking a patch of "+words.Plural(len(patch), "change"), 0)
	c := &check{patch: patch}
	mayQuitNow := func() bool { return mayQuit && r.left()-c.games >= r.share(12) }
	p := roster.Proving{Deals: checkDeals(index), Alpha: (1 - e.Confidence) * errorShares[index], Thorough: thoroughDeals}
	p.Stop = func(games int64) bool {
		c.readTournaments(r.brief)
		c.quit = mayQuitNow() && (c.proof == stats.Disproved || !c.mayBeDecided(most-c.games))
		return c.quit || c.games+games > most || !r.study.Lenient && c.hasCrashes()
	}
	// The first look is the largest that a fifth of the games pay for, and is enough to show a figure.
	each := most / int64(len(e.Cells))
	for stats.NextLook(p.First) <= min(each/5, max(1000, 5000/int64(len(e.Cells)))) {
		p.First = stats.NextLook(p.First)
	}
	if each < stats.NextLook(0) {
		p.Deals.Last = p.Deals.After + max(1, each)
	}

	prove := r.proveCells
	if e.Roster != nil {
		prove = r.proveRoster
	}
	if err := prove(ctx, c, p); err != nil {
		return nil, err
	}
	crashed, err := r.lookForCrashes(c)
	if err != nil {
		return nil, err
	}
	c.quit = c.quit || mayQuitNow() && (c.proof == stats.Disproved || crashed)
	r.spent += c.games
	r.checks = append(r.checks, c)
	return c, nil
}

// mayBeDecided guesses whether some more games could prove every goal, with luck, or whether
// the next few looks will disprove one.
func (c *check) mayBeDecided(games int64) bool {
	provable := true
	for _, r := range c.results {
		in := r.estimate
		if r.verdict == stats.Balanced || in.Absent || in.Unbounded {
			continue
		}
		sd := (in.High - in.Low) / 9 // the bounds are about 4.5 standard errors away, and a proof needs 3.5
		room := min(in.Value-r.Min, r.Max-in.Value)
		if room < -3*sd {
			return true
		}
		room += 2 * sd
		provable = provable && room > 0 && float64(in.Games)*(math.Pow(3.5*sd/room, 2)-1) <= float64(games)
	}
	return provable
}

// hasCrashes is for a check that is under way. Only a crash leaves a score unknown.
func (c *check) hasCrashes() bool {
	if c.tournaments == nil {
		return c.rows.Count(func(row *summary.Row) bool { return row.Crashes.Games > 0 }) > 0
	}
	return slices.ContainsFunc(roster.Matchups(c.tournaments), func(m *roster.Matchup) bool { return m.Scores[0].Unknown > 0 })
}

// lookForCrashes withholds the proof from a patch at which the game crashed, unless the file
// allows that. It fails if the sheets crash as they are.
func (r *run) lookForCrashes(c *check) (crashed bool, err error) {
	i := slices.IndexFunc(c.rows.Rows, func(row *summary.Row) bool { return row.Crashes.Games > 0 })
	if i < 0 || r.study.Lenient {
		return false, nil
	}
	row := c.rows.Rows[i]
	if len(r.checks) == 0 {
		return true, study.Failed(row.Cell.Identity, row.Crashes.Numbers[0], row.Crashes.Cause+withNoChange)
	}
	r.fail(failure{c.rows.Experiment.Setting(row.Cell), row.Crashes.Cause, row.Crashes.Numbers[0]})
	c.proof = stats.All(c.proof, stats.Open)
	c.samples = []search.Result{{Trial: search.Trial{Patch: c.patch}}}
	return true, nil
}

func (r *run) proveRoster(ctx context.Context, c *check, p roster.Proving) error {
	b := r.brief
	for at, listed := range b.cases {
		t, err := roster.InventAll(r.games, b.setting(at, c.patch), listed)
		if err != nil {
			return b.refused(c.patch, err)
		}
		c.tournaments = append(c.tournaments, t)
	}
	p.Alpha /= float64(len(b.cases))
	if err := r.whole(roster.Prove(ctx, r.games, c.tournaments, p)); err != nil {
		return err
	}
	c.readTournaments(b)
	c.rows = roster.Summarise(roster.Gather(r.games, c.tournaments...), c.tournaments)
	c.sample(b, func(at matchup, of measure) stats.Sample {
		m, deals := c.tournaments[at.at].Matchups[at.table], stats.Sample{}
		if of.place != noPlace {
			deals = m.Scores[of.place].Sample
		} else {
			deals = m.Measures[slices.IndexFunc(b.experiment.Goals, func(g experiment.Goal) bool { return g.Measure == of.Measure })].Sample
		}
		return of.sample(deals, len(experiment.Seatings(m.Names)), func(seating int) *summary.Row { return c.rows.Row(m.Cell + seating) })
	})
	return nil
}

// readTournaments does nothing without a roster.
func (c *check) readTournaments(b *brief) {
	if c.tournaments == nil {
		return
	}
	c.results, c.games = nil, 0
	var proofs []stats.Proof
	for _, t := range c.tournaments {
		proofs = append(proofs, t.Proof)
		for _, r := range t.Goals {
			estimate := goal.Estimate{Interval: r.Shown, Games: r.Games, Absent: math.IsInf(r.Strain(), 1), Unbounded: math.IsInf(r.Shown.Radius(), 0)}
			c.results = append(c.results, result{&b.goals[len(c.results)], estimate, r.Verdict})
		}
	}
	for _, m := range roster.Matchups(c.tournaments) {
		c.games += m.Games
	}
	c.proof = stats.All(proofs...)
}

// proveCells is [roster.Prove] for a file with no roster.
func (r *run) proveCells(ctx context.Context, c *check, p roster.Proving) error {
	b := r.brief
	var cells []*experiment.Invented
	var totals []*study.Total
	var due []int
	for at := range b.cases {
		cell, err := r.games.Invent(b.setting(at, c.patch))
		if err == nil && cell.Refusal != "" {
			err = b.refused(c.patch, errors.New(cell.Refusal))
		}
		if err != nil {
			return err
		}
		cells = append(cells, cell)
		totals = append(totals, &study.Total{Scenario: r.games.Scenario(cell)})
		due = append(due, at)
	}
	e := b.experiment.WithCells(cells)
	for deals := int64(0); len(due) > 0 && deals < p.Deals.Len(); {
		look := min(p.Deals.Len(), max(p.First, stats.NextLook(deals)))
		span := tally.Span{After: p.Deals.After + deals, Last: p.Deals.After + look}
		games := span.Len() * int64(len(due))
		if deals > 0 && p.Stop(games) {
			break
		}
		err := r.games.Run(ctx, len(due), nil, func(task *study.Task, i int) error {
			_, err := task.Play(&study.Batch{Totals: []*study.Total{totals[due[i]]}}, span)
			return err
		})
		if err := r.whole(err); err != nil {
			return err
		}
		deals = look
		c.games += games
		c.rows = summary.New(e)
		for at, total := range totals {
			c.rows.SetRow(at, &total.Tally, total.Stale)
		}
		c.rows.Finish()
		open := c.judgeCells(b, p.Alpha)
		due = study.Filter(due, func(at int) bool { return open[at] && (c.proof == stats.Open || deals < p.Thorough) })
	}
	c.sample(b, func(m matchup, of measure) stats.Sample { return of.Sample(c.rows.Row(m.at)) })
	return nil
}

// judgeCells bounds the goals, and returns the cases that have one still open. As in a tournament,
// the bounds share alpha, but a proof of all the goals may give each the whole of it.
func (c *check) judgeCells(b *brief, alpha float64) (open map[int]bool) {
	e := c.rows.Experiment
	c.results, open = nil, map[int]bool{}
	var proofs []stats.Proof
	for i := range b.goals {
		g := &b.goals[i]
		judged := g.Judge(e, c.rows.Row(g.at), alpha/float64(len(b.goals)))
		proof := judged.Verdict.Proof(stats.Balanced)
		if g.Judge(e, c.rows.Row(g.at), alpha).Verdict == stats.Balanced {
			proof = stats.Proved
		}
		c.results = append(c.results, result{g, judged.Estimate, judged.Verdict})
		proofs = append(proofs, proof)
		open[g.at] = open[g.at] || proof == stats.Open
	}
	c.proof = stats.All(proofs...)
	for i := range c.results {
		if c.proof == stats.Proved {
			c.results[i].verdict = stats.Balanced
		}
	}
	return open
}

func (c *check) sample(b *brief, sampleOf func(matchup, measure) stats.Sample) {
	for i, m := range b.matchups {
		result := search.Result{Trial: search.Trial{Matchup: i, Patch: b.problem.InPlay(c.patch, i)}}
		for _, of := range b.measures {
			result.Samples = append(result.Samples, sampleOf(m, of))
		}
		c.samples = append(c.samples, result)
	}
}

// refused is the error of a patch whose parts the game took, if it was asked, but not the whole.
func (b *brief) refused(patch search.Patch, why error) error {
	return fmt.Errorf("the game refuses the sheets with %s: %w; lock one of those numbers", cmp.Or(b.spell(patch), "no change"), why)
}

// worst returns a goal that is missed, or else one that is undecided: the furthest off.
func (c *check) worst() result {
	order := []stats.Proof{stats.Proved, stats.Open, stats.Disproved}
	rank := func(r result) int { return slices.Index(order, r.verdict.Proof(stats.Balanced)) }
	strain := func(r result) float64 { return goal.Result{Goal: r.Goal, Estimate: r.estimate}.Strain() }
	return slices.MaxFunc(c.results, func(a, b result) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(strain(a), strain(b))) })
}

// improvesOn reports whether some goal is nearer to its range than in another check, by more than
// luck is likely to give.
func (c *check) improvesOn(other *check) bool {
	for i, r := range c.results {
		now, before := r.estimate, other.results[i].estimate
		if r.miss(before.Value)-r.miss(now.Value) > math.Hypot(now.Radius(), before.Radius())/2 {
			return true
		}
	}
	return false
}

// missed counts the goals that are proved not to hold.
func (c *check) missed() int {
	return len(study.Filter(c.results, func(r result) bool { return r.verdict.Proof(stats.Balanced) == stats.Disproved }))
}
