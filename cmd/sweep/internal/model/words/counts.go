package words

import "strings"

// A Tally gathers how many things have each verdict.
type Tally []string

// Add leaves out a verdict that nothing has.
func (t *Tally) Add(n int, verdict string) {
	if n > 0 {
		*t = append(*t, Count(n)+" "+verdict)
	}
}

// String returns "2 balanced, 1 undecided".
func (t Tally) String() string { return strings.Join(t, ", ") }

// TiedWith follows the name of the first of some things that are level: " (tied with 2 other
// cells)". It is "" if there are no others.
func TiedWith(others int, noun string) string {
	if others == 0 {
		return ""
	}
	return " (tied with " + Plural(others, "other "+noun) + ")"
}
