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

// A trial starts within the first searchDeals, and is smaller than a fifth of the
// largest budget. The check's games are numbered past any that it can reach. So they
// are the same under any budget, and `sweep run tuned.toml` plays others.
const (
	searchDeals = 800_000_000
	checkAfter  = searchDeals + maxBudget/5
)

// A finalist is a setting that the search recommends, with what the check found.
type finalist struct {
	quest   *quest
	setting search.Setting
	levels  []*level
	cells   []*trialCell // by across; some may be nil
	games   int64        // in each of them

	// results is by across, and then as tuning.subjects. A subject with no goal is
	// given one that anything meets.
	results []goal.Results
	verdict stats.Verdict
}

// checkParts says into how many parts the check's remaining games are cut, for the
// next finalist to get one. Until one is met, the next may be the answer, and gets half.
func (s *Study) checkParts(finalistsLeft int, answered bool) int {
	if answered || s.tradeOff() {
		return finalistsLeft
	}
	return min(2, finalistsLeft)
}

// check plays the finalists in the search's order, and puts first those that are met.
func (t *tuning) check(ctx context.Context, q *quest) error {
	count := len(q.ending.Finalists)
	alpha := (1 - t.games.Experiment.Confidence) / float64(len(t.Each)*count*len(t.Across)*len(t.subjects))
	left := t.questBudget() - q.spent
	var met, others []*finalist
	for i, setting := range q.ending.Finalists {
		invented, err := t.invent(q.ending.Cells[i])
		if err != nil {
			return err
		}
		f := &finalist{quest: q, setting: setting, levels: q.ending.Levels[i], cells: make([]*trialCell, len(invented))}
		for at, cell := range invented {
			if cell != nil {
				f.cells[at] = t.newTrialCell(cell)
			}
		}
		t.games.Status(fmt.Sprintf("checking finalist %d of %d", i+1, count), 0)
		share := left / int64(t.checkParts(count-i, met != nil))
		if err := t.prove(ctx, f, wholeLooks(share, left), alpha); err != nil {
			return err
		}
		left -= f.games
		switch {
		case f.results == nil: // it failed, or had no games
		case f.verdict == goal.Met:
			met = append(met, f)
		default:
			others = append(others, f)
		}
		if t.games.Unfinished() {
			break
		}
	}
	q.finalists = append(met, others...)
	return nil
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
func (t *tuning) prove(ctx context.Context, f *finalist, share int64, alpha float64) error {
	for look := range study.Looks(share) {
		var orders []order
		for _, cell := range f.cells {
			if cell != nil {
				orders = append(orders, order{cell, tally.Span{After: checkAfter + look.After, Last: checkAfter + look.Last}})
			}
		}
		err := t.play(ctx, orders)
		if err != nil || t.games.Unfinished() {
			return err
		}
		f.games = look.Last
		rows, sound := t.rowsOf(f.cells)
		if !sound {
			f.results = nil
			t.failedChecks = append(t.failedChecks, f.cells...)
			return nil
		}
		t.judge(f, rows, alpha)
		// A verdict may come early. The figures that go with it should still be worth reading.
		decided := f.verdict == goal.Missed || f.verdict == goal.Met && t.Objectives == nil
		if decided && f.games >= min(share/4, 10_000) {
			break
		}
	}
	return nil
}

// judge bounds each subject in each cell, with a chance of alpha that one is wrong.
func (t *tuning) judge(f *finalist, rows []*played, alpha float64) {
	f.results = make([]goal.Results, len(rows))
	for at, cell := range rows {
		if cell == nil {
			continue
		}
		goals := t.goalsAt(cell.e, cell.row.Cell)
		for _, subject := range t.subjects {
			f.results[at] = append(f.results[at], cell.judge(subject, findGoal(goals, subject), alpha))
		}
	}
	f.verdict = slices.Concat(f.results...).Verdict()
}

// judge bounds a subject, and holds it to its goal if it has one.
func (p *played) judge(subject goal.Subject, stated *goal.Goal, alpha float64) goal.Result {
	if stated != nil {
		return stated.Judge(p.e, p.row, alpha)
	}
	anything := goal.Goal{Subject: subject, Min: math.Inf(-1), Max: math.Inf(1)}
	if p.e.Agent(p.row.Cell, subject.Side).Empty() {
		return goal.Result{Goal: anything, Estimate: goal.Estimate{Absent: true}, Verdict: unseated}
	}
	result := anything.Judge(p.e, p.row, alpha)
	if result.Unbounded {
		result.Verdict = stats.Balanced // it needs no bounds to meet that
	}
	return result
}

// unseated is the verdict on the score of an empty seat, which is not judged.
const unseated stats.Verdict = ""

// cases returns a subject's result at each value of across that has one.
func (f *finalist) cases(subject int) (results goal.Results) {
	for _, cell := range f.results {
		if cell != nil && cell[subject].Verdict != unseated {
			results = append(results, cell[subject])
		}
	}
	return results
}

// estimate sums up a subject over the values of across. An objective is their mean.
// A goal is the value that strains it most, with bounds that take in all of them.
func (t *tuning) estimate(f *finalist, subject int) goal.Estimate {
	results := f.cases(subject)
	if results == nil || slices.ContainsFunc(results, func(r goal.Result) bool { return r.Absent }) {
		return goal.Estimate{Absent: true}
	}
	estimate := results[0].Estimate
	estimate.Interval = stats.Interval{}
	for _, r := range results {
		estimate.Value += r.Value / float64(len(results))
		estimate.Low += r.Low / float64(len(results))
		estimate.High += r.High / float64(len(results))
		estimate.Unbounded = estimate.Unbounded || r.Unbounded
	}
	judged := slices.DeleteFunc(results, func(r goal.Result) bool { return math.IsInf(r.Min, 0) && math.IsInf(r.Max, 0) })
	if len(judged) == 0 {
		return estimate
	}
	if !t.pushes(t.subjects[subject]) {
		estimate.Interval = judged.Worst().Interval
	}
	for _, r := range judged {
		estimate.Low, estimate.High = min(estimate.Low, r.Low), max(estimate.High, r.High)
	}
	return estimate
}

// pushes reports whether a subject is an objective.
func (t *tuning) pushes(subject goal.Subject) bool {
	return slices.ContainsFunc(t.brief.Objectives, func(o search.Objective) bool { return t.tracks[o.Measure].Subject == subject })
}

// total returns the games that the check gave a finalist, in all of its cells.
func (f *finalist) total() int64 { return f.games * int64(f.casesPlayed()) }

// casesPlayed counts the values of across at which the check played a finalist.
func (f *finalist) casesPlayed() (n int) {
	for _, cell := range f.results {
		if cell != nil {
			n++
		}
	}
	return n
}
