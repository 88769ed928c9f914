//go:build full

package page_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"sweep/cmd/sweep/cli"
	"sweep/cmd/sweep/internal/model/words"
)

// openReplay opens what `sweep replay --format html` writes.
func openReplay(t *testing.T, in browser, dir string, flags ...string) *tab {
	t.Helper()
	file := filepath.Join(t.TempDir(), "game.html")
	check(t, os.WriteFile(file, []byte(sweep(t, append([]string{"replay", dir, "--format", "html"}, flags...)...)), 0o666))
	return openIn(t, in, file)
}

// captions returns what `sweep replay` prints above each board.
func captions(t *testing.T, dir string, flags ...string) (all []string) {
	t.Helper()
	_, frames, _ := strings.Cut(sweep(t, append([]string{"replay", dir}, flags...)...), "\n\n")
	for frame := range strings.SplitSeq(frames, "\n\n") {
		caption, _, _ := strings.Cut(frame, "\n")
		all = append(all, caption)
	}
	return all
}

// stepThrough presses the button for the next step until the game is over.
func (b *tab) stepThrough() []string {
	b.Helper()
	return evaluate[[]string](b, `Array.from({length: document.getElementById("slider").max}, () => {
		const caption = document.getElementById("caption").textContent;
		document.getElementById("forward").click();
		return caption;
	})`)
}

func (b *tab) board() string {
	b.Helper()
	return evaluate[string](b, `[...document.querySelectorAll("#board svg > *")].map((e) => e.outerHTML).join("")`)
}

func TestEachGamePlaysAsItsReplayDoes(t *testing.T) {
	needBrowser(t)
	for game, length := range map[string]string{"ctf": "turns", "battleship": "shots", "duel": "turns"} {
		t.Run(game, func(t *testing.T) {
			dir := run(t, "run", "games_per_cell = 30\ngame = '"+game+"'")
			b, r := open(t, dir, "report.html"), readRows(t, dir, "summary.csv")[0]
			b.click(`#games [value="` + r["shortest_game"] + `"]`)
			b.untilText("#watch:not([aria-busy]) #games [aria-pressed=true]", "shortest")
			equal(t, "command", b.text("#commands dd"), words.Replay(".", 1, int64(r.number("shortest_game"))))
			first, want := b.board(), captions(t, dir, "--game", r["shortest_game"])
			equal(t, "captions", strings.Join(b.stepThrough(), "\n"), strings.Join(want, "\n"))
			contains(t, "ending", b.text("#caption"), "Game over", length+" "+r[length+"_min"])
			last := b.board()
			b.click("#back")
			if first == "" || first == last || last != b.board() {
				t.Error("the board should be drawn, change, and stay when the game is over")
			}
		})
	}
}

func TestControls(t *testing.T) {
	needBrowser(t)
	dir := run(t, "run", "game = 'ctf'\ngames_per_cell = 5\n[grid]\nturn_limit = 4")
	for name, in := range browsers {
		t.Run(name, func(t *testing.T) { testControls(t, in, dir) })
	}
}

func testControls(t *testing.T, in browser, dir string) {
	flags := []string{"--game", "4", "--view", "defender"}
	b, want := openReplay(t, in, dir, flags...), captions(t, dir, flags...)
	contains(t, "subtitle", b.text(".subtitle"), "game 4, as defender knows it")
	equal(t, "captions", strings.Join(b.stepThrough(), "\n"), strings.Join(want, "\n"))
	at := func(how string, step int) {
		t.Helper()
		equal(t, how, b.text("#position, #caption"), fmt.Sprintf("Step %d of %d|%s", step, len(want), want[step-1]))
	}
	b.click("#to-start")
	b.click("#back")
	at("back from the start", 1)
	b.press("#slider", kb.ArrowRight+kb.ArrowRight+kb.ArrowRight+kb.ArrowLeft)
	at("arrow keys", 3)
	b.enter("#slider", "6")
	at("slider", 6)
	b.click(`#log [data-step="2"]`)
	at("list of steps", 2)
	b.press("", kb.ArrowRight)
	at("a key after a click in the list", 3)
	b.click("#board")
	b.press("", kb.ArrowLeft)
	at("a key after a click on the board", 2)
	contains(t, "the keys", b.text("#keys"), "← → step", "Space plays")
	b.until(`location.hash === "#watch?step=2"`)
	b.load(evaluate[string](b, "location.href"))
	at("the address", 2)

	const width = `document.querySelector("#board svg").getBoundingClientRect().width`
	small := evaluate[float64](b, width)
	b.pick("#zoom", "Board 2×")
	equal(t, "the enlarged board", evaluate[float64](b, width), 2*small)
	b.pick("#zoom", "Board 1×")

	b.press("#play", kb.End)
	at("End", len(want))

	b.pick("#speed", "30 steps/s")
	equal(t, "playing again, and pausing", evaluate[string](b, `(async () => {
		const play = document.getElementById("play"), seen = [];
		const look = () => seen.push(play.textContent + " " + document.getElementById("slider").value);
		play.click(), look(), play.click();
		await new Promise((resolve) => setTimeout(resolve, 100));
		return look(), seen.join();
	})()`), "Pause 1,Play 1")
	b.click("#play")
	b.untilText("#caption", "Game over")
	equal(t, "button at the end", b.text("#play"), "Play")
}

func TestALongGame(t *testing.T) {
	needBrowser(t)
	b := open(t, run(t, "run", "game = 'lottery'\ngames_per_cell = 1\n[grid]\nlength = 4000"), "report.html")
	contains(t, "note", b.text("#cut"), "leaves out 2,20", "before its ending")
	b.pick("#speed", "30 steps/s")
	b.click("#play")
	b.mouse(press, "#log")
	equal(t, "the button while a line is held", b.text("#play"), "Play")
	line := b.text("#log li:hover")
	b.mouse(release, "#log")
	equal(t, "the step after the click", b.text("#caption"), line)
	b.press("", kb.End)
	contains(t, "ending", b.text("#caption"), "Game over")
}

func TestADuelFromOneSide(t *testing.T) {
	needBrowser(t)
	b := openReplay(t, openChromium, run(t, "run", "game = 'duel'\ngames_per_cell = 1\n[grid]\nturn_limit = 5"), "--view", "red")
	steps := b.stepThrough()
	contains(t, "the last turn", steps[len(steps)-2], "Turn 5: ")
	contains(t, "the ending", steps[len(steps)-1], "turns 5")
	contains(t, "labels", b.text("#board text"), "?  ?  ?|health and weapon unknown")
	equal(t, "the fill of the unknown bar", strings.Join(b.attributes("#board rect[stroke-dasharray]", "fill"), " "), "none")
}

func TestGamesFromOutside(t *testing.T) {
	needBrowser(t)
	dir := run(t, "run", "game = 'lottery'\ngames_per_cell = 1\nzip = [['look', 'length']]\n[grid]\nlook = ['text', 'events', 'text']\nlength = [3, 3, 1_000_000]")
	b := open(t, dir, "report.html")
	for cell, want := range []struct{ caption, board string }{{"turn 2", "[2]"}, {`{"turn":2}`, ""}, {"turn 2", "[2]"}} {
		b.click(fmt.Sprintf("#table tbody tr:nth-child(%d) button", cell+1))
		b.untilText("#commands", "--cell "+strconv.Itoa(cell+1))
		b.click("#forward")
		equal(t, "caption and board", b.text("#board, #caption"), want.board+"|"+want.caption)
		equal(t, "whether there is a board", b.visible("#board"), want.board != "")
		equal(t, "whether the game is cut", b.visible("#cut"), cell == 2)
	}
	contains(t, "note", b.text("#cut"), "only its first 1,500 steps")
}

// quitter exits in some games, with words that only its machine should see.
const quitter = `import json, sys
for line in sys.stdin:
    message = json.loads(line)
    answer = {"id": message["id"]}
    if message["type"] == "move":
        if len(message["moves"]) % 7 == 0:
            sys.exit("/home/private")
        answer["move"] = message["moves"][0]
    print(json.dumps(answer), flush=True)
`

func TestForfeits(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not on PATH")
	}
	needBrowser(t)
	file := writeExperiment(t, "game = 'ctf'\ngames_per_cell = 12\n[grid]\nturn_limit = 1\n[agents]\nattacker = 'bot'\n[variants.bot]\ncommand = ['python3', 'bot.py']")
	dir := filepath.Dir(file)
	check(t, os.WriteFile(filepath.Join(dir, "bot.py"), []byte(quitter), 0o666))
	sweep(t, "run", file, "--out", dir)
	b, r := open(t, dir, "report.html"), readRows(t, dir, "summary.csv")[0]
	contains(t, "warning", b.text("#answer .warning"), "A bot forfeited")
	contains(t, "endings", b.text("#ends tr:last-child"), "forfeit_crash"+r.share("end_forfeit_crash"))
	contains(t, "metric", b.text("[data-metric=turns]"), fmt.Sprintf("in %v game", 12-r.number("end_forfeit_crash")))
	b.click(`#games [value="` + r["first_forfeit_crash"] + `"]`)
	b.untilText("#watch:not([aria-busy]) #games [aria-pressed=true]", "forfeit_crash")
	b.click("#to-end")
	contains(t, "steps", b.text("#log"), "attacker forfeits", "(forfeit_crash)")
	contains(t, "replay", sweep(t, "replay", dir, "--file", file, "--game", r["first_forfeit_crash"]), "/home/private")
	if strings.Contains(b.text("#player"), "/home/private") {
		t.Error("the page has the bot's standard error")
	}
}

func TestFailedReplay(t *testing.T) {
	dir := run(t, "run", "game = 'lottery'\ngames_per_cell = 1\n[grid]\nlook = ['panic', 'text']")
	equal(t, "games in the page", strings.Count(read(t, dir, "report.html"), `id="data-game-`), 1)

	var out bytes.Buffer
	equal(t, "exit status", cli.Run(t.Context(), []string{"replay", dir, "--format", "html"}, nil, &out, io.Discard, games()...), 1)
	check(t, os.WriteFile(filepath.Join(dir, "game.html"), out.Bytes(), 0o666))
	contains(t, "what the page has", open(t, dir, "game.html").text("#caption, #cut"), "turn 1|The game failed")
}
