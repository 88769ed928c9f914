// Package kit has the programs that turn a designer's class Game, in Python or JavaScript,
// into an external game that sweep's search can step. docs/games/kits.md gives their protocol, and
// package program speaks it.
//
// A kit is never written to a file. The interpreter is started on a line of code, which takes
// the kit's text out of the first message.
package kit

import (
	_ "embed"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"sweep/cmd/sweep/internal/model/experiment"
)

// A Kit serves the rules of one language.
type Kit struct {
	// Name is stored with a command.
	Name string
	// Text is part of the identity of every game that it plays, so any edit, even to a comment,
	// makes those that users have stored stale.
	Text string
	// Checks is the text that tests the rules for `sweep check`. It has no part in any game.
	Checks string
	// Interpreter is the command, unless the experiment gives another.
	Interpreter string
	// Env has variables for the interpreter, which the experiment's own override.
	Env []string

	endings []string // of a file of rules
	options []string // that make the interpreter run the kit
	hash    func() string
}

// Own is the name for a kit that the experiment's command brings with it.
const Own = "own"

var (
	//go:embed kit.py
	python string
	//go:embed kit.mjs
	javaScript string
	//go:embed check.py
	pythonChecks string
	//go:embed check.mjs
	javaScriptChecks string
)

const (
	startPython = `import json,sys;h=json.loads(sys.stdin.readline());exec(compile(h['kit'],'<kit>','exec'));serve(h)`

	startJavaScript = `let t='',b=Buffer.alloc(65536);` +
		`while(!t.endsWith('\n'))t+=b.toString('latin1',0,fs.readSync(0,b)||process.exit());` +
		`let h=JSON.parse(t);import('data:text/javascript,'+encodeURIComponent(h.kit)).then(k=>k.serve(h))`
)

var kits = []*Kit{
	{
		Name: "python", Text: python, Checks: pythonChecks, Interpreter: PythonCommand(), endings: []string{".py"},
		// The first fixes the order of a set of strings, which would otherwise differ in each process.
		Env:     []string{"PYTHONHASHSEED=0", "PYTHONDONTWRITEBYTECODE=1", "PYTHONIOENCODING=utf-8"},
		options: []string{"-c", startPython},
	},
	{
		Name: "javascript", Text: javaScript, Checks: javaScriptChecks, Interpreter: "node", endings: []string{".js", ".mjs", ".cjs"},
		options: []string{"-e", startJavaScript, "--"},
	},
}

func init() {
	for _, k := range kits {
		k.hash = sync.OnceValue(func() string { return experiment.Hash([]byte(strings.ReplaceAll(k.Text, "\r\n", "\n"))) })
	}
}

// PythonCommand returns the name that Python's installer gives it on this system.
func PythonCommand() string {
	if runtime.GOOS == "windows" {
		return "python"
	}
	return "python3"
}

// ForFile returns the kit for a file of rules, or nil.
func ForFile(name string) *Kit {
	return find(func(k *Kit) bool { return slices.Contains(k.endings, strings.ToLower(filepath.Ext(name))) })
}

// Named returns the kit with a name, or nil.
func Named(name string) *Kit { return find(func(k *Kit) bool { return k.Name == name }) }

func find(matches func(*Kit) bool) *Kit {
	if i := slices.IndexFunc(kits, matches); i >= 0 {
		return kits[i]
	}
	return nil
}

// Words takes an interpreter's words and then a file of rules, and returns what is run.
func (k *Kit) Words(words []string) []string {
	return slices.Insert(slices.Clone(words), len(words)-1, k.options...)
}
