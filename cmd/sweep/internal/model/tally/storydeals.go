package tally

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"sweep/sim"
)

// A deal, in a story, is all the values that a game's dealt facts had. Its name in
// [Story.Deals] has "FACT:LENGTH:VALUE" for each, in order and once.

// A dealNamer makes those names, and allocates only to grow.
type dealNamer struct {
	facts []sim.Fact
	dealt []sim.FactValue
	text  []byte
}

// name returns bytes that are valid until the next call.
func (n *dealNamer) name(told []sim.FactValue) []byte {
	n.dealt = n.dealt[:0]
	for _, v := range told {
		if n.facts[v.Fact].Dealt {
			n.dealt = append(n.dealt, v)
		}
	}
	slices.SortFunc(n.dealt, func(a, b sim.FactValue) int { return cmp.Or(a.Fact-b.Fact, cmp.Compare(a.Value, b.Value)) })
	n.text = n.text[:0]
	for _, v := range slices.Compact(n.dealt) {
		n.text = append(strconv.AppendInt(n.text, int64(v.Fact), 10), ':')
		n.text = append(strconv.AppendInt(n.text, int64(len(v.Value)), 10), ':')
		n.text = append(n.text, v.Value...)
	}
	return n.text
}

// DealValues returns the values in the deal with a name, up to any that is malformed.
func DealValues(name string) (values []sim.FactValue) {
	for {
		parts := strings.SplitN(name, ":", 3)
		if len(parts) < 3 {
			return values
		}
		fact, factErr := strconv.Atoi(parts[0])
		length, lengthErr := strconv.Atoi(parts[1])
		if factErr != nil || lengthErr != nil || length < 0 || length > len(parts[2]) {
			return values
		}
		values = append(values, sim.FactValue{Fact: fact, Value: parts[2][:length]})
		name = parts[2][length:]
	}
}

// KnowsDeals reports whether Deals has every game. It does not if there were too many, or
// no dealt facts, or if some games were stored without their deals.
func (s *Story) KnowsDeals() bool {
	var games int64
	for _, results := range s.Deals.Values {
		games += results.Count()
	}
	return games == s.Games.Count()
}
