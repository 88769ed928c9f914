package words

import (
	"slices"

	"github.com/agnivade/levenshtein"
)

// IsSlip reports whether a word is so like another that it is surely meant for it: it has a letter
// too many, too few or wrong, or two in a long word, or two letters exchanged.
// Words that differ in their digits are not.
func IsSlip(word, other string) bool {
	digits := func(s string) (found []rune) {
		for _, c := range s {
			if '0' <= c && c <= '9' {
				found = append(found, c)
			}
		}
		return found
	}
	allowed := min(2, max(len(word), len(other))/3)
	letters := func(s string) string { return string(slices.Sorted(slices.Values([]rune(s)))) }
	if allowed > 0 && letters(word) == letters(other) {
		allowed = 2
	}
	return word != other && string(digits(word)) == string(digits(other)) && levenshtein.ComputeDistance(word, other) <= allowed
}
