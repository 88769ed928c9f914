package toml

import (
	"fmt"
	"strings"

	"github.com/BurntSushi/toml"
)

// These limits are checked before decoding, because the decoder's time and
// memory grow with the square of a key's depth and with the length of the keys
// above each value.
const (
	MaxBytes     = 2 << 20
	maxDepth     = 8        // of brackets, and of the parts of one dotted key
	maxKeyLength = 200      // bytes
	maxKeyParts  = 60_000   // in the whole file
	maxKeyWork   = 24 << 20 // bytes of full key, summed over those parts
	maxValues    = 300_000  // in all lists together
)

// An outline says where and how a value is written, which the decoder does not.
type outline struct {
	line    int    // from 1; a table that only its keys imply has that of the first
	raw     string // a number or other bare word, as it was typed
	isValue bool   // whether it was given something other than a table
	keys    map[string]*outline
	items   []*outline // of a list, or of a header in double brackets
}

// key returns the outline of a table's entry, which it adds at a line if need be.
func (o *outline) key(name string, line int) *outline {
	if o.keys == nil {
		o.keys = map[string]*outline{}
	}
	if o.keys[name] == nil {
		o.keys[name] = &outline{line: line}
	}
	return o.keys[name]
}

// item returns the outline of a list's item, which it adds at a line if need be.
func (o *outline) item(i, line int) *outline {
	for len(o.items) <= i {
		o.items = append(o.items, &outline{line: line})
	}
	return o.items[i]
}

// A scanner outlines a document in one pass. It refuses what passes a limit, and a list
// with doubtful commas. It passes over any other fault, which the decoder will report.
type scanner struct {
	rest  string // what is still to be read
	line  int
	depth int // of open brackets

	keyParts, keyWork, values int // so far, for the limits

	err     error // the first, after which there is nothing more to read
	errLine int
}

// scan returns a document's outline, or an error and its line.
func scan(text string) (root *outline, line int, err error) {
	s := &scanner{rest: strings.TrimPrefix(text, "\ufeff"), line: 1}
	root = &outline{}
	table, headerLength := root, 0
	for s.skipBlanks(); s.rest != ""; s.skipBlanks() {
		switch {
		case s.take("[["):
			table, headerLength = s.key(root, 0)
			table = table.item(len(table.items), s.line)
		case s.take("["):
			table, headerLength = s.key(root, 0)
			table.line = s.line
		default:
			s.entry(table, headerLength)
		}
		s.until("\n")
	}
	return root, s.errLine, s.err
}

// entry reads "key = value". Here and below, above is the length of the keys that lead to it.
func (s *scanner) entry(table *outline, above int) {
	entry, length := s.key(table, above)
	if !s.take("=") {
		return
	}
	s.skipSpace()
	entry.line = s.line
	entry.isValue = entry.isValue || !strings.HasPrefix(s.rest, "{")
	start := s.rest
	s.value(entry, above+length)
	if entry.items == nil || s.err != nil {
		return
	}
	if below, err := checkCommas(start[:len(start)-len(s.rest)]); err != nil {
		s.fail(entry.line+below, err)
	}
}

// key reads a dotted key. It returns what that names within a table, and its length in bytes.
func (s *scanner) key(table *outline, above int) (named *outline, length int) {
	for parts := 1; ; parts++ {
		s.skipSpace()
		name := s.name()
		length += len(name) + len(".")
		if length > maxKeyLength {
			s.fail(s.line, fmt.Errorf("this key is too long, or lacks its =; the limit is %d bytes", maxKeyLength))
		}
		s.checkDepth(parts)
		s.countKeyParts(1, above+length)
		table = table.key(name, s.line)
		s.skipSpace()
		if !s.take(".") {
			return table, length
		}
		if n := len(table.items); n > 0 { // [a.b] belongs to the latest [[a]]
			table = table.items[n-1]
		}
	}
}

// name reads one part of a key.
func (s *scanner) name() string {
	if !s.atQuote() {
		return s.until(" \t\r\n.=]#")
	}
	var decoded struct{ Name string }
	_, _ = toml.Decode("name = "+s.quoted(), &decoded) // a fault is met again in the whole document
	return decoded.Name
}

func (s *scanner) value(o *outline, above int) {
	switch {
	case s.atQuote():
		s.quoted()
	case s.take("["):
		s.countKeyParts(1, above)
		s.sequence("]", func() { s.value(o.item(len(o.items), s.line), above) })
	case s.take("{"):
		s.countKeyParts(2+s.depth, above) // the decoder pays more for a deeper table
		s.sequence("}", func() { s.entry(o, above) })
	default:
		o.raw = strings.TrimSpace(s.until(",]}#\n"))
	}
}

// sequence reads the items of a list or an inline table, and its closing bracket.
func (s *scanner) sequence(closing string, readItem func()) {
	s.depth++
	s.checkDepth(s.depth)
	for s.skipBlanks(); s.rest != "" && !strings.HasPrefix(s.rest, closing); s.skipBlanks() {
		readItem()
		s.skipBlanks()
		if !s.take(",") {
			break
		}
		s.values++
		if s.values > maxValues {
			s.fail(s.line, fmt.Errorf("the lists are too long; the limit is %d values in all (use a range, and sample)", maxValues))
		}
	}
	s.take(closing)
	s.depth--
}

func (s *scanner) checkDepth(depth int) {
	if depth > maxDepth {
		s.fail(s.line, fmt.Errorf("this is nested too deeply; the limit is %d levels", maxDepth))
	}
}

func (s *scanner) countKeyParts(parts, fullLength int) {
	s.keyParts += parts
	s.keyWork += fullLength
	if s.keyParts > maxKeyParts || s.keyWork > maxKeyWork {
		s.fail(s.line, fmt.Errorf("the file has too many keys and tables; the limit is %d, and less for long nested keys", maxKeyParts))
	}
}

func (s *scanner) fail(line int, err error) {
	if s.err == nil {
		s.err, s.errLine, s.rest = err, line, ""
	}
}

// advance reads n bytes.
func (s *scanner) advance(n int) string {
	read := s.rest[:n]
	s.rest = s.rest[n:]
	s.line += strings.Count(read, "\n")
	return read
}

// take reads some punctuation if it comes next, and reports whether it did.
func (s *scanner) take(punctuation string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, punctuation)
	return found
}

// until reads up to the first of some bytes, or to the end.
func (s *scanner) until(stops string) string {
	if n := strings.IndexAny(s.rest, stops); n >= 0 {
		return s.advance(n)
	}
	return s.advance(len(s.rest))
}

func (s *scanner) skipSpace() { s.rest = strings.TrimLeft(s.rest, " \t") }

// skipBlanks passes over space, line ends and comments.
func (s *scanner) skipBlanks() {
	for {
		s.advance(len(s.rest) - len(strings.TrimLeft(s.rest, " \t\r\n")))
		if !s.take("#") {
			return
		}
		s.until("\n")
	}
}

func (s *scanner) atQuote() bool { return s.rest != "" && (s.rest[0] == '"' || s.rest[0] == '\'') }

// quoted reads a string of any of the four kinds, with its quotes.
func (s *scanner) quoted() string {
	text, quote := s.rest, s.rest[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(text, triple) {
		quote = triple
	}
	for i := len(quote); i < len(text); i++ {
		switch {
		case text[i] == '\\' && quote[0] == '"':
			i++
		case text[i] == '\n' && len(quote) == 1:
			return s.advance(i)
		case strings.HasPrefix(text[i:], quote):
			// A long string may end in quotes of its own.
			for len(quote) == 3 && strings.HasPrefix(text[i+1:], quote) {
				i++
			}
			return s.advance(i + len(quote))
		}
	}
	return s.advance(len(text))
}
