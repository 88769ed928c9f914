package engine

import (
	"math/rand/v2"
	"slices"

	"sweep/sim"
)

// These bound the processes of an experiment with many commands. A Worker may always
// keep ownPrograms, and more while all of a Host's together keep under sharedPrograms.
const (
	ownPrograms    = 32
	sharedPrograms = 256
)

// KeptPrograms returns how many commands each of some workers can keep running.
func KeptPrograms(workers int) int { return max(ownPrograms, sharedPrograms/workers) }

// Kill ends the Worker's processes at once. They start again with the next game that needs them.
func (w *Worker) Kill() {
	for _, p := range w.programs {
		p.Kill()
	}
}

// makeRoom comes before a program is added. It picks one to close at random, since a
// comparison goes round its bots in turn, and so needs next the one used longest ago.
func (w *Worker) makeRoom() {
	if len(w.programs) < ownPrograms || w.host.kept.Load() < sharedPrograms {
		w.host.kept.Add(1)
		return
	}
	// The last few may belong to the scenario that is being opened.
	i := rand.IntN(len(w.programs) - sim.MaxSides)
	w.programs[i].Close()
	w.programs = slices.Delete(w.programs, i, i+1)
}
