package journal

import (
	"encoding/json"
	"testing"

	"sweep/cmd/sweep/internal/model/tally"
)

func openForTest(t *testing.T, dir string) *Store {
	t.Helper()
	s, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func appendBlock(t *testing.T, s *Store, span tally.Span) {
	t.Helper()
	record := &Record{Header: Header{Kind: KindBlock, Key: "k", Code: "code", Span: span, Retry: true}, Tally: &tally.Tally{Games: span.Len()}}
	if err := s.Append(record); err != nil {
		t.Fatal(err)
	}
}

func gapsIn(t *testing.T, s *Store, span tally.Span) []tally.Span {
	t.Helper()
	entries, err := s.Lookup("k", span)
	if err != nil {
		t.Fatal(err)
	}
	_, gaps := Cover(entries, Code{Name: "code"}, span, Reuse{})
	return gaps
}

func TestAStoreIndexesItsOwnWritesOnlyWhenTheyAreAskedFor(t *testing.T) {
	dir := t.TempDir()
	s := openForTest(t, dir)
	appendBlock(t, s, tally.Span{After: 0, Last: 10})
	if gapsIn(t, s, tally.Span{After: 10, Last: 20}); len(s.index) != 0 {
		t.Error("asking for later games indexed the earlier ones")
	}
	appendBlock(t, s, tally.Span{After: 10, Last: 20})
	if gaps := gapsIn(t, s, tally.Span{After: 0, Last: 20}); gaps != nil {
		t.Errorf("its own blocks leave the gaps %v", gaps)
	}
	if gaps := gapsIn(t, openForTest(t, dir), tally.Span{After: 0, Last: 20}); len(gaps) != 1 {
		t.Errorf("the next command should play flagged blocks again, but has the gaps %v", gaps)
	}
}

func TestForgetRetiresWhatWasJustWrittenAndNothingLater(t *testing.T) {
	s := openForTest(t, t.TempDir())
	appendBlock(t, s, tally.Span{After: 0, Last: 10})
	if err := s.Forget("k"); err != nil {
		t.Fatal(err)
	}
	appendBlock(t, s, tally.Span{After: 10, Last: 20})
	if gaps := gapsIn(t, s, tally.Span{After: 0, Last: 20}); len(gaps) != 1 || gaps[0] != (tally.Span{After: 0, Last: 10}) || s.Generation("k") != 1 {
		t.Errorf("gaps %v in generation %d", gaps, s.Generation("k"))
	}
}

func TestTheLatestNoteIsRead(t *testing.T) {
	dir := t.TempDir()
	s := openForTest(t, dir)
	const latest = `{"a":1,"tally":2}` // a field by this name must not pass for a block's
	for _, note := range []string{"1", latest, latest} {
		if err := s.Put("n", json.RawMessage(note)); err != nil {
			t.Fatal(err)
		}
	}
	for _, reader := range []*Store{s, openForTest(t, dir)} {
		var got json.RawMessage
		if _, err := reader.Get("n", &got); string(got) != latest || err != nil || len(reader.Entries("n")) != 2 {
			t.Errorf("got %s, %v, from %d lines", got, err, len(reader.Entries("n")))
		}
	}
}
