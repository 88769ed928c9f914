package words

import "github.com/agnivade/levenshtein"

// IsSlip reports whether a word is so like another that it is surely meant for it: it has a letter
// too many, too few or wrong, or two in a long word. Words that differ in their digits are not.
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
	return word != other && string(digits(word)) == string(digits(other)) && levenshtein.ComputeDistance(word, other) <= allowed
}
