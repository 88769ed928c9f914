package testkit

import (
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
)

// Says checks an answer's words: its subtitle, findings, warnings and tables for
// people. Each phrase must be there, or must not if it starts with "!".
func (b *Bench) Says(a *answer.Answer, phrases ...string) {
	b.Helper()
	lines := append([]string{a.Subtitle}, a.Findings...)
	lines = append(lines, a.WarningTexts("out")...)
	for _, part := range a.Brief {
		for _, s := range part.Layouts[0] {
			lines = append(lines, s.Heading)
			if s.Grid != nil {
				lines = append(lines, strings.Join(s.Grid.Header, " | "))
				for _, row := range s.Grid.Rows {
					lines = append(lines, strings.Join(row, " | "))
				}
			}
			lines = append(lines, s.Notes...)
		}
	}
	said := strings.Join(lines, "\n")
	for _, phrase := range phrases {
		text, unwanted := strings.CutPrefix(phrase, "!")
		if strings.Contains(said, text) == unwanted {
			b.Errorf("want %q in:\n%s", phrase, said)
		}
	}
}
