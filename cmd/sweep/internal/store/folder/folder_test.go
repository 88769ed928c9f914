package folder

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/gofrs/flock"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// texts has the text of files, by name.
type texts map[string]string

// A desk is a run folder on which a test acts out commands, one after another.
type desk struct {
	*testing.T
	dir   string
	notes string
	label string // of the next answers
}

func newDesk(t *testing.T) *desk { return &desk{T: t, dir: t.TempDir()} }

func (d *desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

// begin starts a run of the experiment with this text, which is in a file of the folder if
// one is named. The caller unlocks the folder.
func (d *desk) begin(source, file string) (*Folder, *Manifest) {
	d.Helper()
	f, err := Lock(d.dir)
	d.must(err)
	f.Notify = func(level words.Level, text string) { d.notes += level.Line(text) + "\n" }
	m := &Manifest{Experiment: smallExperiment(source)}
	d.must(f.Begin(m, filepath.Join(d.dir, file)))
	return f, m
}

// smallExperiment is the least that can be read back.
func smallExperiment(source string) *experiment.Experiment {
	return &experiment.Experiment{
		Source: source, Confidence: 0.95, GamesPerCell: 1, MaxGames: 1, OwnEnds: 1,
		Game:   sim.Info{Name: "solo", Sides: []sim.Side{{Name: "player"}}, Ends: []string{"done"}},
		Keys:   []experiment.Key{experiment.NewKey("player", 0, 0, []sim.Value{sim.TextValue("random")})},
		Agents: [][]experiment.AgentSpec{{{Policy: "random"}}},
		Cells:  []experiment.Cell{{At: experiment.Position{0}}},
	}
}

// publication returns an answer with one finding. Files whose names start with "rows" are Unique.
func publication(m *Manifest, finding string, tables texts) Publication {
	p := Publication{Manifest: m, Tables: []File{Bytes(resultName, []byte(finding))}, Answer: &answer.Answer{
		Command: "sweep run", Experiment: m.Experiment, Findings: []string{finding},
		Tables: []answer.Table{{Table: table.FromRows([]string{"games"}, nil)}},
	}}
	for name, text := range tables {
		file := Bytes(name, []byte(text))
		file.Unique = strings.HasPrefix(name, "rows")
		p.Tables = append(p.Tables, file)
	}
	return p
}

// resultName is the first table of every answer.
const resultName = "summary.json"

// try is a whole command.
func (d *desk) try(source, file, finding string, tables texts) error {
	f, m := d.begin(source, file)
	defer f.Unlock()
	p := publication(m, finding, tables)
	p.Label = d.label
	if _, err := f.Publish(p); err != nil {
		return err
	}
	return f.Prune()
}

func (d *desk) run(source, finding string, tables texts) {
	d.Helper()
	d.must(d.try(source, "", finding, tables))
}

func (d *desk) byHand(name, text string) {
	d.Helper()
	d.must(os.MkdirAll(filepath.Dir(filepath.Join(d.dir, name)), 0o777))
	d.must(os.WriteFile(filepath.Join(d.dir, name), []byte(text), 0o666))
}

// want checks every file outside the store, but for the first table.
func (d *desk) want(want texts) {
	d.Helper()
	got := texts{}
	d.must(fs.WalkDir(os.DirFS(d.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(name, "store/") || strings.HasPrefix(name, "summary.") {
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

	f, m := d.begin("B", "")
	full := File{Name: "two.csv", Write: func(io.Writer) error { return syscall.ENOSPC }}
	p := publication(m, "b", texts{"one.csv": "b1"})
	p.Tables = append(p.Tables, full)
	if _, err := f.Publish(p); !errors.Is(err, syscall.ENOSPC) {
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

func TestTheCopyOfTheExperimentStaysWhenItIsTheFileThatRuns(t *testing.T) {
	d := newDesk(t)
	d.run("A", "a", texts{"one.csv": "a"})
	d.must(d.try("A, with flags", copyName, "b", nil))
	d.want(texts{copyName: "A"})
}

func TestAFileThatSweepWroteStaysOnceItIsRun(t *testing.T) {
	d := newDesk(t)
	d.run("A", "a", texts{"tuned.toml": "B", "one.csv": "a"})
	d.must(d.try("B, with flags", "tuned.toml", "b", nil))
	d.want(texts{"tuned.toml": "B", copyName: "B, with flags"})
	d.run("A", "a", texts{"tuned.toml": "C"})
	d.want(texts{"tuned.toml": "C", "tuned.yours.toml": "B", copyName: "A"})
}

func TestRescuedRowsReplaceNothingAndAreNeverLost(t *testing.T) {
	d := newDesk(t)
	for _, text := range []string{"first", "second"} {
		f, _ := d.begin("A", "")
		file := Bytes("rows.csv", []byte(text))
		file.Unique = true
		_, err := f.Rescue(file)
		d.must(err)
		f.Unlock()
	}
	d.want(texts{"rows.csv": "first", "rows.unfinished.csv": "second", copyName: "A"})
	d.run("A", "a", texts{"rows.csv": "all"})
	d.want(texts{"rows.csv": "all", copyName: "A"})
	d.wantKept(1, texts{"rows.other.csv": "first", "rows.unfinished.other.csv": "second", "rows.csv": "all"})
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
	err := d.try("B", "", "b", texts{"one.csv": "b", "rows.csv": "b"})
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
	f, _ := d.begin("A", "")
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

func TestOnlyOnWindowsDoesErrorOneMeanNoLocks(t *testing.T) {
	err := &fs.PathError{Op: "LockFileEx", Err: syscall.Errno(1)}
	if !meansNoLocks(err, "windows") || meansNoLocks(err, "linux") || meansNoLocks(nil, "windows") {
		t.Error("ERROR_INVALID_FUNCTION should mean that there are no locks, and EPERM should not")
	}
}
