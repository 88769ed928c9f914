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
// Each may import those before it.
var layers = []string{
	"tally", "document", "external", "matchup", "experiment", "store", "folder", "runner", "study",
	"report/table", "report/text", "cluster", "shard", "replay", "report/chart", "report/page", "report", "cointest",
}

func mayImport(from, to string) bool {
	layer := func(path string) int { return slices.Index(layers, strings.TrimPrefix(path, "cmd/sweep/internal/")) }
	game := func(path string) bool {
		return strings.HasPrefix(path, "agents/") || strings.HasPrefix(path, "sim/") && path != "sim/simtest"
	}
	switch {
	case from == "cmd/sweep":
		return true
	case from == "sim" || from == "stats":
		return false
	case strings.HasPrefix(from, "agents/"):
		return to == "sim" || to == "sim/"+strings.TrimSuffix(strings.Split(from, "/")[1], "agent")
	case strings.HasPrefix(from, "sim/"):
		return to == "sim" || strings.HasPrefix(to, from+"/")
	case game(to):
		return false
	}
	return from == "cmd/sweep/cli" || to == "sim" || to == "stats" || layer(to) >= 0 && layer(to) < layer(from) || strings.HasPrefix(from, to+"/") || strings.HasPrefix(to, from+"/")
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
