package engine

import (
	"encoding/binary"
	"hash/crc32"

	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/program"
	"sweep/sim"
)

// A Tracer takes the fingerprints of the next games that a [Worker] plays.
type Tracer struct {
	prints tally.Prints
	left   int // games
	bots   []*keptProgram
	story  *sim.Story // nil unless the games are explained
	sum    uint32     // of the moves so far in the game in hand
}

// Start begins on the scenario that w has open. The caller must call Stop.
func (t *Tracer) Start(w *Worker, games int) {
	*t = Tracer{left: games, story: w.wantedStory()}
	for _, p := range w.programs {
		if p.name.role == program.AsBot {
			p.Watch = t.hash
			t.bots = append(t.bots, p)
		}
	}
}

func (t *Tracer) hash(data []byte) { t.sum = crc32.Update(t.sum, crc32.IEEETable, data) }

// Add is called after each game. It costs next to nothing once there are enough.
func (t *Tracer) Add(game *Outcome) {
	if t.left > 0 {
		t.add(game)
	}
}

func (t *Tracer) add(game *Outcome) {
	result := binary.AppendVarint([]byte{byte(game.Winners)}, int64(game.End))
	for _, metric := range game.Metrics {
		result = binary.AppendVarint(result, metric)
	}
	if game.Places != 0 {
		result = binary.AppendUvarint(result, uint64(game.Places))
	}
	if t.story != nil && !game.Crashed() && game.Forfeit == nil {
		result = appendStory(result, t.story)
	}
	t.hash(result)
	t.prints = binary.BigEndian.AppendUint16(t.prints, uint16(t.sum))
	t.sum = 0
	t.left--
	if t.left == 0 {
		t.Stop()
	}
}

// Stop returns the fingerprints. It may be called more than once.
func (t *Tracer) Stop() tally.Prints {
	for _, bot := range t.bots {
		bot.Watch = nil
	}
	return t.prints
}
