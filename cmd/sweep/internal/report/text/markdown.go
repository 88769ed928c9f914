package text

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
)

// WriteMarkdown writes an answer with its findings first. Its commands are to be
// run from the run folder.
func WriteMarkdown(w io.Writer, a *answer.Answer) error {
	sections := a.Sections
	if a.Appendix != nil {
		sections = slices.Concat(sections, a.Appendix())
	}
	b := bufio.NewWriter(w) // keeps its first error for Flush
	if a.Title != "" {
		fmt.Fprintf(b, "# %s\n\n%s\n", escape(a.Title), escapeLine(a.Subtitle))
	}
	if len(a.Findings)+len(a.Warnings) > 0 {
		b.WriteString("\n")
	}
	for _, finding := range a.Findings {
		fmt.Fprintf(b, "- %s\n", escapeLine(finding))
	}
	for _, warning := range a.WarningTexts(answer.Inside) {
		fmt.Fprintf(b, "- **Warning:** %s\n", escape(warning))
	}
	if a.Guarantee != (answer.Guarantee{}) {
		fmt.Fprintf(b, "\n%s\n", escapeLine(a.Guarantee.String()))
	}
	for _, section := range sections {
		fmt.Fprintf(b, "\n## %s\n", escape(section.Heading))
		if section.Grid != nil {
			b.WriteString("\n")
			writeTable(b, section.Grid)
		}
		for _, note := range section.Notes {
			fmt.Fprintf(b, "\n%s\n", escapeLine(note))
		}
	}
	return b.Flush()
}

func writeTable(b *bufio.Writer, g *answer.Grid) {
	writeRow(b, g.Header)
	for column := range g.Header {
		if g.Left(column) {
			b.WriteString("|:--")
		} else {
			b.WriteString("|--:")
		}
	}
	b.WriteString("|\n")
	for _, row := range g.Rows {
		writeRow(b, row)
	}
}

func writeRow(b *bufio.Writer, entries []string) {
	for _, entry := range entries {
		if !isFigure(entry) {
			entry = escape(entry)
		}
		b.WriteString("| ")
		b.WriteString(entry)
		b.WriteByte(' ')
	}
	b.WriteString("|\n")
}

// isFigure spares most entries of a long table the cost of [escape].
func isFigure(entry string) bool {
	for _, c := range []byte(entry) {
		switch c {
		case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', ' ', '.', ',', '%', '(', ')', 't', 'o':
		default:
			return false
		}
	}
	return true
}

var markdownEscaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "#", `\#`, "$", `\$`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;", "://", `\://`, "www.", `www\.`,
)

// escape keeps text from being read as Markdown or HTML. An underscore inside a
// word means nothing to Markdown, and is left so that names stay readable.
func escape(s string) string {
	s = markdownEscaper.Replace(words.Printable(s))
	if !strings.Contains(s, "_") {
		return s
	}
	var b strings.Builder
	for i := range len(s) {
		inWord := isAlphanumeric(s, i-1) && isAlphanumeric(s, i+1)
		if s[i] == '_' && !inWord {
			b.WriteByte('\\')
		}
		b.WriteByte(s[i])
	}
	return b.String()
}

// isAlphanumeric reports whether s has an ASCII letter or digit at i.
func isAlphanumeric(s string, i int) bool {
	if i < 0 || i >= len(s) {
		return false
	}
	c := s[i]
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}

// blockStart matches the mark of a list item, or of a rule or underline.
var blockStart = regexp.MustCompile(`^(\d*)([-+=]|[.)](?: |$))`)

// escapeLine also keeps the start of a line from opening a list or a code block.
func escapeLine(s string) string {
	return blockStart.ReplaceAllString(strings.TrimSpace(escape(s)), `$1\$2`)
}
