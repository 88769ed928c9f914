package compare

import (
	"cmp"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/runner"
)

const (
	// pacemakers is how many agents all others are compared with at each look.
	pacemakers = 8
	// maxFinalists counts the winner, the runner-up and a baseline.
	maxFinalists = 3
)

// finalDeals returns those of the final, which follow any that the race can use.
func (c *Comparison) finalDeals() tally.Span {
	e := c.Experiment
	return tally.Span{After: e.MaxGames, Last: e.MaxGames + min(e.GamesPerCell, e.MaxGames)}
}

// A race finds the best of a field. It compares each agent with the leaders
// only, and drops it once any of them is proved better. Which pairs meet at a
// look depends on earlier deals alone, so every pair's bounds still hold.
type race struct {
	arena    *arena
	field    *field
	failures *failures // gets those of the final

	own   []*series // by agent
	alive []int     // best first, after the first look
	// paces marks the agents that have been pacemakers. They stay so, since a
	// pair's evidence grows only while it meets.
	paces   []bool
	pairs   map[[2]int]*pairing // by agents, the lower first
	meeting []*pairing
	// droppedBy has the pairing that ended each agent's race, and dropped those
	// agents, the latest first.
	droppedBy map[int]*pairing
	dropped   []int
	over      bool
}

func newRace(arena *arena, f *field, failures *failures) *race {
	r := &race{
		arena: arena, field: f, failures: failures, own: arena.ownSeries(f), alive: indexes(len(f.agents)),
		paces: make([]bool, len(f.agents)), pairs: map[[2]int]*pairing{}, droppedBy: map[int]*pairing{},
	}
	// With nothing known yet, the first are spread over the field.
	for i := range pacemakers {
		r.paces[(2*i+1)*len(f.agents)/(2*pacemakers)] = true
	}
	return r
}

func (r *race) pairing(a, b int) *pairing {
	key := [2]int{min(a, b), max(a, b)}
	if r.pairs[key] == nil {
		r.pairs[key] = newPairing(r.own, key[0], key[1])
	}
	return r.pairs[key]
}

func (r *race) open() (open []*series) {
	r.meeting = nil
	if r.over {
		return nil
	}
	for _, a := range r.alive {
		open = append(open, r.own[a])
		if !r.paces[a] {
			continue
		}
		for _, b := range r.alive {
			if !r.paces[b] || a < b {
				p := r.pairing(a, b)
				r.meeting = append(r.meeting, p)
				open = append(open, p.series)
			}
		}
	}
	return open
}

// mostAhead returns how much better one agent of a pairing may be than the other. It
// reports false if nothing is known yet.
func (r *race) mostAhead(p *pairing, agent int) (float64, bool) {
	in := r.arena.oriented(p.latest.Interval)
	if agent == p.b {
		in = in.Negated()
	}
	return in.High, p.latest.known() && !p.latest.TooSoon
}

func (r *race) judge() {
	if r.over {
		return
	}
	merits := r.arena.merits(r.own)
	slices.SortStableFunc(r.alive, func(a, b int) int { return cmp.Compare(merits[b], merits[a]) })
	for _, p := range r.meeting {
		p.judge(r.arena, r.field)
		r.dropIfBeaten(p, p.a)
		r.dropIfBeaten(p, p.b)
	}
	var in, out []int
	for _, agent := range r.alive {
		if r.droppedBy[agent] == nil {
			in = append(in, agent)
		} else {
			out = append(out, agent)
		}
	}
	r.alive, r.dropped = in, append(out, r.dropped...)
	for _, agent := range r.alive[:min(pacemakers, len(r.alive))] {
		r.paces[agent] = true
	}
	r.over = !slices.ContainsFunc(r.alive, r.threatens)
}

// dropIfBeaten keeps an agent's heaviest defeat. It spares the leader, so that the
// field is never empty.
func (r *race) dropIfBeaten(p *pairing, agent int) {
	ahead, known := r.mostAhead(p, agent)
	if !known || ahead >= 0 || agent == r.alive[0] {
		return
	}
	if before := r.droppedBy[agent]; before != nil {
		if aheadBefore, _ := r.mostAhead(before, agent); aheadBefore <= ahead {
			return
		}
	}
	r.droppedBy[agent] = p
}

// threatens reports whether an agent could be better than the leader by more than the margin.
func (r *race) threatens(agent int) bool {
	if agent == r.alive[0] || r.droppedBy[agent] != nil {
		return false
	}
	ahead, known := r.mostAhead(r.pairing(agent, r.alive[0]), agent)
	return !known || ahead > r.arena.Margin
}

func (r *race) soFar() string {
	return fmt.Sprintf("%s leads, with %s of %s left after %s", r.field.agents[r.alive[0]],
		words.Count(len(r.alive)), words.Count(len(r.own)), words.Plural(r.arena.deals, "deal"))
}

func (r *race) finish(job *runner.Job, complete bool) (games int64, err error) {
	f, order := r.field, slices.Concat(r.alive, r.dropped)
	winner := order[0]
	for _, agent := range order {
		standing := r.arena.standing(f.agents[agent], r.own[agent])
		standing.Dropped, standing.Threat = r.droppedBy[agent] != nil, r.threatens(agent)
		f.Standings = append(f.Standings, standing)
		if agent != winner {
			r.addDifference(agent, winner)
		}
	}
	if !complete {
		return 0, nil
	}
	rivals := []int{order[1]}
	if baseline := slices.Index(f.agents, r.arena.Baseline); baseline >= 0 && baseline != winner && baseline != order[1] {
		rivals = append(rivals, baseline)
	}
	return r.playFinal(job, winner, rivals)
}

// addDifference adds the comparison that ended an agent's race, or else that with the
// winner, if they have met.
func (r *race) addDifference(agent, winner int) {
	p := r.droppedBy[agent]
	if p == nil {
		p = r.pairing(agent, winner)
	}
	d := p.latest
	if d.Deals == 0 {
		return
	}
	r.arena.estimateNeed(d, p.series)
	if agent == p.b {
		d = d.reversed()
	}
	r.field.Differences = append(r.field.Differences, d)
}

// playFinal measures the winner again, since the deals that chose it flatter it.
// It has an arena of its own, to keep these deals out of the cells' rows.
func (r *race) playFinal(job *runner.Job, winner int, rivals []int) (int64, error) {
	f, fresh := r.field, r.arena.newArena(0)
	own := fresh.ownSeries(f)
	all := []*series{own[winner]}
	var pairs []*pairing
	for _, rival := range rivals {
		p := newPairing(own, winner, rival)
		pairs = append(pairs, p)
		all = append(all, p.series)
	}
	games, missing, err := fresh.play(job, fresh.finalDeals(), all, nil)
	if err != nil || missing {
		return games, err
	}
	r.failures.addUnlisted(fresh)
	f.Final = fresh.standing(f.agents[winner], own[winner])
	var finals []*Difference
	for _, p := range pairs {
		p.judge(fresh, f)
		fresh.estimateNeed(p.latest, p.series)
		p.latest.Fresh = true
		finals = append(finals, p.latest)
	}
	f.Differences = append(finals, f.Differences...)
	return games, nil
}
