// Package answer is what a study returns: findings in words, tables, and figures
// to draw. The terminal, the files and the page are all renderings of one Answer,
// so they cannot disagree. Its strings are plain text, which may hold anything
// that a user typed.
package answer

import (
	"fmt"
	"maps"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// An Answer is the result of a study.
type Answer struct {
	Study      string                 `json:"study,omitzero"`   // the command's name
	Command    string                 `json:"command,omitzero"` // gives this answer, from the experiment file's folder
	Experiment *experiment.Experiment `json:"-"`

	Title    string   `json:"title,omitzero"`
	Subtitle string   `json:"subtitle,omitzero"`
	Findings []string `json:"findings,omitzero"` // sentences
	// Headline says that the first finding is the chief one.
	Headline bool `json:"headline,omitzero"`
	// Goals words what was asked for, where the findings say only whether it is met.
	Goals []string `json:"goals,omitzero"`
	// Guarantee says how far the findings can be trusted, and
	// Next what to run after this. The page opens with both.
	Guarantee Guarantee `json:"guarantee,omitzero"`
	Next      *Step     `json:"next,omitzero"`
	Warnings  []Warning `json:"warnings,omitzero"`
	// Unfinished says that the store lacked games that the study needs.
	Unfinished bool `json:"unfinished,omitzero"`
	// Games counts those that it rests on.
	Games int64 `json:"games,omitzero"`
	// Check has the claims of a study that has --check.
	Check Check `json:"check,omitzero"`

	// Brief is what a terminal shows. Sections is what the page and Markdown show,
	// and Markdown goes on with the Appendix, if there is one. That can be as long
	// as the run is large, so it is made when it is needed.
	Brief    []Part    `json:"brief,omitzero"`
	Sections []Section `json:"sections,omitzero"`
	Appendix Appendix  `json:"appendix,omitzero"`

	// Tables has what programs read, the study's own first.
	Tables []Table `json:"tables,omitzero"`
	// Spools has the files with rows for single games, by name.
	Spools map[string]*table.Spool `json:"-"`
	// Texts has any other files, by name.
	Texts map[string]string `json:"texts,omitzero"`
	// Changes has new values for numbers of the experiment's sheets, if it recommends any.
	// Copies has the sheets' files with those changes, by the names that they are written under.
	Changes sim.Values        `json:"changes,omitzero"`
	Copies  map[string][]byte `json:"copies,omitzero"`
	// Figures are drawn ahead of any charts of the Cells.
	Figures []Figure `json:"figures,omitzero"`
	// Cells is nil if the answer has no cells to explore.
	Cells *Cells `json:"cells,omitzero"`

	place Place // set by [Answer.At]
}

// Files returns the Texts and the Copies.
func (a *Answer) Files() map[string][]byte {
	files := map[string][]byte{}
	for name, text := range a.Texts {
		files[name] = []byte(text)
	}
	maps.Copy(files, a.Copies)
	return files
}

// A Table is a CSV file, and an array in summary.json.
type Table struct {
	File  string `json:"file,omitzero"`
	Field string `json:"field,omitzero"` // its name in summary.json
	// OfCells says that it is the table of the answer's Cells, and need not be stored.
	OfCells      bool `json:"of_cells,omitzero"`
	*table.Table `json:"table,omitzero"`
}

// CellsTable returns summary.csv, for an answer whose Cells are these rows.
func CellsTable(rows *summary.Summary) Table {
	return Table{File: "summary.csv", Field: "cells", OfCells: true, Table: rows.Table()}
}

// An Appendix makes sections when they are needed.
type Appendix func() []Section

// A Warning says what limits an answer, and what would cure it.
type Warning struct {
	Text string `json:"text,omitzero"`
	// These end the text with a command that names the run folder: one that shows
	// a game, or one that goes on with the run.
	Replay *Game `json:"replay,omitzero"`
	Resume bool  `json:"resume,omitzero"`
}

// A Game is one game of a cell, by their numbers.
type Game struct {
	Cell   int   `json:"cell,omitzero"`
	Number int64 `json:"number,omitzero"`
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
			text += " " + a.place.CommandInto(a.Command, a.Experiment.File, dir)
		}
		texts = append(texts, text)
	}
	return texts
}
