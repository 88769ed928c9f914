//go:build full

package page_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/replay"
	"sweep/cmd/sweep/internal/report"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/sim"
)

// publish writes an answer's files, and returns their folder.
func publish(t *testing.T, a *answer.Answer, host *engine.Host) string {
	t.Helper()
	f, err := folder.Lock(t.TempDir())
	check(t, err)
	defer f.Unlock()
	_, err = f.Publish(folder.Publication{Answer: a, Tables: report.Tables(t.Context(), a)})
	check(t, err)
	var samples []replay.Sample
	if a.Cells != nil {
		samples, err = replay.RecordSamples(t.Context(), f, host, 1, a.Cells, func(_ words.Level, text string) { t.Error(text) })
		check(t, err)
	}
	plots, _, err := report.Plots(t.Context(), a, samples)
	check(t, err)
	check(t, f.Add(plots))
	return f.Dir
}

func TestAnAnswerWithNoCells(t *testing.T) {
	needBrowser(t)
	const source = "game = 'lottery'\ngames_per_cell = 10\n"
	a, host, _ := play(t, source)
	a.Cells, a.Warnings, a.Findings = nil, nil, []string{"Nothing beats " + hostile}
	a.Sections = []answer.Section{{Heading: "Ratings", Grid: &answer.Grid{Header: []string{"agent", "cell"}, Rows: [][]string{{"ace", "1"}}, Text: 1, CellNumbers: true}}}
	a.Figures = []answer.Figure{{Name: "ratings", Title: "ratings", Alt: "Ratings.", Data: &answer.Forest{
		Plain: true, Panels: []answer.ForestPanel{{Rows: []answer.ForestRow{{From: "ace", Interval: answer.Exactly(3)}}}},
	}}}
	dir := publish(t, a, host)
	b := open(t, dir, "report.html")
	equal(t, "answer", b.text("#answer p"), a.Findings[0])
	equal(t, "table", b.text("#findings td"), "ace|1")
	equal(t, "experiment", b.text("#source"), source)
	equal(t, "sections", strings.Join(b.attributes("main > *", "id"), " "), "opening findings reproduce")
	equal(t, "links", strings.Join(b.attributes("a", "href"), " "), "#reproduce")
	equal(t, "download", b.download(`[value="summary.csv"]`, "summary.csv"), read(t, dir, "summary.csv"))
	equal(t, "the chart", strings.Join(b.attributes(".opening .full img", "alt"), " "), "Ratings.")
	equal(t, "its table", b.text(".opening td"), "ace|3")
}

func TestGamesThatNobodyWonHaveAShare(t *testing.T) {
	needBrowser(t)
	dir := run(t, "run", "game = 'solo'\ngames_per_cell = 50")
	b, r := open(t, dir, "report.html"), readRows(t, dir, "summary.csv")[0]
	equal(t, "outcomes", b.text("#winners th"), "me|nobody")
	equal(t, "their shares", b.text("#winners td:nth-child(3)"), r.share("wins")+"|"+r.share("end_void"))
}

func TestAGameWithoutWinnersShowsItsMetrics(t *testing.T) {
	needBrowser(t)
	dir := run(t, "run", "game = 'raffle'\ngames_per_cell = 50\n[grid]\nlength = [1, 5]\nspare = [0, 1]")
	b := open(t, dir, "report.html")
	b.wantPlot(readRows(t, dir, "summary.csv"), nil, func(r row) string { return "mean turns " + r.mean("turns") })
	b.wantColoursOf(4, dir, "turns_mean.svg")
	equal(t, "whether it says who won", b.visible("#winners-title"), false)
	for _, word := range []string{"win rate", "score", "fair"} {
		if shown := b.text("#answer, #explore, #cells") + strings.Join(b.attributes(".full img", "alt"), " "); strings.Contains(shown, word) {
			t.Errorf("the page speaks of %q: %s", word, shown)
		}
	}
}

// inventCells invents nine cells, numbered from 3, and answers with three of them.
func inventCells(t *testing.T, games *study.Evaluator) *answer.Answer {
	e := games.Experiment
	var invented []*experiment.Invented
	for i := range 9 {
		setting := e.Setting(&e.Cells[0])
		setting.Values["odds"], setting.Values["length"] = sim.IntValue(10*i+5), sim.IntValue(9-i)
		cell, err := games.Invent(setting)
		check(t, err)
		invented = append(invented, cell)
	}
	kept := []*experiment.Invented{invented[8], invented[1], invented[4]}
	rows := summary.New(e.WithCells(kept))
	check(t, games.Run(t.Context(), len(kept), nil, func(task *study.Task, i int) error {
		total := &study.Total{Scenario: games.Scenario(kept[i])}
		_, err := task.Play(&study.Batch{Totals: []*study.Total{total}}, tally.Span{Last: 100})
		rows.SetRow(i, &total.Tally, false)
		return err
	}))
	rows.Finish()
	a := overview.NewView(rows).Begin(games)
	a.Cells.OmitRates = false
	a.Cells.Feature(rows.Rows[2])
	return a
}

func TestAnAnswerWithInventedCells(t *testing.T) {
	needBrowser(t)
	bench := testkit.NewBench(t)
	bench.Host = &engine.Host{Games: games()}
	var a *answer.Answer
	check(t, bench.With(t.Context(), "run", "game = 'lottery'\n[grid]\nodds = [1, 2]\nlength = 1", func(_ study.Study, games *study.Evaluator) error {
		a = inventCells(t, games)
		return nil
	}))
	dir := publish(t, a, bench.Host)
	b, rows := open(t, dir, "report.html"), readRows(t, dir, "summary.csv")
	equal(t, "the cell to open with", b.text("#cell-title"), "Cell 7")
	equal(t, "listed", b.listed(), "4|7|11")
	b.wantPlot(rows, nil, func(r row) string { return words.Rates.Full(r.interval("win_rate")) })
	if !slices.ContainsFunc(b.attributes(".full img", "alt"), func(alt string) bool { return strings.HasPrefix(alt, "Scatter") }) {
		t.Error("scattered cells are not drawn as a scatter")
	}
	for _, r := range rows {
		evaluate[string](b, "location.hash = %s", "#cell-"+r["cell"])
		b.untilText("#metrics-title", "cell "+r["cell"])
		contains(t, "turns", b.text("[data-metric=turns] .note"), r.mean("turns"))
		b.untilText("#commands", fmt.Sprintf("--cell %s --game %s", r["cell"], r["first_luck"]))
		equal(t, "whether there is a player", b.visible("#player"), true)
	}
}
func TestOnlyWholeNamesLeadToTheirRows(t *testing.T) {
	needBrowser(t)
	a, host, _ := play(t, "game = 'lottery'\ngames_per_cell = 10")
	grid := &answer.Grid{Header: []string{"card", "lift"}, Text: 1}
	for _, name := range []string{"A", "100", "imp", "imp lord", hostile} {
		grid.Rows = append(grid.Rows, []string{name, "1"})
		grid.Links = append(grid.Links, answer.Link{Names: []string{name}})
	}
	a.Cells, a.Warnings = nil, nil
	a.Sections = []answer.Section{{Heading: "Cards", Grid: grid}}
	a.Findings = []string{"A simple imp improves on 100 of imp lord, and on " + hostile + "."}
	a.Copies = map[string][]byte{"huge.csv": make([]byte, 5<<20)}
	b := open(t, publish(t, a, host), "report.html")
	equal(t, "the sentence", b.text("#answer p"), a.Findings[0])
	equal(t, "its links", b.text("#answer a"), "imp|imp lord|"+hostile)
	evaluate[bool](b, `(document.querySelector("#findings details").open = false)`)
	b.click("#answer a:nth-child(2)")
	b.wantRow("imp lord")
	equal(t, "a file past the limit", b.text("#answer .downloads > *"), "huge.csv is in the run folder, and not in this page.")
}
