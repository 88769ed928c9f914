// Package page writes report.html: one file that works offline.
//
// What a reader needs first is plain HTML. The cells, histograms and transcripts
// follow it as compressed blocks, which the scripts in assets unpack on demand.
package page

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"maps"
	"slices"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/replay"
	"sweep/cmd/sweep/internal/report/chart"
	"sweep/cmd/sweep/internal/report/table"
	"sweep/cmd/sweep/internal/report/text"
	"sweep/cmd/sweep/internal/study"
	"sweep/sim"
)

// A reportView is what report.html is filled in with.
type reportView struct {
	*text.Document
	*bundle
	// Leads says that the answer's first sentence is its chief one.
	Leads        bool
	Findings     []finding
	Pictured     []picture
	Linked       []chart.Chart
	File, Source string
	Command      string
	Programs     []string // the commands of bots and external games
}

// A picture is a chart that the page holds, as an image so that it cannot script.
type picture struct {
	chart.Chart
	Source template.URL
}

// chartBytes is how much SVG the page holds. Charts past it are linked.
const chartBytes = 1 << 20

// Write writes a run's page.
func Write(w io.Writer, r *study.Results, charts []chart.Chart, samples []replay.Sample) error {
	e := r.Experiment
	view := &reportView{Document: text.Overview(r), bundle: reportBundle(), File: e.File, Source: e.Source, Command: text.Command(r)}
	view.Programs = programs(e)
	view.Leads = r.Comparison == nil || len(text.Contests(r)) == 1
	view.Findings = findings(view.Sections, r.Balance != nil)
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
		b.json("run", describe(r, samples))
		b.compress("summary", table.Summary(r).WriteCSV)
		writeHistograms(b, r)
		for _, s := range samples {
			b.copy(fmt.Sprintf("game-%d-%d", s.Cell+1, s.Game), bytes.NewReader(s.Data))
		}
	})
}

func programs(e *experiment.Experiment) []string {
	if !e.RunsCommands() {
		return nil
	}
	found := map[string]bool{}
	for _, m := range e.Matchups() {
		for _, c := range m.Commands() {
			found[text.Shell(c.Words...)] = true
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
