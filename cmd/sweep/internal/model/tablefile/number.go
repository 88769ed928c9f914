package tablefile

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

// Numbers works out how one column writes them. It must See every field before it is
// asked to Read any, since only the others can say whether 1,234 is about one or about
// a thousand.
type Numbers struct {
	// Mark is the decimal mark, '.' or ',', or 0 until it is known.
	Mark byte
	// Cure says how to give the Mark.
	Cure string
	// These are complete once it is settled: the most decimals that any number needs, up
	// to [MaxDecimals], and the size of the largest that is not in doubt.
	Decimals int
	Largest  float64

	decimal, grouping markSet // the marks that were seen to be so
	doubts            map[byte]doubt
	asDecimal         markSet // how each doubt was settled
}

// A markSet is indexed by an ASCII character, or by noMark for a number that has none.
type markSet [128]bool

const noMark = 0

// MaxDecimals is as many as a metric can have.
const MaxDecimals = 6

// A doubt is the first field in which a mark could be either.
type doubt struct {
	line     int
	field    string
	decimals int  // the most that all such fields need, if it is the decimal mark
	padded   bool // whether any ends in 0
}

var (
	plain = regexp.MustCompile(`^[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?$`)
	// grouped captures its thousands, each with the mark before it.
	grouped = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:((?:,\d{3})+)(?:\.\d+)?|((?:\.\d{3})+)(?:,\d+)?|((?: \d{3})+|(?:'\d{3})+)(?:[.,]\d+)?)$`)
	// typography turns what word processors and locales write into ASCII.
	typography = strings.NewReplacer("−", "-", "\u00a0", " ", "\u202f", " ", "’", "'")
)

// A numeral is a field that is a number, with the marks that it has.
type numeral struct {
	text                        string // empty if it is usual
	value                       float64
	decimal, grouping, doubtful byte // or 0
}

// scanUsual reads, in one pass, digits with at most a sign and a point that is not in doubt. Up to
// 15 of them are exact in a float64, so that one division rounds as strconv would.
func scanUsual(field string) (x float64, pointed, ok bool) {
	digits, negative := strings.CutPrefix(field, "-")
	var whole int64
	point := -1
	for i := range len(digits) {
		switch c := digits[i]; {
		case c >= '0' && c <= '9':
			whole = 10*whole + int64(c-'0')
		case c == '.' && point < 0 && i > 0 && i < len(digits)-1:
			point = i
		default:
			return 0, false, false
		}
	}
	x = float64(whole)
	places := len(digits) - 1 - point
	if point > 0 {
		x /= math.Pow10(places)
	}
	if negative {
		x = -x
	}
	return x, point > 0, digits != "" && len(digits) <= 15 && (point < 0 || places != 3)
}

// scan takes a doubtful mark for the decimal one.
func scan(field string) (n numeral, ok bool) {
	x, pointed, usual := scanUsual(field)
	if usual {
		n.value = x
		if pointed {
			n.decimal = '.'
		}
		return n, true
	}
	n, ok = scanAny(field)
	if ok {
		n.value, ok = n.parse()
	}
	return n, ok
}

func scanAny(field string) (n numeral, ok bool) {
	n.text = typography.Replace(width.Fold.String(field))
	if !strings.ContainsAny(n.text, "0123456789") {
		return n, false
	}
	if last := strings.LastIndexAny(n.text, ".,"); last >= 0 {
		n.decimal = n.text[last]
	}
	isPlain, groups := plain.MatchString(n.text), grouped.FindStringSubmatch(n.text)
	switch {
	case isPlain && groups != nil:
		n.decimal, n.doubtful = 0, n.decimal
	case groups != nil:
		n.grouping = cmp.Or(groups[1:]...)[0]
		if n.decimal == n.grouping {
			n.decimal = 0
		}
		return n, true
	}
	return n, isPlain
}

func isDigits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(c rune) bool { return c < '0' || c > '9' })
}

func (n numeral) parse() (float64, bool) {
	if n.grouping != 0 {
		n.text = strings.ReplaceAll(n.text, string(n.grouping), "")
	}
	x, err := strconv.ParseFloat(strings.Replace(n.text, ",", ".", 1), 64)
	return x, err == nil
}

func decimalsOf(x float64) (decimals int) {
	for unit := 1.0; decimals < MaxDecimals && math.Round(x*unit)/unit != x; unit *= 10 {
		decimals++
	}
	return decimals
}

// See takes note of a field, and reports whether it is a number.
func (c *Numbers) See(line int, field string) bool {
	n, ok := scan(field)
	if !ok {
		return false
	}
	x := n.value
	if n.doubtful != 0 {
		if c.doubts == nil {
			c.doubts = map[byte]doubt{}
		}
		d, seen := c.doubts[n.doubtful]
		if !seen {
			d = doubt{line: line, field: strings.Clone(field)}
		}
		d.decimals = max(d.decimals, decimalsOf(x))
		d.padded = d.padded || strings.HasSuffix(n.text, "0")
		c.doubts[n.doubtful] = d
		return true
	}
	c.Decimals, c.Largest = max(c.Decimals, decimalsOf(x)), max(c.Largest, math.Abs(x))
	c.decimal[n.decimal], c.grouping[n.grouping] = true, true
	return true
}

// Shown reports whether some field has shown a mark to be the decimal one.
func (c *Numbers) Shown(mark byte) bool { return c.decimal[mark] }

// IsNumber reports whether a field is one, whatever its marks mean.
func IsNumber(field string) bool {
	_, ok := scan(field)
	return ok
}

// Settle follows the last field. Its error names one that could still be either.
func (c *Numbers) Settle(s *Table, column int) error {
	for _, marks := range [][2]byte{{'.', ','}, {',', '.'}} {
		mark, other := marks[0], marks[1]
		d, inDoubt := c.doubts[mark]
		switch {
		case !inDoubt:
		case c.Mark != 0:
			c.asDecimal[mark] = mark == c.Mark
		case c.decimal[mark] != c.grouping[mark]:
			c.asDecimal[mark] = c.decimal[mark]
		case mark == '.' && !c.decimal[other] && !c.grouping[mark] && !c.hintsAtThousands(s.Separator, d):
			c.asDecimal[mark] = true
		default:
			return s.Errorf(d.line, "%s is %q, which could be %s or %s; %s", s.Header[column], d.field,
				strings.ReplaceAll(d.field, ",", "."), strings.ReplaceAll(d.field, string(mark), ""),
				c.Cure)
		}
		if c.asDecimal[mark] {
			c.Decimals = max(c.Decimals, d.decimals)
		}
	}
	return nil
}

// hintsAtThousands reports whether points might group digits. They do where commas are the
// decimal mark, and so separate no fields. And 1.200 is an odd way to write 1.2 beside 950.
func (c *Numbers) hintsAtThousands(separator rune, points doubt) bool {
	if separator == ',' {
		return c.decimal[noMark] && points.padded
	}
	return separator != 0 // other formats store numbers with a point
}

// Read returns a field's number, and reports whether it has one.
func (c *Numbers) Read(field string) (float64, bool) {
	n, ok := scan(field)
	if !ok {
		return 0, false
	}
	if n.doubtful != 0 && !c.asDecimal[n.doubtful] {
		n.grouping = n.doubtful
		return n.parse()
	}
	return n.value, true
}

// ParseMark reads the name of a decimal mark, and gives 0 for "".
func ParseMark(name string) (byte, error) {
	mark, known := map[string]byte{"": 0, "point": '.', "dot": '.', ".": '.', "comma": ',', ",": ','}[strings.ToLower(name)]
	if !known {
		return 0, fmt.Errorf("--decimal %s: use point or comma", name)
	}
	return mark, nil
}
