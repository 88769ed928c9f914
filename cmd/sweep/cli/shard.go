package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/driver"
)

type shardFlag struct{ *driver.Shard }

func addShardFlag(c *cobra.Command, s *driver.Shard) {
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
	case count < 1 || count > driver.MaxShards:
		return fmt.Errorf("the number of shards must be from 1 to %d", driver.MaxShards)
	case index == 0:
		return errors.New("shards are numbered from 1; add 1 to an index that starts at 0")
	case index < 1 || index > count:
		return fmt.Errorf("the shard must be from 1 to %d", count)
	}
	*f.Shard = driver.Shard{Index: index, Count: count}
	return nil
}
