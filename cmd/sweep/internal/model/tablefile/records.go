package tablefile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A record is a row whose fields have names of their own.
type record map[string]string

// A recordFormat visits the records in some numbered lines, each with the line at which it starts.
type recordFormat func(s *Table, lines iter.Seq2[int, string], visit func(line int, r record) error) error

var recordFormats = map[string]recordFormat{".jsonl": eachObject, ".ndjson": eachObject, ".pgn": eachGame}

// maxNames bounds the columns that records may give.
const maxNames = 10_000

// openRecords makes a header of the names in the first records. It reads on for as long as the
// header is not accepted, since a name may be rare.
func (s *Table) openRecords(format recordFormat) error {
	enough := errors.New("the header is complete")
	columns := map[string]int{}
	records, checked := 0, 0
	err := s.eachRecord(format, func(_ int, r record) error {
		for _, name := range slices.Sorted(maps.Keys(r)) {
			if _, seen := columns[name]; !seen {
				columns[name] = len(s.Header)
				s.Header = append(s.Header, name)
			}
		}
		records++
		switch {
		case len(s.Header) > maxNames:
			return fmt.Errorf("%s has more than %d different names for its fields, which is the limit", s.Path, maxNames)
		case records < mostAbove || checked == len(s.Header):
			return nil
		case s.options.IsHeader(s.Header):
			return enough
		}
		checked = len(s.Header)
		return nil
	})
	if err != nil && err != enough {
		return err
	}
	s.eachRow = func(visit func(Row) error) error {
		fields := make([]string, len(s.Header))
		return s.eachRecord(format, func(line int, r record) error {
			for column, name := range s.Header {
				fields[column] = r[name]
			}
			return visit(Row{Line: line, Fields: fields})
		})
	}
	return nil
}

func (s *Table) eachRecord(format recordFormat, visit func(line int, r record) error) error {
	text, err := s.openText()
	if err != nil {
		return err
	}
	defer text.Close()
	scanner := bufio.NewScanner(text)
	scanner.Buffer(make([]byte, 1<<16), maxRow)
	line := 1
	lines := func(yield func(int, string) bool) {
		for scanner.Scan() && yield(line, strings.TrimSpace(strings.TrimPrefix(scanner.Text(), "\ufeff"))) {
			line++
		}
	}
	err = format(s, lines, visit)
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return s.At(line, errLongRow)
	}
	return cmp.Or(s.At(line, scanner.Err()), err)
}

// eachObject reads JSON Lines.
func eachObject(s *Table, lines iter.Seq2[int, string], visit func(int, record) error) error {
	for line, text := range lines {
		if text == "" {
			continue
		}
		var object map[string]jsontext.Value
		if err := json.Unmarshal([]byte(text), &object); err != nil {
			return s.Errorf(line, "the line is not one JSON object: %.200s", err.Error())
		}
		r := record{}
		for name, value := range object {
			r.add(name, value, 0)
		}
		if err := visit(line, r); err != nil {
			return err
		}
	}
	return nil
}

// ListSeparator is between the items of a JSON array, in its field.
const ListSeparator = " + "

// add gives a field to a value that is valid JSON, and returns its text. What is inside gets
// fields too, as white.name and players.1.
func (r record) add(name string, value jsontext.Value, depth int) (text string) {
	const mostNumbered, mostDepth = 8, 4
	switch kind := value.Kind(); {
	case kind == '"':
		_ = json.Unmarshal(value, &text)
	case kind == '{' && depth < mostDepth:
		var object map[string]jsontext.Value
		_ = json.Unmarshal(value, &object)
		for key, inner := range object {
			r.add(name+"."+key, inner, depth+1)
		}
		return ""
	case kind == '[' && depth < mostDepth:
		var items []jsontext.Value
		_ = json.Unmarshal(value, &items)
		texts := make([]string, len(items))
		for i, item := range items {
			kept := r
			if i >= mostNumbered {
				kept = record{}
			}
			texts[i] = kept.add(fmt.Sprint(name, ".", i+1), item, depth+1)
		}
		text = strings.Join(texts, ListSeparator)
	case kind != 'n':
		text = string(value) // a number stays as it was typed
	}
	r[name] = text
	return text
}

var (
	tagPair  = regexp.MustCompile(`^\[\s*(\w+)\s*"((?:[^"\\]|\\.)*)"\s*\]\s*`)
	unescape = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
)

// eachGame reads the tags of PGN, and passes over the moves. A game ends where the next one's tags begin.
func eachGame(s *Table, lines iter.Seq2[int, string], visit func(int, record) error) error {
	tags, start := record{}, 0
	inMoves, comment := true, 0 // the latter is the line of a { that is still open
	for line, text := range lines {
		for comment == 0 && strings.HasPrefix(text, "[") {
			pair := tagPair.FindStringSubmatch(text)
			if pair == nil {
				return s.Errorf(line, `%.80q is not a tag of PGN, such as [White "Ann"]`, text)
			}
			_, repeated := tags[pair[1]]
			if inMoves || repeated {
				if start != 0 {
					if err := visit(start, tags); err != nil {
						return err
					}
				}
				clear(tags)
				start, inMoves = line, false
			}
			tags[pair[1]] = unescape.Replace(pair[2])
			text = text[len(pair[0]):]
		}
		if comment != 0 && strings.HasPrefix(text, `[Event "`) {
			break
		}
		if text != "" && text[0] != '%' && text[0] != ';' || comment != 0 {
			inMoves = true
			comment = openComment(text, line, comment)
		}
	}
	switch {
	case comment != 0:
		return s.Errorf(comment, "a comment opens with {, and is never closed")
	case start == 0:
		return fmt.Errorf(`%s has no tags of PGN, such as [Result "1-0"]`, s.Path)
	}
	return visit(start, tags)
}

// openComment returns the line of the comment that is open after some moves, or 0.
func openComment(moves string, line, open int) int {
	for _, c := range []byte(moves) {
		switch {
		case c == '}':
			open = 0
		case c == '{' && open == 0:
			open = line
		case c == ';' && open == 0: // the rest of the line is a comment
			return 0
		}
	}
	return open
}
