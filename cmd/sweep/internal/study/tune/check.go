package tune

import (
	"context"
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/summary"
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
	levels  []*level
	cells   []*trialCell // by across; some may be nil
	games   int64        // in each of them

	// results is by across, and then as tuning.subjects. It is nil if the setting failed, or
	// has had no games. A subject with no goal is given one that anything meets.
	results []goal.Results
	verdict stats.Verdict
	alpha   float64 // the chance that one of the results' bounds is wrong
}

// newCandidate returns one of a shortlist's settings, among so many whose bounds hold at once.
func (t *tuning) newCandidate(run *searchRun, list shortlist, i int) (*candidate, error) {
	cells, err := t.invent(list.Cells[i])
	bounds := len(t.study.Each) * len(list.Settings) * len(t.study.Across) * len(t.subjects)
	return &candidate{
		run: run, setting: list.Settings[i], levels: list.Levels[i], cells: cells,
		alpha: stats.ErrorShare(t.games.Experiment.Confidence, bounds),
	}, err
}

// checkParts says into how many parts the check's remaining games are cut, for the
// next finalist to get one. Until one is met, the next may be the answer, and gets half.
func (s *Study) checkParts(finalistsLeft int, answered bool) int {
	if answered || s.tradeOff() {
		return finalistsLeft
	}
	return min(2, finalistsLeft)
}

// check plays the finalists in the search's order, and returns the games that are left.
func (t *tuning) check(ctx context.Context, run *searchRun, list shortlist) (left int64, err error) {
	left = t.study.runBudget() - run.spent
	forSlices := t.planSlices(left / 3).total()
	answered := false
	for i := range list.Settings {
		f, err := t.newCandidate(run, list, i)
		if err != nil {
			return 0, err
		}
		t.games.Status(fmt.Sprintf("checking finalist %d of %d", i+1, len(list.Settings)), 0)
		// The finalists might take every game, so some are kept back once no proof needs them.
		free := left
		if t.goals == nil || answered {
			free -= min(forSlices, left/2)
		}
		share := free / int64(t.study.checkParts(len(list.Settings)-i, answered))
		if err := t.prove(ctx, f, wholeLooks(share, free)); err != nil {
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
		subject := t.subjectOf(o)
		high, low := t.estimate(a, subject), t.estimate(b, subject)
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
	f.plan(share)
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
	for _, c := range candidates {
		for _, cell := range present(c.cells) {
			requests = append(requests, request{cell, tally.Span{After: after + look.After, Last: after + look.Last}})
		}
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
	rows, sound := t.rowsOf(c.cells)
	if !sound {
		t.failed = append(t.failed, present(c.cells)...)
		return
	}
	c.results = make([]goal.Results, len(rows))
	for at, row := range rows {
		if row == nil {
			continue
		}
		for _, subject := range t.subjects {
			c.results[at] = append(c.results[at], t.judgeSubject(row, subject, c.alpha))
		}
	}
	c.verdict = c.judged().Verdict()
}

// judged returns all of a candidate's results, but for the scores of empty seats.
func (c *candidate) judged() goal.Results {
	return slices.DeleteFunc(slices.Concat(c.results...), func(r goal.Result) bool { return r.Verdict == unseated })
}

// judgeSubject bounds a subject, and holds it to its goal if it has one.
func (t *tuning) judgeSubject(row *summary.Row, subject goal.Subject, alpha float64) goal.Result {
	e := t.list.Experiment
	if stated := findGoal(t.study.goalsAt(e, row.Cell), subject); stated != nil {
		return stated.Judge(e, row, alpha)
	}
	anything := goal.Goal{Subject: subject, Min: math.Inf(-1), Max: math.Inf(1)}
	if e.Agent(row.Cell, subject.Side).Empty() {
		return goal.Result{Goal: anything, Estimate: goal.Estimate{Absent: true}, Verdict: unseated}
	}
	result := anything.Judge(e, row, alpha)
	if result.Unbounded {
		result.Verdict = stats.Balanced // it needs no bounds to meet that
	}
	return result
}

// unseated is the verdict on the score of an empty seat, which is not judged.
const unseated stats.Verdict = ""

// cases returns a subject's result at each value of across that has one.
func (c *candidate) cases(subject int) (results goal.Results) {
	for _, cell := range c.results {
		if cell != nil && cell[subject].Verdict != unseated {
			results = append(results, cell[subject])
		}
	}
	return results
}

// estimate sums up a subject over the values of across. An objective is their mean.
// A goal is the value that strains it most, with bounds that take in all of them.
func (t *tuning) estimate(c *candidate, subject int) goal.Estimate {
	results := c.cases(subject)
	if results == nil || slices.ContainsFunc(results, func(r goal.Result) bool { return r.Absent }) {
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
	if len(judged) > 0 && !t.isObjective(subject) {
		estimate.Interval = judged.Worst().Interval
	}
	for _, r := range judged {
		estimate.Low = min(estimate.Low, r.Low)
		estimate.High = max(estimate.High, r.High)
	}
	return estimate
}

// subjectOf returns an objective's index among the subjects.
func (t *tuning) subjectOf(o Objective) int {
	return slices.Index(t.subjects, goal.Subject{Measure: o.Measure, Side: t.games.Experiment.Side})
}

func (t *tuning) isObjective(subject int) bool {
	return slices.ContainsFunc(t.study.Objectives, func(o Objective) bool { return t.subjectOf(o) == subject })
}

// plan says how many games each of a candidate's cells may have.
func (c *candidate) plan(games int64) {
	for _, cell := range present(c.cells) {
		cell.planned = games
	}
}

// total returns a candidate's games in all of its cells.
func (c *candidate) total() int64 { return c.games * int64(len(present(c.cells))) }
