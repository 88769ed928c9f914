package upgrade

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"sweep/cmd/sweep/internal/store/folder"
)

// migrateUpTo runs a migration that stops where it would write a file, as a kill there does.
func migrateUpTo(t *testing.T, dir, file string) {
	t.Helper()
	o, first := openWithoutStudy(t, dir)
	f, err := folder.Lock(dir)
	must(t, err)
	defer f.Unlock()
	// No file can take the place of a folder that has something in it.
	path, aside := filepath.Join(dir, file), filepath.Join(t.TempDir(), "aside")
	existed := os.Rename(path, aside) == nil
	must(t, os.MkdirAll(filepath.Join(path, "obstacle"), 0o777))
	if o.Migrate(f, first) == nil {
		t.Fatalf("the migration did not write %s", file)
	}
	must(t, os.RemoveAll(path))
	if existed {
		must(t, os.Rename(aside, path))
	}
}

// A second try counts the first one's journal, which has only marks, as one from before the run.
var journalsBefore = regexp.MustCompile(`"before":\d+`)

// finishMigration does what the next command would, and returns the folder's files.
func finishMigration(t *testing.T, dir string) map[string]string {
	t.Helper()
	if _, err := folder.ReadHead(dir); errors.Is(err, folder.ErrOld) {
		o, first := openWithoutStudy(t, dir)
		migrate(t, o, first)
	}
	files := contents(t, dir)
	files["store/run.json"] = journalsBefore.ReplaceAllString(files["store/run.json"], "")
	return files
}

func TestAnInterruptedMigrationEndsAsAWholeOneDoes(t *testing.T) {
	const entry = "store/history/1/"
	for _, name := range []string{"per-game", "page", "overtaken"} {
		start := func(t *testing.T) string {
			dir := copyOf(t, name)
			must(t, os.Chtimes(folder.LedgerPath(dir), time.Time{}, time.Unix(1e9, 0))) // which dates the entry
			return dir
		}
		want := finishMigration(t, start(t))
		for _, file := range []string{
			entry + "answer.json.gz", entry + "question.json", entry + "files/summary.md", "store/derived.json", "store/run.json",
		} {
			t.Run(name+" at "+filepath.Base(file), func(t *testing.T) {
				dir := start(t)
				migrateUpTo(t, dir, file)
				got := finishMigration(t, dir)
				all := maps.Clone(got)
				maps.Copy(all, want)
				for file := range all {
					if got[file] != want[file] {
						t.Errorf("%s is\n%.400s\nand should be\n%.400s", file, strings.TrimSpace(got[file]), want[file])
					}
				}
			})
		}
	}
}
