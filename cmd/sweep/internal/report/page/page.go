// Package page writes report.html: one file that works offline.
//
// What a reader needs first is plain HTML: the answer, its tables (findings.go), and each chart
// as two images (pictures.go) and as a table (tabulate.go). links.go ties those to each other
// and to the cells, by what the answer says of its rows and marks, and so knows no study.
//
// The cells, histograms, transcripts and files follow as compressed blocks, which the scripts
// in assets unpack on demand.
package page

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tablefile"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/replay"
	"sweep/cmd/sweep/internal/report/chart"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/sim"
)

// A reportView is what report.html is filled in with.
type reportView struct {
	Title, Subtitle  string
	Answer, Warnings [][]phrase
	*bundle
	// Leads says that the answer's first sentence is its chief one.
	Leads     bool
	HasCells  bool
	Folded    bool // whether the explorer is
	Goals     []string
	Guarantee string
	Next      *answer.Step
	Findings  []finding
	Imported  bool // so that no game can be watched
	// Tables has the answer's CSV files, less the cells' summary.csv, and Files its others,
	// such as a patched sheet.
	Tables, Files []download
	// Lead is the chart beside the answer, if any, and Pictured has the rest.
	Lead         *picture
	Pictured     []picture
	Linked       []chart.Chart
	File, Source string
	Command      string
	Programs     []string // the commands of bots and external games
}

// A download is a file, and the block that holds it. One that the page does not hold has none.
type download struct {
	File, Block string
	write       func(io.Writer) error
}

// largestFile is the most bytes of one that is not a table.
const largestFile = 4 << 20

// downloads returns an answer's tables, and its other files.
func downloads(a *answer.Answer) (tables, files []download) {
	for i, t := range a.Tables {
		if t.File != "summary.csv" || !a.HasCells() {
			tables = append(tables, download{t.File, fmt.Sprint("table-", i), t.WriteCSV})
		}
	}
	contents := a.Files()
	for i, name := range slices.Sorted(maps.Keys(contents)) {
		d := download{File: name, write: folder.Bytes(name, contents[name]).Write}
		// A page is passed around, and a workbook may have other tabs, which are not for its readers.
		if len(contents[name]) <= largestFile && !tablefile.IsWorkbook(name) {
			d.Block = fmt.Sprint("file-", i)
		}
		files = append(files, d)
	}
	return tables, files
}

// Write writes a run's page.
func Write(w io.Writer, a *answer.Answer, charts []chart.Chart, samples []replay.Sample) error {
	e, to := a.Experiment, newLinks(a)
	view := &reportView{
		Title: a.Title, Subtitle: a.Subtitle, Leads: a.Headline, Goals: a.Goals, Guarantee: a.Guarantee.String(), Next: a.Next,
		HasCells: a.HasCells(), Folded: a.HasCells() && a.Cells.FoldExplorer, Findings: findings(a.Sections, to),
		File: e.File, Source: source(a), Command: a.Command, Programs: programs(a), Imported: e.Imported,
		bundle: reportBundle(a.HasCells()),
	}
	view.Tables, view.Files = downloads(a)
	view.Pictured, view.Linked = pictures(charts, to)
	nameCharts(a.Figures, view.Pictured, to)
	view.Answer, view.Warnings = to.phrases(a.Findings), to.phrases(a.WarningTexts(answer.Inside))
	if len(view.Pictured) > 0 && view.Pictured[0].Name == charts[0].Name {
		view.Lead, view.Pictured = &view.Pictured[0], view.Pictured[1:]
	}
	return view.write(w, "report.html", view, func(b *blocks) {
		for _, d := range slices.Concat(view.Tables, view.Files) {
			if d.Block != "" {
				b.compress(d.Block, d.write)
			}
		}
		if !a.HasCells() {
			return
		}
		b.json("run", describe(a, samples))
		b.compress("summary", a.Cells.Table().WriteCSV)
		writeBounds(b, a.Cells.Summary)
		writeHistograms(b, a.Cells.Summary)
		for _, s := range samples {
			b.copy(fmt.Sprintf("game-%d-%d", s.Cell, s.Game), s.Data)
		}
	})
}

// programs covers the file's own cells, and any that the study invented.
func programs(a *answer.Answer) []string {
	experiments := []*experiment.Experiment{a.Experiment}
	if a.HasCells() && a.Cells.Experiment != a.Experiment {
		experiments = append(experiments, a.Cells.Experiment)
	}
	found := map[string]bool{}
	for _, e := range experiments {
		if !e.RunsCommands() {
			continue
		}
		for _, m := range e.Scenarios() {
			for _, c := range m.Commands() {
				found[words.Shell(c.Words...)] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// A gameView is what game.html is filled in with.
type gameView struct {
	*bundle
	Title, Subtitle string
}

// gameLimit is far above a sample's, since the page holds nothing else.
var gameLimit = replay.Limit{Frames: 20_000, Weight: 10_000_000}

// WriteGame writes a page with the player for one game. If the game fails, the
// page shows it up to there.
func WriteGame(w io.Writer, g *replay.Game) error {
	transcript, failed := g.Record(context.Background(), gameLimit)
	if failed != nil && len(transcript.Steps) == 0 {
		return failed
	}
	e := g.Experiment
	view := &gameView{bundle: gameBundle(), Title: e.Heading(), Subtitle: g.Heading()}
	if g.Swap {
		view.Subtitle += ", with the seats exchanged"
	}
	if g.Viewer != sim.Everyone {
		view.Subtitle += ", as " + e.Game.Sides[g.Viewer].Name + " knows it"
	}
	return cmp.Or(failed, view.write(w, "game.html", view, func(b *blocks) { b.json("game", transcript) }))
}

// source returns the text of the file that gives the answer. Imported games and a diff have none.
func source(a *answer.Answer) string {
	if a.Experiment.Imported || a.Command == "" {
		return ""
	}
	return a.Experiment.Source
}
