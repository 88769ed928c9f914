package compare

import (
	"cmp"
	"slices"

	"sweep/cmd/sweep/internal/runner"
	"sweep/cmd/sweep/internal/store"
	"sweep/stats"
)

const (
	// pacemakers is how many agents all others are compared with at each look.
	pacemakers = 8
	// maxFinalists counts the winner, the runner-up and a baseline.
	maxFinalists = 3
)

func (c *Comparison) finalGames() int64 { return min(c.Experiment.GamesPerCell, c.Experiment.MaxGames) }

// A race finds the best of a field. It compares each agent with the leaders
// only, and drops it once any of them is proved better. Which pairs meet at a
// look depends on earlier deals alone, so every pair's bounds still hold.
type race struct {
	arena *arena
	field *field
	alpha float64
	final store.Span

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

func newRace(arena *arena, f *field, alpha float64, final store.Span) *race {
	r := &race{
		arena: arena, field: f, alpha: alpha, final: final, own: f.entrants(arena),
		paces: make([]bool, len(f.agents)), pairs: map[[2]int]*pairing{}, droppedBy: map[int]*pairing{},
	}
	for agent := range f.agents {
		r.alive = append(r.alive, agent)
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
	if r.meeting = nil; r.over {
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
				r.meeting, open = append(r.meeting, p), append(open, p.series)
			}
		}
	}
	return open
}

// lead returns how much better one agent of a pairing is than the other.
func (r *race) lead(p *pairing, agent int) stats.Interval {
	in := r.arena.oriented(p.latest.Interval)
	if agent == p.b {
		return in.Negated()
	}
	return in
}

func (r *race) judge() {
	if r.over {
		return
	}
	mean := map[int]float64{}
	for _, agent := range r.alive {
		mean[agent] = r.arena.oriented(stats.Interval{Value: r.arena.sample(r.own[agent]).Mean}).Value
	}
	slices.SortStableFunc(r.alive, func(a, b int) int { return cmp.Compare(mean[b], mean[a]) })
	for _, p := range r.meeting {
		p.judge(r.arena, r.field, r.alpha)
		for _, agent := range []int{p.a, p.b} {
			// Sparing the leader keeps the field from ever being empty.
			if before := r.droppedBy[agent]; agent != r.alive[0] && r.lead(p, agent).High < 0 && (before == nil || r.lead(p, agent).High < r.lead(before, agent).High) {
				r.droppedBy[agent] = p
			}
		}
	}
	var out []int
	r.alive = slices.DeleteFunc(r.alive, func(agent int) bool {
		if r.droppedBy[agent] != nil {
			out = append(out, agent)
		}
		return r.droppedBy[agent] != nil
	})
	r.dropped = append(out, r.dropped...)
	for _, agent := range r.alive[:min(pacemakers, len(r.alive))] {
		r.paces[agent] = true
	}
	r.over = !slices.ContainsFunc(r.alive[1:], func(rival int) bool {
		p := r.pairing(rival, r.alive[0])
		return p.latest.Games == 0 || r.lead(p, rival).High > r.arena.options.Margin
	})
}

func (r *race) finish(job *runner.Job, complete bool) (games int64, err error) {
	f, order := r.field, slices.Concat(r.alive, r.dropped)
	winner := order[0]
	for _, agent := range order {
		standing := r.arena.standing(f.agents[agent], r.own[agent])
		standing.Dropped = r.droppedBy[agent] != nil
		f.Standings = append(f.Standings, standing)
		if p := cmp.Or(r.droppedBy[agent], r.pairs[[2]int{min(agent, winner), max(agent, winner)}]); p != nil && p.latest.Games > 0 {
			r.arena.estimateNeed(p.latest, p.series, r.alpha)
			if agent == p.b {
				p.latest = p.latest.reversed()
			}
			f.Differences = append(f.Differences, p.latest)
		}
	}
	if !complete {
		return 0, nil
	}
	rivals := []int{order[1]}
	if baseline := slices.Index(f.agents, r.arena.options.Baseline); baseline >= 0 && baseline != winner && baseline != order[1] {
		rivals = append(rivals, baseline)
	}
	return r.playFinal(job, winner, rivals)
}

// playFinal measures the winner again, since the deals that chose it flatter it.
// It has an arena of its own, to keep these deals out of the cells' rows.
func (r *race) playFinal(job *runner.Job, winner int, rivals []int) (int64, error) {
	f, fresh := r.field, newArena(r.arena.e, r.arena.options)
	own := f.entrants(fresh)
	all := []*series{own[winner]}
	var pairs []*pairing
	for _, rival := range rivals {
		p := newPairing(own, winner, rival)
		pairs, all = append(pairs, p), append(all, p.series)
	}
	games, missing, err := fresh.play(job, r.final, all, nil)
	if err != nil || missing {
		return games, err
	}
	f.Final = fresh.standing(f.agents[winner], own[winner])
	for _, p := range slices.Backward(pairs) {
		p.judge(fresh, f, r.alpha)
		fresh.estimateNeed(p.latest, p.series, r.alpha)
		p.latest.Fresh = true
		f.Differences = slices.Insert(f.Differences, 0, p.latest)
	}
	return games, nil
}
