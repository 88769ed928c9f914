package upgrade

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/sim"
)

// An oldSummary is what a summary.json of format 1 or 2 holds.
type oldSummary struct {
	Complete bool           `json:"complete"`
	Findings []string       `json:"answer"`
	Warnings []string       `json:"warnings"`
	Tables   []answer.Table `json:"-"`
}

// readSummary returns nil if the file is missing, or is not as sweep wrote it.
func (o *Folder) readSummary() *oldSummary {
	old := &oldSummary{}
	var members map[string]json.RawMessage
	data, _ := os.ReadFile(o.path(summaryName))
	if !o.isWhole(summaryName) || json.Unmarshal(data, old) != nil || json.Unmarshal(data, &members) != nil {
		return nil
	}
	for _, name := range namesOf(data) {
		old.addTable(name, members[name])
	}
	if old.Tables == nil {
		return nil
	}
	return old
}

// namesOf returns those of a valid JSON object in its own order, which is that of tables and columns.
func namesOf(object []byte) (names []string) {
	in := json.NewDecoder(bytes.NewReader(object))
	_, _ = in.Token() // the opening brace
	for in.More() {
		name, _ := in.Token()
		names = append(names, fmt.Sprint(name))
		_ = in.Decode(new(json.RawMessage))
	}
	return names
}

// addTable passes over a value that is no array of objects, and a table with no rows, whose
// columns the file does not name.
func (old *oldSummary) addTable(field string, value json.RawMessage) {
	var objects []sim.Values
	if json.Unmarshal(value, &objects) != nil || len(objects) == 0 {
		return
	}
	columns := namesOf(value[len("["):])
	rows := make([][]sim.Value, len(objects))
	for i, object := range objects {
		for _, column := range columns {
			rows[i] = append(rows[i], object[column])
		}
	}
	file := field + ".csv"
	if field == "cells" {
		file = "summary.csv"
	}
	old.Tables = append(old.Tables, answer.Table{File: file, Field: field, Table: table.FromRows(columns, rows)})
}

// isMatchedBy reports whether an answer has every figure of the old tables, in its place.
func (old *oldSummary) isMatchedBy(a *answer.Answer) bool {
	for _, was := range old.Tables {
		i := slices.IndexFunc(a.Tables, func(t answer.Table) bool { return t.Field == was.Field })
		if i < 0 || !startsAlike(a.Tables[i].Table, was.Table) {
			return false
		}
	}
	return old.Complete != a.Unfinished
}

// startsAlike reports whether a table is an old one, with any further columns at its end.
func startsAlike(now, was *table.Table) bool {
	width := len(was.Columns)
	if len(now.Columns) < width || !slices.Equal(now.Columns[:width], was.Columns) {
		return false
	}
	rest := slices.Collect(was.Rows)
	for row := range now.Rows {
		if len(rest) == 0 || !slices.Equal(row[:width], rest[0]) {
			return false
		}
		rest = rest[1:]
	}
	return len(rest) == 0
}
