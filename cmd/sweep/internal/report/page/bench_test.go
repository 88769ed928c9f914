package page_test

import (
	"bytes"
	"path/filepath"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/replay"
	"sweep/cmd/sweep/internal/report/page"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/cmd/sweep/internal/testkit"
)

// thousandCells has a grid of that size for each game.
var thousandCells = []struct{ game, grid string }{
	{"ctf", "board_size = {from = 6, to = 15}\nammo = {from = 1, to = 10}\nshields = {from = 0, to = 9}"},
	{"duel", "railgun.damage = {from = 60, to = 150, step = 10}\nblaster.damage = {from = 10, to = 19}\nshotgun.damage = {from = 3, to = 12}"},
}

// play returns an experiment's answer, and writes no report.
func play(t testing.TB, source string) (*answer.Answer, *engine.Host, *folder.Folder) {
	t.Helper()
	dir := filepath.Dir(writeExperiment(t, source))
	f, err := folder.Lock(dir)
	check(t, err)
	t.Cleanup(f.Unlock)
	bench := testkit.NewBench(t)
	bench.Host, bench.Dir = &engine.Host{Games: games()}, folder.StoreDir(dir)
	return bench.Play("run", source), bench.Host, f
}

// BenchmarkPage records the samples of 1,000 cells afresh, and writes their page.
func BenchmarkPage(b *testing.B) {
	for _, c := range thousandCells {
		b.Run(c.game, func(b *testing.B) {
			results, host, f := play(b, "game = '"+c.game+"'\ngames_per_cell = 100\n[grid]\n"+c.grid)
			var out bytes.Buffer
			for b.Loop() {
				out.Reset()
				check(b, f.KeepSamples())
				samples, err := replay.RecordSamples(b.Context(), f, host, 1, results.Cells, func(_ words.Level, text string) { b.Error(text) })
				check(b, err)
				check(b, page.Write(&out, results, nil, samples))
			}
			b.ReportMetric(float64(out.Len()), "bytes/page")
		})
	}
}
