package program

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"sweep/cmd/sweep/internal/model/experiment"
)

// identify returns the identity of a program that names no file.
func identify(t testing.TB, f *Files, dir string, ignore ...string) Identity {
	t.Helper()
	id, err := f.Of(dir, &experiment.Command{Words: []string{"game"}, Ignore: ignore})
	must(t, err)
	return id
}

func wantNames(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

// settled returns stamps as they would be had the files been there for a while.
func settled(stamps Stamps) Stamps {
	for name, stamp := range stamps {
		stamp.Recent = false
		stamps[name] = stamp
	}
	return stamps
}

func TestAFolderIsKnownByAllButWhatIsPassedOver(t *testing.T) {
	identityWith := func(name string) Identity {
		dir := tree(t, map[string]string{"cards.csv": "1", "results/a/store/lock": "", name: "2"})
		f := &Files{
			Own:          []string{filepath.Join(dir, "out")},
			IsExperiment: func(path string) bool { return filepath.Base(path) == "question.toml" },
		}
		return identify(t, f, dir, "saves/*", "**/*.tmp", "./notes")
	}
	base := identityWith("results/a/store/lock")
	for counts, names := range map[bool][]string{
		true: {"cards.csv", "new.csv", "deep/er/x", "rules.toml", "log", "a.out", "results/mine.csv", "deep/saves/1", "deep/notes"},
		false: {
			".env", ".git/HEAD", "lib/__pycache__/a.pyc", "game.log", "slurm-12.out", "nohup.out", "cards.csv~", "#cards.csv#",
			"~$cards.xlsx", "Thumbs.db", "desktop.ini", "results/a/summary.csv", "results/b/store/run.json", "out/summary.csv",
			"question.toml", "saves/1", "saves/old/1", "a.tmp", "deep/a.tmp", "notes/a.txt",
		},
	} {
		for _, name := range names {
			if changed := identityWith(name) != base; changed != counts {
				t.Errorf("%s changes the identity: %v", name, changed)
			}
		}
	}
}

func TestAFileThatIsNamedCountsWhateverItIsCalled(t *testing.T) {
	var f Files
	dir := tree(t, map[string]string{".env": "1", "moves.log": "1", "other.log": "1"})
	_, err := f.Of(dir, &experiment.Command{Words: []string{"game", "--from=moves.log"}, Files: []string{".env"}})
	must(t, err)
	wantNames(t, "files", slices.Sorted(maps.Keys(f.Hashes())), ".env", "moves.log")
}

func TestLinksAreFollowedButNotRoundALoop(t *testing.T) {
	dir, outside := t.TempDir(), tree(t, map[string]string{"cards.csv": "1"})
	for name, target := range map[string]string{"data": outside, "one.csv": filepath.Join(outside, "cards.csv"), "loop": ".", "broken": "gone"} {
		if err := os.Symlink(target, filepath.Join(dir, name)); err != nil {
			t.Skip(err)
		}
	}
	var f Files
	before := identify(t, &f, dir)
	wantNames(t, "files", slices.Sorted(maps.Keys(f.Hashes())), "data/cards.csv", "one.csv")
	writeFile(t, outside, "cards.csv", "2")
	if identify(t, &Files{}, dir) == before {
		t.Error("an edit behind a link went unseen")
	}
}

func TestAnEditThatKeepsSizeAndTimeIsSeen(t *testing.T) {
	for _, recent := range []bool{true, false} {
		dir := tree(t, map[string]string{"cards.csv": "1"})
		var f Files
		before := identify(t, &f, dir)
		was := f.seen["cards.csv"]
		if !recent {
			if was.Touched == 0 {
				t.Skip("this system keeps no time of change")
			}
			was.Recent, was.Touched = false, was.Touched-int64(time.Hour)
			f.seen["cards.csv"] = was
		}
		earlier := f.Stamps()
		writeFile(t, dir, "cards.csv", "2")
		must(t, os.Chtimes(filepath.Join(dir, "cards.csv"), time.Time{}, time.Unix(0, was.Written)))
		wantNames(t, "edited", f.Edited(true), "cards.csv")
		if identify(t, &Files{Earlier: earlier}, dir) == before {
			t.Errorf("the next command missed the edit; the stamp was recent: %v", recent)
		}
	}
}

func TestAStampSavesReadingAFileUnlessItIsRecent(t *testing.T) {
	dir := tree(t, map[string]string{"cards.csv": "1"})
	var first Files
	identify(t, &first, dir)
	for _, recent := range []bool{true, false} {
		stamp := first.Stamps()["cards.csv"]
		stamp.Hash, stamp.Recent = "stamped", recent
		next := &Files{Earlier: Stamps{"cards.csv": stamp}}
		identify(t, next, dir)
		if wasRead := next.Hashes()["cards.csv"] != "stamped"; wasRead != recent {
			t.Errorf("recent: %v, read: %v", recent, wasRead)
		}
	}
}

func TestAFolderThatIsTooLargeIsKnownOnlyInPart(t *testing.T) {
	dir := tree(t, map[string]string{"video.bin": ""})
	must(t, os.Truncate(filepath.Join(dir, "video.bin"), MaxFolderBytes+1))
	var f Files
	if !identify(t, &f, dir).Partial || len(f.Refresh()) > 0 {
		t.Error("it was taken to be known")
	}
	if identify(t, &f, dir, "*.bin").Partial {
		t.Error("an ignored file counts towards the size")
	}
}

func TestEditedNamesWhatWasWrittenOrRemoved(t *testing.T) {
	dir := tree(t, map[string]string{"edited": "1", "removed": "1", "undone": "1", "same": "1", "a.log": "1"})
	var f Files
	identify(t, &f, dir)
	hashes := f.Hashes()
	wantNames(t, "at first", f.Edited(true))
	for _, name := range []string{"edited", "added", "a.log"} {
		writeFile(t, dir, name, "2")
	}
	must(t, os.Remove(filepath.Join(dir, "removed")))
	must(t, os.Chtimes(filepath.Join(dir, "undone"), time.Time{}, time.Now().Add(time.Minute)))
	wantNames(t, "changed", ChangedFiles(dir, hashes), "edited", "removed")
	wantNames(t, "edited", f.Edited(true), "edited", "removed", "undone")
}

func TestRefreshTakesTheFolderAsItIsNow(t *testing.T) {
	dir := tree(t, map[string]string{"edited": "1", "removed": "1", "same": "1"})
	var f Files
	identify(t, &f, dir)
	writeFile(t, dir, "edited", "2")
	writeFile(t, dir, "added", "1")
	must(t, os.Remove(filepath.Join(dir, "removed")))
	if got, want := f.Refresh(), (Changes{"added": Added, "edited": Altered, "removed": Altered}); !maps.Equal(got, want) || len(f.Refresh()) > 0 {
		t.Errorf("got %v, want %v and then nothing", got, want)
	}
	wantNames(t, "edited", f.Edited(true))
	if identify(t, &f, dir) != identify(t, &Files{}, dir) {
		t.Error("its identity is not that of a fresh look")
	}
}

func TestWhatAProgramWritesIsNoPartOfIt(t *testing.T) {
	dir := tree(t, map[string]string{"cards.csv": "1"})
	clean := identify(t, &Files{}, dir)
	writeFile(t, dir, "game-1.txt", "1")
	var f Files
	identify(t, &f, dir)
	f.TakeAsWritten(Changes{"game-1.txt": Altered, "game-2.txt": Added})
	writeFile(t, dir, "game-1.txt", "again")
	writeFile(t, dir, "game-25.txt", "1")
	wantNames(t, "edited or added", slices.AppendSeq(f.Edited(true), maps.Keys(f.Refresh())))
	wantNames(t, "writes", f.Writes(), "game-#.txt")
	if identify(t, &f, dir) != clean || identify(t, &Files{Earlier: f.Stamps()}, dir) != clean {
		t.Error("its own files count, for this command or the next")
	}

	earlier := f.Stamps()
	must(t, os.Remove(filepath.Join(dir, "game-25.txt")))
	writeFile(t, dir, "game-1.txt", "now the user's")
	must(t, os.Chtimes(filepath.Join(dir, "game-1.txt"), time.Time{}, time.Now().Add(time.Minute)))
	if identify(t, &Files{Earlier: earlier}, dir) == clean {
		t.Error("a file that somebody else has changed is still taken for the program's")
	}
}

func TestWhatAProgramReadsStaysAPartOfItThoughItWritesNearby(t *testing.T) {
	dir := tree(t, map[string]string{"cards.json": "1", "deck0.json": "1", "deck1.json": "1"})
	var f Files
	identify(t, &f, dir)
	f.TakeAsWritten(Changes{"cards.json": Resaved, "deck0.json": Altered})
	must(t, os.Chtimes(filepath.Join(dir, "cards.json"), time.Time{}, time.Now().Add(time.Minute)))
	writeFile(t, dir, "deck0.json", "22")
	wantNames(t, "after its own writing", f.Edited(true))
	writeFile(t, dir, "cards.json", "22")
	writeFile(t, dir, "deck1.json", "22")
	wantNames(t, "after edits", f.Edited(true), "cards.json", "deck1.json")
}

// BenchmarkUnchangedFolder is what a command spends to learn that 10,000 files are as they were.
func BenchmarkUnchangedFolder(b *testing.B) {
	dir := b.TempDir()
	for i := range 10_000 {
		writeFile(b, dir, fmt.Sprintf("set-%d/card-%d.txt", i/100, i), strings.Repeat("x", 1000))
	}
	var first Files
	want := identify(b, &first, dir)
	earlier := settled(first.Stamps())
	for b.Loop() {
		if identify(b, &Files{Earlier: earlier}, dir) != want {
			b.Fatal("the identity changed")
		}
	}
}
