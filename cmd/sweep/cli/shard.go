package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/folder"
	"sweep/cmd/sweep/internal/shard"
	"sweep/cmd/sweep/internal/store"
	"sweep/cmd/sweep/internal/study"
)

type shardFlag struct{ *folder.Shard }

func addShardFlag(c *cobra.Command, s *folder.Shard) {
	c.Flags().Var(shardFlag{s}, "shard", "play only part `I/N` of every cell's games, with I from 1, for sweep merge to join")
}

func (f shardFlag) String() string { return "" }

func (f shardFlag) Type() string { return "I/N" }

func (f shardFlag) Set(word string) error {
	before, after, _ := strings.Cut(word, "/")
	index, indexErr := strconv.Atoi(strings.TrimSpace(before))
	count, countErr := strconv.Atoi(strings.TrimSpace(after))
	switch {
	case indexErr != nil || countErr != nil:
		return errors.New("use I/N, such as 3/10 for the third of ten shards")
	case count < 1 || count > shard.MaxCount:
		return fmt.Errorf("the number of shards must be from 1 to %d", shard.MaxCount)
	case index == 0:
		return errors.New("shards are numbered from 1; add 1 to an index that starts at 0")
	case index < 1 || index > count:
		return fmt.Errorf("the shard must be from 1 to %d", count)
	}
	*f.Shard = folder.Shard{Index: index, Count: count}
	return nil
}

// applyShard narrows a question to one shard's games.
func applyShard(q *study.Question, s folder.Shard) error {
	if s.Count == 0 {
		return nil
	}
	e := q.Experiment
	if q.StopsEarly() {
		return fmt.Errorf("%s: --shard cannot be used with precision, since where a cell stops depends on all of its games; set games_per_cell instead, or use --nats", e.File)
	}
	q.Share = func(cell int) store.Span { return shard.Share(s, e.GamesPerCell, cell) }
	return nil
}
