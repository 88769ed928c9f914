package program

import (
	"maps"
	"regexp"
	"slices"
	"time"
)

// This file knows which files are outputs: the programs' own, and those that get sweep's
// standard output and error. They are no part of any identity.

var digits = regexp.MustCompile(`[0-9]+`)

// shapeOf returns a name with # for its numbers, which is the same for the files that a
// program writes for each game, seed or process.
func shapeOf(name string) string { return digits.ReplaceAllLiteralString(name, "#") }

func (f *Files) isWritten(name string) bool {
	return len(f.writes) > 0 && (f.writes[name] || f.writes[shapeOf(name)])
}

// noteWrite takes a name or a shape.
func (f *Files) noteWrite(name string) {
	if f.writes == nil {
		f.writes = map[string]bool{}
	}
	f.writes[name] = true
}

// TakeAsWritten says that the programs made some changes themselves. Where several of the
// files have one shape, all of that shape are theirs. A lone file that was only saved again
// may well be read too, so it stays a part of them.
func (f *Files) TakeAsWritten(changes Changes) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.takeAsWritten(changes)
	f.forgetIdentities()
}

func (f *Files) takeAsWritten(changes Changes) {
	alike := map[string]int{}
	for name := range changes {
		alike[shapeOf(name)]++
	}
	for name, change := range changes {
		switch {
		case alike[shapeOf(name)] > 1:
			f.noteWrite(shapeOf(name))
		case change != Resaved:
			f.noteWrite(name)
		default:
			f.resaved[name] = true
		}
	}
}

// Writes returns the names and shapes of the outputs, in order.
func (f *Files) Writes() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Sorted(maps.Keys(f.writes))
}

// AddWrites takes in the [Files.Writes] of another process.
func (f *Files) AddWrites(writes []string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, name := range writes {
		if !f.writes[name] {
			f.noteWrite(name)
			f.forgetIdentities()
		}
	}
}

// findOutputs takes in those of a folder that has just been listed: the files that get this
// process's streams, and those that an earlier command knew and nobody has changed since.
func (f *Files) findOutputs(listed *folder, streams []string) {
	prefix := f.prefixOf(listed.dir)
	for _, inner := range streams {
		f.noteWrite(shapeOf(prefix + inner)) // the shape covers the other shards' too
		f.streams = append(f.streams, prefix+inner)
	}
	known := Changes{}
	for inner, stamp := range listed.stamps {
		if until := f.Earlier[prefix+inner].OutputUntil; until != 0 && max(stamp.Written, stamp.Touched) <= until {
			known[prefix+inner] = Altered
		}
	}
	f.takeAsWritten(known)
}

// closingTime is how long sweep may go on printing after it has saved its stamps.
const closingTime = 5 * time.Second

// Stamps returns what a later command should take for [Files.Earlier].
func (f *Files) Stamps() Stamps {
	f.mu.Lock()
	defer f.mu.Unlock()
	stamps := maps.Clone(f.seen)
	if len(f.writes) == 0 { // which spares listing the folders again
		return stamps
	}
	for _, listed := range f.folders {
		prefix := f.prefixOf(listed.dir)
		for inner, stamp := range f.relist(listed) {
			if f.isWritten(prefix + inner) {
				stamps[prefix+inner] = Stamp{OutputUntil: max(stamp.Written, stamp.Touched)}
			}
		}
	}
	for _, name := range f.streams {
		stamps[name] = Stamp{OutputUntil: time.Now().Add(closingTime).UnixNano()}
	}
	return stamps
}
