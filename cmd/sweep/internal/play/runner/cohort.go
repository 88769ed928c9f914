package runner

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"sweep/cmd/sweep/internal/store/journal"
)

// Together is [Runner.Each] for jobs that are sorted into cohorts. Those of a cohort
// wait for each other, and their needs are played in the same blocks, where a worker
// can share games among them. No such need may be PerGame.
func (r *Runner) Together(ctx context.Context, cohorts [][]int, run func(job *Job, i int) error) error {
	return r.Each(ctx, len(cohorts), func(job *Job, c int) error {
		if len(cohorts[c]) == 1 {
			return run(job, cohorts[c][0])
		}
		job.runCohort(cohorts[c], run)
		return nil
	})
}

// A waiter is a member of a cohort that is suspended until its need has been met.
type waiter struct {
	need *unmetNeed
	// resume lets it go on, and returns the next need for which anybody has to wait. It reports
	// false if there is none.
	resume func() (*unmetNeed, bool)
}

// runCohort returns when all members have ended. They are coroutines, of which only one runs
// at a time.
func (j *Job) runCohort(members []int, run func(job *Job, i int) error) {
	hasMore := func() bool { return len(members) > 0 && j.ctx.Err() == nil }
	// One coroutine takes member after member until one has to wait, so a cohort whose
	// games are all stored needs no second.
	runMembers := func(yield func(*unmetNeed) bool) {
		growStack(0)
		job := &Job{runner: j.runner, ctx: j.ctx, stop: j.stop, progress: j.progress, waitFor: yield}
		for hasMore() {
			member := members[0]
			members = members[1:]
			if err := run(job, member); err != nil {
				j.stop(err)
			}
		}
	}
	var waiting []waiter
	advance := func(resume func() (*unmetNeed, bool)) {
		if need, waits := resume(); waits {
			waiting = append(waiting, waiter{need, resume})
		}
	}
	for hasMore() {
		resume, _ := iter.Pull(runMembers) // each is run to its end below
		advance(resume)
	}
	for len(waiting) > 0 {
		var round []waiter
		round, waiting = earliest(waiting)
		j.fill(joinNeeds(round))
		for _, w := range round {
			advance(w.resume)
		}
	}
}

// growStack makes a new coroutine's stack as large as a member needs. The runtime would do
// that later, with many more frames to move, which took a twelfth of a large grid's first run.
//
//go:noinline
func growStack(i int) byte {
	var room [5 << 10]byte
	return room[i]
}

// earliest picks out those whose needs end soonest. The rest are further on, as after a
// resume, and wait to be caught up with.
func earliest(waiting []waiter) (picked, rest []waiter) {
	first := slices.MinFunc(waiting, func(a, b waiter) int { return cmp.Compare(a.need.whole.Last, b.need.whole.Last) })
	for _, w := range waiting {
		if w.need.whole.Last == first.need.whole.Last {
			picked = append(picked, w)
		} else {
			rest = append(rest, w)
		}
	}
	return picked, rest
}

// joinNeeds returns one need that passes each of its records to the need that it is for.
func joinNeeds(round []waiter) *unmetNeed {
	type origin struct {
		need   *unmetNeed
		record int
	}
	joined := &unmetNeed{whole: &Need{}}
	var scenarios, pairs []origin
	for _, w := range round {
		joined.whole.extend(w.need.whole)
		for record := range w.need.labels {
			if record < len(w.need.whole.Scenarios) {
				scenarios = append(scenarios, origin{w.need, record})
			} else {
				pairs = append(pairs, origin{w.need, record})
			}
		}
	}
	origins := append(scenarios, pairs...)
	for _, o := range origins {
		joined.labels = append(joined.labels, o.need.labels[o.record])
		joined.gaps = append(joined.gaps, o.need.gaps[o.record])
	}
	joined.add = func(i int, record *journal.Record) { origins[i].need.add(origins[i].record, record) }
	joined.oneFamily = len(scenarios) == len(round)
	return joined
}

// extend adds another need's scenarios, arms and pairs.
func (n *Need) extend(other *Need) {
	for _, pair := range other.Pairs {
		pair.A += len(n.Arms)
		if pair.B != Alone {
			pair.B += len(n.Arms)
		}
		n.Pairs = append(n.Pairs, pair)
	}
	for _, arm := range other.Arms {
		arm = slices.Clone(arm)
		for i := range arm {
			arm[i].Scenario += len(n.Scenarios)
		}
		n.Arms = append(n.Arms, arm)
	}
	n.Scenarios = append(n.Scenarios, other.Scenarios...)
}
