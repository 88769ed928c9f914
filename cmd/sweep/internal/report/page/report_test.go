//go:build full

package page_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/replay"
	"sweep/cmd/sweep/internal/report/chart"
	"sweep/cmd/sweep/internal/report/figure"
	"sweep/cmd/sweep/internal/report/page"
	"sweep/stats"
)

const threeKnobs = `game = "ctf"
games_per_cell = 400
[grid]
board_size = [10, 8]
ammo = {from = 1, to = 4}
shields = [0, 2, 4]
`

func (r row) interval(column string) stats.Interval {
	return stats.Interval{Value: r.number(column), Low: r.number(column + "_low"), High: r.number(column + "_high")}
}

func (r row) share(column string) string {
	return words.Rates.Full(stats.Wilson(int64(r.number(column)), int64(r.number("games")), 0.95))
}

func (r row) mean(metric string) string {
	n, sd := r.number("games"), r.number(metric+"_sd")
	return words.Scale{}.Full(stats.MeanInterval(stats.Sample{N: int64(n), Mean: r.number(metric + "_mean"), Spread: sd * sd * (n - 1)}, 0.95))
}

// firstPage returns the numbers of the first rows that a table can show.
func firstPage(rows []row, keep func(row) bool) string {
	var cells []string
	for _, r := range rows {
		if len(cells) < 20 && (keep == nil || keep(r)) {
			cells = append(cells, r["cell"])
		}
	}
	return strings.Join(cells, "|")
}

func TestReport(t *testing.T) {
	needBrowser(t)
	dir := run(t, "run", threeKnobs)
	rows := readRows(t, dir, "summary.csv")
	type test = func(*tab, string, []row)
	for browser, in := range browsers {
		for name, test := range map[string]test{
			"answer": testAnswer, "table": testTable, "filter": testFilter, "explorer": testExplorer, "cell": testCell,
			"keyboard": testKeyboard, "playing": testPlaying, "address": testAddress, "short addresses": testShortAddresses,
		} {
			t.Run(browser+"/"+name, func(t *testing.T) { test(openIn(t, in, dir, "report.html"), dir, rows) })
		}
	}
	for name, test := range map[string]test{"phone": testPhone, "print": testPrint, "themes": testThemes, "colours": testColours} {
		t.Run("chromium/"+name, func(t *testing.T) { test(open(t, dir, "report.html"), dir, rows) })
	}
}

// wantColoursOf checks that the heat map has so many tiles, in the colours of a chart.
func (b *tab) wantColoursOf(n int, dir, chart string) {
	b.Helper()
	tiles := evaluate[[]string](b, `[...document.querySelectorAll("#plot button")].map((e) =>
		"#" + e.style.backgroundColor.match(/\d+/g).map((c) => Number(c).toString(16).padStart(2, "0")).join(""))`)
	equal(b, "tiles", len(tiles), n)
	contains(b, chart, strings.ToLower(read(b, dir, "plots", chart)), tiles...)
}

func TestGoalsAreColouredAsInTheirChart(t *testing.T) {
	needBrowser(t)
	dir := run(t, "balance", "game = 'lottery'\nmax_games = 200\n[grid]\nodds = [20, 60, 90]\nspare = [0, 1]\n[goals]\nscore = {min = 0.7}")
	open(t, dir, "report.html").wantColoursOf(6, dir, "balance.svg")
}

// testColours finds the explorer's colours in the SVG files.
func testColours(b *tab, dir string, _ []row) {
	b.pick("#x", "ammo")
	b.pick("#y", "shields")
	b.wantColoursOf(12, dir, "win_rate.svg")
	b.pick("#kind", "lines")
	lines := b.attributes("#plot g:has(polyline)", "stroke")
	equal(b, "lines", len(lines), 3)
	contains(b, "the lines' file", strings.ToLower(read(b, dir, "plots", "win_rate_lines.svg")), lines...)
}

// wantAnswerOf checks that the page says what summary.json does, whatever the study's words.
func (b *tab) wantAnswerOf(dir string) {
	b.Helper()
	var summary struct{ Answer []string }
	check(b, json.Unmarshal([]byte(read(b, dir, "summary.json")), &summary))
	equal(b, "the answer", b.text("#answer > p:not(.warning)"), strings.ReplaceAll(strings.Join(summary.Answer, "|"), "`", ""))
	contains(b, "how sure", b.text("#certainty"), "95%")
}

func testAnswer(b *tab, dir string, rows []row) {
	fairest := slices.MinFunc(rows, func(x, y row) int {
		return cmp.Compare(math.Abs(x.number("score")-0.5), math.Abs(y.number("score")-0.5))
	})
	b.wantAnswerOf(dir)
	contains(b, "answer", b.text("#answer"), words.Rates.Full(fairest.interval("win_rate")))
	contains(b, "next", b.text("#next-step code"), "sweep balance ", "trial.toml")
	equal(b, "the cell to open with", b.text("#cell-title"), "Cell "+fairest["cell"])
	equal(b, "experiment", b.text("#source"), threeKnobs)
	equal(b, "command", b.text("#command"), "sweep run trial.toml")
	svgs, _ := filepath.Glob(filepath.Join(dir, "plots", "*.svg"))
	drawn := evaluate[int](b, `[...document.querySelectorAll(".full img")].filter((i) => i.naturalWidth > 0 && i.alt).length`)
	if drawn == 0 || drawn != len(svgs) {
		b.Errorf("the page shows %d charts of %d", drawn, len(svgs))
	}
	if shares := b.text("#chart-ends td"); !strings.Contains(shares, "%") || strings.ContainsAny(shares, "±(") {
		b.Errorf("the table of a chart that draws no intervals reads %q", shares)
	}
	equal(b, "download", b.download("[data-block=summary]", "summary.csv"), read(b, dir, "summary.csv"))
}

func testTable(b *tab, _ string, rows []row) {
	for i, r := range rows[:20] {
		want := []string{r["cell"], r["board_size"], r["ammo"], r["shields"], words.Rates.Full(r.interval("win_rate")), "400", r["end_captured"], r["end_out_of_ammo"], r["end_timeout"]}
		equal(b, "row", b.text(fmt.Sprintf("#table tbody tr:nth-child(%d) td", i+1)), strings.Join(want, "|"))
	}
	b.click("#next")
	equal(b, "second page", b.listed(), firstPage(rows[20:], nil))

	for _, c := range []struct {
		heading, column string
		sign            float64
	}{{"attacker win rate", "win_rate", 1}, {"attacker win rate", "win_rate", -1}, {"board_size", "board_size", 1}, {"cell", "cell", 1}} {
		b.click(`#table th [name="` + c.heading + `"]`)
		sorted := slices.SortedStableFunc(slices.Values(rows), func(x, y row) int { return cmp.Compare(c.sign*x.number(c.column), c.sign*y.number(c.column)) })
		equal(b, "sorted by "+c.column, b.listed(), firstPage(sorted, nil))
		equal(b, "the heading that is marked", b.text("#table th[aria-sort]"), c.heading)
	}
}

// wantPlot checks that the plot has these rows and no others, each with its figure.
func (b *tab) wantPlot(rows []row, keep func(row) bool, figure func(row) string) {
	b.Helper()
	cells, labels := b.attributes("#plot [data-cell]", "data-cell"), b.attributes("#plot [data-cell]", "aria-label")
	kept := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return keep != nil && !keep(r) })
	equal(b, "marks", len(cells), len(kept))
	for _, r := range kept {
		if i := slices.Index(cells, r["cell"]); i < 0 {
			b.Errorf("the plot lacks cell %s", r["cell"])
		} else {
			contains(b, "cell "+r["cell"], labels[i], figure(r))
		}
	}
}

func testExplorer(b *tab, _ string, rows []row) {
	winRate := func(r row) string {
		return "attacker win rate " + words.Rates.Full(r.interval("win_rate")) + " in 400 games"
	}
	b.pick("#x", "board_size")
	b.pick("#y", "shields")
	b.pick("#held [name=ammo]", "3")
	slice := func(r row) bool { return r["ammo"] == "3" }
	b.wantPlot(rows, slice, winRate)
	equal(b, "columns", b.text("#plot th[scope=col]"), "8|10")
	equal(b, "squares, by row", strings.Join(b.attributes("#plot [data-cell]", "data-cell"), " "), "21 9 20 8 19 7")
	value, spread, _ := words.Rates.Split(rows[7].interval("win_rate"))
	equal(b, "a square", b.text(`#plot [data-cell="8"] *`), value+"|"+spread)

	b.mouse(hover, `#plot [data-cell="8"]`)
	b.untilText("#tip:not([hidden])", winRate(rows[7]))

	b.pick("#x", "shields")
	equal(b, "columns once the axes are exchanged", b.text("#plot th[scope=col]"), "0|2|4")
	b.pick("#kind", "lines")
	equal(b, "lines", len(b.texts("#plot polyline")), 2)
	b.wantPlot(rows, slice, winRate)
	heights := evaluate[[]float64](b, `[7, 9].map((n) => document.querySelector("#plot [data-cell='" + n + "']").getBoundingClientRect().y)`)
	equal(b, "whether cell 7 lies above cell 9", heights[0] < heights[1], rows[6].number("win_rate") > rows[8].number("win_rate"))

	b.pick("#measure", "mean turns")
	b.wantPlot(rows, slice, func(r row) string { return r.mean("turns") })
	b.pick("#measure", "defender win rate")
	b.wantPlot(rows, slice, func(r row) string { return r.share("wins_defender") })
	b.pick("#measure", "share of games that end by timeout")
	b.pick("#held [name=ammo]", "any")
	b.wantPlot(rows, nil, func(r row) string { return r.share("end_timeout") })
}

func testCell(b *tab, dir string, rows []row) {
	b.click("#table tbody tr:nth-child(5) button")
	r := rows[4]
	b.untilText("#metrics-title", "cell 5")
	contains(b, "settings", b.text("#settings li"), "board_size 10|ammo 2|shields 2|attacker textbook")
	equal(b, "endings", b.text("#ends td:nth-child(3)"), r.share("end_captured")+"|"+r.share("end_out_of_ammo")+"|"+r.share("end_timeout"))
	equal(b, "the explorer's cell", strings.Join(b.attributes("#plot [aria-current]", "data-cell"), " "), "5")
	contains(b, "turns", b.text("[data-metric=turns] .note"), r.mean("turns"), "median "+r["turns_median"]+", from "+r["turns_min"]+" to "+r["turns_max"])

	b.click("[data-metric=turns] .bars > :nth-child(3)")
	titles := b.attributes("[data-metric=turns] [title]", "title")
	equal(b, "the bar that is touched", b.text("[data-metric=turns] output"), titles[2])
	b.press("", kb.ArrowRight)
	equal(b, "the bar after it", b.text("[data-metric=turns] output"), titles[3])

	// Each bar counts what games.csv lists.
	sweep(b, "run", filepath.Join(dir, "experiment.toml"), "--out", filepath.Join(dir, "each"), "--per-game", "--no-plots")
	games := slices.DeleteFunc(readRows(b, dir, "each", "games.csv"), func(g row) bool { return g["cell"] != "5" })
	for _, metric := range []string{"turns", "shots"} {
		total := 0
		for _, title := range b.attributes("[data-metric="+metric+"] [title]", "title") {
			parts := regexp.MustCompile(`^(\d+)(?: to (\d+))?: (\d+) games?$`).FindStringSubmatch(title)
			bar, n := row{"low": parts[1], "high": cmp.Or(parts[2], parts[1])}, 0
			for _, g := range games {
				if bar.number("low") <= g.number(metric) && g.number(metric) <= bar.number("high") {
					n++
				}
			}
			equal(b, metric+" "+title, parts[3], strconv.Itoa(n))
			total += n
		}
		equal(b, "games in the bars of "+metric, total, 400)
	}
}

func testKeyboard(b *tab, _ string, _ []row) {
	b.pick("#x", "shields")
	b.pick("#y", "ammo")
	b.click("#table tbody tr:first-child button")
	b.press("#held select", kb.Tab+kb.ArrowRight+kb.ArrowUp)
	contains(b, "tip", b.text("#tip:not([hidden])"), "Cell 5:")
	b.press("", kb.Enter+kb.ArrowUp+kb.Enter)
	equal(b, "chosen in the heat map", b.text("#cell-title"), "Cell 8")
	b.pick("#kind", "lines")
	b.press("#held select", kb.Tab+kb.ArrowLeft+kb.Enter)
	equal(b, "chosen on a line", b.text("#cell-title"), "Cell 7")
	contains(b, "address", evaluate[string](b, "location.hash"), "#explore?cell=7&")
	evaluate[string](b, `location.hash = "#cell-24"`)
	b.untilText("#cell-title", "Cell 24")
}

func TestHistogramsKeepToTheirRange(t *testing.T) {
	needBrowser(t)
	dir := run(t, "run", "game = 'battleship'\ngames_per_cell = 5000\n[grid]\nboard_size = 20\n[agents]\nshooter = 'gambler'")
	b, r := open(t, dir, "report.html"), readRows(t, dir, "summary.csv")[0]
	bars := b.attributes("[data-metric=shots] [title]", "title")
	equal(t, "whether the first bar starts at the least", strings.HasPrefix(bars[0], r["shots_min"]), true)
	contains(t, "the last bar", bars[len(bars)-1], " to 400: ")
	equal(t, "the tallest bar", strings.Join(b.attributes(`[data-metric=shots] [title]:has([style="height: 100%;"])`, "title"), ""), bars[len(bars)-1])
	contains(t, "ticks", b.text("[data-metric=shots] .ticks span"), "|400")
	equal(t, "whether there is a scale", b.visible("[data-metric=shots] .scale"), true)

	b = open(t, run(t, "run", "game = 'lottery'\ngames_per_cell = 300"), "report.html")
	contains(t, "bars of fractions", strings.Join(b.attributes("[data-metric=prize] [title]", "title"), "|"), "|-20 to under -15: ", "|0 to under 5: ")
}

func TestBalance(t *testing.T) {
	needBrowser(t)
	dir := run(t, "balance", "game = 'lottery'\nmax_games = 8000\n[grid]\nodds = [20, 50, 55, 80]\n[balance]\ntolerance = 0.05")
	b, rows := open(t, dir, "report.html"), readRows(t, dir, "balance.csv")
	b.wantPlot(rows, nil, func(r row) string {
		return fmt.Sprintf("me score %s in %s. Verdict: %s", words.Rates.Full(r.interval("score")), words.Plural(int(r.number("games")), "game"), strings.ReplaceAll(r["verdict"], "_", " "))
	})
	equal(t, "the cell to open with", b.text("#cell-title"), "Cell 2 balanced")
	b.click(`#findings a[href="#cell-3"]`)
	b.untilText("#cell-title", "Cell 3 undecided")
	b.wantAnswerOf(dir)
	contains(t, "next", b.text("#next-step code"), "sweep audit ", "trial.toml --set odds=50")
	b.tick("verdict", "too high", "balanced")
	equal(t, "two verdicts", b.listed(), "2|4")
	for i, got := range b.downloadShown() {
		want := rows[2*i+1]
		equal(t, "downloaded verdict and bound", got["verdict"]+" "+got["me score, high"], words.Verdict(stats.Verdict(want["verdict"]))+" "+want["score_high"])
	}
	equal(t, "everything", b.download(`#findings [value="balance.csv"]`, "balance.csv"), read(t, dir, "balance.csv"))
}

func TestEverySettingHasItsWorstCase(t *testing.T) {
	needBrowser(t)
	source := "game = 'lottery'\nwhere = '(spare == 1) == (odds < 70)'\n[grid]\nspare = [1, 2]\nodds = [50, 65, 90, 100]\n[balance]\nacross = ['odds']\ntolerance = 0.2"
	b := open(t, run(t, "balance", source), "report.html")
	got := b.text("#findings details:last-of-type td:is(:nth-child(-n+2), :last-child)")
	equal(t, "settings", got, "spare=1|odds=65|balanced|spare=2|odds=100|too high")
}

func TestARejectedCellSaysWhy(t *testing.T) {
	needBrowser(t)
	for rest, why := range map[string]string{
		"odds = [50, 95]\n[balance]\nacross = ['odds']": "ruled out by another of its cells",
		"odds = 50\n[balance]\nrequire = 'games < 0'":   "fails the requirement games < 0",
	} {
		b := open(t, run(t, "balance", "game = 'lottery'\n[grid]\n"+rest+"\ntolerance = 0.2"), "report.html#cell-1")
		equal(t, "verdict", b.text("#cell-title"), "Cell 1 rejected")
		contains(t, "reason", b.text("#cell-note"), why)
	}
}

func TestCompare(t *testing.T) {
	needBrowser(t)
	dir := run(t, "compare", "game = 'ctf'\nmax_games = 500\n[grid]\nturn_limit = 20\n[agents]\nattacker = ['random', 'hunter']")
	b := open(t, dir, "report.html")
	pair := readRows(t, dir, "compare.csv")[0].interval("difference")
	if pair.Value < 0 {
		pair = pair.Negated()
	}
	contains(t, "ranking", b.text("#findings tbody tr:first-child td"), "1|hunter")
	b.wantAnswerOf(dir)
	contains(t, "answer", b.text("#answer"), words.Rates.Gap(pair))
	contains(t, "the cell to open with", b.text("#settings"), "attacker hunter")
}

// TestGrids turns every control of the explorer, on grids of every shape.
func TestGrids(t *testing.T) {
	needBrowser(t)
	for _, c := range []struct {
		name, source string
		marks        int // when the page opens
	}{
		{"holes", "game = 'lottery'\nwhere = 'length <= spare'\n[grid]\nlength = [1, 2, 3]\nspare = [1, 2, 3]", 6},
		{"zipped", "game = 'lottery'\nzip = [['odds', 'length']]\n[grid]\nodds = [10, 50, 90]\nlength = [3, 2, 1]\nspare = [0, 1]", 6},
		{"sampled", "game = 'lottery'\nsample = 60\n[grid]\nodds = {from = 0, to = 100}\nlength = {from = 1, to = 20}\nspare = {from = 0, to = 1000}", 60},
		{"agents", "game = 'ctf'\n[grid]\nturn_limit = 3\n[agents]\nattacker = ['textbook', 'random']\ndefender = ['textbook', 'random']", 4},
		{"one side", "game = 'solo'\n[grid]\nodds = [0, 100]", 2},
		{"eight sides", "game = 'crowd'\nside = 'h'\n[grid]\nodds = [0, 10, 100]", 3},
		{"one cell", "game = 'lottery'", 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := run(t, "run", "games_per_cell = 50\n"+c.source)
			b, rows := open(t, dir, "report.html"), readRows(t, dir, "summary.csv")
			equal(t, "listed", b.listed(), firstPage(rows, nil))
			chosen, _ := strconv.Atoi(strings.TrimPrefix(b.text("#cell-title"), "Cell "))
			for i, side := range b.texts("#winners th") {
				if r := rows[chosen-1]; r["wins_"+side] != "" {
					equal(t, "wins of "+side, b.texts("#winners td:nth-child(3)")[i], r.share("wins_"+side))
				}
			}
			equal(t, "whether there is an explorer", b.visible("#explorer"), c.marks > 0)
			equal(t, "marks", len(b.texts("#plot [data-cell]")), c.marks)
			equal(t, "views that are broken", evaluate[string](b, `{
				const broken = [], options = (id) => [...document.getElementById(id).options];
				for (const kind of options("kind")) for (const x of options("x")) for (const turned of [...options("y"), ...(x.index ? [] : options("measure"))]) {
					for (const option of [kind, x, turned].filter((o) => !o.selected)) {
						option.selected = true;
						option.parentElement.dispatchEvent(new Event("change"));
					}
					const plot = document.getElementById("explorer").innerHTML;
					if (/NaN|undefined|Infinity/.test(plot) || !plot.includes("data-cell")) broken.push([kind.text, x.text, turned.text]);
				}
				return broken.join("; ");
			}`), "")
		})
	}
}

func TestEmptySeatHasNoRate(t *testing.T) {
	needBrowser(t)
	b := open(t, run(t, "run", "game = 'crowd'\ngames_per_cell = 20\n[grid]\nodds = 100\n[agents]\ng = ['none', 'random']"), "report.html")
	b.click("#table tbody tr:first-child button")
	equal(t, "sides", b.text("#winners th"), "a|b|c|d|e|f|h")
	b.pick("#measure", "g win rate")
	equal(t, "cells in the plot", strings.Join(b.attributes("#plot [data-cell]", "data-cell"), " "), "2")
}

func TestHostileTextStaysText(t *testing.T) {
	needBrowser(t)
	quoted := strconv.Quote(hostile)
	source := fmt.Sprintf("title = %s\ngame = 'lottery'\ngames_per_cell = 50\n[grid]\nlook = ['scene', 'text']\nnote = [%[1]s, \"=1+1\\n2\"]\n[agents]\nyou = %[1]s\n[variants.%[1]s]\npolicy = 'random'\n", quoted)
	dir := run(t, "run", source)
	inert := func(b *tab) {
		t.Helper()
		equal(t, "title", evaluate[string](b, "document.title"), hostile)
		equal(t, "heading", b.text("h1"), hostile)
		equal(t, "foreign elements", len(b.texts(`img:not(.image > img), [onerror], script:not(body > [type="module"], body > [type="application/gzip"])`)), 0)
		equal(t, "scripts", len(b.texts(`script[type="module"]`)), 1)
		equal(t, "caption", b.text("#caption"), "turn 1"+hostile)
		equal(t, "label and legend", b.text("#board text, #legend"), hostile+"|"+hostile)
		equal(t, "fills", strings.Join(b.attributes("#board svg *", "fill"), " "), "none #112233")
	}
	b := open(t, dir, "report.html")
	inert(b)
	equal(t, "experiment", b.text("#source"), source)
	for _, part := range []string{"#answer", "#plot", "#settings", "#table", "#histograms", "#watch-title"} {
		contains(t, part, b.text(part), hostile)
	}
	b.wantPlot(readRows(t, dir, "summary.csv"), nil, func(r row) string { return words.Rates.Full(r.interval("score")) })
	equal(t, "download", b.download("[data-block=summary]", "summary.csv"), read(t, dir, "summary.csv"))
	equal(t, "a formula in the rows shown", b.downloadShown()[1]["note"], "'=1+1\n2")
	b.click("#table tbody tr:nth-child(3) button")
	b.untilText("#board pre", "[1]"+hostile)
	inert(openReplay(t, openChromium, dir))
}

func TestHundredThousandCells(t *testing.T) {
	needBrowser(t)
	results, host, f := play(t, "game = 'lottery'\ngames_per_cell = 4\n[grid]\nodds = {from = 1, to = 100}\nspare = {from = 1, to = 1000}")
	samples, err := replay.RecordSamples(t.Context(), f, host, 1, results.Cells, func(_ words.Level, text string) { t.Error(text) })
	check(t, err)
	var out bytes.Buffer
	check(t, errors.Join(page.Write(&out, results, nil, samples), os.WriteFile(filepath.Join(f.Dir, "report.html"), out.Bytes(), 0o666)))

	b := open(t, f.Dir, "report.html")
	contains(t, "range", b.text("#range"), "1 to 20 of 100,000 cells")
	if n := len(b.texts("body *")); n > 15_000 {
		t.Errorf("the page has %d elements, so it grows with its cells", n)
	}
	b.click(`#table th [name="cell"]`)
	b.between("spare", "999", "999")
	b.between("odds", "98", "")
	equal(t, "sorted and filtered", b.listed(), "99999|98999|97999")
	b.click("#table tbody tr:nth-child(2) button")
	b.untilText("#metrics-title", "cell 98999")
	contains(t, "headline", b.text("#headline"), strings.Fields(words.Rates.Full(results.Cells.Rows[98998].WinRate))[0])
	b.pick("#kind", "lines")
	equal(t, "the explorer's cell", strings.Join(b.attributes("#plot [aria-current]", "data-cell"), " "), "98999")

	// It has no sample, so the page gives commands, and the way to a cell that has.
	equal(t, "whether there is a player", b.visible("#player"), false)
	contains(t, "commands", b.text("#commands dd"), words.Replay(".", 98999, results.Cells.Rows[98998].Ends[0].First))
	b.click("#games button")
	b.until(`document.getElementById("player").checkVisibility()`)
}

// TestThousandCellsFitInFiveMegabytes uses the game with the most metrics, and
// more charts than a page holds.
func TestThousandCellsFitInFiveMegabytes(t *testing.T) {
	results, host, f := play(t, "game = 'duel'\ngames_per_cell = 10\n[grid]\n"+thousandCells[1].grid)
	samples, err := replay.RecordSamples(t.Context(), f, host, 1, results.Cells, func(_ words.Level, text string) { t.Error(text) })
	check(t, err)
	figures, _ := figure.Choose(results)
	var charts []chart.Chart
	for _, name := range strings.Fields("a b c d e f g h") {
		charts = append(charts, chart.Chart{Figure: figures[0], Name: name, Title: "chart " + name, Drawing: chart.Drawing{SVG: make([]byte, 500_000)}})
	}
	var out bytes.Buffer
	check(t, page.Write(&out, results, charts, samples))
	if out.Len() > 5_000_000 {
		t.Errorf("the page has %d bytes", out.Len())
	}
	equal(t, "charts held", strings.Count(out.String(), "<figure "), 2)
	equal(t, "charts linked", strings.Count(out.String(), `href="plots/`), 6)
}
