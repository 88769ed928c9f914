package page

import (
	"fmt"
	"regexp"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
)

// A phrase is part of a sentence.
type phrase struct {
	Text string
	Code bool
}

var quotedCommand = regexp.MustCompile("`sweep [a-z]+`")

// phrases sets apart the commands that a sentence puts in backquotes.
func phrases(sentence string) (parts []phrase) {
	from := 0
	for _, at := range quotedCommand.FindAllStringIndex(sentence, -1) {
		parts = append(parts, phrase{Text: sentence[from:at[0]]}, phrase{sentence[at[0]+1 : at[1]-1], true})
		from = at[1]
	}
	return append(parts, phrase{Text: sentence[from:]})
}

// A finding is one of the tables behind an answer.
type finding struct {
	Heading string
	Open    bool
	Header  []entry
	Rows    [][]entry
	Notes   []string
}

type entry struct {
	Text string
	Left bool
	Link string // to a cell or a game, in the short form of address.js
	// Keys is set in a row's first entry. It has the rest of what names the row, to be
	// shown once that has scrolled out of sight.
	Keys string
}

// openLines is how many lines of findings are unfolded, so that they do not push
// the rest of the page far down.
const openLines = 24

func findings(sections []answer.Section) (all []finding) {
	lines := 0
	for i, s := range sections {
		f := finding{Heading: s.Heading, Notes: s.Notes}
		if g := s.Grid; g != nil {
			entries := func(row []string) (line []entry) {
				for column, figure := range row {
					line = append(line, entry{Text: figure, Left: g.Left(column)})
				}
				if g.Text > 1 {
					line[0].Keys = strings.Join(row[1:g.Text], " · ")
				}
				return line
			}
			f.Header = entries(g.Header)
			for i, row := range g.Rows {
				line := entries(row)
				if g.CellNumbers {
					line[g.Text].Link = "cell-" + row[g.Text]
				}
				if g.Games != nil && g.Games[i].Number > 0 {
					line[len(line)-1].Link = fmt.Sprintf("cell-%d-game-%d", g.Games[i].Cell, g.Games[i].Number)
				}
				f.Rows = append(f.Rows, line)
			}
		}
		lines += 2 + len(f.Rows)
		f.Open = i == 0 || lines <= openLines
		all = append(all, f)
	}
	return all
}
