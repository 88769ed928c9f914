package sheet

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"sweep/cmd/sweep/internal/model/tablefile"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// totals has the names of the rows that add a table up, if they come last.
var totals = []string{"total", "totals", "grand total", "sum", "average", "mean"}

// Read reads a sheet for an experiment file in dir.
func Read(dir string, source Source) (*Sheet, error) {
	table, err := tablefile.Open(source.Path(dir), tablefile.Options{Tab: source.Tab})
	if err != nil {
		return nil, err
	}
	s := &Sheet{Source: source, table: table}
	s.Source.Tab = table.Tab
	if err := s.readColumns(); err != nil {
		return nil, err
	}
	fields, err := s.readRows()
	if err == nil {
		err = s.checkSize(fields)
	}
	if err == nil && table.Tab != "" {
		err = s.readWorkbook(fields)
	}
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(s.readNames(fields), s.readValues(fields), s.readOwners(fields)); err != nil {
		return nil, err
	}
	whole, err := Digest(table.Path)
	formulas, _ := json.Marshal(s.Formulas) // it is plain data
	s.Source.Digest = fmt.Sprintf("%x", sha256.Sum256(slices.Concat([]byte(whole), formulas, s.Handout().Rows)))
	return s, err
}

// Column returns the index of the column that has a name. The sheet must come from [Read].
func (s *Sheet) Column(name string) (int, error) {
	at, err := s.table.Column(name)
	return slices.IndexFunc(s.Columns, func(c Column) bool { return c.Position == at+1 }), err
}

// readColumns passes over those with no name, in which people keep remarks.
func (s *Sheet) readColumns() error {
	seen := map[string]bool{}
	for i, name := range s.table.Header {
		switch {
		case name == "":
			continue
		case !utf8.ValidString(name):
			return s.table.Errorf(s.table.HeaderLine, "%w", errNotUnicode)
		case seen[tablefile.FoldName(name)]:
			return s.table.Errorf(s.table.HeaderLine, "two columns are called %.80q; rename one", name)
		case len(s.Columns) == MaxColumns:
			return s.table.Errorf(s.table.HeaderLine, "there are too many columns; the limit is %d", MaxColumns)
		}
		seen[tablefile.FoldName(name)] = true
		s.Columns = append(s.Columns, Column{Name: tablefile.Clean(name), Position: i + 1})
	}
	names, err := s.Column(cmp.Or(s.Source.NameColumn, s.Columns[0].Name))
	for _, name := range slices.Concat(s.Source.Text, s.Source.Numeric) {
		if err == nil {
			_, err = s.Column(name)
		}
	}
	if err == nil {
		s.Source.NameColumn = s.Columns[names].Name
	}
	return err
}

var errNotUnicode = errors.New("the text is not Unicode; save the file as CSV in UTF-8, or as .xlsx")

// readRows returns the fields by row and column. It passes over totals, and over a row with one
// word alone, which is a heading or a remark.
func (s *Sheet) readRows() (fields [][]string, err error) {
	err = s.table.Each(func(row tablefile.Row) error {
		var own, filled []string
		for _, column := range s.Columns {
			field := row.Fields[column.Position-1]
			own = append(own, field)
			if field != "" {
				filled = append(filled, field)
			}
		}
		switch {
		case len(filled) == 0 || len(filled) == 1 && len(own) > 1 && !isNumber(filled[0]):
			return nil
		case !utf8.ValidString(strings.Join(filled, ",")):
			return errNotUnicode
		case len(fields) == MaxRows:
			return fmt.Errorf("there are too many rows; the limit is %d", MaxRows)
		}
		fields = append(fields, own)
		s.Rows = append(s.Rows, Row{Line: row.Line, Values: make([]sim.Value, len(own))})
		return nil
	})
	for len(fields) > 0 && slices.Contains(totals, strings.TrimSuffix(tablefile.Fold(cmp.Or(fields[len(fields)-1]...)), ":")) {
		fields = fields[:len(fields)-1]
	}
	s.Rows = s.Rows[:len(fields)]
	if err == nil && len(fields) == 0 {
		err = s.table.Errorf(s.table.HeaderLine, "this is taken for the header, and there are no rows of values below it")
	}
	return fields, err
}

// checkSize comes before the slow work of reading numbers and formulas.
func (s *Sheet) checkSize(fields [][]string) error {
	numbers := 0
	for c, column := range s.Columns {
		if !s.holdsNumbers(fields, c) {
			continue
		}
		for _, row := range fields {
			if isNumber(row[c]) {
				numbers++
			}
		}
		if numbers > MaxNumbers {
			return s.table.Errorf(s.table.HeaderLine, "column %q: this makes %s numbers, and the limit is %s; "+
				"remove some columns, or name them under text", column.Name, words.Count(numbers), words.Count(MaxNumbers))
		}
	}
	return nil
}

func (s *Sheet) readNames(fields [][]string) error {
	c, _ := s.Column(s.Source.NameColumn) // it has been found
	lines := map[string]int{}
	for r := range s.Rows {
		row := &s.Rows[r]
		row.Name = tablefile.Clean(fields[r][c])
		row.Values[c] = sim.TextValue(row.Name)
		folded := tablefile.FoldName(row.Name)
		switch {
		case row.Name == "":
			return s.table.Errorf(row.Line, "column %q: the row has no name; give it one, or choose another column with name", s.Source.NameColumn)
		case lines[folded] != 0:
			return s.table.Errorf(row.Line, "column %q: %.80q is the name of row %d too; rename one, or choose another column with name",
				s.Source.NameColumn, row.Name, lines[folded])
		}
		lines[folded] = row.Line
	}
	return nil
}

// readOwners gives each owner the spelling that most of its rows have, so that a program too
// finds all of them under one name.
func (s *Sheet) readOwners(fields [][]string) error {
	if s.Source.OwnerColumn == "" {
		return nil
	}
	c, err := s.Column(s.Source.OwnerColumn)
	if err != nil {
		return err
	}
	uses, best := map[string]int{}, map[string]string{}
	for _, row := range fields {
		name := tablefile.Clean(row[c])
		uses[name]++
		if folded := tablefile.Fold(name); !tablefile.IsMissing(name) && (best[folded] == "" || uses[name] > uses[best[folded]]) {
			best[folded] = name
		}
	}
	for r := range s.Rows {
		row := &s.Rows[r]
		row.Owner, row.Values[c] = best[tablefile.Fold(fields[r][c])], sim.Value{}
		if row.Owner != "" {
			row.Values[c] = sim.TextValue(row.Owner)
		}
	}
	return nil
}

// cutPercent returns a field without the sign of a percentage or a currency, and whether it had the first.
func cutPercent(field string) (string, bool) {
	number, percent := strings.CutSuffix(field, "%")
	return strings.TrimFunc(number, func(c rune) bool { return unicode.In(c, unicode.Z, unicode.Sc) }), percent
}

func isNumber(field string) bool {
	number, _ := cutPercent(field)
	return tablefile.IsNumber(number)
}

// rounded keeps the 15 digits that a spreadsheet does.
func rounded(x float64) sim.Value {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 15, 64), 64)
	return sim.NumberValue(x)
}

// plainValue reads a field that is no number.
func plainValue(field string) sim.Value {
	switch strings.ToLower(field) {
	case "":
		return sim.Value{}
	case "true", "false":
		return sim.BoolValue(strings.EqualFold(field, "true"))
	}
	return sim.TextValue(field)
}

// holdsNumbers reports whether a column is said to, or has more of them than of words.
func (s *Sheet) holdsNumbers(fields [][]string, c int) bool {
	name, lead := s.Columns[c].Name, 0
	for _, row := range fields {
		if isNumber(row[c]) {
			lead++
		} else if !tablefile.IsMissing(row[c]) {
			lead--
		}
	}
	isText := name == s.Source.NameColumn || tablefile.Matches(append([]string{s.Source.OwnerColumn}, s.Source.Text...), name) != nil
	return !isText && (lead > 0 || tablefile.Matches(s.Source.Numeric, name) != nil)
}

func (s *Sheet) readValues(fields [][]string) error {
	var numeric []int
	var all tablefile.Numbers
	for c, column := range s.Columns {
		if s.holdsNumbers(fields, c) {
			numeric = append(numeric, c)
		}
		for r, row := range s.Rows {
			if slices.Contains(numeric, c) {
				number, _ := cutPercent(fields[r][c])
				all.See(row.Line, number)
			} else if column.Name != s.Source.NameColumn {
				row.Values[c] = plainValue(fields[r][c])
			}
		}
	}
	// The whole sheet says what 1,250 is, if any of it can.
	s.mark = s.Source.Mark
	switch {
	case s.table.Tab != "", s.mark == 0 && all.Shown('.') && !all.Shown(','):
		s.mark = '.'
	case s.mark == 0 && all.Shown(',') && !all.Shown('.'):
		s.mark = ','
	}
	for _, c := range numeric {
		if err := s.readNumbers(fields, c); err != nil {
			return err
		}
	}
	return nil
}

func (s *Sheet) readNumbers(fields [][]string, c int) error {
	numbers := tablefile.Numbers{Mark: s.mark, Cure: `add decimal = "point" or decimal = "comma"`}
	for r, row := range s.Rows {
		number, _ := cutPercent(fields[r][c])
		if !numbers.See(row.Line, number) && !tablefile.IsMissing(fields[r][c]) {
			return s.table.Errorf(row.Line, "column %q: %.80q is not a number; mend it, or if the column is text, add text = [%[1]q]",
				s.Columns[c].Name, fields[r][c])
		}
	}
	if err := numbers.Settle(s.table, s.Columns[c].Position-1); err != nil {
		return err
	}
	for r, row := range s.Rows {
		number, percent := cutPercent(fields[r][c])
		x, ok := numbers.Read(number)
		if percent {
			x /= 100
		}
		if ok {
			row.Values[c] = rounded(x)
		}
	}
	return nil
}

// Digest returns a hash of the values in a sheet's file, on all of its tabs. It is the same
// whatever their styles, quotes, separators and decimal marks.
func Digest(path string) (string, error) {
	hash := sha256.New()
	add := func(row tablefile.Row) bool {
		for i, field := range row.Fields {
			field = strings.TrimSpace(field)
			// A mark with three digits after it may be either kind, and so stays.
			mayGroup := len(field) > 4 && field[0] != '0' && strings.LastIndexAny(field, ".,") == len(field)-4
			if x, err := strconv.ParseFloat(strings.Replace(field, ",", ".", 1), 64); err == nil && !mayGroup {
				field = rounded(x).String()
			}
			if field != "" {
				fmt.Fprintf(hash, "%d%q", i, field)
			}
		}
		fmt.Fprintln(hash)
		return true
	}
	if !tablefile.IsWorkbook(path) {
		table, err := tablefile.Open(path, tablefile.Options{})
		if err != nil {
			return "", err
		}
		add(tablefile.Row{Fields: table.Header})
		err = table.Each(func(row tablefile.Row) error { add(row); return nil })
		return fmt.Sprintf("%x", hash.Sum(nil)), err
	}
	book, err := tablefile.OpenWorkbook(path)
	if err != nil {
		return "", err
	}
	defer book.Close()
	for _, tab := range book.GetSheetList() {
		fmt.Fprintf(hash, "%q\n", tab)
		err = cmp.Or(err, tablefile.EachInTab(book, tab, add))
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}
