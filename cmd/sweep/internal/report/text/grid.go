package text

import (
	"slices"
	"strings"
	"unicode"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
)

// A column is one of a grid's, as a terminal shows it.
type column struct {
	entries []string // the heading first
	width   int      // at which they wrap
	left    bool
}

// narrowestText is the least that a column of text is wrapped to, if the screen allows.
const narrowestText = 16

func columnsOf(g *answer.Grid) []column {
	columns := make([]column, len(g.Header))
	for _, row := range append([][]string{g.Header}, g.Rows...) {
		for i, entry := range row {
			c := &columns[i]
			c.entries = append(c.entries, words.Printable(entry))
			c.width = max(c.width, narrow.StringWidth(words.Printable(entry)))
			c.left = g.Left(i)
		}
	}
	return columns
}

func totalWidth(columns []column) (total int) {
	for _, c := range columns {
		total += len(indent) + c.width
	}
	return total
}

// least returns how narrow a column can be and still read well. Figures are not
// wrapped, though their heading is, between its words.
func (c column) least() int {
	if c.left {
		return min(c.width, narrowestText)
	}
	least := 0
	for _, unbroken := range slices.Concat(strings.Fields(c.entries[0]), c.entries[1:]) {
		least = max(least, narrow.StringWidth(unbroken))
	}
	return least
}

// squeezed narrows the widest of the columns until they fit a width, or until each is
// at its least.
func squeezed(columns []column, width int, least func(column) int) []column {
	columns = slices.Clone(columns)
	floors := make([]int, len(columns))
	for i, c := range columns {
		floors[i] = least(c)
	}
	for range totalWidth(columns) - width {
		widest := -1
		for i, c := range columns {
			if c.width > floors[i] && (widest < 0 || c.width > columns[widest].width) {
				widest = i
			}
		}
		if widest < 0 {
			break
		}
		columns[widest].width--
	}
	return columns
}

// fitted returns a grid as tables that are no wider than a width. It wraps text, and if
// that is not enough it moves columns to further tables, which start with the same keys.
func fitted(g *answer.Grid, width int) (tables [][]column) {
	columns := columnsOf(g)
	fits := func(columns []column) bool { return totalWidth(squeezed(columns, width, column.least)) <= width }
	keys := max(1, g.Text)
	for keys > 1 && (keys >= len(columns) || totalWidth(squeezed(columns[:keys], 0, column.least)) > width*2/3) {
		keys--
	}
	for rest := columns[keys:]; len(rest) > 0 || tables == nil; {
		n := min(1, len(rest))
		for n < len(rest) && fits(slices.Concat(columns[:keys], rest[:n+1])) {
			n++
		}
		table := squeezed(slices.Concat(columns[:keys], rest[:n]), width, column.least)
		const widestCharacter = 2
		tables = append(tables, squeezed(table, width, func(column) int { return widestCharacter }))
		rest = rest[n:]
	}
	return tables
}

func (s *screen) grid(g *answer.Grid) {
	for i, table := range fitted(g, s.Width) {
		if i > 0 {
			s.gap()
		}
		for row := range table[0].entries {
			s.row(table, row)
		}
	}
}

func (s *screen) row(table []column, row int) {
	entries, height := make([][]string, len(table)), 1
	for i, c := range table {
		entries[i] = fold(c.entries[row], c.width)
		height = max(height, len(entries[i]))
	}
	for n := range height {
		line := ""
		for i, c := range table {
			part, pad := "", narrow.FillLeft
			if n < len(entries[i]) {
				part = entries[i][n]
			}
			if c.left {
				pad = narrow.FillRight
			}
			line += indent + pad(part, c.width)
		}
		s.WriteString(strings.TrimRight(line, " ") + "\n")
	}
}

// lastBreak returns the index of the last space or comma in an entry's first n bytes, or -1.
// It passes over a comma within a number, such as 2,000, if there is a space to break at.
func lastBreak(entry string, n int) int {
	at, space := strings.LastIndexAny(entry[:n], " ,"), strings.LastIndexByte(entry[:n], ' ')
	if space > 0 && at > space && unicode.IsDigit(rune(entry[at+1])) {
		return space
	}
	return at
}

// fold breaks an entry into lines: after a space or a comma if it can, or else anywhere.
func fold(entry string, width int) (lines []string) {
	for narrow.StringWidth(entry) > width {
		line := narrow.Truncate(entry, width, "")
		if line == "" {
			break
		}
		if at := lastBreak(entry, len(line)); at > 0 && entry[len(line)] != ' ' {
			line = line[:at+1]
		}
		lines = append(lines, strings.TrimRight(line, " "))
		entry = strings.TrimLeft(entry[len(line):], " ")
	}
	if entry != "" {
		lines = append(lines, entry)
	}
	return lines
}
