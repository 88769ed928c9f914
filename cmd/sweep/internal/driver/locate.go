package driver

import (
	"fmt"
	"os"
	"path/filepath"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/cmd/sweep/internal/study"
)

// This file makes the commands that sweep suggests work as they are printed, from whatever
// folder it was run and wherever the run folder is.

// locate returns where an experiment's file is, as seen from its run folder dir and from
// here. It returns the zero Place if the file is not where the run had it.
func locate(dir, file string) answer.Place {
	m, err := folder.ReadHead(dir)
	if err != nil {
		return answer.Place{}
	}
	path, err := findFile(dir, m, file)
	if err != nil {
		return answer.Place{}
	}
	place := answer.Place{FromRunFolder: filepath.Join(m.Home, filepath.Base(path)), FromHere: path}
	if relative, err := filepath.Rel(folder.RealPath("."), path); err == nil && len(relative) < len(path) {
		place.FromHere = relative
	}
	return place
}

// located returns the result's answer with commands that lead back to its run folder.
func (r *Result) located() *answer.Answer {
	if r.Experiment == nil || r.Experiment.Imported {
		return r.Answer
	}
	return r.Answer.At(locate(r.Dir, r.Experiment.File))
}

// commandInto returns the command that asks a question again from here, into the run folder dir.
func commandInto(q *study.Question, dir string) string {
	file := q.Experiment.File
	return locate(dir, file).CommandInto(q.Command(), file, dir)
}

// findFile returns the path of an experiment file, if it is still where the run in dir had its own.
func findFile(dir string, m *folder.Manifest, name string) (string, error) {
	path := filepath.Join(m.FindHome(dir), filepath.Base(name))
	if _, err := os.Stat(path); err != nil {
		return "", fmt.Errorf("there is no longer a %s", path)
	}
	return path, nil
}
