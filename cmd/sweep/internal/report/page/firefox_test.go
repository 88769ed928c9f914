//go:build full

package page_test

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
)

// A firefox is driven through Marionette, its own protocol: WebDriver's commands as
// JSON, each after its length. It has one window, which tests take in turn.
type firefox struct {
	conn   net.Conn
	in     *bufio.Reader
	sent   int
	folder string // for downloads
}

// firefoxPreferences lets Firefox pick a free port, and keeps it off the network.
const firefoxPreferences = `
user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("fission.autostart", false);
user_pref("dom.ipc.processPrelaunch.enabled", false);
user_pref("browser.download.alwaysOpenPanel", false);
user_pref("browser.download.folderList", 2);
user_pref("browser.download.dir", %q);
`

// theFirefox is started by the first test that needs it. It is nil if there is none.
var theFirefox = sync.OnceValues(func() (*firefox, error) {
	for _, name := range []string{"firefox-esr", "firefox"} {
		if path, err := exec.LookPath(name); err == nil {
			return startFirefox(path)
		}
	}
	return nil, nil
})

func startFirefox(path string) (*firefox, error) {
	profile, err := os.MkdirTemp("", "firefox")
	if err != nil {
		return nil, err
	}
	atExit = append(atExit, func() { os.RemoveAll(profile) })
	f := &firefox{folder: filepath.Join(profile, "downloads")}
	if err := os.Mkdir(f.folder, 0o777); err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(profile, "user.js"), fmt.Appendf(nil, firefoxPreferences, f.folder), 0o666); err != nil {
		return nil, err
	}
	command := exec.Command(path, "--headless", "--marionette", "--no-remote", "--profile", profile, "--window-size", "1280,1000")
	command.Env = append(os.Environ(), "HOME="+profile)
	if err := command.Start(); err != nil {
		return nil, err
	}
	atExit = append(atExit, func() {
		command.Process.Kill()
		command.Wait()
	})
	port := awaitFile(filepath.Join(profile, "MarionetteActivePort"))
	if port == "" {
		return nil, errors.New("no port was announced by Firefox")
	}
	f.conn, err = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(port))
	if err != nil {
		return nil, err
	}
	f.in = bufio.NewReader(f.conn)
	if _, err := f.receive(); err != nil { // a greeting
		return nil, err
	}
	return f, f.call("WebDriver:NewSession", object{}, nil)
}

type object = map[string]any

func (f *firefox) receive() ([]byte, error) {
	if err := f.conn.SetReadDeadline(time.Now().Add(patience)); err != nil {
		return nil, err
	}
	prefix, err := f.in.ReadString(':')
	if err != nil {
		return nil, err
	}
	length, err := strconv.Atoi(strings.TrimSuffix(prefix, ":"))
	if err != nil {
		return nil, err
	}
	message := make([]byte, length)
	_, err = io.ReadFull(f.in, message)
	return message, err
}

// call decodes the command's value into result, unless that is nil.
func (f *firefox) call(command string, parameters object, result any) error {
	f.sent++
	request, err := json.Marshal([]any{0, f.sent, command, parameters})
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(f.conn, "%d:%s", len(request), request); err != nil {
		return err
	}
	message, err := f.receive()
	if err != nil {
		return err
	}
	var failure *struct{ Message string }
	reply := struct{ Value any }{result}
	if err := json.Unmarshal(message, &[]any{new(int), new(int), &failure, &reply}); err != nil {
		return err
	}
	if failure != nil {
		return fmt.Errorf("%s: %s", command, failure.Message)
	}
	return nil
}

// openFirefox shows a page. Its test fails if a script throws once the page has loaded.
func openFirefox(t *testing.T, address string) window {
	t.Helper()
	f, err := theFirefox()
	check(t, err)
	if f == nil {
		missing(t, "Firefox")
	}
	check(t, f.navigate(address))
	check(t, f.evaluate(`addEventListener("error", (e) => (document.body.dataset.error = e.message))`, nil))
	t.Cleanup(func() {
		var thrown string
		check(t, f.evaluate(`document.body.dataset.error ?? ""`, &thrown))
		equal(t, "what the page threw", thrown, "")
	})
	return f
}

func (f *firefox) navigate(address string) error {
	if err := f.call("WebDriver:Navigate", object{"url": "about:blank"}, nil); err != nil {
		return err
	}
	return f.call("WebDriver:Navigate", object{"url": address}, nil)
}

func (f *firefox) evaluate(expression string, result any) error {
	return f.call("WebDriver:ExecuteScript", object{"script": "return " + expression, "args": []any{}}, result)
}

func (f *firefox) perform(device string, actions ...object) error {
	return f.call("WebDriver:PerformActions", object{"actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
}

func (f *firefox) mouse(action mouseAction, x, y float64) error {
	actions := []object{{"type": "pointerMove", "x": int(x), "y": int(y)}}
	if action&press != 0 {
		actions = append(actions, object{"type": "pointerDown", "button": 0})
	}
	if action&release != 0 {
		actions = append(actions, object{"type": "pointerUp", "button": 0})
	}
	return f.perform("pointer", actions...)
}

// webDriverKeys has WebDriver's codes for the keys that print nothing.
var webDriverKeys = strings.NewReplacer(
	kb.Tab, "\ue004", kb.Enter, "\ue006", kb.End, "\ue010", kb.Home, "\ue011",
	kb.ArrowLeft, "\ue012", kb.ArrowUp, "\ue013", kb.ArrowRight, "\ue014", kb.ArrowDown, "\ue015",
)

func (f *firefox) keys(keys string) error {
	var actions []object
	for _, key := range webDriverKeys.Replace(keys) {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	return f.perform("key", actions...)
}

func (f *firefox) downloads(*testing.T) string { return f.folder }
