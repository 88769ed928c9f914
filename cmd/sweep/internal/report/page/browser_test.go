package page_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// browser is started by the first test that needs it. It is nil without Chromium.
var (
	browser     = sync.OnceValues(startBrowser)
	stopBrowser = func() {}
)

func TestMain(m *testing.M) {
	defer func() { stopBrowser() }()
	m.Run()
}

func startBrowser() (context.Context, error) {
	// The headless shell is Chromium without its windows, and takes half the time.
	for _, name := range []string{"chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"} {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
		for _, flag := range []string{"disable-background-networking", "disable-component-update", "disable-sync", "disable-quic", "no-first-run"} {
			options = append(options, chromedp.Flag(flag, true))
		}
		allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, stop := chromedp.NewContext(allocator)
		stopBrowser = func() { stop(); stopAllocator() }
		return ctx, chromedp.Do(ctx)
	}
	return nil, nil
}

// needBrowser skips a test that cannot run here, unless this is CI.
func needBrowser(t *testing.T) context.Context {
	t.Helper()
	ctx, err := browser()
	check(t, err)
	if ctx == nil && os.Getenv("CI") == "true" {
		t.Fatal("Chromium is not on PATH")
	} else if ctx == nil {
		t.Skip("Chromium is not on PATH")
	}
	return ctx
}

// A tab has a page open. Its test fails if the page writes to the console, opens
// a dialog or asks for anything but itself.
type tab struct {
	*testing.T
	ctx context.Context
}

func open(t *testing.T, path ...string) *tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(needBrowser(t))
	ctx, cancel := context.WithTimeout(ctx, 3*time.Minute) // only so that a failure cannot hang
	b := &tab{t, ctx}
	file, fragment, _ := strings.Cut(filepath.Join(path...), ".html#")
	address := (&url.URL{Scheme: "file", Path: strings.TrimSuffix(file, ".html") + ".html"}).String()

	var complaints sync.WaitGroup
	messages := chromedp.Console(ctx)
	complaints.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			t.Errorf("on the console: %s", message)
		}
	})
	var mu sync.Mutex
	var requests []string
	check(t, chromedp.Listen(ctx, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch e := event.(type) {
		case *network.EventRequestWillBeSent:
			if !strings.HasPrefix(e.Request.URL, "data:") {
				requests = append(requests, e.Request.URL)
			}
		case *page.EventJavascriptDialogOpening:
			requests = append(requests, "a dialog: "+e.Message)
			cancel()
		}
	}))
	t.Cleanup(func() {
		closeTab()
		cancel()
		complaints.Wait()
		mu.Lock()
		defer mu.Unlock()
		equal(t, "all that the page asked for", strings.Join(requests, " "), address)
	})
	b.do(chromedp.EmulateViewport(1280, 900), chromedp.Navigate(strings.TrimSuffix(address+"#"+fragment, "#")))
	b.until(`!document.body.hasAttribute("aria-busy")`)
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	check(b, chromedp.Do(b.ctx, steps...))
}

// evaluate runs a script, in which each %s is one of the arguments as a string.
func evaluate[T any](b *tab, script string, args ...string) T {
	b.Helper()
	quoted := make([]any, len(args))
	for i, arg := range args {
		quoted[i], _ = json.Marshal(arg)
	}
	result, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](fmt.Sprintf(script, quoted...), chromedp.EvalAwaitPromise))
	check(b, err)
	return result
}

func (b *tab) until(condition string, args ...string) {
	b.Helper()
	for deadline := time.Now().Add(time.Minute); !evaluate[bool](b, "Boolean("+condition+")", args...); time.Sleep(10 * time.Millisecond) {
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
		[box.x + box.width / 2, box.y + box.height / 2];
	}`, selector)
	return at[0], at[1]
}

func (b *tab) click(selector string) {
	b.Helper()
	b.do(chromedp.MouseClickXY(b.centre(selector)))
}

// press focuses an element, unless selector is empty, and types.
func (b *tab) press(selector, keys string) {
	b.Helper()
	if selector != "" {
		evaluate[bool](b, `document.querySelector(%s).focus(), true`, selector)
	}
	b.do(chromedp.KeyEvent(keys))
}

// pick chooses the option with this text.
func (b *tab) pick(selector, option string) {
	b.Helper()
	evaluate[bool](b, `{
		const select = document.querySelector(%s);
		[...select.options].find((o) => o.textContent === %s).selected = true;
		select.dispatchEvent(new Event("change"));
	}`, selector, option)
}

// enter gives an input a whole value, as pasting does.
func (b *tab) enter(selector, value string) {
	b.Helper()
	evaluate[bool](b, `Object.assign(document.querySelector(%s), {value: %s}).dispatchEvent(new Event("input"))`, selector, value)
}

// listed returns the numbers of the cells in the table.
func (b *tab) listed() string {
	b.Helper()
	return b.text("#table tbody td:first-child")
}

// download returns the file that the page offers.
func (b *tab) download() string {
	b.Helper()
	dir := b.TempDir()
	_, err := chromedp.CallBrowser(b.ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	check(b, err)
	b.click("#download")
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if data, _ := os.ReadFile(filepath.Join(dir, "summary.csv")); len(data) > 0 {
			return string(data)
		}
	}
	b.Fatal("nothing was downloaded")
	return ""
}
