//go:build full

package main

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// buildEdited builds the program with a line added to some of the project's files,
// and returns a function that runs it in dir.
func buildEdited(t *testing.T, dir string, additions map[string]string) func(...string) output {
	t.Helper()
	scratch := t.TempDir()
	replacements := map[string]string{}
	for file, line := range additions {
		path, err := filepath.Abs(filepath.Join(projectRoot, file))
		if err != nil {
			t.Fatal(err)
		}
		replacements[path] = writeFile(t, scratch, file+".txt", readFile(t, path)+"\n"+line+"\n")
	}
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": replacements})
	if err != nil {
		t.Fatal(err)
	}
	program := filepath.Join(scratch, "sweep.exe")
	// Unlike the test's own executable, it is stamped with the commit if there is one.
	build := exec.Command("go", "build", "-buildvcs=auto", "-ldflags=-s -w", "-o", program,
		"-overlay", writeFile(t, scratch, "overlay.json", string(overlay)), ".")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return func(args ...string) output { return startProgram(t, dir, nil, program, args...).wait() }
}

func TestOnlyAnEditToTheCodeThatPlaysSpoilsStoredGames(t *testing.T) {
	root := t.TempDir()
	writeFile(t, root, "ctf.toml", smallGrid)
	writeFile(t, root, "battleship.toml", "game = 'battleship'")
	writeFile(t, root, "duel.toml", "game = 'duel'\ngames_per_cell = 10")
	writeFile(t, root, "rivals.toml", "game = 'ctf'\ngames_per_cell = 100\n[agents]\nattacker = ['textbook', 'hunter', 'random']\ndefender = 'sentinel'")
	start(t, root, "run", "ctf.toml", "--no-plots").wait().want(t, 0, "Played 1,800")
	start(t, root, "run", "battleship.toml", "--no-plots").wait().want(t, 0, "Played 10,000")
	start(t, root, "run", "duel.toml", "--no-plots").wait().want(t, 0, "Played 10 ")
	start(t, root, "run", "rivals.toml", "--no-plots").wait().want(t, 0, "Played 300")

	const comment, code = "// Only a comment.", "var _ = 1"
	commented := buildEdited(t, root, map[string]string{
		"sim/game.go":                 comment,
		"sim/ctf/ctf.go":              comment,
		"agents/ctfagent/ctfagent.go": comment,
		"agents/ctfagent/textbook.go": comment,
	})
	commented("replay", "results/ctf").want(t, 0)
	commented("run", "ctf.toml", "--no-plots").want(t, 0, "Played no games")
	commented("run", "rivals.toml", "--no-plots").want(t, 0, "Played no games")

	edited := buildEdited(t, root, map[string]string{"agents/ctfagent/textbook.go": code, "sim/duel/duel.go": code})
	edited("run", "duel.toml", "--no-plots").want(t, 0, "Played 10 ")
	// Textbook's games go, and those of the other policies in its package stay.
	edited("replay", "results/rivals", "--cell", "2").want(t, 0)
	edited("run", "rivals.toml", "--no-plots").want(t, 0, "Played 100 ", "100 stored games could not be reused")
	edited("run", "battleship.toml", "--no-plots").want(t, 0, "Played no games")
	edited("report", "results/ctf", "--no-plots").want(t, 0)
	edited("replay", "results/ctf").want(t, 2, "has changed")
	edited("run", "ctf.toml", "--no-plots", "--reuse-stale").want(t, 0, "Played no games", "Code that has since changed")
	edited("replay", "results/ctf").want(t, 2, "has changed")
	edited("run", "ctf.toml", "--no-plots").want(t, 0, "Played 1,800", "1,800 stored games could not be reused")
	if o := edited("replay", "results/ctf").want(t, 0); !strings.Contains(o.stdout, "Game over") {
		t.Errorf("got %s", o.stdout)
	}
}
