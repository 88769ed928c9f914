package external

import (
	"maps"
	"os"
	"regexp"
	"slices"
)

// This file follows what happens to a program's files while it runs. A change is either
// the program's own writing, which its trial games show, or somebody's edit.

// Edited returns the files of any identity that have been written or removed since they
// were read, in order.
func (f *Files) Edited() (names []string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for name, was := range f.seen {
		if was.Hash != "" && !was.Loose && !f.isUnchanged(name, was) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// isUnchanged takes a file that was written for changed, whatever it holds now, since an
// edit may have been made and undone.
func (f *Files) isUnchanged(name string, was Stamp) bool {
	path := resolve(f.home, name)
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	now := stampOf(info)
	if now.Size != was.Size || now.Written != was.Written {
		return false
	}
	if now.Touched == was.Touched && !was.Recent {
		return true
	}
	now.Loose = was.Loose
	now.Hash, _ = hashFile(path, f.reader)
	if now.Hash != was.Hash {
		return false
	}
	f.seen[name] = now
	return true
}

// Refresh follows some trial games. It returns the files that have been written, added or
// removed, in order, and takes them as they are now.
func (f *Files) Refresh() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	changed := map[string]bool{}
	for name, was := range f.seen {
		if was.Hash != "" && !f.isUnchanged(name, was) {
			changed[name] = true
		}
	}
	for _, listed := range f.folders {
		now := f.relist(listed)
		for name, stamp := range f.added(listed, now) {
			changed[name] = true
			if stamp.Size == 0 { // the program has opened it, and will write later
				f.noteWrite(name)
			}
		}
		listed.stamps = now
	}
	for name := range changed {
		f.readAgain(name)
	}
	if len(changed) > 0 {
		f.forgetIdentities()
	}
	return slices.Sorted(maps.Keys(changed))
}

func (f *Files) readAgain(name string) {
	info, err := os.Stat(resolve(f.home, name))
	if err != nil || f.isWritten(name) {
		delete(f.seen, name)
		return
	}
	now := f.read(name, stampOf(info), true)
	now.Loose = now.Loose || f.seen[name].Loose
	f.seen[name] = now
}

// relist does not go through a folder again that was too large.
func (f *Files) relist(listed *folder) map[string]Stamp {
	if listed.stamps == nil {
		return nil
	}
	stamps, _ := list(listed.dir, listed.ignore, f.Own)
	return stamps
}

// added returns the files that a folder has now and had not when it was listed, by name.
func (f *Files) added(listed *folder, now map[string]Stamp) Stamps {
	added, prefix := Stamps{}, f.prefixOf(listed.dir)
	for inner, stamp := range now {
		if _, had := listed.stamps[inner]; !had && !f.isWritten(prefix+inner) {
			added[prefix+inner] = stamp
		}
	}
	return added
}

func (f *Files) forgetIdentities() {
	clear(f.commands)
	clear(f.globs)
	for _, listed := range f.folders {
		listed.hash = ""
	}
}

var digits = regexp.MustCompile(`[0-9]+`)

// shapeOf returns a name with its numbers left out, which is the same for the files that a
// program writes for each game, seed, process or day.
func shapeOf(name string) string { return digits.ReplaceAllLiteralString(name, "0") }

// AddWrites says that programs write the files with these names, and any whose names
// differ only in their numbers. Those are no part of any identity from now on.
func (f *Files) AddWrites(names []string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	names = slices.DeleteFunc(slices.Clone(names), f.isWritten)
	if len(names) == 0 {
		return
	}
	for _, name := range names {
		f.noteWrite(name)
	}
	maps.DeleteFunc(f.seen, func(name string, _ Stamp) bool { return f.isWritten(name) })
	f.forgetIdentities()
}

// Writes returns names that stand for all that [Files.AddWrites] was given, in order.
func (f *Files) Writes() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Sorted(maps.Keys(f.writes))
}

func (f *Files) noteWrite(name string) {
	if f.writes == nil {
		f.writes = map[string]bool{}
	}
	f.writes[shapeOf(name)] = true
}

func (f *Files) isWritten(name string) bool { return len(f.writes) > 0 && f.writes[shapeOf(name)] }

// Stamps returns what a later command should take for [Files.Earlier]. It looks at the
// folders again, for the files that this one has written or seen appear.
func (f *Files) Stamps() Stamps {
	f.mu.Lock()
	defer f.mu.Unlock()
	stamps := Stamps{}
	for name, stamp := range f.seen {
		if stamp.Loose {
			info, err := os.Stat(resolve(f.home, name))
			if err != nil {
				continue
			}
			// It stays loose only if this run has written it too.
			stamp.Loose = false
			if now := stampOf(info); !now.sameTimes(stamp) {
				now.Loose = true
				stamp = now
			}
		}
		stamps[name] = stamp
	}
	for _, listed := range f.folders {
		prefix := f.prefixOf(listed.dir)
		for inner, stamp := range f.relist(listed) {
			_, had := listed.stamps[inner]
			stamp.Output = f.isWritten(prefix + inner)
			stamp.Loose = !had
			if stamp.Output || stamp.Loose {
				stamps[prefix+inner] = stamp
			}
		}
	}
	return stamps
}
