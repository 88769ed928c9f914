package program

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"sweep/cmd/sweep/internal/model/experiment"
)

// An Identity stands for the code behind a command. It is the same in any folder
// and on any machine, and whatever the line endings of text files.
type Identity struct {
	Hash string
	// Partial says that the command's folder is too large to be a part of the Hash.
	Partial bool
}

// Files knows the files behind commands. It reads each once, however many commands depend
// on it, and so describes them as they were then; see [Files.Edited]. The zero Files is
// ready, and it is safe for concurrent use. Set its fields before the first call.
//
// Its methods take base, the experiment file's folder, which must always be the same.
// A file's name is its path from there, with slashes.
type Files struct {
	// Own has the paths that the run itself writes or has read as its experiment.
	Own []string
	// IsExperiment, if set, reports whether a TOML file is an experiment file.
	IsExperiment func(path string) bool
	// Earlier has stamps from another command, which save reading their files again.
	Earlier Stamps
	// Only, unless it is nil, has the names of all that a folder is taken to hold.
	Only map[string]string

	mu       sync.Mutex
	home     string // base, with links followed
	seen     Stamps
	writes   map[string]bool     // the names and shapes of outputs
	resaved  map[string]bool     // files that a program writes again as they were
	sheets   map[string]bool     // files that count by their values
	patched  map[string]bool     // what patched copies of those are called
	streams  []string            // files that get this process's output
	folders  map[string]*folder  // by path and ignored patterns
	globs    map[string][]string // by folder and pattern
	commands map[string]Identity
	reader   *bufio.Reader
}

// A folder is the files of one or more programs.
type folder struct {
	dir    string
	ignore []string
	// stamps is by path from dir. It is nil if there are too many.
	stamps map[string]Stamp
	hash   string // empty until it is needed
}

// Of returns a command's identity. It runs nothing. Its errors wrap [ErrCommand].
func (f *Files) Of(base string, c *experiment.Command) (Identity, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.start(base)
	key := fmt.Sprintf("%s %q %q %t", c.Key(), c.Files, c.Ignore, c.Reuse == experiment.ReuseFiles)
	if id, known := f.commands[key]; known {
		return id, nil
	}
	id, err := f.identify(folderOf(c, base), c)
	if err != nil {
		return id, fmt.Errorf("%w: %w", ErrCommand, err)
	}
	f.commands[key] = id
	return id, nil
}

// OfHome returns the identity of the experiment file's folder alone, less some patterns.
func (f *Files) OfHome(base string, ignore ...string) Identity {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.start(base)
	return f.identifyFolder(f.home, ignore)
}

func (f *Files) start(base string) {
	if f.seen != nil {
		return
	}
	f.home = folderOf(new(experiment.Command), base)
	f.seen, f.folders = Stamps{}, map[string]*folder{}
	f.globs, f.commands = map[string][]string{}, map[string]Identity{}
	f.resaved, f.sheets, f.patched = map[string]bool{}, map[string]bool{}, map[string]bool{}
	f.reader = bufio.NewReaderSize(nil, 64<<10)
}

func (f *Files) identify(dir string, c *experiment.Command) (Identity, error) {
	if len(c.Words) == 0 {
		return Identity{}, errors.New("it has no words")
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return Identity{}, fmt.Errorf("there is no folder %s; dir starts from the experiment file's folder", dir)
	}
	var whole Identity
	if c.Reuse != experiment.ReuseFiles {
		whole = f.identifyFolder(dir, c.Ignore) // first, since that finds the outputs
	}
	names, err := f.listedFiles(dir, c)
	if err != nil {
		return Identity{}, err
	}
	hash := sha256.New()
	fmt.Fprintf(hash, "%q\n", c.Words)
	for _, name := range names {
		file := f.nameOf(resolve(dir, name))
		if f.isWritten(file) && !slices.Contains(c.Files, name) {
			continue
		}
		if f.seen[file].Hash == "" { // a file that is named counts, whatever it is
			f.read(file, f.stat(file), false)
		}
		if f.seen[file].Hash == "" {
			return Identity{}, fmt.Errorf("%s cannot be read", resolve(dir, name))
		}
		fmt.Fprintf(hash, "%q %s\n", name, f.seen[file].Hash)
	}
	if c.Reuse != experiment.ReuseFiles {
		fmt.Fprintf(hash, "folder %s\n", whole.Hash)
	}
	return Identity{Hash: fmt.Sprintf("%x", hash.Sum(nil)), Partial: whole.Partial}, nil
}

// listedFiles returns, in order, the files that a command's words and its Files name.
func (f *Files) listedFiles(dir string, c *experiment.Command) ([]string, error) {
	names := slices.DeleteFunc(namedFiles(dir, c), func(name string) bool { return ignores(c.Ignore, name) })
	for _, pattern := range c.Files {
		key := dir + "\x00" + pattern
		if f.globs[key] == nil {
			matches, err := glob(dir, pattern)
			if err != nil {
				return nil, err
			}
			f.globs[key] = matches
		}
		names = append(names, f.globs[key]...)
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// namedFiles returns the words, and the values in words like --model=a.bin, that
// are files. A program found on PATH belongs to the machine, and is left out.
func namedFiles(dir string, c *experiment.Command) (names []string) {
	candidates := slices.Clone(c.Words[1:])
	for _, word := range c.Words[1:] {
		if _, value, ok := strings.Cut(word, "="); ok {
			candidates = append(candidates, value)
		}
	}
	if !isOnPath(c) {
		// Windows runs ./bot.exe for ./bot.
		candidates = append([]string{c.Words[0], c.Words[0] + ".exe"}, candidates...)
	}
	for _, name := range candidates {
		if info, err := os.Stat(resolve(dir, name)); err == nil && info.Mode().IsRegular() {
			names = append(names, filepath.ToSlash(filepath.Clean(name)))
		}
	}
	return names
}

func (f *Files) identifyFolder(dir string, ignore []string) Identity {
	key := fmt.Sprintf("%q %q", dir, ignore)
	if f.folders[key] == nil {
		stamps, streams := list(dir, ignore, f.Own)
		f.folders[key] = &folder{dir: dir, ignore: ignore, stamps: stamps}
		f.findOutputs(f.folders[key], streams)
	}
	listed := f.folders[key]
	if listed.stamps == nil {
		return Identity{Partial: true}
	}
	if listed.hash == "" {
		listed.hash = f.hashFolder(listed)
	}
	return Identity{Hash: listed.hash}
}

func (f *Files) hashFolder(listed *folder) string {
	hash := sha256.New()
	prefix := f.prefixOf(listed.dir)
	for _, inner := range slices.Sorted(maps.Keys(listed.stamps)) {
		name := prefix + inner
		if _, wanted := f.Only[name]; f.Only != nil && !wanted || f.isWritten(name) {
			continue
		}
		if _, known := f.seen[name]; !known {
			f.read(name, listed.stamps[inner], true)
		}
		if sum := f.seen[name].Hash; sum != "" {
			fmt.Fprintf(hash, "%q %s\n", inner, sum)
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// read completes a file's stamp, and takes the file to be so. One that cannot be read gets no
// Hash, and nor does an experiment file or a patched sheet that was merely found in a folder.
func (f *Files) read(name string, stamp Stamp, found bool) {
	path, earlier := resolve(f.home, name), f.Earlier[name]
	switch {
	case found && strings.HasSuffix(name, ".toml") && f.IsExperiment != nil && f.IsExperiment(path):
	case found && f.patched[name] && !f.sheets[name]:
	case earlier.Hash != "" && isByValues(earlier.Hash) == f.sheets[name] && earlier.sameTimes(stamp) && !earlier.Recent:
		stamp.Hash = earlier.Hash
	default:
		stamp.Hash = f.hash(name)
	}
	f.seen[name] = stamp
}

// nameOf returns the name of the file at an absolute path.
func (f *Files) nameOf(path string) string {
	if relative, err := filepath.Rel(f.home, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// prefixOf returns what the names of a folder's files start with.
func (f *Files) prefixOf(dir string) string {
	if dir == f.home {
		return ""
	}
	return f.nameOf(dir) + "/"
}

// Hashes returns a short hash of each file that is part of an identity, by name.
func (f *Files) Hashes() map[string]string {
	f.mu.Lock()
	defer f.mu.Unlock()
	hashes := make(map[string]string, len(f.seen))
	for name, stamp := range f.seen {
		if stamp.Hash != "" && !f.isWritten(name) {
			hashes[name] = shortHash(stamp.Hash)
		}
	}
	return hashes
}

func shortHash(hash string) string { return hash[:min(len(hash), 16)] }
