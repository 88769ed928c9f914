package folder

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"sweep/cmd/sweep/internal/experiment"
)

// texts has the text of files, by name.
type texts map[string]string

// A desk is a run folder on which a test acts out commands, one after another.
type desk struct {
	*testing.T
	dir   string
	notes string
}

func newDesk(t *testing.T) *desk { return &desk{T: t, dir: t.TempDir()} }

func (d *desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

// begin starts a run of the experiment with this text. The caller unlocks the folder.
func (d *desk) begin(source string) (*Folder, *Manifest) {
	d.Helper()
	f, err := Lock(d.dir)
	d.must(err)
	f.Note = func(format string, args ...any) { d.notes += fmt.Sprintf(format, args...) + "\n" }
	m := &Manifest{Experiment: &experiment.Experiment{Source: source}}
	d.must(f.Begin(m, "", false))
	return f, m
}

// try is a whole command. Files whose names start with "rows" are Unique.
func (d *desk) try(source string, e Edition, tables texts) error {
	f, m := d.begin(source)
	defer f.Unlock()
	var files []File
	for name, text := range tables {
		file := Bytes(name, []byte(text))
		file.Unique = strings.HasPrefix(name, "rows")
		files = append(files, file)
	}
	e.Manifest = m
	if err := f.Publish(e, files); err != nil {
		return err
	}
	return f.Prune()
}

func (d *desk) run(source, results string, tables texts) {
	d.Helper()
	d.must(d.try(source, Edition{Results: results}, tables))
}

func (d *desk) byHand(name, text string) {
	d.Helper()
	d.must(os.MkdirAll(filepath.Dir(filepath.Join(d.dir, name)), 0o777))
	d.must(os.WriteFile(filepath.Join(d.dir, name), []byte(text), 0o666))
}

// want checks every file outside the store.
func (d *desk) want(want texts) {
	d.Helper()
	got := texts{}
	d.must(fs.WalkDir(os.DirFS(d.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(name, "store/") {
			return err
		}
		data, err := os.ReadFile(filepath.Join(d.dir, name))
		got[name] = string(data)
		return err
	}))
	if !maps.Equal(got, want) {
		d.Fatalf("got  %v\nwant %v", got, want)
	}
}

func TestFilesStayUntilAllTheirReplacementsAreWritten(t *testing.T) {
	d := newDesk(t)
	d.run("A", "a", texts{"one.csv": "a1", "two.csv": "a2", "plots/a.svg": "a3"})
	before := texts{"one.csv": "a1", "two.csv": "a2", "plots/a.svg": "a3", copyName: "A"}

	f, m := d.begin("B")
	full := File{Name: "two.csv", Write: func(io.Writer) error { return syscall.ENOSPC }}
	if err := f.Publish(Edition{Manifest: m, Results: "b"}, []File{Bytes("one.csv", []byte("b1")), full}); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("got %v, want a full disk", err)
	}
	f.Unlock()
	d.want(before)

	d.run("B", "b", texts{"one.csv": "b1"})
	d.want(texts{"one.csv": "b1", copyName: "B"})
	if _, err := os.Stat(filepath.Join(d.dir, "plots")); err == nil || d.notes != "" {
		t.Errorf("plots/ is left (%v), or there were notes: %s", err == nil, d.notes)
	}
}

func TestNoFileOfTheUsersIsOverwrittenOrRemoved(t *testing.T) {
	d := newDesk(t)
	d.run("A", "a", texts{"edited.csv": "a", "dropped.csv": "a"})
	for _, name := range []string{"edited.csv", "dropped.csv", "wanted.csv", "wanted.yours.csv", "folder.csv/inner", "notes.txt", copyName} {
		d.byHand(name, "my "+name)
	}
	want := texts{
		"edited.csv": "b", "wanted.csv": "b", "folder.csv": "b", copyName: "B",
		"edited.yours.csv": "my edited.csv", "dropped.yours.csv": "my dropped.csv", "experiment.yours.toml": "my experiment.toml",
		"wanted.yours.csv": "my wanted.yours.csv", "wanted.yours-2.csv": "my wanted.csv",
		"folder.yours.csv/inner": "my folder.csv/inner", "notes.txt": "my notes.txt",
	}
	for range 2 {
		d.run("B", "b", texts{"edited.csv": "b", "wanted.csv": "b", "folder.csv": "b"})
		d.want(want)
	}
	if strings.Count(d.notes, "\n") != 5 || !strings.Contains(d.notes, "wanted.csv was not written by sweep, or has been edited since, so it is kept as wanted.yours-2.csv") {
		t.Errorf("the notes are:\n%s", d.notes)
	}
}

func TestALostLedgerLosesNoFile(t *testing.T) {
	d := newDesk(t)
	d.run("A", "a", texts{"same.csv": "a", "other.csv": "a"})
	d.byHand(ledgerName, "{")
	d.run("A", "b", texts{"same.csv": "a", "other.csv": "b"})
	d.want(texts{"same.csv": "a", "other.csv": "b", "other.yours.csv": "a", copyName: "A"})
}

func TestALedgerOfFormat1IsBelievedOnlyWithinTheFolder(t *testing.T) {
	d := newDesk(t)
	outside := filepath.Join(t.TempDir(), "mine.csv")
	d.must(os.WriteFile(outside, nil, 0o666))
	relative, err := filepath.Rel(d.dir, outside)
	d.must(err)
	d.byHand(lockName, "")
	d.byHand(ledgerName, fmt.Sprintf(`{"manifest":"m","results":"a","files":["one.csv","two.csv",%q],"games":"a"}`, relative))
	for _, name := range []string{"one.csv", "two.csv", "games.csv"} {
		d.byHand(name, "old")
	}
	d.run("B", "a", texts{"one.csv": "b"})
	d.want(texts{"one.csv": "b", "games.csv": "old", copyName: "B"})
	_, err = os.Stat(outside)
	d.must(err)
}

func TestEditsToTheFilesOfFormat1AreKept(t *testing.T) {
	d := newDesk(t)
	d.byHand(lockName, "")
	d.byHand(ledgerName, `{"manifest":"m","results":"a","files":["plain.csv","edited.csv","dropped.csv","copied.csv"],"games":"a"}`)
	ran := time.Now().Add(-24 * time.Hour)
	d.must(os.Chtimes(filepath.Join(d.dir, ledgerName), ran, ran))
	d.byHand("plain.csv", "old")
	d.must(os.Chtimes(filepath.Join(d.dir, "plain.csv"), ran, ran.Add(5*time.Second)))
	for _, name := range []string{"edited.csv", "dropped.csv", "games.csv"} {
		d.byHand(name, "mine")
	}
	d.byHand("copied.csv", "b")
	d.run("B", "b", texts{"plain.csv": "b", "edited.csv": "b", "copied.csv": "b"})
	d.want(texts{
		"plain.csv": "b", "edited.csv": "b", "copied.csv": "b", copyName: "B",
		"edited.yours.csv": "mine", "dropped.yours.csv": "mine", "games.yours.csv": "mine",
	})
}

func TestTheCopyOfTheExperimentStaysWhenItIsTheFileThatRuns(t *testing.T) {
	d := newDesk(t)
	d.run("A", "a", texts{"one.csv": "a"})
	f, err := Lock(d.dir)
	d.must(err)
	m := &Manifest{Experiment: &experiment.Experiment{Source: "A, with flags"}}
	d.must(f.Begin(m, filepath.Join(d.dir, copyName), false))
	d.must(f.Publish(Edition{Manifest: m, Results: "b", Unfinished: true}, nil))
	d.must(f.Prune())
	f.Unlock()
	d.want(texts{copyName: "A", "previous/one.csv": "a"})
}

func TestAFileThatSweepWroteStaysOnceItIsRun(t *testing.T) {
	d := newDesk(t)
	d.run("A", "a", texts{"tuned.toml": "B", "one.csv": "a"})
	f, err := Lock(d.dir)
	d.must(err)
	m := &Manifest{Experiment: &experiment.Experiment{Source: "B, with flags"}}
	d.must(f.Begin(m, filepath.Join(d.dir, "tuned.toml"), false))
	d.must(f.Publish(Edition{Manifest: m, Results: "b"}, nil))
	d.must(f.Prune())
	f.Unlock()
	d.want(texts{"tuned.toml": "B", copyName: "B, with flags"})
	d.run("A", "a", texts{"tuned.toml": "C"})
	d.want(texts{"tuned.toml": "C", "tuned.yours.toml": "B", copyName: "A"})
}

func TestAUniqueFileLastsAsLongAsItsResults(t *testing.T) {
	d := newDesk(t)
	d.run("A", "a", texts{"rows.csv": "a", "one.csv": "a"})
	d.run("A, with a title", "a", nil)
	d.want(texts{"rows.csv": "a", copyName: "A, with a title"})
	d.run("B", "b", nil)
	d.want(texts{copyName: "B"})
}

func TestRescuedRowsReplaceNothingAndStayUntilARunFinishes(t *testing.T) {
	d := newDesk(t)
	for _, text := range []string{"first", "second"} {
		f, _ := d.begin("A")
		file := Bytes("rows.csv", []byte(text))
		file.Unique = true
		_, err := f.Rescue(file)
		d.must(err)
		f.Unlock()
	}
	d.must(d.try("A", Edition{Results: "part", Unfinished: true}, nil))
	d.want(texts{"rows.csv": "first", "rows.unfinished.csv": "second", copyName: "A"})
	d.run("A", "a", texts{"rows.csv": "all"})
	d.want(texts{"rows.csv": "all", copyName: "A"})
}

func TestFinishedFilesOutlastUnfinishedOnes(t *testing.T) {
	d := newDesk(t)
	d.run("A", "a", texts{"one.csv": "a", "plots/a.svg": "a", "rows.csv": "a"})
	for _, part := range []string{"some", "more"} {
		d.must(d.try("B", Edition{Results: part, Unfinished: true}, texts{"one.csv": part}))
		d.want(texts{
			"one.csv": part, copyName: "B",
			"previous/one.csv": "a", "previous/plots/a.svg": "a", "previous/rows.csv": "a", "previous/experiment.toml": "A",
		})
	}
	d.run("B", "b", texts{"one.csv": "b"})
	d.want(texts{"one.csv": "b", copyName: "B"})
}

func TestAFileThatIsHeldOpenCostsNoOther(t *testing.T) {
	d := newDesk(t)
	d.run("A", "a", texts{"one.csv": "a", "rows.csv": "a"})
	rename = func(from, to string) error {
		if filepath.Base(to) == "rows.csv" { // as Windows does for a spreadsheet
			return &os.LinkError{Op: "rename", Old: from, New: to, Err: syscall.EACCES}
		}
		return os.Rename(from, to)
	}
	err := d.try("B", Edition{Results: "b"}, texts{"one.csv": "b", "rows.csv": "b"})
	rename = os.Rename
	if err == nil || !strings.Contains(err.Error(), "so the new one is rows.new.csv; close any program that has it open") {
		t.Errorf("got %v", err)
	}
	d.want(texts{"one.csv": "b", "rows.csv": "a", "rows.new.csv": "b", copyName: "B"})
	d.run("B", "b", texts{"one.csv": "b", "rows.csv": "b"})
	d.want(texts{"one.csv": "b", "rows.csv": "b", copyName: "B"})
}

func TestOneCommandAtATimeWhereTheDiskHasLocks(t *testing.T) {
	d := newDesk(t)
	f, _ := d.begin("A")
	if _, err := Lock(d.dir); f.Unguarded || err == nil || !strings.Contains(err.Error(), "another sweep is using") {
		t.Errorf("got %v", err)
	}
	f.Unlock()

	defer func() { tryLock = (*flock.Flock).TryLock }()
	for errno, usable := range map[syscall.Errno]bool{syscall.ENOSYS: true, syscall.ENOLCK: true, syscall.EOPNOTSUPP: true, syscall.EIO: false} {
		tryLock = func(*flock.Flock) (bool, error) { return false, errno }
		f, err := Lock(d.dir)
		if (err == nil) != usable || usable && !f.Unguarded {
			t.Errorf("%v: got %v", errno, err)
		}
	}
}
