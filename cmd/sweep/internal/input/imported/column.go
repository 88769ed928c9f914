package imported

import (
	"errors"
	"fmt"
	"math"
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
	index  int
	name   string
	limit  int    // of its values
	advice string // for when it has more

	spellings  []spelling
	spellingOf map[string]int  // by field
	folded     map[string]bool // its values
}

// A spelling is a field just as the file has it.
type spelling struct {
	field string
	line  int // the first that has it
	rows  int64
}

func checkText(what, text string) error {
	if !utf8.ValidString(text) {
		return fmt.Errorf("%s is %.80q, which is not UTF-8; save the file as CSV in UTF-8", what, text)
	}
	if len(text) > maxText {
		return fmt.Errorf("%s is %.40q..., which is longer than the limit of %d bytes", what, text, maxText)
	}
	return nil
}

func (c *column) see(row tablefile.Row) error {
	field := row.Fields[c.index]
	if i, seen := c.spellingOf[field]; seen {
		c.spellings[i].rows++
		return nil
	}
	if err := checkText(c.name, field); err != nil {
		return err
	}
	field = strings.Clone(field) // or it would keep its whole row
	c.spellingOf[field], c.folded[tablefile.Fold(field)] = len(c.spellings), true
	c.spellings = append(c.spellings, spelling{field: field, line: row.Line, rows: 1})
	if len(c.folded) > c.limit || len(c.spellings) > spellingsEach*c.limit {
		return fmt.Errorf("%s has more than %s, which is the limit. %s", c.name, words.Plural(c.limit, "different value"), c.advice)
	}
	return nil
}

var errChanged = errors.New("the file changed while it was read; import a copy of it")

// spellingIn returns the index of a row's spelling.
func (c *column) spellingIn(row tablefile.Row) (int, error) {
	i, seen := c.spellingOf[row.Fields[c.index]]
	if !seen {
		return 0, errChanged
	}
	return i, nil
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
		texts[i] = v[tablefile.Fold(s.field)]
	}
	return texts
}

// values returns the number, truth value or word that each spelling stands for, and the
// zero Value for an empty field.
func (c *column) values(file *tablefile.Table, mark byte) ([]sim.Value, error) {
	numbers := tablefile.Numbers{Mark: mark}
	for _, s := range c.spellings {
		numbers.See(s.line, s.field)
	}
	if err := numbers.Settle(file, c.index); err != nil {
		return nil, err
	}
	values := make([]sim.Value, len(c.spellings))
	for i, text := range c.texts(vocabularyOf(c)) {
		x, isNumber := numbers.Read(c.spellings[i].field)
		switch lower := strings.ToLower(text); {
		case isNumber && math.Abs(x) < tally.MaxValue: // longer ones are labels, and would merge
			values[i] = sim.NumberValue(x)
		case lower == "true" || lower == "false":
			values[i] = sim.BoolValue(lower == "true")
		case text != "":
			values[i] = sim.TextValue(text)
		}
	}
	return values, nil
}

// A metric is a column of numbers.
type metric struct {
	index   int
	name    string
	numbers tablefile.Numbers
	// guessed says that no flag named it, and no number has been seen in it yet. If a word
	// comes first, it is one of remarks.
	guessed, remarks bool
}

var truths = map[string]float64{"true": 1, "false": 0, "yes": 1, "no": 0}

func (m *metric) see(row tablefile.Row) error {
	field := row.Fields[m.index]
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
	decimals := m.numbers.Decimals
	for decimals > 0 && m.numbers.Largest*math.Pow10(decimals) > tally.MaxValue {
		decimals--
	}
	return decimals
}

// valueIn returns a row's value as a count of some unit, or [sim.Null].
func (m *metric) valueIn(row tablefile.Row, unit float64) (int64, error) {
	field := row.Fields[m.index]
	x, known := m.numbers.Read(field)
	if !known {
		x, known = truths[strings.ToLower(field)]
	}
	if !known {
		return sim.Null, nil
	}
	x = math.Round(x * unit)
	if math.Abs(x) > tally.MaxValue {
		return 0, fmt.Errorf("%s is %.80s, which is beyond the limit of ±%.3g; scale the column down", m.name, field, tally.MaxValue/unit)
	}
	return int64(x), nil
}
