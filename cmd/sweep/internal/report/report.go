// Package report renders any answer: as the files of a run folder, and for standard
// output. It knows no study.
//
// Package text writes the terminal's tables and Markdown. Package figure chooses what to
// draw, chart paints it, and page puts the charts, the cells and some sample games into one
// HTML file. Package bins cuts histograms alike for figure and page.
package report

import (
	"context"
	"io"
	"maps"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/cmd/sweep/internal/play/replay"
	"sweep/cmd/sweep/internal/report/chart"
	"sweep/cmd/sweep/internal/report/figure"
	"sweep/cmd/sweep/internal/report/page"
	"sweep/cmd/sweep/internal/report/text"
	"sweep/cmd/sweep/internal/store/folder"
)

// Tables returns an answer's files, less the charts and the page. The first is
// summary.json. Writing them fails once ctx ends.
func Tables(ctx context.Context, a *answer.Answer) []folder.File {
	files := []folder.File{
		{Name: "summary.json", Write: func(w io.Writer) error { return writeJSON(w, a) }},
		{Name: "summary.md", Write: func(w io.Writer) error { return text.WriteMarkdown(w, a) }},
	}
	for _, t := range a.Tables {
		files = append(files, folder.File{Name: t.File, Write: t.WriteCSV})
	}
	others := a.Files()
	for _, name := range slices.Sorted(maps.Keys(others)) {
		files = append(files, folder.Bytes(name, others[name]))
	}
	return untilDone(ctx, append(files, SpooledFiles(a.Spools)...))
}

// SpooledFiles returns the files of those spools that have rows.
func SpooledFiles(spools map[string]*table.Spool) []folder.File {
	var files []folder.File
	for _, name := range slices.Sorted(maps.Keys(spools)) {
		if !spools[name].Empty() {
			files = append(files, folder.File{Name: name, Write: spools[name].WriteCSV, Unique: true})
		}
	}
	return files
}

// PageName is the file of the page.
const PageName = "report.html"

// Plots draws an answer's charts, and returns their files and the page's. Its notes are
// for the user.
func Plots(ctx context.Context, a *answer.Answer, samples []replay.Sample) (files []folder.File, notes []string, err error) {
	figures, notes := figure.Choose(a)
	charts, more, err := chart.Draw(ctx, figures)
	if err != nil {
		return nil, nil, err
	}
	for _, c := range charts {
		files = append(files, folder.Bytes("plots/"+c.Name+".png", c.PNG), folder.Bytes("plots/"+c.Name+".svg", c.SVG))
	}
	files = append(files, folder.File{Name: PageName, Write: func(w io.Writer) error { return page.Write(w, a, charts, samples) }})
	return untilDone(ctx, files), append(notes, more...), nil
}

// untilDone makes the writing of files fail once ctx ends.
func untilDone(ctx context.Context, files []folder.File) []folder.File {
	for i, file := range files {
		files[i].Write = func(w io.Writer) error { return file.Write(interruptible{ctx, w}) }
	}
	return files
}

// An interruptible writer fails once its context ends, since one file of a large
// run can take seconds.
type interruptible struct {
	ctx context.Context
	w   io.Writer
}

func (i interruptible) Write(p []byte) (int, error) {
	if err := i.ctx.Err(); err != nil {
		return 0, err
	}
	return i.w.Write(p)
}

// IsPlot reports whether a file is one of those that [Plots] returns.
func IsPlot(name string) bool { return name == PageName || strings.HasPrefix(name, "plots/") }
