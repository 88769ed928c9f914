package answer

import (
	"slices"
	"strconv"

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
