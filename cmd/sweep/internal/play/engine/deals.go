package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/sim"
)

// Replays says what came of comparing the replays of different deals.
type Replays int

const (
	NoReplays     Replays = iota // the game shows nothing but its result
	ReplaysAlike                 // it shows its play, which was the same in every deal
	ReplaysDiffer                // so its seed does something
)

// comparedDeals is how many deals [Host.CompareDeals] plays, at most.
const comparedDeals = 8

// CompareDeals plays the first deals of an external game, and compares their frames and
// what its bots saw and did. It stores nothing, and a game that fails shows nothing.
func (h *Host) CompareDeals(ctx context.Context, m *experiment.Scenario) Replays {
	in := h.newInspector(ctx, m)
	defer in.worker.Close()
	if in.open() != nil {
		return NoReplays
	}
	var first []step
	shown := 0 // frames, or lines that are printed beside the result
	for game := range int64(comparedDeals) {
		err := in.play(game+1, func(frame sim.Frame) {
			picture := frame.Show(sim.Everyone)
			if m.External.Command.Once { // its caption and event are the command, with the seed
				in.addStep(nil, []byte(picture.Text))
				shown += strings.Count(picture.Text, "\n") - 1
				return
			}
			in.addStep(nil, fmt.Appendf(nil, "%q %q %s", picture.Caption, picture.Text, frame.Event))
			shown++
		})
		switch {
		case err != nil:
			return NoReplays
		case game == 0:
			first = in.trace
		case !slices.Equal(first, in.trace):
			return ReplaysDiffer
		}
	}
	// One line a game may be a banner, and is no account of play.
	if shown <= comparedDeals {
		return NoReplays
	}
	return ReplaysAlike
}
