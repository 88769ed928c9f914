package patch

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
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
	patch       search.Patch
	tournaments []*roster.Tournament // for each case
	// all joins them. Its Goals are like the brief's.
	all *roster.Tournament
	// quit says that it failed in time for the search to pick again.
	quit bool

	rows *summary.Summary
	// samples is for the search, whose budget they do not count against.
	samples []search.Result
}

func (r *run) newCheck(patch search.Patch) (*check, error) {
	b, c := r.brief, &check{patch: patch}
	for at, listed := range b.cases {
		t, err := roster.InventAll(r.games, b.setting(at, patch), listed)
		if err != nil {
			return nil, fmt.Errorf("the game refuses the sheets with %s: %w; lock one of those numbers", cmp.Or(b.spell(patch), "no change"), err)
		}
		t.Require(b.required)
		c.tournaments = append(c.tournaments, t)
	}
	c.all = roster.Join(c.tournaments)
	return c, nil
}

func (c *check) games() int64 { return roster.Games(c.all.Matchups) }

// check plays a patch until it is decided, or would take more than the most games. If it may quit,
// it also stops once a proof is out of reach.
func (r *run) check(ctx context.Context, patch search.Patch, most int64, mayQuit bool) (*check, error) {
	e, index := r.games.Experiment, len(r.checks)
	r.games.Status("checking a patch of "+words.Plural(len(patch), "change"), 0)
	c, err := r.newCheck(patch)
	if err != nil {
		return nil, err
	}
	mayQuitNow := func() bool { return mayQuit && r.left()-c.games() >= r.share(12) }
	p := roster.Proving{Deals: checkDeals(index), Alpha: (1 - e.Confidence) * errorShares[index], Thorough: thoroughDeals}
	p.Stop = func(games int64) bool {
		c.quit = mayQuitNow() && (c.all.Proof == stats.Disproved || !c.mayBeDecided(most-c.games()))
		return c.quit || c.games()+games > most || !r.study.Lenient && c.hasCrashes()
	}
	// The first look is the largest that a fifth of the games pay for, and is enough to show a figure.
	each := most / int64(len(e.Cells))
	for stats.NextLook(p.First) <= min(each/5, max(1000, 5000/int64(len(e.Cells)))) {
		p.First = stats.NextLook(p.First)
	}
	if each < stats.NextLook(0) {
		p.Deals.Last = p.Deals.After + max(1, each)
	}

	if err := r.whole(roster.Prove(ctx, r.games, []*roster.Tournament{c.all}, p)); err != nil {
		return nil, err
	}
	c.rows = roster.Summarise(roster.Gather(r.games, c.all), c.tournaments)
	c.takeSamples(r.brief)
	crashed, err := r.lookForCrashes(c)
	if err != nil {
		return nil, err
	}
	c.quit = c.quit || mayQuitNow() && (c.all.Proof == stats.Disproved || crashed)
	r.spent += c.games()
	r.checks = append(r.checks, c)
	return c, nil
}

// mayBeDecided guesses whether some more games could prove every goal, with luck, or whether
// the next few looks will disprove one.
func (c *check) mayBeDecided(games int64) bool {
	provable := true
	for _, r := range c.all.Goals {
		in := r.Shown
		if r.Verdict == stats.Balanced || !r.Played || math.IsInf(in.Radius(), 0) {
			continue
		}
		sd := (in.High - in.Low) / 9 // the bounds are about 4.5 standard errors away, and a proof needs 3.5
		room := min(in.Value-r.Range.Min, r.Range.Max-in.Value)
		if room < -3*sd {
			return true
		}
		room += 2 * sd
		provable = provable && room > 0 && float64(r.Games)*(math.Pow(3.5*sd/room, 2)-1) <= float64(games)
	}
	return provable
}

func (c *check) hasCrashes() bool {
	return slices.ContainsFunc(c.all.Matchups, func(m *roster.Matchup) bool { return m.Crashes > 0 })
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
	c.all.Proof = stats.All(c.all.Proof, stats.Open)
	c.samples = []search.Result{{Trial: search.Trial{Patch: c.patch}}}
	return true, nil
}

func (c *check) takeSamples(b *brief) {
	for i, listed := range b.matchups {
		result := search.Result{Trial: search.Trial{Matchup: i, Patch: b.problem.InPlay(c.patch, i)}}
		for _, of := range b.measures {
			result.Samples = append(result.Samples, c.sample(c.tournaments[listed.at].Matchups[listed.table], of))
		}
		c.samples = append(c.samples, result)
	}
}

func (c *check) sample(m *roster.Matchup, of measure) stats.Sample {
	var deals stats.Evidence
	switch e := c.rows.Experiment; {
	case e.Roster == nil:
		return of.Sample(c.rows.Row(m.Cell))
	case of.place != noPlace:
		deals = m.Scores[of.place]
	default:
		deals = m.Measures[slices.IndexFunc(e.Goals, func(g experiment.Goal) bool { return g.Measure == of.Measure })]
	}
	return of.sample(deals.Sample, len(experiment.Seatings(m.Names)), func(seating int) *summary.Row { return c.rows.Row(m.Cell + seating) })
}

// improvesOn reports whether some goal is nearer to its range than in another check, by more than
// luck is likely to give.
func (c *check) improvesOn(other *check) bool {
	for i, r := range c.all.Goals {
		now, before := r.Shown, other.all.Goals[i].Shown
		if r.Range.Distance(before.Value)-r.Range.Distance(now.Value) > math.Hypot(now.Radius(), before.Radius())/2 {
			return true
		}
	}
	return false
}

// missed counts the goals that are proved not to hold.
func (c *check) missed() int {
	return len(study.Filter(c.all.Goals, func(r *roster.Result) bool { return r.Verdict.Proof(stats.Balanced) == stats.Disproved }))
}
