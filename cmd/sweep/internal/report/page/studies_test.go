//go:build full

package page_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/store/folder"
)

func TestAChartsTableHasItsFigures(t *testing.T) {
	needBrowser(t)
	for name, grid := range map[string]string{
		"heat map and lines": "[grid]\nodds = [20, 50, 80]\nspare = [1, 2]",
		"bars":               "[grid]\nnote = ['a name that is far too long for one line of a phone', 'b']",
		"scatter":            "sample = 12\n[grid]\nodds = {from = 10, to = 90}\nspare = {from = 0, to = 1000}",
	} {
		t.Run(name, func(t *testing.T) {
			dir := run(t, "run", "game = 'solo'\ngames_per_cell = 200\n"+grid)
			b := open(t, dir, "report.html")
			b.wantLegibleCharts()
			for _, r := range readRows(t, dir, "summary.csv") {
				link := fmt.Sprintf(`[href="#cell-%s"]`, r["cell"])
				figures := slices.Compact(b.texts(`[id^="chart-win_rate"] td ` + link))
				equal(t, "the figure of cell "+r["cell"], strings.Join(figures, "|"), words.Rates.Short(r.interval("win_rate")))
				for _, label := range b.texts(".opening tr:has(" + link + ") td:first-child") {
					equal(t, "whether "+label+" is a setting of cell "+r["cell"], slices.Contains([]string{r["odds"], r["spare"], r["note"]}, label), true)
				}
			}
			b.clickMark("#cell-2")
			b.untilText("#cell:focus #cell-title", "Cell 2")
		})
	}
}

func TestTunesPageHasTheGoalsTheFileAndOneNameForEachSetting(t *testing.T) {
	needBrowser(t)
	dir := run(t, "tune", "game = 'lottery'\n[grid]\nodds = {from = 0, to = 100}\nspare = {from = 0, to = 9}\n[goals]\nscore = {min = 0.6, max = 0.8}\n[tune]\nbudget = 20_000")
	b := open(t, dir, "report.html")
	contains(t, "goals", b.text("#goals"), "score: from 60% to 80%")
	equal(t, "the file", b.downloadExactly("#answer [data-block]", "tuned.toml"), read(t, dir, "tuned.toml"))
	equal(t, "whether the explorer shows", b.visible("#plot"), false)
	names := b.texts("#findings details:first-child td:first-child")
	equal(t, "the names among all cells", strings.Join(slices.Sorted(slices.Values(b.texts("#table td:nth-child(2)"))), " "), strings.Join(names, " "))
	for i, r := range readRows(t, dir, "tune.csv") {
		b.click(fmt.Sprintf("#findings details:first-child tr:nth-child(%d) a", i+1))
		b.untilText("#cell-title", "#"+r["rank"]+" ")
		contains(t, "its settings", b.text("#settings li"), "odds "+r["odds"]+"|")
	}
	b.wantLegibleCharts()
}

func TestRatesPageHasOneCrossTableInRankOrder(t *testing.T) {
	needBrowser(t)
	a, host, _ := play(t, "game = 'lottery'\ngames_per_cell = 10")
	dir := run(t, "rate", "game = 'ctf'\nmax_games = 600\n[grid]\nturn_limit = 25\n[agents]\nattacker = ['random', 'textbook', 'hunter']\ndefender = ['random', 'sentinel']")
	b := open(t, dir, "report.html")
	equal(t, "whether the grid of single seatings shows", b.visible("#plot"), false)
	var ranked []string
	for _, r := range readRows(t, dir, "ratings.csv") {
		if r["side"] == "attacker" {
			ranked = append(ranked, r["agent"])
		}
	}
	equal(t, "the strongest", ranked[0], "hunter")
	equal(t, "its rows", b.text("#chart-cross_table td:first-child"), strings.Join(ranked, "|"))
	b.wantEveryTable(dir)
	b.wantLegibleCharts()

	// Ratings that mislead get this warning.
	a.Figures = stored(t, dir).Figures
	a.Warnf("Read the cross table as well.")
	b = open(t, publish(t, a, host), "report.html")
	b.click("#answer .warning a")
	b.until(`document.activeElement.id === "chart-cross_table"`)
}

func TestThePickOfARaceComesWithItsReason(t *testing.T) {
	needBrowser(t)
	file, dir := writeExperiment(t, "game = 'ctf'\nmax_games = 500\n[grid]\nturn_limit = 20\n[agents]\nattacker = ['random', 'textbook', 'hunter']"), t.TempDir()
	sweep(t, "compare", file, "--best", "--out", dir)
	b := open(t, dir, "report.html")
	contains(t, "the answer", b.text("#answer"), "measured again")
	b.wantLegibleCharts()
}

func (b *tab) wantEveryTable(dir string) {
	b.Helper()
	files, _ := filepath.Glob(filepath.Join(dir, "*.csv"))
	if len(files) < 3 {
		b.Fatalf("the run has only %q", files)
	}
	for _, file := range files {
		name := filepath.Base(file)
		equal(b, name, b.download(`[value="`+name+`"]`, name), read(b, file))
	}
}

func TestAnImportsPageOffersOnlyWhatItsGamesCanDo(t *testing.T) {
	needBrowser(t)
	dir := t.TempDir()
	sweep(t, "import", "../../../../../configs/import/arena.csv", "--agents", "white,black", "--out", dir)
	b := open(t, dir, "report.html")
	shown := evaluate[string](b, "document.body.innerText")
	contains(t, "the page", shown, "Ratings", "Who won")
	for _, word := range []string{"Watch", "watch", "replay", "compare", "anyone"} {
		equal(t, "whether it says "+word, strings.Contains(shown, word), false)
	}
	b.wantEveryTable(dir)
	b.wantLegibleCharts()
}

func TestTheNextStepUpdatesThePageThatGivesIt(t *testing.T) {
	needBrowser(t)
	dir := run(t, "run", "game = 'lottery'\nmax_games = 400\ngames_per_cell = 400\n[grid]\nodds = [10, 50]")
	b := open(t, dir, "report.html")
	contains(t, "where to run it", b.text("#next-step"), "In the run folder:")
	t.Chdir(dir)
	sweep(t, strings.Fields(b.text("#next-step code"))[1:]...)
	b.load(evaluate[string](b, "location.href"))
	equal(t, "the page's command", b.text("#command"), "sweep balance trial.toml")
}

// stored returns the latest answer in a run folder.
func stored(t *testing.T, dir string) *answer.Answer {
	history := folder.ReadHistory(dir)
	a, err := folder.ReadAnswer(dir, history[len(history)-1])
	check(t, err)
	return a
}
