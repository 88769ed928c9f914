package turn

import (
	"encoding/json"
	"slices"

	"sweep/sim"
)

// Menu asks a person for a move, as a game of rules does, given only the text of a position
// and of each move. It is for runners. The Turn has no JSON, and its answer is the move's index.
func Menu(position string, moves []string) *sim.Turn {
	var rules Rules[string, string, string]
	view := &View[string, string]{Known: position, Moves: moves}
	return &sim.Turn{
		Prompt: func() string { return rules.prompt(view) },
		Parse: func(typed string) (json.RawMessage, error) {
			move, err := parse(view, typed)
			if err != nil {
				return nil, err
			}
			return json.Marshal(slices.Index(moves, move))
		},
	}
}
