package text

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/mattn/go-runewidth"
)

// A Document is a report, before it is laid out. All of its strings are plain
// text, which may hold anything that a user typed.
type Document struct {
	Title, Subtitle string
	Answer          []string // sentences
	Warnings        []string
	Sections        []Section
}

// A Section is a heading with a grid, and then some notes.
type Section struct {
	Heading string
	Grid    *Grid // may be nil
	Notes   []string
}

// A Grid is a table of rounded figures.
type Grid struct {
	Header []string
	Rows   [][]string
	// Text is the number of leading columns that are aligned left; so is the
	// last, if Remarks is set.
	Text    int
	Remarks bool
}

func (g *Grid) left(column int) bool {
	return column < g.Text || g.Remarks && column == len(g.Header)-1
}

// narrow measures text alike in every locale, so that equal runs give equal bytes.
var narrow = &runewidth.Condition{StrictEmojiNeutral: true}

func (g *Grid) widths() (widths []int, total int) {
	widths = make([]int, len(g.Header))
	for _, row := range append([][]string{g.Header}, g.Rows...) {
		for i, entry := range row {
			widths[i] = max(widths[i], narrow.StringWidth(Printable(entry)))
		}
	}
	for _, width := range widths {
		total += width + 2
	}
	return widths, total
}

// Terminal lays documents out for a screen.
type Terminal struct {
	Width int  // at which sentences wrap
	Bold  bool // whether escape codes may be used
}

// Write puts the answer last, where the eye is when a command ends. Warnings are
// left to the caller, since they belong on standard error.
func (t Terminal) Write(w io.Writer, d *Document) error {
	var b strings.Builder
	line := func(s string, bold bool) {
		if s = strings.TrimRight(s, " "); bold && t.Bold {
			s = "\x1b[1m" + s + "\x1b[0m"
		}
		b.WriteString(s + "\n")
	}
	sentence := func(s string, bold bool) {
		for _, part := range wrap(Printable(s), t.Width) {
			line(part, bold)
		}
	}
	sentence(d.Title, true)
	sentence(d.Subtitle, false)
	for _, s := range d.Sections {
		if b.Len() > 0 {
			line("", false)
		}
		sentence(s.Heading, true)
		if g := s.Grid; g != nil {
			widths, _ := g.widths()
			for _, row := range append([][]string{g.Header}, g.Rows...) {
				var text string
				for i, entry := range row {
					pad := narrow.FillLeft
					if g.left(i) {
						pad = narrow.FillRight
					}
					text += "  " + pad(Printable(entry), widths[i])
				}
				line(text, false)
			}
		}
		for _, note := range s.Notes {
			sentence(note, false)
		}
	}
	if len(d.Answer) > 0 {
		line("", false)
	}
	for _, s := range d.Answer {
		sentence(s, false)
	}
	_, err := io.WriteString(w, b.String())
	return err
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

// WriteMarkdown writes the document with its answer first.
func (d *Document) WriteMarkdown(w io.Writer) error {
	var b strings.Builder
	if d.Title != "" {
		fmt.Fprintf(&b, "# %s\n\n%s\n", escape(d.Title), escapeLine(d.Subtitle))
	}
	if len(d.Answer)+len(d.Warnings) > 0 {
		b.WriteString("\n")
	}
	for _, s := range d.Answer {
		fmt.Fprintf(&b, "- %s\n", escapeLine(s))
	}
	for _, s := range d.Warnings {
		fmt.Fprintf(&b, "- **Warning:** %s\n", escape(s))
	}
	for _, s := range d.Sections {
		fmt.Fprintf(&b, "\n## %s\n", escape(s.Heading))
		if g := s.Grid; g != nil {
			row := func(entries []string) {
				for _, entry := range entries {
					b.WriteString("| " + escape(entry) + " ")
				}
				b.WriteString("|\n")
			}
			b.WriteString("\n")
			row(g.Header)
			for i := range g.Header {
				b.WriteString(map[bool]string{true: "|:--", false: "|--:"}[g.left(i)])
			}
			b.WriteString("|\n")
			for _, entries := range g.Rows {
				row(entries)
			}
		}
		for _, note := range s.Notes {
			fmt.Fprintf(&b, "\n%s\n", escapeLine(note))
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}

var markdownEscaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "#", `\#`, "$", `\$`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;", "://", `\://`, "www.", `www\.`,
)

// escape keeps text from being read as Markdown or HTML. An underscore inside a
// word means nothing to Markdown, and is left so that names stay readable.
func escape(s string) string {
	s = markdownEscaper.Replace(Printable(s))
	if !strings.Contains(s, "_") {
		return s
	}
	inWord := func(i int) bool {
		return i >= 0 && i < len(s) && (s[i]|0x20 >= 'a' && s[i]|0x20 <= 'z' || s[i] >= '0' && s[i] <= '9')
	}
	var b strings.Builder
	for i := range len(s) {
		if s[i] == '_' && !(inWord(i-1) && inWord(i+1)) {
			b.WriteByte('\\')
		}
		b.WriteByte(s[i])
	}
	return b.String()
}

var blockStart = regexp.MustCompile(`^(\d*)([-+=]|[.)] )`)

// escapeLine also keeps the start of a line from opening a list or a code block.
func escapeLine(s string) string {
	return blockStart.ReplaceAllString(strings.TrimSpace(escape(s)), `$1\$2`)
}
