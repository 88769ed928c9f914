// Package text has the results that people read: answers in plain words and
// rounded tables, for the terminal, for Markdown and for the page.
package text

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"sweep/cmd/sweep/internal/experiment"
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

// A Scale writes a measure's figures: rates in percent, and metrics as they are.
type Scale struct{ Rate bool }

// Rates is the Scale of win rates and scores.
var Rates = Scale{Rate: true}

// ScaleOf returns the Scale that suits a measure.
func ScaleOf(m experiment.Measure) Scale { return Scale{Rate: m.Stat != experiment.Mean} }

// parts writes an interval's figures to the digit in which it is uncertain.
func (s Scale) parts(in stats.Interval) (number func(float64) string, unit string) {
	factor, decimals := 1.0, 0
	if s.Rate {
		factor, decimals, unit = 100, 1, "%"
	}
	if radius := in.Radius() * factor; radius > 0 && s.Rate {
		decimals = max(1, min(4, int(math.Ceil(-math.Log10(radius*2)))))
	} else if radius > 0 {
		decimals = max(0, min(6, int(math.Ceil(-math.Log10(radius/5)))))
	} else if in.Value != math.Trunc(in.Value) {
		decimals = 3
	}
	return func(x float64) string {
		text := strconv.FormatFloat(x*factor, 'f', decimals, 64)
		if strings.Trim(text, "-0.") == "" {
			return strings.TrimPrefix(text, "-")
		}
		return text
	}, unit
}

// Full returns "60.5% (59.5 to 61.4)".
func (s Scale) Full(in stats.Interval) string {
	number, unit := s.parts(in)
	return fmt.Sprintf("%s%s (%s to %s)", number(in.Value), unit, number(in.Low), number(in.High))
}

// Short returns "60.5% ±1.0", with the distance to the further bound. A figure
// that is its own bound has one sign: "100.0% -0.4".
func (s Scale) Short(in stats.Interval) string {
	number, unit := s.parts(in)
	sign := " ±"
	if in.Low == in.Value && in.High > in.Value {
		sign = " +"
	} else if in.High == in.Value && in.Low < in.Value {
		sign = " -"
	}
	return number(in.Value) + unit + sign + number(in.Radius())
}

// Difference returns "+3.1 (+1.2 to +5.0)", in points for a rate.
func (s Scale) Difference(in stats.Interval) string {
	number, _ := s.parts(in)
	signed := func(x float64) string {
		if text := number(x); text[0] == '-' || strings.Trim(text, "0.") == "" {
			return text
		}
		return "+" + number(x)
	}
	return fmt.Sprintf("%s (%s to %s)", signed(in.Value), signed(in.Low), signed(in.High))
}

// Gap returns a difference that is known to be positive, with its unit, for a sentence.
func (s Scale) Gap(in stats.Interval) string {
	if in.Value < 0 {
		in = in.Negated()
	}
	number, _ := s.parts(in)
	return fmt.Sprintf("%s%s (%s to %s)", number(in.Value), s.points(), number(in.Low), number(in.High))
}

// Amount returns an exact amount, such as a margin, with its unit.
func (s Scale) Amount(x float64) string {
	if !s.Rate {
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	if amount := strings.TrimSuffix(Percent(x), "%"); amount != "1" {
		return amount + s.points()
	}
	return "1 point"
}

func (s Scale) points() string {
	if s.Rate {
		return " points"
	}
	return ""
}

// MeasureLabel names a measure for a heading, saying whose it is.
func MeasureLabel(e *experiment.Experiment, side int, m experiment.Measure) string {
	switch m.Stat {
	case experiment.WinRate:
		return e.Game.Sides[side].Name + " win rate"
	case experiment.Score:
		return e.Game.Sides[side].Name + " score"
	case experiment.Ended:
		return "share of games that end by " + e.Game.Ends[m.Index]
	}
	return "mean " + e.Game.Metrics[m.Index].Name
}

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

var plainWord = regexp.MustCompile(`^[\pL\pN_./:,+@%-][\pL\pN_./:,=+@%-]*$`)

// Shell joins words into a command that a POSIX shell splits back into them.
func Shell(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// Path returns a path that no command will take for a flag.
func Path(path string) string {
	if strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}

// Replay returns the command that shows a game of the cell with this index.
func Replay(dir string, cell int, game int64) string {
	return Shell("sweep", "replay", Path(dir), "--cell", strconv.Itoa(cell+1), "--game", strconv.FormatInt(game, 10))
}

// list joins a few items as a sentence does.
func list(items []string) string {
	const most = 4
	if len(items) > most+1 {
		items = append(items[:most:most], Plural(len(items)-most, "other"))
	}
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}
