package compare

import (
	"cmp"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/stats"
)

// A ranking compares every pair of a field, or each agent with the baseline, and
// stops each pair once it is settled.
type ranking struct {
	arena *arena
	field *field
	own   []*series // by agent
	pairs []*pairing
}

// A pairing is two agents of a field, and the latest judgement on them.
type pairing struct {
	a, b   int
	series *series
	latest *Difference
}

func newPairing(own []*series, a, b int) *pairing {
	return &pairing{a: a, b: b, series: &series{a: own[a].a, b: own[b].a}, latest: &Difference{Verdict: stats.Undecided}}
}

func (p *pairing) judge(arena *arena, f *field) {
	p.latest = arena.difference(f.agents[p.a], f.agents[p.b], p.series)
}

func newRanking(arena *arena, f *field) *ranking {
	r := &ranking{arena: arena, field: f, own: arena.ownSeries(f)}
	baseline := slices.Index(f.agents, arena.Baseline)
	for a := range f.agents {
		switch {
		case baseline < 0:
			for b := a + 1; b < len(f.agents); b++ {
				r.pairs = append(r.pairs, newPairing(r.own, a, b))
			}
		case a != baseline:
			r.pairs = append(r.pairs, newPairing(r.own, a, baseline))
		}
	}
	return r
}

func (r *ranking) unsettled() []*pairing {
	return slices.DeleteFunc(slices.Clone(r.pairs), func(p *pairing) bool { return r.arena.settled(p.latest) })
}

func (r *ranking) open() (open []*series) {
	playing := make([]bool, len(r.own))
	for _, p := range r.unsettled() {
		open = append(open, p.series)
		playing[p.a], playing[p.b] = true, true
	}
	for agent, own := range r.own {
		if playing[agent] {
			open = append(open, own)
		}
	}
	return open
}

func (r *ranking) judge() {
	for _, p := range r.unsettled() {
		p.judge(r.arena, r.field)
	}
}

func (r *ranking) soFar() string {
	open := r.unsettled()
	d := open[0].latest
	if len(open) > 1 || !d.known() {
		return fmt.Sprintf("%s of %s open after %s", words.Count(len(open)), words.Plural(len(r.pairs), "pair"), words.Plural(d.Deals, "deal"))
	}
	return fmt.Sprintf("%s minus %s is %s after %s", d.A, d.B, r.arena.Measure.Scale().Difference(d.Interval), words.Plural(d.Deals, "deal"))
}

// finish ranks agents by the pairs that they won less those that they lost, and
// then by their own figures, which rest on different numbers of deals.
func (r *ranking) finish(*runner.Job, bool) (int64, error) {
	f := r.field
	lead := make([]int, len(f.agents))
	for _, p := range r.pairs {
		d := p.latest
		if d.Deals == 0 {
			continue
		}
		r.arena.estimateNeed(d, p.series)
		f.Differences = append(f.Differences, d)
		won := 0
		switch d.Verdict {
		case stats.Better:
			won = 1
		case stats.Worse:
			won = -1
		}
		lead[p.a] += won
		if r.arena.Baseline == "" {
			lead[p.b] -= won
		}
	}
	order, merits := indexes(len(f.agents)), r.arena.merits(r.own)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Or(lead[b]-lead[a], cmp.Compare(merits[b], merits[a])) })
	for _, agent := range order {
		f.Standings = append(f.Standings, r.arena.standing(f.agents[agent], r.own[agent]))
	}
	return 0, nil
}

// indexes returns 0 to n − 1.
func indexes(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}
