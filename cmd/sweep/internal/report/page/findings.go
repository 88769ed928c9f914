package page

import (
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
)

// A finding is one of the tables behind an answer.
type finding struct {
	listing
	Open  bool
	Notes []string
}

// A listing is a table of text.
type listing struct {
	Heading string
	Header  []entry
	Rows    []line
}

type line struct {
	ID      string // set if anything may lead to it
	Entries []entry
}

type entry struct {
	Text string
	Left bool
	Link string
	// Keys is set in a row's first entry. It has the rest of what names the row, to be
	// shown once that has scrolled out of sight.
	Keys string
}

// openLines is how many lines of findings are unfolded, so that they do not push
// the rest of the page far down.
const openLines = 32

func findings(sections []answer.Section, to *links) (all []finding) {
	lines := 0
	for i, s := range sections {
		f := finding{listing: listing{Heading: s.Heading}, Notes: s.Notes}
		if s.Grid != nil {
			f.Header = entries(s.Grid, s.Grid.Header)
			for row := range s.Grid.Rows {
				f.Rows = append(f.Rows, linked(s.Grid, row, rowID(i, row), to))
			}
			f.alignWords()
		}
		lines += 2 + len(f.Rows)
		f.Open = i == 0 || lines <= openLines
		all = append(all, f)
	}
	return all
}

func entries(g *answer.Grid, row []string) (all []entry) {
	for column, text := range row {
		all = append(all, entry{Text: text, Left: g.Left(column)})
	}
	if g.Text > 1 {
		all[0].Keys = strings.Join(row[1:g.Text], " · ")
	}
	return all
}

// linked returns a grid's row with its links.
func linked(g *answer.Grid, row int, id string, to *links) line {
	l := line{Entries: entries(g, g.Rows[row])}
	if g.Links != nil {
		l.ID = id
		for column := range g.Text {
			l.Entries[column].Link = to.toMark(g.Links[row].Cell, "")
		}
	}
	if len(to.cells) == 0 {
		return l
	}
	if g.CellNumbers {
		l.Entries[g.Text].Link = "cell-" + g.Rows[row][g.Text]
	}
	if g.Games != nil && g.Games[row].Number > 0 {
		l.Entries[len(l.Entries)-1].Link = fmt.Sprintf("cell-%d-game-%d", g.Games[row].Cell, g.Games[row].Number)
	}
	return l
}

// alignWords aligns left the columns that have no figure.
func (l *listing) alignWords() {
	for column := range l.Header {
		if slices.ContainsFunc(l.Rows, func(row line) bool { return strings.ContainsAny(row.Entries[column].Text, "0123456789") }) {
			continue
		}
		l.Header[column].Left = true
		for _, row := range l.Rows {
			row.Entries[column].Left = true
		}
	}
}
