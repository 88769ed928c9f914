package journal

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unique"

	"pgregory.net/rapid"

	"sweep/cmd/sweep/internal/model/tally"
	"sweep/stats"
)

// TestMain seeds the property tests; -rapid.seed=0 tries new cases.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

func block(key string, after, last int64) *Record {
	c := tally.NewCounter(tally.Shape{Sides: 2, Ends: 1, Metrics: 1})
	for game := after + 1; game <= last; game++ {
		c.Add(game, 1, 0, []int64{game})
	}
	return &Record{Header: Header{Kind: KindBlock, Key: key, Code: "code", Span: tally.Span{After: after, Last: last}}, Tally: c.Take()}
}

func open(t testing.TB, dir string) *Store {
	t.Helper()
	s, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func lines(t testing.TB, records ...*Record) (all []byte) {
	for _, r := range records {
		line, err := r.encode()
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, line...)
	}
	return all
}

func withJournal(t testing.TB, data []byte) string {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, journalName(1)), data, 0o666); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestAnyCutKeepsEveryWholeLine(t *testing.T) {
	whole := lines(t, block("k", 0, 5), block("k", 5, 10))
	for cut := range len(whole) + 1 {
		s := open(t, withJournal(t, whole[:cut]))
		// A line that lacks only its newline is whole.
		want := bytes.Count(whole[:min(cut+1, len(whole))], []byte("\n"))
		if got := len(s.Entries("k")); got != want || s.Damaged != nil {
			t.Fatalf("cut at %d: %d entries, want %d; damaged %v", cut, got, want, s.Damaged)
		}
	}
}

func TestAnyFlippedBitLosesOnlyItsLine(t *testing.T) {
	first, middle := lines(t, block("k", 0, 5)), lines(t, block("k", 5, 10))
	for i := range len(middle) - 1 {
		data := slices.Concat(first, middle, lines(t, block("k", 10, 15)))
		data[len(first)+i] ^= 1 << (i % 8)
		s := open(t, withJournal(t, data))
		if _, gaps := Cover(s.Entries("k"), Code{Name: "code"}, tally.Span{After: 0, Last: 15}, Reuse{}); !slices.Equal(gaps, []tally.Span{{After: 5, Last: 10}}) || !strings.HasSuffix(s.Damaged[0], ".jsonl:2") {
			t.Fatalf("byte %d: gaps %v, damaged %v", i, gaps, s.Damaged)
		}
	}
}

func TestForgetLastsAndDeletesNothing(t *testing.T) {
	dir := withJournal(t, lines(t, block("k", 0, 5), block("other", 0, 5)))
	s := open(t, dir)
	if err := s.Forget("k"); err != nil || s.Append(block("k", 0, 3)) != nil || s.Close() != nil {
		t.Fatal(err)
	}
	s = open(t, dir)
	if entries := s.Entries("k"); len(entries) != 1 || entries[0].Last != 3 || len(s.Entries("other")) != 1 {
		t.Errorf("entries %v", entries)
	}
	if first, _ := os.ReadFile(filepath.Join(dir, journalName(1))); bytes.Count(first, []byte("\n")) != 2 {
		t.Error("the first journal changed")
	}
}

func sealed(fields string) []byte { return []byte(checksum([]byte(fields)) + fields + "\n") }

func TestLaterFormats(t *testing.T) {
	s := open(t, withJournal(t, sealed(`"v":1,"kind":"unheard of","key":"k","after":0,"last":5}`)))
	if s.Entries("k") != nil || s.Damaged != nil {
		t.Error("an unknown kind of record should be passed over")
	}
	if _, err := Open(withJournal(t, sealed(`"v":2,"kind":"block"}`))); err == nil || !strings.Contains(err.Error(), "newer sweep") {
		t.Errorf("a later version gave %v", err)
	}
}

func TestAFullDiskIsExplained(t *testing.T) {
	s := open(t, t.TempDir())
	var err error
	if s.journal.file, err = os.OpenFile("/dev/full", os.O_WRONLY, 0); err != nil {
		t.Skip("this system has no /dev/full")
	}
	if err := s.Append(block("k", 0, 5)); err == nil || !strings.Contains(err.Error(), "no space left") || !strings.Contains(err.Error(), "what was stored is safe") {
		t.Errorf("got %v", err)
	}
}

func entry(after, last int64, code string, retry bool) Entry {
	return Entry{Span: tally.Span{After: after, Last: last}, Retry: retry, code: unique.Make(code), file: &journalFile{number: 1}}
}

func TestCoverHoldsTheMostGames(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		entries := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Entry {
			after := rapid.Int64Range(0, 20).Draw(t, "after")
			return entry(after, after+rapid.Int64Range(1, 10).Draw(t, "length"), "code", false)
		}), 0, 9).Draw(t, "entries")
		span := tally.Span{After: 2, Last: 24}
		var most int64
		for subset := range 1 << len(entries) {
			taken, games := map[int64]bool{}, int64(0)
			for i, e := range entries {
				for game := e.After + 1; subset>>i&1 == 1 && game <= e.Last; game++ {
					if games++; taken[game] || game <= span.After || game > span.Last {
						games = -1000
					}
					taken[game] = true
				}
			}
			most = max(most, games)
		}
		cover, parts := Cover(entries, Code{Name: "code"}, span, Reuse{})
		for _, e := range cover {
			most, parts = most-e.Len(), append(parts, e.Span)
		}
		slices.SortFunc(parts, func(a, b tally.Span) int { return int(a.After - b.After) })
		at := span.After
		for _, part := range parts {
			if part.After != at {
				t.Fatalf("%v does not tile the span", parts)
			}
			at = part.Last
		}
		if most != 0 || at != span.Last {
			t.Fatalf("%d games short of the best, ending at %d", most, at)
		}
	})
}

func TestCoverPrefersCurrentCodeWithNoTimeout(t *testing.T) {
	entries := []Entry{entry(0, 5, "code", false), entry(0, 5, "code", true), entry(0, 5, "old", false), entry(5, 8, "old", false), entry(8, 10, "code", true)}
	for reuse, want := range map[Reuse]string{
		{}:                         "0 code false;",
		{Stale: true}:              "0 code false;5 old false;",
		{Stale: true, Retry: true}: "0 code false;5 old false;8 code true;",
	} {
		cover, _ := Cover(entries, Code{Name: "code"}, tally.Span{After: 0, Last: 10}, reuse)
		got := ""
		for _, e := range cover {
			got += fmt.Sprintf("%d %s %v;", e.After, e.Code(), e.Retry)
		}
		if got != want {
			t.Errorf("%+v: got %s, want %s", reuse, got, want)
		}
	}
}

// FuzzJournal tries its input both as it is and with a checksum that fits, so as
// to reach what lies behind the checksum.
func FuzzJournal(f *testing.F) {
	f.Add(string(bytes.TrimSpace(lines(f, block("k", 1020, 1030))[checksumLength:])))
	f.Add(`"v":1,"kind":"pair","key":"k","after":0,"last":5,"moments":{"n":5,"sum":-3,"squares":9}}`)
	f.Add(`"v":1,"kind":"block","key":"k","after":0,"last":1,"tally":{"games":1,"winners":{"0":1},"metrics":["1 0 0 0 0 -1 0 0 /////w=="]}}`)
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, fields string) {
		if err := os.WriteFile(filepath.Join(dir, journalName(1)), slices.Concat([]byte(fields+"\n"), sealed(fields), lines(t, block("safe", 0, 5))), 0o666); err != nil {
			t.Fatal(err)
		}
		s, err := Open(dir)
		if err != nil {
			if !strings.Contains(err.Error(), "newer sweep") {
				t.Fatal(err)
			}
			return
		}
		defer s.Close()
		if len(s.Entries("safe")) == 0 {
			t.Fatal("a sound line was lost")
		}
		for _, e := range s.Entries("k") {
			Cover(s.Entries("k"), Code{Name: e.Code()}, tally.Span{After: 0, Last: 2000}, Reuse{})
			if r, err := s.Read(e); err == nil && r.Tally != nil {
				sum := block("k", 0, 5).Tally
				sum.Merge(r.Tally)
				stats.ScoreInterval(sum.Score(0), 0.95)
				for _, m := range sum.Metrics {
					m.Median()
					m.Sample(1)
				}
			}
		}
	})
}
