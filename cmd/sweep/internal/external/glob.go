package external

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const maxVisits = 100_000 // files and folders looked at for one glob

// CheckGlob reports whether a pattern of [Command.Files] is well formed.
func CheckGlob(pattern string) error {
	for part := range strings.SplitSeq(filepath.ToSlash(pattern), "/") {
		if _, err := path.Match(part, ""); err != nil || pattern == "" {
			return fmt.Errorf(`%.200q is not a valid glob; write it like "*.py", "lib" or "src/**/*.java"`, pattern)
		}
	}
	return nil
}

// glob returns the files that match a pattern, named from dir with slashes. A **
// stands for any depth of folders, and a folder for every file below it.
func glob(dir, pattern string) ([]string, error) {
	volume := filepath.VolumeName(pattern)
	rest, root := filepath.ToSlash(pattern[len(volume):]), "."
	if filepath.IsAbs(pattern) {
		root = filepath.ToSlash(volume) + "/"
	}
	s := search{dir: dir}
	if err := s.match(root, strings.Split(rest, "/"), nil); err != nil {
		return nil, fmt.Errorf("files has %.200q: %w", pattern, err)
	}
	if len(s.found) == 0 {
		return nil, fmt.Errorf("files has %.200q, which matches no file in %s; add the file, or correct or remove the pattern", pattern, dir)
	}
	return s.found, nil
}

type search struct {
	dir    string
	found  []string
	visits int
}

// match finds what lies at parts below name. Above has the folders that a ** has
// entered on the way, so that a link back to one of them is not followed.
func (s *search) match(name string, parts []string, above []os.FileInfo) error {
	if s.visits++; s.visits > maxVisits {
		return fmt.Errorf("it covers more than %d files and folders; narrow it", maxVisits)
	}
	info, err := os.Stat(resolve(s.dir, name))
	switch {
	case err != nil:
		return nil
	case !info.IsDir():
		if info.Mode().IsRegular() && !slices.ContainsFunc(parts, func(part string) bool { return part != "**" }) {
			s.found = append(s.found, name)
		}
		return nil
	case len(parts) == 0:
		parts = []string{"**"}
	}
	part, rest := parts[0], parts[1:]
	// A name that exists is taken as it is, even if it has brackets.
	if _, err := os.Lstat(resolve(s.dir, path.Join(name, part))); err == nil && !strings.ContainsAny(part, "*?") {
		return s.match(path.Join(name, part), rest, above)
	}
	if part == "**" {
		if slices.ContainsFunc(above, func(other os.FileInfo) bool { return os.SameFile(info, other) }) {
			return nil
		}
		if len(rest) > 0 {
			if err := s.match(name, rest, above); err != nil {
				return err
			}
		}
		part, rest, above = "*", parts, append(slices.Clip(above), info)
	}
	entries, err := os.ReadDir(resolve(s.dir, name))
	for i := 0; err == nil && i < len(entries); i++ {
		child := path.Join(name, entries[i].Name())
		if ok, _ := path.Match(part, entries[i].Name()); ok && !s.skips(part, child) {
			err = s.match(child, rest, above)
		}
	}
	return err
}

// skips reports whether a wildcard passes over a name: one that is hidden, or
// that running the experiment would itself change.
func (s *search) skips(part, name string) bool {
	if base := path.Base(name); base[0] == '.' && part[0] != '.' || base == "__pycache__" {
		return true
	}
	_, err := os.Stat(resolve(s.dir, path.Join(name, "store", "run.json")))
	return err == nil
}
