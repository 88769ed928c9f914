// Package words writes numbers, intervals, lists and commands for people, so that
// the terminal, the charts and the page all say them alike.
package words

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"sweep/stats"
)

// Count returns a whole number with commas.
func Count[T int | int64](n T) string {
	s := strconv.FormatInt(int64(n), 10)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// Plural returns a count with its noun, as in "1 cell" or "2,500 games".
func Plural[T int | int64](n T, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Count(n) + " " + noun + "s"
}

// Percent returns a level or target with no more digits than it has.
func Percent(x float64) string { return strconv.FormatFloat(100*x, 'g', 6, 32) + "%" }

// Printable replaces what would steer a terminal or break a line, so that a
// user's text can do neither.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// List joins a few items as a sentence does.
func List(items []string) string {
	const most = 4
	if len(items) > most+1 {
		items = append(items[:most:most], Plural(len(items)-most, "other"))
	}
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// Lines returns text that is safe for a terminal, and ends its last line.
func Lines(s string) string {
	var b strings.Builder
	for line := range strings.Lines(s) {
		b.WriteString(Printable(strings.TrimRight(line, "\r\n")) + "\n")
	}
	return b.String()
}

// Span returns "500 games" or "500 to 2,000 games".
func Span(least, most int64, noun string) string {
	if least == most {
		return Plural(least, noun)
	}
	return Count(least) + " to " + Plural(most, noun)
}

// Verdict returns a verdict as a sentence has it: "too high".
func Verdict(v stats.Verdict) string { return strings.ReplaceAll(string(v), "_", " ") }

// Capital returns text with its first letter in upper case.
func Capital(text string) string {
	runes := []rune(text)
	if len(runes) > 0 {
		runes[0] = unicode.ToUpper(runes[0])
	}
	return string(runes)
}

// Duration returns a time in the unit that suits it, as in "3.2 s" or "40 min".
func Duration(seconds float64) string {
	switch {
	case seconds < 10:
		return fmt.Sprintf("%.1f s", seconds)
	case seconds < 120:
		return fmt.Sprintf("%.0f s", seconds)
	case seconds < 2*3600:
		return fmt.Sprintf("%.0f min", seconds/60)
	case seconds < 72*3600:
		return fmt.Sprintf("%.1f hours", seconds/3600)
	}
	return fmt.Sprintf("%.0f days", seconds/86400)
}

// Pace returns games a second.
func Pace(games int64, elapsed time.Duration) string {
	perSecond := float64(games) / max(elapsed.Seconds(), 1e-6)
	if perSecond < 10 {
		return fmt.Sprintf("%.2g", perSecond)
	}
	return Count(int64(perSecond))
}

// Differences returns, in order, the names whose values differ. A name that is absent has "".
func Differences(a, b map[string]string) (names []string) {
	for _, side := range []map[string]string{a, b} {
		for name := range side {
			if a[name] != b[name] {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Percentile returns "median turns", or "95th percentile of turns".
func Percentile(percent float64, metric string) string {
	if percent == 50 {
		return "median " + metric
	}
	suffix := "th"
	if percent < 10 || percent > 20 {
		suffix = cmp.Or(map[float64]string{1: "st", 2: "nd", 3: "rd"}[math.Mod(percent, 10)], suffix)
	}
	return fmt.Sprint(percent, suffix, " percentile of ", metric)
}
