package report

import (
	"io"
	"math"

	"sweep/cmd/sweep/internal/report/table"
	"sweep/cmd/sweep/internal/report/text"
	"sweep/cmd/sweep/internal/study"
)

// Formats lists what standard output can get. The first is the default.
var Formats = []string{"table", "csv", "json", "markdown"}

// Print writes the results in one of [Formats], and returns the warnings. These
// name the run folder, dir.
func Print(w io.Writer, r *study.Results, format, dir string, terminal text.Terminal) (warnings []string, err error) {
	brief := text.Brief(r, dir, terminal.Width)
	switch format {
	case "csv":
		err = tables(r)[0].Table.WriteCSV(w)
	case "json":
		err = summaryJSON(r).WriteJSON(w)
	case "markdown":
		err = text.Whole(r).WriteMarkdown(w)
	default:
		err = terminal.Write(w, brief)
	}
	return brief.Warnings, err
}

// PrintDiff is [Print] for a diff.
func PrintDiff(w io.Writer, d *study.Diff, format string, terminal text.Terminal) (warnings []string, err error) {
	brief := text.Diff(d, 30)
	switch format {
	case "csv":
		err = table.Diff(d).WriteCSV(w)
	case "json":
		o := &table.Object{
			Head:   []table.Member{table.NewMember("confidence", d.New.Experiment.Confidence), table.NewMember("answer", brief.Answer)},
			Tables: []table.Named{{Name: "changes", Table: table.Diff(d)}},
		}
		err = o.WriteJSON(w)
	case "markdown":
		err = text.Diff(d, math.MaxInt).WriteMarkdown(w)
	default:
		err = terminal.Write(w, brief)
	}
	return brief.Warnings, err
}
