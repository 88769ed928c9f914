package chart

import (
	"regexp"
	"slices"
	"strings"
)

// namePart matches a word or a NAME=VALUE, with the marks that belong to it.
var namePart = regexp.MustCompile(`\(*[^\s(),]+[\s),]*|[\s(),]`)

// joiners stand between two names, and so are never left out.
var joiners = []string{"v ", "against "}

// tellApart shortens names that are too wide, by what they all have in common. Each run
// of parts that is the same in all becomes an ellipsis.
func tellApart(names []string, width float64) []string {
	tooWide := func(name string) bool { return tickStyle.width(name) > width }
	var long [][]string
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if tooWide(name) {
			long = append(long, namePart.FindAllString(name, -1))
		}
	}
	// Names that nearly fit lose less by a cut in the middle.
	farTooWide := func(name string) bool { return tickStyle.width(name) > 1.25*width }
	if len(long) < 2 || !slices.ContainsFunc(names, farTooWide) && distinct(asShown(names, width)) == distinct(names) {
		return names
	}
	common := func(part string) bool {
		inAll := !slices.ContainsFunc(long, func(parts []string) bool { return !slices.Contains(parts, part) })
		return inAll && !slices.Contains(joiners, part)
	}
	short := slices.Clone(names)
	for i, name := range names {
		if !tooWide(name) {
			continue
		}
		parts := namePart.FindAllString(name, -1)
		for j, part := range parts {
			if common(part) {
				parts[j] = "…"
			}
		}
		short[i] = strings.Join(slices.CompactFunc(parts, func(a, b string) bool { return a == "…" && b == "…" }), "")
	}
	// Names that differ only in the order of their parts are left whole.
	if distinct(short) < distinct(names) {
		return names
	}
	return short
}

// Alike reports whether two labels would read the same on an axis, which cuts the middle out of
// a long one, and has a box for each character that the font lacks.
func Alike(labels []string) bool { return distinct(asShown(labels, longestSlant)) < len(labels) }

func asShown(labels []string, width float64) (shown []string) {
	for _, label := range labels {
		shown = append(shown, boxed(tickStyle.shorten(label, width)))
	}
	return shown
}

// TellApart shortens the labels that are too long for an axis, by what they have in common.
func TellApart(labels []string) []string { return tellApart(labels, longestSlant) }

func distinct(names []string) int { return len(slices.Compact(slices.Sorted(slices.Values(names)))) }
