package program

import (
	"maps"
	"os"
	"slices"
)

// This file finds what has happened to a program's files since they were read.

// Edited returns the files of any identity that have been written or removed, in order. A
// file that a program saves again as it was may be caught half written, so those count only
// if the programs are idle.
func (f *Files) Edited(idle bool) (names []string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for name, was := range f.seen {
		switch {
		case was.Hash == "" || f.isWritten(name):
		case f.resaved[name] && (!idle || f.look(name).Hash == was.Hash):
		case !f.isUnchanged(name, was, f.stat(name)):
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// isUnchanged takes a file that was written for changed, whatever it holds now, since an
// edit may have been made and undone. A sheet goes by its values, since spreadsheets save unasked.
func (f *Files) isUnchanged(name string, was, now Stamp) bool {
	if now.sameTimes(was) && !was.Recent {
		return true
	}
	if (now.Size != was.Size || now.Written != was.Written) && !f.sheets[name] {
		return false
	}
	now = f.look(name)
	if now.Hash != was.Hash {
		return false
	}
	f.seen[name] = now
	return true
}

// stat returns a file's stamp with no Hash. One that is gone has the zero Stamp.
func (f *Files) stat(name string) Stamp {
	info, err := os.Stat(resolve(f.home, name))
	if err != nil {
		return Stamp{}
	}
	return stampOf(info)
}

// look is stat with the hash of what the file holds now.
func (f *Files) look(name string) Stamp {
	now := f.stat(name)
	now.Hash = f.hash(name)
	return now
}

// A Change is what has happened to a file.
type Change int

const (
	Resaved Change = iota // it was written, and holds what it did
	Altered               // it holds something else, or is gone
	Added
)

// Changes has some files' changes, by name.
type Changes map[string]Change

// Refresh follows some trial games. It returns what has changed, and takes the files as they
// are now.
func (f *Files) Refresh() Changes {
	f.mu.Lock()
	defer f.mu.Unlock()
	changes := Changes{}
	listedNow := make(Stamps, len(f.seen))
	for _, listed := range f.folders {
		prefix, now := f.prefixOf(listed.dir), f.relist(listed)
		for inner, stamp := range now {
			name := prefix + inner
			listedNow[name] = stamp
			if _, had := listed.stamps[inner]; had || f.isWritten(name) {
				continue
			}
			changes[name] = Added
			if stamp.Size == 0 { // the program has opened it, and will write later
				f.noteWrite(name)
			}
			f.read(name, stamp, true)
		}
		listed.stamps = now
	}
	for name, was := range f.seen {
		if _, isAdded := changes[name]; isAdded || was.Hash == "" || f.isWritten(name) {
			continue
		}
		now, isListed := listedNow[name]
		if !isListed {
			now = f.stat(name)
		}
		if !f.isUnchanged(name, was, now) {
			f.read(name, now, true)
			changes[name] = changeOf(was, f.seen[name])
		}
	}
	if len(changes) > 0 {
		f.forgetIdentities()
	}
	return changes
}

func changeOf(was, now Stamp) Change {
	if was.Hash == now.Hash {
		return Resaved
	}
	return Altered
}

// Follow returns a function that says which of some files have been written since this call.
func (f *Files) Follow(names []string) func() Changes {
	f.mu.Lock()
	defer f.mu.Unlock()
	before := Stamps{}
	for _, name := range names {
		before[name] = f.look(name)
	}
	return func() Changes {
		f.mu.Lock()
		defer f.mu.Unlock()
		changes := Changes{}
		for name, was := range before {
			if now := f.look(name); now.Written != was.Written || now.Hash != was.Hash {
				changes[name] = changeOf(was, now)
			}
		}
		return changes
	}
}

// relist does not go through a folder again that was too large.
func (f *Files) relist(listed *folder) map[string]Stamp {
	if listed.stamps == nil {
		return nil
	}
	stamps, _ := list(listed.dir, listed.ignore, f.Own)
	return stamps
}

func (f *Files) forgetIdentities() {
	clear(f.commands)
	clear(f.globs)
	for _, listed := range f.folders {
		listed.hash = ""
	}
}

// ChangedFiles returns, in order, those of some [Files.Hashes] that are gone or differ now.
func ChangedFiles(base string, hashes map[string]string) (names []string) {
	var f Files
	f.start(base)
	for _, name := range slices.Sorted(maps.Keys(hashes)) {
		f.sheets[name] = isByValues(hashes[name])
		if shortHash(f.look(name).Hash) != hashes[name] {
			names = append(names, name)
		}
	}
	return names
}
