package compare

import (
	"cmp"
	"slices"

	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
)

// A ranking compares every pair of a contest, or each agent with the baseline, and
// stops each pair once it is settled.
type ranking struct {
	comparison *Comparison
	contest    *Contest
	baseline   int                 // an agent, or -1
	figures    []*study.Difference // by agent
	pairs      []*Pair
}

func newRanking(c *Comparison, contest *Contest, shared *totals) *ranking {
	r := &ranking{
		comparison: c, contest: contest,
		baseline: slices.Index(contest.agents, c.study.Baseline), figures: shared.figuresOf(contest),
	}
	for a := range contest.agents {
		if r.baseline < 0 {
			for b := a + 1; b < len(contest.agents); b++ {
				r.pairs = append(r.pairs, newPair(contest, r.figures, a, b))
			}
		} else if a != r.baseline {
			pair := newPair(contest, r.figures, a, r.baseline)
			pair.gate = c.newGate()
			r.pairs = append(r.pairs, pair)
		}
	}
	return r
}

func (r *ranking) next() []*Pair {
	return study.Filter(r.pairs, func(p *Pair) bool { return r.comparison.proof(p) == stats.Open && !p.hopeless })
}

func (r *ranking) finish(*study.Task, *totals, bool) error {
	c, contest := r.comparison, r.contest
	rankOf := make([]int, len(contest.agents))
	for rank, agent := range r.order() {
		rankOf[agent] = rank
		contest.Standings = append(contest.Standings, c.standing(contest.agents[agent], r.figures[agent]))
	}
	contest.Pairs = study.Filter(r.pairs, func(p *Pair) bool { return p.Deals > 0 })
	for _, p := range contest.Pairs {
		c.conclude(p, p.Deals)
	}
	contest.unsettled = study.Filter(contest.Pairs, func(p *Pair) bool { return c.proof(p) == stats.Open })
	r.show(rankOf)
	contest.proved = r.proved()
	contest.result = c.wordProved(contest.proved)
	if len(contest.agents) == 2 && contest.drawn != nil {
		contest.result = c.wordPair(contest.drawn[0])
	}
	return nil
}

// order ranks the agents by the pairs that they won less those that they lost, and then by
// their own figures, which rest on different numbers of deals.
func (r *ranking) order() []int {
	won := map[stats.Verdict]int{stats.Better: 1, stats.Worse: -1}
	balance := make([]int, len(r.figures))
	for _, p := range r.pairs {
		balance[p.a] += won[p.Verdict]
		if r.baseline < 0 {
			balance[p.b] -= won[p.Verdict]
		}
	}
	order, merits := indexes(len(r.figures)), r.comparison.merits(r.figures)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Or(balance[b]-balance[a], cmp.Compare(merits[b], merits[a])) })
	return order
}

// show lists each agent with the baseline, or else with the next below it, and has the pairs
// of the best agents drawn first. Without a baseline, the higher ranked of each is its A.
func (r *ranking) show(rankOf []int) {
	contest := r.contest
	for _, p := range contest.Pairs {
		if r.baseline < 0 && rankOf[p.b] < rankOf[p.a] {
			p = p.reversed()
		}
		contest.drawn = append(contest.drawn, p)
		if r.baseline >= 0 || rankOf[p.b] == rankOf[p.a]+1 {
			r.comparison.listBeside(contest.Standings[rankOf[p.a]], p, p.B)
		}
	}
	slices.SortFunc(contest.drawn, func(p, q *Pair) int { return cmp.Or(rankOf[p.a]-rankOf[q.a], rankOf[p.b]-rankOf[q.b]) })
	if r.baseline >= 0 {
		contest.Standings[rankOf[r.baseline]].Remark = "the baseline"
	}
}

// proved returns the agents that pass against the baseline, or else one that beats every other.
func (r *ranking) proved() (agents []string) {
	needed := 1
	if r.baseline < 0 {
		needed = len(r.figures) - 1
	}
	passed := map[string]int{}
	for _, p := range r.contest.drawn {
		if r.comparison.proof(p) != stats.Proved {
			continue
		}
		passed[p.A]++
		if passed[p.A] == needed {
			agents = append(agents, p.A)
		}
	}
	return agents
}
