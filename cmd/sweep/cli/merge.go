package cli

import "github.com/spf13/cobra"

func (a *app) mergeCommand() *cobra.Command { return &cobra.Command{Use: "merge", Hidden: true} }
