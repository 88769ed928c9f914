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
	hasLed   []bool
	pairings map[[2]int]*pairing // by agents, the lower first
	meeting  []*pairing
	// droppedBy has the pairing that ended each agent's race, and dropped those
	// agents, the latest first.
	droppedBy map[int]*pairing
	dropped   []int
	over      bool
}

func newRace(c *Comparison, contest *Contest, shared *totals) *race {
	n := len(contest.agents)
	r := &race{
		comparison: c, contest: contest, figures: shared.figuresOf(contest), alive: indexes(n),
		hasLed: make([]bool, n), pairings: map[[2]int]*pairing{}, droppedBy: map[int]*pairing{},
	}
	// With nothing known yet, the first leaders are spread over the list.
	for i := range leaders {
		r.hasLed[(2*i+1)*n/(2*leaders)] = true
	}
	return r
}

func (r *race) pairing(a, b int) *pairing {
	key := [2]int{min(a, b), max(a, b)}
	if r.pairings[key] == nil {
		r.pairings[key] = newPairing(r.contest, r.figures, key[0], key[1])
	}
	return r.pairings[key]
}

func (r *race) open() (open []*study.Difference) {
	r.meeting = nil
	if r.over {
		return nil
	}
	for _, a := range r.alive {
		open = append(open, r.figures[a])
		if !r.hasLed[a] {
			continue
		}
		for _, b := range r.alive {
			if !r.hasLed[b] || a < b {
				p := r.pairing(a, b)
				r.meeting = append(r.meeting, p)
				open = append(open, p.difference)
			}
		}
	}
	return open
}

// leadOf bounds how much better one agent of a pairing is than the other.
func (r *race) leadOf(agent int, p *pairing) stats.Interval {
	if !p.latest.known() {
		return stats.Interval{Low: math.Inf(-1), High: math.Inf(1)}
	}
	lead := r.comparison.oriented(p.latest.Bounds)
	if agent == p.b {
		return lead.Negated()
	}
	return lead
}

func (r *race) judge() {
	if r.over {
		return
	}
	merits := r.comparison.merits(r.figures)
	slices.SortStableFunc(r.alive, func(a, b int) int { return cmp.Compare(merits[b], merits[a]) })
	for _, p := range r.meeting {
		r.comparison.judge(p)
		r.dropIfBeaten(p.a, p)
		r.dropIfBeaten(p.b, p)
	}
	isDropped := func(agent int) bool { return r.droppedBy[agent] != nil }
	r.dropped = append(filter(r.alive, isDropped), r.dropped...)
	r.alive = slices.DeleteFunc(r.alive, isDropped)
	for _, agent := range first(r.alive, leaders) {
		r.hasLed[agent] = true
	}
	r.over = !slices.ContainsFunc(r.alive[1:], func(rival int) bool {
		return r.threatens(rival) && !r.pairing(rival, r.alive[0]).latest.hopeless
	})
}

// dropIfBeaten keeps an agent's heaviest defeat. It spares the first, so that one is left.
func (r *race) dropIfBeaten(agent int, p *pairing) {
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
	return !r.leadOf(rival, r.pairing(rival, r.alive[0])).Proves(harmless)
}

// deals counts those that the race has played.
func (r *race) deals() int64 { return r.figures[r.alive[0]].Deals }

func (r *race) status() string {
	return fmt.Sprintf("%s leads, with %s of %s left after %s", r.contest.agents[r.alive[0]],
		words.Count(len(r.alive)), words.Count(len(r.figures)), words.Plural(r.deals(), "deal"))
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
	c, contest := r.comparison, r.contest
	pairing := r.droppedBy[rival]
	if pairing == nil {
		pairing = r.pairing(rival, r.alive[0])
	}
	p := c.conclude(pairing, r.deals())
	if rival == pairing.b {
		p = p.reversed()
	}
	isThreat := r.droppedBy[rival] == nil && r.threatens(rival)
	if isThreat {
		contest.unsettled = append(contest.unsettled, p)
	}
	if p.Deals == 0 {
		standing.Remark = "undecided: it never met the leader"
		return
	}
	contest.Pairs = append(contest.Pairs, p)
	standing.Beside = p
	other := p.B
	if contest.Chosen != nil && other == contest.Chosen.Agent {
		other = "the pick"
	}
	standing.Remark = c.remark(standing, other)
	if isThreat {
		standing.Remark += forecast(p)
	} else if p.Verdict == stats.Undecided {
		standing.Remark += "; at most the margin ahead"
	}
}

// playFinal measures the pick again, since the deals that chose it flatter it. It meets the
// runner-up, and the baseline if that is another agent.
func (r *race) playFinal(task *study.Task, fresh *totals, pick, runnerUp int) error {
	c, contest := r.comparison, r.contest
	figures := fresh.figuresOf(contest)
	finals := []*pairing{newPairing(contest, figures, pick, runnerUp)}
	baseline := slices.Index(contest.agents, c.study.Baseline)
	if baseline >= 0 && baseline != pick && baseline != runnerUp {
		finals = append(finals, newPairing(contest, figures, pick, baseline))
	}
	batch := &study.Batch{Differences: []*study.Difference{figures[pick]}, KeepDeals: true, AllOrNothing: true}
	for _, p := range finals {
		batch.Differences = append(batch.Differences, p.difference)
	}
	whole, err := task.Play(batch, finalDeals(c.experiment))
	if err != nil || !whole {
		return err
	}
	for _, p := range finals {
		c.judge(p)
		p.latest.Fresh = true
		contest.Pairs = append(contest.Pairs, c.conclude(p, p.latest.Deals))
	}
	standing := c.standing(contest.agents[pick], figures[pick])
	standing.Fresh = true
	standing.Beside = contest.Pairs[0]
	standing.Remark = "the pick; " + c.remark(standing, standing.Beside.B)
	contest.Chosen = contest.Standings[0]
	contest.Standings[0] = standing
	r.wordPick(standing, contest.Pairs)
	return nil
}

// wordPick calls the pick best if every rival was proved to be behind some other agent, and
// the final does not say otherwise.
func (r *race) wordPick(pick *Standing, finals []*Pair) {
	c, contest := r.comparison, r.contest
	contest.result = fmt.Sprintf("%s is the pick of %s", pick.Agent, words.Plural(len(contest.agents), "agent"))
	lostFinal := slices.ContainsFunc(finals, func(p *Pair) bool { return p.Verdict == stats.Worse })
	if len(r.alive) == 1 && !lostFinal {
		contest.result += ", and is proved best"
		contest.proved = []string{pick.Agent}
	} else {
		contest.result += ", but is not proved best"
	}
	contest.caption = "rank 1 is measured again on fresh deals, since the race flatters its leaders"
	if pick.Games > 0 && contest.Chosen.Games > 0 {
		contest.support = append(contest.support, fmt.Sprintf("The race flatters its leaders, so the pick was measured again: its %s was %s in the race, and %s on %s.",
			c.measureLabel(contest), c.scale.Rough(contest.Chosen.Figure.Value), c.scale.Rough(pick.Figure.Value), words.Plural(pick.Games, "fresh deal")))
	}
	for _, p := range finals {
		contest.support = append(contest.support, "On fresh deals, "+c.wordPair(contest, p)+".")
	}
}
