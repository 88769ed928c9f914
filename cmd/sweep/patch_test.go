package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// patchGame gives a the chance 50% + 10 points for each of the ogre's power above 2. If there is a
// file called .meddle, it puts that in place of the sheet in mid-run.
const patchGame = `import json, os, random, sys
for line in sys.stdin:
    message, answer = json.loads(line), {}
    if message["type"] == "hello":
        own = message["sheets"]["cards"][1]["power"]
    else:
        power = message["settings"].get("ogre.power", own)
        won = random.Random(message["seed"]).random() < 0.3 + power / 10
        answer = {"winners": ["a" if won else "b"], "end": "done"}
        if message["settings"] and os.path.exists(".meddle"):
            os.replace(".meddle", "cards.csv")
    print(json.dumps({"id": message["id"], **answer}), flush=True)
`

const patchExperiment = `game = "external"
goals.score = { min = 0.42, max = 0.58 }
patch.budget = 6000
[external]
command = ["python3", "game.py"]
sides = ["a", "b"]
ends = ["done"]
reuse = "folder"
ignore = ["cards.csv"]
[sheets.cards]
file = "cards.csv"
vary = { power = 2 }
`

const patchCards = "\ufeffcard;power;notes\r\nimp;1,0;\r\nogre; 4,0 ;\"big; slow\"\r\n"

func newPatchFolder(t *testing.T) sheetFolder {
	f := newSheetFolder(t, patchExperiment, patchCards)
	writeFile(t, f.dir, "game.py", patchGame)
	return f
}

func wantPrinted(t *testing.T, o output, phrase string) {
	t.Helper()
	if !strings.Contains(o.want(t, 0).stdout, phrase) {
		t.Errorf("the answer lacks %q:\n%s", phrase, o.stdout)
	}
}

func TestPatchWritesACopyAndAppliesItOnRequest(t *testing.T) {
	f := newPatchFolder(t)
	patched := strings.Replace(patchCards, "4,0", "2,0", 1)
	if got := f.ask("patch", "--format", "csv", "--check").want(t, 0).stdout; got != "sheet,row,column,old,new\ncards,ogre,power,4,2\n" {
		t.Errorf("it prints %q", got)
	}
	if readFile(t, f.out, "cards.patched.csv") != patched || readFile(t, f.dir, "cards.csv") != patchCards {
		t.Fatalf("the copy is %q, and the sheet %q", readFile(t, f.out, "cards.patched.csv"), readFile(t, f.dir, "cards.csv"))
	}
	sweep("replay", f.out, "--cell", "3", "--game", "1").want(t, 0)

	f.ask("patch", "--apply").want(t, 0, "Applied the patch to")
	if readFile(t, f.dir, "cards.csv") != patched || readFile(t, f.out, "store", "history", "1", "files", "cards.original.csv") != patchCards {
		t.Fatalf("the sheet is %q", readFile(t, f.dir, "cards.csv"))
	}
	wantPrinted(t, f.ask("patch", "--apply"), "No change is needed")

	earlier := filepath.Join(t.TempDir(), "earlier")
	wantPrinted(t, sweep("report", f.out+"@1", "--out", earlier, "--no-plots"), "ogre.power from 4 to 2")
	if readFile(t, earlier, "cards.patched.csv") != patched || readFile(t, earlier, "cards.original.csv") != patchCards {
		t.Error("the history lacks the first answer's copy, or the original")
	}
}

func TestPatchBetweenTwoRunsDoesNotPassForTheOldSheet(t *testing.T) {
	f := newPatchFolder(t)
	f.ask("run", "--games", "500").want(t, 0)
	f.ask("patch", "--apply").want(t, 0)
	wantPrinted(t, sweep("diff", f.out), "ogre.power: 4 → 2")
	f.ask("run", "--games", "500").want(t, 0)

	moved := sweep("diff", f.out).want(t, 0, "Comparing "+f.out+"@1")
	wantPrinted(t, moved, "ogre.power: 4 → 2")
	wantPrinted(t, moved, "moved in 1 of 1")
	if same := sweep("diff", f.out+"@2", f.out).want(t, 0).stdout; strings.Contains(same, "ogre.power") {
		t.Errorf("the patch's games had the new sheet, but it says:\n%s", same)
	}
}

func TestPatchedCopyOutlastsARunThatPlaysIt(t *testing.T) {
	f := newPatchFolder(t)
	f.ask("patch").want(t, 0)
	for range 2 {
		f.ask("run", "--games", "10", "--set", "sheets.cards.file="+filepath.Join(f.out, "cards.patched.csv")).want(t, 0)
	}
}

func TestPatchAppliesNothingThatIsNotProvedOfThisSheet(t *testing.T) {
	f := newPatchFolder(t)
	f.ask("patch", "--apply", "--set", "sheets.cards.vary.power=1").want(t, 3, "nothing was applied")
	f.ask("patch", "--apply", "--set", "imp.power=2").want(t, 2, "imp.power 2", "put that number in the sheet")
	if readFile(t, f.dir, "cards.csv") != patchCards {
		t.Fatal("a patch that is not proved was applied")
	}
	edited := strings.Replace(patchCards, "1,0", "3,0", 1)
	writeFile(t, f.dir, ".meddle", edited)
	f.ask("patch", "--apply", "--fresh").want(t, 1, "nothing was applied", "has changed since it was read")
	if _, err := os.Stat(filepath.Join(f.out, "cards.patched.csv")); err == nil || readFile(t, f.dir, "cards.csv") != edited {
		t.Errorf("the edit was lost, or there is a copy without it: %q", readFile(t, f.dir, "cards.csv"))
	}
}

func TestPatchStopsAtOnceIfTheSheetCrashesAsItIs(t *testing.T) {
	f := newPatchFolder(t)
	crash := `        if message["number"] > 1000:
            open(".crashes", "a").write("x")
            sys.exit(1)
        answer = {"winners"`
	writeFile(t, f.dir, "game.py", strings.Replace(patchGame, `        answer = {"winners"`, crash, 1))
	f.ask("patch").want(t, 1, "That is with no change to the sheets.", "sweep replay")
	if crashes := len(readFile(t, f.dir, ".crashes")); crashes > 20 {
		t.Errorf("it crashed %d times", crashes)
	}
}

// A report has no game to name the search's settings with, and so must find them in the store.
func TestAStoppedPatchIsReportedAndResumed(t *testing.T) {
	f := newPatchFolder(t)
	whole := sheetFolder{t: t, dir: f.dir, out: t.TempDir()}
	whole.ask("patch", "--workers", "3").want(t, 0)
	// The game holds back the final check until it is let go.
	hold := `        if message["number"] > 1.25e9 and os.path.exists(".hold"):
            open(".held", "w").close()
            sys.stdin.read()
        answer = {"winners"`
	writeFile(t, f.dir, "game.py", strings.Replace(patchGame, `        answer = {"winners"`, hold, 1))
	writeFile(t, f.dir, ".hold", "")
	p := start(t, f.dir, "patch", "x.toml", "--out", f.out)
	eventually(t, "the check begins", func() bool { return exists(f.dir, ".held") })
	// After a kill, a program's games count only up to the last time that its files were found unchanged.
	eventually(t, "the files are checked", func() bool {
		lines := strings.Split(strings.TrimSpace(readFile(t, f.out, "store", "journal-0001.jsonl")), "\n")
		return strings.Contains(lines[len(lines)-1], `"kind":"checked"`)
	})
	p.kill()
	wantPrinted(t, sweep("report", f.out, "--no-plots"), "The best patch so far has 1 change, and is not proved.")
	remove(t, f.dir, ".hold")
	f.ask("patch").want(t, 0)
	for _, name := range []string{"summary.json", "steps.csv", "cards.patched.csv"} {
		if got, want := readFile(t, f.out, name), readFile(t, whole.out, name); got != want {
			t.Errorf("after a kill, %s is\n%s\nand not\n%s", name, got, want)
		}
	}
}
