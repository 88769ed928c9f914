package page_test

import (
	"bytes"
	"path/filepath"
	"testing"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/folder"
	"sweep/cmd/sweep/internal/matchup"
	"sweep/cmd/sweep/internal/replay"
	"sweep/cmd/sweep/internal/report/page"
	"sweep/cmd/sweep/internal/runner"
	"sweep/cmd/sweep/internal/store"
	"sweep/cmd/sweep/internal/study"
)

// thousandCells has a grid of that size for each game.
var thousandCells = []struct{ game, grid string }{
	{"ctf", "board_size = {from = 6, to = 15}\nammo = {from = 1, to = 10}\nshields = {from = 0, to = 9}"},
	{"duel", "railgun.damage = {from = 60, to = 150, step = 10}\nblaster.damage = {from = 10, to = 19}\nshotgun.damage = {from = 3, to = 12}"},
}

// play returns an experiment's results, and writes no report.
func play(t testing.TB, source string) (*study.Results, *matchup.Host, *folder.Folder) {
	t.Helper()
	file := writeExperiment(t, source)
	host := &matchup.Host{Games: games()}
	e, err := experiment.Load(file, host, experiment.ForRun, experiment.Overrides{})
	check(t, err)
	f, err := folder.Lock(filepath.Dir(file))
	check(t, err)
	t.Cleanup(f.Unlock)
	stored, err := store.Open(folder.StoreDir(f.Dir))
	check(t, err)
	defer stored.Close()
	pool := runner.NewLocal(t.Context(), host, 2)
	defer pool.Close()
	plan, err := study.NewPlan(study.Question{Experiment: e, Purpose: experiment.ForRun})
	check(t, err)
	results, err := plan.Play(t.Context(), &runner.Runner{Store: stored, Pool: pool})
	check(t, err)
	return results, host, f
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
				samples, err := replay.RecordSamples(b.Context(), f, host, results, b.Errorf)
				check(b, err)
				check(b, page.Write(&out, results, nil, samples))
			}
			b.ReportMetric(float64(out.Len()), "bytes/page")
		})
	}
}
