package compare

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
)

const (
	// leaders is how many agents all others are compared with at each look.
	leaders = 8
	// maxFinalists counts the pick, the runner-up and a baseline.
	maxFinalists = 3
)

// finalDeals returns those of the final, which follow any that the race can use.
func finalDeals(e *experiment.Experiment) tally.Span {
	return tally.Span{After: e.MaxGames, Last: e.MaxGames + min(e.GamesPerCell, e.MaxGames)}
}

// A race picks the best of a contest's agents. It compares each with the leaders only, and
// drops it once any of them is proved better. Which pairs meet at a look depends on earlier
// deals alone, so every pair's bounds still hold.
type race struct {
	comparison *Comparison
	contest    *Contest
	figures    []*study.Difference // by agent
	alive      []int               // best first, after the first look
	// hasLed marks the agents that have been among the leaders. All others go on meeting
	// them, since a pair's evidence grows only while it meets.
	hasLed  []bool
	pairs   map[[2]int]*Pair // by agents, the lower first
	meeting []*Pair          // those that played the latest look
	// droppedBy has the pair that ended each agent's race, and dropped those
	// agents, the latest first.
	droppedBy map[int]*Pair
	dropped   []int
	over      bool
}

func newRace(c *Comparison, contest *Contest, shared *totals) *race {
	n := len(contest.agents)
	r := &race{
		comparison: c, contest: contest, figures: shared.figuresOf(contest), alive: indexes(n),
		hasLed: make([]bool, n), pairs: map[[2]int]*Pair{}, droppedBy: map[int]*Pair{},
	}
	// With nothing known yet, the first leaders are spread over the list.
	for i := range leaders {
		r.hasLed[(2*i+1)*n/(2*leaders)] = true
	}
	return r
}

func (r *race) pair(a, b int) *Pair {
	key := [2]int{min(a, b), max(a, b)}
	if r.pairs[key] == nil {
		r.pairs[key] = newPair(r.contest, r.figures, key[0], key[1])
	}
	return r.pairs[key]
}

func (r *race) next() []*Pair {
	if r.meeting != nil {
		r.dropLosers()
	}
	r.meeting = nil
	if r.over {
		return nil
	}
	for _, a := range study.Filter(r.alive, func(agent int) bool { return r.hasLed[agent] }) {
		for _, b := range r.alive {
			if !r.hasLed[b] || a < b {
				r.meeting = append(r.meeting, r.pair(a, b))
			}
		}
	}
	return r.meeting
}

// leadOf bounds how much better one agent of a pair is than the other.
func (r *race) leadOf(agent int, p *Pair) stats.Interval {
	if !p.known() {
		return stats.Interval{Low: math.Inf(-1), High: math.Inf(1)}
	}
	lead := r.comparison.oriented(p.Bounds)
	if agent == p.b {
		return lead.Negated()
	}
	return lead
}

// dropLosers follows each look. It also chooses the leaders, and sees whether the race is over.
func (r *race) dropLosers() {
	merits := r.comparison.merits(r.figures)
	slices.SortStableFunc(r.alive, func(a, b int) int { return cmp.Compare(merits[b], merits[a]) })
	for _, p := range r.meeting {
		r.dropIfBeaten(p.a, p)
		r.dropIfBeaten(p.b, p)
	}
	isDropped := func(agent int) bool { return r.droppedBy[agent] != nil }
	r.dropped = append(study.Filter(r.alive, isDropped), r.dropped...)
	r.alive = slices.DeleteFunc(r.alive, isDropped)
	for _, agent := range study.First(r.alive, leaders) {
		r.hasLed[agent] = true
	}
	r.over = !slices.ContainsFunc(r.alive[1:], func(rival int) bool {
		return r.threatens(rival) && !r.pair(rival, r.alive[0]).hopeless
	})
}

// dropIfBeaten keeps an agent's heaviest defeat. It spares the first, so that one is left.
func (r *race) dropIfBeaten(agent int, p *Pair) {
	lead := r.leadOf(agent, p)
	if agent == r.alive[0] || !lead.Proves(stats.Below(0)) {
		return
	}
	if before := r.droppedBy[agent]; before == nil || lead.High < r.leadOf(agent, before).High {
		r.droppedBy[agent] = p
	}
}

// threatens reports whether a rival that is alive could be better than the first by more
// than the margin.
func (r *race) threatens(rival int) bool {
	harmless := stats.Within(math.Inf(-1), r.comparison.study.Margin)
	return !r.leadOf(rival, r.pair(rival, r.alive[0])).Proves(harmless)
}

func (r *race) finish(task *study.Task, fresh *totals, whole bool) error {
	contest, order := r.contest, slices.Concat(r.alive, r.dropped)
	for _, agent := range order {
		contest.Standings = append(contest.Standings, r.comparison.standing(contest.agents[agent], r.figures[agent]))
	}
	contest.result = "no agent is picked yet"
	if whole {
		if err := r.playFinal(task, fresh, order[0], order[1]); err != nil {
			return err
		}
	}
	for i, rival := range order[1:] {
		r.addRival(rival, contest.Standings[i+1])
	}
	contest.drawn = contest.Pairs
	return nil
}

// addRival adds the pair that ended a rival's race, or else its pair with the first.
func (r *race) addRival(rival int, standing *Standing) {
	contest := r.contest
	p := r.droppedBy[rival]
	if p == nil {
		p = r.pair(rival, r.alive[0])
	}
	r.comparison.conclude(p, r.figures[r.alive[0]].Deals)
	if rival == p.b {
		p = p.reversed()
	}
	if r.droppedBy[rival] == nil && r.threatens(rival) {
		contest.unsettled = append(contest.unsettled, p)
	}
	if p.Deals == 0 {
		standing.Remark = "undecided: it never met the leader"
		return
	}
	contest.Pairs = append(contest.Pairs, p)
	rank := slices.IndexFunc(contest.Standings, func(s *Standing) bool { return s.Agent == p.B }) + 1
	r.comparison.listBeside(standing, p, fmt.Sprint("rank ", rank)) // agents of a race have long names
}

// playFinal measures the pick again, since the deals that chose it flatter it. It meets the
// runner-up, and the baseline if that is another agent.
func (r *race) playFinal(task *study.Task, fresh *totals, pick, runnerUp int) error {
	c, contest := r.comparison, r.contest
	figures := fresh.figuresOf(contest)
	finals := []*Pair{newPair(contest, figures, pick, runnerUp)}
	baseline := slices.Index(contest.agents, c.study.Baseline)
	if baseline >= 0 && baseline != pick && baseline != runnerUp {
		finals = append(finals, newPair(contest, figures, pick, baseline))
	}
	batch := batchOf(finals)
	batch.AllOrNothing = true
	whole, err := task.Play(batch, finalDeals(c.experiment))
	if err != nil || !whole {
		return err
	}
	for _, p := range finals {
		c.judge(p)
		c.conclude(p, p.Deals)
		p.Fresh = true
	}
	standing := c.standing(contest.agents[pick], figures[pick])
	standing.Fresh = true
	c.listBeside(standing, finals[0], "rank 2")
	standing.Remark = "the pick, on fresh deals: " + standing.Remark
	contest.Pairs = finals
	contest.Chosen = contest.Standings[0]
	contest.Standings[0] = standing
	r.wordPick(standing, finals)
	return nil
}

// wordPick calls the pick best if every rival was proved to be behind some other agent, and
// the final does not say otherwise.
func (r *race) wordPick(pick *Standing, finals []*Pair) {
	c, contest := r.comparison, r.contest
	verdict := "but is not proved best"
	lostFinal := slices.ContainsFunc(finals, func(p *Pair) bool { return p.Verdict == stats.Worse })
	if len(r.alive) == 1 && !lostFinal {
		verdict = "and is proved best"
		contest.proved = []string{pick.Agent}
	}
	contest.result = fmt.Sprintf("%s is the pick of %s, %s", pick.Agent, words.Plural(len(contest.agents), "agent"), verdict)
	contest.support = []string{"The race flatters its leaders, so the pick was measured again, and can show less than its rivals."}
	for _, p := range finals {
		contest.support = append(contest.support, "On fresh deals, "+c.wordPair(p)+".")
	}
}
