package program

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// The most that a program's folder may hold and still be known. A larger one plays, but
// none of its games is ever reused.
const (
	MaxFolderFiles = 50_000
	MaxFolderBytes = 2 << 30
)

// clutter has patterns for the names of files that no program is taken to read: logs,
// and what editors, spreadsheets and file managers leave behind. Each has at most one *.
var clutter = []string{"*.log", "slurm-*.out", "nohup.out", "*~", "#*#", "~$*", "Thumbs.db", "desktop.ini"}

func isClutter(name string) bool {
	return slices.ContainsFunc(clutter, func(pattern string) bool {
		start, end, isWild := strings.Cut(pattern, "*") // several times as fast as path.Match
		rest, starts := strings.CutPrefix(name, start)
		return name == pattern || isWild && starts && strings.HasSuffix(rest, end)
	})
}

// isHidden reports whether a file or folder is hidden, or a cache.
func isHidden(name string) bool { return name[0] == '.' || name == "__pycache__" }

// isRunFolder goes by the files that a run folder has from its start.
func isRunFolder(dir string) bool {
	return slices.ContainsFunc([]string{"lock", "run.json"}, func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, "store", name))
		return err == nil
	})
}

// A lister finds the files that make up a program's folder.
type lister struct {
	root    string
	ignore  []string
	own     []os.FileInfo
	streams []os.FileInfo // standard output and error
	piped   bool          // whether either goes to another program

	found map[string]Stamp // by path from root, with slashes; they have no Hash
	bytes int64
	// outputs has the files that get this process's streams.
	outputs []string
}

var errTooLarge = errors.New("the folder is too large")

// list stamps the files under root. It leaves out those that match an ignored pattern, the
// paths in own, and the files that get this process's output. It follows links, and passes
// over what it cannot read, as the program must. It finds nil in a folder that is too large.
func list(root string, ignore, own []string) (found map[string]Stamp, outputs []string) {
	l := &lister{root: root, ignore: ignore, found: map[string]Stamp{}}
	for _, output := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := output.Stat(); err == nil {
			l.streams = append(l.streams, info)
			l.piped = l.piped || info.Mode()&os.ModeNamedPipe != 0
		}
	}
	for _, name := range own {
		if info, err := os.Stat(name); err == nil {
			l.own = append(l.own, info)
		}
	}
	info, err := os.Stat(root)
	if err == nil && l.enter(".", []os.FileInfo{info}) != nil {
		return nil, nil
	}
	return l.found, l.outputs
}

// enter lists a folder. Above has it and those around it, so that a link back to one of
// them is not followed.
func (l *lister) enter(dir string, above []os.FileInfo) error {
	entries, _ := os.ReadDir(filepath.Join(l.root, dir))
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if isHidden(entry.Name()) || ignores(l.ignore, name) {
			continue
		}
		file := filepath.Join(l.root, name)
		info, err := os.Stat(file)
		if err != nil || isAmong(info, l.own) {
			continue
		}
		switch {
		case isAmong(info, l.streams) || l.piped && isTeed(info):
			l.outputs = append(l.outputs, name)
		case info.IsDir() && !isAmong(info, above) && !isRunFolder(file):
			if err := l.enter(name, append(slices.Clip(above), info)); err != nil {
				return err
			}
		case info.Mode().IsRegular() && !isClutter(entry.Name()):
			l.found[name] = stampOf(info)
			l.bytes += info.Size()
		}
		if len(l.found) > MaxFolderFiles || l.bytes > MaxFolderBytes {
			return errTooLarge
		}
	}
	return nil
}

// isTeed reports whether a file looks like one that tee has just made for sweep's output.
func isTeed(file os.FileInfo) bool {
	isText := slices.Contains([]string{".txt", ".out", ".md", ".csv", ".json"}, filepath.Ext(file.Name()))
	return isText && file.Size() == 0 && stampOf(file).Recent
}

func isAmong(file os.FileInfo, files []os.FileInfo) bool {
	return slices.ContainsFunc(files, func(other os.FileInfo) bool { return os.SameFile(file, other) })
}

func ignores(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return matchParts(strings.Split(path.Clean(filepath.ToSlash(pattern)), "/"), strings.Split(name, "/"))
	})
}

// matchParts reports whether a path, or a folder that holds it, matches a pattern in which
// ** stands for any depth.
func matchParts(pattern, name []string) bool {
	if len(pattern) == 0 || len(name) == 0 {
		return len(pattern) == 0
	}
	if pattern[0] == "**" {
		return matchParts(pattern[1:], name) || matchParts(pattern, name[1:])
	}
	matches, _ := path.Match(pattern[0], name[0]) // CheckGlob has seen the pattern
	return (matches || pattern[0] == name[0]) && matchParts(pattern[1:], name[1:])
}
