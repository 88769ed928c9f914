package spot

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"sweep/cmd/sweep/internal/engine"
	"sweep/cmd/sweep/internal/external"
)

// These keep a look at a folder quick, even if it is somebody's home.
const (
	maxVisits = 2000     // files and folders, nearest first
	maxHashed = 16 << 20 // bytes in all; other files are known by their size and time
)

// A stamp describes a file, well enough to tell that it has changed.
type stamp struct {
	Size int64  `json:"size"`
	Time int64  `json:"time"`
	Hash string `json:"hash,omitempty"`
}

func (s stamp) sameText(other stamp) bool {
	if s.Hash != "" && other.Hash != "" {
		return s.Hash == other.Hash
	}
	return s.Size == other.Size && s.Time == other.Time
}

// A listing has the files under a command's folder, by their paths from it.
type listing map[string]stamp

// touched returns the files that have been written, added or removed since before.
func (l listing) touched(before listing) (names []string) {
	for name, now := range l {
		if was, known := before[name]; !known || was.Time != now.Time || !was.sameText(now) {
			names = append(names, name)
		}
	}
	for name := range before {
		if _, kept := l[name]; !kept {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// edited returns the files of before that are gone, or have other contents.
func (l listing) edited(before listing) (names []string) {
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if !before[name].sameText(l[name]) {
			names = append(names, name)
		}
	}
	return names
}

// list stamps the files under a folder, less the ignored paths and those that get
// this process's own output. It passes over what it cannot read.
func list(root string, ignored []string) listing {
	skipped := identify(ignored)
	found := listing{}
	var hashed int64
	queue := []string{"."}
	for visits := 0; len(queue) > 0 && visits < maxVisits; queue = queue[1:] {
		entries, _ := os.ReadDir(filepath.Join(root, queue[0]))
		entries = entries[:min(len(entries), maxVisits-visits)]
		visits += len(entries)
		for _, entry := range entries {
			name := path.Join(queue[0], entry.Name())
			file := filepath.Join(root, name)
			info, err := os.Stat(file)
			switch {
			case err != nil, external.PassedOver(file, false), path.Ext(name) == ".log":
			case slices.ContainsFunc(skipped, func(other os.FileInfo) bool { return os.SameFile(info, other) }):
			case entry.IsDir():
				queue = append(queue, name)
			case info.Mode().IsRegular():
				s := stamp{Size: info.Size(), Time: info.ModTime().UnixNano()}
				if hashed+s.Size <= maxHashed {
					hashed += s.Size
					s.Hash = hashFile(file)
				}
				found[name] = s
			}
		}
	}
	return found
}

// identify returns those of the paths that exist, and standard output and error.
func identify(paths []string) (files []os.FileInfo) {
	for _, output := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := output.Stat(); err == nil {
			files = append(files, info)
		}
	}
	for _, name := range paths {
		if info, err := os.Stat(name); err == nil {
			files = append(files, info)
		}
	}
	return files
}

func hashFile(name string) string {
	data, err := os.ReadFile(name)
	if err != nil {
		return ""
	}
	return engine.Hash(data)
}
