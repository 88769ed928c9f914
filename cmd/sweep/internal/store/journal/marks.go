package journal

import (
	"cmp"
	"slices"

	"sweep/cmd/sweep/internal/model/tally"
)

// This file has the records that hold no games, and say which games count. They are
// called marks. Each takes effect in this Store at once, and is written with the next
// record or by [Store.Flush], so a command that only reads may make them too.

// A Code names the code that is to play some games, and says which of the games that
// are stored under that name still count.
type Code struct {
	Name string
	// identity is the code's own, under which it may have games too if Name is an alias.
	identity string
	// Retired has the journals in which the name stands for code that played otherwise.
	// Aside has those whose games nobody has vouched for. Both are spans of journal numbers.
	Retired, Aside []tally.Span
}

// Names reports whether an entry is stored as this code's, whether or not it still counts.
func (c Code) Names(e Entry) bool {
	return e.Code() == c.Name || e.Code() == cmp.Or(c.identity, c.Name)
}

// Played reports whether this code played an entry's games, as far as is known.
func (c Code) Played(e Entry) bool { return c.Names(e) && (e.Own || c.counts(e.Journal())) }

func (c Code) counts(journal int) bool { return !inAny(c.Retired, journal) && !inAny(c.Aside, journal) }

func inAny(journals []tally.Span, journal int) bool {
	return slices.ContainsFunc(journals, func(s tally.Span) bool { return s.Has(int64(journal)) })
}

// marks is what a store's marks add up to.
type marks struct {
	names   map[string]string       // by code: what its games are stored under, if not itself
	retired map[string][]tally.Span // by name
	aside   map[string][]tally.Span // by name
	// finished is the number of the last journal whose command played all that it needed.
	finished int
	// retirements counts the spans in retired and aside.
	retirements int
	// unwritten has the lines of the marks that wait for the next write.
	unwritten []byte
}

// Code returns what the store knows of the code with this identity.
func (s *Store) Code(identity string) Code {
	s.mu.Lock()
	defer s.mu.Unlock()
	name := s.nameOf(identity)
	return Code{Name: name, identity: identity, Retired: s.marks.retired[name], Aside: s.marks.aside[name]}
}

func (s *Store) nameOf(identity string) string { return cmp.Or(s.marks.names[identity], identity) }

// Alias says that the games of a code are stored under another name, from now on too.
func (s *Store) Alias(identity, name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.nameOf(identity) != name {
		s.mark(Header{Kind: kindAlias, Key: identity, Code: name})
	}
}

// Retire makes a code's games in some journals stale, for good. Those that this Store
// appends serve its own command all the same.
func (s *Store) Retire(identity string, journals tally.Span) {
	s.mu.Lock()
	defer s.mu.Unlock()
	name := s.nameOf(identity)
	if !slices.Contains(s.marks.retired[name], journals) {
		s.mark(Header{Kind: kindRetire, Key: name, Span: journals})
	}
}

// SetAside keeps a code's games in the journals up to last from being reused. That holds
// for later commands only once this one has called [Store.Finish], so that a run which is
// stopped at once, to be vouched for, has lost nothing. It reports whether there were any.
func (s *Store) SetAside(identity string, last int) bool {
	if !slices.ContainsFunc(s.Journals(identity), func(journal int) bool { return journal <= last }) {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mark(Header{Kind: kindAside, Key: s.nameOf(identity), Span: tally.Span{Last: int64(last)}})
	return true
}

// Journals returns the earlier journals that have games of a code which still count,
// oldest first.
func (s *Store) Journals(identity string) (journals []int) {
	code := s.Code(identity)
	for _, file := range s.files {
		if (file.codes[code.Name] || file.codes[identity]) && code.counts(file.number) {
			journals = append(journals, file.number)
		}
	}
	return journals
}

// Finish says that this command has played all that it needed. No game that is stored
// by now belongs to a stopped run any more.
func (s *Store) Finish() {
	s.mu.Lock()
	defer s.mu.Unlock()
	hasNews := s.journal.written() > 0 || len(s.marks.unwritten) > 0 || s.own.number-1 > s.marks.finished
	if hasNews {
		s.mark(Header{Kind: kindFinished})
	}
}

// Finished returns the number of the last journal whose command finished, or 0.
func (s *Store) Finished() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.marks.finished
}

// Retirements counts the times that games were retired or set aside. What a study has
// decided from stored games holds only while this stays the same.
func (s *Store) Retirements() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.marks.retirements
}

// ViewAs sets aside what the command of a journal did, although that never finished. It
// is for a reader who wants the games that the command had.
func (s *Store) ViewAs(journal int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, file := range s.files {
		if file.number == journal {
			s.confirmAside(file)
		}
	}
}

// mark makes a mark of this Store's own. The caller holds the mutex.
func (s *Store) mark(h Header) {
	s.apply(h, s.own)
	s.confirmAside(s.own)
	line, _ := (&Record{Header: h}).encode() // a header has only text and whole numbers
	s.marks.unwritten = append(s.marks.unwritten, line...)
}

// apply takes in one of a journal's marks.
func (s *Store) apply(h Header, file *journalFile) {
	switch h.Kind {
	case kindAlias:
		s.marks.names[h.Key] = h.Code
	case kindRetire:
		s.marks.retirements++
		s.marks.retired[h.Key] = append(s.marks.retired[h.Key], h.Span)
	case kindAside:
		file.aside = append(file.aside, h)
	case kindFinished:
		s.marks.finished = file.number
		s.confirmAside(file)
	case kindFresh:
		delete(s.index, h.Key)
		s.forgot[h.Key]++
	}
}

func (s *Store) confirmAside(file *journalFile) {
	for _, h := range file.aside {
		s.marks.aside[h.Key] = append(s.marks.aside[h.Key], h.Span)
	}
	s.marks.retirements += len(file.aside)
	file.aside = nil
}

// Forget retires a key's records, for this run and all later ones. They stay in
// their journals.
func (s *Store) Forget(key string) error {
	entries, err := s.Lookup(key, tally.Span{})
	if err != nil || len(entries) == 0 {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mark(Header{Kind: kindFresh, Key: key})
	return nil
}

// Generation counts the times that a key's records were forgotten. A record that
// derives from several keys has theirs in its own, and so is retired with any.
func (s *Store) Generation(key string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.forgot[key]
}

// Checkpoint calls check while nothing can be appended, and then marks the journal as
// checked up to there. Once a journal has one such mark, later commands pass over the
// records that follow its last, as they do a torn line. So if the first comes before any
// game, no game that a kill leaves behind was played after a change that check would see.
func (s *Store) Checkpoint(check func()) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if s.checked > 0 && s.checked == s.journal.written() {
		return nil
	}
	check()
	s.mu.Lock()
	s.mark(Header{Kind: kindChecked})
	s.mu.Unlock()
	err := s.write(nil)
	s.checked = s.journal.written()
	return err
}
