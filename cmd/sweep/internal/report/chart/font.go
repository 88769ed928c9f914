package chart

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/font/liberation"

	"sweep/cmd/sweep/internal/model/words"
)

// A typeface is one weight of Liberation Sans, whose widths are those of Arial
// and Helvetica, so that an SVG is laid out alike with any of the three.
type typeface struct {
	font.Face                        // at size 1
	ascii     [utf8.RuneSelf]float64 // advances
}

func loadTypeface(weight xfont.Weight) func() *typeface {
	return sync.OnceValue(func() *typeface {
		wanted := font.Font{Typeface: "Liberation", Variant: "Sans", Weight: weight}
		t := &typeface{Face: font.NewCache(liberation.Collection()).Lookup(wanted, 1)}
		for r := range t.ascii {
			t.ascii[r] = float64(t.Width(string(rune(r))))
		}
		return t
	})
}

var regular, bold = loadTypeface(xfont.WeightNormal), loadTypeface(xfont.WeightBold)

// lacks reports whether the font has no glyph for r.
func lacks(r rune) bool {
	if r < utf8.RuneSelf {
		return false
	}
	glyph, err := regular().Face.Face.GlyphIndex(nil, r)
	return err != nil || glyph == 0
}

// boxed returns text as a PNG shows it.
func boxed(text string) string {
	return strings.Map(func(r rune) rune {
		if lacks(r) {
			return '□'
		}
		return r
	}, text)
}

// A style is how text looks. Its size is in pixels.
type style struct {
	size float64
	bold bool
	ink  colour
}

var (
	headingStyle = style{30, true, ink}
	titleStyle   = style{22, false, ink}
	detailStyle  = style{17, false, grey}
	footStyle    = style{15, false, grey}
	panelStyle   = style{18, true, ink}
	axisStyle    = style{19, true, ink}
	tickStyle    = style{18, false, ink}
	figureStyle  = style{16, false, ink}
)

func (s style) typeface() *typeface {
	if s.bold {
		return bold()
	}
	return regular()
}

// pointsPerInch, as a resolution, makes a font's unit one pixel.
const pointsPerInch = 72

func (s style) face() xfont.Face {
	face := s.typeface().Face
	face.Font.Size = font.Length(s.size)
	return face.FontFace(pointsPerInch)
}

// line returns the distance between lines.
func (s style) line() float64 { return s.size * 1.35 }

// advance allows a full em for a glyph that an SVG's viewer must find elsewhere.
func (s style) advance(r rune) float64 {
	switch t := s.typeface(); {
	case r < utf8.RuneSelf:
		return t.ascii[r] * s.size
	case lacks(r):
		return s.size
	default:
		return float64(t.Width(string(r))) * s.size
	}
}

func (s style) width(text string) (w float64) {
	for _, r := range printable(text) {
		w += s.advance(r)
	}
	return w
}

// printable returns text that is safe in XML and stays on one line.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Noncharacter_Code_Point, r) {
			return unicode.ReplacementChar
		}
		return r
	}, words.Printable(text))
}

// fitting returns how many of the runes fit in a width.
func (s style) fitting(runes []rune, width float64) int {
	for i, r := range runes {
		width -= s.advance(r)
		if width < -0.01 {
			return i
		}
	}
	return len(runes)
}

// shorten drops the middle, since names often differ only at their ends.
func (s style) shorten(text string, width float64) string {
	runes := []rune(printable(text))
	if s.fitting(runes, width) == len(runes) {
		return string(runes)
	}
	half := (width - s.advance('…')) / 2
	backwards := slices.Clone(runes)
	slices.Reverse(backwards)
	return string(runes[:s.fitting(runes, half)]) + "…" + string(runes[len(runes)-s.fitting(backwards, half):])
}

// wrap breaks text at spaces where it can, and shortens the last line allowed.
func (s style) wrap(text string, width float64, most int) (lines []string) {
	runes := []rune(strings.TrimSpace(printable(text)))
	for len(runes) > 0 {
		n := max(1, s.fitting(runes, width))
		if n == len(runes) || len(lines) == most-1 {
			return append(lines, s.shorten(string(runes), width))
		}
		n = breakBefore(runes, n)
		lines = append(lines, string(runes[:n]))
		runes = []rune(strings.TrimLeft(string(runes[n:]), " "))
	}
	return lines
}

// breakBefore returns where to end a line that has room for n of the runes: at a space,
// or else within a setting such as a=b(c=d), or else at n.
func breakBefore(runes []rune, n int) int {
	for i := n; i > n/3; i-- {
		if runes[i] == ' ' {
			return i
		}
	}
	for i := n; i > n/3; i-- {
		if runes[i-1] == '=' || runes[i-1] == '(' {
			return i
		}
	}
	return n
}

// Brief bounds a name that stands in a sentence.
func Brief(name string) string { return Shorten(name, 420) }

// Shorten cuts the middle out of a name that is wider than so many pixels on an axis.
func Shorten(name string, width float64) string { return tickStyle.shorten(name, width) }
