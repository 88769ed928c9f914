// Package page writes report.html: one file that works offline.
//
// What a reader needs first is plain HTML. The cells, histograms and transcripts
// follow it as compressed blocks, which the scripts in assets unpack on demand.
package page

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"maps"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/replay"
	"sweep/cmd/sweep/internal/report/chart"
	"sweep/sim"
)

// A reportView is what report.html is filled in with.
type reportView struct {
	Title, Subtitle  string
	Answer, Warnings []string
	*bundle
	// Leads says that the answer's first sentence is its chief one.
	Leads     bool
	HasCells  bool
	Guarantee string
	Next      *answer.Step
	Findings  []finding
	Imported  bool // so that no game can be watched
	// Downloads has the answer's CSV files, less the cells' summary.csv.
	Downloads []download
	Pictured  []picture
	Linked    []chart.Chart
	// ChartsLead puts them ahead of the tables, with the first enlarged: a roster's matrix.
	ChartsLead   bool
	File, Source string
	Command      string
	Programs     []string // the commands of bots and external games
}

// A download is a CSV file, and the block that holds it.
type download struct {
	answer.Table
	Block string
}

// A picture is a chart that the page holds, as an image so that it cannot script.
type picture struct {
	chart.Chart
	Source template.URL
}

// chartBytes is how much SVG the page holds. Charts past it are linked.
const chartBytes = 1 << 20

// Write writes a run's page.
func Write(w io.Writer, a *answer.Answer, charts []chart.Chart, samples []replay.Sample) error {
	e := a.Experiment
	view := &reportView{
		Title: a.Title, Subtitle: a.Subtitle, Answer: a.Findings, Warnings: a.WarningTexts(answer.Inside), Leads: a.Headline,
		HasCells: a.HasCells(), Findings: findings(a.Sections), bundle: reportBundle(a.HasCells()),
		File: e.File, Source: source(a), Command: a.Command, Programs: programs(a), Imported: e.Imported,
		Guarantee: a.Guarantee.String(), Next: a.Next, ChartsLead: e.Roster != nil,
	}
	for i, t := range a.Tables {
		if t.File != "summary.csv" || !a.HasCells() {
			view.Downloads = append(view.Downloads, download{t, fmt.Sprint("table-", i)})
		}
	}
	room := chartBytes
	for _, c := range charts {
		if len(c.SVG) > room {
			view.Linked = append(view.Linked, c)
			continue
		}
		room -= len(c.SVG)
		view.Pictured = append(view.Pictured, picture{c, template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(c.SVG))})
	}
	return view.write(w, "report.html", view, func(b *blocks) {
		for _, d := range view.Downloads {
			b.compress(d.Block, d.WriteCSV)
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
