package upgrade

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/sim"
)

// An oldSummary is what a summary.json of format 1 or 2 holds.
type oldSummary struct {
	Complete           bool
	Findings, Warnings []string
	Tables             []answer.Table
}

// readSummary returns nil if the file is missing, or is not as sweep wrote it.
func (o *Folder) readSummary() *oldSummary {
	data, err := os.ReadFile(o.path(summaryName))
	if err != nil || !o.isWhole(summaryName) {
		return nil
	}
	old := &oldSummary{}
	err = eachMember(data, func(name string, value json.RawMessage) error {
		switch {
		case name == "complete":
			return json.Unmarshal(value, &old.Complete)
		case name == "answer":
			return json.Unmarshal(value, &old.Findings)
		case name == "warnings":
			return json.Unmarshal(value, &old.Warnings)
		case value[0] == '[':
			return old.addTable(name, value)
		}
		return nil
	})
	if err != nil || old.Tables == nil {
		return nil
	}
	return old
}

// eachMember goes through a JSON object in its own order, which is that of tables and columns.
func eachMember(object []byte, visit func(name string, value json.RawMessage) error) error {
	in := json.NewDecoder(bytes.NewReader(object))
	if opening, _ := in.Token(); opening != json.Delim('{') {
		return errors.New("it is no object")
	}
	for in.More() {
		key, err := in.Token()
		if err != nil {
			return err
		}
		var value json.RawMessage
		if err := in.Decode(&value); err != nil {
			return err
		}
		if err := visit(key.(string), value); err != nil {
			return err
		}
	}
	return nil
}

// addTable passes over one with no rows, whose columns the file does not name.
func (old *oldSummary) addTable(field string, array json.RawMessage) error {
	var objects []json.RawMessage
	if err := json.Unmarshal(array, &objects); err != nil || len(objects) == 0 {
		return err
	}
	var columns []string
	err := eachMember(objects[0], func(name string, _ json.RawMessage) error {
		columns = append(columns, name)
		return nil
	})
	rows := make([][]sim.Value, len(objects))
	for i, object := range objects {
		var values sim.Values
		err = errors.Join(err, json.Unmarshal(object, &values))
		for _, column := range columns {
			rows[i] = append(rows[i], values[column])
		}
	}
	file := field + ".csv"
	if field == "cells" {
		file = "summary.csv"
	}
	old.Tables = append(old.Tables, answer.Table{File: file, Field: field, Table: table.FromRows(columns, rows)})
	return err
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
