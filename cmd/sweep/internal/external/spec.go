// Package external runs bots and games that are programs of their own.
package external

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"sweep/sim"
)

// A Command is a program that an experiment file names. It runs with no shell.
type Command struct {
	Words []string `json:"words"`
	// Dir is where it runs, relative to the experiment file's folder.
	Dir string `json:"dir,omitempty"`
	// Files has globs, relative to Dir, of what else its results depend on.
	Files []string `json:"files,omitempty"`
	// Ignore has globs, relative to Dir, of the files there that are no part of it.
	Ignore []string `json:"ignore,omitempty"`
	Reuse  Reuse    `json:"reuse,omitempty"`
	// Timeout limits one answer of a bot, or one whole game less its bots' time.
	Timeout time.Duration `json:"timeout"`
	// StartTimeout limits the wait for the answer to hello. Zero means
	// [DefaultStartTimeout].
	StartTimeout time.Duration `json:"start_timeout,omitempty"`
	Env          Env           `json:"environment,omitzero"`
	// Once says that it is run for each game, with placeholders in its Words.
	Once bool `json:"once,omitempty"`
	// Unrepeatable says that it has randomness of its own.
	Unrepeatable bool `json:"unrepeatable,omitempty"`
}

// A Reuse is the user's word on what a command reads, and so on when the games of a
// finished run may serve again.
type Reuse string

const (
	ReuseNever  Reuse = ""       // it may read anything
	ReuseFolder Reuse = "folder" // it reads only its folder and its Files
	ReuseFiles  Reuse = "files"  // it reads only the files that its words name, and its Files
)

// DefaultStartTimeout leaves room for a virtual machine or heavy imports.
const DefaultStartTimeout = 20 * time.Second

// String returns the words, for a message.
func (c *Command) String() string { return fmt.Sprintf("`%.200s`", strings.Join(c.Words, " ")) }

// Key is equal for commands that start the same program in the same way.
func (c *Command) Key() string { return c.key(c.Env.Digest) }

// SecretKey is [Command.Key] with the values of the Env, so only a hash of it may be kept.
// Stored blocks are named by that hash, so its spelling must not change.
func (c *Command) SecretKey() string { return c.key(fmt.Sprintf("%q", c.Env.variables())) }

func (c *Command) key(env string) string {
	key := fmt.Sprintf("%q in %q", c.Words, c.Dir)
	if c.Env.Names != nil {
		key += " with " + env
	}
	if c.Once {
		key += " once"
	}
	return key
}

// folder returns where the command runs, given the experiment file's folder. It
// follows links, so that a path with .. names the file that the program will open.
func (c *Command) folder(base string) string {
	dir, _ := os.Getwd()
	for _, step := range []string{".", base, c.Dir} {
		dir = resolve(dir, step)
		if target, err := filepath.EvalSymlinks(dir); err == nil {
			dir = target
		}
	}
	return dir
}

func resolve(dir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}

// onPath reports whether the first word is looked for on PATH, and so is no file
// of the command's folder.
func (c *Command) onPath() bool { return filepath.Base(c.Words[0]) == c.Words[0] }

// Find returns the program's executable, or says how to name it.
func (c *Command) Find(base string) (string, error) {
	local := resolve(c.folder(base), c.Words[0])
	name := local
	if c.onPath() {
		name = c.Words[0]
	}
	path, err := c.lookPath(base, name)
	if err == nil {
		return path, nil
	}
	_, absent := os.Stat(local)
	switch {
	case absent == nil && c.onPath():
		err = fmt.Errorf("%q is not on PATH; for the file of that name, put its interpreter first or write %q", name, "./"+name)
	case absent == nil:
		err = fmt.Errorf("%s is not executable; put its interpreter first, or use chmod +x", local)
	case strings.Contains(c.Words[0], " "):
		err = fmt.Errorf(`there is no program %q; commands run with no shell, so give each word alone, as in ["python3", "bot.py"]`, c.Words[0])
	case c.onPath():
		err = fmt.Errorf("%q is not on PATH; install it, or give its path", name)
	default:
		err = fmt.Errorf("there is no file %s; paths start from the experiment file's folder, or from dir", local)
	}
	return "", err
}

// lookPath is exec.LookPath, but on the PATH that the command itself gets.
func (c *Command) lookPath(base, name string) (string, error) {
	isPath := func(variable string) bool {
		return variable == "PATH" || runtime.GOOS == "windows" && strings.EqualFold(variable, "PATH")
	}
	i := slices.IndexFunc(c.Env.Names, isPath)
	if i < 0 || !c.onPath() {
		return exec.LookPath(name)
	}
	for _, dir := range filepath.SplitList(c.Env.values[c.Env.Names[i]]) {
		if path, err := exec.LookPath(filepath.Join(resolve(c.folder(base), dir), name)); err == nil {
			return path, nil
		}
	}
	return "", exec.ErrNotFound
}

// A Game is a game in another language.
type Game struct {
	Command Command  `json:"command"`
	Info    sim.Info `json:"info"`
	// Values has what some of the grid's values stand for.
	Values map[string]json.RawMessage `json:"values,omitempty"`
	// Ranked says that a league is played, which wants the order of finish. Otherwise
	// the "places" of a result that has winners may mean anything, and is not read.
	Ranked bool `json:"ranked,omitempty"`
}

// Named returns what a grid value stands for, if it is one of the game's Values.
// A nil Game has none.
func (g *Game) Named(value sim.Value) (json.RawMessage, bool) {
	if g == nil || value.Kind() != sim.KindText {
		return nil, false
	}
	named, ok := g.Values[value.String()]
	if !ok {
		return nil, false
	}
	// A stored run or a message may have spelled it with other spaces or escapes.
	return encode(named), true
}

// Spell returns settings as programs are sent them.
func (g *Game) Spell(settings sim.Values) json.RawMessage {
	spelled := map[string]json.RawMessage{}
	for key, value := range settings {
		named, ok := g.Named(value)
		if !ok {
			named = encode(value)
		}
		spelled[key] = named
	}
	return encode(spelled)
}

// Forfeits names the ways in which a bot loses by failing. Where bots play,
// these follow the game's own ends.
var Forfeits = []string{"forfeit_crash", "forfeit_timeout", "forfeit_malformed", "forfeit_illegal"}

// These index [Forfeits].
const (
	Crash = iota
	Timeout
	Malformed
	Illegal
)

// ErrCommand marks a fault in a command itself, whatever cell it was to play.
var ErrCommand = errors.New("the command cannot run")

// MayPass reports whether a forfeit's cause can lie in the machine, such as its
// load or a missing library, and so be gone with no change to the bot.
func MayPass(cause int) bool { return cause == Timeout || cause == Crash }

// A Fault is something that a program did wrong.
type Fault struct {
	Command *Command
	Cause   int // indexes [Forfeits]
	// Starting says that the program never answered hello, which is no forfeit.
	Starting bool
	// Refused says that the program answered with an error of its own.
	Refused bool
	// Ran is the command with its placeholders filled in, if it has any.
	Ran string
	// What follows the program's name in a sentence, and says what to fix.
	What string
	// Stderr is the end of what the process wrote to standard error.
	Stderr string
}

func (f *Fault) Error() string {
	text := f.Command.String() + " " + f.What
	if f.Ran != "" {
		text = fmt.Sprintf("`%.300s` %s", f.Ran, f.What)
	}
	if f.Starting {
		text = f.Command.String() + " cannot start: " + f.What
	}
	if f.Stderr != "" {
		text += "\nIts standard error ends:\n    " + strings.ReplaceAll(f.Stderr, "\n", "\n    ")
	}
	return text
}

// Is matches [ErrCommand] if the program did not start.
func (f *Fault) Is(target error) bool { return f.Starting && target == ErrCommand }

// Installed describes the executable that PATH gives for the command on this machine. It is
// empty if there is none, or if the command names its executable by a path.
func (c *Command) Installed(base string) string {
	path, err := c.Find(base)
	if err != nil || !c.onPath() {
		return ""
	}
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%q %d %d", path, info.Size(), info.ModTime().UnixNano())
}
