package main

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestOnlyAnEditToTheCodeThatPlaysSpoilsStoredGames(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the program twice")
	}
	root := t.TempDir()
	writeFile(t, root, "ctf.toml", smallGrid)
	writeFile(t, root, "battleship.toml", "game = 'battleship'")
	build := func(name string, flags ...string) func(...string) output {
		program := filepath.Join(root, name+".exe")
		if out, err := exec.Command("go", append(append([]string{"build", "-o", program}, flags...), ".")...).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return func(args ...string) output { return startProgram(t, root, nil, program, args...).wait() }
	}
	start(t, root, "run", "ctf.toml", "--no-plots").wait().want(t, 0, "Played 1,800")
	start(t, root, "run", "battleship.toml", "--no-plots").wait().want(t, 0, "Played 10,000")

	// Another executable altogether, stamped with the commit if there is one.
	rebuilt := build("rebuilt", "-buildvcs=auto")
	rebuilt("run", "ctf.toml", "--no-plots").want(t, 0, "Played no games")

	policy, err := filepath.Abs(filepath.Join(projectRoot, "agents", "ctfagent", "textbook.go"))
	if err != nil {
		t.Fatal(err)
	}
	overlay, _ := json.Marshal(map[string]map[string]string{"Replace": {policy: writeFile(t, root, "edited.txt", readFile(t, policy)+"\nvar _ = 1\n")}})
	edited := build("edited", "-overlay", writeFile(t, root, "overlay.json", string(overlay)))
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
