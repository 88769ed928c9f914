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

// layers lists the packages under cmd/sweep/internal in the order that data flows.
// Each may import those before it. A study is any other package under study/.
var layers = []string{
	"words", "tally", "table", "config", "sheet", "condition", "space", "external", "engine", "experiment", "store", "runner", "verify",
	"summary", "goal", "answer", "folder", "store/upgrade", "splits", "ratings", "cluster", "shard", "replay", "report/text", "report/bins", "report/chart", "report/page", "report",
	"study", "study/cells", "study/grid", aStudy, "study/catalog", "driver", "cointest",
}

const (
	internal = "cmd/sweep/internal/"
	aStudy   = "study/*"
)

func layerOf(path string) int {
	name := strings.TrimPrefix(path, internal)
	if strings.HasPrefix(name, "study/") && !slices.Contains(layers, name) {
		name = aStudy
	}
	return slices.Index(layers, name)
}

func within(path, parent string) bool { return path == parent || strings.HasPrefix(path, parent+"/") }

// sameStudy reports whether two packages belong to one study.
func sameStudy(a, b string) bool {
	top := func(path string) string {
		name, _, _ := strings.Cut(strings.TrimPrefix(path, internal+"study/"), "/")
		return name
	}
	return layerOf(a) == layerOf(internal+aStudy) && layerOf(a) == layerOf(b) && top(a) == top(b)
}

func mayImport(from, to string) bool {
	switch {
	case from == "cmd/sweep":
		return true
	case from == "sim" || from == "stats":
		return false
	case within(from, "agents") && (to == "sim/turn" || to == "agents/search"):
		return true // these serve every game
	case from == "sim/simtest" && to == "sim/turn":
		return true
	case within(from, "agents"):
		return to == "sim" || to == "sim/"+strings.TrimSuffix(strings.Split(from, "/")[1], "agent")
	case within(from, "sim"):
		return to == "sim" || within(to, from)
	case to == "sim" || to == "stats":
		return true
	case !within(to, "cmd/sweep/internal"):
		return false // only main names a game
	case from == "cmd/sweep/cli" || from == "cmd/sweep/lab":
		return !slices.Contains([]string{"store", "runner", "folder"}, strings.TrimPrefix(to, internal))
	case within(from, internal+"study") && within(to, internal+"report"):
		return false
	}
	return sameStudy(from, to) || layerOf(to) >= 0 && (layerOf(to) < layerOf(from) || within(from, to) && layerOf(from) < 0)
}

func TestImportsFlowOneWayAndOnlyMainNamesGames(t *testing.T) {
	root, checked := projectRoot, 0
	for _, top := range []string{"cmd", "sim", "agents", "stats"} {
		err := fs.WalkDir(os.DirFS(root), top, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() {
				return err
			}
			if entry.Name() == "testdata" {
				return fs.SkipDir
			}
			pkg, _ := build.ImportDir(filepath.Join(root, path), 0) // a folder with no Go files has no imports
			for _, imported := range pkg.Imports {
				if to, ours := strings.CutPrefix(imported, "sweep/"); ours {
					if checked++; !mayImport(path, to) {
						t.Errorf("%s must not import %s", path, to)
					}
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
