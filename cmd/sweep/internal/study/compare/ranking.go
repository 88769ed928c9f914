package compare

import (
	"cmp"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/words"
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
	pairings   []*pairing
	playing    []*pairing
}

func newRanking(c *Comparison, contest *Contest, shared *totals) *ranking {
	r := &ranking{
		comparison: c, contest: contest,
		baseline: slices.Index(contest.agents, c.study.Baseline), figures: shared.figuresOf(contest),
	}
	for a := range contest.agents {
		switch {
		case r.baseline < 0:
			for b := a + 1; b < len(contest.agents); b++ {
				r.pairings = append(r.pairings, newPairing(contest, r.figures, a, b))
			}
		case a != r.baseline:
			r.pairings = append(r.pairings, newPairing(contest, r.figures, a, r.baseline))
		}
	}
	r.playing = r.pairings
	return r
}

func (r *ranking) open() (open []*study.Difference) {
	plays := make([]bool, len(r.figures))
	for _, p := range r.playing {
		open = append(open, p.difference)
		plays[p.a] = true
		plays[p.b] = true
	}
	for agent, figure := range r.figures {
		if plays[agent] {
			open = append(open, figure)
		}
	}
	return open
}

func (r *ranking) judge() {
	for _, p := range r.playing {
		r.comparison.judge(p)
	}
	r.playing = filter(r.playing, func(p *pairing) bool { return r.isOpen(p.latest) && !p.latest.hopeless })
}

func (r *ranking) isOpen(p *Pair) bool { return r.comparison.proof(p) == stats.Open }

func (r *ranking) status() string {
	p := r.playing[0].latest
	deals := words.Plural(p.Deals, "deal")
	if len(r.playing) > 1 || !p.known() {
		return fmt.Sprintf("%s of %s open after %s", words.Count(len(r.playing)), words.Plural(len(r.pairings), "pair"), deals)
	}
	return fmt.Sprintf("%s minus %s is %s after %s", p.A, p.B, r.comparison.scale.Difference(p.Bounds), deals)
}

func (r *ranking) finish(*study.Task, *totals, bool) error {
	c, contest := r.comparison, r.contest
	rankOf := make([]int, len(contest.agents))
	for rank, agent := range r.order() {
		rankOf[agent] = rank
		contest.Standings = append(contest.Standings, c.standing(contest.agents[agent], r.figures[agent]))
	}
	met := filter(r.pairings, func(p *pairing) bool { return p.latest.Deals > 0 })
	if met == nil {
		return nil
	}
	for _, p := range met {
		contest.Pairs = append(contest.Pairs, c.conclude(p, p.latest.Deals))
	}
	contest.unsettled = filter(contest.Pairs, r.isOpen)
	r.show(met, rankOf)
	if r.baseline >= 0 {
		contest.Standings[rankOf[r.baseline]].Remark = "the baseline"
		contest.result = r.wordAgainstBaseline()
	} else {
		contest.result = r.wordFirstPlace()
	}
	if len(contest.agents) == 2 {
		contest.result = c.wordPair(contest, contest.drawn[0])
	}
	return nil
}

// order ranks the agents by the pairs that they won less those that they lost, and then by
// their own figures, which rest on different numbers of deals.
func (r *ranking) order() []int {
	balance := make([]int, len(r.figures))
	for _, p := range r.pairings {
		won := 0
		switch p.latest.Verdict {
		case stats.Better:
			won = 1
		case stats.Worse:
			won = -1
		}
		balance[p.a] += won
		if r.baseline < 0 {
			balance[p.b] -= won
		}
	}
	order, merits := indexes(len(r.figures)), r.comparison.merits(r.figures)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Or(balance[b]-balance[a], cmp.Compare(merits[b], merits[a])) })
	return order
}

// show lists each agent with the baseline, or else with the next below it, and has the pairs
// of the best agents drawn first. Without a baseline, the higher ranked of each is its A.
func (r *ranking) show(met []*pairing, rankOf []int) {
	higher := func(p *pairing) int { return min(rankOf[p.a], rankOf[p.b]) }
	lower := func(p *pairing) int { return max(rankOf[p.a], rankOf[p.b]) }
	slices.SortFunc(met, func(p, q *pairing) int { return cmp.Or(higher(p)-higher(q), lower(p)-lower(q)) })
	for _, p := range met {
		pair, rank := p.latest, rankOf[p.a]
		if r.baseline < 0 && rank != higher(p) {
			pair, rank = pair.reversed(), higher(p)
		}
		r.contest.drawn = append(r.contest.drawn, pair)
		if r.baseline >= 0 || lower(p) == rank+1 {
			standing := r.contest.Standings[rank]
			standing.Beside = pair
			standing.Remark = r.comparison.remark(standing, pair.B) + forecast(pair)
		}
	}
}

// wordAgainstBaseline names those that pass. The listing has the verdict on each of the rest.
func (r *ranking) wordAgainstBaseline() string {
	c, contest := r.comparison, r.contest
	for _, p := range contest.drawn {
		if c.proof(p) == stats.Proved {
			contest.proved = append(contest.proved, p.A)
		}
	}
	all := words.Plural(len(r.pairings), "other agent")
	switch len(contest.proved) {
	case 0:
		return fmt.Sprintf("none of the %s is proved %s", all, c.goal())
	case 1:
		return fmt.Sprintf("of the %s, only %s is proved %s", all, contest.proved[0], c.goal())
	case len(r.pairings):
		return fmt.Sprintf("each of the %s is proved %s", all, c.goal())
	}
	return fmt.Sprintf("%s of the %s are proved %s: %s", words.Count(len(contest.proved)), all, c.goal(), words.List(contest.proved))
}

func (r *ranking) wordFirstPlace() string {
	top := r.provedTop()
	switch len(top) {
	case 0:
		return "no agent is proved best"
	case 1:
		r.contest.proved = top
		return top[0] + " is proved best"
	}
	return fmt.Sprintf("%s tie for first, to within %s", words.List(top), r.comparison.scale.Amount(r.comparison.study.Margin))
}

// provedTop returns the agents that are proved equivalent to one another, and better than
// all the rest. There may be none.
func (r *ranking) provedTop() []string {
	leader := r.contest.Standings[0].Agent
	top := []string{leader}
	for _, p := range r.contest.drawn {
		if p.A == leader && p.Verdict == stats.Equivalent {
			top = append(top, p.B)
		}
	}
	for _, pairing := range r.pairings {
		p := pairing.latest
		var needed stats.Verdict
		switch hasA, hasB := slices.Contains(top, p.A), slices.Contains(top, p.B); {
		case hasA && hasB:
			needed = stats.Equivalent
		case hasA:
			needed = stats.Better
		case hasB:
			needed = stats.Worse
		default:
			continue
		}
		if p.Verdict != needed {
			return nil
		}
	}
	return top
}
