//go:build full

package page_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/words"
)

// These test the pages that a team passes around: a roster's, its cards', a patch's and a diff's.

// The decks would be an image and a formula, if they were ever more than text.
const markupDeck, formulaDeck = "<img src=x>", "=1+1"

// Each side is dealt a card, and its chance to win is that card's share of the power.
const (
	drawSheet = "name;faction;power;notes\r\nogre;<img src=x>;9;trop fort, hélas\r\ntroll;<img src=x>;3;\r\n" +
		"elf;=1+1;4;\r\nimp;=1+1;2;\r\nknight;men;4;\r\npage;men;2;\r\n"
	drawRules = `class Game:
    def start(self, setup, rng):
        decks = [setup.settings[f"{side}.deck"] for side in setup.sides]
        self.cards = [rng.choice([c for c in setup.sheets["cards"] if c["faction"] == d]) for d in decks]
        self.winner = None

    def mover(self):
        return 0

    def moves(self, side):
        return ["fight"]

    def apply(self, move, rng):
        first, second = (card["power"] for card in self.cards)
        self.winner = int(rng.random() * (first + second) >= first)

    def result(self):
        return None if self.winner is None else [self.winner]

    def view(self, side):
        return {"card": self.cards[side], "words": ["to make a long line"] * 9}

    def facts(self):
        return {"first.card": self.cards[0]["name"], "second.card": self.cards[1]["name"]}
`
	drawExperiment = `game = "external"
games_per_cell = 400
[external]
name = "draw"
rules = "draw.py"
sides = ["first", "second"]
facts = ["first.card", "second.card"]
dealt = ["first.card", "second.card"]
[sheets.cards]
file = "cards.csv"
owner = "faction"
vary = { power = 6 }
min = 1
[roster]
key = "deck"
[goals]
matchup = { min = 0.42, max = 0.58 }
`
)

// drawGame writes the game's files, with a sheet, and returns the experiment's.
func drawGame(t *testing.T, sheet string) string {
	needBrowser(t)
	if _, err := exec.LookPath("python3"); err != nil {
		missing(t, "python3")
	}
	dir := t.TempDir()
	for name, content := range map[string]string{"cards.csv": sheet, "draw.py": drawRules, "draw.toml": drawExperiment} {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
	}
	return filepath.Join(dir, "draw.toml")
}

func TestALargeRosterHasAGameOfEachMatchupAndAllItsNamesOnAPhone(t *testing.T) {
	const decks = 12
	sheet := "name,faction,power\n"
	for i := range decks {
		sheet += fmt.Sprintf("card%d,the house of number %[1]d,%d\n", i, i+1)
	}
	dir := t.TempDir()
	sweep(t, "run", drawGame(t, sheet), "--games", "20", "--out", dir)
	b := open(t, dir, "report.html")
	b.wantLegibleCharts()
	for i := range decks {
		found := evaluate[int](b, `[...new DOMParser().parseFromString(atob(document.querySelector(".narrow img").src.split(",")[1]), "image/svg+xml")
			.querySelectorAll("text[transform]")].filter((e) => e.textContent.endsWith(%s)).length`, fmt.Sprint("number ", i))
		equal(t, fmt.Sprint("columns of deck ", i), found, 1)
	}
	watchable := evaluate[int](b, `{
		const matchups = new Set();
		for (const link of document.querySelectorAll(".opening td a")) {
			link.click();
			if (document.querySelector("#games > button")) matchups.add(document.getElementById("cell-title").firstChild.data);
		}
		return matchups.size;
	}`)
	equal(t, "matchups with a game to watch", watchable, decks*(decks-1)/2)
}

func TestThePagesThatArePassedAround(t *testing.T) {
	file, out := drawGame(t, drawSheet), t.TempDir()
	dir := func(name string) string { return filepath.Join(out, name) }
	sweep(t, "run", file, "--out", dir("roster"))
	sweep(t, "run", file, "--set", "ogre.power=2", "--out", dir("weaker"))
	sweep(t, "diff", dir("roster"), dir("weaker"), "--out", dir("diff"))
	sweep(t, "explain", file, "--out", dir("cards"))
	sweep(t, "patch", file, "--games", "20000", "--out", dir("patch"))

	for name, test := range map[string]func(*tab, string){"roster": testMatchups, "cards": testCards, "patch": testPatch, "diff": testDiff} {
		for browser, in := range browsers {
			t.Run(name+"/"+browser, func(t *testing.T) {
				b := openIn(t, in, dir(name), "report.html")
				test(b, dir(name))
				equal(t, "foreign elements", len(b.texts(`img:not(.image > [src^="data:image/svg+xml;"])`)), 0)
				contains(t, "the policy", b.attributes("meta[http-equiv]", "content")[0], "default-src 'none'; img-src data:; style-src 'sha256-")
			})
		}
		t.Run(name+"/first screen", func(t *testing.T) {
			b := open(t, dir(name), "report.html")
			for _, screen := range [][2]int64{{1280, 720}, {390, 844}} {
				b.resize(screen[0], screen[1])
				// A patch's picture is two, and a phone has room for one.
				equal(t, fmt.Sprint("whether the answer and its picture are in sight at ", screen), evaluate[bool](b, `{
					const picture = [...document.querySelectorAll(".opening img")].find((e) => e.checkVisibility()).getBoundingClientRect();
					return Math.min(picture.bottom, picture.top + 300) < innerHeight && document.getElementById("answer").getBoundingClientRect().bottom < innerHeight;
				}`), true)
			}
			b.wantLegibleCharts()
		})
	}
}

// clickMark clicks the one that has a link, in whichever of the first chart's images shows.
func (b *tab) clickMark(link string) {
	b.Helper()
	image := ".narrow"
	if b.visible(".opening .full") {
		image = ".full"
	}
	b.click(`.opening ` + image + ` [href="` + link + `"] rect`)
}

// wantGamesOf waits for the cell in which two decks sit in this order, and a game of theirs.
func (b *tab) wantGamesOf(first, second string) {
	b.Helper()
	b.untilText("#cell:focus #settings", "first.deck "+first+"second.deck "+second)
	b.untilText("#watch:not([aria-busy]) #watch-title", "first.deck="+first+", second.deck="+second)
	equal(b, "whether there is a player", b.visible("#player"), true)
}

// tileAt returns the link that lies over the text of the first chart's file which starts with a figure.
func (b *tab) tileAt(svg, figure string) string {
	b.Helper()
	return evaluate[string](b, `{
		const label = [...new DOMParser().parseFromString(%s, "image/svg+xml").querySelectorAll("text")].find((e) => e.textContent === %s);
		const image = document.querySelector(".opening .full img"), [x, y] = ["x", "y"].map((name) => Number(label.getAttribute(name)));
		image.scrollIntoView();
		const box = image.getBoundingClientRect(), scale = box.width / label.ownerSVGElement.viewBox.baseVal.width;
		return document.elementFromPoint(box.x + x * scale, box.y + y * scale).closest("a").getAttribute("href");
	}`, svg, figure)
}

func testMatchups(b *tab, dir string) {
	equal(b, "whether the grid of single seatings shows", b.visible("#plot"), false)
	matchups := readRows(b, dir, "matchups.csv")
	equal(b, "matchups", len(matchups), 3)
	for _, r := range matchups {
		first, second := strings.TrimPrefix(r["a"], "'"), strings.TrimPrefix(r["b"], "'")
		figure, _, _ := words.Rates.Split(r.interval("score"))
		link := b.tileAt(read(b, dir, "plots", "matchups.svg"), figure)
		b.clickMark(link)
		b.wantGamesOf(first, second)
		contains(b, "the matchup", b.text("#cell-title, #group"), first+" v "+second, first+" scores "+words.Rates.Full(r.interval("score")))

		b.click("#group a:not([aria-current])")
		b.wantGamesOf(second, first)
		equal(b, "its row", b.text(`#findings [href="`+link+`"]`), first+"|"+second)
		b.click(`#findings [href="` + link + `"]`)
		b.wantGamesOf(first, second)
	}
	contains(b, "the board", b.text("#board"), "to make a long line")
	equal(b, "the board's hidden width", evaluate[int](b, `Math.max(...[...document.querySelectorAll("#board, #board pre")].map((e) => e.scrollWidth - e.clientWidth))`), 0)
	b.click(`nav [data-section="explore"]`)
	b.until(`document.getElementById("plot").checkVisibility()`)
	equal(b, "the explorer's columns", b.text("#plot th[scope=col]"), b.text("#plot th[scope=row]"))
}

// wantRow waits until a row of the findings that starts with some entries has the focus, and is in sight.
func (b *tab) wantRow(entries ...string) {
	b.Helper()
	b.until(`[...document.querySelectorAll("#findings tr:focus td")].map((e) => e.textContent).join("|").startsWith(%s)`, strings.Join(entries, "|")+"|")
	equal(b, "whether the row is in sight", evaluate[bool](b, uncovered+"(document.activeElement.cells[0])"), true)
}

func testCards(b *tab, _ string) {
	equal(b, "the card that is named first", b.texts("#answer a")[0], "card = ogre")
	evaluate[bool](b, `(document.querySelector("#findings details").open = false)`)
	b.click("#answer a")
	b.wantRow("card", "ogre")
	b.click(".opening .full a:last-child rect")
	b.wantRow("card", "troll")
}

func testPatch(b *tab, dir string) {
	change := readRows(b, dir, "patch.csv")[0]
	equal(b, "the first table", strings.HasPrefix(b.text("#findings summary"), "The patch"), true)
	equal(b, "goals", b.text("#goals"), "matchup: from 42% to 58%")
	b.click("#answer a")
	b.wantRow(change["row"], "power", change["old"])

	patched := b.downloadExactly("#answer [data-block]", "cards.patched.csv")
	equal(b, "the patched sheet", patched, read(b, dir, "cards.patched.csv"))
	contains(b, "the patched sheet", patched, ";trop fort, hélas\r\n")
	equal(b, "the patch", b.download(`[value="patch.csv"]`, "patch.csv"), read(b, dir, "patch.csv"))

	// Only the matrix of after has games.
	links := b.attributes(".opening .full a", "href")
	equal(b, "tiles that lead to games", len(links), 6)
	b.clickMark(links[0])
	b.untilText("#cell:focus #cell-title", "cell "+strings.TrimPrefix(links[0], "#cell-"))
}

func testDiff(b *tab, dir string) {
	b.click("#answer a")
	b.wantRow(markupDeck)
	rival := b.texts("tr:focus td")[1]
	equal(b, "whether the rival is a deck", slices.Contains([]string{formulaDeck, "men"}, rival), true)
	b.click("tr:focus a")
	b.wantGamesOf(markupDeck, rival)
	b.click(".opening .full a:last-child rect")
	b.wantGamesOf(formulaDeck, "men")
	contains(b, "the note", b.text("#cell-note"), "estimates, from the new run")
	if shown := b.text("#headline, #winners, #table td"); strings.Contains(shown, " to ") {
		b.Errorf("the new run's cells have intervals of their own: %s", shown)
	}
	charts, _ := filepath.Glob(filepath.Join(dir, "plots", "*.svg"))
	equal(b, "charts", len(charts), 1)
}

// wantLegibleCharts checks each chart on a phone: its text is large enough and within the
// screen, and it has a table.
func (b *tab) wantLegibleCharts() {
	b.Helper()
	b.resize(390, 844)
	equal(b, "overflow on a phone", evaluate[int](b, "document.documentElement.scrollWidth - document.documentElement.clientWidth"), 0)
	equal(b, "faults of the charts", evaluate[string](b, `[...document.querySelectorAll(".chart")].flatMap((chart) => {
		const image = [...chart.querySelectorAll("img")].find((e) => e.checkVisibility()), box = image.getBoundingClientRect();
		const drawing = new DOMParser().parseFromString(atob(image.src.split(",")[1]), "image/svg+xml").documentElement;
		const sizes = [...drawing.querySelectorAll("text")].map((e) => (e.getAttribute("font-size") * box.width) / drawing.viewBox.baseVal.width);
		return [
			(sizes.length === 0 || Math.min(...sizes) < 9) && "has text of " + Math.min(...sizes) + " px",
			box.right > innerWidth && "is wider than the screen",
			!chart.querySelector("td + td:not(:empty)") && "has no table",
			/NaN|Inf/.test(chart.textContent) && "has a broken figure",
		].filter(Boolean).map((fault) => chart.id + " " + fault);
	}).join("; ")`), "")
}
