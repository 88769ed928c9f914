package lab

import (
	"iter"
	"strings"

	"sweep/cmd/sweep/internal/driver"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/cmd/sweep/internal/study/catalog"
	"sweep/sim"
)

// An Answer is what a study found.
type Answer struct {
	Study string
	// Findings and Warnings are sentences for people. Their wording may change from
	// one release to the next; the tables do not.
	Findings, Warnings []string
	// Complete is false for a run that lacks games which it needs.
	Complete bool
	// Failure says why the study's --check would fail. It is empty if that would
	// pass, or if the study has no --check.
	Failure string
	// Played and Reused count the games behind the answer, by where they came from.
	Played, Reused int64
	// Tables has the study's own first.
	Tables []*Table
}

// A Table has what one of the run folder's CSV files has.
type Table struct {
	Name    string // the file's, without .csv
	Columns []string
	// Rows yields each row by column, so that row.Float("score") reads a figure. An
	// empty field is the zero [sim.Value].
	Rows iter.Seq[sim.Values]
}

// Table returns the table with this name, such as "summary" or "balance", or nil.
func (a *Answer) Table(name string) *Table {
	for _, t := range a.Tables {
		if t.Name == name {
			return t
		}
	}
	return nil
}

func newAnswer(r *driver.Result) *Answer {
	a := &Answer{
		Study: r.Study, Findings: r.Findings, Warnings: r.WarningTexts(r.Dir), Complete: !r.Unfinished,
		Played: r.Played, Reused: r.Reused,
	}
	if kind, err := catalog.Studies.Find(r.Study); err == nil && kind.Check != "" {
		a.Failure = r.CheckFailure()
	}
	for _, t := range r.Tables {
		a.Tables = append(a.Tables, &Table{Name: strings.TrimSuffix(t.File, ".csv"), Columns: t.Columns, Rows: byColumn(t.Table)})
	}
	return a
}

func byColumn(t *table.Table) iter.Seq[sim.Values] {
	return func(yield func(sim.Values) bool) {
		for values := range t.Rows {
			row := make(sim.Values, len(values))
			for i, column := range t.Columns {
				row[column] = values[i]
			}
			if !yield(row) {
				return
			}
		}
	}
}
