//go:build full

package page_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// patience is only so that a failure cannot hang.
const patience = time.Minute

// atExit stops the browsers that were started, from its end.
var atExit []func()

func TestMain(m *testing.M) {
	m.Run()
	for _, stop := range slices.Backward(atExit) {
		stop()
	}
}

// missing skips a test that cannot run here, unless this is CI.
func missing(t *testing.T, program string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal(program + " is not on PATH")
	}
	t.Skip(program + " is not on PATH")
}

// A window is what the tests need of a browser.
type window interface {
	navigate(address string) error
	// evaluate takes an expression that gives a promise.
	evaluate(expression string, result any) error
	mouse(action mouseAction, x, y float64) error
	keys(keys string) error
	// downloads returns the folder that they go to.
	downloads(*testing.T) string
}

type mouseAction int

const hover, press, release mouseAction = 0, 1, 2

// A browser opens a window on an address.
type browser func(t *testing.T, address string) window

// browsers are those in which the main tests run. The others run in Chromium.
var browsers = map[string]browser{"chromium": openChromium, "firefox": openFirefox}

// A tab has a page open.
type tab struct {
	*testing.T
	window window
}

func open(t *testing.T, path ...string) *tab {
	t.Helper()
	return openIn(t, openChromium, path...)
}

func openIn(t *testing.T, in browser, path ...string) *tab {
	t.Helper()
	file, fragment, _ := strings.Cut(filepath.Join(path...), ".html#")
	address := url.URL{Scheme: "file", Path: strings.TrimSuffix(file, ".html") + ".html", Fragment: fragment}
	b := &tab{t, in(t, address.String())}
	b.untilReady()
	return b
}

// load opens an address afresh, as a new tab or a reload does.
func (b *tab) load(address string) {
	b.Helper()
	check(b, b.window.navigate(address))
	b.untilReady()
}

func (b *tab) untilReady() {
	b.Helper()
	b.until(`!document.body.hasAttribute("aria-busy")`)
	equal(b, "the script's failure", b.text("main > .warning"), "")
}

// evaluate runs an expression, or a block that returns, in which each %s is one of the
// arguments as a string.
func evaluate[T any](b *tab, script string, args ...string) T {
	b.Helper()
	quoted := make([]any, len(args))
	for i, arg := range args {
		quoted[i], _ = json.Marshal(arg)
	}
	var result T
	check(b, b.window.evaluate("(async () => "+fmt.Sprintf(script, quoted...)+")()", &result))
	return result
}

func (b *tab) until(condition string, args ...string) {
	b.Helper()
	for deadline := time.Now().Add(patience); !evaluate[bool](b, "Boolean((() => "+condition+")())", args...); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.Fatalf("gave up waiting for %s with %q", condition, args)
		}
	}
}

// untilText waits for what is unpacked on demand.
func (b *tab) untilText(selector, part string) {
	b.Helper()
	b.until(`document.querySelector(%s)?.textContent.includes(%s)`, selector, part)
}

func (b *tab) texts(selector string) []string {
	b.Helper()
	return evaluate[[]string](b, `[...document.querySelectorAll(%s)].map((e) => e.textContent)`, selector)
}

func (b *tab) text(selector string) string {
	b.Helper()
	return strings.Join(b.texts(selector), "|")
}

func (b *tab) attributes(selector, name string) []string {
	b.Helper()
	return evaluate[[]string](b, `[...document.querySelectorAll(%s)].map((e) => e.getAttribute(%s))`, selector, name)
}

func (b *tab) visible(selector string) bool {
	b.Helper()
	return evaluate[bool](b, `document.querySelector(%s).checkVisibility()`, selector)
}

// centre scrolls to an element, and returns where it is.
func (b *tab) centre(selector string) (x, y float64) {
	b.Helper()
	at := evaluate[[2]float64](b, `{
		const e = document.querySelector(%s);
		e.scrollIntoView({block: "center", inline: "center"});
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	}`, selector)
	return at[0], at[1]
}

func (b *tab) click(selector string) {
	b.Helper()
	b.mouse(press|release, selector)
}

func (b *tab) mouse(action mouseAction, selector string) {
	b.Helper()
	x, y := b.centre(selector)
	check(b, b.window.mouse(action, x, y))
}

// press focuses an element, unless selector is empty, and types.
func (b *tab) press(selector, keys string) {
	b.Helper()
	if selector != "" {
		evaluate[bool](b, `(document.querySelector(%s).focus(), true)`, selector)
	}
	check(b, b.window.keys(keys))
}

// pick chooses the option with this text.
func (b *tab) pick(selector, option string) {
	b.Helper()
	evaluate[bool](b, `{
		const select = document.querySelector(%s);
		[...select.options].find((o) => o.textContent === %s).selected = true;
		return select.dispatchEvent(new Event("change"));
	}`, selector, option)
}

// enter gives an input a whole value, as pasting does.
func (b *tab) enter(selector, value string) {
	b.Helper()
	evaluate[bool](b, `Object.assign(document.querySelector(%s), {value: %s}).dispatchEvent(new Event("input", {bubbles: true}))`, selector, value)
}

// listed returns the numbers of the cells in the table.
func (b *tab) listed() string {
	b.Helper()
	return b.text("#table tbody td:first-child")
}

// download returns the file that a button gives, less the byte-order mark that it must have.
func (b *tab) download(button, name string) string {
	b.Helper()
	content, marked := strings.CutPrefix(b.downloadExactly(button, name), "\uFEFF")
	equal(b, "whether "+name+" has a byte-order mark", marked, true)
	return content
}

func (b *tab) downloadExactly(button, name string) string {
	b.Helper()
	file := filepath.Join(b.window.downloads(b.T), name)
	b.click(button)
	content := awaitFile(file)
	check(b, os.Remove(file))
	return content
}

// awaitFile returns a file's content once it has some, or else nothing.
func awaitFile(path string) string {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if data, _ := os.ReadFile(path); len(data) > 0 {
			return string(data)
		}
	}
	return ""
}

// A row is a line of a CSV file, by column.
type row map[string]string

func readRows(t testing.TB, path ...string) []row {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(read(t, path...))).ReadAll()
	check(t, err)
	return rowsOf(records)
}

func rowsOf(records [][]string) (rows []row) {
	for _, record := range records[1:] {
		r := row{}
		for i, name := range records[0] {
			r[name] = record[i]
		}
		rows = append(rows, r)
	}
	return rows
}

func (r row) number(column string) float64 {
	x, err := strconv.ParseFloat(r[column], 64)
	if err != nil {
		panic(fmt.Sprintf("column %s: %v", column, err))
	}
	return x
}

// run plays an experiment with one of run, balance and compare, and returns its folder.
func run(t testing.TB, command, source string) string {
	t.Helper()
	dir := t.TempDir()
	sweep(t, command, writeExperiment(t, source), "--out", dir)
	return dir
}
