//go:build full

package main

import (
	"path/filepath"
	"testing"
)

// buildPig builds the copy of pig in the old run as a module of its own, and has
// the run use that program.
func (r *oldRun) buildPig(t *testing.T) {
	t.Helper()
	root, err := filepath.Abs(projectRoot)
	if err != nil {
		t.Fatal(err)
	}
	module, program := filepath.Join(r.dir, "module"), filepath.Join(t.TempDir(), "pig.exe")
	for _, name := range []string{"go.mod", "go.sum"} {
		writeFile(t, module, name, readFile(t, root, "configs", "pig", name))
	}
	startProgram(t, module, nil, "go", "mod", "edit", "-replace", "sweep="+root).wait().want(t, 0)
	startProgram(t, module, nil, "go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", program, ".").wait().want(t, 0)
	r.sweep = func(args ...string) output { return startProgram(t, r.dir, nil, program, args...).wait() }
}

func TestAnOutsideModuleKeepsItsGames(t *testing.T) {
	run := copyOldRun(t, "release1/pig")
	run.buildPig(t)
	run.wantOldReplay(t, "2")
	run.ask("run").want(t, 0, "Played no games")
	run.wantOldTables(t, "out")
	run.sweep("run", "question.toml", "--out", "new", "--no-plots").want(t, 0, "Played 400")

	writeFile(t, run.dir, "module/game.go", "// Only a comment.\n\n"+readFile(t, run.dir, "module", "game.go"))
	run.buildPig(t)
	run.sweep("run", "question.toml", "--out", "new", "--no-plots").want(t, 0, "Played no games")
}
