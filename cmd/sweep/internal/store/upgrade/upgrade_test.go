package upgrade

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/cmd/sweep/internal/store/journal"
)

const fixtures = "../../../testdata/release2"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// copyOf copies the run folder of a fixture.
func copyOf(t *testing.T, name string) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(filepath.Join(fixtures, name, "out"))))
	return dir
}

// openWithoutStudy opens a folder as if today's study could not answer its run.
func openWithoutStudy(t *testing.T, dir string) (*Folder, *First) {
	t.Helper()
	o, err := Open(dir, Program{Keys: parse.Keys, HasEnv: parse.HasEnv, HideEnv: parse.HideEnv})
	must(t, err)
	first, err := o.Answer(func(*folder.Manifest, *journal.Store) (*answer.Answer, error) { return nil, nil })
	must(t, err)
	return o, first
}

func migrate(t *testing.T, o *Folder, first *First) {
	t.Helper()
	f, err := folder.Lock(o.dir)
	must(t, err)
	defer f.Unlock()
	must(t, o.Migrate(f, first))
}

// contents returns the text of each file in a folder, unzipped.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	texts := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		if unzipped, notZipped := gzip.NewReader(bytes.NewReader(data)); notZipped == nil {
			data, err = io.ReadAll(unzipped)
		}
		texts[name] = string(data)
		return err
	}))
	return texts
}

// wantRows checks that an answer's rows have the cells, games and wins of a summary.csv.
func wantRows(t *testing.T, a *answer.Answer, summary string) {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(summary)).ReadAll()
	must(t, err)
	if a.Cells == nil {
		t.Fatal("it has no rows")
	}
	var got, want []string
	for _, record := range records[1:] {
		want = append(want, fmt.Sprint(record[0], " ", record[slices.Index(records[0], "games")], " ", record[slices.Index(records[0], "wins")]))
	}
	for _, row := range a.Cells.Rows {
		got = append(got, fmt.Sprint(row.Cell.Number, row.Games, row.Wins))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got the cells, games and wins %q, want %q", got, want)
	}
}

func TestTheOldTablesAndTheirRowsBecomeTheFirstAnswer(t *testing.T) {
	for _, name := range strings.Fields("run per-game balance compare best audit tune rate explain retired page overtaken import") {
		t.Run(name, func(t *testing.T) {
			dir := copyOf(t, name)
			before := contents(t, dir)
			o, first := openWithoutStudy(t, dir)
			if !maps.Equal(contents(t, dir), before) {
				t.Error("reading changed the folder")
			}
			migrate(t, o, first)
			history := folder.ReadHistory(dir)
			m, err := folder.ReadHead(dir)
			if err != nil || len(history) != 1 || (m.Answer == 1) == (name == "overtaken") {
				t.Fatalf("the history is %v, and the manifest %+v (%v)", history, m, err)
			}
			a, err := folder.ReadAnswer(dir, history[0])
			must(t, err)
			wantRows(t, a, before["summary.csv"])
			for _, table := range a.Tables {
				var got strings.Builder
				must(t, table.WriteCSV(&got))
				if got.String() != before[table.File] {
					t.Errorf("%s is\n%s\nand was\n%s", table.File, &got, before[table.File])
				}
			}
			after := contents(t, dir)
			for name, text := range before {
				if strings.HasPrefix(name, "store/journal") && after[name] != text {
					t.Errorf("%s was rewritten", name)
				}
			}
		})
	}
}

func TestWithoutItsTablesAFolderGivesItsStoredGames(t *testing.T) {
	for _, name := range []string{"run", "retired"} {
		dir := copyOf(t, name)
		must(t, os.Remove(filepath.Join(dir, summaryName)))
		_, first := openWithoutStudy(t, dir)
		wantRows(t, first.Answer, contents(t, dir)["summary.csv"])
	}
}

func TestMigrationWritesNoValueOfAVariable(t *testing.T) {
	const secret = "made-up-key-2718"
	for _, name := range []string{"page", "retired"} {
		dir := copyOf(t, name)
		before := contents(t, dir)
		if !strings.Contains(before["store/run.json"], secret) {
			t.Fatalf("%s has no secret", name)
		}
		o, first := openWithoutStudy(t, dir)
		migrate(t, o, first)
		for file, text := range contents(t, dir) {
			if strings.Contains(text, secret) && (text != before[file] || file == "store/run.json") {
				t.Errorf("%s: %s has the value", name, file)
			}
		}
	}
}

// The wanted hash is what the format 1 release (commit f622328) gave these files.
func TestTheSourceHashOfFormat1IsPinned(t *testing.T) {
	const code = `package p

//go:embed a.txt
var table string

func f(a, b int) int { g(a, b); return a - -b }

var s = []string{"x // y", "C"}
`
	source := fstest.MapFS{"a.go": {Data: []byte(code)}, "a.txt": {Data: []byte("1\r\n2\r\n")}, "a_test.go": {}}
	if got, want := hashSource1(source, "now"), "99c52cbaec972f2d40045054"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestALedgerOfFormat1VouchesOnlyForUneditedFilesInTheFolder(t *testing.T) {
	dir, ran := filepath.Join(t.TempDir(), "out"), time.Now().Add(-24*time.Hour)
	must(t, os.MkdirAll(folder.StoreDir(dir), 0o777))
	const ledger = `{"manifest":"m","results":"a","files":["plain.csv","edited.csv","gone.csv","../outside.csv"],"games":"a"}`
	for name, delay := range map[string]time.Duration{"store/derived.json": 0, "plain.csv": 5 * time.Second, "games.csv": 0, "../outside.csv": 0, "edited.csv": time.Hour} {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(ledger), 0o666))
		must(t, os.Chtimes(filepath.Join(dir, name), ran, ran.Add(delay)))
	}
	o := &Folder{dir: dir, Manifest: &folder.Manifest{ID: "m", Experiment: &experiment.Experiment{}}}
	o.readLedger()
	whole := slices.DeleteFunc(slices.Sorted(maps.Keys(o.wrote)), func(name string) bool { return !o.isWhole(name) })
	if !slices.Equal(whole, []string{"games.csv", "plain.csv"}) || len(o.wrote) != 3 || !o.wrote["games.csv"].Unique {
		t.Errorf("it vouches for %q, of %v", whole, o.wrote)
	}
}
