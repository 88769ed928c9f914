package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var fencedBlock = regexp.MustCompile("(?s)```(\\w+)\n(.*?)```")

// The tutorial is followed as it is written. A go or toml block is a file, named in
// its first line. A console block has commands, each with some lines of its output.
func TestTheTutorialWorksAsWritten(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a program and plays searches")
	}
	t.Parallel()
	page := strings.ReplaceAll(readFile(t, projectRoot, "docs", "tutorial.md"), "\r\n", "\n")
	dir, commands := t.TempDir(), 0
	for _, block := range fencedBlock.FindAllStringSubmatch(page, -1) {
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
	words := strings.Fields(command)
	for i, word := range words {
		words[i] = os.Expand(strings.Trim(word, `"`), func(string) string { return clone })
	}
	printed := startProgram(t, dir, nil, words[0], words[1:]...).wait().want(t, 0).stdout
	rest := printed
	for line := range strings.Lines(shown) {
		var found bool
		_, rest, found = strings.Cut(rest, strings.TrimSpace(line))
		if !found {
			t.Errorf("%s does not print\n%s\nbut\n%s", command, line, printed)
			return
		}
	}
}
