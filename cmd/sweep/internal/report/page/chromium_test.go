//go:build full

package page_test

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// theChromium is started by the first test that needs it. It is nil if there is none.
var theChromium = sync.OnceValues(startChromium)

func startChromium() (context.Context, error) {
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
		atExit = append(atExit, stopAllocator, stop)
		return ctx, chromedp.Do(ctx)
	}
	return nil, nil
}

// needBrowser skips a test that cannot run here, unless this is CI.
func needBrowser(t *testing.T) context.Context {
	t.Helper()
	ctx, err := theChromium()
	check(t, err)
	if ctx == nil {
		missing(t, "Chromium")
	}
	return ctx
}

// A chromium is one tab.
type chromium struct{ ctx context.Context }

// openChromium shows a page. Its test fails if the page writes to the console, opens a
// dialog or asks for anything but itself.
func openChromium(t *testing.T, address string) window {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(needBrowser(t))
	ctx, cancel := context.WithTimeout(ctx, 3*patience)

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
		file, _, _ := strings.Cut(address, "#")
		equal(t, "all that the page asked for", strings.Join(slices.Compact(requests), " "), file)
	})
	check(t, chromedp.Do(ctx, chromedp.EmulateViewport(1280, 900), chromedp.Navigate(address)))
	return chromium{ctx}
}

func (c chromium) navigate(address string) error {
	return chromedp.Do(c.ctx, chromedp.Navigate("about:blank"), chromedp.Navigate(address))
}

func (c chromium) evaluate(expression string, result any) error {
	text, err := chromedp.Run(c.ctx, chromedp.Evaluate[string](expression+".then(JSON.stringify)", chromedp.EvalAwaitPromise))
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(text), result)
}

func (c chromium) mouse(action mouseAction, x, y float64) error {
	steps := []chromedp.Action[chromedp.Void]{}
	if action == hover {
		steps = append(steps, chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
	}
	if action&press != 0 {
		steps = append(steps, chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	}
	if action&release != 0 {
		steps = append(steps, chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	}
	return chromedp.Do(c.ctx, steps...)
}

func (c chromium) keys(keys string) error { return chromedp.Do(c.ctx, chromedp.KeyEvent(keys)) }

func (c chromium) downloads(t *testing.T) string {
	dir := t.TempDir()
	_, err := chromedp.CallBrowser(c.ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	check(t, err)
	return dir
}
