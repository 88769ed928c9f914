package report

import (
	"io"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/cmd/sweep/internal/report/text"
)

// Formats lists what standard output can get. The first is the default.
var Formats = []string{"table", "csv", "json", "markdown"}

// Print writes an answer in one of [Formats].
func Print(w io.Writer, a *answer.Answer, format string, terminal text.Terminal) error {
	switch format {
	case "csv":
		return a.Tables[0].WriteCSV(w)
	case "json":
		return writeJSON(w, a)
	case "markdown":
		return text.WriteMarkdown(w, a)
	}
	return terminal.Write(w, a)
}

func writeJSON(w io.Writer, a *answer.Answer) error {
	o := &table.Object{Head: head(a)}
	for _, t := range a.Tables {
		o.Tables = append(o.Tables, table.Named{Name: t.Field, Table: t.Table})
	}
	return o.WriteJSON(w)
}

// head returns what comes before the tables. An answer about no one experiment has none.
func head(a *answer.Answer) []table.Member {
	e := a.Experiment
	if e == nil {
		return nil
	}
	return []table.Member{
		table.NewMember("title", e.Title),
		table.NewMember("game", e.Game.Name),
		table.NewMember("command", a.Study),
		table.NewMember("side", e.SideName()),
		table.NewMember("seed", e.Seed),
		table.NewMember("confidence", e.Confidence),
		table.NewMember("complete", !a.Unfinished),
		table.NewMember("answer", append([]string{}, a.Findings...)),
		table.NewMember("warnings", a.WarningTexts(answer.Inside)),
	}
}
