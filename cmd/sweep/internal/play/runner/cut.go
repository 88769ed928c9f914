package runner

import (
	"time"

	"sweep/cmd/sweep/internal/model/tally"
	"sweep/stats"
)

const (
	// blockTime is long enough to make a block's overhead vanish, and short
	// enough that a kill loses little and no worker idles long at the end.
	blockTime = 250 * time.Millisecond
	// A block is not cut below shortestBlock to feed idle workers.
	shortestBlock = 5 * time.Millisecond
	// trialGames is the size of a block whose pace is unknown.
	trialGames = 10

	maxArmValues = 1 << 21 // in a worker's table, for all arms together
	maxPerGame   = 1000    // games in a block that reports each of them
)

// cut shortens a block to suit the pace of its games and the number of workers
// that are free. No result depends on where it falls: it only decides how work
// is spread, and how much of it a later run of another size can reuse. So it
// falls on a round number, and never past a look at a thousand games or more.
func (j *Job) cut(b *Block, playing, free int, oneFamily bool) {
	// Many records make a block costly to store, so it is given longer.
	goal := blockTime * time.Duration(min(8, 1+(playing+len(b.Pairs))/100))
	b.Budget = 3 * goal

	pace := j.pace
	if pace == 0 && oneFamily {
		// A guess from another cell is safe here, since the budget cuts it short.
		pace = time.Duration(j.runner.lastPace.Load())
	}
	size := int64(trialGames)
	if pace > 0 {
		deal := pace * time.Duration(playing)
		share := max(b.Len()/int64(free+1), int64(shortestBlock/deal))
		size = min(int64(goal/deal), share)
	}
	size = min(size, tally.MaxCount, int64(maxArmValues/max(1, len(b.Arms))))
	if b.PerGame {
		size = min(size, maxPerGame)
	}
	size = max(1, size)
	b.Last = min(b.Last, stats.NextRound(b.After))
	if b.Len() > size {
		step := roundDown(size)
		b.Last = (b.After + size) / step * step
	}
}

// roundDown returns the greatest of 1, 5, 10, 50, 100 and so on that is at most n.
func roundDown(n int64) int64 {
	step := int64(1)
	for step*10 <= n {
		step *= 10
	}
	if step*5 <= n {
		return step * 5
	}
	return step
}
