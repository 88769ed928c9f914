package runner

import (
	"cmp"
	"context"
	"slices"

	"sweep/cmd/sweep/internal/model/tally"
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
		job.lead(cohorts[c], run)
		return nil
	})
}

// lead runs a cohort's members, which all use this Job, and returns when all have ended.
//
// One goroutine takes member after member until one has to wait for games, so a cohort
// whose games are all stored needs no more. Each sends nil when it ends.
func (j *Job) lead(members []int, run func(job *Job, i int) error) {
	j.asks = make(chan *ask)
	more := func() bool { return len(members) > 0 && j.ctx.Err() == nil }
	carry := func() {
		for more() {
			member := members[0]
			members = members[1:]
			if err := run(j, member); err != nil {
				j.stop(err)
			}
		}
		j.asks <- nil
	}
	var waiting []*ask
	listen := func() {
		if a := <-j.asks; a != nil {
			waiting = append(waiting, a)
		}
	}
	for more() {
		go carry()
		listen()
	}
	for len(waiting) > 0 {
		var round []*ask
		round, waiting = hindmost(waiting)
		j.fill(joinAsks(round))
		for _, a := range round {
			close(a.filled)
		}
		for range round {
			listen()
		}
	}
}

// hindmost picks out the asks that end soonest. The rest are further on, as after a
// resume, and wait to be caught up with.
func hindmost(asks []*ask) (picked, rest []*ask) {
	last := slices.MinFunc(asks, func(a, b *ask) int { return cmp.Compare(a.need.Last, b.need.Last) }).need.Last
	for _, a := range asks {
		if a.need.Last == last {
			picked = append(picked, a)
		} else {
			rest = append(rest, a)
		}
	}
	return picked, rest
}

// joinAsks returns one ask that passes each of its records to the ask that it is for.
func joinAsks(asks []*ask) *ask {
	type origin struct {
		ask    *ask
		record int
	}
	need := &Need{}
	var scenarios, pairs []origin
	for _, a := range asks {
		need.extend(a.need)
		for record := range a.labels {
			if record < len(a.need.Scenarios) {
				scenarios = append(scenarios, origin{a, record})
			} else {
				pairs = append(pairs, origin{a, record})
			}
		}
	}
	origins := append(scenarios, pairs...)
	labels, gaps := make([]label, len(origins)), make([][]tally.Span, len(origins))
	for i, o := range origins {
		labels[i], gaps[i] = o.ask.labels[o.record], o.ask.gaps[o.record]
	}
	return &ask{
		need: need, labels: labels, gaps: gaps, oneFamily: len(scenarios) == len(asks),
		add: func(i int, record *journal.Record) { origins[i].ask.add(origins[i].record, record) },
	}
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
