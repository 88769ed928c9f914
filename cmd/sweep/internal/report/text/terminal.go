// Package text lays an answer out for a terminal, and as Markdown.
package text

import (
	"io"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"sweep/cmd/sweep/internal/answer"
	"sweep/cmd/sweep/internal/words"
)

// narrow measures text alike in every locale, so that equal runs give equal bytes.
var narrow = &runewidth.Condition{StrictEmojiNeutral: true}

func columnWidths(g *answer.Grid) (widths []int, total int) {
	widths = make([]int, len(g.Header))
	for _, row := range append([][]string{g.Header}, g.Rows...) {
		for i, entry := range row {
			widths[i] = max(widths[i], narrow.StringWidth(words.Printable(entry)))
		}
	}
	for _, width := range widths {
		total += width + 2
	}
	return widths, total
}

// Terminal lays answers out for a screen.
type Terminal struct {
	Width int  // at which sentences wrap
	Bold  bool // whether escape codes may be used
}

// Write puts the findings last, where the eye is when a command ends. Warnings are
// left to the caller, since they belong on standard error.
func (t Terminal) Write(w io.Writer, a *answer.Answer) error {
	var b strings.Builder
	line := func(s string, bold bool) {
		if s = strings.TrimRight(s, " "); bold && t.Bold {
			s = "\x1b[1m" + s + "\x1b[0m"
		}
		b.WriteString(s + "\n")
	}
	sentence := func(s string, bold bool) {
		for _, part := range wrap(words.Printable(s), t.Width) {
			line(part, bold)
		}
	}
	sentence(a.Title, true)
	sentence(a.Subtitle, false)
	for _, s := range t.choose(a.Brief) {
		if b.Len() > 0 {
			line("", false)
		}
		sentence(s.Heading, true)
		if g := s.Grid; g != nil {
			widths, _ := columnWidths(g)
			for _, row := range append([][]string{g.Header}, g.Rows...) {
				var text string
				for i, entry := range row {
					pad := narrow.FillLeft
					if g.Left(i) {
						pad = narrow.FillRight
					}
					text += "  " + pad(words.Printable(entry), widths[i])
				}
				line(text, false)
			}
		}
		for _, note := range s.Notes {
			sentence(note, false)
		}
	}
	if len(a.Findings) > 0 {
		line("", false)
	}
	for _, s := range a.Findings {
		sentence(s, false)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// choose picks a layout for each part.
func (t Terminal) choose(parts []answer.Part) (sections []answer.Section) {
	for _, part := range parts {
		i := slices.IndexFunc(part.Layouts, t.fits)
		if i < 0 {
			i = len(part.Layouts) - 1
		}
		sections = append(sections, part.Layouts[i]...)
	}
	return sections
}

func (t Terminal) fits(layout []answer.Section) bool {
	for _, s := range layout {
		if s.Grid == nil {
			continue
		}
		if _, total := columnWidths(s.Grid); total > t.Width {
			return false
		}
	}
	return true
}

func wrap(s string, width int) (lines []string) {
	for word := range strings.FieldsSeq(s) {
		if last := len(lines) - 1; last >= 0 && narrow.StringWidth(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else if last >= 0 {
			lines = append(lines, "  "+word)
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
