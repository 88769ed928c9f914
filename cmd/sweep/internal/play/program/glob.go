package program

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
//
// What it finds is part of every stored identity, and doublestar finds other files:
// it reads {a,b} and [!a] as patterns, cannot take v[1].py as it is, takes no "..",
// and goes round a loop of links.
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

// join is path.Join for a folder that may be a drive or a share on Windows.
func join(folder, name string) string { return filepath.ToSlash(filepath.Join(folder, name)) }

type search struct {
	dir    string
	found  []string
	visits int
}

// match finds what lies at parts below name. Above has the folders that a ** has
// entered on the way, so that a link back to one of them is not followed.
func (s *search) match(name string, parts []string, above []os.FileInfo) error {
	s.visits++
	if s.visits > maxVisits {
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
	if _, err := os.Lstat(resolve(s.dir, join(name, part))); err == nil && !strings.ContainsAny(part, "*?") {
		return s.match(join(name, part), rest, above)
	}
	if part == "**" {
		if isAmong(info, above) {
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
	if err != nil {
		return err
	}
	for _, entry := range entries {
		child := join(name, entry.Name())
		matches, _ := path.Match(part, entry.Name()) // CheckGlob has seen the pattern
		// A wildcard passes over what is hidden, unless it starts with a dot, and over what
		// running the experiment would itself change.
		isUnwanted := isHidden(entry.Name()) && part[0] != '.'
		if !matches || isUnwanted || isRunFolder(resolve(s.dir, child)) {
			continue
		}
		if err := s.match(child, rest, above); err != nil {
			return err
		}
	}
	return nil
}
