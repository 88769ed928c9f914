// Package text lays an answer out for a terminal, and as Markdown.
package text

import (
	"io"
	"strings"

	"github.com/mattn/go-runewidth"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
)

// narrow measures text alike in every locale, so that equal runs give equal bytes.
var narrow = &runewidth.Condition{StrictEmojiNeutral: true}

// indent comes before each column, and each line of a sentence after its first.
const indent = "  "

// Terminal lays answers out for a screen.
type Terminal struct {
	Width int  // at which sentences and tables wrap
	Bold  bool // whether escape codes may be used
}

// Write puts the findings last, where the eye is when a command ends. Warnings are
// left to the caller, since they belong on standard error.
func (t Terminal) Write(w io.Writer, a *answer.Answer) error {
	s := &screen{Terminal: t}
	s.heading(a.Title)
	s.sentence(a.Subtitle)
	for _, part := range a.Brief {
		for _, section := range t.choose(part) {
			s.section(section)
		}
	}
	if a.Guarantee != (answer.Guarantee{}) {
		s.sentence(a.Guarantee.String())
	}
	if len(a.Findings) > 0 {
		s.gap()
	}
	for _, finding := range a.Findings {
		s.sentence(finding)
	}
	_, err := io.WriteString(w, s.String())
	return err
}

// choose returns the first layout that fits, or else the last.
func (t Terminal) choose(part answer.Part) []answer.Section {
	for _, layout := range part.Layouts {
		if t.fits(layout) {
			return layout
		}
	}
	return part.Layouts[len(part.Layouts)-1]
}

func (t Terminal) fits(layout []answer.Section) bool {
	for _, section := range layout {
		if section.Grid != nil && totalWidth(columnsOf(section.Grid)) > t.Width {
			return false
		}
	}
	return true
}

// A screen gathers the lines for a terminal.
type screen struct {
	Terminal
	strings.Builder
}

// gap leaves an empty line, unless nothing is above it.
func (s *screen) gap() {
	if s.Len() > 0 {
		s.WriteString("\n")
	}
}

func (s *screen) section(section answer.Section) {
	s.gap()
	s.heading(section.Heading)
	if section.Grid != nil {
		s.grid(section.Grid)
	}
	for _, note := range section.Notes {
		s.sentence(note)
	}
}

func (s *screen) heading(text string) {
	for _, line := range wrap(text, s.Width) {
		if s.Bold {
			line = "\x1b[1m" + line + "\x1b[0m"
		}
		s.WriteString(line + "\n")
	}
}

func (s *screen) sentence(text string) {
	for _, line := range wrap(text, s.Width) {
		s.WriteString(line + "\n")
	}
}

// wrap returns text as printable lines. It breaks no word, however long.
func wrap(text string, width int) (lines []string) {
	for word := range strings.FieldsSeq(words.Printable(text)) {
		last := len(lines) - 1
		switch {
		case last < 0:
			lines = append(lines, word)
		case narrow.StringWidth(lines[last]+" "+word) <= width:
			lines[last] += " " + word
		default:
			lines = append(lines, indent+word)
		}
	}
	return lines
}
