//go:build full

package page_test

import (
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// These tests emulate other screens, which only Chromium is asked to do.

func (b *tab) resize(width, height int64) {
	b.Helper()
	check(b, chromedp.Do(b.window.(chromium).ctx, chromedp.EmulateViewport(width, height)))
}

func (b *tab) emulate(media emulation.SetEmulatedMediaParams) {
	b.Helper()
	_, err := chromedp.Call(b.window.(chromium).ctx, emulation.SetEmulatedMedia, media)
	check(b, err)
}

// uncovered is a script that says whether an element's middle and top can be seen.
const uncovered = `((e) => {
	const box = e.getBoundingClientRect();
	return [box.top + 1, box.top + box.height / 2].every((y) => e.contains(document.elementFromPoint(box.left + box.width / 2, y)));
})`

func testPhone(b *tab, _ string, _ []row) {
	b.wantLegibleCharts()
	b.resize(360, 700)
	b.tick("ammo")
	b.between("mean turns", "", "")
	for _, kind := range []string{"lines", "heat map"} {
		b.pick("#kind", kind)
		equal(b, "overflow on a phone", evaluate[int](b, "document.documentElement.scrollWidth - document.documentElement.clientWidth"), 0)
	}
	equal(b, "the heat map's hidden width", evaluate[int](b, `{ const s = document.querySelector("#plot .scroll"); return s.scrollWidth - s.clientWidth }`), 0)

	const hint, keys = `getComputedStyle(document.querySelector("#cells .scroll"), "::before").content`, `getComputedStyle(document.querySelector("#table td"), "::before").content`
	b.until(hint + `.includes("Scroll sideways")`)
	b.press("#table th:first-child button", "")
	for range len(b.texts("#table th")) - 1 {
		b.press("", kb.Tab)
		equal(b, "whether "+b.text(":focus")+" is in sight", evaluate[bool](b, uncovered+"(document.activeElement)"), true)
	}
	b.until(keys + `.includes("board_size=10, ammo=1, shields=0")`)
	equal(b, "whether the cell's number is in sight", evaluate[bool](b, `{
		const number = document.querySelector("#table td button");
		number.scrollIntoView({block: "center"});
		return `+uncovered+`(number);
	}`), true)
}

func testPrint(b *tab, _ string, _ []row) {
	b.emulate(emulation.SetEmulatedMediaParams{Media: "print"})
	for selector, want := range map[string]bool{"#answer": true, "#plot": true, "#board": true, "#table": true, "#source": true, "#filter": false, "#play": false} {
		equal(b, selector+" in print", b.visible(selector), want)
	}
}

// testThemes holds all text to the contrast that WCAG 2 asks for.
func testThemes(b *tab, _ string, _ []row) {
	b.pick("#kind", "lines")
	for theme, ground := range map[string]string{"dark": "rgb(20, 24, 29)", "light": "rgb(244, 245, 247)"} {
		b.emulate(emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}}})
		equal(b, theme+" ground", evaluate[string](b, "getComputedStyle(document.body).backgroundColor"), ground)
		corner := evaluate[int](b, `{
			const chart = document.querySelector(".full img"), canvas = document.createElement("canvas").getContext("2d");
			canvas.filter = getComputedStyle(chart).filter;
			canvas.drawImage(chart, 0, 0);
			return canvas.getImageData(4, 4, 1, 1).data[0];
		}`)
		equal(b, "whether a chart is dark in the "+theme, corner < 64, theme == "dark")
		equal(b, "faint text in the "+theme, evaluate[string](b, `{
			const linear = (x) => (x <= 0.04045 ? x / 12.92 : ((x + 0.055) / 1.055) ** 2.4);
			const light = (colour) => colour.match(/[\d.]+/g).slice(0, 3).reduce((sum, c, i) => sum + [0.2126, 0.7152, 0.0722][i] * linear(c / 255), 0.05);
			const behind = (e) => (getComputedStyle(e).backgroundColor === "rgba(0, 0, 0, 0)" ? behind(e.parentElement) : getComputedStyle(e).backgroundColor);
			return [...document.querySelectorAll("body :not(#board *)")].filter((e) => {
				if (!e.checkVisibility() || e.firstChild?.nodeType !== Node.TEXT_NODE || !e.firstChild.data.trim()) return false;
				const [ink, ground] = [light(getComputedStyle(e)[e instanceof SVGElement ? "fill" : "color"]), light(behind(e))];
				return Math.max(ink / ground, ground / ink) < 4.5;
			}).map((e) => e.textContent).join("|");
		}`), "")
	}
}

func TestFocusStaysClearOfHeadings(t *testing.T) {
	needBrowser(t)
	dir := run(t, "balance", "game = 'lottery'\nmax_games = 100\n[grid]\nodds = [50, 51]\nspare = {from = 1, to = 24}\n[balance]\nacross = ['odds']\ntolerance = 0.3")
	b := open(t, dir, "report.html")
	b.resize(390, 700)
	b.until(`document.querySelector("#findings .scroll").style.scrollPaddingTop`)
	links := len(b.texts("#findings details:first-child a"))
	equal(t, "links", links, 24)
	contains(t, "the sign of more rows", evaluate[string](b, `getComputedStyle(document.querySelector("#findings .scroll"), "::after").content`), "Scroll down")
	b.press("#findings details:first-child tr:last-child a", "")
	for range links - 1 {
		check(t, chromedp.Do(b.window.(chromium).ctx, chromedp.KeyEvent(kb.Tab, chromedp.KeyModifiers(kb.ModifierShift))))
		equal(t, "whether cell "+b.text(":focus")+" is in sight", evaluate[bool](b, uncovered+"(document.activeElement)"), true)
	}

	b.resize(220, 700)
	b.until(`document.querySelector("#findings .scroll").classList.contains("wide")`)
	equal(t, "figures that wrap in a table that scrolls", evaluate[int](b, `[...document.querySelectorAll("#findings details:first-child td:not(:first-child)")].filter((td) => {
		const text = new Range();
		text.selectNodeContents(td);
		return text.getBoundingClientRect().height > 20;
	}).length`), 0)
}

func TestALargeHeatMapOpensWithItsChosenCellInView(t *testing.T) {
	needBrowser(t)
	dir := run(t, "run", "game = 'lottery'\ngames_per_cell = 2\n[grid]\nodds = {from = 1, to = 50}\nspare = {from = 1, to = 45}")
	b := open(t, dir, "report.html")
	address := evaluate[string](b, "location.href")
	for _, cell := range []string{"1", "45", "2206", "2250"} { // the corners
		b.load(address + "#explore?cell=" + cell)
		b.untilText("#cell-title", "Cell "+cell)
		evaluate[bool](b, `(document.querySelector("#plot .scroll").scrollIntoView(), true)`)
		equal(t, "whether cell "+cell+" is in sight", evaluate[bool](b, uncovered+`(document.querySelector("#plot [aria-current]"))`), true)
	}
}
