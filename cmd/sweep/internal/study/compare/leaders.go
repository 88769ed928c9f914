package compare

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

// provedFirst returns the agents of a full ranking that are proved equivalent to one
// another, and better than all the rest. There may be none.
func provedFirst(c *Contest) []string {
	first := c.Standings[0].Agent
	top := map[string]bool{first: true}
	for _, d := range c.Differences {
		if d.Verdict == stats.Equivalent && (d.A == first || d.B == first) {
			top[d.A], top[d.B] = true, true
		}
	}
	proved := countFunc(c.Differences, func(d *Difference) bool {
		switch {
		case top[d.A] && top[d.B]:
			return d.Verdict == stats.Equivalent
		case top[d.A]:
			return d.Verdict == stats.Better
		}
		return top[d.B] && d.Verdict == stats.Worse
	})
	rest := len(c.Standings) - len(top)
	if proved < len(top)*(len(top)-1)/2+len(top)*rest {
		return nil
	}
	var agents []string
	for _, s := range c.Standings {
		if top[s.Agent] {
			agents = append(agents, s.Agent)
		}
	}
	return agents
}

// pickIsProved reports whether --best proved every rival to be behind some other agent,
// and the final did not say otherwise.
func pickIsProved(c *Contest) bool {
	alive := func(s *Standing) bool { return !s.Dropped }
	lost := func(d *Difference) bool { return d.Verdict == stats.Worse }
	return !slices.ContainsFunc(c.Standings[1:], alive) && !slices.ContainsFunc(c.fresh(), lost)
}

// leader returns the one agent that is proved best in a contest, or "".
func (v *view) leader(c *Contest) string {
	if v.c.Best && pickIsProved(c) || !v.c.Best && len(provedFirst(c)) == 1 {
		return c.Standings[0].Agent
	}
	return ""
}

// overviews sums up the contests of each side that has many.
func (v *view) overviews(contests []*Contest) (sentences []string) {
	for _, side := range v.c.Sides {
		own := slices.DeleteFunc(slices.Clone(contests), func(c *Contest) bool { return c.Side != side })
		switch {
		case len(own) == 0 || !summedUp(contests, side):
		case v.c.Baseline != "" && !v.c.Best:
			sentences = append(sentences, v.baselineOverview(side, own))
		default:
			sentences = append(sentences, v.leadersOverview(side, own))
		}
	}
	return sentences
}

func (v *view) baselineOverview(side int, contests []*Contest) string {
	all := differencesOf(contests)
	return fmt.Sprintf("Compared with %s %s, of %s: %s.", v.c.Baseline, v.seat(side), words.Plural(len(all), "comparison"), countVerdicts(all))
}

func countVerdicts(all []*Difference) string {
	var said []string
	for _, verdict := range verdicts {
		if n := countFunc(all, func(d *Difference) bool { return d.Verdict == verdict }); n > 0 {
			said = append(said, words.Count(n)+" "+words.Verdict(verdict))
		}
	}
	return strings.Join(said, ", ")
}

func (v *view) leadersOverview(side int, contests []*Contest) string {
	decided := slices.DeleteFunc(slices.Clone(contests), func(c *Contest) bool { return v.leader(c) == "" })
	led := map[string]int{}
	var agents []string
	for _, c := range decided {
		first := c.Standings[0].Agent
		if led[first] == 0 {
			agents = append(agents, first)
		}
		led[first]++
	}
	slices.SortStableFunc(agents, func(a, b string) int { return led[b] - led[a] })
	var counts []string
	for _, agent := range agents {
		counts = append(counts, agent+" in "+words.Count(led[agent]))
	}
	open := len(contests) - len(decided)
	if open > 0 {
		counts = append(counts, "no agent in "+words.Count(open))
	}
	sentence := fmt.Sprintf("Proved best %s, of %s: %s.", v.seat(side), words.Plural(len(contests), "contest"), words.List(counts))
	pattern := v.pattern(decided)
	switch {
	case len(led) < 2 || pattern == "":
		return sentence
	case open > 0:
		return sentence + " Where there is one, it is " + pattern + "."
	}
	return sentence + " It is " + pattern + "."
}

// pattern says who leads at each value of a grid key, if some key alone tells that.
func (v *view) pattern(decided []*Contest) string {
	const mostValues = 4
	for _, key := range v.Swept {
		if key.Side >= 0 {
			continue
		}
		leaderAt, tells := map[int]string{}, true
		for _, c := range decided {
			level, first := key.Level(v.Experiment.Cells[c.Cell].At), c.Standings[0].Agent
			if agent, seen := leaderAt[level]; seen && agent != first {
				tells = false
			}
			leaderAt[level] = first
		}
		if !tells || len(leaderAt) > mostValues || len(leaderAt) == len(decided) {
			continue
		}
		var parts []string
		for _, level := range slices.Sorted(maps.Keys(leaderAt)) {
			parts = append(parts, fmt.Sprintf("%s at %s=%s", leaderAt[level], key.Name, key.Labels[level]))
		}
		return words.List(parts)
	}
	return ""
}
