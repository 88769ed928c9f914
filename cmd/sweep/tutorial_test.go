//go:build full

package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestThePythonTutorialWorksAsWritten(t *testing.T) {
	needPython(t)
	followTutorial(t, "guide/tutorial.md")
}

func TestTheGoTutorialWorksAsWritten(t *testing.T) {
	t.Parallel()
	followTutorial(t, "games/tutorial-go.md")
}

// followTutorial does what a page says. A console block has commands, each with some lines
// of its output. A text block is only shown, and any other is a file, named in its first line.
func followTutorial(t *testing.T, page string) {
	dir, commands := t.TempDir(), 0
	for _, block := range fencedBlock.FindAllStringSubmatch(manualPage(t, page), -1) {
		language, text := block[1], block[2]
		switch language {
		case "text":
		case "console":
			for _, step := range strings.Split("\n"+text, "\n$ ")[1:] {
				followStep(t, dir, step)
				commands++
			}
		default:
			heading, _, _ := strings.Cut(text, "\n")
			writeFile(t, dir, strings.TrimLeft(heading, "/# "), text)
		}
	}
	if commands == 0 {
		t.Error("the tutorial has no commands")
	}
}

// followStep runs the command in a step's first line, which must succeed and
// print the step's other lines, in order.
func followStep(t *testing.T, dir, step string) {
	t.Helper()
	if rest, isSweep := strings.CutPrefix(step, "sweep "); isSweep {
		printsAsShown(t, dir, rest)
		return
	}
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
