package cli

import (
	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/folder"
	"sweep/cmd/sweep/internal/study"
)

func addShardFlag(c *cobra.Command, shard *folder.Shard) { c.Flags().String("shard", "", "") }

// shardSuffix ends the name of a shard's default folder.
func shardSuffix(shard folder.Shard) string { return "" }

// applyShard narrows a question to one shard's games.
func applyShard(q *study.Question, shard folder.Shard) error { return nil }
