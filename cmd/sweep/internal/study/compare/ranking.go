package compare

import (
	"cmp"
	"slices"

	"sweep/cmd/sweep/internal/runner"
	"sweep/stats"
)

// A ranking compares every pair of a field, or each agent with the baseline, and
// stops each pair once it is decided.
type ranking struct {
	arena *arena
	field *field
	alpha float64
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

func (p *pairing) judge(arena *arena, f *field, alpha float64) {
	p.latest = arena.difference(f.agents[p.a], f.agents[p.b], p.series, alpha)
}

func newRanking(arena *arena, f *field, alpha float64) *ranking {
	r := &ranking{arena: arena, field: f, alpha: alpha, own: f.entrants(arena)}
	baseline := slices.Index(f.agents, arena.options.Baseline)
	for a := range f.agents {
		if baseline >= 0 && a != baseline {
			r.pairs = append(r.pairs, newPairing(r.own, a, baseline))
		}
		for b := a + 1; baseline < 0 && b < len(f.agents); b++ {
			r.pairs = append(r.pairs, newPairing(r.own, a, b))
		}
	}
	return r
}

func (r *ranking) open() (open []*series) {
	playing := make([]bool, len(r.own))
	for _, p := range r.pairs {
		if p.latest.Verdict == stats.Undecided {
			open, playing[p.a], playing[p.b] = append(open, p.series), true, true
		}
	}
	for agent, own := range r.own {
		if playing[agent] {
			open = append(open, own)
		}
	}
	return open
}

func (r *ranking) judge() {
	for _, p := range r.pairs {
		if p.latest.Verdict == stats.Undecided {
			p.judge(r.arena, r.field, r.alpha)
		}
	}
}

// finish ranks agents by the pairs that they won less those that they lost, and
// then by their own figures, which rest on different numbers of deals.
func (r *ranking) finish(*runner.Job, bool) (int64, error) {
	f, lead := r.field, map[string]int{}
	for _, p := range r.pairs {
		d := p.latest
		if d.Games == 0 {
			continue
		}
		r.arena.estimateNeed(d, p.series, r.alpha)
		f.Differences = append(f.Differences, d)
		won := map[stats.Verdict]int{stats.Better: 1, stats.Worse: -1}[d.Verdict]
		if lead[d.A] += won; r.arena.options.Baseline == "" {
			lead[d.B] -= won
		}
	}
	for agent, own := range r.own {
		f.Standings = append(f.Standings, r.arena.standing(f.agents[agent], own))
	}
	slices.SortStableFunc(f.Standings, func(a, b *Standing) int {
		return cmp.Or(lead[b.Agent]-lead[a.Agent], cmp.Compare(r.arena.oriented(b.Interval).Value, r.arena.oriented(a.Interval).Value))
	})
	return 0, nil
}
