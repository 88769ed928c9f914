package compare

import (
	"fmt"
	"maps"
	"slices"

	"sweep/cmd/sweep/internal/words"
	"sweep/stats"
)

// leader returns the agent that beat all that it was compared with, or "".
func leader(c *Contest) string {
	first, met := c.Standings[0].Agent, false
	for _, d := range c.Differences {
		if d.A == first && d.Verdict != stats.Better || d.B == first && d.Verdict != stats.Worse {
			return ""
		}
		met = met || d.A == first || d.B == first
	}
	if !met {
		return ""
	}
	return first
}

// leaders sums up each side's contests, if it has at least so many.
func (v *view) leaders(contests []*Contest, least int) (sentences []string) {
	claim := "Proved best"
	if v.c.Baseline != "" && !v.c.Best {
		claim = "Ranked first, with its comparison decided,"
	}
	for _, side := range v.c.Sides {
		own := slices.DeleteFunc(slices.Clone(contests), func(c *Contest) bool { return c.Side != side })
		if len(own) < least {
			continue
		}
		decided := slices.DeleteFunc(slices.Clone(own), func(c *Contest) bool { return leader(c) == "" })
		led := map[string]int{}
		var agents []string
		for _, c := range decided {
			first := c.Standings[0].Agent
			if led[first]++; led[first] == 1 {
				agents = append(agents, first)
			}
		}
		slices.SortStableFunc(agents, func(a, b string) int { return led[b] - led[a] })
		for i, agent := range agents {
			agents[i] = agent + " in " + words.Count(led[agent])
		}
		if open := len(own) - len(decided); open > 0 {
			agents = append(agents, "no agent in "+words.Count(open))
		}
		sentence := fmt.Sprintf("%s %s, of %s: %s.", claim, v.seat(side), words.Plural(len(own), "contest"), words.List(agents))
		if len(led) > 1 {
			sentence += v.decider(decided)
		}
		sentences = append(sentences, sentence)
	}
	return sentences
}

// decider names a grid key whose value alone says who leads these contests.
func (v *view) decider(decided []*Contest) string {
	const most = 4
	for _, d := range v.Swept {
		byLevel, decides := map[int]string{}, d.Side < 0
		for _, c := range decided {
			level, first := d.Level(v.Experiment.Cells[c.Cell].At), c.Standings[0].Agent
			if agent, seen := byLevel[level]; seen && agent != first {
				decides = false
			}
			byLevel[level] = first
		}
		if !decides || len(byLevel) > most || len(byLevel) == len(decided) {
			continue
		}
		var parts []string
		for _, level := range slices.Sorted(maps.Keys(byLevel)) {
			parts = append(parts, fmt.Sprintf("%s at %s=%s", byLevel[level], d.Name, d.Labels[level]))
		}
		return " It is " + words.List(parts) + "."
	}
	return ""
}
