package main

import (
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// groups lists the folders under cmd/sweep/internal. Each imports only those before it.
var groups = []string{"model", "store", "play", "input", "study", "report", "driver", "testkit"}

// sharedByStudies has the packages under study/ that a study may import.
var sharedByStudies = []string{"study", "study/overview", "study/ratings", "study/roster", "study/splits", "study/run"}

const internal = "cmd/sweep/internal/"

func within(path, parent string) bool { return path == parent || strings.HasPrefix(path, parent+"/") }

func groupOf(name string) int {
	group, _, _ := strings.Cut(name, "/")
	return slices.Index(groups, group)
}

// mayImportInternal takes paths from cmd/sweep/internal.
func mayImportInternal(from, to string) bool {
	switch {
	case groupOf(from) < 0 || groupOf(to) < 0:
		return false
	case within(from, "report"):
		return !within(to, "input") && !within(to, "study") && groupOf(to) <= groupOf(from)
	case from == "study/catalog":
		return groupOf(to) <= groupOf(from)
	case strings.HasPrefix(from, "study/") || from == "testkit/toy":
		// No study reaches under its evaluator, or into another.
		return within(to, "model") || within(to, "input") || slices.Contains(sharedByStudies, to) || within(to, from)
	}
	return groupOf(to) <= groupOf(from)
}

func mayImport(from, to string) bool {
	switch {
	case from == "cmd/sweep":
		return true
	case from == "sim" || from == "stats":
		return false
	case within(from, "stats"):
		return within(to, "stats")
	case within(from, "agents") && (to == "sim/turn" || to == "agents/search"):
		return true // these serve every game
	case from == "sim/simtest" && to == "sim/turn":
		return true
	case within(from, "agents"):
		return to == "sim" || to == "sim/"+strings.TrimSuffix(strings.Split(from, "/")[1], "agent")
	case within(from, "sim"):
		return to == "sim" || within(to, from)
	case to == "sim" || within(to, "stats"):
		return true
	case from == internal+"play/kit" && to == "agents/search", from == internal+"play/engine" && to == "sim/turn":
		return true // these serve games in other languages too
	case !strings.HasPrefix(to, internal):
		return false // only main names a game
	case from == "cmd/sweep/cli" || from == "cmd/sweep/lab":
		return !within(to, internal+"store") && to != internal+"play/runner"
	}
	return mayImportInternal(strings.TrimPrefix(from, internal), strings.TrimPrefix(to, internal))
}

func TestImportsFlowOneWayAndOnlyMainNamesGames(t *testing.T) {
	checked := 0
	for _, top := range []string{"cmd", "sim", "agents", "stats"} {
		err := fs.WalkDir(os.DirFS(projectRoot), top, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() {
				return err
			}
			if entry.Name() == "testdata" {
				return fs.SkipDir
			}
			pkg, _ := build.ImportDir(filepath.Join(projectRoot, path), 0) // a folder with no Go files has no imports
			for _, imported := range pkg.Imports {
				to, ours := strings.CutPrefix(imported, "sweep/")
				checked++
				if ours && !mayImport(path, to) {
					t.Errorf("%s must not import %s", path, to)
				}
				if strings.HasPrefix(imported, "gonum.org/v1/gonum/") && !within(path, "stats") {
					t.Errorf("%s imports %s, but numerics belong in stats", path, imported)
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if checked == 0 {
		t.Error("no imports were found")
	}
}
