// Package figure chooses the figures of a report: the study's own, and then those of its
// cells. It gives them as data, for package chart to paint.
//
// A chart of cells is made in four steps. A quantity (quantity.go) says which number each
// cell gives. An arrangement gives each dimension, which is a key that varies
// (dimension.go), an axis, the series or panels, so that no two cells are pooled: choose.go
// picks one that suits the dimensions, and custom.go follows a [plots.NAME] table. slice.go
// cuts the arrangement to what fits. forms.go then makes curves, bars or a matrix of it.
//
// parts.go and distribution.go make the figures that show several numbers for each cell.
package figure

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/report/chart"
	"sweep/stats"
)

// Choose returns the figures to paint, the most telling first. Their names are distinct in
// any case, and safe for files. The notes say what the user should know about them.
func Choose(a *answer.Answer) (figures []answer.Figure, notes []string) {
	c := newChooser(a)
	var all []*answer.Figure
	for _, f := range a.Figures {
		all = append(all, c.fromStudy(f))
	}
	taken := map[string]bool{}
	var cuts []string
	for _, f := range append(all, c.ofCells()...) {
		if f == nil {
			continue
		}
		stem := fileName(f.Name)
		f.Name = stem
		for n := 2; taken[f.Name]; n++ {
			f.Name = fmt.Sprint(stem, "_", n)
		}
		taken[f.Name] = true
		figures = append(figures, *f)
		if f.Omitted != "" {
			cuts = append(cuts, f.Name+": "+strings.TrimSpace(f.Omitted))
		}
	}
	if cuts != nil {
		c.note("not everything fits in the charts. %s The tables have the rest, and a [plots.NAME] table with where draws any slice of a grid",
			strings.Join(cuts, " "))
	}
	return figures, c.notes
}

// device matches the names that Windows keeps for itself.
var device = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)$`)

// fileName keeps letters, digits and hyphens, in lower case.
func fileName(name string) string {
	unsafe := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' }
	parts := strings.FieldsFunc(strings.ToLower(strings.ToUpper(name)), unsafe)
	runes := []rune(strings.TrimLeft(strings.Join(parts, "_"), "-_"))
	name = cmp.Or(string(runes[:min(48, len(runes))]), "plot")
	if device.MatchString(name) {
		return name + "_plot"
	}
	return name
}

// blank starts any figure. Its foot has what the rows have in common.
func (c *chooser) blank(name, title string, rows []*summary.Row) *answer.Figure {
	foot := []string{chart.Brief(c.e.Game.Name)}
	for i := 0; i < len(c.e.Keys) && len(rows) > 0; i++ {
		key := &c.e.Keys[i]
		value := key.Value(rows[0].Cell.At)
		differs := func(row *summary.Row) bool { return key.Value(row.Cell.At) != value }
		if value.String() != "" && !c.e.IsAnyone(key) && !slices.ContainsFunc(rows, differs) {
			foot = append(foot, chart.Brief(key.Name)+"="+chart.Brief(value.String()))
		}
	}
	origin := fmt.Sprint("seed ", c.e.Seed)
	if c.e.Imported {
		origin = "imported"
	}
	frame := answer.Frame{Heading: c.e.Title, Foot: strings.Join(append(foot, origin), " · ")}
	f := &answer.Figure{Name: name, Title: words.Capital(title), Frame: frame}
	if c.answer.Unfinished {
		f.Details = []string{fmt.Sprintf("Unfinished run, with games in %s of %s.",
			words.Count(len(c.cells.Rows)), words.Plural(len(c.e.Cells), "cell"))}
	}
	return f
}

// start begins the figure of a slice.
func (c *chooser) start(s slice, name, title string) *answer.Figure {
	fewest, most := gamesRange(s.rows)
	f := c.blank(name, title, s.rows)
	games := words.Span(fewest, most, "game")
	if len(s.rows) > 1 {
		games += " a cell"
	}
	f.Details = append(f.Details, games+".")
	f.Omitted = s.omitted
	f.Frame.Columns = s.columns()
	return f
}

func gamesRange(rows []*summary.Row) (fewest, most int64) {
	byGames := func(a, b *summary.Row) int { return cmp.Compare(a.Games, b.Games) }
	return slices.MinFunc(rows, byGames).Games, slices.MaxFunc(rows, byGames).Games
}

// fromStudy frames one of the answer's own figures.
func (c *chooser) fromStudy(own answer.Figure) *answer.Figure {
	if data, ok := own.Data.(*answer.CellMap); ok {
		f := c.cellMap(own.Name, data, own.Guarantee)
		f.Details = slices.Concat(own.Details, f.Details)
		return f
	}
	rows := c.cells.Rows
	if own.BeyondCells {
		rows = nil
	}
	f := c.blank(own.Name, own.Title, rows)
	f.Details = append(f.Details, own.Details...)
	f.Omitted, f.Alt, f.Data = own.Omitted, own.Alt, own.Data
	data, isMatrix := own.Data.(*answer.Matrix)
	if isMatrix && widest(data.AllPanels()) > 0 {
		q := &quantity{scale: data.Scale, fromStudy: true, together: own.Guarantee.Together}
		f.Details = append(f.Details, c.tileIntervals(q, data.AllPanels()))
	}
	if isMatrix && !data.Board {
		f.Data = numbered(*data)
	}
	return f
}

// numbered puts a number before each name of a matrix, if some would read the same.
func numbered(m answer.Matrix) *answer.Matrix {
	if !chart.Alike(chart.TellApart(m.Rows)) && !chart.Alike(chart.TellApart(m.Columns)) {
		return &m
	}
	m.Rows, m.Columns = slices.Clone(m.Rows), slices.Clone(m.Columns)
	named := m.Columns
	if m.Totals {
		named = named[:len(named)-1]
	}
	for _, names := range [][]string{m.Rows, named} {
		for i, name := range names {
			names[i] = fmt.Sprintf("%d. %s", i+1, name)
		}
	}
	return &m
}

// cellMap shows a study's own figures for some rows.
func (c *chooser) cellMap(name string, data *answer.CellMap, guarantee answer.Guarantee) *answer.Figure {
	var rows []*summary.Row
	q := &quantity{
		scale: data.Scale, name: name, label: data.Label, goal: data.Goal, fromStudy: true,
		marks: map[*summary.Row]answer.Mark{}, judged: data.Marks[0].Verdict != "",
	}
	q.together = q.judged || guarantee.Together
	for _, mark := range data.Marks {
		rows = append(rows, mark.Row)
		q.marks[mark.Row] = mark
	}
	q.of = func(row *summary.Row) (stats.Interval, bool) { return q.marks[row].Interval, true }
	if data.Fair {
		q.fair = c.fair
		target := c.e.Target(rows[0].Cell)
		if q.fair.Relative && !slices.ContainsFunc(rows, func(row *summary.Row) bool { return c.e.Target(row.Cell) != target }) {
			q.fair = Fairness{Target: target}
		}
	}

	dimensions := slices.Clone(c.dimensions)
	var across []string
	for _, key := range data.Across {
		across = append(across, chart.Brief(key.Name))
		dimensions = slices.DeleteFunc(dimensions, func(d dimension) bool { return d.source.Linked(&key) })
	}
	if across != nil {
		q.label = "worst-case " + q.label
	}
	dimensions = varying(dimensions, rows)

	var f *answer.Figure
	if len(dimensions) >= 2 && !c.sparse(rows, dimensions) {
		f = c.heatMap(forHeat(rows, dimensions), q)
	} else {
		f = c.overview(rows, dimensions, q)
	}
	if across != nil {
		f.Details = append(f.Details, "Each setting shows its worst cell across "+strings.Join(across, ", ")+".")
		f.Frame.Foot = c.blank("", "", c.cells.Rows).Frame.Foot
	}
	return f
}
