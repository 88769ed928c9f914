package engine

import (
	"encoding/binary"
	"hash"
	"hash/crc32"
	"slices"

	"sweep/cmd/sweep/internal/external"
)

// Prints has a fingerprint of each of some games in a row: a hash of its result,
// its metrics and every move of a bot. They are stored, so the hash must not change.
type Prints []byte

const printSize = 2 // bytes

// Games returns the number of games that have a fingerprint.
func (p Prints) Games() int64 { return int64(len(p) / printSize) }

// Differ returns the first game, counted from 0, whose fingerprints differ. It
// looks only at the games that both have.
func (p Prints) Differ(other Prints) (game int64, differ bool) {
	for i := range min(len(p), len(other)) {
		if p[i] != other[i] {
			return int64(i / printSize), true
		}
	}
	return 0, false
}

// A Tracer takes the fingerprints of the next games that a [Worker] plays.
type Tracer struct {
	Prints Prints

	left int // games
	bots []*program
	hash hash.Hash32
}

// Trace starts on the matchup that the Worker has open. The caller must call Stop.
func (w *Worker) Trace(games int) *Tracer {
	t := &Tracer{left: games, hash: crc32.NewIEEE()}
	t.bots = slices.DeleteFunc(slices.Clone(w.programs), func(p *program) bool { return p.name.role != external.AsBot })
	for _, bot := range t.bots {
		bot.Watch = func(move []byte) { t.hash.Write(move) }
	}
	return t
}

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
	t.hash.Write(result)
	t.Prints = binary.BigEndian.AppendUint16(t.Prints, uint16(t.hash.Sum32()))
	t.hash.Reset()
	t.left--
	if t.left == 0 {
		t.Stop()
	}
}

// Stop ends the watch on the bots.
func (t *Tracer) Stop() {
	for _, bot := range t.bots {
		bot.Watch = nil
	}
}
