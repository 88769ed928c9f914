package roster

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
)

// The sentences here name a result only if its Bounds prove it to be off an equal share. Among
// many matchups, some always look uneven.

// uneven returns the results of one kind that are proved to be off an equal share.
func (v *View) uneven(kind func(*Tournament) []*Result) []*Result {
	return study.Filter(v.played(kind), func(r *Result) bool { return r.Side() != 0 })
}

// Findings has the worst matchup, the strongest and weakest names, and the [View.Patterns].
func (v *View) Findings() []string {
	return slices.Concat(v.worstMatchup(), v.extremes(), v.Patterns())
}

func (v *View) worstMatchup() []string {
	if len(v.Experiment.Roster.Sides) > 2 {
		return nil
	}
	uneven := v.uneven(pairsOf)
	if uneven == nil {
		return []string{"No matchup is proved to be uneven."}
	}
	worst := slices.MaxFunc(uneven, byDistance)
	winner, loser := worst.winnerAndLoser()
	score := worst.Shown
	if worst.Side() < 0 {
		score = rivalScore(score)
	}
	names := v.Experiment.Roster.Names
	which := "the worst matchup"
	if byDistance(worst, slices.MaxFunc(v.played(pairsOf), byDistance)) < 0 {
		which += " that is proved uneven"
	}
	return []string{fmt.Sprintf("In %s%s, %s scores %s against %s.",
		which, v.With(worst.Tournament), names[winner], words.Rates.Full(score), names[loser])}
}

// winnerAndLoser is for a pair that is proved uneven.
func (r *Result) winnerAndLoser() (winner, loser int) {
	names := r.Matchups[0].Names
	if r.Side() < 0 {
		return names[1], names[0]
	}
	return names[0], names[1]
}

func (v *View) extremes() []string {
	uneven := v.uneven(fieldsOf)
	if uneven == nil {
		return []string{"No name is proved to be stronger or weaker than the field."}
	}
	var clauses []string
	// A name that is not proved may have scored more still, or less.
	add := func(r, extreme *Result, superlative, comparative string) {
		verb := superlative
		if byLead(r, extreme) != 0 {
			verb = comparative
		}
		clauses = append(clauses, fmt.Sprintf("%s %s, %s%s", r.Subject, verb, r.Text(words.Scale.Full), v.With(r.Tournament)))
	}
	all := v.played(fieldsOf)
	if r := slices.MaxFunc(uneven, byLead); r.Side() > 0 {
		add(r, slices.MaxFunc(all, byLead), "scored most", "is proved stronger")
	}
	if r := slices.MinFunc(uneven, byLead); r.Side() < 0 {
		add(r, slices.MinFunc(all, byLead), "scored least", "is proved weaker")
	}
	return []string{"Against the field, " + strings.Join(clauses, "; ") + "."}
}

// Patterns has a sentence on the seat's edge and one on a ring, if they are proved.
func (v *View) Patterns() (sentences []string) {
	if seats := v.uneven(seatsOf); seats != nil {
		if r := slices.MaxFunc(seats, byLead); r.Side() > 0 {
			sentences = append(sentences, fmt.Sprintf("Whoever plays as %s has an edge, and scores %s%s. Each name plays from every seat, which cancels it.",
				r.Subject, r.Text(words.Scale.Full), v.With(r.Tournament)))
		}
	}
	for _, t := range v.Tournaments {
		if ring := t.ring(); ring != nil {
			beaten := strings.Join(append(ring[1:], ring[0]), ", which beats ")
			return append(sentences, fmt.Sprintf("There is a ring%s: %s beats %s.", v.With(t), ring[0], beaten))
		}
	}
	return sentences
}

// ring returns names of which each is proved to beat the next, and the last the first. Of all such
// rings it is one whose closest matchup is the most uneven. It returns nil if there is none.
func (t *Tournament) ring() (names []string) {
	beats := make([][]int, len(t.Fields))
	for _, pair := range slices.Backward(slices.SortedStableFunc(slices.Values(t.Pairs), byDistance)) {
		if pair.Side() == 0 {
			continue
		}
		winner, loser := pair.winnerAndLoser()
		for _, name := range shortestPath(beats, loser, winner) {
			names = append(names, t.Fields[name].Subject)
		}
		if names != nil {
			return names
		}
		beats[winner] = append(beats[winner], loser)
	}
	return nil
}

// shortestPath returns a path along some edges, with both its ends, or nil.
func shortestPath(edges [][]int, from, to int) []int {
	paths := make([][]int, len(edges))
	paths[from] = []int{from}
	for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
		for _, next := range edges[queue[0]] {
			if paths[next] == nil {
				paths[next] = append(slices.Clip(paths[queue[0]]), next)
				queue = append(queue, next)
			}
		}
	}
	return paths[to]
}
