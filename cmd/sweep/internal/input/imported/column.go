package imported

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"sweep/cmd/sweep/internal/model/tablefile"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// The limits of a file, besides those of cells, facts and leagues.
const (
	maxEnds    = 100
	maxWinners = 10_000 // values, which may be agents or lists of them
	maxText    = 200    // bytes in a name or a value
	// spellingsEach bounds the spellings of a column, as a multiple of its values.
	spellingsEach = 10
)

// A column holds words, of which few are distinct.
type column struct {
	index     int
	name      string
	separator string // between the values of a field that has several, or ""
	asText    bool   // whether values that look like numbers are labels
	limit     int    // of its values
	advice    string // for when it has more

	spellings  []spelling
	spellingOf map[string]int  // by field
	folded     map[string]bool // its values
	// varies says that the rows of some game differ in it.
	varies bool
}

func newColumn(index int, name, separator string) *column {
	return &column{index: index, name: tablefile.Clean(name), separator: separator, limit: math.MaxInt, spellingOf: map[string]int{}, folded: map[string]bool{}}
}

// A spelling is a value just as the file has it.
type spelling struct {
	field, folded string
	line          int // the first that has it
	rows          int64
}

var (
	errNotUnicode = errors.New("which is not UTF-8")
	errTooMany    = errors.New("which is the limit")
)

func checkText(what, text string) error {
	if !utf8.ValidString(text) {
		return fmt.Errorf("%s is %.80q, %w", what, text, errNotUnicode)
	}
	if len(text) > maxText {
		return fmt.Errorf("%s is %.40q..., which is longer than the limit of %d bytes", what, text, maxText)
	}
	return nil
}

// itemsIn returns a row's field, or each value in it if the column has lists.
func (c *column) itemsIn(row tablefile.Row) []string {
	if c.separator == "" {
		return row.Fields[c.index : c.index+1]
	}
	items := strings.Split(row.Fields[c.index], c.separator)
	for i, item := range items {
		items[i] = strings.TrimSpace(item)
	}
	return items
}

// see takes a row, and the first of its game.
func (c *column) see(row, first tablefile.Row) error {
	c.varies = c.varies || row.Line != first.Line && !strings.EqualFold(row.Fields[c.index], first.Fields[c.index])
	for _, item := range c.itemsIn(row) {
		if i, seen := c.spellingOf[item]; seen {
			c.spellings[i].rows++
			continue
		}
		if err := checkText(c.name, item); err != nil {
			return err
		}
		item = strings.Clone(item) // or it would keep its whole row
		s := spelling{field: item, folded: tablefile.Fold(item), line: row.Line, rows: 1}
		c.spellingOf[item], c.folded[s.folded] = len(c.spellings), true
		c.spellings = append(c.spellings, s)
		if len(c.folded) > c.limit || len(c.spellings) > spellingsEach*c.limit {
			return fmt.Errorf("%s has more than %s, %w. %s", c.name, words.Plural(c.limit, "different value"), errTooMany, c.advice)
		}
	}
	return nil
}

// spellingIn returns the index of a row's spelling.
func (c *column) spellingIn(row tablefile.Row) int { return c.spellingOf[row.Fields[c.index]] }

// findIn returns the index of the spelling that the rows of a game have. Some of them may leave it empty.
func (c *column) findIn(rows []tablefile.Row) (int, error) {
	field := rows[0].Fields[c.index]
	for _, row := range rows[1:] {
		own := row.Fields[c.index]
		if own != "" && field != "" && own != field && tablefile.Fold(own) != tablefile.Fold(field) {
			return 0, fmt.Errorf("%s is both %q and %q in this game. If each player has their own, give it to --facts; "+
				"if these are two games, give --game all the columns that tell games apart", c.name, field, own)
		}
		field = cmp.Or(field, own)
	}
	return c.spellingOf[field], nil
}

// looksMerged reports whether most rows are empty, but not the first, and no value comes twice.
func (c *column) looksMerged() bool {
	empty := c.spellingOf[""] // or 0
	comesTwice := func(s spelling) bool { return s.field != "" && s.rows > 1 }
	return empty > 0 && c.spellings[empty].rows >= int64(len(c.spellings)) && !slices.ContainsFunc(c.spellings, comesTwice)
}

// A vocabulary gives each word, by its [tablefile.Fold], the spelling that most rows use.
type vocabulary map[string]string

func vocabularyOf(columns ...*column) vocabulary {
	rows, v := map[string]int64{}, vocabulary{}
	for _, c := range columns {
		for _, s := range c.spellings {
			rows[tablefile.Clean(s.field)] += s.rows
		}
	}
	for text, n := range rows {
		// Between equals, lower case comes last in order, and wins.
		best, seen := v[tablefile.Fold(text)]
		if !seen || n > rows[best] || n == rows[best] && text > best {
			v[tablefile.Fold(text)] = text
		}
	}
	return v
}

// texts returns the word that each spelling stands for.
func (c *column) texts(v vocabulary) []string {
	texts := make([]string, len(c.spellings))
	for i, s := range c.spellings {
		texts[i] = v[s.folded]
	}
	return texts
}

// values returns the number, truth value or word that each of a column's spellings stands for,
// and the zero Value for an empty field. What would not be written as it was typed stays text,
// unless it is plainly a quantity: 2.0 and 2,5 are, but 007 and 1.10 may be labels.
func (r *reading) values(c *column) ([]sim.Value, error) {
	numbers := tablefile.Numbers{Mark: r.mark}
	labels := c.asText
	for _, s := range c.spellings {
		isNumber := numbers.See(s.line, s.field)
		labels = labels || !r.ours && (zeroFirst.MatchString(s.field) || !isNumber && !tablefile.IsMissing(s.field))
	}
	if err := r.settle(&numbers, c.index); err != nil && !labels {
		return nil, err
	}
	values := make([]sim.Value, len(c.spellings))
	fractions := map[float64]spelling{}
	for i, text := range c.texts(vocabularyOf(c)) {
		s := c.spellings[i]
		x, isNumber := numbers.Read(s.field)
		isNumber = isNumber && math.Abs(x) < tally.MaxValue // longer ones are labels, and would merge
		mayBeVersion := isNumber && !labels && r.mark == 0 && x != math.Trunc(x) && version.MatchString(s.field)
		if other, seen := fractions[x]; seen && mayBeVersion {
			return nil, r.ask(r.table.Errorf(s.line, "%s is %s here and %s on line %d, which are one number but two labels", c.name, s.field, other.field, other.line),
				choice{"If they differ, as versions do", func(o *Options) { o.Text = append(slices.Clip(o.Text), c.name) }},
				choice{"If they are the same", func(o *Options) { o.Decimal = "point" }})
		}
		if mayBeVersion {
			fractions[x] = s
		}
		switch lower := strings.ToLower(text); {
		case isNumber && (!labels && !mayBeVersion || sim.NumberValue(x).String() == text):
			values[i] = sim.NumberValue(x)
		case lower == "true" || lower == "false":
			values[i] = sim.BoolValue(lower == "true")
		case text != "":
			values[i] = sim.TextValue(text)
		}
	}
	return values, nil
}

var (
	zeroFirst = regexp.MustCompile(`^0\d`)
	version   = regexp.MustCompile(`^\d+\.\d+$`)
)

// A metric is a column of numbers.
type metric struct {
	index   int
	name    string
	numbers tablefile.Numbers
	// guessed says that no flag named it, and no number has been seen in it yet. If a word
	// comes first, it is one of remarks.
	guessed, remarks bool
	// varies says that the rows of some game have different values.
	varies bool
	// low and high are its limits, if it is limited.
	limited   bool
	low, high float64
}

var truths = map[string]float64{"true": 1, "false": 0, "yes": 1, "no": 0}

// see takes a row, and the first of its game.
func (m *metric) see(row, first tablefile.Row) error {
	field := row.Fields[m.index]
	m.varies = m.varies || field != first.Fields[m.index] && field != ""
	if m.numbers.See(row.Line, field) {
		m.guessed = false
		return nil
	}
	if _, isTruth := truths[strings.ToLower(field)]; isTruth || tablefile.IsMissing(field) {
		return nil
	}
	if m.guessed || m.remarks {
		m.remarks = true
		return nil
	}
	return fmt.Errorf("%s is %.80q, which is not a number; write it without any unit, leave it empty, or give the column to --facts", m.name, field)
}

// decimals returns as many as the values need, and as the largest leaves room for.
func (m *metric) decimals() int {
	const ofMean = 3 // more, for the mean of a game's players
	decimals := m.numbers.Decimals
	if m.varies {
		decimals = min(decimals+ofMean, tablefile.MaxDecimals)
	}
	for decimals > 0 && m.numbers.Largest*math.Pow10(decimals) > tally.MaxValue {
		decimals--
	}
	return decimals
}

// read returns a row's number, and reports whether it has one.
func (m *metric) read(row tablefile.Row) (float64, bool) {
	field := row.Fields[m.index]
	x, known := m.numbers.Read(field)
	if !known {
		x, known = truths[strings.ToLower(field)]
	}
	return x, known
}

// valueIn returns the mean of a game's rows as a count of some unit, or [sim.Null].
func (m *metric) valueIn(rows []tablefile.Row, unit float64) (int64, error) {
	var sum, count float64
	for _, row := range rows {
		x, known := m.read(row)
		switch {
		case !known:
			continue
		case math.Abs(x*unit) > tally.MaxValue:
			return 0, fmt.Errorf("%s is %.80s, which is beyond the limit of ±%.3g; scale the column down", m.name, row.Fields[m.index], tally.MaxValue/unit)
		case m.limited && (x < m.low || x > m.high):
			return 0, fmt.Errorf("%s is %.80s, which is outside its --limits of %v to %v", m.name, row.Fields[m.index], m.low, m.high)
		}
		sum += x
		count++
	}
	if count == 0 {
		return sim.Null, nil
	}
	return int64(math.Round(sum / count * unit)), nil
}
