package text

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/answer"
	"sweep/cmd/sweep/internal/words"
)

// WriteMarkdown writes an answer with its findings first. Its commands are to be
// run from the run folder.
func WriteMarkdown(w io.Writer, a *answer.Answer) error {
	sections := a.Sections
	if a.Appendix != nil {
		sections = slices.Concat(sections, a.Appendix())
	}
	var b strings.Builder
	if a.Title != "" {
		fmt.Fprintf(&b, "# %s\n\n%s\n", escape(a.Title), escapeLine(a.Subtitle))
	}
	if len(a.Findings)+len(a.Warnings) > 0 {
		b.WriteString("\n")
	}
	for _, s := range a.Findings {
		fmt.Fprintf(&b, "- %s\n", escapeLine(s))
	}
	for _, s := range a.WarningTexts(answer.Inside) {
		fmt.Fprintf(&b, "- **Warning:** %s\n", escape(s))
	}
	for _, s := range sections {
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
				if g.Left(i) {
					b.WriteString("|:--")
				} else {
					b.WriteString("|--:")
				}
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
	s = markdownEscaper.Replace(words.Printable(s))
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
