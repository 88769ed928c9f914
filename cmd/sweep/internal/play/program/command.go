package program

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
)

// folderOf returns where the command runs, given the experiment file's folder. It
// follows links, so that a path with .. names the file that the program will open.
func folderOf(c *experiment.Command, base string) string {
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

// isOnPath reports whether the first word is looked for on PATH, and so is no file
// of the command's folder.
func isOnPath(c *experiment.Command) bool { return filepath.Base(c.Words[0]) == c.Words[0] }

// Find returns the program's executable, or says how to name it.
func Find(c *experiment.Command, base string) (string, error) {
	local := resolve(folderOf(c, base), c.Words[0])
	name := local
	if isOnPath(c) {
		name = c.Words[0]
	}
	path, err := lookPath(c, base, name)
	if err == nil {
		return path, nil
	}
	_, absent := os.Stat(local)
	switch {
	case absent == nil && isOnPath(c):
		err = fmt.Errorf("%q is not on PATH; for the file of that name, put its interpreter first or write %q", name, "./"+name)
	case absent == nil:
		err = fmt.Errorf("%s is not executable; put its interpreter first, or use chmod +x", local)
	case strings.Contains(c.Words[0], " "):
		err = fmt.Errorf(`there is no program %q; commands run with no shell, so give each word alone, as in ["python3", "bot.py"]`, c.Words[0])
	case isOnPath(c):
		err = fmt.Errorf("%q is not on PATH; install it, or give its path", name)
	default:
		err = fmt.Errorf("there is no file %s; paths start from the experiment file's folder, or from dir", local)
	}
	return "", err
}

// lookPath is exec.LookPath, but on the PATH that the command itself gets.
func lookPath(c *experiment.Command, base, name string) (string, error) {
	isPath := func(variable string) bool {
		return variable == "PATH" || runtime.GOOS == "windows" && strings.EqualFold(variable, "PATH")
	}
	i := slices.IndexFunc(c.Env.Names, isPath)
	if i < 0 || !isOnPath(c) {
		return exec.LookPath(name)
	}
	for _, dir := range filepath.SplitList(c.Env.Value(c.Env.Names[i])) {
		if path, err := exec.LookPath(filepath.Join(resolve(folderOf(c, base), dir), name)); err == nil {
			return path, nil
		}
	}
	return "", exec.ErrNotFound
}

// ErrCommand marks a fault in a command itself, whatever cell it was to play.
var ErrCommand = errors.New("the command cannot run")

// A Fault is something that a program did wrong.
type Fault struct {
	Command *experiment.Command
	Cause   int // indexes [Forfeits]
	// Starting says that the program never answered hello, which is no forfeit.
	Starting bool
	// Refused says that the program answered with an error of its own.
	Refused bool
	// Certain says that games which were sent early are not the cause: the program told of this
	// fault itself, or answered an earlier message again.
	Certain bool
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
func Installed(c *experiment.Command, base string) string {
	path, err := Find(c, base)
	if err != nil || !isOnPath(c) {
		return ""
	}
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%q %d %d", path, info.Size(), info.ModTime().UnixNano())
}
