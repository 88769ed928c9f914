//go:build full

package page_test

import "github.com/chromedp/chromedp/kb"

// view returns all that the reader can set.
func (b *tab) view() string {
	b.Helper()
	b.until(`!document.querySelector("[aria-busy]")`)
	return b.text("#cell-title, #plot-title, #kind :checked, #table th[aria-sort], #table td:first-child, #games [aria-pressed=true], #position")
}

// back returns once the page has heard of it.
func (b *tab) back() {
	b.Helper()
	evaluate[bool](b, `new Promise((resolve) => {
		addEventListener("hashchange", () => resolve(true), {once: true});
		history.back();
	})`)
}

func (b *tab) wantAtTop(id string) {
	b.Helper()
	// The end of the page may keep a section from reaching the top.
	b.until(`{
		const { top } = document.getElementById(%s).getBoundingClientRect();
		return top >= 0 && (top < 50 || scrollY + innerHeight >= document.documentElement.scrollHeight - 1);
	}`, id)
}

func testAddress(b *tab, _ string, rows []row) {
	first := b.view()
	b.pick("#measure", "mean turns")
	second, visited := b.view(), evaluate[string](b, "location.hash")
	b.pick("#x", "board_size")
	b.pick("#y", "shields")
	b.pick("#kind", "lines")
	b.click("#table tbody tr:nth-child(5) button")
	b.pick("#held [name=ammo]", "3")
	b.click(`#table th [name="mean turns"]`)
	b.click(`#table th [name="mean turns"]`)
	b.tick("shields", "0", "2")
	b.click("#to-games")
	b.click(`#games [value="` + rows[4]["longest_game"] + `"]`)
	b.untilText("#watch:not([aria-busy]) #games [aria-pressed=true]", "longest")
	b.press("", kb.ArrowRight+kb.ArrowRight)
	b.until(`location.hash.endsWith("step=3")`)
	whole, address := b.view(), evaluate[string](b, "location.href")
	contains(b, "view", whole, "lines|mean turns by board_size and shields, at ammo=3|Cell 5|", "longest", "Step 3 of")
	equal(b, "the link to the player", evaluate[string](b, `document.getElementById("to-games").href`), address)

	for evaluate[string](b, "location.hash") != visited {
		b.back()
	}
	equal(b, "the second view after Back", b.view(), second)
	b.back()
	equal(b, "the first view after Back", b.view(), first)

	b.load(address)
	equal(b, "the view from its address", b.view(), whole)
	b.wantAtTop("watch")
}

func testShortAddresses(b *tab, _ string, _ []row) {
	page := evaluate[string](b, "location.href")
	b.load(page + "#cell-17")
	equal(b, "the linked cell", b.text("#cell:focus #cell-title"), "Cell 17")
	b.wantAtTop("cell")
	b.load(page + "#cells")
	b.wantAtTop("cells")
	usual := b.view()
	evaluate[string](b, `location.hash = "#explore?cell=999&value=x&x=y&sort=z&page=-1&filter=q&game=0&step=no"`)
	b.wantAtTop("explore")
	equal(b, "the view from an address of another run", b.view(), usual)
}

// testPlaying picks a game, steps on, and presses Space.
func testPlaying(b *tab, _ string, rows []row) {
	b.click("#table tbody tr:nth-child(5) button")
	b.click(`#games [value="` + rows[4]["longest_game"] + `"]`)
	b.untilText("#watch:not([aria-busy]) #games [aria-pressed=true]", "longest")
	b.pick("#speed", "10 steps/s")
	b.press("", kb.ArrowRight+kb.ArrowRight+" ")
	const step = `Number(new URLSearchParams(location.hash).get("step"))`
	b.until(step + ` > 5 && document.getElementById("play").textContent === "Pause"`)
	b.press("", " ")
	equal(b, "the button after Space again", b.text("#play"), "Play")
	b.until(step + ` > 5 && ` + step + ` === document.getElementById("slider").valueAsNumber`)
}
