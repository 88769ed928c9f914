package words

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Find returns the position of word among choices, or -1. Case and surrounding
// space matter only where that tells two choices apart.
func Find(choices []string, word string) int {
	if i := slices.Index(choices, word); i >= 0 {
		return i
	}
	word = strings.TrimSpace(word)
	return slices.IndexFunc(choices, func(c string) bool { return strings.EqualFold(c, word) })
}

// Suggest words the advice for a name that is not among choices.
func Suggest(word string, choices []string) string {
	const listed = 30
	if len(choices) == 0 {
		return "there are none"
	}
	advice := "the choices are " + strings.Join(choices[:min(len(choices), listed)], ", ")
	if len(choices) > listed {
		advice += fmt.Sprintf(" and %d more", len(choices)-listed)
	}
	if near := Nearest(word, choices); near != "" {
		return fmt.Sprintf("did you mean %q? (%s)", near, advice)
	}
	return advice
}

// Nearest returns the choice that word is a likely slip for, or "".
func Nearest(word string, choices []string) string {
	word = strings.ToLower(word)
	best, fewest := "", max(2, len(word)/3)+1
	for _, choice := range choices {
		if len(word) > 2*len(choice)+4 || len(choice) > 200 {
			continue
		}
		lower := strings.ToLower(choice)
		slips := levenshtein.ComputeDistance(word, lower)
		if len(word) >= 4 && strings.Contains(lower, word) {
			slips = min(slips, 2)
		}
		if slips < fewest && slips < len(choice) {
			best, fewest = choice, slips
		}
	}
	return best
}

// Distinct drops the repeats from s, keeping its order.
func Distinct[T comparable](s []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(s, func(v T) bool {
		repeat := seen[v]
		seen[v] = true
		return repeat
	})
}
