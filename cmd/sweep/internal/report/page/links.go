package page

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"sweep/cmd/sweep/internal/model/answer"
)

// links says where an answer's names and cells lead. A link is what follows the # in an
// address, in a short form of address.js, or is empty.
type links struct {
	names map[string]string
	cells map[int]bool
}

func newLinks(a *answer.Answer) *links {
	l := &links{names: map[string]string{}, cells: map[int]bool{}}
	if a.HasCells() {
		for _, row := range a.Cells.Rows {
			l.cells[row.Cell.Number] = true
		}
	}
	for i, s := range a.Sections {
		if s.Grid == nil {
			continue
		}
		for row, link := range s.Grid.Links {
			for _, name := range link.Names {
				l.add(name, rowID(i, row))
			}
		}
	}
	return l
}

func rowID(section, row int) string { return fmt.Sprintf("row-%d-%d", section+1, row+1) }

// add leaves a name where it first led.
func (l *links) add(name, link string) {
	if l.names[name] == "" {
		l.names[name] = link
	}
}

// toMark returns the link of a cell if the page has it, or else that of a name.
func (l *links) toMark(cell int, name string) string {
	if l.cells[cell] {
		return fmt.Sprint("cell-", cell)
	}
	return l.names[name]
}

// A phrase is part of a sentence.
type phrase struct {
	Text string
	Code bool
	Link string
}

var quotedCommand = regexp.MustCompile("^`sweep [a-z]+`")

// phrases sets apart the names in some sentences, and the commands in backquotes.
func (l *links) phrases(sentences []string) (all [][]phrase) {
	// Such names as "A" and "100" would be found where they are not meant.
	isCommon := func(name string) bool { return len(name) < 3 || !strings.ContainsFunc(name, unicode.IsLetter) }
	names := slices.SortedFunc(maps.Keys(l.names), func(a, b string) int { return len(b) - len(a) })
	names = slices.DeleteFunc(names, isCommon)
	for _, sentence := range sentences {
		var parts []phrase
		plain := 0 // where the text that is in no part yet starts
		for at := range sentence {
			if at < plain {
				continue
			}
			var found phrase
			length := len(quotedCommand.FindString(sentence[at:]))
			if length > 0 {
				found = phrase{Text: sentence[at+1 : at+length-1], Code: true}
			} else if i := slices.IndexFunc(names, func(name string) bool { return standsAt(sentence, at, name) }); i >= 0 {
				found, length = phrase{Text: names[i], Link: l.names[names[i]]}, len(names[i])
			} else {
				continue
			}
			parts = append(parts, phrase{Text: sentence[plain:at]}, found)
			plain = at + length
		}
		all = append(all, append(parts, phrase{Text: sentence[plain:]}))
	}
	return all
}

// standsAt reports whether a name starts at a byte of a sentence, and is not part of a longer word.
func standsAt(sentence string, at int, name string) bool {
	rest, found := strings.CutPrefix(sentence[at:], name)
	before, _ := utf8.DecodeLastRuneInString(sentence[:at])
	after, _ := utf8.DecodeRuneInString(rest)
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' }
	return found && !inWord(before) && !inWord(after)
}
