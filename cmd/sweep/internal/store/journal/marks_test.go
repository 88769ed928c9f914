package journal

import (
	"slices"
	"testing"

	"sweep/cmd/sweep/internal/model/tally"
)

// command opens a store, acts on it and closes it, as one command does.
func command(t *testing.T, dir string, act func(*Store)) {
	t.Helper()
	s := open(t, dir)
	act(s)
	must(t, s.Flush())
	must(t, s.Close())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantReused checks the last game of each block that a code may reuse.
func wantReused(t *testing.T, s *Store, identity string, want ...int64) {
	t.Helper()
	all := tally.Span{After: 0, Last: 100}
	entries, err := s.Lookup("k", all)
	must(t, err)
	cover, _ := Cover(entries, s.Code(identity), all, Reuse{})
	var got []int64
	for _, e := range cover {
		got = append(got, e.Last)
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s reuses the blocks that end at %v, want %v", identity, got, want)
	}
}

func TestAnAliasJoinsTheGamesOfTwoNames(t *testing.T) {
	dir := withJournal(t, lines(t, block("k", 0, 5)))
	renamed := func(after, last int64) *Record {
		r := block("k", after, last)
		r.Code = "new"
		return r
	}
	command(t, dir, func(s *Store) { must(t, s.Append(renamed(5, 10))) })
	command(t, dir, func(s *Store) {
		wantReused(t, s, "new", 10)
		s.Alias("new", "code")
		must(t, s.Append(renamed(10, 15)))
		wantReused(t, s, "new", 5, 10, 15)
	})
	s := open(t, dir)
	wantReused(t, s, "new", 5, 10, 15)
	wantReused(t, s, "other")
	s.Retire("new", tally.Span{After: 0, Last: 1})
	if got := s.Journals("new"); !slices.Equal(got, []int{2, 3}) {
		t.Errorf("the journals that count are %v", got)
	}
}

func TestRetiredGamesServeOnlyTheCommandThatPlayedThem(t *testing.T) {
	dir := withJournal(t, lines(t, block("k", 0, 5)))
	command(t, dir, func(s *Store) {
		must(t, s.Append(block("k", 5, 10)))
		s.Retire("code", tally.Span{After: 1, Last: 2})
		s.Retire("code", tally.Span{After: 1, Last: 2})
		wantReused(t, s, "code", 5, 10)
	})
	s := open(t, dir)
	wantReused(t, s, "code", 5)
	if s.Retirements() != 1 || Stale(s.Entries("k"), s.Code("code"), tally.Span{Last: 20}) != 5 {
		t.Errorf("%d retirements of %v", s.Retirements(), s.Entries("k"))
	}
}

func TestGamesStayAsideOnlyIfTheCommandFinishes(t *testing.T) {
	for finishes, want := range map[bool][]int64{false: {5, 10}, true: {10}} {
		dir := withJournal(t, lines(t, block("k", 0, 5)))
		command(t, dir, func(s *Store) {
			if s.SetAside("other", 1) || s.SetAside("code", 0) || !s.SetAside("code", 1) {
				t.Error("only the games of code in journal 1 are there to set aside")
			}
			must(t, s.Append(block("k", 5, 10)))
			wantReused(t, s, "code", 10)
			if finishes {
				s.Finish()
			}
		})
		s := open(t, dir)
		wantReused(t, s, "code", want...)
		if (s.Finished() == 2) != finishes {
			t.Errorf("journal %d is the last that finished", s.Finished())
		}
		s.ViewAs(2)
		wantReused(t, s, "code", 10)
	}
}

func TestACommandWithNothingNewAddsNoJournal(t *testing.T) {
	dir := withJournal(t, lines(t, block("k", 0, 5)))
	for range 3 {
		command(t, dir, (*Store).Finish)
	}
	open(t, dir).Retire("code", tally.Span{After: 0, Last: 1}) // a reader's mark, which it never writes
	if numbers, _ := journalNumbers(dir); !slices.Equal(numbers, []int{1, 2}) {
		t.Errorf("the journals are %v", numbers)
	}
}

func TestGamesAfterTheLastCheckpointAreDropped(t *testing.T) {
	dir, checks := t.TempDir(), 0
	command(t, dir, func(s *Store) {
		for _, last := range []int64{5, 10, 15} {
			must(t, s.Checkpoint(func() { checks++ }))
			must(t, s.Checkpoint(func() { t.Error("it checked again, with no new games") }))
			must(t, s.Append(block("k", last-5, last)))
		}
		wantReused(t, s, "code", 5, 10, 15)
	})
	wantReused(t, open(t, dir), "code", 5, 10)
	if checks != 3 {
		t.Errorf("%d checks", checks)
	}
}

func TestCoverPrefersTheNewerOfEquals(t *testing.T) {
	halves, whole := []*Record{block("k", 0, 5), block("k", 5, 10)}, []*Record{block("k", 0, 10)}
	for _, c := range []struct {
		older, newer []*Record
		want         []int64
	}{
		{halves, whole, []int64{10}},
		{whole, halves, []int64{5, 10}},
		{whole, halves[:1], []int64{10}},
	} {
		dir := withJournal(t, lines(t, c.older...))
		command(t, dir, func(s *Store) { must(t, s.Append(c.newer...)) })
		wantReused(t, open(t, dir), "code", c.want...)
	}
}
