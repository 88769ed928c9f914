package page_test

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sweep/cmd/sweep/cli"
	"sweep/cmd/sweep/internal/play/replay"
	"sweep/cmd/sweep/internal/report/chart"
	"sweep/cmd/sweep/internal/report/page"
)

func TestEqualRunsGiveEqualPages(t *testing.T) {
	file, dir := writeExperiment(t, "game = 'ctf'\ngames_per_cell = 60\n[grid]\nturn_limit = [5, 20]"), t.TempDir()
	sweep(t, "run", file, "--out", dir, "--workers", "1")
	want := read(t, dir, "report.html")
	contains(t, "page", want, `id="data-game-2-1"`)

	other := t.TempDir()
	sweep(t, "run", file, "--out", other, "--games", "20")
	sweep(t, "run", file, "--out", other, "--workers", "3")
	equal(t, "whether a grown run has the same page", read(t, other, "report.html") == want, true)

	// This program has no games at all.
	check(t, os.Remove(filepath.Join(dir, "report.html")))
	equal(t, "exit status", cli.Run(t.Context(), []string{"report", dir}, nil, io.Discard, io.Discard), 0)
	equal(t, "whether report writes the same page", read(t, dir, "report.html") == want, true)
}

// TestThousandCellsFitInFiveMegabytes uses the game with the most metrics, and
// more charts than a page holds.
func TestThousandCellsFitInFiveMegabytes(t *testing.T) {
	results, host, f := play(t, "game = 'duel'\ngames_per_cell = 10\n[grid]\n"+thousandCells[1].grid)
	samples, err := replay.RecordSamples(t.Context(), f, host, 1, results.Cells, t.Errorf)
	check(t, err)
	var charts []chart.Chart
	for _, name := range strings.Fields("a b c d e f g h") {
		charts = append(charts, chart.Chart{Name: name, Title: "chart " + name, SVG: make([]byte, 500_000)})
	}
	var out bytes.Buffer
	check(t, page.Write(&out, results, charts, samples))
	if out.Len() > 5_000_000 {
		t.Errorf("the page has %d bytes", out.Len())
	}
	equal(t, "charts held", strings.Count(out.String(), "<img "), 2)
	equal(t, "charts linked", strings.Count(out.String(), `href="plots/`), 6)
}
