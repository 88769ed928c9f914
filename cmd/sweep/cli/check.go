package cli

import (
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/driver"
	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/study"
)

func (a *app) checkCommand() *cobra.Command {
	var overrides parse.Overrides
	extent := engine.Extent{Time: time.Second, Thorough: true}
	command := &cobra.Command{
		Use:   "check FILE",
		Short: "Test an experiment's bots and external game",
		Long: `Check plays a few games with each bot and external game of a file, then the same
in a new process, and then backwards. It reports faults in the protocol and games
that differ on the same seed, says what to fix, and exits 3 if it found any.`,
		Example: `  sweep check configs/bots/raider.toml
  sweep check configs/cards/eights.toml --games 500 --set hand_size=12`,
		Args:              arguments(1, 1),
		ValidArgsFunction: completeTOML,
		RunE: func(c *cobra.Command, args []string) error {
			if extent.Games < 1 || extent.Games > 100_000 {
				return badInputf("--games %d: use a number from 1 to 100000", extent.Games)
			}
			if c.Flags().Changed("games") {
				extent.Time = math.MaxInt64
			}
			return a.check(c.Context(), study.Source{Path: args[0], Overrides: overrides}, extent)
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.Int64Var(&extent.Games, "games", 20, "check `N` games in each cell that is tried; slow games get fewer unless this is given")
	flags.StringVar(&overrides.Seed, "seed", "", "use seed `N` in place of the file's")
	flags.StringArrayVar(&overrides.Set, "set", nil, "set a grid key, a side, VARIANT.PARAMETER or any TABLE.KEY of the file, as `KEY=VALUE`; may be repeated")
	return command
}

func (a *app) check(ctx context.Context, source study.Source, extent engine.Extent) error {
	subjects, err := a.driver.Check(ctx, source, extent)
	if err != nil {
		return err
	}
	lines := []string{source.Path + " is sound, and has no bot or external game to check. Test code in Go with sweep/sim/simtest."}
	if len(subjects) > 0 {
		lines = nil
	}
	faults := 0
	for _, s := range subjects {
		lines = append(lines, verdictOn(s))
		if s.Fault != "" {
			faults++
		}
	}
	if _, err := fmt.Fprint(a.stdout, words.Lines(strings.Join(lines, "\n"))); err != nil {
		return err
	}
	if faults > 0 {
		return checkFailed(words.Plural(faults, "command") + " to fix")
	}
	return nil
}

func verdictOn(s *driver.Subject) string {
	repeats := "the same each time"
	if s.Command.Unrepeatable {
		repeats = "which need not repeat, since it has repeatable = false"
	}
	line := fmt.Sprintf("ok      %s: %s in %s, %s", s.Name, words.Plural(s.Games, "game"), words.Plural(s.Cells, "cell"), repeats)
	if s.Fault != "" {
		line = "FAULT   " + s.Name + "\n" + s.Fault
	} else if s.Cells == 0 {
		line = "skipped " + s.Name + ": it plays with a command that has a fault"
	}
	for _, remark := range s.Remarks {
		line += "\n" + words.Note.Line("it "+remark)
	}
	return strings.ReplaceAll(line, "\n", "\n        ")
}
