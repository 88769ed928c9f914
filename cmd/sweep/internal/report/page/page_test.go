package page_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sweep/cmd/sweep/cli"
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

func TestAPageHoldsAPatchedTableButNoWorkbook(t *testing.T) {
	a, _, _ := play(t, "game = 'ctf'\ngames_per_cell = 1")
	for name, held := range map[string]bool{"cards.patched.csv": true, "cards.patched.xlsx": false, "Cards.patched.XLSM": false} {
		a.Copies = map[string][]byte{name: []byte("salaries")}
		var out strings.Builder
		check(t, page.Write(&out, a, nil, nil))
		contains(t, "page", out.String(), name)
		equal(t, "whether the page holds "+name, strings.Contains(out.String(), `id="data-file-0"`), held)
	}
}
