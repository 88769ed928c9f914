package words

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"sweep/stats"
)

// A Scale writes a measure's figures: rates in percent, and metrics as they are.
type Scale struct{ Rate bool }

// Rates is the Scale of win rates and scores.
var Rates = Scale{Rate: true}

// parts writes an interval's figures to the digit in which it is uncertain.
func (s Scale) parts(in stats.Interval) (number func(float64) string, unit string) {
	factor, decimals := 1.0, 0
	if s.Rate {
		factor, decimals, unit = 100, 1, "%"
	}
	radius := in.Radius() * factor
	if math.IsInf(radius, 0) { // as a percentile's is, until it has enough games
		radius = 0
	}
	if radius > 0 && s.Rate {
		decimals = max(1, min(4, int(math.Ceil(-math.Log10(radius*2)))))
	} else if radius > 0 {
		decimals = max(0, min(6, int(math.Ceil(-math.Log10(radius/5)))))
	} else if in.Value != math.Trunc(in.Value) {
		decimals = 3
	}
	return func(x float64) string {
		if math.IsInf(x, 0) {
			return strings.NewReplacer("+", "", "Inf", "∞").Replace(fmt.Sprint(x))
		}
		text := strconv.FormatFloat(x*factor, 'f', decimals, 64)
		if strings.Trim(text, "-0.") == "" {
			return strings.TrimPrefix(text, "-")
		}
		return text
	}, unit
}

// gapNumber writes a difference's figures. A bound that proves its sign gets the
// digits that tell it from zero.
func (s Scale) gapNumber(in stats.Interval) func(float64) string {
	number, _ := s.parts(in)
	return func(x float64) string {
		text := number(x)
		if in.Low <= 0 && in.High >= 0 || strings.Trim(text, "0.") != "" {
			return text
		}
		if s.Rate {
			x *= 100
		}
		return strconv.FormatFloat(x, 'f', int(math.Ceil(-math.Log10(math.Abs(x)))), 64)
	}
}

// Full returns "60.5% (59.5 to 61.4)".
func (s Scale) Full(in stats.Interval) string {
	number, unit := s.parts(in)
	return number(in.Value) + unit + " (" + number(in.Low) + " to " + number(in.High) + ")"
}

// Rough returns a figure that has no bounds, to three digits or as a whole number.
func (s Scale) Rough(x float64) string {
	switch {
	case s.Rate:
		return fmt.Sprintf("%.3g%%", 100*x)
	case math.Abs(x) >= 100:
		return fmt.Sprintf("%.0f", x)
	}
	return fmt.Sprintf("%.3g", x)
}

// Short returns "60.5% ±1.0", with the distance to the further bound. Where that could reach
// past what the figure can be, it returns [Scale.Full]: for a rate near 0 or 100%, and for a
// mean whose bounds are lopsided, as a limit makes them.
func (s Scale) Short(in stats.Interval) string {
	number, unit := s.parts(in)
	radius := in.Radius()
	fits := number(in.Value-in.Low) == number(in.High-in.Value)
	if s.Rate {
		fits = in.Value-radius >= 0 && in.Value+radius <= 1
	}
	if !fits {
		return s.Full(in)
	}
	return number(in.Value) + unit + " ±" + number(radius)
}

// Difference returns "+3.1 (+1.2 to +5.0)", in points for a rate.
func (s Scale) Difference(in stats.Interval) string {
	number := s.gapNumber(in)
	signed := func(x float64) string {
		text := number(x)
		if text[0] == '-' || strings.Trim(text, "0.") == "" {
			return text
		}
		return "+" + text
	}
	return fmt.Sprintf("%s (%s to %s)", signed(in.Value), signed(in.Low), signed(in.High))
}

// Gap returns a difference that is known to be positive, with its unit, for a sentence.
func (s Scale) Gap(in stats.Interval) string {
	if in.Value < 0 {
		in = in.Negated()
	}
	number := s.gapNumber(in)
	return fmt.Sprintf("%s%s (%s to %s)", number(in.Value), s.Points(), number(in.Low), number(in.High))
}

// Amount returns an exact amount, such as a margin, with its unit.
func (s Scale) Amount(x float64) string {
	if !s.Rate {
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	if amount := strings.TrimSuffix(Percent(x), "%"); amount != "1" {
		return amount + s.Points()
	}
	return "1 point"
}

// Points follows a difference with its unit, if it has one.
func (s Scale) Points() string {
	if s.Rate {
		return " points"
	}
	return ""
}

// Heading returns the heading of a column of differences, with their unit.
func (s Scale) Heading(name string) string {
	if s.Rate {
		return name + ", points"
	}
	return name
}
