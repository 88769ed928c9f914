package answer

import (
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/model/words"
)

// A Step is a command that is worth running, and the sentence that says why.
type Step struct {
	Why     string `json:"why,omitzero"`
	Command string `json:"command,omitzero"`
	// Inside says that it is run from the run folder, and not from the experiment file's.
	Inside bool `json:"inside,omitzero"`
}

// Suggest makes the next step a study of the same file, with the same --seed and
// --set flags and then some more arguments.
func (a *Answer) Suggest(why, study string, more ...string) {
	command := []string{"sweep", study, words.Path(a.Experiment.File)}
	for flag := range slices.Chunk(a.Experiment.Flags, 2) {
		if flag[0] != "--games" { // which means something else to each study
			command = append(command, flag...)
		}
	}
	a.Next = &Step{Why: why, Command: words.Shell(append(command, more...)...)}
}

// SuggestKeepingGames is [Answer.Suggest] for a step that builds on this run's games.
func (a *Answer) SuggestKeepingGames(why, study string, more ...string) {
	if a.Experiment.Unvouched {
		why += " Its --reuse says that the game reads only its own folder."
		more = append(more, "--reuse")
	}
	a.Suggest(why, study, more...)
}

// SuggestMoreGames makes the next step the same study with four times the games,
// which roughly halves its intervals.
func (a *Answer) SuggestMoreGames(why string, games int64, switches ...string) {
	a.SuggestKeepingGames(why, a.Study, append(switches, "--games", strconv.FormatInt(4*games, 10))...)
}

// SuggestReplay makes the next step the first game of the cell with this number.
func (a *Answer) SuggestReplay(why string, cell int) {
	a.Next = &Step{Why: why, Command: words.Replay(Inside, cell, 1), Inside: true}
}

// A Place says where an experiment file is. It is no part of a stored answer, since folders
// move. In the zero Place the file is not at hand.
type Place struct {
	FromRunFolder string // its path from there
	FromHere      string // its path from this process's folder
}

// CommandInto takes a study's command as it is run from the folder of file. It returns one
// that writes to the run folder dir: from there if dir is [Inside], and otherwise from here.
func (p Place) CommandInto(command, file, dir string) string {
	path := p.FromHere
	if dir == Inside {
		path = p.FromRunFolder
	}
	if before, after, found := cutFile(command, file); found && path != "" {
		command = before + words.Shell(words.Path(path)) + after
	} else if dir == Inside {
		dir = "DIR" // the reader has to find the file, and to say where the folder is from there
	}
	return command + " " + words.Shell("--out", words.Path(dir))
}

// cutFile takes "sweep STUDY FILE ..." apart round the file.
func cutFile(command, file string) (before, after string, found bool) {
	parts := strings.SplitAfterN(command, " ", 3)
	if len(parts) < 3 {
		return "", "", false
	}
	after, found = strings.CutPrefix(parts[2], words.Shell(words.Path(file)))
	return parts[0] + parts[1], after, found
}

// At returns a copy of the answer, to be shown, whose commands lead back to its run folder. A
// further study is then run from there, so it finds the games and replaces this answer's page.
func (a *Answer) At(place Place) *Answer {
	shown := *a
	shown.place = place
	if a.Unfinished {
		shown.Next = &Step{Why: "Finish the run.", Command: a.Command}
	}
	if next := shown.Next; next != nil && !next.Inside && place != (Place{}) {
		shown.Next = &Step{Why: next.Why, Command: place.CommandInto(next.Command, a.Experiment.File, Inside), Inside: true}
	}
	return &shown
}
