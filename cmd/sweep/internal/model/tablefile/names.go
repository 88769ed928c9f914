package tablefile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"sweep/cmd/sweep/internal/model/table"
	"sweep/cmd/sweep/internal/model/words"
)

// Clean returns a field with single spaces and composed accents, and without the
// apostrophe that keeps a spreadsheet from running it.
func Clean(field string) string {
	if rest, marked := strings.CutPrefix(field, "'"); marked && table.Inert(rest) == field {
		field = rest
	}
	return norm.NFC.String(strings.Join(strings.Fields(field), " "))
}

// Fold returns what all spellings of a word have in common, whatever their case, the
// width of their letters, or a full stop at the end.
func Fold(field string) string {
	folded := cases.Fold().String(width.Fold.String(Clean(field)))
	return cmp.Or(strings.TrimSuffix(folded, "."), folded)
}

// IsMissing reports whether a field is one of the ways to write that there is no value.
func IsMissing(field string) bool {
	return field == "" || len(field) <= len("#n/a") && !isDigits(field[:1]) && slices.Contains(missing, strings.ToLower(field))
}

var missing = []string{"-", "–", "—", "?", "na", "n/a", "#n/a", "nan", "null"}

// FoldName is [Fold] for the name of a column, in which a space may be an underscore.
func FoldName(name string) string { return Fold(strings.ReplaceAll(name, "_", " ")) }

// Matches returns the columns of a header that have a name. Spelling matters only where
// that tells two apart.
func Matches(header []string, name string) []int { return matches(header, foldNames(header), name) }

func foldNames(header []string) (folded []string) {
	for _, name := range header {
		folded = append(folded, FoldName(name))
	}
	return folded
}

func matches(header, folded []string, name string) (columns []int) {
	var exact []int
	wanted := FoldName(name)
	for column, own := range header {
		if own == name {
			exact = append(exact, column)
		}
		if own != "" && folded[column] == wanted {
			columns = append(columns, column)
		}
	}
	if len(exact) == 1 && name != "" {
		return exact
	}
	return columns
}

// HasAll reports whether a header has a column for each of some names.
func HasAll(header, names []string) bool {
	folded := foldNames(header)
	return !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(folded, FoldName(name)) })
}

// Column returns the one column that has a name.
func (s *Table) Column(name string) (int, error) {
	if s.names == nil {
		s.names = foldNames(s.Header)
	}
	switch columns := matches(s.Header, s.names, name); len(columns) {
	case 0:
		return 0, fmt.Errorf("%s has no column called %.80q; %.600s", s.Title(), name, words.Suggest(name, s.Header))
	case 1:
		return columns[0], nil
	}
	return 0, fmt.Errorf("%s has several columns called %.80q; rename all but one", s.Title(), name)
}
