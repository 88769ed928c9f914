package tune

import (
	"context"
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
	"sweep/stats/search"
)

// A trial starts within the first searchDeals, and is smaller than a fifth of the largest
// budget. The check's games are numbered past any that it can reach, and the slices' past
// those. So they are the same under any budget, and `sweep run tuned.toml` plays others.
const (
	searchDeals = 800_000_000
	checkAfter  = searchDeals + maxBudget/5
	sliceAfter  = checkAfter + maxBudget
)

// A candidate is a setting that is played on deals which the search never saw.
type candidate struct {
	run     *searchRun
	setting search.Setting
	isStart bool
	levels  []*level
	cells   []*trialCell
	games   int64   // in each of them
	alpha   float64 // the chance that any one of its bounds is wrong

	// Results has those of all its cells. It is nil if the setting failed, or has had no games.
	results goal.Results
	verdict stats.Verdict
}

func (c *candidate) rank() int64 { return int64(slices.Index(c.run.finalists, c) + 1) }

// total returns a candidate's games in all of its cells.
func (c *candidate) total() int64 { return c.games * int64(len(c.cells)) }

func cellsOf(candidates []*candidate) (cells []*trialCell) {
	for _, c := range candidates {
		cells = append(cells, c.cells...)
	}
	return cells
}

// newCandidate returns one of a shortlist's settings, which may have so many games in each cell.
// The bounds of the whole list hold at once.
func (t *tuning) newCandidate(run *searchRun, list shortlist, i int, planned int64) (*candidate, error) {
	cells, err := t.invent(list.Cells[i])
	bounds := len(t.study.Each) * len(list.Settings) * len(t.study.Across) * len(t.subjects)
	c := &candidate{
		run: run, setting: list.Settings[i], isStart: slices.Equal(list.Settings[i], list.Start), levels: list.Levels[i], cells: cells,
		alpha: stats.ErrorShare(t.games.Experiment.Confidence, bounds),
	}
	for _, cell := range cells {
		cell.candidate = c
		cell.planned = planned
	}
	return c, err
}

// checkParts says into how many parts the check's remaining games are cut, for the
// next finalist to get one. Until one is met, the next may be the answer, and gets half.
// Today's setting is second, and it and the first get a third each.
func (s *Study) checkParts(next, finalists int, answered bool) int {
	left := finalists - next
	switch {
	case s.Start != nil && next < 2 && !s.tradeOff():
		return min(3-next, left)
	case answered || s.tradeOff():
		return left
	}
	return min(2, left)
}

// check plays the finalists in the search's order, and returns the games that are left.
func (t *tuning) check(ctx context.Context, run *searchRun, list shortlist) (left int64, err error) {
	left = t.study.runBudget() - run.spent
	forSlices := t.planSlices(left / 3).total()
	answered := false
	for i := range list.Settings {
		t.games.Status(fmt.Sprintf("checking finalist %d of %d", i+1, len(list.Settings)), 0)
		// The finalists might take every game, so some are kept back once no proof needs them.
		free := left
		if t.goals == nil || answered {
			free -= min(forSlices, left/2)
		}
		share := wholeLooks(free/int64(t.study.checkParts(i, len(list.Settings), answered)), free)
		f, err := t.newCandidate(run, list, i, share)
		if err != nil {
			return 0, err
		}
		if err := t.prove(ctx, f, share); err != nil {
			return 0, err
		}
		left -= f.games
		if f.results != nil {
			run.finalists = append(run.finalists, f)
			answered = answered || f.verdict == goal.Met
		}
		if t.games.Unfinished() {
			break
		}
	}
	run.finalists = t.ranked(run.finalists)
	t.rankAroundStart(run)
	return left, nil
}

// ranked puts first the finalists that meet the goals and that no other such beats, and then
// the rest that meet them. Otherwise it keeps the search's order, which rests on more games.
func (t *tuning) ranked(finalists []*candidate) []*candidate {
	var unbeaten, beaten, unmet []*candidate
	for _, f := range finalists {
		switch {
		case f.verdict != goal.Met:
			unmet = append(unmet, f)
		case slices.ContainsFunc(finalists, func(other *candidate) bool { return other.verdict == goal.Met && t.beats(other, f) }):
			beaten = append(beaten, f)
		default:
			unbeaten = append(unbeaten, f)
		}
	}
	return slices.Concat(unbeaten, beaten, unmet)
}

// beats reports whether the check proves a better than b in the one objective. In a trade-off
// it is enough that a did better in one, and no worse in the other.
func (t *tuning) beats(a, b *candidate) (better bool) {
	for _, o := range t.study.Objectives {
		high, low := t.estimate(a, t.subjectOf(o)), t.estimate(b, t.subjectOf(o))
		if o.Minimize {
			high, low = low, high
		}
		switch {
		case !t.study.tradeOff():
			return isAbove(high, low)
		case high.Absent || low.Absent || high.Value < low.Value:
			return false
		}
		better = better || high.Value > low.Value
	}
	return better
}

// isAbove reports whether two estimates' bounds prove the first the higher.
func isAbove(high, low goal.Estimate) bool {
	bounded := !high.Absent && !high.Unbounded && !low.Absent && !low.Unbounded
	return bounded && high.Proves(stats.Above(low.High))
}

// wholeLooks rounds a share of the games that are left to the nearest look, so that
// the check's blocks serve under any other budget.
func wholeLooks(share, left int64) int64 {
	games := stats.NextLook(0)
	if share < games {
		return min(max(share, 1), left)
	}
	for {
		next := stats.NextLook(games)
		if next > left || next-share >= share-games {
			return games
		}
		games = next
	}
}

// prove plays a finalist until more games would add nothing, or it has had its share.
func (t *tuning) prove(ctx context.Context, f *candidate, share int64) error {
	for look := range study.Looks(share) {
		err := t.extend(ctx, checkAfter, look, f)
		if err != nil || t.games.Unfinished() || f.results == nil {
			return err
		}
		// A verdict may come early. The figures that go with it should still be worth reading.
		decided := f.verdict == goal.Missed || f.verdict == goal.Met && t.study.Objectives == nil
		if decided && f.games >= min(share/4, 10_000) {
			break
		}
	}
	return nil
}

// extend plays some candidates up to a look, in the deals that follow a number, and judges
// them. If games are missing, it leaves their results as they were.
func (t *tuning) extend(ctx context.Context, after int64, look tally.Span, candidates ...*candidate) error {
	var requests []request
	for _, cell := range cellsOf(candidates) {
		requests = append(requests, request{cell, tally.Span{After: after + look.After, Last: after + look.Last}})
	}
	err := t.play(ctx, requests)
	if err != nil || t.games.Unfinished() {
		return err
	}
	for _, c := range candidates {
		c.games = look.Last
		t.judge(c)
	}
	return nil
}

// judge bounds each subject in each of a candidate's cells.
func (t *tuning) judge(c *candidate) {
	c.results = nil
	if slices.ContainsFunc(c.cells, (*trialCell).failed) {
		return
	}
	for _, cell := range c.cells {
		cell.results = t.judgeCell(cell, c.alpha)
		c.results = append(c.results, cell.results...)
	}
	c.verdict = c.results.Verdict()
}

// judgeCell gives a subject that has no goal one that anything meets, with or without bounds.
func (t *tuning) judgeCell(cell *trialCell, alpha float64) (results goal.Results) {
	e := t.list.Experiment
	goals := t.study.goalsAt(e, cell.listed)
	for _, subject := range t.subjects {
		if stated := findGoal(goals, subject); stated != nil {
			results = append(results, stated.Judge(e, cell.row, alpha))
		} else if !e.Agent(cell.listed, subject.Side).Empty() {
			result := goal.Goal{Subject: subject, Min: math.Inf(-1), Max: math.Inf(1)}.Judge(e, cell.row, alpha)
			if result.Unbounded {
				result.Verdict = stats.Balanced
			}
			results = append(results, result)
		}
	}
	return results
}

// estimate sums up a subject over the values of across. An objective is their mean.
// A goal is the value that strains it most, with bounds that take in all of them.
func (t *tuning) estimate(c *candidate, subject goal.Subject) goal.Estimate {
	results := slices.DeleteFunc(slices.Clone(c.results), func(r goal.Result) bool { return r.Subject != subject })
	if len(results) == 0 || slices.ContainsFunc(results, func(r goal.Result) bool { return r.Absent }) {
		return goal.Estimate{Absent: true}
	}
	var estimate goal.Estimate
	for _, r := range results {
		estimate.Value += r.Value / float64(len(results))
		estimate.Low += r.Low / float64(len(results))
		estimate.High += r.High / float64(len(results))
		estimate.Unbounded = estimate.Unbounded || r.Unbounded
	}
	judged := slices.DeleteFunc(results, func(r goal.Result) bool { return math.IsInf(r.Min, 0) && math.IsInf(r.Max, 0) })
	isObjective := slices.ContainsFunc(t.study.Objectives, func(o Objective) bool { return t.subjectOf(o) == subject })
	if len(judged) > 0 && !isObjective {
		estimate.Interval = judged.Worst().Interval
	}
	for _, r := range judged {
		estimate.Low = min(estimate.Low, r.Low)
		estimate.High = max(estimate.High, r.High)
	}
	return estimate
}
