// Package answer is what a study returns: findings in words, tables, and figures
// to draw. The terminal, the files and the page are all renderings of one Answer,
// so they cannot disagree. Its strings are plain text, which may hold anything
// that a user typed.
package answer

import (
	"fmt"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/table"
	"sweep/cmd/sweep/internal/words"
)

// An Answer is the result of a study.
type Answer struct {
	Study      string // the command's name
	Command    string // gives this answer, from the experiment file's folder
	Experiment *experiment.Experiment

	Title, Subtitle string
	Findings        []string // sentences
	// Headline says that the first finding is the chief one.
	Headline bool
	// Certainty says in a sentence or two how far the findings can be trusted, and
	// Next what to run after this. The page opens with both.
	Certainty string
	Next      *Step
	Warnings  []Warning
	// Unfinished says that the store lacked games that the study needs.
	Unfinished bool
	// CheckFailure says why --check fails. It is empty if that passes.
	CheckFailure string

	// Brief is what a terminal shows. Sections is what the page and Markdown show,
	// and Markdown goes on with the Appendix, if there is one. That can be as long
	// as the run is large, so it is made when it is needed.
	Brief    []Part
	Sections []Section
	Appendix func() []Section

	// Tables has what programs read, the study's own first.
	Tables []Table
	// Spools has the files with rows for single games, by name.
	Spools map[string]*table.Spool
	// Texts has any other files, by name.
	Texts map[string]string
	// Figures are drawn ahead of any charts of the Cells.
	Figures []Figure
	// Cells is nil if the answer has no cells to explore.
	Cells *Cells
}

// A Table is a CSV file, and an array in summary.json.
type Table struct {
	File  string
	Field string // its name in summary.json
	*table.Table
}

// A Warning says what limits an answer, and what would cure it.
type Warning struct {
	Text string
	// These end the text with a command that names the run folder: one that shows
	// a game, or one that goes on with the run.
	Replay *Game
	Resume bool
}

// A Game is one game of a cell, by their numbers.
type Game struct {
	Cell   int
	Number int64
}

// Warnf adds a warning.
func (a *Answer) Warnf(format string, args ...any) {
	a.Warnings = append(a.Warnings, Warning{Text: fmt.Sprintf(format, args...)})
}

// Inside stands for the run folder in what is read from within it.
const Inside = "."

// WarningTexts returns the warnings, with commands that name the run folder dir.
func (a *Answer) WarningTexts(dir string) []string {
	texts := []string{}
	for _, w := range a.Warnings {
		text := w.Text
		if w.Replay != nil {
			text += " " + words.Replay(dir, w.Replay.Cell, w.Replay.Number)
		}
		if w.Resume {
			out := words.Path(dir)
			if dir == Inside { // the command is run from the experiment file's folder
				out = "DIR"
			}
			text += " " + a.Command + " " + words.Shell("--out", out)
		}
		texts = append(texts, text)
	}
	return texts
}
