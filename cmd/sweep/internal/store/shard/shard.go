// Package shard splits a run's games among jobs that cannot talk to each other,
// and joins their folders again.
package shard

import (
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/store/folder"
)

// MaxCount is the most shards that a run can have.
const MaxCount = 100_000

// Share returns a shard's part of the games of the cell with this index. Where
// they do not divide evenly, the longer parts go round the shards from one cell
// to the next, so that no two shards' totals differ by more than one game.
func Share(s folder.Shard, games int64, cell int) tally.Span {
	count := int64(s.Count)
	each, longer := games/count, games%count
	part := (int64(s.Index-1) + count - int64(cell)*longer%count) % count
	start := func(part int64) int64 { return part*each + min(part, longer) }
	return tally.Span{After: start(part), Last: start(part + 1)}
}
