//go:build full

package main

import (
	"path/filepath"
	"strings"
	"testing"
)

// The tutorial is followed as it is written. A go or toml block is a file, named in
// its first line. A console block has commands, each with some lines of its output.
func TestTheTutorialWorksAsWritten(t *testing.T) {
	t.Parallel()
	dir, commands := t.TempDir(), 0
	for _, block := range fencedBlock.FindAllStringSubmatch(manualPage(t, "tutorial.md"), -1) {
		language, text := block[1], block[2]
		switch language {
		case "go", "toml":
			heading, _, _ := strings.Cut(text, "\n")
			writeFile(t, dir, strings.TrimLeft(heading, "/# "), text)
		case "console":
			for _, step := range strings.Split("\n"+text, "\n$ ")[1:] {
				followStep(t, dir, step)
				commands++
			}
		}
	}
	if commands == 0 {
		t.Error("the tutorial has no commands")
	}
}

// followStep runs the go command in a step's first line, which must succeed and
// print the step's other lines, in order.
func followStep(t *testing.T, dir, step string) {
	t.Helper()
	clone, err := filepath.Abs(projectRoot)
	if err != nil {
		t.Fatal(err)
	}
	command, shown, _ := strings.Cut(step, "\n")
	words := shellWords(command)
	for i := range words {
		words[i] = strings.ReplaceAll(words[i], "$SWEEP", clone)
	}
	printed := startProgram(t, dir, nil, words[0], words[1:]...).wait().want(t, 0).stdout
	wantLines(t, command, printed, shown)
}
